// One expiry's variance by the method of Cboe's "Volatility Index Mathematics Methodology".
import type { VarianceStrip } from '../snapshot.ts';
import { mapPairs, type Quote, type Series } from './series.ts';

/** Undefined unless the strip has a call and a put at its central strike, and an option on each side of it. */
export function computeVarianceStrip(series: Series, discount: number): VarianceStrip | undefined {
  const getMid = ({ bid, ask }: Quote): number => (bid + ask) / 2;
  const pairs = mapPairs(series, (call, put) => ({ strike: call.strike, call: getMid(call), put: getMid(put) }));
  if (pairs.length === 0) return undefined;
  const closest = pairs.reduce((a, b) => (Math.abs(b.call - b.put) < Math.abs(a.call - a.put) ? b : a));
  const forward = closest.strike + (closest.call - closest.put) / discount;
  const center = pairs.findLast(({ strike }) => strike <= forward);
  if (!center) return undefined;

  const selectWing = (quotes: readonly Quote[], zeroBidStrikes: readonly number[], sign: number): Quote[] => {
    const isBeyond = (strike: number, start: number): boolean => sign * (strike - start) > 0;
    const wing = quotes.filter(({ strike }) => isBeyond(strike, center.strike));
    const gaps = [...new Set(zeroBidStrikes)].filter((strike) => isBeyond(strike, center.strike));
    if (sign < 0) wing.reverse();
    gaps.sort((a, b) => sign * (a - b));
    // The wing ends at the first two zero bids that have no bid between them.
    let gapIndex = 0;
    const end = wing.findIndex(({ strike }) => {
      const first = gapIndex;
      while (isBeyond(strike, gaps[gapIndex])) gapIndex++;
      return gapIndex - first >= 2;
    });
    return end < 0 ? wing : wing.slice(0, end);
  };
  const puts = selectWing(series.puts, series.zeroBidStrikes.puts, -1).reverse();
  const calls = selectWing(series.calls, series.zeroBidStrikes.calls, 1);
  if (puts.length === 0 || calls.length === 0) return undefined;
  const strikes = [...puts, center, ...calls].map(({ strike }) => strike);
  const prices = [...puts.map(getMid), (center.call + center.put) / 2, ...calls.map(getMid)];
  return sumStrip({ forward, centralStrike: center.strike, strikes }, prices, series.expiry, discount);
}

/** `prices` are the present values of the out-of-the-money options, and at the central strike the mean of both. */
export function sumStrip(
  terms: Omit<VarianceStrip, 'variance'>,
  prices: ArrayLike<number>,
  years: number,
  discount: number,
): VarianceStrip {
  const { forward, centralStrike, strikes } = terms;
  let sum = 0;
  for (const [i, strike] of strikes.entries()) {
    const [below, above] = [Math.max(i - 1, 0), Math.min(i + 1, strikes.length - 1)];
    sum += (prices[i] * (strikes[above] - strikes[below])) / ((above - below) * strike * strike);
  }
  return { variance: ((2 * sum) / discount - (forward / centralStrike - 1) ** 2) / years, ...terms };
}
