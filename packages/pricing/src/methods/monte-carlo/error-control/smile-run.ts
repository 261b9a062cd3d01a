import { normalPdf } from '@surr/kernel';
import type { Scheme } from '../../../core/integrator.ts';
import { type SmileEstimate, SmileEstimator } from '../estimators/smile-estimator.ts';
import type { Simulator } from '../integrators/simulator.ts';
import { estimateWork, type Runner } from '../runners/task.ts';
import { getRichardsonWeights } from './extrapolation.ts';
import type { StrikeGrid } from './strikes.ts';

export interface SmileSettings {
  readonly simulator: Simulator;
  readonly runner: Runner;
  readonly tolerance: number;
  readonly seed: number;
  /** Without it, as many paths as the tolerance needs. */
  readonly fixedPathCount?: number;
  pause(): Promise<void> | undefined;
}

export interface SimulatedSmile extends SmileEstimate {
  readonly pathCount: number;
  readonly stepCount: number;
  /** In nominal seconds. */
  readonly work: number;
  /** The fraction of the forward that is missing, if that is more than the tolerance allows. */
  readonly forwardLoss?: number;
}

/** A smile, and means over its strikes. */
export interface SmileMeasurement {
  readonly smile: SimulatedSmile;
  readonly variance: number;
  /** With its own variance still in it. */
  readonly squaredBias: number;
  readonly biasVariance: number;
  readonly interpolationError: number;
  /** Whether more paths are needed to resolve a far strike, or to show that the forward is not lost. */
  readonly isUnresolved: boolean;
}

export const MAX_PATH_COUNT = 16_777_216;
export const REPLICATE_COUNT = 16;
/** Fractions of the tolerance. Noise gets less than the remainder, since stopping on a low estimate underestimates it. */
const BIAS_FRACTION = 0.5;
const NOISE_FRACTION = 0.85;
const MIN_STEP_COUNT = 8;
/** Measured: the tables and the statistics of one sample, doubled since one core does them. */
const SECONDS_PER_MEASUREMENT = 1.5e-3;
/** A strike whose price is not significant with this many paths is undetermined. */
const RARE_STRIKE_PATH_COUNT = 262_144;

export function selectStepCount(
  { estimateStepCount, maxStepCount }: Simulator,
  expiry: number,
  tolerance: number,
): number {
  return Math.min(Math.max(estimateStepCount(expiry, tolerance), MIN_STEP_COUNT), maxStepCount);
}

export function getMaxSquaredBias(tolerance: number): number {
  return (BIAS_FRACTION * tolerance) ** 2;
}

/** The variance that `tolerance` leaves beside an estimate of the squared bias. */
export function getMaxVariance(tolerance: number, squaredBias: number): number {
  return NOISE_FRACTION ** 2 * (tolerance ** 2 - Math.min(Math.max(squaredBias, 0), getMaxSquaredBias(tolerance)));
}

/** One smile on one time grid, whose sample can grow. */
export class SmileRun {
  readonly #scheme: Scheme;
  readonly #strikes: StrikeGrid;
  readonly #settings: SmileSettings;
  readonly #estimator: SmileEstimator;

  constructor(expiry: number, strikes: StrikeGrid, stepCount: number, settings: SmileSettings) {
    const { simulator, runner, tolerance, seed, fixedPathCount } = settings;
    const isFixed = fixedPathCount !== undefined;
    const [scheme] = simulator.createSchemes({ times: [expiry], keepsState: false, stepCount, tolerance, isFixed });
    // The coarsest level serves to measure the bias, and for the control variate of a scheme with innovations.
    const noBias = scheme.hasInnovations ? [0, 0, 0] : [0, 0];
    const weights = { ...getRichardsonWeights(scheme.errorOrders), ...(isFixed && { bias: noBias }) };
    const { integrator } = simulator;
    this.#scheme = scheme;
    this.#strikes = strikes;
    this.#settings = settings;
    this.#estimator = new SmileEstimator({ runner, integrator, scheme, weights, logStrikes: strikes.logStrikes, seed });
  }

  estimateWork(pathCount: number): number {
    return estimateWork(this.#estimator.task, pathCount);
  }

  /** Extends the sample and measures it. If `isFinal`, less evidence shows that the forward is lost. */
  async measureSample(replicateCount: number, pathsPerReplicate: number, isFinal: boolean): Promise<SmileMeasurement> {
    const { simulator, tolerance, pause } = this.#settings;
    const { times } = this.#scheme;
    await this.#estimator.extendSample(replicateCount, pathsPerReplicate, pause);
    const simulated = this.#estimator.estimateSmile();
    const estimate = this.#strikes.interpolateEstimate(simulated);
    const [pathCount, stepCount] = [replicateCount * pathsPerReplicate, times.length - 1];
    let isUnresolved = simulated.vols.some(Number.isNaN) && pathCount < RARE_STRIKE_PATH_COUNT;
    let forwardLoss: number | undefined;
    if (simulator.mayLoseForward) {
      const maxLoss = tolerance * normalPdf(0) * Math.sqrt(times[stepCount]);
      const { mean, variance } = this.#estimator.measureForwardLoss();
      if (mean - (isFinal ? 2 : 4) * Math.sqrt(variance) > maxLoss) forwardLoss = mean;
      if (mean + Math.sqrt(variance) > maxLoss) isUnresolved = true;
    }
    return {
      smile: {
        ...estimate,
        pathCount,
        stepCount,
        work: SECONDS_PER_MEASUREMENT + this.estimateWork(pathCount),
        forwardLoss,
      },
      variance: averageFiniteValues(estimate.variances),
      squaredBias: averageFiniteValues(estimate.biases.map((bias) => bias * bias)),
      biasVariance: averageFiniteValues(estimate.biasVariances),
      interpolationError: this.#strikes.estimateError(simulated),
      isUnresolved,
    };
  }
}

export function averageFiniteValues(values: Float64Array): number {
  let sum = 0;
  let count = 0;
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    sum += value;
    count++;
  }
  return sum / Math.max(count, 1);
}
