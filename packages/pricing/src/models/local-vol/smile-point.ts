// A surface at one expiry and strike. These formulas run in kernels, which compute only the fields that they use.
import { normalCdf } from '@surr/kernel';
import { evaluateClock } from '../../market/trading-clock.ts';
import { getTotalVega } from '../../methods/black/formula.ts';
import { invertNormalizedPrice, MIN_NORMALIZED_PRICE } from '../../methods/black/implied.ts';
import {
  evaluateBasis,
  findCell,
  getIntrinsicValue,
  SPLINE_ORDER,
} from '../../methods/finite-difference/strike-grid.ts';
import type { PackedTable } from './price-table.ts';
import { findSegment } from './time-index.ts';

const MAX_NORMALIZED_PRICE = 1 - 1e-14;

/** The out-of-the-money price P on a forward of 1, at the expiry or, if that is earlier, at the first listed one. */
export interface PricePoint {
  readonly logMoneyness: number;
  readonly strike: number;
  readonly price: number;
  /** K ∂P/∂K, K² ∂²P/∂K², and the derivative in clock time. At a listed expiry that is the one from before. */
  readonly slope: number;
  readonly curvature: number;
  readonly timeSlope: number;
  readonly clockRate: number;
  /** The expiry's clock time over the first listed expiry's, at most 1. It scales the total variance of `price`. */
  readonly fraction: number;
}

/**
 * Prices between levels are a quadratic B-spline in clock time, whose coefficients are the midpoints of consecutive
 * levels. Its weights are positive, so it preserves convexity in the strike and monotonicity in time. An interval's first
 * and last increments are repeated, so that the spline passes through its ends.
 */
export function interpolatePrice(table: PackedTable, expiry: number, logMoneyness: number): PricePoint {
  const { clock, steps, levels, nodeCount } = table;
  const { clockTime, rate } = evaluateClock(clock, findSegment(clock.times, table.clockIndex, expiry), expiry);
  const step = findSegment(steps.times, table.stepIndex, expiry);
  const stepRate = 1 / (steps.clockTimes[step + 1] - steps.clockTimes[step]);
  const x = Math.min(Math.max((clockTime - steps.clockTimes[step]) * stepRate, 0), 1);
  const strike = Math.exp(logMoneyness);
  const cell = findCell(table, logMoneyness);
  const { weights, slopes, curvatures } = evaluateBasis(table.knots, cell, strike);
  const index = step * nodeCount + cell;
  const beforeIndex = steps.beforeOffsets[step] + cell;
  const afterIndex = steps.afterOffsets[step] + cell;
  let price = 0;
  let slope = 0;
  let curvature = 0;
  let timeSlope = 0;
  for (let i = 0; i < SPLINE_ORDER; i++) {
    const starts = levels.subarray(i);
    const ends = starts.subarray(nodeCount);
    const increment = ends[index] - starts[index];
    const before = ends[beforeIndex] - starts[beforeIndex];
    const after = ends[afterIndex] - starts[afterIndex];
    const correction = 0.25 * ((increment - before) * (1 - x) ** 2 + (after - increment) * x ** 2);
    const intrinsic = getIntrinsicValue(strike, table.strikes.subarray(i)[cell]);
    const coefficient = starts[index] + x * increment + correction + intrinsic;
    price += weights[i] * coefficient;
    slope += slopes[i] * coefficient;
    curvature += curvatures[i] * coefficient;
    timeSlope += weights[i] * 0.5 * stepRate * (increment + (1 - x) * before + x * after);
  }
  const fraction = Math.min(clockTime / steps.clockTimes[0], 1);
  return { logMoneyness, strike, price, slope, curvature, timeSlope, clockRate: rate, fraction };
}

/** The total vol of `price`. A price that has rounded to one of its bounds is moved inside them. */
export function invertPrice({ logMoneyness, price }: PricePoint): number {
  const distance = Math.abs(logMoneyness);
  const gap = Math.expm1(distance);
  const normalizedPrice = logMoneyness < 0 ? price * (1 + gap) : price;
  return invertNormalizedPrice(
    distance,
    Math.min(Math.max(normalizedPrice, MIN_NORMALIZED_PRICE), MAX_NORMALIZED_PRICE),
    gap,
  );
}

/**
 * The total vol s at the point's own expiry, its derivatives in ln(K / F), and Gatheral's g: the density over Black's
 * density at s. That is concave in `fraction`, and positive at 0 and 1, so there is no arbitrage before the first expiry.
 */
export function describeSmile(point: PricePoint): Record<'totalVol' | 'slope' | 'curvature' | 'densityFactor', number> {
  const { logMoneyness, strike, fraction } = point;
  const totalVol = invertPrice(point);
  const vega = getTotalVega(logMoneyness, totalVol);
  const sign = strike < 1 ? 1 : -1;
  const slope = (point.slope - sign * strike * normalCdf(sign * (logMoneyness / totalVol + totalVol / 2))) / vega;
  const limitFactor = (1 - (logMoneyness * slope) / totalVol) ** 2;
  const slopeFactor = (totalVol * slope) ** 2 / 4;
  const densityFactor = (point.curvature * totalVol) / vega;
  const scale = Math.sqrt(fraction);
  return {
    totalVol: scale * totalVol,
    slope: scale * slope,
    curvature: (scale * (densityFactor - limitFactor + slopeFactor)) / totalVol,
    densityFactor: (1 - fraction) * (limitFactor + fraction * slopeFactor) + fraction * densityFactor,
  };
}
