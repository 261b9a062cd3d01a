// Finds the tables of positions in a file, and presents them as one. A broker's statement has a table for each asset
// class or account, among tables of trades and balances.
import { adviseOption, composeMessage } from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import {
  isLabelRow,
  type RowContext,
  type TableKind,
  type TableSample,
  toColumnKey,
  trimRow,
} from '../records/header.ts';
import { type Records, readTable } from '../records/read-records.ts';
import { joinBatches, type RowBatch, type Table } from '../records/table.ts';
import type { Row } from '../tables/sheet.ts';
import type { RowFilter } from './book-rows.ts';
import { type ColumnField, FIELD_NAMES } from './column-names.ts';
import { matchType } from './fields.ts';
import { type ColumnOptions, findCandidates, findMissingFields } from './layout.ts';
import { isContractName } from './row-types.ts';

/** A stream's tables, columns, date order and decimal mark are inferred from this many rows, or batches, at its start. */
const [LOOKAHEAD_ROW_COUNT, MAX_LOOKAHEAD_BATCH_COUNT] = [10_000, 256];
const MIN_OTHER_HEADER_WIDTH = 4;
/** A note spread over several cells has none of these words, and so does not hide the rows under it. */
const OTHER_HEADER_NAME = /^(symbol|description|currency)$|\b(date|time|amount|price|value|balance)$/i;
const AMOUNT_KEY = /price|value|cost|premium|^(mark|last|bid|ask|years)$/;
const ACTIVITY_TITLE = /\b(orders|transactions|transfers|history|closed)\b|^trades$/i;
const ACTIVITY_KEY = /^(exectime|timeplaced|datetime)$/;

/** Streams a book's rows under one header. The first batch has at least `LOOKAHEAD_ROW_COUNT` rows, or all. */
export async function* readBookTables(
  source: Records,
  maxRowCount: number,
  options: ColumnOptions & RowFilter,
): AsyncGenerator<RowBatch> {
  const pending: RowBatch[] = [];
  let pendingRowCount = 0;
  let mergeBatch: ((batch: RowBatch) => RowBatch[]) | undefined;
  function mergePending(): RowBatch {
    mergeBatch = createTableMerger(pending, options);
    return joinBatches(pending.splice(0).flatMap(mergeBatch));
  }
  for await (const batch of readTable(source, describeTable(maxRowCount, options), options)) {
    if (batch.rows.length === 0) continue;
    if (mergeBatch) {
      yield* mergeBatch(batch);
      continue;
    }
    pendingRowCount += batch.rows.length;
    if (pending.push(batch) === MAX_LOOKAHEAD_BATCH_COUNT || pendingRowCount >= LOOKAHEAD_ROW_COUNT)
      yield mergePending();
  }
  if (!mergeBatch) yield mergePending();
}

function describeTable(maxRowCount: number, options: ColumnOptions): TableKind {
  const findColumns = (keys: readonly string[], ...fields: ColumnField[]): number[] =>
    fields.flatMap((field) => findCandidates(field, keys, options));
  // Symbols hold all three terms. A quantity, or a symbol under it, distinguishes a header from a title like `Symbol,SPX`.
  const findMissingColumns = (keys: readonly string[], sample?: TableSample): string[] => {
    const quantityColumns = findColumns(keys, 'quantity');
    const nameColumns = findColumns(keys, 'symbol', 'underlying', 'description');
    const hasNames = nameColumns.some(
      (column) =>
        quantityColumns.some((other) => other !== column) || isContractName(String(sample?.rows[0]?.[column] ?? '')),
    );
    return hasNames ? [] : findMissingFields(['type', 'strike', 'expiry'], keys, options);
  };
  const keyColumns = new WeakMap<readonly string[], number[]>();

  function isAnnotation(cells: Row, { table, annotations, isAfterBlank }: RowContext): boolean {
    if (isSectioned(table)) return cells[0] !== table.names[0] || cells[1] !== 'Data';
    if (annotations.some(isOtherHeader)) return true;
    const { keys } = table;
    const columns = keyColumns.get(keys) ?? keyColumns.getOrInsert(keys, findColumns(keys, 'strike', 'quantity'));
    for (const column of columns) if (/^[\s$(+-]*[\d.]/.test(String(cells[column]))) return false;
    if (cells.some((cell) => isOptionCell(String(cell)))) return false;
    if (cells.length < keys.length || trimRow(cells).length > keys.length) return true;
    if ((isAfterBlank || annotations.length > 0) && isOtherHeader(cells)) return true;
    const names = cells.map(String).filter((text) => text.trim() !== '');
    // A spreadsheet pads a title to the width of the table.
    return (
      (names.length === 1 && columns.length > 0) ||
      (isLabelRow(cells) && findMissingColumns(names.map(toColumnKey)).length === 0)
    );
  }

  return {
    description: 'a book of options',
    advice: ', or a symbol and a quantity',
    maxRowCount,
    findMissingColumns,
    findNumericColumns: (keys) => [
      ...findColumns(keys, 'strike', 'quantity', 'multiplier'),
      ...[...keys.keys()].filter((column) => AMOUNT_KEY.test(keys[column])),
    ],
    isAnnotation,
    readsEverySheet: true,
  };
}

function isOptionCell(text: string): boolean {
  return matchType(text) !== undefined || isContractName(text);
}

function isOtherHeader(cells: Row): boolean {
  const names = cells.map((cell) => String(cell).trim()).filter(Boolean);
  return (
    names.length >= MIN_OTHER_HEADER_WIDTH && isLabelRow(cells) && names.some((name) => OTHER_HEADER_NAME.test(name))
  );
}

/** In Interactive Brokers' statements, each row starts with its table's title, and `Header`, `Data` or `Total`. */
function isSectioned({ names }: Table): boolean {
  return names[1] === 'Header';
}

function getTitle(table: Table): string {
  return isSectioned(table) ? table.names[0] : (table.titles.at(-1)?.join(' ').trim() ?? '');
}

/** Only the tables of the highest rank are read, so a file of trades alone is a book. */
function rankTable(table: Table): number {
  if (isSectioned(table)) return /open positions/i.test(getTitle(table)) ? 2 : 0;
  const isActivity = [table.sheet ?? '', getTitle(table)].some((title) => ACTIVITY_TITLE.test(title));
  return isActivity || table.keys.some((key) => ACTIVITY_KEY.test(key)) ? 0 : 1;
}

/** Identifies each column across tables, so that `Qty` and `Quantity` are one. */
function listColumnIds({ keys }: Table): string[] {
  const ids = keys.map(
    (key) => Object.entries(FIELD_NAMES).find(([, names]) => key && names.split(' ').includes(key))?.[0] ?? key,
  );
  return ids.map((id, column) => `${id} ${ids.slice(0, column).filter((other) => other === id).length}`);
}

/** Returns a function from a batch to none, if its table is skipped, or to its rows under the merged header. */
function createTableMerger(sample: readonly RowBatch[], { onSkippedRow }: RowFilter): (batch: RowBatch) => RowBatch[] {
  const tables = [...new Set(sample.map(({ table }) => table))];
  const rank = Math.max(...tables.map(rankTable));
  const selected = tables.filter((table) => rankTable(table) === rank);
  checkSheets(selected);
  const nameById = new Map<string, string>();
  for (const table of selected) {
    for (const [column, id] of listColumnIds(table).entries()) nameById.getOrInsert(id, table.names[column]);
  }
  const [ids, names] = [[...nameById.keys()], [...nameById.values()]];
  const file = [...new Set(selected.map((table) => table.file))].join(' or ');
  const sampleMark = sample.findLast(({ table }) => table.decimalMark)?.table.decimalMark;
  // A locale with a decimal comma has another delimiter, so "-1,000" is a thousand here.
  const decimalMark = sampleMark ?? (selected[0].delimiter === ',' ? '.' : undefined);
  const merged: Table = { ...selected[0], file, names, keys: names.map(toColumnKey), decimalMark };

  return ({ table, rows, rowNumbers }) => {
    if (rankTable(table) < rank) {
      for (const row of rowNumbers)
        onSkippedRow?.({ row, reason: 'otherTable', label: getTitle(table) || (table.sheet ?? '') });
      return [];
    }
    const mergedTable = decimalMark ? merged : { ...merged, decimalMark: table.decimalMark };
    if (table.keys === selected[0].keys && table.names.length === names.length)
      return [{ table: mergedTable, rows, rowNumbers }];
    const sourceIds = listColumnIds(table);
    checkSheets([...selected, table]);
    if (rankTable(table) > rank || sourceIds.some((id) => !nameById.has(id))) {
      const problem = `a table with other columns starts after the first ${LOOKAHEAD_ROW_COUNT} rows; save it as a file of its own`;
      throw new FileError({ file: table.file, row: rowNumbers[0] }, problem);
    }
    const columns = ids.map((id) => sourceIds.indexOf(id));
    return [
      { table: mergedTable, rows: rows.map((cells) => columns.map((column) => cells[column] ?? '')), rowNumbers },
    ];
  };
}

/** Sheets with one header may be one book on several days, which must not be added up. */
function checkSheets(tables: readonly Table[]): void {
  for (const group of Map.groupBy(tables, ({ keys }) => keys.join()).values()) {
    const choices = [...new Set(group.map(({ sheet = '' }) => sheet))];
    if (choices.length === 1) continue;
    const problem = composeMessage`another sheet has the same columns; give ${adviseOption('sheet', { choices })} as one of ${choices.slice(0, 20).map(quoteText).join(', ')}`;
    throw new FileError({ file: group[0].file }, problem);
  }
}
