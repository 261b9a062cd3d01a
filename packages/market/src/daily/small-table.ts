import type { FieldSchemas } from '@surr/kernel';
import type { CellBatch } from '../records/cells.ts';
import type { TableKind } from '../records/header.ts';
import { type Records, readRecords } from '../records/read-records.ts';
import { describeReadOptions, joinBatches, type ReadOptions } from '../records/table.ts';
import type { Day } from '../time/clock.ts';
import { type DateOptions, describeDateOptions, parseDates } from '../time/dates.ts';
import type { DateOrder } from '../time/stamps.ts';

export interface DailyOptions extends ReadOptions, DateOptions {}

const DATE_KEYS = ['date', 'observationdate', 'tradedate', 'exdate', 'exdividenddate', 'datetime', 'timestamp', 'day'];
const MAX_ROW_COUNT = 1_000_000;

export type SmallTable = CellBatch & { readonly days?: readonly Day[] };

export function describeDailyOptions(): FieldSchemas<DailyOptions> {
  return { ...describeReadOptions(), ...describeDateOptions() };
}

export function findDateColumn(keys: readonly string[], preferredKeys: readonly string[] = []): number {
  return findFirstColumn(keys, [...preferredKeys, ...DATE_KEYS]);
}

/** The index in `keys` of the first of `candidates` that is present, or -1. */
export function findFirstColumn(keys: readonly string[], candidates: readonly string[]): number {
  return candidates.map((key) => keys.indexOf(key)).find((column) => column >= 0) ?? -1;
}

/** A whole table as one batch, with each row's day if it has a column of dates. */
export async function readSmallTable(
  source: Records,
  kind: Omit<TableKind, 'maxRowCount'> & { getDateOrder?(keys: readonly string[]): DateOrder | undefined },
  options: DailyOptions,
  preferredDateKeys?: readonly string[],
): Promise<SmallTable> {
  const batch = joinBatches(
    await Array.fromAsync(readRecords(source, { ...kind, hasSubheaders: true, maxRowCount: MAX_ROW_COUNT }, options)),
  );
  const { table, rows, rowNumbers } = batch;
  const column = findDateColumn(table.keys, preferredDateKeys);
  if (column < 0) return batch;
  const cells = rows.map((row, i) => ({
    text: String(row[column]),
    location: { file: table.file, row: rowNumbers[i], column: table.names[column] },
  }));
  return {
    ...batch,
    days: parseDates(cells, { ...options, defaultOrder: kind.getDateOrder?.(table.keys) }).map(({ day }) => day),
  };
}
