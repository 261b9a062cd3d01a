import { checkFields } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import { readNumberCell } from '../records/cells.ts';
import { toColumnKey } from '../records/header.ts';
import type { Records } from '../records/read-records.ts';
import { createCellError } from '../records/table.ts';
import { type Day, formatDay } from '../time/clock.ts';
import { isDailyPriceColumn, readSplits } from './price-history.ts';
import { type DailySeriesOptions, describeDailySeriesOptions, findOnlyValueColumn } from './read-daily-series.ts';
import { findDateColumn, findFirstColumn, readSmallTable } from './small-table.ts';

export interface ExDividend {
  /** The ex-date, as `2024-05-10`. */
  readonly date: string;
  /** The cash amount per share, in the units of the spot. */
  readonly amount: number;
}

const AMOUNT_KEYS = [
  ...['dividends', 'dividend', 'dividendamount', 'cashdividend', 'cashdividends', 'divcash', 'divamt'],
  ...['cashamount', 'amount', 'distribution', 'value'],
];
/** Lists of dividends also have the dates of declaration, record and payment. */
const EX_DATE_KEYS = ['exdate', 'exdividenddate', 'exdivdate', 'exeffdate', 'exdt'];

/**
 * Reads cash dividends by ex-date, from a dividend list or from a price history with a dividend column. If the history
 * also lists splits, the split adjustment of earlier amounts is reversed.
 */
export async function readDividends(source: Records, options: DailySeriesOptions = {}): Promise<ExDividend[]> {
  const { column: name } = checkFields('options', options, describeDailySeriesOptions);
  const findAmountColumn = (keys: readonly string[]): number => {
    if (name !== undefined) return keys.indexOf(toColumnKey(name));
    const namedColumn = findFirstColumn(keys, AMOUNT_KEYS);
    return namedColumn >= 0 ? namedColumn : findOnlyValueColumn(keys);
  };
  const kind = {
    description: 'a table of dividends',
    advice: '; call its columns date and amount',
    findMissingColumns: (keys: readonly string[]) => [
      ...(findDateColumn(keys, EX_DATE_KEYS) < 0 ? ['date'] : []),
      ...(findAmountColumn(keys) < 0 ? [name ?? 'amount'] : []),
    ],
    findNumericColumns: (keys: readonly string[]) => [findAmountColumn(keys)],
  };
  const batch = await readSmallTable(source, kind, options, EX_DATE_KEYS);
  const column = findAmountColumn(batch.table.keys);
  if (name === undefined && isDailyPriceColumn(batch, column)) {
    throw new FileError(
      { file: batch.table.file, column: batch.table.names[column] },
      'it holds prices, not dividends',
    );
  }
  const splits = readSplits(batch);
  // Deduplicates by day and amount, which preserves a special dividend on the ex-date of a regular one.
  const distinct = new Map<string, ExDividend>();
  for (const [i, day] of (batch.days as Day[]).entries()) {
    const rawAmount = readNumberCell(batch, i, column);
    if (rawAmount < 0) throw createCellError(batch, i, column, 'is a negative dividend');
    if (!(rawAmount > 0)) continue;
    const amount = splits.reduce(
      (unadjustedAmount, split) => (split.day > day ? unadjustedAmount * split.ratio : unadjustedAmount),
      rawAmount,
    );
    distinct.set(`${day} ${amount}`, { date: formatDay(day), amount });
  }
  return [...distinct.values()].sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));
}
