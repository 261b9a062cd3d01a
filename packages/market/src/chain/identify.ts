import {
  createCryptoUnderlying,
  createIndiaUnderlying,
  createStockUnderlying,
  findBuiltInUnderlying,
  type Underlying,
} from '../underlyings.ts';
import type { QuoteFile } from './quote-file.ts';

export const UNNAMED = 'unnamed';

/**
 * The fraction of the spot by which an ask must be below intrinsic value, and the bounds of long and short expiries.
 */
const [MIN_INTRINSIC_SHORTFALL, MIN_LONG_EXPIRY_DAYS, MAX_SHORT_EXPIRY_DAYS] = [0.003, 90, 30];
const [MIN_EVIDENCE_COUNT, MIN_EVIDENCE_FRACTION] = [5, 0.01];

/** The underlying of `rows`: built in, or else inferred from the file. */
export function identifyUnderlying(file: QuoteFile, ticker: string, rows: Int32Array): Underlying {
  const { exercise: statedExercise, venue, isIndex } = file.terms[file.columns.term[rows[0]]];
  const { underlyingCategory } = file.vendor;
  const builtIn = findBuiltInUnderlying(ticker);
  const isInIndia = venue === 'india' && (!builtIn || builtIn.kind === 'stock');
  const known =
    venue === 'deribit'
      ? createCryptoUnderlying(ticker)
      : isInIndia
        ? createIndiaUnderlying(ticker, ticker === UNNAMED ? 'unknown' : 'stock')
        : builtIn;
  // Funds and stocks listed in the US have tickers such as BTC, ETH and DAX.
  const isUsNamesake =
    known === builtIn &&
    known?.exchange.zone !== 'America/New_York' &&
    (venue === 'us' || statedExercise === 'american');
  if (known && !isUsNamesake) return { ...known, exercise: statedExercise ?? known.exercise };

  const isLikelyStock = !isIndex && (ticker !== UNNAMED || underlyingCategory === 'stocks');
  const exercise = statedExercise ?? (isLikelyStock && !hasEuropeanEvidence(file, rows) ? 'american' : 'european');
  const assumed = { ...createStockUnderlying(ticker), isAssumed: true };
  if (exercise === 'american') return assumed;
  // The monthly options of the major US indices settle at the open.
  return {
    ...assumed,
    kind: 'unknown',
    exercise,
    roots: { [ticker]: underlyingCategory === 'indices' ? 'open' : 'close' },
  };
}

/**
 * An American ask is never below intrinsic value, but that of a long-dated European option deep in the money often is.
 * A stale spot has the same effect on short-dated options, so those count against the evidence.
 */
function hasEuropeanEvidence({ columns, stamps, terms }: QuoteFile, rows: Int32Array): boolean {
  const { term, stamp, sign, strike, spot } = columns;
  const ask = columns.ask ?? columns.price;
  if (!ask) return false;
  let [longExpiryCount, shortExpiryCount] = [0, 0];
  for (const row of rows) {
    const spotPrice = spot?.[row] ?? 0;
    if (
      !(
        spotPrice > 0 &&
        ask[row] > 0 &&
        sign[row] * (spotPrice - strike[row]) - ask[row] > MIN_INTRINSIC_SHORTFALL * spotPrice
      )
    )
      continue;
    const { expiry = { years: Number.NaN } } = terms[term[row]];
    const days = 'years' in expiry ? 365 * expiry.years : expiry.day - (stamps[stamp[row]]?.day ?? Number.NaN);
    if (days >= MIN_LONG_EXPIRY_DAYS) longExpiryCount++;
    else if (days <= MAX_SHORT_EXPIRY_DAYS) shortExpiryCount++;
  }
  return longExpiryCount - 3 * shortExpiryCount >= Math.max(MIN_EVIDENCE_COUNT, MIN_EVIDENCE_FRACTION * rows.length);
}
