// Reads a column of dates in a stream of batches, with one order of day, month and year for the whole file.

import { adviseOption, composeMessage } from '@surr/kernel';
import { createCellError, type RowBatch } from '../records/table.ts';
import { type Day, formatDay } from '../time/clock.ts';
import { parseAnyStamp, parseDates, parseSerialDate } from '../time/dates.ts';
import { convertStampToInstant, type DateOrder, parseStamp } from '../time/stamps.ts';

export interface ExpiryDates {
  /** ISO dates or instants. */
  readonly texts: readonly string[];
  readonly days: Float64Array;
}

interface ParsedExpiry {
  readonly text: string;
  readonly day: Day;
}

const MAX_CACHED_CELL_COUNT = 20_000;
/** A date whose first part may be its day, its month or its year. */
const SHORT_FIRST_PART = /^\s*\d\d?[-/.]\d/;
/** A date order that puts an expiry more than this many days before the valuation date is excluded. */
const MAX_EXPIRED_DAYS = 366;

export function isDate(text: string): boolean {
  return (parseAnyStamp(text) ?? parseStamp(text, 'yearFirst') ?? parseSerialDate(text)) !== undefined;
}

function listValidOrders(text: string): DateOrder[] {
  return (['dayFirst', 'monthFirst'] as const).filter((order) => parseStamp(text, order));
}

export function createDateReader(
  column: number,
  dateOrder: DateOrder | undefined,
  valuationDay: Day | undefined,
): (batch: RowBatch) => ExpiryDates {
  /** Passed by the caller, or inferred from an earlier batch. */
  let knownOrder = dateOrder;
  let mayBeYearFirst = dateOrder === undefined;
  const expiryByCell = new Map<string, ParsedExpiry>();
  const minDay = (valuationDay ?? -Infinity) - MAX_EXPIRED_DAYS;

  function checkYearPosition(batch: RowBatch, distinct: readonly [string, number][]): void {
    const ambiguous = distinct.filter(([text]) => SHORT_FIRST_PART.test(text));
    mayBeYearFirst = ambiguous.every(([text]) => (parseStamp(text, 'yearFirst')?.day ?? Number.NaN) >= minDay);
    if (!mayBeYearFirst || ambiguous.length === 0) return;
    const problem = composeMessage`is ambiguous: its year may be first or last; write four digits, or give ${adviseOption('dateOrder', { choices: ['dayFirst', 'monthFirst', 'yearFirst'] })}`;
    throw createCellError(batch, ambiguous[0][1], column, problem);
  }

  /** Parses the cells that no earlier batch had. */
  function parseNewCells(batch: RowBatch, firstIndexByText: ReadonlyMap<string, number>): void {
    const { table, rowNumbers } = batch;
    const distinct = [...firstIndexByText];
    if (mayBeYearFirst) checkYearPosition(batch, distinct);
    const cells = distinct.map(([text, index]) => ({
      text,
      location: { file: table.file, row: rowNumbers[index], column: table.names[column] },
    }));
    const stamps = parseDates(cells, { dateOrder: knownOrder });
    knownOrder ??= cells
      .map(({ text }) => (SHORT_FIRST_PART.test(text) ? listValidOrders(text) : []))
      .find(({ length }) => length === 1)?.[0];

    for (const [i, { day, minutes, zone }] of stamps.entries()) {
      const [cell, index] = distinct[i];
      if (minutes && zone === undefined) {
        throw createCellError(batch, index, column, 'has a time but no zone; give the date alone, or add an offset');
      }
      // Spreadsheets and pandas write a date as its midnight.
      const instant = minutes && zone !== undefined ? convertStampToInstant(day, minutes, zone) : undefined;
      expiryByCell.set(cell, { day, text: instant === undefined ? formatDay(day) : new Date(instant).toISOString() });
    }
  }

  return (batch) => {
    const { rows } = batch;
    if (expiryByCell.size > MAX_CACHED_CELL_COUNT) expiryByCell.clear();
    const expiries = rows.map((cells) => expiryByCell.get(cells[column]));
    const firstIndexByText = new Map<string, number>();
    for (let index = 0; index < rows.length; index++) {
      if (!expiries[index]) firstIndexByText.getOrInsert(rows[index][column], index);
    }
    if (firstIndexByText.size > 0) parseNewCells(batch, firstIndexByText);
    const texts = new Array<string>(rows.length);
    const days = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) {
      const { text, day } = expiries[index] ?? (expiryByCell.get(rows[index][column]) as ParsedExpiry);
      texts[index] = text;
      days[index] = day;
    }
    return { texts, days };
  };
}
