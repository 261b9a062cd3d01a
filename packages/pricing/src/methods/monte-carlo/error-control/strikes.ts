import { computeChebyshevCoefficients, computeChebyshevNodes, evaluateChebyshev } from '@surr/kernel';
import type { SmileEstimate } from '../estimators/smile-estimator.ts';

/** A smile with many more strikes than this is simulated at this many Chebyshev nodes, and interpolated. */
const NODE_COUNT = 25;

/** The strikes that are simulated, and how their estimate becomes that of the requested strikes. */
export interface StrikeGrid {
  readonly logStrikes: Float64Array;
  interpolateEstimate(estimate: SmileEstimate): SmileEstimate;
  /** The error in vol of interpolating the estimate. */
  estimateError(estimate: SmileEstimate): number;
}

export function createDirectGrid(logStrikes: Float64Array): StrikeGrid {
  return { logStrikes, interpolateEstimate: (estimate) => estimate, estimateError: () => 0 };
}

/** `logStrikes` are increasing. */
export function createStrikeGrid(logStrikes: Float64Array, nodeCount: number = NODE_COUNT): StrikeGrid {
  if (logStrikes.length <= 1.5 * nodeCount) return createDirectGrid(logStrikes);
  const [low, high] = [logStrikes[0], logStrikes[logStrikes.length - 1]];
  const interpolateValues = (values: Float64Array): Float64Array => {
    const coefficients = computeChebyshevCoefficients(values);
    return logStrikes.map((logStrike) => evaluateChebyshev(coefficients, logStrike, low, high));
  };
  return {
    logStrikes: computeChebyshevNodes(nodeCount, low, high),
    interpolateEstimate: ({ vols, variances, biases, biasVariances }) => ({
      vols: interpolateValues(vols),
      variances: interpolateValues(variances).map(Math.abs),
      biases: interpolateValues(biases),
      biasVariances: interpolateValues(biasVariances).map(Math.abs),
    }),
    estimateError: ({ vols }) => Math.hypot(...computeChebyshevCoefficients(vols).slice(-4)),
  };
}
