import {
  acceptAny,
  checkFields,
  checkNumber,
  checkNumbers,
  createInputError,
  createIntegerRule,
  createIntervalRule,
  type FieldSchemas,
  optional,
  requireBoolean,
  requireChoice,
  requireNumber,
  requireNumberArray,
  requireRecord,
} from '@surr/kernel';
import type { OptionType } from '@surr/pricing';
import { type DailySeries, joinDaily, requireDailySeries } from '../daily/join.ts';
import { FileError } from '../file-error.ts';
import { memoize } from '../memoize.ts';
import { type Day, getDateParts, Weekday } from '../time/clock.ts';
import { findLatestTradingDay, isMonthlyDay } from '../time/exchange.ts';
import { checkStamp } from '../time/stamps.ts';
import { createStockUnderlying } from '../underlyings.ts';
import type { Panel } from './read-panel.ts';

/** Quotes of many days for training, as columns of equal length. */
export interface PanelQuotes {
  /** Days since 1970-01-01. */
  readonly date: Float64Array;
  /** Calendar days to the expiry as the file writes it. */
  readonly days: Float64Array;
  /** `days` divided by 365. */
  readonly expiry: Float64Array;
  /** Strike over forward, which with no `carry` is strike over spot. */
  readonly moneyness: Float64Array;
  /** The spot on the quote's date. */
  readonly spot: Float64Array;
  /** The quoted implied vols, as decimals. */
  readonly vol: Float64Array;
  /** The day's close, as a decimal. */
  readonly vix: Float64Array;
  /** The value of each additional daily series on the quote's date, by name. */
  readonly features: Readonly<Record<string, Float64Array>>;
}

/** Both bounds are inclusive. */
type Range = readonly [low: number, high: number];

/** A row must satisfy every field that is set. */
export interface PanelFilter {
  /**
   * The options to keep. `outOfTheMoney` is puts struck below the spot, and calls at or above it. Every option by
   * default.
   */
  readonly type?: OptionType | 'outOfTheMoney';
  /** The inclusive range of calendar days to expiry. No limit by default. */
  readonly days?: Range;
  /** The inclusive range of the strike over the spot. No limit by default. */
  readonly strikeOverSpot?: Range;
  /** The exclusive upper limit of the implied vol, as a decimal. No limit by default. */
  readonly volBelow?: number;
  /** The first date, as `2013-05-01`. No limit by default. */
  readonly from?: string;
  /** The last date, as `2013-08-31`. No limit by default. */
  readonly to?: string;
  /** Keeps only the quotes of Wednesdays. False by default. */
  readonly wednesdaysOnly?: boolean;
  /** Keeps the expiries of the third Friday, by the US calendar. False by default. */
  readonly monthliesOnly?: boolean;
}

export interface PanelQuoteOptions extends PanelFilter {
  /** VIX, or the underlying's own volatility index, in points as it is published. */
  readonly vix: DailySeries;
  /** More daily series, by name. None by default. */
  readonly features?: Readonly<Record<string, DailySeries>>;
  /** Rate minus dividend yield, for the forwards. Defaults to 0. */
  readonly carry?: number;
}

/** No volatility index has closed below this in points, so a smaller value is probably a decimal. */
const MIN_VIX_POINTS = 2;

function describePanelQuoteOptions(): FieldSchemas<PanelQuoteOptions> {
  const range = optional(requireNumberArray(createIntervalRule(0, Infinity)));
  return {
    type: optional(requireChoice(['call', 'put', 'outOfTheMoney'])),
    days: range,
    strikeOverSpot: range,
    volBelow: optional(requireNumber(createIntervalRule(0, Infinity))),
    from: acceptAny(),
    to: acceptAny(),
    wednesdaysOnly: optional(requireBoolean()),
    monthliesOnly: optional(requireBoolean()),
    vix: requireDailySeries(),
    features: optional(requireRecord(requireDailySeries())),
    carry: optional(requireNumber(createIntervalRule(-1, 1))),
  };
}

function checkRange(name: string, range: Range = [0, Infinity]): Range {
  if (range.length !== 2)
    throw createInputError(TypeError, name, `must be two numbers, low and high, got ${range.length}`);
  return [range[0], checkNumber(name, range[1], createIntervalRule(range[0], Infinity), 1)];
}

function createRowFilter(filter: PanelFilter): (panel: Panel, row: number) => boolean {
  const { type, volBelow = Infinity, from, to } = filter;
  const [days, ratios] = [checkRange('days', filter.days), checkRange('strikeOverSpot', filter.strikeOverSpot)];
  const dates: Range = [
    from === undefined ? -Infinity : checkStamp('from', from).day,
    to === undefined ? Infinity : checkStamp('to', to).day,
  ];
  const { exchange } = createStockUnderlying('');
  const isWednesday = memoize((day: Day) => getDateParts(day).weekday === Weekday.wednesday);
  const isMonthly = memoize((day: Day) => isMonthlyDay(exchange, findLatestTradingDay(exchange, day)));
  const isInRange = (value: number, [low, high]: Range): boolean => value >= low && value <= high;

  return (panel, row) => {
    const ratio = panel.strike[row] / panel.spot[row];
    const dayCount = panel.expiry[row] - panel.date[row];
    const expectedType = type === 'outOfTheMoney' ? (ratio < 1 ? 'put' : 'call') : (type ?? panel.type[row]);
    return (
      panel.type[row] === expectedType &&
      panel.vol[row] < volBelow &&
      dayCount > 0 &&
      isInRange(dayCount, days) &&
      isInRange(ratio, ratios) &&
      isInRange(panel.date[row], dates) &&
      (!filter.wednesdaysOnly || isWednesday(panel.date[row])) &&
      (!filter.monthliesOnly || isMonthly(panel.expiry[row]))
    );
  };
}

/**
 * Filters panels, and joins their rows with daily series without look-ahead. Rows that are expired or have no vol or
 * spot are always dropped.
 */
export function panelQuotes(panels: Panel | readonly Panel[], options: PanelQuoteOptions): PanelQuotes {
  const { vix, features = {}, carry = 0 } = checkFields('options', options, describePanelQuoteOptions);
  const isSelected = createRowFilter(options);
  const selections = [panels].flat().map((panel) => ({
    panel,
    rows: Int32Array.from(panel.date.keys()).filter((row) => isSelected(panel, row)),
  }));
  const rowCount = selections.reduce((sum, { rows }) => sum + rows.length, 0);
  if (rowCount === 0) throw new RangeError('No row of the panel has an implied vol and passes the filter');
  const buildColumn = (getValue: (panel: Panel, row: number) => number): Float64Array => {
    const values = new Float64Array(rowCount);
    let index = 0;
    for (const { panel, rows } of selections) for (const row of rows) values[index++] = getValue(panel, row);
    return values;
  };

  const date = buildColumn((panel, row) => panel.date[row]);
  const days = buildColumn((panel, row) => panel.expiry[row] - panel.date[row]);
  const expiry = days.map((dayCount) => dayCount / 365);
  const ratios = buildColumn((panel, row) => panel.strike[row] / panel.spot[row]);
  const points = joinDaily(vix, date);
  const invalidValue = points.find((value) => value < MIN_VIX_POINTS);
  if (invalidValue !== undefined)
    throw new FileError({ file: vix.name }, `VIX must be in points, like 15.2, got ${invalidValue}`);
  return {
    date,
    days,
    expiry,
    moneyness: ratios.map((ratio, i) => ratio * Math.exp(-carry * expiry[i])),
    spot: buildColumn((panel, row) => panel.spot[row]),
    vol: buildColumn((panel, row) => panel.vol[row]),
    vix: points.map((value) => value / 100),
    features: mapValues(features, (series) => joinDaily(series, date)),
  };
}

function mapValues<From>(
  record: Readonly<Record<string, From>>,
  convert: (from: From) => Float64Array,
): Record<string, Float64Array> {
  return Object.fromEntries(Object.entries(record).map(([name, from]) => [name, convert(from)]));
}

/** A copy of the given rows, such as a part of `splitRows`' random split. */
export function takeQuotes({ features, ...columns }: PanelQuotes, rows: ArrayLike<number>): PanelQuotes {
  checkNumbers('rows', rows, createIntegerRule(0, columns.date.length - 1));
  const takeRows = (values: Float64Array): Float64Array => new Float64Array(rows).map((row) => values[row]);
  return { ...(mapValues(columns, takeRows) as typeof columns), features: mapValues(features, takeRows) };
}
