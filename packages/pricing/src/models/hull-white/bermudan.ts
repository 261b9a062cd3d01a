// A Bermudan swaption by backward induction on x, the short rate less today's forward rate. With V the variance of x
// and B the loading, a bond at t is its forward value times exp(-Bx - B²V/2). Under the forward measure of the next
// exercise date x is normal, so each continuation value is a Gaussian integral, with no time steps between dates.
import { normalPdf } from '@surr/kernel';
import type { CheckedSteps } from '../../core/steps.ts';
import { createGaussLegendreRule, type QuadratureRule } from '../../methods/quadrature/gauss-legendre.ts';
import { getLoading } from './decay.ts';
import type { Strip, Swap } from './swap.ts';
import { getRateVariance } from './variance.ts';

/** The grid of x, and each integral, extend this many deviations beyond the shift that discounting gives the density. */
const TAIL_DEVIATIONS = 6.5;
const POINT_COUNT = 97;
/** Of each of the two halves of an integral, and again on each side of an exercise boundary. */
const NODE_COUNT = 14;
const BISECTION_COUNT = 30;
/** Keeps the grid's spacing positive where x has no variance. */
const MIN_RATE_DEVIATION = 1e-12;
/** The grid resolves the bonds up to this log deviation. At σ = 2% and κ = 0, 30 years into 30 have 3.3. */
export const MAX_BERMUDAN_DEVIATION = 5;

/** The two values that the holder chooses between at one date, on a uniform grid of x that is centred on 0. */
interface ExerciseDate {
  readonly time: number;
  readonly variance: number;
  readonly discount: number;
  readonly spacing: number;
  readonly tailDeviations: number;
  readonly exercise: Float64Array;
  readonly continuation: Float64Array;
}

/** `strip` has the swap that each exercise date enters. NaN if a bond's log deviation exceeds `MAX_BERMUDAN_DEVIATION`. */
export function priceBermudanStrip(kappa: number, sigmaSquared: CheckedSteps, { sign, strike, swaps }: Strip): number {
  const rule = createGaussLegendreRule(NODE_COUNT);
  const end = swaps[0].expiry + swaps[0].times[swaps[0].times.length - 1];
  const variances = swaps.map(({ expiry }) => getRateVariance(kappa, sigmaSquared, expiry));
  const maxDeviation = Math.max(
    ...swaps.map(({ expiry }, i) => Math.sqrt(variances[i]) * getLoading(kappa, end - expiry)),
  );
  if (!(maxDeviation <= MAX_BERMUDAN_DEVIATION)) return Number.NaN;

  const tailDeviations = TAIL_DEVIATIONS + maxDeviation;
  let next: ExerciseDate | undefined;
  for (let i = swaps.length - 1; i >= 0; i--) {
    const [swap, variance] = [swaps[i], variances[i]];
    const spacing = (2 * tailDeviations * Math.max(Math.sqrt(variance), MIN_RATE_DEVIATION)) / (POINT_COUNT - 1);
    const states = new Float64Array(POINT_COUNT).map((_, point) => (point - (POINT_COUNT - 1) / 2) * spacing);
    const date = { time: swap.expiry, variance, discount: swap.expiryDiscount };
    const continuation = next ? states.map(createContinuation(kappa, date, next, rule)) : new Float64Array(POINT_COUNT);
    const exercise = valueSwapOnGrid(kappa, variance, swap, sign, strike, states);
    next = { ...date, spacing, tailDeviations, exercise, continuation };
  }
  return createContinuation(kappa, { time: 0, variance: 0, discount: 1 }, next as ExerciseDate, rule)(0);
}

function valueSwapOnGrid(
  kappa: number,
  variance: number,
  { times, accruals, discounts, expiryDiscount }: Swap,
  sign: number,
  strike: number,
  states: Float64Array,
): Float64Array {
  const values = new Float64Array(POINT_COUNT).fill(sign);
  for (let k = 0; k < times.length; k++) {
    const loading = getLoading(kappa, times[k]);
    const flow = (sign * (strike * accruals[k] + Number(k === times.length - 1)) * discounts[k]) / expiryDiscount;
    const ratio = Math.exp(-loading * (states[1] - states[0]));
    let value = flow * Math.exp(-loading * (states[0] + 0.5 * loading * variance));
    for (let point = 0; point < POINT_COUNT; point++, value *= ratio) values[point] -= value;
  }
  return values;
}

/** Returns the value at `date`, as a function of x, of the better choice at `next`. */
function createContinuation(
  kappa: number,
  date: Pick<ExerciseDate, 'time' | 'variance' | 'discount'>,
  next: ExerciseDate,
  { nodes, weights }: QuadratureRule,
): (state: number) => number {
  const { exercise, continuation, spacing, tailDeviations } = next;
  const decay = Math.exp(-kappa * (next.time - date.time));
  const loading = getLoading(kappa, next.time - date.time);
  // Positions and this deviation are in units of the next grid's spacing.
  const deviation = Math.sqrt(Math.max(next.variance - decay ** 2 * date.variance, 0)) / spacing;
  const boundaries = findBoundaries(exercise.map((value, point) => value - continuation[point]));

  return (state) => {
    const mean = (decay * (state + loading * date.variance)) / spacing + (POINT_COUNT - 1) / 2;
    // The integrand has a kink at each boundary, so the panels end there.
    const kinks = boundaries
      .map((position) => (position - mean) / deviation)
      .filter((z) => Math.abs(z) < tailDeviations);
    const ends = [-tailDeviations, 0, tailDeviations, ...kinks].sort((a, b) => a - b);
    let sum = 0;
    for (let panel = 1; panel < ends.length; panel++) {
      const [start, width] = [ends[panel - 1], ends[panel] - ends[panel - 1]];
      const middle = mean + deviation * (start + width / 2);
      const values =
        interpolateGrid(exercise, middle) > interpolateGrid(continuation, middle) ? exercise : continuation;
      for (let node = 0; node < NODE_COUNT; node++) {
        const z = start + width * nodes[node];
        sum += width * weights[node] * normalPdf(z) * interpolateGrid(values, mean + deviation * z);
      }
    }
    return (sum * next.discount * Math.exp(-loading * (state + 0.5 * loading * date.variance))) / date.discount;
  };
}

/** The positions at which the interpolant of `gains` changes sign. */
function findBoundaries(gains: Float64Array): number[] {
  const boundaries: number[] = [];
  for (let point = 1; point < POINT_COUNT; point++) {
    const isPositive = gains[point] > 0;
    if (isPositive === gains[point - 1] > 0) continue;
    let position = point - 0.5;
    for (let step = 0, width = 0.25; step < BISECTION_COUNT; step++, width /= 2) {
      position += interpolateGrid(gains, position) > 0 === isPositive ? -width : width;
    }
    boundaries.push(position);
  }
  return boundaries;
}

/** The quintic through the six points nearest to `position`. It is constant beyond the grid. */
function interpolateGrid(values: Float64Array, position: number): number {
  const clamped = Math.min(Math.max(position, 0), POINT_COUNT - 1);
  const first = Math.min(Math.max(Math.floor(clamped) - 2, 0), POINT_COUNT - 6);
  const a = clamped - first;
  const [ab, cd, ef] = [a * (a - 1), (a - 2) * (a - 3), (a - 4) * (a - 5)];
  return (
    (cd * ef * (5 * a * values[first + 1] - (a - 1) * values[first]) +
      10 * ab * ef * ((a - 2) * values[first + 3] - (a - 3) * values[first + 2]) +
      ab * cd * ((a - 4) * values[first + 5] - 5 * (a - 5) * values[first + 4])) /
    120
  );
}
