import { adviseOption, composeMessage, createWarning, type Warning } from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import { formatDay, type Instant } from '../time/clock.ts';
import { resolveInstant } from '../time/exchange.ts';
import { parseStamp, type Stamp } from '../time/stamps.ts';
import { findBuiltInUnderlying, normalizeTicker, type Underlying } from '../underlyings.ts';
import { identifyUnderlying, UNNAMED } from './identify.ts';
import type { QuoteFile } from './quote-file.ts';
import { listUnusedDateColumns } from './quote-times.ts';
import { resolveStamps, type ZoneOptions } from './stamp-zones.ts';

/** One download: the options of one underlying at one time. */
export interface Listing {
  readonly underlying: Underlying;
  readonly file: QuoteFile;
  /** With its zone, if it has a time. */
  readonly stamp?: Stamp;
  /** Of the stamp, or of its day's close. */
  readonly instant: Instant;
  /** Indices into the file's columns. */
  readonly rows: Int32Array;
  /** The assumptions made about its time. */
  readonly warnings: readonly Warning[];
}

export interface ListingOptions extends ZoneOptions {
  readonly underlying?: string;
  applyConventions(underlying: Underlying): Underlying;
}

/** The maximum gap between consecutive stamps of one download. */
const MAX_DOWNLOAD_GAP_MS = 120_000;

/** The downloads among `allRows` in time order, for any row order. */
export function splitListings(file: QuoteFile, allRows: Int32Array, options: ListingOptions): Listing[] {
  const tickers = listTermTickers(file, options.underlying);
  const names = [...new Set(tickers)];
  const ids = new Map(names.map((name, i) => [name, i]));
  const tickerIds = tickers.map((ticker) => ids.get(ticker) as number);
  const { term } = file.columns;
  const byTicker: [number, Int32Array][] =
    names.length === 1
      ? [[0, allRows]]
      : groupRows(
          allRows,
          term.map((id) => tickerIds[id]),
          names.length,
        );
  const listings = byTicker.flatMap(([id, rows]) => {
    const ticker = names[id];
    if (ticker === undefined) return [];
    const underlying = options.applyConventions(identifyUnderlying(file, ticker, rows));
    const groups = groupRows(rows, file.columns.stamp, file.stamps.length);
    const resolved = resolveStamps(
      file,
      groups.map(([stampId]) => file.stamps[stampId]),
      underlying,
      options,
    );
    const stamped = resolved.stamps.map((stamp, i) => ({
      stamp,
      instant: stamp ? resolveInstant(stamp, underlying.exchange) : 0,
      rows: groups[i][1],
    }));
    const warnings = [...describeUnusedDates(file), ...resolved.warnings];
    return joinDownloads(file, stamped).map((download) => ({ ...download, file, underlying, warnings }));
  });
  if (listings.length === 0)
    throw new FileError({ file: file.name }, `none of its options on ${options.underlying} has that expiry and type`);
  return listings.sort((a, b) => a.instant - b.instant);
}

/**
 * The ticker of each term. `requested` is the default for terms with no ticker; terms with another ticker get
 * undefined.
 */
export function listTermTickers({ name, terms }: QuoteFile, requested?: string): (string | undefined)[] {
  if (requested === undefined) return terms.map(({ ticker }) => ticker || UNNAMED);
  const selectedTicker = findBuiltInUnderlying(normalizeTicker(requested))?.ticker ?? normalizeTicker(requested);
  const tickers = terms.map(({ ticker }) => (ticker === '' || ticker === selectedTicker ? selectedTicker : undefined));
  if (tickers.includes(selectedTicker)) return tickers;
  const presentTickers = [...new Set(terms.map(({ ticker }) => ticker))];
  throw new FileError(
    { file: name },
    `it has no options on ${selectedTicker}, but on ${presentTickers.slice(0, 10).join(', ')}`,
  );
}

/** The last trade is the least reliable source of the date, so warn if an unused date column differs from it. */
function describeUnusedDates({ scan, timeField, stamps: [stamp] }: QuoteFile): Warning[] {
  if (timeField !== 'lastTrade' || !stamp) return [];
  return listUnusedDateColumns(scan).flatMap(({ name, text }) => {
    const isSameDay = (['monthFirst', 'dayFirst'] as const).some((order) => parseStamp(text, order)?.day === stamp.day);
    if (isSameDay || /exp|matur|settle|trade/i.test(name) || !/date|day|time|as.?of|at$/i.test(name)) return [];
    const message = composeMessage`The date, ${formatDay(stamp.day)}, is that of the latest trade, but column ${quoteText(name)} has ${quoteText(text)}. If that is the date of the quotes, name it in ${adviseOption('columns', { keys: ['date'] })} as date.`;
    return createWarning('unusedDateColumn', message, { column: name });
  });
}

/** A stable counting sort, as pairs of a key and its rows. `keys` has an element, under `keyCount`, for each row of the file. */
function groupRows(rows: Int32Array, keys: Int32Array, keyCount: number): [number, Int32Array][] {
  const ends = new Int32Array(keyCount + 1);
  for (let i = 0; i < rows.length; i++) ends[keys[rows[i]] + 1]++;
  for (let key = 0; key < keyCount; key++) ends[key + 1] += ends[key];
  const sorted = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) sorted[ends[keys[rows[i]]]++] = rows[i];
  const groups: [number, Int32Array][] = [];
  for (let key = 0, from = 0; key < keyCount; from = ends[key++]) {
    if (ends[key] > from) groups.push([key, sorted.subarray(from, ends[key])]);
  }
  return groups;
}

type Download = Pick<Listing, 'stamp' | 'instant' | 'rows'>;

/** Merges stamps within `MAX_DOWNLOAD_GAP_MS` into one download, until an option repeats. */
function joinDownloads(file: QuoteFile, stamped: Download[]): Download[] {
  stamped.sort((a, b) => a.instant - b.instant || (a.stamp?.day ?? 0) - (b.stamp?.day ?? 0));

  const runs: Download[][] = [];
  let optionSet: OptionSet | undefined;
  for (const [i, next] of stamped.entries()) {
    const last = stamped[i - 1];
    const gap = last ? next.instant - last.instant : Infinity;
    // A holiday shares its instant with the trading day before it.
    let isSameDownload = gap === 0 ? next.stamp?.day === last.stamp?.day : gap <= MAX_DOWNLOAD_GAP_MS;
    // Consecutive downloads usually start with the same option, which avoids building a set.
    if (isSameDownload && gap > 0) isSameDownload = !isSameOption(file, next.rows[0], runs[runs.length - 1][0].rows[0]);
    if (isSameDownload && gap > 0) {
      optionSet ??= new OptionSet(file, runs[runs.length - 1]);
      isSameDownload = !next.rows.some((row) => optionSet?.hasOption(row));
    }
    if (isSameDownload) {
      runs[runs.length - 1].push(next);
      optionSet?.addDownload(next);
    } else {
      runs.push([next]);
      optionSet = undefined;
    }
  }
  return runs.map((run) =>
    run.length === 1 ? run[0] : { ...run[0], rows: Int32Array.from(run.flatMap(({ rows }) => [...rows])) },
  );
}

function isSameOption({ columns: { term, sign, strike } }: QuoteFile, a: number, b: number): boolean {
  return term[a] === term[b] && sign[a] === sign[b] && strike[a] === strike[b];
}

class OptionSet {
  readonly #columns: QuoteFile['columns'];
  /** Signed strikes, by term. */
  readonly #strikes = new Map<number, Set<number>>();

  constructor(file: QuoteFile, downloads: readonly Download[]) {
    this.#columns = file.columns;
    for (const download of downloads) this.addDownload(download);
  }

  addDownload({ rows }: Download): void {
    for (const row of rows) {
      const term = this.#columns.term[row];
      this.#strikes.set(term, (this.#strikes.get(term) ?? new Set<number>()).add(this.#getKey(row)));
    }
  }

  hasOption(row: number): boolean {
    return this.#strikes.get(this.#columns.term[row])?.has(this.#getKey(row)) ?? false;
  }

  #getKey(row: number): number {
    return (this.#columns.sign[row] || 1) * this.#columns.strike[row];
  }
}
