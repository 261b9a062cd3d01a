import {
  createIntervalRule,
  type DeviceName,
  type FieldSchemas,
  optional,
  requireBoolean,
  requireNumber,
} from '@surr/kernel';
import { type CalibrateOptions, describeCalibrateOptions } from '../calibrate.ts';

export type Stage = 'fit' | 'fitOnEngine' | 'reprice' | 'correct';

/** Given at the start of each stage, at each step of a search, and about every 25 ms of a simulation. */
export interface ChainProgress {
  /** The stage that is running. */
  readonly stage: Stage;
  /** The lowest weighted residual of the latest search, in bp of vol. Absent before its first step. */
  readonly rmseBp?: number;
}

export interface RefineOptions<Params>
  extends Pick<
    CalibrateOptions<Params>,
    'engine' | 'starts' | 'seed' | 'fixed' | 'start' | 'bounds' | 'prior' | 'method' | 'signal' | 'stopSignal'
  > {
  /**
   * The RMS error in vol allowed in the repricing. By default 1e-4, a basis point; or a hundredth of the residual, if
   * that is larger and a basis point is costly.
   */
  readonly tolerance?: number;
  /**
   * Bounds the searches and the repricings together, in nominal seconds of one core. By default 1.7, or 5.4 for more than
   * six expiries, and 12 times that for dynamics in JavaScript. No limit if `tolerance`, `starts` or `method` is given, or
   * on a GPU.
   */
  readonly maxWork?: number;
  /** Whether to refit after the repricing until the engine agrees. True by default. */
  readonly correct?: boolean;
  /** The device on which the reference engine simulates, `cpu` by default. A surrogate always runs on the CPU. */
  readonly device?: DeviceName;
  /** Receives the current stage of the work. */
  readonly onProgress?: (progress: ChainProgress) => void;
}

export const DEFAULT_TOLERANCE = 1e-4;

export function describeRefineOptions(): FieldSchemas<RefineOptions<unknown>> {
  const { quotes: _quotes, trace: _trace, ...shared } = describeCalibrateOptions();
  return {
    ...shared,
    tolerance: optional(requireNumber(createIntervalRule(1e-6, 0.01))),
    correct: optional(requireBoolean()),
  };
}
