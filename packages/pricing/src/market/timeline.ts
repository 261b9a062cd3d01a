import { getDiscount, getDividendValue, type Market } from './market.ts';
import { integrateRate } from './rate-curve.ts';

/** A market as seen from the time `start`, if the spot is then unchanged. Other times keep their origin. */
export interface Timeline {
  readonly start: number;
  readonly spot: number;
  getDiscount(time: number): number;
  /** The forward over the spot, without cash dividends. */
  getGrowth(time: number): number;
  /** The value at `start` of the cash dividends that go ex by `time`. */
  getDividendValue(time: number): number;
  getForward(time: number): number;
}

/** `start` must be before the first ex-date. It may be negative. */
export function createTimeline(market: Market, start = 0): Timeline {
  const [startDiscount, startYield] = [
    Math.exp(-integrateRate(market.interestRate, start)),
    integrateRate(market.dividendYield, start),
  ];
  const timeline: Timeline = {
    start,
    spot: market.spot,
    getDiscount: (time) => getDiscount(market, time) / startDiscount,
    getGrowth: (time) => Math.exp(startYield - integrateRate(market.dividendYield, time)) / timeline.getDiscount(time),
    getDividendValue: (time) => getDividendValue(market, time) / startDiscount,
    getForward: (time) => (market.spot - timeline.getDividendValue(time)) * timeline.getGrowth(time),
  };
  return timeline;
}

/** The ex-dates up to and including `horizon` on which the spot drops. */
export function listExDates({ cashDividends }: Market, horizon: number): number[] {
  return [...new Set(cashDividends.flatMap(({ time, amount }) => (amount > 0 && time <= horizon ? time : [])))];
}

/** Whether the interest rate and the yield are constant up to `horizon`. */
export function hasConstantRates({ interestRate, dividendYield }: Market, horizon: number): boolean {
  return [interestRate, dividendYield].every((curve) => {
    const rate = integrateRate(curve, horizon) / horizon;
    return curve.times.every((time, i) => time >= horizon || Math.abs(curve.integrals[i] - rate * time) < 1e-13);
  });
}

/**
 * The spot at `time` for an option that may be exercised up to `expiry`: `scale` X + `offset`, where X is a martingale
 * from 1. The dividends that remain are escrowed in `offset`, so the spot drops by exactly their amounts. `paidBy` is the
 * time up to which they have gone ex.
 */
export function getEscrowedSpot(
  timeline: Timeline,
  expiry: number,
  time: number,
  paidBy = time,
): { scale: number; offset: number } {
  const dividendValue = timeline.getDividendValue(expiry);
  return {
    scale: (timeline.spot - dividendValue) * timeline.getGrowth(time),
    offset: (dividendValue - timeline.getDividendValue(paidBy)) / timeline.getDiscount(time),
  };
}
