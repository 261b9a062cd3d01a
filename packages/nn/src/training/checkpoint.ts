import { decodeTensorFile, encodeTensorFile } from '@surr/data/files';
import { createInputError } from '@surr/kernel';
import type { TrainingState } from '../backend/workspace.ts';

const FORMAT = { name: 'surr-checkpoint', version: 1 };

/** Losses are on normalized outputs. */
export interface TrainingReport {
  /** The number of steps so far. */
  readonly step: number;
  /** The passes made over the training rows. */
  readonly epoch: number;
  /** The current learning rate. */
  readonly rate: number;
  /** The mean over the batches since the last report. */
  readonly loss: number;
  /** The loss on the validation rows. Absent without validation. */
  readonly validationLoss?: number;
}

/** The state of a run, apart from its tensors. */
export interface TrainingProgress {
  readonly history: TrainingReport[];
  /** The monitored loss before the first step. */
  readonly firstLoss: number;
  best: { readonly step: number; readonly loss: number; readonly parameters: Float32Array };
  seconds: number;
}

/** The settings that must match for a resumed run to equal an uninterrupted one. They must be JSON-serializable. */
export type CheckpointSettings = Readonly<Record<string, unknown>>;

export function encodeCheckpoint(
  settings: CheckpointSettings,
  progress: TrainingProgress,
  state: TrainingState,
): Uint8Array {
  const { parameters, ...best } = progress.best;
  const arrays = Object.entries({ ...state, best: parameters });
  return encodeTensorFile(FORMAT, {
    description: { settings, progress: { ...progress, best } },
    tensors: Object.fromEntries(arrays.map(([name, values]) => [name, { shape: [values.length], values }])),
  });
}

export function decodeCheckpoint(
  settings: CheckpointSettings,
  bytes: Uint8Array,
): { progress: TrainingProgress; state: TrainingState } {
  const { description, tensors } = decodeTensorFile(FORMAT, bytes);
  const saved = description as { settings: CheckpointSettings; progress: TrainingProgress };
  for (const name of Object.keys(settings)) {
    const [before, now] = [saved.settings[name], settings[name]].map((value) => JSON.stringify(value));
    if (before !== now)
      throw createInputError(
        RangeError,
        'resume',
        `must come from a run with the same ${name}: it has ${before}, not ${now}`,
      );
  }
  const arrays = Object.entries(tensors).map(([name, { values }]) => [name, values]);
  const { best, ...state } = Object.fromEntries(arrays) as TrainingState;
  return { progress: { ...saved.progress, best: { ...saved.progress.best, parameters: best } }, state };
}
