import { black76ImpliedVols, type OptionType } from '@surr/pricing';
import type { QuoteFile } from '../chain/quote-file.ts';
import type { ExpiryQuotes } from '../snapshot.ts';
import type { Carry } from './forwards.ts';
import type { DropRecorder, Quote, Series } from './series.ts';

/** The quotes out of the money, by strike; or all of them, if they are of one type. */
export function selectSmileQuotes({ calls, puts }: Series, forward: number, recordDrop: DropRecorder): Quote[] {
  if (calls.length === 0 || puts.length === 0) return calls.concat(puts);
  const quotes: Quote[] = [];
  for (const put of puts) if (put.strike < forward) quotes.push(put);
  for (const call of calls) if (call.strike >= forward) quotes.push(call);
  recordDrop('inTheMoney', calls.length + puts.length - quotes.length);
  return quotes;
}

/** One expiry's quotes, free of any early-exercise premium. */
export interface SmileInput {
  readonly quotes: readonly Quote[];
  readonly expiry: number;
  readonly carry: Carry;
}

/** The implied vols of each expiry's quotes, computed in one batch. A result may be empty. */
export function computeSmiles(
  inputs: readonly SmileInput[],
  { basis, columns }: QuoteFile,
  recordDrop: DropRecorder,
): ExpiryQuotes[] {
  const count = inputs.reduce((sum, { quotes }) => sum + quotes.length, 0);
  const [forward, discount, expiry, strike, bid, ask, mid] = Array.from({ length: 7 }, () => new Float64Array(count));
  const type = new Array<OptionType>(count);
  let i = 0;
  for (const input of inputs) {
    const end = i + input.quotes.length;
    forward.fill(input.carry.forward, i, end);
    discount.fill(input.carry.discount, i, end);
    expiry.fill(input.expiry, i, end);
    for (const quote of input.quotes) {
      type[i] = quote.isCall ? 'call' : 'put';
      strike[i] = quote.strike;
      bid[i] = quote.bid;
      ask[i] = quote.ask;
      mid[i++] = columns.vol?.[quote.row] || quote.bid + (quote.ask - quote.bid) / 2;
    }
  }
  const computeVols = (price: Float64Array): Float64Array =>
    basis === 'vol' ? price : black76ImpliedVols({ type, forward, strike, expiry, discount, price }).vols;
  const vol = computeVols(mid);
  const hasSpread = basis === 'spread' || (columns.bidVol && columns.askVol);
  const [bidVol, askVol] = hasSpread ? [computeVols(bid), computeVols(ask)] : [vol, vol];

  let start = 0;
  return inputs.map(({ quotes, carry }) => {
    const validIndices: number[] = [];
    for (let j = start; j < start + quotes.length; j++)
      if (bidVol[j] > 0 && vol[j] > 0 && askVol[j] > 0) validIndices.push(j);
    start += quotes.length;
    recordDrop('noImpliedVol', quotes.length - validIndices.length);
    const selectValid = (values: Float64Array, divisor = 1): number[] => {
      const selected = new Array<number>(validIndices.length);
      for (let j = 0; j < selected.length; j++) selected[j] = values[validIndices[j]] / divisor;
      return selected;
    };
    return {
      strike: selectValid(strike),
      moneyness: selectValid(strike, carry.forward),
      vol: selectValid(vol),
      ...(hasSpread && { bidVol: selectValid(bidVol), askVol: selectValid(askVol) }),
    };
  });
}

/** Linear in strike between the quotes on either side of the forward; the nearest quote's if one side has none. */
export function interpolateAtmVol({ moneyness, vol }: ExpiryQuotes): number {
  const above = moneyness.findIndex((value) => value >= 1);
  if (above <= 0) return vol[above < 0 ? vol.length - 1 : 0];
  const below = above - 1;
  return vol[below] + ((vol[above] - vol[below]) * (1 - moneyness[below])) / (moneyness[above] - moneyness[below]);
}
