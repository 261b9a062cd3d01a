// A scenario resolved against one fit: decimals, years and amounts.
import { createInputError, formatValue, isInputError } from '@surr/kernel';
import { type CashDividend, findIntervalEnd, getDiscount, getDividendValue } from '@surr/pricing';
import { MAX_EXPIRY } from './book.ts';
import { getCalendar, type Listings } from './calendar.ts';
import type { ValuationContext } from './context.ts';
import { DAYS_PER_YEAR, type MarketShocks } from './scenario.ts';
import { parseShock } from './shocks.ts';

const DEFAULT_WEIGHTED_VOL_EXPIRY = 30 / DAYS_PER_YEAR;
const SKEW_LOG_MONEYNESS = /* @__PURE__ */ Math.log(0.9);

export interface MarketMove {
  /** The spot just after the shock, so before the dividends that go ex during the roll. */
  readonly spot: number;
  /** The roll, in years. */
  readonly elapsed: number;
  readonly rateShock: number;
  readonly dividendYieldShock: number;
  /** With their shock. Their times are from the fit's valuation time. */
  readonly cashDividends: readonly CashDividend[];
  /** Whether the spot, the time, the rates and the dividends are all the fit's. */
  readonly keepsCarry: boolean;
  /** The change in the smile's slope in ln(K / F). */
  readonly skewSlope: number;
  readonly vixVolShock: number;
  /** The change in the vol at the forward. Absent if the scenario has no vol shock at all. */
  getVolShift?(expiry: number): number;
}

/** Each contract's implied vol after a move. */
export interface MarkedVols {
  /** NaN at expiry, and for a row that is not an option. */
  readonly vol: Float64Array;
  /** 1 where the shocks would have made the vol or a VIX future negative, so that it is 0. */
  readonly isFloored: Uint8Array;
}

/** Makes the error for a field of the scenario, which the caller may have given under another name. */
export type ErrorFactory = (field: string, reason: string, index?: number) => Error;

export const createRangeError: ErrorFactory = (field, reason, index) =>
  createInputError(RangeError, field, reason, index);

/** The nominal amount of the dividends that go ex by `time`. */
export function sumDividends(dividends: readonly CashDividend[], time: number): number {
  return dividends.reduce((sum, dividend) => (dividend.time <= time ? sum + dividend.amount : sum), 0);
}

/** The index of the pillar at or before `value`, plus the fraction of the way to the next. Clamped to the pillars. */
export function locateOnPillars(pillars: readonly number[], value: number): number {
  if (!(value > pillars[0])) return 0;
  if (value >= pillars[pillars.length - 1]) return pillars.length - 1;
  const end = findIntervalEnd(pillars, value);
  return end - (pillars[end] - value) / (pillars[end] - pillars[end - 1]);
}

/** Throws unless `values` increase. `given` has them as the caller wrote them. */
export function checkIncreasing(
  field: string,
  values: readonly number[],
  given: ArrayLike<unknown>,
  createError: ErrorFactory,
): readonly number[] {
  const index = values.findIndex((value, i) => value <= values[i - 1]);
  if (index < 0) return values;
  const reason = `must be in increasing order, got ${formatValue(given[index])} after ${formatValue(given[index - 1])}`;
  throw createError(field, reason, index);
}

/** Years, from increasing expiries that may be dates or instants. */
export function resolveExpiries(
  listings: Listings,
  field: string,
  expiries: ArrayLike<number | string>,
  createError: ErrorFactory,
): readonly number[] {
  const years = Array.from(expiries, (expiry, index) =>
    typeof expiry === 'number' ? expiry : resolveTime(listings, expiry, (reason) => createError(field, reason, index)),
  );
  return checkIncreasing(field, years, expiries, createError);
}

function resolveTime(listings: Listings, text: string, createError: (reason: string) => Error): number {
  try {
    return getCalendar(listings)(text, '');
  } catch (error) {
    throw isInputError(error) ? createError(error.reason) : error;
  }
}

function resolveRoll(listings: Listings, { rollDays = 0, rollTo }: MarketShocks, createError: ErrorFactory): number {
  if (rollTo === undefined) return rollDays / DAYS_PER_YEAR;
  const reason = `must be a date like 2024-03-15 or an instant with its offset, on a fit that has a date, got ${formatValue(rollTo)}`;
  const elapsed = Math.max(
    resolveTime(listings, rollTo, () => createError('rollTo', reason)),
    ...listings.curve.filter(({ date }) => date === rollTo).map(({ years }) => years),
  );
  if (elapsed >= 0 && elapsed <= MAX_EXPIRY) return elapsed;
  const range = `from the fit's valuation time, ${listings.valuation.instant}, to ${MAX_EXPIRY} years after it`;
  throw createError('rollTo', `must be ${range}, got ${formatValue(rollTo)}`);
}

function createVolShift(
  listings: Listings,
  shocks: MarketShocks,
  createError: ErrorFactory,
): MarketMove['getVolShift'] {
  const { volShocksByExpiry = [], weightedVolExpiry = DEFAULT_WEIGHTED_VOL_EXPIRY } = shocks;
  const [parallel, weighted, skew] = [shocks.volShock, shocks.weightedVolShock, shocks.skewShock].map(parseShock);
  if (parallel === 0 && weighted === 0 && skew === 0 && volShocksByExpiry.length === 0) return undefined;
  const expiries = Array.from(volShocksByExpiry, ({ expiry }) => expiry);
  const pillars = resolveExpiries(listings, 'volShocksByExpiry', expiries, createError);
  const pillarShocks = Array.from(volShocksByExpiry, ({ shock }) => parseShock(shock));
  return (expiry) => {
    const shift = parallel + weighted * Math.sqrt(weightedVolExpiry / expiry);
    if (pillars.length === 0) return shift;
    const position = locateOnPillars(pillars, expiry);
    const [left, right] = [pillarShocks[Math.floor(position)], pillarShocks[Math.ceil(position)]];
    return shift + left + (position % 1) * (right - left);
  };
}

function checkCombinations(shocks: MarketShocks, createError: ErrorFactory): void {
  for (const [field, other] of [
    ['spot', 'spotShock'],
    ['rollTo', 'rollDays'],
  ] as const) {
    if (shocks[field] !== undefined && shocks[other] !== undefined) {
      throw createError(field, `must not be given together with ${other}`);
    }
  }
  if (shocks.weightedVolExpiry !== undefined && shocks.weightedVolShock === undefined) {
    throw createError('weightedVolExpiry', 'has no effect without weightedVolShock');
  }
}

/** `shocks` has passed its schema. */
export function resolveMove(
  { market, listings }: ValuationContext,
  shocks: MarketShocks,
  createError: ErrorFactory = createRangeError,
): MarketMove {
  checkCombinations(shocks, createError);
  const elapsed = resolveRoll(listings, shocks, createError);
  const [rateShock, dividendYieldShock] = [shocks.rateShock, shocks.dividendYieldShock].map(parseShock);
  const dividendScale = 1 + parseShock(shocks.cashDividendShock);
  const cashDividends = market.cashDividends.map(({ time, amount }) => ({ time, amount: dividendScale * amount }));
  const spot =
    shocks.spot === undefined
      ? market.spot * (1 + parseShock(shocks.spotShock))
      : shocks.spot + sumDividends(cashDividends, elapsed);

  // The vols are read before the dividends' shock, and the prices after it.
  let dividendValue = 0;
  for (const { time, amount } of cashDividends) {
    const discount = getDiscount(market, time) * Math.exp(-rateShock * time);
    dividendValue += amount * (elapsed > 0 ? Math.max(discount, 1) : discount);
  }
  dividendValue = Math.max(dividendValue, getDividendValue(market, Infinity));
  if (!(spot > dividendValue)) {
    const fields = ['spot', 'spotShock', 'cashDividendShock', 'rateShock', 'rollDays', 'rollTo'] as const;
    const field = fields.find((name) => shocks[name]) ?? 'spot';
    throw createError(
      field,
      `must leave the spot above the cash dividends' value, ${dividendValue}, got ${shocks[field]}`,
    );
  }
  return {
    spot,
    elapsed,
    rateShock,
    dividendYieldShock,
    cashDividends,
    keepsCarry: spot === market.spot && dividendScale === 1 && !(elapsed || rateShock || dividendYieldShock),
    skewSlope: parseShock(shocks.skewShock) / SKEW_LOG_MONEYNESS,
    vixVolShock: parseShock(shocks.vixVolShock),
    getVolShift: createVolShift(listings, shocks, createError),
  };
}
