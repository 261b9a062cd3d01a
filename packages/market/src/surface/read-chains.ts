import {
  acceptAny,
  adviseOption,
  checkFields,
  composeMessage,
  createPacer,
  createWarning,
  type FieldSchemas,
  formatValue,
  listWarnings,
  type Message,
  optional,
  requireBoolean,
  requireChoice,
  requireFunction,
  requireString,
} from '@surr/kernel';
import type { OptionType } from '@surr/pricing';
import { type Listing, splitListings } from '../chain/listings.ts';
import { describeQuoteFileOptions, type QuoteFileOptions, readQuoteFile } from '../chain/quote-file.ts';
import { parseExpiryOption, selectRows } from '../chain/select-options.ts';
import {
  type Conventions,
  checkZone,
  createConventionsApplier,
  requireConventions,
  selectCalendar,
} from '../conventions.ts';
import { FileError } from '../file-error.ts';
import type { Records } from '../records/read-records.ts';
import type { Snapshot } from '../snapshot.ts';
import { formatDay, formatInstant } from '../time/clock.ts';
import { checkStamp, type Stamp } from '../time/stamps.ts';
import { buildSnapshot } from './build-snapshot.ts';
import { createMarketInputs, describeMarketOptions, type MarketOptions } from './market-inputs.ts';
import { describeOrigin } from './origin.ts';
import { resolveSnapshotTime } from './snapshot-time.ts';

export interface ReadChainsOptions extends QuoteFileOptions, MarketOptions {
  /**
   * The valuation time. A time with no offset is in the exchange's zone, and a date alone means its close. By default,
   * the file's time.
   */
  readonly asOf?: string | Date;
  /** Reads only the snapshots that are valued or stamped on this date, such as `2024-01-05`. By default all are read. */
  readonly date?: string;
  /** A ticker: the default for a file that has none, and the filter for a file that has several. */
  readonly underlying?: string;
  /** A date, a tenor such as `3M`, or years: the default for a file that has no expiry, and otherwise a filter. */
  readonly expiry?: string | number | Date;
  /** The option type for a file that has none, and otherwise a filter. By default both types are read. */
  readonly type?: OptionType;
  /** What a table's moneyness is relative to. Required if the table does not say, and the forward is not the spot. */
  readonly moneynessBase?: 'spot' | 'forward';
  /** Adds `origin` to each snapshot. Defaults to false. */
  readonly includeOrigin?: boolean;
  /** The exercise style, settlement time and calendar. By default, the built-in ones of the underlying. */
  readonly conventions?: Conventions;
  /**
   * The IANA zone of the file's times, if they have no offset and are not in the exchange's zone; or of Unix
   * milliseconds that pandas wrote from such times. By default, the exchange's zone.
   */
  readonly stampZone?: string;
  /**
   * Called for each skipped snapshot. By default the error goes to the `warnings` of the next or last valid snapshot.
   */
  readonly onBadSnapshot?: (error: FileError) => void;
}

function describeChainOptions(): FieldSchemas<ReadChainsOptions> {
  return {
    ...describeQuoteFileOptions(),
    ...describeMarketOptions(),
    asOf: acceptAny(),
    date: optional(requireString()),
    underlying: optional(requireString()),
    expiry: acceptAny(),
    type: optional(requireChoice(['call', 'put'])),
    moneynessBase: optional(requireChoice(['spot', 'forward'])),
    includeOrigin: optional(requireBoolean()),
    conventions: optional(requireConventions()),
    stampZone: optional(requireString()),
    onBadSnapshot: optional(requireFunction()),
  };
}

/**
 * Reads a quote file into implied-vol snapshots, one for each underlying and time, in time order. An invalid file, or
 * one with no valid snapshot, throws a `FileError`.
 */
export function readChains(source: Records, options: ReadChainsOptions = {}): AsyncGenerator<Snapshot> {
  return generateSnapshots(source, options);
}

/** Reads a quote file of one underlying at one time. A file with several snapshots throws a `FileError`. */
export async function readChain(source: Records, options: ReadChainsOptions = {}): Promise<Snapshot> {
  const [snapshot] = await Array.fromAsync(generateSnapshots(source, options, checkSingleListing));
  return snapshot;
}

async function* generateSnapshots(
  source: Records,
  options: ReadChainsOptions,
  checkListings?: (listings: readonly Listing[], fileName: string) => void,
): AsyncGenerator<Snapshot> {
  const {
    underlying,
    conventions = {},
    stampZone,
    onBadSnapshot,
  } = checkFields('options', options, describeChainOptions);
  const inputs = createMarketInputs(options);
  const asOf = options.asOf === undefined ? undefined : checkStamp('asOf', options.asOf);
  const date = options.date === undefined ? undefined : formatDay(checkStamp('date', options.date).day);
  const applyConventions = createConventionsApplier(conventions);
  const calendar = selectCalendar(conventions);
  if (stampZone !== undefined) checkZone('stampZone', stampZone);
  const listedExpiry = options.expiry === undefined ? undefined : parseExpiryOption(options.expiry);

  const file = await readQuoteFile(source, 'chain', { ...options, listedExpiry });
  const allListings = splitListings(file, selectRows(file, listedExpiry, options.type), {
    underlying,
    stampZone,
    hasAsOf: asOf !== undefined,
    applyConventions,
  });
  const snapshotOptions = { inputs, asOf, moneynessBase: options.moneynessBase };
  // This throws the ambiguities together with the missing inputs.
  if (file.ambiguities.length > 0) buildSnapshot(allListings[0], snapshotOptions);
  const listings = date === undefined ? allListings : allListings.filter((listing) => isOnDate(listing, asOf, date));
  checkListings?.(listings, file.name);
  if (listings.length === 0) return;
  checkOptionsApply(listings, options);

  const yieldIfDue = createPacer(options.signal);
  const pendingErrors: FileError[] = [];
  const reportPendingErrors = (snapshot: Snapshot): Snapshot => {
    if (onBadSnapshot) for (const error of pendingErrors.splice(0)) onBadSnapshot(error);
    const skipped = pendingErrors
      .splice(0)
      .map((error) => createWarning('snapshotSkipped', composeMessage`Skipped: ${error}`));
    return { ...snapshot, ...(calendar && { calendar }), ...listWarnings([...snapshot.warningDetails, ...skipped]) };
  };
  // Each snapshot is yielded one iteration late, so that the last valid one can report the errors after it.
  let pendingSnapshot: Snapshot | undefined;
  for (const listing of listings) {
    await yieldIfDue();
    let snapshot: Snapshot;
    try {
      snapshot = buildSnapshot(listing, snapshotOptions);
      if (options.includeOrigin) snapshot = { ...snapshot, origin: describeOrigin(file, snapshot, options) };
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      pendingErrors.push(listings.length > 1 ? error.addContext(describeListing(listing)) : error);
      continue;
    }
    if (pendingSnapshot) yield pendingSnapshot;
    pendingSnapshot = reportPendingErrors(snapshot);
  }
  if (!pendingSnapshot) throw pendingErrors[0];
  yield reportPendingErrors(pendingSnapshot);
}

/** True too for a listing whose time is in error, so that the error is reported. */
function isOnDate(listing: Listing, asOf: Stamp | undefined, date: string): boolean {
  try {
    const { instant, stamp } = resolveSnapshotTime(listing, asOf);
    return instant.startsWith(date) || stamp?.startsWith(date) === true;
  } catch (error) {
    if (error instanceof FileError) return true;
    throw error;
  }
}

function describeListing({ underlying, stamp, instant }: Listing): string {
  if (!stamp) return underlying.ticker;
  const time = stamp.minutes === undefined ? formatDay(stamp.day) : formatInstant(instant, underlying.exchange.zone);
  return `${underlying.ticker} of ${time}`;
}

function checkSingleListing(listings: readonly Listing[], fileName: string): void {
  if (listings.length === 1) return;
  if (listings.length === 0)
    throw new FileError({ file: fileName }, composeMessage`it has no snapshot on the given ${adviseOption('date')}`);
  const tickerCount = new Set(listings.map(({ underlying }) => underlying.ticker)).size;
  throw new FileError(
    { file: fileName },
    tickerCount > 1
      ? composeMessage`it has ${tickerCount} underlyings, and readChain returns one snapshot; give ${adviseOption('underlying')}, or use readChains`
      : composeMessage`it has ${listings.length} snapshots, and readChain returns one; use readChains`,
  );
}

/** Rejects a single `asOf`, `spot` or `dividends` for a file with several snapshots or underlyings. */
function checkOptionsApply(
  listings: readonly Listing[],
  { asOf, spot, dividends, dividendYield }: ReadChainsOptions,
): void {
  const tickers = new Set(listings.map(({ underlying }) => underlying.ticker));
  const hasDividends = Object.keys(dividends ?? []).length > 0;
  const throwFileError = (problem: Message): never => {
    throw new FileError({ file: listings[0].file.name }, problem);
  };
  if (tickers.size > 1 && (spot !== undefined || hasDividends || dividendYield !== undefined)) {
    throwFileError(
      composeMessage`it has ${tickers.size} underlyings, and a spot or dividends apply to only one; give ${adviseOption('underlying')}`,
    );
  }
  const countText = `it has ${listings.length} snapshots`;
  if (listings.length > tickers.size && asOf !== undefined)
    throwFileError(composeMessage`${countText}, and ${adviseOption('asOf')} would value them all at one time`);
  if (listings.length > 1 && typeof spot === 'number')
    throwFileError(
      composeMessage`${countText}, which cannot all have the spot ${formatValue(spot)}; give a daily series as ${adviseOption('spot')}`,
    );
}
