import type { Listing } from '../chain/listings.ts';
import type { QuoteFile } from '../chain/quote-file.ts';
import type { Term } from '../chain/terms.ts';
import type { DropReason } from '../snapshot.ts';
import { type Instant, toWallClock, YEAR_MS } from '../time/clock.ts';
import { findLatestTradingDay, resolveSettlement, type Settlement } from '../time/exchange.ts';
import { findBuiltInUnderlying, getDefaultSettlesAt, isMonthlyExpiryDay, type Underlying } from '../underlyings.ts';

/** `bid` and `ask` are vols in a table of vols, and are equal in a file with one quote per option. */
export interface Quote {
  readonly isCall: boolean;
  readonly strike: number;
  readonly bid: number;
  readonly ask: number;
  /** An index into the file's columns. */
  readonly row: number;
}

/** The valid quotes that settle at one instant, in order of strike. */
export interface Series {
  readonly settlement: Settlement;
  readonly expiry: number;
  readonly isMonthly: boolean;
  readonly roots: Set<string>;
  readonly calls: Quote[];
  readonly puts: Quote[];
  readonly crossedStrikes: number[];
  readonly zeroBidStrikes: Readonly<Record<'calls' | 'puts', number[]>>;
}

export type DropRecorder = (reason: DropReason, count?: number) => void;

/** Before the Options Symbology Initiative, one underlying had many unrelated roots. */
const SYMBOLOGY_CHANGE_INSTANT = Date.UTC(2010, 5);
/** Stands in for a missing expiry while the other missing inputs are found. */
const PROVISIONAL_EXPIRY = { years: 1 };
/** Yahoo writes 1e-5 where it has no vol. */
export const MIN_VOL = 1e-3;

/** The columns that hold a quote's two sides. */
export function getQuoteSides({ columns }: QuoteFile): { bids: Float64Array; asks: Float64Array } {
  const { bid, ask, bidVol, askVol, price, last, vol } = columns;
  const singleQuotes = (price ?? last ?? vol) as Float64Array;
  return bidVol && askVol ? { bids: bidVol, asks: askVol } : { bids: bid ?? singleQuotes, asks: ask ?? singleQuotes };
}

/** Groups quotes into series, in order of settlement, and drops those that are invalid for any forward. */
export function groupSeries({ file, rows, underlying }: Listing, now: Instant, recordDrop: DropRecorder): Series[] {
  const { term, sign, strike, volume } = file.columns;
  const { bids, asks } = getQuoteSides(file);
  const minQuote = file.basis === 'vol' ? MIN_VOL : 0;
  const byInstant = new Map<Instant, Series>();
  const byTerm = new Map<number, Series | undefined>();
  const getSeries = (id: number): Series | undefined => {
    if (!byTerm.has(id)) {
      const created = createEmptySeries(file.terms[id], underlying, now);
      if (created && !byInstant.has(created.settlement.instant)) byInstant.set(created.settlement.instant, created);
      byTerm.set(id, created && byInstant.get(created.settlement.instant));
    }
    return byTerm.get(id);
  };

  let series: Series | undefined;
  let [lastTerm, lastKeptTerm] = [-1, -1];
  for (const row of rows) {
    if (term[row] !== lastTerm) series = getSeries(term[row]);
    lastTerm = term[row];
    const bid = bids[row];
    const ask = asks[row];
    if (!series) recordDrop('otherRoot');
    else if (now >= series.settlement.tradedUntil) recordDrop('expired');
    else if (volume && !(volume[row] > 0)) recordDrop('notTraded');
    else if (!(bid > minQuote)) {
      recordDrop(bids === asks ? 'noQuote' : 'noBid');
      series.zeroBidStrikes[sign[row] > 0 ? 'calls' : 'puts'].push(strike[row]);
    } else if (!(ask > minQuote)) recordDrop('noAsk');
    else if (bid > ask) {
      recordDrop('crossed');
      series.crossedStrikes.push(strike[row]);
    } else {
      const isCall = sign[row] > 0;
      (isCall ? series.calls : series.puts).push({ isCall, strike: strike[row], bid, ask, row });
      if (lastTerm !== lastKeptTerm) series.roots.add(file.terms[lastTerm].root);
      lastKeptTerm = lastTerm;
    }
  }
  for (const { calls, puts } of byInstant.values()) recordDrop('duplicate', sortQuotes(calls) + sortQuotes(puts));
  return [...byInstant.values()].filter(({ roots }) => roots.size > 0).sort((a, b) => a.expiry - b.expiry);
}

/** Undefined for a root that is not the underlying's own, such as that of an adjusted contract. */
function createEmptySeries(
  { root, expiry: listedExpiry = PROVISIONAL_EXPIRY, settlesAt }: Term,
  underlying: Underlying,
  now: Instant,
): Series | undefined {
  const { ticker, roots, exchange, kind } = underlying;
  const isBuiltIn = Object.hasOwn(roots, root);
  const isAdjusted = kind === 'index' || kind === 'volatility' || /\d$/.test(root);
  if (root && !isBuiltIn && isAdjusted && now >= SYMBOLOGY_CHANGE_INSTANT) return undefined;
  const empty = {
    roots: new Set<string>(),
    calls: [],
    puts: [],
    crossedStrikes: [],
    zeroBidStrikes: { calls: [], puts: [] },
  };
  if ('years' in listedExpiry) {
    const instant = now + listedExpiry.years * YEAR_MS;
    const settlement = { day: toWallClock(instant, exchange.zone).day, instant, tradedUntil: instant };
    return { settlement, expiry: listedExpiry.years, isMonthly: false, ...empty };
  }
  const listed = listedExpiry.instant === undefined ? undefined : toWallClock(listedExpiry.instant, exchange.zone);
  let day = listed?.day ?? listedExpiry.day;
  // Interactive Brokers dates a monthly that settles at the open by its last trading day.
  if (root === ticker && roots[root] === 'open' && isMonthlyExpiryDay(underlying, day + 1)) day++;
  const isMonthlyDay = isMonthlyExpiryDay(underlying, findLatestTradingDay(exchange, day));
  const listedSettlesAt = settlesAt ?? (isBuiltIn ? roots[root] : getDefaultSettlesAt(underlying, day));
  // The file's own time of settlement applies to an underlying that is not built in.
  const statedMinutes =
    listedExpiry.isSettlement && findBuiltInUnderlying(ticker)?.exchange.zone !== exchange.zone
      ? listed?.minutes
      : undefined;
  const settlement = resolveSettlement(exchange, day, underlying.settlesAt ?? statedMinutes ?? listedSettlesAt);
  const years = (settlement.instant - now) / YEAR_MS;
  return { settlement, expiry: years, isMonthly: isMonthlyDay && listedSettlesAt === roots[ticker], ...empty };
}

/** Sorts by strike in place. Of two quotes for one option, keeps the narrower. Returns the number removed. */
function sortQuotes(quotes: Quote[]): number {
  if (quotes.every(({ strike }, i) => i === 0 || strike > quotes[i - 1].strike)) return 0;
  quotes.sort((a, b) => a.strike - b.strike || a.ask - a.bid - (b.ask - b.bid));
  let count = 0;
  for (const quote of quotes) if (count === 0 || quote.strike !== quotes[count - 1].strike) quotes[count++] = quote;
  return quotes.splice(count).length;
}

/** The results of `convert` for the strikes that have both a call and a put. */
export function mapPairs<Result>({ calls, puts }: Series, convert: (call: Quote, put: Quote) => Result): Result[] {
  const results: Result[] = [];
  let i = 0;
  for (const call of calls) {
    while (i < puts.length - 1 && puts[i].strike < call.strike) i++;
    if (puts[i]?.strike === call.strike) results.push(convert(call, puts[i]));
  }
  return results;
}

/**
 * Prices with no type were stored as puts. They are calls if they decrease with the strike. Returns undefined unless
 * the exceptions are few and isolated, as stale prices are: a run of them at one end would be the other type.
 */
export function inferOptionTypes(allSeries: Series[]): Series[] | undefined {
  const slopes = allSeries.map(({ puts }) => {
    const asks = puts.map(({ ask }) => ask);
    return asks
      .slice(1)
      .map((ask, i) => Math.sign(ask - asks[i]))
      .filter(Boolean);
  });
  const slopeSum = slopes.flat().reduce((sum, slope) => sum + slope, 0);
  const isConsistent = (signs: number[]): boolean =>
    signs.every((sign, i) => sign * slopeSum > 0 || (signs[i - 1] * slopeSum > 0 && signs[i + 1] * slopeSum > 0));
  if (Math.abs(slopeSum) <= slopes.flat().length / 2 || !slopes.every(isConsistent)) return undefined;
  if (slopeSum > 0) return allSeries;
  return allSeries.map((series) => ({
    ...series,
    calls: series.puts.map((quote) => ({ ...quote, isCall: true })),
    puts: [],
  }));
}
