import {
  checkNumbers,
  checkValue,
  createIntegerRule,
  finite,
  optional,
  requireBoolean,
  requireFields,
  requireMatch,
  requireNumber,
  requireNumberArray,
  requireString,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import type { DiscountCurve } from '@surr/pricing';
import { FileError } from '../file-error.ts';
import { type Day, formatDay } from '../time/clock.ts';

/** A series indexed by day. */
export interface Daily {
  /** Its name in messages. */
  readonly name: string;
  /** Days since 1970-01-01, strictly increasing. */
  readonly days: ArrayLike<Day>;
}

export interface DailySeries extends Daily {
  /** The value on each day. */
  readonly values: ArrayLike<number>;
  /** Set if the values are the closes of a price history. They are then rejected as dividends. */
  readonly isPrice?: boolean;
  /**
   * The last day whose close is adjusted for later dividends or splits. Up to it, the values are rejected as spots.
   * Absent if there is none.
   */
  readonly adjustedThrough?: Day;
}

/** A `Daily` with these other fields, of which `arrayField` has an element for each day. */
export function requireDaily(arrayField: string, fields: Record<string, Schema>): Schema {
  const shape = requireFields({ name: optional(requireString()), days: requireNumberArray(finite), ...fields });
  const order = requireMatch(`a series with rising days and as many ${arrayField}`, () => false);
  return selectSchema((value) => {
    const { days, [arrayField]: values } = Object(value) as Record<string, ArrayLike<number> | undefined>;
    if (days?.length === undefined || values?.length === undefined) return shape;
    const isRising = Array.from(days).every((day, i) => !(day <= days[i - 1]));
    return isRising && days.length === values.length ? shape : order;
  });
}

export function requireDailySeries(): Schema {
  return requireDaily('values', {
    values: requireNumberArray(finite),
    isPrice: optional(requireBoolean()),
    adjustedThrough: optional(requireNumber(finite)),
  });
}

/** Long enough for a long weekend, and shorter than a gap in the data. */
const MAX_AGE_DAYS = 5;

/** The latest value of `series` on or before each of `days`. Throws if it is more than five days old. */
export function joinDaily(series: DailySeries, days: ArrayLike<Day>): Float64Array {
  checkValue('series', series, requireDailySeries());
  checkNumbers('days', days, createIntegerRule(-100_000, 100_000));
  const joined = new Float64Array(days.length);
  for (let i = 0; i < days.length; i++) {
    joined[i] = days[i] === days[i - 1] ? joined[i - 1] : series.values[findDayIndex(series, days[i])];
  }
  return joined;
}

/** Throws if the close of `day` is adjusted, since strikes refer to unadjusted prices. */
export function checkIsUnadjusted({ name, adjustedThrough = -Infinity }: DailySeries, day: Day): void {
  if (day > adjustedThrough) return;
  throw new FileError(
    { file: name },
    `its close of ${formatDay(day)} is adjusted for later dividends or splits, so it is not that day's spot; ` +
      "give closes as they were quoted, such as yfinance's with auto_adjust=False",
  );
}

export function findDayIndex({ name, days }: Daily, day: Day): number {
  let [before, after] = [-1, days.length];
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (days[middle] <= day) before = middle;
    else after = middle;
  }
  if (before >= 0 && day - days[before] <= MAX_AGE_DAYS) return before;
  const reason =
    before < 0 ? 'it starts later' : `its latest, of ${formatDay(days[before])}, is over ${MAX_AGE_DAYS} days old`;
  throw new FileError({ file: name }, `it has no value for ${formatDay(day)}: ${reason}`);
}

export interface DailyCurves extends Daily {
  /** The discount curve of each day. */
  readonly curves: readonly DiscountCurve[];
}
