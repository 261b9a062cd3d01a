import { computeMedian, normalQuantile } from '@surr/kernel';
import { black76Price } from '@surr/pricing';
import type { QuoteFile } from '../chain/quote-file.ts';
import { FileError } from '../file-error.ts';
import { PLAUSIBLE_RATES } from '../plausible-rates.ts';
import type { Carry } from './forwards.ts';
import { computeDividendPresentValue, type Market } from './market-inputs.ts';
import { mapPairs, type Series } from './series.ts';

type QuotedForward = Pick<Carry, 'forward' | 'forwardBasis'>;

/** Below this, a rounded delta barely constrains the forward. */
const MIN_DELTA = 0.05;

/** The carry of a series whose quotes give no parity line: a table of vols, or of calls or puts alone. */
export function findGivenCarry(series: Series, file: QuoteFile, market: Market): Carry | undefined {
  const { expiry, calls, puts } = series;
  const { name, basis, columns } = file;
  const rows = [...calls, ...puts].map(({ row }) => row);
  const readRatio = (field: 'rate' | 'dividendYield'): number | undefined => {
    const value = getMedian(rows.map((row) => columns[field]?.[row] ?? Number.NaN));
    if (value === undefined || (value >= PLAUSIBLE_RATES.low && value <= PLAUSIBLE_RATES.high)) return value;
    throw new FileError({ file: name }, `its ${field}, ${value}, looks like a percentage; put % in the column's name`);
  };

  const rate = market.curve ? -Math.log(market.curve.discount(expiry)) / expiry : readRatio('rate');
  const quoted = findQuotedForward(series, rows, file);
  if (rate === undefined && basis !== 'vol') return undefined;
  const discount = Math.exp(-(rate ?? 0) * expiry);
  const discountBasis = rate === undefined ? 'none' : 'rate';
  if (quoted) return { ...quoted, discount, discountBasis };

  // A forward from the spot at a rate of 0 would be discontinuous with the file's other forwards.
  if (!market.spot || (rate === undefined && (columns.forward || columns.delta))) return undefined;
  const dividendDiscount = Math.exp(-(market.dividendYield ?? readRatio('dividendYield') ?? 0) * expiry);
  const forward = ((market.spot - computeDividendPresentValue(expiry, discount, market)) * dividendDiscount) / discount;
  return forward > 0 ? { forward, forwardBasis: 'spot', discount, discountBasis } : undefined;
}

function getMedian(values: number[]): number | undefined {
  const finite = values.filter(Number.isFinite);
  return finite.length > 0 ? computeMedian(finite) : undefined;
}

function findQuotedForward(series: Series, rows: readonly number[], file: QuoteFile): QuotedForward | undefined {
  const { forward: forwards, delta: deltas } = file.columns;
  const sources = {
    file: () => forwards && getMedian(rows.map((row) => forwards[row])),
    delta: () => deltas && getMedian(rows.map((row) => invertDelta(file, row, deltas[row], series.expiry))),
    parity: () => findMarkForward(series, file),
  };
  for (const forwardBasis of ['file', 'delta', 'parity'] as const) {
    const forward = sources[forwardBasis]();
    if (forward && forward > 0) return { forward, forwardBasis };
  }
  return undefined;
}

/** Inverts Black's undiscounted delta, N(d1) for a call, for the forward. NaN far from the money. */
function invertDelta({ columns }: QuoteFile, row: number, delta: number, expiry: number): number {
  const callDelta = delta < 0 ? 1 + delta : delta;
  if (!(Math.min(callDelta, 1 - callDelta) >= MIN_DELTA)) return Number.NaN;
  const totalVol = (columns.vol?.[row] || Number.NaN) * Math.sqrt(expiry);
  return columns.strike[row] * Math.exp(totalVol * (normalQuantile(callDelta) - totalVol / 2));
}

/**
 * Parity on undiscounted mark prices. In coins, C - P = 1 - K / F; in the strike's currency, C - P = F - K. Selects the
 * unit in which the call's vol best reproduces its price.
 */
function findMarkForward(series: Series, { columns: { markPrice, vol } }: QuoteFile): number | undefined {
  if (!markPrice || !vol) return undefined;
  const { expiry } = series;
  const forwards = mapPairs(series, ({ strike, row }, put) => {
    if (!(vol[row] > 0)) return Number.NaN;
    const difference = markPrice[row] - markPrice[put.row];
    const getPriceError = (forward: number, unit: number): number =>
      forward > 0 && forward < Infinity
        ? Math.abs(black76Price({ type: 'call', forward, strike, expiry, vol: vol[row] }) - unit * markPrice[row])
        : Infinity;
    const [inCoins, inCash] = [strike / (1 - difference), strike + difference];
    return getPriceError(inCoins, inCoins) < getPriceError(inCash, 1) ? inCoins : inCash;
  });
  return getMedian(forwards);
}
