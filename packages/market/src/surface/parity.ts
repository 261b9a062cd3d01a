import { computeMedian } from '@surr/kernel';

/** The call minus the put at one strike, which by parity is discount × (forward - strike). */
export interface Pair {
  readonly strike: number;
  /** Of the mid prices. */
  readonly difference: number;
  /** The maximum error of `difference`: the sum of the two half-spreads. */
  readonly tolerance: number;
}

export interface ParityFit {
  readonly forward: number;
  readonly discount: number;
  /** The standard error of a fitted discount; infinite if there are too few inliers. */
  readonly discountError: number;
}

/** The line difference = intercept - discount × strike. */
interface Line {
  readonly intercept: number;
  readonly discount: number;
}

/** Bounds the pairs in the initial estimate, whose cost is quadratic. */
const MAX_INITIAL_PAIR_COUNT = 21;
const REFINEMENT_COUNT = 3;
/** Tukey's 4.685 standard deviations, in median absolute residuals (0.6745 standard deviations for normal noise). */
const BIWEIGHT_CUTOFF = 4.685 / 0.6745;
const MIN_PAIR_COUNT_FOR_ERROR = 4;

/**
 * Fits the forward, and the discount unless `knownDiscount` is set, to `pairs` in order of strike. Stale quotes cluster
 * deep in the money, where they have the most leverage. So the initial estimate is Siegel's repeated median, with a
 * breakdown point near 50%. Least squares then refines it, weighted by the spreads and by Tukey's biweight, which gives
 * outliers zero weight.
 */
export function fitParity(pairs: readonly Pair[], knownDiscount?: number): ParityFit {
  const discount = knownDiscount ?? estimateRepeatedMedianDiscount(pairs);
  const intercept = computeMedian(pairs.map(({ strike, difference }) => difference + discount * strike));
  let line = { intercept, discount, discountError: Infinity };
  for (let pass = 0; pass < REFINEMENT_COUNT; pass++) line = refineLine(line, pairs, knownDiscount);
  return { forward: line.intercept / line.discount, discount: line.discount, discountError: line.discountError };
}

function estimateRepeatedMedianDiscount(pairs: readonly Pair[]): number {
  const stride = Math.ceil(pairs.length / MAX_INITIAL_PAIR_COUNT);
  const sample = pairs.filter((_, i) => i % stride === 0);
  const slopes: number[] = [];
  const computeMedianSlope = (from: Pair): number => {
    let count = 0;
    for (const to of sample)
      if (to !== from) slopes[count++] = (from.difference - to.difference) / (to.strike - from.strike);
    return computeMedian(slopes);
  };
  return computeMedian(sample.map(computeMedianSlope));
}

function computeResidual({ intercept, discount }: Line, { strike, difference }: Pair): number {
  return difference - (intercept - discount * strike);
}

/** One pass of weighted least squares, with weights from the residuals of `line`. */
function refineLine(line: Line, pairs: readonly Pair[], knownDiscount?: number): Line & { discountError: number } {
  const scaledResiduals: number[] = [];
  for (const pair of pairs) scaledResiduals.push(Math.abs(computeResidual(line, pair)) / pair.tolerance);
  // A pair whose residual is within its tolerance is never rejected.
  const cutoff = Math.max(1, BIWEIGHT_CUTOFF * computeMedian(scaledResiduals));

  // x is the strike minus a central strike, and y the residual. Centering avoids cancellation in the moments.
  const origin = pairs[pairs.length >> 1].strike;
  const sums = { count: 0, weight: 0, x: 0, y: 0, xx: 0, xy: 0, yy: 0 };
  for (const pair of pairs) {
    const x = pair.strike - origin;
    const y = computeResidual(line, pair);
    const biweightFactor = 1 - (y / pair.tolerance / cutoff) ** 2;
    if (biweightFactor <= 0) continue;
    const weight = (biweightFactor / pair.tolerance) ** 2;
    sums.count++;
    sums.weight += weight;
    sums.x += weight * x;
    sums.y += weight * y;
    sums.xx += weight * x * x;
    sums.xy += weight * x * y;
    sums.yy += weight * y * y;
  }
  const { count, weight, x, y, xx, xy, yy } = sums;
  const [strikeVariation, covariance] = [xx - (x * x) / weight, xy - (x * y) / weight];
  const slope = knownDiscount === undefined ? covariance / strikeVariation : 0;
  const variance = Math.max(0, yy - (y * y) / weight - slope * covariance) / (count - 2);
  return {
    intercept: line.intercept + y / weight - slope * (origin + x / weight),
    discount: line.discount - slope,
    discountError: count < MIN_PAIR_COUNT_FOR_ERROR ? Infinity : Math.sqrt(variance / strikeVariation),
  };
}
