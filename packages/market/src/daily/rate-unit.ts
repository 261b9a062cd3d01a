import { adviseOption, composeMessage } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import { PLAUSIBLE_RATES } from '../plausible-rates.ts';
import type { Table } from '../records/table.ts';
import { type Day, formatDay } from '../time/clock.ts';

type RateUnit = 'decimal' | 'percent';

/**
 * Decimal rates are usually below `MAX_DECIMAL_RATE`, and never above `MIN_PERCENT_RATE`. Between them the unit is
 * ambiguous.
 */
const [MAX_DECIMAL_RATE, MIN_PERCENT_RATE] = [0.15, PLAUSIBLE_RATES.high];
/** While the short rates of the dollar, the euro or the pound were near zero, a percentage could look like a decimal. */
const NEAR_ZERO_PERIOD = { from: '2008-09-01', to: '2022-09-01' };
/** The column names of the Treasury and FRED. Both publish percentages with two decimals. */
const PUBLISHED_TENOR = /^(?:dgs\d+(?:mo)?|\d+(?:mo|month|yr|w[a-z]+(?:discount|equivalent)))$/;

export function hasPublishedTenors(keys: readonly string[]): boolean {
  return keys.some((key) => PUBLISHED_TENOR.test(key));
}

interface UnitEvidence {
  readonly days: readonly Day[] | undefined;
  /** Whether the rates are par yields or par swap rates. */
  readonly isPar: boolean;
  readonly hasPercentSign: boolean;
  /** The caller's. */
  readonly rateUnit: RateUnit | undefined;
}

export function selectRateUnit(rates: readonly number[], { file, keys }: Table, evidence: UnitEvidence): RateUnit {
  const { days, isPar, hasPercentSign, rateUnit } = evidence;
  if (hasPercentSign && rateUnit === 'decimal') {
    throw new FileError(
      { file },
      composeMessage`its rates have a percent sign, but ${adviseOption('rateUnit', { choices: ['percent'] })} is decimal`,
    );
  }
  if (hasPercentSign || rateUnit) return rateUnit ?? 'percent';
  const maxAbsoluteRate = rates.reduce((max, rate) => Math.max(max, Math.abs(rate)), 0);
  if (maxAbsoluteRate > (isPar ? MAX_DECIMAL_RATE : MIN_PERCENT_RATE)) return 'percent';
  const isNearZeroDay = (day: Day): boolean =>
    formatDay(day) >= NEAR_ZERO_PERIOD.from && formatDay(day) < NEAR_ZERO_PERIOD.to;
  const mayBeNearZero = days?.every(isNearZeroDay) ?? false;
  const hasPublishedNames = isPar && hasPublishedTenors(keys);
  const hasPublishedFormat = hasPublishedNames && rates.every((rate) => Number(rate.toFixed(2)) === rate);
  if (hasPublishedFormat && mayBeNearZero) return 'percent';
  // OptionMetrics writes percentages too.
  const isUsuallyPercent = isPar || ['date', 'days', 'rate'].every((key) => keys.includes(key));
  const isAmbiguous = (isUsuallyPercent && mayBeNearZero) || (hasPublishedFormat && !days);
  if (maxAbsoluteRate <= MAX_DECIMAL_RATE && !isAmbiguous) return 'decimal';
  throw new FileError(
    { file },
    composeMessage`its rates, of up to ${maxAbsoluteRate}, may be decimals or percentages; give ${adviseOption('rateUnit', { choices: ['decimal', 'percent'] })}`,
  );
}
