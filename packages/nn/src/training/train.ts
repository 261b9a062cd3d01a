import type { Dataset, DatasetParts } from '@surr/data';
import { computeChecksum } from '@surr/data/files';
import {
  acceptAny,
  checkFields,
  createInputError,
  createIntegerRule,
  createPacer,
  type FieldSchemas,
  optional,
  positive,
  requireBoolean,
  requireFunction,
  requireNumber,
  requireSignal,
  SATURATION_LIMIT,
} from '@surr/kernel';
import type { Workspace } from '../backend/workspace.ts';
import { selectTrainingDevice } from '../devices.ts';
import type { Network } from '../network.ts';
import {
  type CheckpointSettings,
  decodeCheckpoint,
  encodeCheckpoint,
  type TrainingProgress,
  type TrainingReport,
} from './checkpoint.ts';
import {
  computeLearningRate,
  describeScheduleOptions,
  resolveSchedule,
  type Schedule,
  type ScheduleOptions,
} from './schedule.ts';
import {
  createTrainedNetwork,
  createTrainingSetup,
  describeTrainerOptions,
  Trainer,
  type TrainerOptions,
  type TrainingSetup,
} from './trainer.ts';

export interface TrainOptions extends TrainerOptions, ScheduleOptions {
  /**
   * The maximum number of steps. The run ends at the first of `steps`, `epochs` and `seconds`. 5,000 by default if
   * neither of the others is given.
   */
  readonly steps?: number;
  /** The maximum number of passes over the training rows. No limit by default. */
  readonly epochs?: number;
  /**
   * The time budget, in seconds. The rate then decays with the clock, so the result is not repeatable. No limit by
   * default.
   */
  readonly seconds?: number;
  /** Steps between reports, which is when the weights are validated. By default there are up to 100 reports. */
  readonly reportEvery?: number;
  /** Stops after this many reports with no better validation loss. By default the run does not stop early. */
  readonly patience?: number;
  /** Whether a run with validation returns its best weights, as it does by default, or its last. */
  readonly restoreBest?: boolean;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives each report. `done` is the completed fraction of the run. */
  readonly onProgress?: (report: TrainingReport & { readonly done: number }) => void;
  /** Gets a checkpoint file after each report. Training waits for the promise. */
  readonly onCheckpoint?: (checkpoint: Uint8Array, report: TrainingReport) => unknown;
  /** A checkpoint of a run with the same network, data and options. By default the run starts from the beginning. */
  readonly resume?: Uint8Array;
}

function describeTrainOptions(): FieldSchemas<TrainOptions> {
  const count = optional(requireNumber(createIntegerRule(1)));
  return {
    ...describeTrainerOptions(),
    ...describeScheduleOptions(),
    ...{ steps: count, epochs: count, reportEvery: count, patience: count },
    seconds: optional(requireNumber(positive)),
    restoreBest: optional(requireBoolean()),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
    onCheckpoint: optional(requireFunction()),
    resume: acceptAny(),
  };
}

export interface TrainResult {
  /** The trained network. */
  readonly network: Network;
  /** Why training ended. */
  readonly stopReason: 'completed' | 'noImprovement' | 'diverged';
  /** The stop reason, as text. */
  readonly message: string;
  /** The losses at each report. */
  readonly history: readonly TrainingReport[];
  /** The number of training steps. */
  readonly steps: number;
  /** The step after which the returned weights were taken. */
  readonly keptStep: number;
  /** The validation loss of the returned weights. Absent without validation. */
  readonly validationLoss?: number;
  /** The elapsed training time, in seconds. */
  readonly seconds: number;
}

interface TrainingLimits {
  readonly schedule: Schedule;
  readonly seconds: number;
  readonly reportEvery: number;
  readonly patience: number;
}

const DEFAULT_STEP_COUNT = 5000;
/** A loss this many times the first, or this large where the first was under 1, has diverged. */
const DIVERGENCE_LOSS_RATIO = 1000;

function resolveLimits(options: TrainOptions, setup: TrainingSetup): TrainingLimits {
  const { epochs = Infinity, seconds = Infinity, patience = Infinity } = options;
  let steps = Math.min(options.steps ?? Infinity, epochs * setup.stepsPerEpoch);
  if (steps === Infinity && seconds === Infinity) steps = DEFAULT_STEP_COUNT;
  if (options.patience !== undefined && setup.validationRowCount === 0)
    throw createInputError(RangeError, 'patience', 'needs validation rows');
  // Validating then takes a few percent of the time at most.
  const minReportInterval = (8 * setup.validationRowCount) / setup.problem.batchSize;
  const { reportEvery = Math.ceil(Math.max(minReportInterval, steps === Infinity ? 200 : steps / 100)) } = options;
  return {
    schedule: resolveSchedule(options, setup.optimizer.rate, steps),
    seconds,
    reportEvery,
    patience,
  };
}

/** Each part's checksum is chained with the previous one. */
async function computeDataChecksum(sources: readonly DatasetParts[]): Promise<string> {
  let checksum = '';
  for (const source of sources) {
    for await (const { inputs, outputs, weights, derivatives } of source.parts()) {
      const arrays = [inputs, outputs, weights, derivatives].filter((array) => array !== undefined);
      checksum = computeChecksum(new TextEncoder().encode(checksum), ...arrays);
    }
  }
  return checksum;
}

async function createCheckpointSettings(setup: TrainingSetup, limits: TrainingLimits): Promise<CheckpointSettings> {
  const { architecture, batchSize, loss } = setup.problem;
  return {
    sizes: architecture.sizes,
    activation: architecture.activation,
    data: await computeDataChecksum(setup.sources),
    validationRows: setup.validationRowCount,
    seed: setup.seed,
    normalizers: setup.normalizers,
    batchSize,
    loss,
    ...setup.optimizer,
    ...limits.schedule,
  };
}

async function runTrainingLoop(
  setup: TrainingSetup,
  workspace: Workspace,
  limits: TrainingLimits,
  settings: CheckpointSettings,
  options: TrainOptions,
): Promise<TrainResult> {
  const { schedule, reportEvery } = limits;
  const validated = setup.validationRowCount > 0;
  const resumed = options.resume && decodeCheckpoint(settings, options.resume);
  if (resumed) workspace.writeState(resumed.state);
  const trainer = new Trainer(setup, workspace, resumed?.progress.history.at(-1)?.step);
  let loss = await trainer.loss();
  const best = { step: 0, loss, parameters: setup.problem.parameters };
  const progress: TrainingProgress = resumed?.progress ?? { history: [], firstLoss: loss, best, seconds: 0 };
  const startTime = performance.now() - 1e3 * progress.seconds;
  const getElapsedSeconds = (): number => (performance.now() - startTime) / 1e3;

  const createResult = async (stopReason: TrainResult['stopReason'], cause: string): Promise<TrainResult> => {
    const restore = stopReason === 'diverged' || (validated && options.restoreBest !== false);
    const kept = restore ? progress.best : { step: trainer.steps, loss, parameters: await workspace.readParameters() };
    return {
      network: createTrainedNetwork(setup, kept.parameters),
      stopReason,
      message: `${cause} The weights are those of step ${kept.step}.`,
      history: progress.history,
      steps: trainer.steps,
      keptStep: kept.step,
      validationLoss: validated ? kept.loss : undefined,
      seconds: getElapsedSeconds(),
    };
  };

  const yieldIfDue = createPacer(options.signal);
  const getProgress = (): number =>
    Math.min(1, Math.max(trainer.steps / schedule.steps, getElapsedSeconds() / limits.seconds));
  while (getProgress() < 1) {
    if (trainer.steps - progress.best.step >= limits.patience * reportEvery) {
      return createResult('noImprovement', `The validation loss did not improve in ${limits.patience} reports.`);
    }
    let rate: number;
    do {
      const pause = yieldIfDue();
      if (pause) await pause;
      rate = computeLearningRate(schedule, trainer.steps, getElapsedSeconds() / limits.seconds);
      trainer.step(rate);
      const backlog = workspace.waitForQueue?.();
      if (backlog) await backlog;
    } while (trainer.steps % reportEvery !== 0 && getProgress() < 1);

    const step = trainer.steps;
    loss = await trainer.loss();
    const parameters = await workspace.readParameters();
    // A shader saturates larger weights, so its loss would not be theirs.
    const isBounded = parameters.every((weight) => Math.abs(weight) < SATURATION_LIMIT);
    if (!(isBounded && loss <= DIVERGENCE_LOSS_RATIO * Math.max(1, progress.firstLoss))) {
      const change = `the loss went from ${progress.firstLoss.toPrecision(3)} to ${loss.toPrecision(3)}`;
      return createResult(
        'diverged',
        `Training diverged by step ${step}: ${change}. Try a rate below ${schedule.rate}.`,
      );
    }
    if (loss < progress.best.loss) progress.best = { step, loss, parameters };
    const epoch = step / setup.stepsPerEpoch;
    const report = {
      step,
      epoch,
      rate,
      loss: await workspace.takeTrainingLoss(),
      ...(validated && { validationLoss: loss }),
    };
    progress.history.push(report);
    progress.seconds = getElapsedSeconds();
    options.onProgress?.({ ...report, done: getProgress() });
    await options.onCheckpoint?.(encodeCheckpoint(settings, progress, await workspace.readState()), report);
  }
  return createResult('completed', `Training ran its ${trainer.steps} steps.`);
}

/** Trains a copy of `network`. The same seed gives the same weights on any number of threads. */
export async function train(
  network: Network,
  dataset: Dataset | DatasetParts,
  options: TrainOptions = {},
): Promise<TrainResult> {
  const setup = await createTrainingSetup(network, dataset, checkFields('options', options, describeTrainOptions));
  const limits = resolveLimits(options, setup);
  const settings = options.resume || options.onCheckpoint ? await createCheckpointSettings(setup, limits) : {};
  return selectTrainingDevice(options.device)(setup.problem, (workspace) =>
    runTrainingLoop(setup, workspace, limits, settings, options),
  );
}
