import { adviseOption, composeMessage, type FieldSchemas, type Message, optional, requireChoice } from '@surr/kernel';
import { FileError, type FileLocation, quoteText } from '../file-error.ts';
import type { Day } from './clock.ts';
import { type DateOrder, parseStamp, type Stamp } from './stamps.ts';

export interface DateOptions {
  /**
   * Whether 01/02/2024 is in February or January, or 24-03-28 is in 2024. By default it is inferred from the file's
   * dates, and an ambiguous file is refused.
   */
  readonly dateOrder?: DateOrder;
}

/** A date in a file. */
export interface DateCell {
  readonly text: string;
  readonly location: FileLocation;
  /** The same date from another source in the file, such as a symbol. */
  readonly knownDay?: Day;
}

interface DateDefaults {
  /** The vendor's order, for dates that are valid in both. */
  readonly defaultOrder?: DateOrder;
  /** If set, an error that `dateOrder` resolves is added to it and not thrown. */
  readonly ambiguities?: FileError[];
}

/** Spreadsheets count days from 1900. These are in 1982 and 2091. */
export const [MIN_SERIAL_DATE, MAX_SERIAL_DATE] = [30_000, 70_000];
const SERIAL_DATE_OF_1970 = 25_569;
const ORDERS = ['monthFirst', 'dayFirst'] as const;

export function describeDateOptions(): FieldSchemas<DateOptions> {
  return { dateOrder: optional(requireChoice([...ORDERS, 'yearFirst'])) };
}

/** Parses all of a file's dates together, since any one of them may determine the order of day and month. */
export function parseDates(cells: readonly DateCell[], options: DateOptions & DateDefaults): Stamp[] {
  const { dateOrder, defaultOrder, ambiguities } = options;
  const reportAmbiguity = (location: FileLocation, problem: Message): void => {
    if (!ambiguities) throw new FileError(location, problem);
    ambiguities.push(new FileError(location, problem));
  };
  const unambiguousStamps = cells.map(({ text }) => parseStamp(text) ?? parseSerialDate(text));
  const parseInOrder = (order: DateOrder) => {
    const stamps = cells.map(({ text }, i) => unambiguousStamps[i] ?? parseStamp(text, order));
    const invalidCells = cells.filter(({ knownDay }, i) => !stamps[i] || isDifferentDay(stamps[i].day, knownDay));
    return { order, stamps: stamps as Stamp[], invalidCells };
  };
  if (unambiguousStamps.every((stamp, i) => stamp && !isDifferentDay(stamp.day, cells[i].knownDay)))
    return unambiguousStamps as Stamp[];
  const candidates = (dateOrder === undefined ? ORDERS : [dateOrder]).map(parseInOrder);
  const [selected, alternative] = candidates.filter(({ invalidCells }) => invalidCells.length === 0);
  const yearFirst = dateOrder === undefined ? parseInOrder('yearFirst') : undefined;
  if (yearFirst?.invalidCells.length === 0) {
    if (!selected) return yearFirst.stamps;
    // Most dates with two-digit years are valid in both orders. The wrong order spreads them over decades.
    if (getDaySpan(yearFirst.stamps) < getDaySpan(selected.stamps)) {
      const { location, text } = cells[unambiguousStamps.indexOf(undefined)];
      reportAmbiguity(
        location,
        composeMessage`${quoteText(text)} may have the year first or last; give ${adviseOption('dateOrder', { choices: ['dayFirst', 'monthFirst', 'yearFirst'] })}, such as yearFirst`,
      );
      return yearFirst.stamps;
    }
  }
  if (!selected) {
    const { invalidCells, order } = candidates.reduce((a, b) =>
      b.invalidCells.length < a.invalidCells.length ? b : a,
    );
    throw createDateError(invalidCells[0], order);
  }
  const ambiguous = alternative && cells.find((_, i) => selected.stamps[i].day !== alternative.stamps[i].day);
  if (!ambiguous) return selected.stamps;
  // A spreadsheet in another locale may have swapped the vendor's order, which spreads days over months.
  const [preferred, other] = selected.order === defaultOrder ? [selected, alternative] : [alternative, selected];
  if (defaultOrder && (unambiguousStamps.some(Boolean) || getDaySpan(preferred.stamps) <= getDaySpan(other.stamps)))
    return preferred.stamps;
  const problem = composeMessage`may have the day or the month first, and no other date determines the order; give ${adviseOption('dateOrder', { choices: ['dayFirst', 'monthFirst'] })}`;
  reportAmbiguity(ambiguous.location, composeMessage`${quoteText(ambiguous.text)} ${problem}`);
  return selected.stamps;
}

/** Parses a date in the first order in which it is valid, to test whether `text` is one. */
export function parseAnyStamp(text: string): Stamp | undefined {
  return parseStamp(text, 'monthFirst') ?? parseStamp(text, 'dayFirst');
}

export function parseSerialDate(text: string): Stamp | undefined {
  const serial = /^\s*\d{5}(?:[.,]\d+)?\s*$/.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  if (!(serial >= MIN_SERIAL_DATE && serial <= MAX_SERIAL_DATE)) return undefined;
  const day = Math.floor(serial) - SERIAL_DATE_OF_1970;
  return serial % 1 === 0 ? { day } : { day, minutes: Math.round((serial % 1) * 86_400) / 60 };
}

function getDaySpan(stamps: readonly Stamp[]): number {
  const days = Int32Array.from(stamps, ({ day }) => day).sort();
  return days[days.length - 1] - days[0];
}

/** Allows two days, since one may be a Saturday and the other the preceding settlement day. */
function isDifferentDay(day: Day, knownDay = day): boolean {
  return Math.abs(day - knownDay) > 2;
}

function createDateError({ text, location }: DateCell, order: DateOrder): FileError {
  if (text.trim() === '') return new FileError(location, 'the cell is empty');
  let problem = 'is not a date, like 2024-01-05 or 2024-01-05 16:00';
  if (parseStamp(text, order)) problem = 'disagrees with the date in the symbol';
  else if (ORDERS.some((other) => parseStamp(text, other))) {
    problem = `does not have the ${order.replace('First', '')} first, as the file's dates should`;
  }
  return new FileError(location, `${quoteText(text)} ${problem}`);
}
