// Chooses the path count of each product on one grid, and finds those that need a finer one.
import type { Scheme } from '../../../core/integrator.ts';
import { summarizeReplicates } from '../../../market/bump.ts';
import { LEVELS } from '../batch.ts';
import { getRichardsonWeights } from '../error-control/extrapolation.ts';
import { MAX_PATH_COUNT } from '../error-control/smile-run.ts';
import { createEvaluation, type Evaluation } from './evaluation.ts';
import type { PathTask } from './path-task.ts';
import { getNoiseFraction, isMonitoredContinuously } from './product.ts';
import {
  countPaths,
  EMPTY_SIZE,
  extendSample,
  listReplicateMeans,
  type SampleSettings,
  type SampleSize,
} from './sample.ts';
import type { Estimate, SimulatedPrice, SimulatedTerms } from './types.ts';

export interface PriceRequest {
  readonly terms: SimulatedTerms;
  /** The RMS error that the price may have. */
  readonly maxError: number;
}

export interface GridPrice {
  readonly result: Omit<SimulatedPrice, 'greeks' | 'scenarioChanges'>;
  readonly size: SampleSize;
  /** The levels' weights in the price. */
  readonly levelWeights: readonly number[];
}

/** `needsOwnGrid` if the grid is mostly the dates of products that are done. */
export type Outcome = GridPrice | 'needsSteps' | 'needsOwnGrid';

interface ProductState extends PriceRequest {
  readonly evaluation: Evaluation;
  readonly weights: ReturnType<typeof getRichardsonWeights>;
  bias: Estimate;
  /** A bound on the bias that has less noise, but that is loose where the levels differ much. */
  maxBias: number;
  /** The price's variance in the round before, times the effective count of its paths. */
  previousVariance?: number;
  outcome?: Outcome;
}

export const REPLICATE_COUNT = 16;
const INITIAL_SIZE: SampleSize = { replicateCount: REPLICATE_COUNT, pathCount: 256 };
/** A bias above this fraction of the tolerance is cheaper to remove with steps than to offset with paths. */
const BIAS_FRACTION = 0.5;
/** Measured: the variance of a replicate falls like its path count to the minus this, or a little faster. */
const CONVERGENCE_RATE = 1.25;
/** The bias counts as measured once its standard error is under this fraction of the tolerance. */
const BIAS_NOISE_FRACTION = 0.25;
/** The bias that extrapolation leaves is at most this fraction of what it removes. */
const MAX_RESIDUAL_FRACTION = 0.5;
/** A variance that must fall by less than this factor gets more replicates, and otherwise longer ones. */
const MAX_REPLICATE_RATIO = 1.8;

/** `onEstimate` gets the path count that the slowest product is expected to need. */
export async function priceOnGrid(
  settings: SampleSettings,
  paths: PathTask,
  requests: readonly PriceRequest[],
  mayRefine: boolean,
  onEstimate: (remainingPathCount: number) => void,
): Promise<Outcome[]> {
  const products = requests.map(
    ({ terms, maxError }): ProductState => ({
      terms,
      maxError,
      evaluation: createEvaluation(terms, settings.grid, settings.context.market),
      weights: getRichardsonWeights(
        getErrorOrders(terms, paths.schemes, settings.simulator.localVolScale !== undefined),
      ),
      bias: { value: 0, stdError: Infinity },
      maxBias: Infinity,
    }),
  );
  let [from, to] = [EMPTY_SIZE, INITIAL_SIZE];
  let measuresBias = true;
  for (let active = products; active.length > 0;) {
    const evaluations = active.map(({ evaluation }) => evaluation);
    await extendSample(settings, paths, evaluations, { from, to, levelCount: LEVELS.length - Number(!measuresBias) });
    let maxRatio = 0;
    for (const product of active) {
      if (measuresBias) measureBias(product);
      maxRatio = Math.max(maxRatio, updateOutcome(product, to, paths.stepCount, mayRefine));
    }
    active = active.filter(({ outcome }) => !outcome);
    if (maxRatio >= MAX_REPLICATE_RATIO && active.length < products.length && isGridWasteful(settings, paths, active))
      break;
    measuresBias &&= !active.every(isBiasMeasured);
    onEstimate(Math.max(Math.min(maxRatio * countPaths(to), MAX_PATH_COUNT) - countPaths(to), 0));
    from = to;
    // Longer sequences gain more than further replicates do, but come only in doublings.
    to =
      maxRatio < MAX_REPLICATE_RATIO
        ? { ...to, replicateCount: Math.ceil(1.05 * maxRatio * to.replicateCount) }
        : { ...to, pathCount: 2 * to.pathCount };
  }
  return products.map(({ outcome }) => outcome ?? 'needsOwnGrid');
}

/** Whether these products are done sooner by starting again, on a grid of their own dates. */
function isGridWasteful(
  { grid, stepCount }: SampleSettings,
  paths: PathTask,
  products: readonly ProductState[],
): boolean {
  const nodeCount = new Set(products.flatMap(({ evaluation }) => evaluation.nodes)).size;
  return 2 * nodeCount <= grid.times.length && 3 * Math.max(4 * nodeCount, stepCount) <= paths.stepCount;
}

/**
 * The Brownian bridge of a continuous barrier has an error of order 1, and what extrapolation leaves falls little faster.
 * `conditionEachObservation` has that order too under a local vol.
 */
export function getErrorOrders(
  terms: SimulatedTerms,
  schemes: readonly Scheme[],
  isVolLocal: boolean,
): Scheme['errorOrders'] {
  const [fine, coarse, extrapolated] = schemes[schemes.length - 1].errorOrders;
  const isConditioned = isVolLocal && (terms.kind === 'barrier' || terms.kind === 'autocallable');
  if (!isMonitoredContinuously(terms)) return isConditioned ? [1, 1, 1.5] : [fine, coarse, extrapolated];
  return [Math.min(fine, 1), Math.min(coarse, 1), Math.min(extrapolated, 1)];
}

function measureBias(product: ProductState): void {
  const { evaluation, weights } = product;
  const [, fineWeight] = weights.extrapolation;
  product.bias = summarizeReplicates(listReplicateMeans(evaluation, weights.bias));
  // The extrapolation's correction, and what the coarser levels predict for it in case it is small by accident.
  const corrections = [
    [fineWeight, -fineWeight, 0],
    [0, fineWeight, -fineWeight].map((weight) => (weight * fineWeight) / (fineWeight - 1)),
  ].map((levelWeights) => summarizeReplicates(listReplicateMeans(evaluation, levelWeights)));
  product.maxBias =
    MAX_RESIDUAL_FRACTION * Math.max(...corrections.map(({ value, stdError }) => Math.abs(value) + stdError));
}

function isBiasMeasured({ bias, maxBias, maxError }: ProductState): boolean {
  return maxBias <= BIAS_FRACTION * maxError || bias.stdError <= BIAS_NOISE_FRACTION * maxError;
}

/**
 * The last round's estimate of the variance tends to be low, since it ended the simulation, and that of the round before
 * to be high, since it did not. Their mean is nearly unbiased.
 */
function poolVariance(product: ProductState, variance: number, { replicateCount, pathCount }: SampleSize): number {
  const effectiveCount = replicateCount * pathCount ** CONVERGENCE_RATE;
  const { previousVariance = variance * effectiveCount } = product;
  product.previousVariance = variance * effectiveCount;
  return (variance + previousVariance / effectiveCount) / 2;
}

/** Sets the outcome and returns 0, or else returns the factor by which the variance must fall. */
function updateOutcome(product: ProductState, size: SampleSize, stepCount: number, mayRefine: boolean): number {
  const { evaluation, weights, bias, maxBias, maxError } = product;
  const estimateOutput = (output: number): Estimate =>
    summarizeReplicates(listReplicateMeans(evaluation, weights.extrapolation, output));
  const { value: price, stdError: measuredError } = estimateOutput(0);
  const stdError = Math.sqrt(poolVariance(product, measuredError ** 2, size));
  const variance = (stdError / getNoiseFraction(product.terms)) ** 2;
  // The mean square of the bias, given its measurement.
  const squaredBias = Math.min(bias.value ** 2 + bias.stdError ** 2, maxBias ** 2);
  const allowedSquaredBias = (BIAS_FRACTION * maxError) ** 2;
  const minSquaredBias = bias.value ** 2 - (isBiasMeasured(product) ? 1 : 4) * bias.stdError ** 2;
  const hasLargeBias = Math.min(minSquaredBias, maxBias ** 2) > allowedSquaredBias;
  const isOutOfReach = hasLargeBias && !mayRefine && squaredBias > maxError ** 2;
  const excess = variance + (isOutOfReach ? allowedSquaredBias : squaredBias) - maxError ** 2;
  if (excess > 0 && hasLargeBias && mayRefine) {
    product.outcome = 'needsSteps';
    return 0;
  }
  // NaN, from paths that overflow, stops at once.
  if (excess > 0 && 2 * countPaths(size) <= MAX_PATH_COUNT) {
    const reducibleVariance = variance + (isBiasMeasured(product) ? 0 : bias.stdError ** 2);
    return reducibleVariance / Math.max(reducibleVariance - excess, Math.min(reducibleVariance, maxError ** 2) / 2);
  }
  const error = Math.sqrt(stdError ** 2 + squaredBias);
  const probabilities = Array.from({ length: evaluation.outputCount - 1 }, (_, i) =>
    Math.min(Math.max(estimateOutput(1 + i).value, 0), 1),
  );
  const pathCount = countPaths(size);
  const result = { price, stdError, error, converged: error <= maxError, pathCount, stepCount, probabilities };
  product.outcome = { result, size, levelWeights: weights.extrapolation };
  return 0;
}
