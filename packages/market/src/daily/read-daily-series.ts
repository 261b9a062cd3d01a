import { adviseOption, checkFields, composeMessage, type FieldSchemas, optional, requireString } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import { readNumberCell } from '../records/cells.ts';
import { toColumnKey } from '../records/header.ts';
import type { Records } from '../records/read-records.ts';
import { createCellError } from '../records/table.ts';
import type { Day } from '../time/clock.ts';
import type { DailySeries } from './join.ts';
import { describePrices } from './price-history.ts';
import {
  type DailyOptions,
  describeDailyOptions,
  findDateColumn,
  findFirstColumn,
  readSmallTable,
} from './small-table.ts';

export interface DailySeriesOptions extends DailyOptions {
  /** The column of values. Defaults to the close, or the only column other than the date. */
  readonly column?: string;
}

export function describeDailySeriesOptions(): FieldSchemas<DailySeriesOptions> {
  return { ...describeDailyOptions(), column: optional(requireString()) };
}

/** The index of the only column other than the date, or -1. */
export function findOnlyValueColumn(keys: readonly string[]): number {
  const others = [...keys.keys()].filter((column) => keys[column] !== '' && column !== findDateColumn(keys));
  return others.length === 1 && findDateColumn(keys) >= 0 ? others[0] : -1;
}

/** Excludes the adjusted close, since strikes refer to unadjusted prices. */
const CLOSE_KEYS = ['close', 'closelast', 'vixclose', 'vixcls', 'last', 'pxlast', 'price', 'value', 'amount'];

/** Reads a series such as VIX in the FRED, Cboe or Yahoo format, in its own units. Days with no value are skipped. */
export async function readDailySeries(source: Records, options: DailySeriesOptions = {}): Promise<DailySeries> {
  checkFields('options', options, describeDailySeriesOptions);
  const findValueColumn = (keys: readonly string[]): number => {
    if (options.column !== undefined) return keys.indexOf(toColumnKey(options.column));
    const onlyColumn = findOnlyValueColumn(keys);
    return onlyColumn >= 0 ? onlyColumn : findFirstColumn(keys, CLOSE_KEYS);
  };
  const kind = {
    description: 'a daily series',
    advice: composeMessage`; call its columns date and close, or in code name the values with ${adviseOption('column')}`,
    findMissingColumns: (keys: readonly string[]) => [
      ...(findDateColumn(keys) < 0 ? ['date'] : []),
      ...(findValueColumn(keys) < 0 ? [options.column ?? 'close'] : []),
    ],
    findNumericColumns: (keys: readonly string[]) => [findValueColumn(keys)],
  };
  const batch = await readSmallTable(source, kind, options);
  const { file, keys } = batch.table;
  const column = findValueColumn(keys);
  // yfinance repeats each name for each ticker.
  if (keys.lastIndexOf(keys[column]) !== column) {
    const tickers = [...new Set(batch.table.subheaders[0]?.slice(1))].join(', ');
    throw new FileError(
      { file, column: batch.table.names[column] },
      `two columns have this name${tickers && `, for ${tickers}`}; keep one`,
    );
  }
  const byDay = new Map<Day, number>();
  for (const [i, day] of (batch.days as Day[]).entries()) {
    const value = readNumberCell(batch, i, column);
    if (Number.isNaN(value)) continue;
    if ((byDay.get(day) ?? value) !== value)
      throw createCellError(batch, i, findDateColumn(keys), 'has another value in an earlier row');
    byDay.set(day, value);
  }
  if (byDay.size === 0) throw new FileError({ file }, 'it has no values');
  const days = Int32Array.from(byDay.keys()).sort();
  const series = { name: file, days, values: Float64Array.from(days, (day) => byDay.get(day) as number) };
  return options.column === undefined ? { ...series, ...describePrices(batch, column, series) } : series;
}
