// Reads expiries from columns of dates, years or days.

import { adviseOption, composeMessage } from '@surr/kernel';
import { parseNumber } from '../records/numbers.ts';
import { createCellError, type RowBatch } from '../records/table.ts';
import type { Day } from '../time/clock.ts';
import type { DateOptions } from '../time/dates.ts';
import { createDateReader, isDate } from './expiry-dates.ts';
import { hasTenorUnit, isNumeric } from './fields.ts';
import { EXPIRY_FIELDS, getSampleCell, type Layout } from './layout.ts';
import { createConflictError, readNumberColumn } from './read-columns.ts';

export interface ExpiryReader {
  /** The primary expiry column. Any other is validated against it. */
  readonly column: number;
  /** Years, ISO dates or ISO instants. */
  read(batch: RowBatch): Float64Array | readonly string[];
}

export interface DateSettings extends DateOptions {
  readonly valuationDay?: Day;
}

interface ExpiryColumn {
  readonly column: number;
  readonly hasDates: boolean;
  /** `days` count from 1970 for dates, and otherwise from the valuation time. */
  read(batch: RowBatch): { values: Float64Array | readonly string[]; days: Float64Array };
}

const DAYS_PER_YEAR = 365;
/** In a column with no unit, a number above the first limit may be days, as may integers above the second. */
const [MAX_UNITLESS_YEARS, MAX_UNITLESS_INTEGER_YEARS] = [50, 5];
/** A day count may differ from the expiry date by a long weekend. */
const DATE_TOLERANCE_DAYS = 4;

/** Undefined if the table has no such column. Without `dateSettings`, a date is an error. */
export function createExpiryReader(
  firstBatch: RowBatch,
  layout: Layout,
  dateSettings?: DateSettings,
): ExpiryReader | undefined {
  const columns = EXPIRY_FIELDS.flatMap((field) =>
    (layout.columns[field] ?? []).map((column) => {
      const sample = getSampleCell(firstBatch, column);
      const isSpan = (isNumeric(sample) || hasTenorUnit(sample)) && !isDate(sample);
      return { field, column, hasDates: dateSettings !== undefined && field === 'expiry' && !isSpan };
    }),
  );
  const [primary, ...others] = columns
    .toSorted((a, b) => Number(b.hasDates) - Number(a.hasDates))
    .map(({ field, column, hasDates }, index, [first]) => {
      if (hasDates) return createDateColumn(column, dateSettings as DateSettings);
      return index > 0 && first.hasDates && field === 'days'
        ? createCountdownColumn(column)
        : createSpanColumn(field, column);
    });
  if (!primary) return undefined;
  let valuationDay = dateSettings?.valuationDay;
  return {
    column: primary.column,
    read(batch) {
      const { values, days } = primary.read(batch);
      for (const other of others) {
        const otherDays = other.read(batch).days;
        const isMixed = primary.hasDates !== other.hasDates;
        if (isMixed) valuationDay ??= days.map((day, i) => day - otherDays[i]).find(Number.isFinite);
        const index = days.findIndex((day, i) =>
          isMixed
            ? Math.abs(day - (valuationDay as Day) - otherDays[i]) > DATE_TOLERANCE_DAYS
            : Math.abs(day - otherDays[i]) > 0.5 + (primary.hasDates ? 0 : 0.01 * day),
        );
        if (index >= 0) throw createConflictError('expiry', batch, index, [primary.column, other.column]);
      }
      return values;
    },
  };
}

function createDateColumn(column: number, { dateOrder, valuationDay }: DateSettings): ExpiryColumn {
  const readDates = createDateReader(column, dateOrder, valuationDay);
  return {
    column,
    hasDates: true,
    read(batch) {
      const { texts, days } = readDates(batch);
      return { values: texts, days };
    },
  };
}

/** Days left, beside a date. After it a spreadsheet shows 0, a negative number or a word, so those cells are NaN. */
function createCountdownColumn(column: number): ExpiryColumn {
  return {
    column,
    hasDates: false,
    read({ rows, table }) {
      const days = Float64Array.from(rows, (cells) => {
        const count = parseNumber(cells[column].replace(/ ?d(ays?)?\s*$/i, ''), table.decimalMark);
        return count > 0 ? count : Number.NaN;
      });
      return { values: days, days };
    },
  };
}

function createSpanColumn(field: (typeof EXPIRY_FIELDS)[number], column: number): ExpiryColumn {
  let hasOnlyIntegers = true;
  return {
    column,
    hasDates: false,
    read(batch) {
      // An expiry in years is never in the thousands, so 0,125 and 1.250 are decimals even if the decimal mark is
      // unknown.
      const decimalMark =
        batch.table.decimalMark ??
        (field === 'days' ? undefined : batch.rows.some((cells) => cells[column].includes(',')) ? ',' : '.');
      const spans = readNumberColumn(field, { ...batch, table: { ...batch.table, decimalMark } }, column);
      if (field === 'days') return { values: spans.map((days) => days / DAYS_PER_YEAR), days: spans };
      if (field === 'expiry') {
        const hasUnit = (index: number): boolean => hasTenorUnit(batch.rows[index][column]);
        hasOnlyIntegers &&= spans.every((span, index) => Number.isInteger(span) || hasUnit(index));
        const limit = hasOnlyIntegers ? MAX_UNITLESS_INTEGER_YEARS : MAX_UNITLESS_YEARS;
        const index = spans.findIndex((span, i) => span > limit && !hasUnit(i));
        if (index >= 0) {
          const problem = composeMessage`may be days or years; name the column days or years, or give its unit with ${adviseOption('columns', { keys: ['days', 'years'] })}`;
          throw createCellError(batch, index, column, problem);
        }
      }
      return { values: spans, days: spans.map((years) => years * DAYS_PER_YEAR) };
    },
  };
}
