// `data` is a table from `packTable`.
import { lanes, type Span } from '@surr/kernel';
import { getTotalVega } from '../../methods/black/formula.ts';
import { clampLogMoneyness, MAX_LOG_MONEYNESS } from '../../methods/finite-difference/strike-grid.ts';
import { unpackTable } from './price-table.ts';
import { describeSmile, interpolatePrice, invertPrice } from './smile-point.ts';

/** In years. An expiry of 0 gets the limit of short expiries. */
const MIN_EXPIRY = 1e-100;

export function computeVols(
  span: Span,
  expiry: Float64Array,
  logMoneyness: Float64Array,
  vol: Float64Array,
  data: Float64Array,
): void {
  const table = unpackTable(data);
  for (const i of lanes(span.from, span.to, 2)) {
    const time = Math.max(expiry[i], MIN_EXPIRY);
    const point = interpolatePrice(table, time, clampLogMoneyness(logMoneyness[i]));
    vol[i] = invertPrice(point) * Math.sqrt(point.fraction / time);
  }
}

export function computeLocalVols(
  span: Span,
  expiry: Float64Array,
  logMoneyness: Float64Array,
  vol: Float64Array,
  data: Float64Array,
): void {
  const table = unpackTable(data);
  const { times, clockTimes } = table.steps;
  for (const i of lanes(span.from, span.to)) {
    const time = Math.max(expiry[i], MIN_EXPIRY);
    const point = interpolatePrice(table, time, clampLogMoneyness(logMoneyness[i]));
    let variance = (2 * point.clockRate * point.timeSlope) / point.curvature;
    if (time <= times[0] || !(variance > 0 && variance < Infinity)) {
      const { totalVol, densityFactor } = describeSmile(point);
      // Where the price has rounded to its upper bound it has no derivatives, and no longer depends on the local vol.
      const duration = time <= times[0] ? (point.fraction * clockTimes[0] * densityFactor) / point.clockRate : time;
      variance = totalVol ** 2 / duration;
    }
    vol[i] = Math.sqrt(variance);
  }
}

export function computeDensities(
  span: Span,
  expiry: Float64Array,
  logMoneyness: Float64Array,
  density: Float64Array,
  data: Float64Array,
): void {
  const table = unpackTable(data);
  for (const i of lanes(span.from, span.to)) {
    const point = interpolatePrice(table, Math.max(expiry[i], MIN_EXPIRY), clampLogMoneyness(logMoneyness[i]));
    const { totalVol, densityFactor } = describeSmile(point);
    const logFactor = -2 * point.logMoneyness;
    density[i] = (densityFactor * getTotalVega(logMoneyness[i], totalVol) * Math.exp(logFactor)) / totalVol;
  }
}

export function computeSmiles(
  span: Span,
  expiry: Float64Array,
  logMoneyness: Float64Array,
  vol: Float64Array,
  slope: Float64Array,
  curvature: Float64Array,
  data: Float64Array,
): void {
  const table = unpackTable(data);
  for (const i of lanes(span.from, span.to)) {
    const smile = describeSmile(
      interpolatePrice(table, Math.max(expiry[i], MIN_EXPIRY), clampLogMoneyness(logMoneyness[i])),
    );
    const scale = expiry[i] > 0 ? 1 / Math.sqrt(expiry[i]) : NaN;
    const isFlat = Math.abs(logMoneyness[i]) > MAX_LOG_MONEYNESS;
    vol[i] = scale * smile.totalVol;
    slope[i] = isFlat ? 0 : scale * smile.slope;
    curvature[i] = isFlat ? 0 : scale * smile.curvature;
  }
}
