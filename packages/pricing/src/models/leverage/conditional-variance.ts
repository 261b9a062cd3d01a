// E[v | S], from which the leverage is the local vol over its root.
import {
  checkValue,
  createInputError,
  createIntervalRule,
  nonNegative,
  requireArray,
  requireFields,
  requireNumberArray,
} from '@surr/kernel';
import { findIntervalEnd } from '../../market/rate-curve.ts';
import { COEFFICIENT_COUNT, evaluateLogRatio, MAX_LOG_RATIO } from '../../methods/leverage/regression.ts';
import { getPointScales, type TabulatedSurface } from '../local-vol/step-table.ts';

/** Plain data. It is linear in the root of time between its nodes. */
export interface ConditionalVariance {
  /** On the surface's clock, from 0 to the horizon. */
  readonly times: readonly number[];
  /** ln E[v] at each time. */
  readonly logMeans: readonly number[];
  /** At each time, the coefficients of a spline of ln(E[v | S] / E[v]). */
  readonly logRatios: readonly (readonly number[])[];
}

/** The particles have single precision. */
const MAX_LOG_MEAN = 200;

export interface VarianceSlice {
  readonly logMean: number;
  readonly logRatios: readonly number[];
}

/** Returns a saved table, or throws an `InputError` whose field starts with `field`. */
export function checkConditionalVariance(field: string, saved: unknown): ConditionalVariance {
  // Extrapolation in the time step may triple a coefficient.
  const bound = Math.ceil(3 * MAX_LOG_RATIO);
  const schema = requireFields<ConditionalVariance>({
    times: requireNumberArray(nonNegative),
    logMeans: requireNumberArray(createIntervalRule(-MAX_LOG_MEAN, MAX_LOG_MEAN)),
    logRatios: requireArray(requireNumberArray(createIntervalRule(-bound, bound))),
  });
  const table = checkValue(field, saved, schema) as ConditionalVariance;
  const { times, logMeans, logRatios } = table;
  const isOrdered = times.length > 1 && times.every((time, i) => (i === 0 ? time === 0 : time > times[i - 1]));
  if (!isOrdered) throw createInputError(RangeError, `${field}.times`, 'must increase from 0');
  const hasEachTime = logMeans.length === times.length && logRatios.length === times.length;
  if (!hasEachTime || logRatios.some(({ length }) => length !== COEFFICIENT_COUNT)) {
    const reason = `must have an element of logMeans and ${COEFFICIENT_COUNT} of logRatios for each of its ${times.length} times`;
    throw createInputError(RangeError, field, reason);
  }
  return table;
}

/** The line through the nodes `end - 1` and `end`, at `time`. */
export function blendNodes(
  { times, logMeans, logRatios }: ConditionalVariance,
  end: number,
  time: number,
): VarianceSlice {
  const [from, to] = [Math.sqrt(times[end - 1]), Math.sqrt(times[end])];
  const weight = (Math.sqrt(Math.max(time, 0)) - from) / (to - from);
  return {
    logMean: logMeans[end - 1] + weight * (logMeans[end] - logMeans[end - 1]),
    logRatios: logRatios[end - 1].map((value, i) => value + weight * (logRatios[end][i] - value)),
  };
}

export function interpolateSlice(table: ConditionalVariance, time: number): VarianceSlice {
  return blendNodes(table, findIntervalEnd(table.times, time), time);
}

/** The leverage on the variance over its mean, at each calendar time and ln(S / F). The columns are unchecked. */
export function computeLeverage(
  surface: TabulatedSurface,
  table: ConditionalVariance,
  times: Float64Array,
  logMoneyness: Float64Array,
): Float64Array {
  const scales = getPointScales(surface, times);
  let slice: VarianceSlice;
  return surface.getLocalVols(times, logMoneyness).map((vol, row) => {
    if (times[row] !== times[row - 1]) slice = interpolateSlice(table, surface.clock.getClockTime(times[row]));
    return vol * Math.exp(-0.5 * evaluateLogRatio(slice.logRatios, scales[row], logMoneyness[row]));
  });
}
