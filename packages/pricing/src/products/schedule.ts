// Converts a product's times to years, and splits them at today.
import { createInputError, formatValue } from '@surr/kernel';
import { MAX_YEARS, type ProductContext, type ProductFields, type Time } from './fields.ts';

/** Forty years of daily fixings. */
export const MAX_TIME_COUNT = 10_000;
/** Years, or 0.03 s. Times that are computed in two ways, as 12 x (1 / 12) and 1, are equal to within this. */
const ROUNDING = 1e-9;

export interface SplitSchedule {
  /** The spot at each time up to and including today. */
  readonly pastLevels: readonly number[];
  readonly futureTimes: readonly number[];
}

export function resolveTime({ convertDate }: ProductContext, time: Time, field: string, index?: number): number {
  if (typeof time === 'string' && !convertDate) {
    const reason = `must be in years, since only a fit has a date for today, got ${formatValue(time)}`;
    throw createInputError(TypeError, field, reason, index);
  }
  const years = typeof time === 'string' ? convertDate?.(time, field, index) : time;
  if (years !== undefined && Math.abs(years) <= MAX_YEARS) return Math.abs(years) < ROUNDING ? 0 : years;
  throw createInputError(RangeError, field, `must be within ${MAX_YEARS} years, got ${formatValue(time)}`, index);
}

/** Increasing years. */
export function resolveTimes(context: ProductContext, times: readonly Time[], field: string): number[] {
  if (times.length === 0 || times.length > MAX_TIME_COUNT) {
    throw createInputError(RangeError, field, `must have 1 to ${MAX_TIME_COUNT} times, got ${times.length}`);
  }
  const years = Array.from(times, (time, i) => resolveTime(context, time, field, i));
  const index = years.findIndex((time, i) => time <= years[i - 1] + ROUNDING);
  if (index < 0) return years;
  const reason = `must be after ${formatValue(times[index - 1])}, got ${formatValue(times[index])}`;
  throw createInputError(RangeError, field, reason, index);
}

/** The years of `time`, which must not precede the `earlier` one that `description` names. */
export function resolveLaterTime(
  context: ProductContext,
  time: Time,
  field: string,
  earlier: { readonly description: string; readonly time: Time },
): number {
  const [years, minYears] = [resolveTime(context, time, field), resolveTime(context, earlier.time, field)];
  if (years > minYears - ROUNDING) return years < minYears + ROUNDING ? minYears : years;
  const reason = `must not be before ${earlier.description}, ${formatValue(earlier.time)}, got ${formatValue(time)}`;
  throw createInputError(RangeError, field, reason);
}

/** `maturity` is the time at which the last payment is fixed, and `field` holds it. A product that has ended is refused. */
export function resolvePaymentLag(
  context: ProductContext,
  { payment, paymentLag }: ProductFields,
  maturity: Time,
  field: string,
): number {
  if (payment !== undefined && paymentLag !== undefined) {
    throw createInputError(TypeError, 'payment', 'cannot be given with paymentLag');
  }
  const years = resolveTime(context, maturity, field);
  const lag =
    payment === undefined
      ? (paymentLag ?? 0)
      : resolveLaterTime(context, payment, 'payment', {
          description: 'the time at which it is fixed',
          time: maturity,
        }) - years;
  if (years + lag > -ROUNDING) return Math.max(lag, -years);
  const reason = `must leave a payment today or later, got ${formatValue(payment ?? maturity)}`;
  throw createInputError(RangeError, payment === undefined ? field : 'payment', reason);
}

export function countPastTimes(times: readonly number[]): number {
  return times.filter((time) => time < 0).length;
}

/** Pairs the past `times` with `pastFixings`. `advice` names what may stand in for those. */
export function splitSchedule(
  { spot }: ProductContext,
  times: readonly number[],
  pastFixings: readonly number[] = [],
  advice = '',
): SplitSchedule {
  const pastCount = countPastTimes(times);
  const fixedCount = times[pastCount] === 0 ? pastCount + 1 : pastCount;
  if (pastFixings.length !== pastCount && pastFixings.length !== fixedCount) {
    const counts = fixedCount > pastCount ? `${pastCount}, or ${fixedCount} with today's` : pastCount;
    const reason = `must have a level for each time that has passed (${counts}), got ${pastFixings.length}${advice}`;
    throw createInputError(RangeError, 'pastFixings', reason);
  }
  return { pastLevels: [...pastFixings, spot].slice(0, fixedCount), futureTimes: times.slice(fixedCount) };
}
