import {
  acceptAny,
  checkNumber,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireFields,
  requireMatch,
  requireNumber,
  selectSchema,
} from '@surr/kernel';
import { type CashDividend, type DiscountCurve, zeroRateCurve } from '@surr/pricing';
import {
  checkIsUnadjusted,
  type Daily,
  type DailyCurves,
  type DailySeries,
  findDayIndex,
  requireDaily,
  requireDailySeries,
} from '../daily/join.ts';
import { PLAUSIBLE_RATES } from '../plausible-rates.ts';
import type { DatedDividend } from '../snapshot.ts';
import { convertWallClockToInstant, type Day, formatDay, type Instant, toWallClock, YEAR_MS } from '../time/clock.ts';
import { type Exchange, findLastClose } from '../time/exchange.ts';
import { checkStamp } from '../time/stamps.ts';

/** Market data other than the quotes. A daily input uses its value as of the last close. */
export interface MarketOptions {
  /** The spot, or its daily series. By default, the file's. It does not affect forwards that the quotes determine. */
  readonly spot?: number | DailySeries;
  /**
   * A continuous rate as a decimal, a curve, or the result of `readRates`. It sets every discount. By default the
   * discounts come from the file's rates or from put-call parity.
   */
  readonly rate?: number | DiscountCurve | DailyCurves;
  /**
   * Cash amounts by ex-date, as `readDividends` returns them, for American options and for forwards from the spot. None
   * by default.
   */
  readonly dividends?: readonly { readonly date: string; readonly amount: number }[] | DailySeries;
  /** A continuously compounded yield, as a decimal, for forwards from the spot. By default the file's, or else 0. */
  readonly dividendYield?: number;
}

export function describeMarketOptions(): FieldSchemas<MarketOptions> {
  const ratio = requireNumber(createIntervalRule(PLAUSIBLE_RATES.low, PLAUSIBLE_RATES.high));
  const curve = requireMatch('a curve', isCurve);
  const curves = requireDaily('curves', { curves: requireArray(curve) });
  // `time` is accepted so that `snapshot.dividends` can be passed back in.
  const list = requireArray(
    requireFields({ date: acceptAny(), amount: requireNumber(nonNegative), time: acceptAny() }),
  );
  const series = requireDailySeries();
  return {
    spot: optional(selectSchema((value) => (isDaily(value) ? series : requireNumber(positive)))),
    rate: optional(selectSchema((value) => (isDaily(value) ? curves : isCurve(value) ? curve : ratio))),
    dividends: optional(selectSchema((value) => (isDaily(value) ? series : list))),
    dividendYield: optional(ratio),
  };
}

/** The values of `MarketOptions` at one instant. */
export interface Market {
  readonly spot?: number;
  readonly curve?: DiscountCurve;
  /** Dividends with a future ex-date. */
  readonly dividends: readonly CashDividend[];
  readonly dividendYield?: number;
}

export interface DatedMarket extends Market {
  readonly dividends: readonly DatedDividend[];
}

export interface MarketInputs {
  /** Whether any input depends on the date. */
  readonly areDated: boolean;
  readonly hasSpot: boolean;
  readonly hasRate: boolean;
  getMarket(now: Instant, exchange: Exchange): DatedMarket;
}

/** Creates a lookup by time from options that match `describeMarketOptions`. */
export function createMarketInputs({ spot, rate, dividends = [], dividendYield }: MarketOptions): MarketInputs {
  const rates = typeof rate === 'number' ? zeroRateCurve(rate) : rate;
  const payments = listDividends(dividends).sort((a, b) => a.day - b.day);

  const getMarket: MarketInputs['getMarket'] = (now, exchange) => {
    // A day's own value is not known until its close.
    const findLastCloseIndex = (daily: Daily): number =>
      findDayIndex(daily, toWallClock(findLastClose(exchange, now), exchange.zone).day);
    if (isDaily(spot)) checkIsUnadjusted(spot, spot.days[findLastCloseIndex(spot)]);
    return {
      spot: isDaily(spot) ? spot.values[findLastCloseIndex(spot)] : spot,
      curve: isDaily(rates) ? rates.curves[findLastCloseIndex(rates)] : rates,
      dividends: payments
        .map(({ day, amount }) => ({
          date: formatDay(day),
          time: (convertWallClockToInstant(day, exchange.open, exchange.zone) - now) / YEAR_MS,
          amount,
        }))
        .filter(({ time }) => time > 0),
      dividendYield,
    };
  };
  return {
    areDated: isDaily(spot) || isDaily(rates) || payments.length > 0,
    hasSpot: spot !== undefined,
    hasRate: rate !== undefined,
    getMarket,
  };
}

function isDaily(input: unknown): input is Daily {
  return typeof input === 'object' && input !== null && 'days' in input;
}

function isCurve(input: unknown): boolean {
  return typeof (input as DiscountCurve | undefined)?.discount === 'function';
}

function listDividends(dividends: NonNullable<MarketOptions['dividends']>): { day: Day; amount: number }[] {
  if (isDaily(dividends) && dividends.isPrice) {
    const reason = `must be cash amounts, got the closes of ${dividends.name}: read its dividends with readDividends`;
    throw createInputError(TypeError, 'dividends', reason);
  }
  const payments = isDaily(dividends)
    ? Array.from(dividends.days, (day, i) => ({
        day,
        amount: checkNumber('dividends.values', dividends.values[i], nonNegative, i),
      }))
    : Array.from(dividends, ({ date, amount }, i) => ({ day: checkStamp(`dividends[${i}].date`, date).day, amount }));
  return payments.filter(({ amount }) => amount > 0);
}

/** The present value of the dividends up to `expiry`, at the zero rate of `discount`. */
export function computeDividendPresentValue(expiry: number, discount: number, { dividends }: Market): number {
  return dividends.reduce(
    (sum, { time, amount }) => (time <= expiry ? sum + amount * discount ** (time / expiry) : sum),
    0,
  );
}
