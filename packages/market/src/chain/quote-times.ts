import { FileError, quoteText } from '../file-error.ts';
import { isNullCell } from '../records/cells.ts';
import { DAY_MS, type Day, MINUTE_MS } from '../time/clock.ts';
import { parseAnyStamp } from '../time/dates.ts';
import { parseStamp, parseTime, type Stamp } from '../time/stamps.ts';
import { type Entry, type EntryField, readEntryNumber } from './entry-interner.ts';
import type { Scan } from './scan.ts';

/** The times of a file's quotes, as written. `columns.stamp` indexes `stamps`. */
export interface QuoteTimes {
  /** One undefined stamp if the file has no time. */
  readonly stamps: readonly (Stamp | undefined)[];
  /** The field that they come from. */
  readonly timeField?: EntryField;
  /** The time of each option's last trade or quote, if the only element of `stamps` is their maximum. */
  readonly tradeStamps?: readonly Stamp[];
  /** The two days that its titles give, if it has no stamp for that reason. */
  readonly titleConflict?: readonly Day[];
}

/** The parsed cell of an entry, if it has one. */
export type StampLookup = (entry: Entry, field: EntryField) => Stamp | undefined;

/** From 08:20 to 22:13, which no date such as 20240105 is. */
const MILLISECONDS_OF_DAY = /^[3-7]\d{7}$/;
/** The rows of one Deribit summary are stamped within seconds. */
const MAX_SUMMARY_SPAN_MS = 10 * MINUTE_MS;
/** A quote may be from before a long weekend. */
const MAX_UPDATE_SPAN_MS = 4 * DAY_MS;

/** The cells to parse as dates. A date column with no values is treated as absent. */
export function listTimeCells({ stamps, sections }: Scan): { entry: Entry; field: EntryField }[] {
  // A footer's time applies to the tables above it.
  const { titleTime } = sections[sections.length - 1].titles;
  for (const { texts } of stamps) Object.assign(texts, { titleTime: texts.titleTime ?? titleTime });
  return (['date', 'quoteTime', 'lastTrade', 'creationTime', 'titleTime', 'titleDate'] as const).flatMap((field) => {
    // An option that has never been traded or quoted has 0.
    const entries = stamps.filter(({ texts }) => !isNullCell(texts[field]) && texts[field] !== '0');
    // A title is only a comment beside a column of dates.
    if (field.startsWith('title') && !isNullCell(stamps[0].texts.date)) return [];
    // A date with no label is too doubtful to ask for its order.
    if (field === 'titleDate' && !entries.every(({ texts }) => parseStamp(texts.titleDate ?? ''))) return [];
    return (field === 'date' && entries.length > 0 ? stamps : entries).map((entry) => ({ entry, field }));
  });
}

/** Selects the source of the quote times, and renumbers `scan.columns.stamp` to match. */
export function readQuoteTimes(
  scan: Scan,
  getStamp: StampLookup,
  terms: readonly { readonly expiry?: object }[],
): QuoteTimes {
  const { columns, layout } = scan;
  const expiryDays = terms.map(({ expiry }) => (expiry && 'day' in expiry ? (expiry.day as number) : Number.NaN));
  const readField = (timeField: EntryField): QuoteTimes => {
    const stamps = scan.stamps.map((entry) => addTimeOfDay(getStamp(entry, timeField), entry));
    // Spreadsheets and pandas write a bare date as its midnight.
    const areDates = layout.vendor.venue !== 'deribit' && stamps.every((stamp) => !stamp?.minutes);
    return { timeField, stamps: areDates ? stamps.map((stamp) => stamp && { day: stamp.day }) : stamps };
  };
  const isComplete = ({ stamps }: QuoteTimes): boolean => stamps.every(Boolean);
  const [dates, created, titleTimes, quoted, traded, titleDates] = (
    ['date', 'creationTime', 'titleTime', 'quoteTime', 'lastTrade', 'titleDate'] as const
  ).map(readField);
  if (created.stamps[0] && !dates.stamps.some((stamp) => stamp?.minutes) && !areListingTimes(scan, created))
    return created;
  if (isComplete(dates) && !areUpdateTimes(scan, dates)) return dates;
  // The title of a section may repeat its expiry.
  const [titleDay = Infinity, labelledDay] = [titleDates, titleTimes].map(({ stamps }) => stamps[0]?.day);
  const hasTitleDate = isComplete(titleDates) && !expiryDays.some((day) => day <= titleDay);
  const titleConflict = hasTitleDate && labelledDay && labelledDay !== titleDay ? [labelledDay, titleDay] : undefined;
  if (isComplete(titleTimes) && !titleConflict) return titleTimes;
  if (isComplete(quoted) && hasRepeatedOptions(scan, quoted)) return quoted;

  for (const { stamps, timeField } of [dates, quoted, traded]) {
    const tradeStamps = stamps.filter((stamp) => stamp !== undefined);
    if (tradeStamps.length === 0) continue;
    columns.stamp.fill(0);
    return { stamps: [tradeStamps.reduce((a, b) => (getWallMs(b) >= getWallMs(a) ? b : a))], timeField, tradeStamps };
  }
  if (scan.terms.every(({ texts }, i) => 'days' in texts && !Number.isNaN(expiryDays[i]))) {
    // The quote date is the expiry date minus `days`.
    columns.stamp.set(columns.term);
    const getDay = (entry: Entry, i: number): number =>
      expiryDays[i] - Math.round(readEntryNumber(entry, 'days', scan.table.decimalMark));
    return { stamps: scan.terms.map((entry, i) => ({ day: getDay(entry, i) })), timeField: 'days' };
  }
  if (hasTitleDate && !titleConflict) return titleDates;
  columns.stamp.fill(0);
  return { stamps: [undefined], titleConflict };
}

function getWallMs(stamp: Stamp | undefined): number {
  return stamp ? Math.round(stamp.day * DAY_MS + (stamp.minutes ?? 0) * MINUTE_MS) : Number.NaN;
}

function addTimeOfDay(stamp: Stamp | undefined, { texts, getLocation }: Entry): Stamp | undefined {
  if (!stamp || stamp.minutes || !texts.time) return stamp;
  if (MILLISECONDS_OF_DAY.test(texts.time)) return { day: stamp.day, minutes: Number(texts.time) / MINUTE_MS };
  const time = parseTime(texts.time) ?? parseAnyStamp(texts.time);
  if (time) return { ...time, day: ('day' in time && parseStamp(texts.time)?.day) || stamp.day };
  throw new FileError(getLocation('time'), `${quoteText(texts.time)} is not a time of day, like 16:00`);
}

/** Whether an option has rows at two times. */
function hasRepeatedOptions({ columns }: Scan, { stamps }: QuoteTimes): boolean {
  const instants = stamps.map(getWallMs);
  const byOption = new Map<string, number>();
  return (
    stamps.length > 1 &&
    columns.stamp.some((id, row) => {
      const option = `${columns.term[row]} ${columns.sign[row]} ${columns.strike[row]}`;
      return !Object.is(byOption.getOrInsert(option, instants[id]), instants[id]);
    })
  );
}

/** Whether each option of one download has the time of its own last update, and these span over `MAX_SUMMARY_SPAN_MS`. */
function areUpdateTimes(scan: Scan, times: QuoteTimes): boolean {
  const instants = Float64Array.from(times.stamps, getWallMs).sort();
  const span = instants[instants.length - 1] - instants[0];
  const isPerOption = new Set(instants).size > 2 * scan.terms.length && times.stamps.every((stamp) => stamp?.minutes);
  return isPerOption && span > MAX_SUMMARY_SPAN_MS && span < MAX_UPDATE_SPAN_MS && !hasRepeatedOptions(scan, times);
}

/**
 * Deribit uses one column name for the time of a book summary and for an instrument's listing time. Listing times are
 * unique per option, in whole seconds, and span more than `MAX_SUMMARY_SPAN_MS`.
 */
function areListingTimes(scan: Scan, times: QuoteTimes): boolean {
  const instants = times.stamps.map(getWallMs);
  if (instants.some((instant) => instant % 1000 > 0) || hasRepeatedOptions(scan, times)) return false;
  const exceedsSummarySpan = instants.some((instant) => Math.abs(instant - instants[0]) > MAX_SUMMARY_SPAN_MS);
  return exceedsSummarySpan || scan.table.keys.some((key) => key === scan.layout.vendor.instrumentListKey);
}

/** The unused columns whose first cell is a date. */
export function listUnusedDateColumns({ sample: { table, rows }, layout }: Scan): { name: string; text: string }[] {
  const usedColumns = layout.legs.flatMap(({ columns }) => Object.values(columns));
  const expiryText = String(rows[0][layout.legs[0].columns.expiry ?? -1]);
  return table.names
    .map((name, column) => ({ name, text: usedColumns.includes(column) ? '' : String(rows[0][column]) }))
    .filter(({ name, text }) => parseAnyStamp(text) && text !== expiryText && !/div|earn|last|list|issue/i.test(name));
}
