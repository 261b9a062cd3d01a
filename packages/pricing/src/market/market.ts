import {
  checkFields,
  checkNumber,
  createInputError,
  type FieldSchemas,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireFields,
  requireNumber,
  requireNumberArray,
} from '@surr/kernel';
import type { CashDividend } from '../core/cash-dividends.ts';
import { checkKnots } from '../core/steps.ts';
import { integrateRate, type RateCurve } from './rate-curve.ts';

/**
 * One asset's spot, discounts and forwards, as immutable data that survives JSON. Cash dividends are escrowed:
 * forward = (spot - present value of the dividends so far) x exp(-∫ yield) / discount.
 */
export interface Market {
  /** Today's price of the underlying. */
  readonly spot: number;
  /** The curve from which the discounts follow. */
  readonly interestRate: RateCurve;
  /** The carry that the cash dividends do not explain: other dividends, and the cost of borrowing. */
  readonly dividendYield: RateCurve;
  /** The cash dividends, in order of time. */
  readonly cashDividends: readonly CashDividend[];
}

export interface MarketQuotes {
  /** Today's price of the underlying. */
  readonly spot: number;
  /** Years, increasing. Each has a forward and a discount. */
  readonly times: ArrayLike<number>;
  /** The forward price at each of `times`. */
  readonly forwards: ArrayLike<number>;
  /** The present value of 1 paid at each of `times`. */
  readonly discounts: ArrayLike<number>;
  /** A forward at exactly an ex-dividend `time` is ex-dividend. None by default. */
  readonly cashDividends?: readonly CashDividend[];
}

function describeMarketQuotes(): FieldSchemas<MarketQuotes> {
  const dividend = { time: requireNumber(positive), amount: requireNumber(nonNegative) };
  return {
    spot: requireNumber(positive),
    times: requireNumberArray(positive),
    forwards: requireNumberArray(positive),
    discounts: requireNumberArray(positive),
    cashDividends: optional(requireArray(requireFields(dividend, {}))),
  };
}

/** The market that reproduces these quotes. Its rates are constant between `times`, and keep their means after them. */
export function createMarket(quotes: MarketQuotes): Market {
  const { spot } = checkFields('quotes', quotes, describeMarketQuotes);
  const [{ times, values: forwards }, { values: discounts }] = (['forwards', 'discounts'] as const).map((name) =>
    checkKnots('times', name, { times: quotes.times, values: quotes[name] }, positive),
  );
  const createCurve = (integrals: Float64Array): RateCurve => {
    const last = times.length - 1;
    return Object.freeze({
      times: Object.freeze([0, ...times, 2 * times[last]]),
      // Adding 0 turns -0, which JSON does not keep, into 0.
      integrals: Object.freeze([0, ...integrals, 2 * integrals[last]].map((integral) => integral + 0)),
    });
  };
  const cashDividends = Object.freeze(
    (quotes.cashDividends ?? [])
      .map(({ time, amount }) => Object.freeze({ time, amount }))
      .sort((a, b) => a.time - b.time),
  );
  const interestRate = createCurve(discounts.map((discount) => -Math.log(discount)));
  const getRiskySpot = (time: number): number => spot - getDividendValue({ interestRate, cashDividends }, time);
  const riskySpot = getRiskySpot(Infinity);
  if (!(riskySpot > 0)) {
    const reason = `must have a present value below the spot, ${spot}, got ${spot - riskySpot}`;
    throw createInputError(RangeError, 'cashDividends', reason);
  }
  const dividendYield = createCurve(
    times.map((time, i) => Math.log(getRiskySpot(time) / (forwards[i] * discounts[i]))),
  );
  return Object.freeze({ spot, interestRate, dividendYield, cashDividends });
}

/** The present value of 1 paid at `time`, in years. */
export function getDiscount({ interestRate }: Pick<Market, 'interestRate'>, time: number): number {
  return Math.exp(-integrateRate(interestRate, checkNumber('time', time, nonNegative)));
}

/** It drops on each ex-dividend date, and is continuous elsewhere. At time 0 it is the spot. */
export function getForward(market: Market, time: number): number {
  const growth = Math.exp(-integrateRate(market.dividendYield, time)) / getDiscount(market, time);
  return (market.spot - getDividendValue(market, time)) * growth;
}

/** The present value of the cash dividends that go ex by `time`. */
export function getDividendValue(market: Pick<Market, 'interestRate' | 'cashDividends'>, time: number): number {
  let value = 0;
  for (const dividend of market.cashDividends) {
    if (dividend.time <= time) value += dividend.amount * getDiscount(market, dividend.time);
  }
  return value;
}
