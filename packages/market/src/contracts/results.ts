import { isInputError } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import { toColumnKey } from '../records/header.ts';
import type { RowBatch, Table } from '../records/table.ts';
import { sliceColumns, splitBatch } from './batches.ts';
import { isNumeric } from './fields.ts';

/** Rows as they were written, the fields that were read from them, and the column of each. */
export interface ReadRows extends RowBatch {
  /** The parsed fields, with an element for each row. */
  readonly contracts: Readonly<Record<string, ArrayLike<unknown>>>;
  /** The index of each field's column, from 0. */
  readonly columns: Readonly<Record<string, number>>;
}

/** Columns computed for a batch, by name. NaN represents a missing value. */
export type Results = Readonly<Record<string, ArrayLike<number | string | boolean>>>;

/** A spreadsheet evaluates a cell with this prefix as a formula. */
const FORMULA_START = /^\s*[=+\-@]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/** An error about one of the batch's contracts, as a `FileError` that names its row. Any other is returned as it is. */
export function locateRowError({ table, rowNumbers, contracts }: ReadRows, cause: unknown): unknown {
  if (!isInputError(cause) || cause.index === undefined) return cause;
  // The index of any other field, such as a list of shocks, is not a row.
  if (!(cause.field in contracts || ['exercise', 'vol', 'multiplier'].includes(cause.field))) return cause;
  const location = { file: table.file, row: rowNumbers[cause.index] };
  return new FileError(location, `the ${cause.field} ${cause.reason}`, { cause });
}

/** The header for `resultLines`. */
export function resultHeader({ table }: ReadRows, results: Results): string {
  return [...createDistinctNames(table.names, results), ...Object.keys(results)]
    .map(createCellFormatter(table))
    .join(table.delimiter);
}

/** The batch's rows as they were written, each with its results, in the file's own delimiter and decimal mark. */
export function resultLines({ table, rows }: ReadRows, results: Results): string[] {
  const { delimiter } = table;
  const formatCell = createCellFormatter(table);
  const lines = rows.map((cells) => {
    let line = formatCell(cells[0]);
    for (let column = 1; column < cells.length; column++) line += delimiter + formatCell(cells[column]);
    return line;
  });
  for (const columns of groupColumns(Object.values(results))) {
    const formatRow = createRowFormatter(columns, table);
    const texts = columns[0] instanceof Float64Array ? formatNumberRows(columns as Float64Array[], table) : [];
    for (let row = 0; row < lines.length; row++) lines[row] += delimiter + (texts[row] ?? formatRow(row));
  }
  return lines;
}

/** Runs of adjacent columns that are all of doubles, or all of other kinds. */
function groupColumns(columns: readonly Results[string][]): Results[string][][] {
  const groups: Results[string][][] = [];
  for (const [index, column] of columns.entries()) {
    if (index === 0 || column instanceof Float64Array !== columns[index - 1] instanceof Float64Array) groups.push([]);
    groups[groups.length - 1].push(column);
  }
  return groups;
}

function createRowFormatter(columns: readonly Results[string][], table: Table): (row: number) => string {
  const formatCell = createCellFormatter(table);
  const formatValue = (value: number | string | boolean): string => {
    if (typeof value !== 'number') return formatCell(String(value));
    if (Number.isNaN(value)) return '';
    return table.decimalMark === ',' ? formatCell(String(value).replace('.', ',')) : String(value);
  };
  let [lastRow, lastText] = [-1, ''];
  return (row) => {
    // Columns of labels seldom change from row to row.
    let isRepeated = lastRow >= 0;
    for (let i = 0; isRepeated && i < columns.length; i++) isRepeated = columns[i][row] === columns[i][lastRow];
    if (!isRepeated) lastText = columns.map((column) => formatValue(column[row])).join(table.delimiter);
    lastRow = row;
    return lastText;
  };
}

/**
 * The text of each row, or undefined for one that needs `createRowFormatter`. `JSON.stringify` of one array gives the
 * digits of `String` in under half its time.
 */
function formatNumberRows(columns: readonly Float64Array[], { delimiter, decimalMark }: Table): (string | undefined)[] {
  if (delimiter === decimalMark) return [];
  // NaN is written as null, and so marks the end of each row.
  const rowCount = columns[0].length;
  const values = new Array<number>(rowCount * (columns.length + 1)).fill(Number.NaN);
  const nonFiniteRows: number[] = [];
  for (let row = 0, index = 0; row < rowCount; row++, index++) {
    for (let i = 0; i < columns.length; i++) {
      const value = columns[i][row];
      if (!Number.isFinite(value)) nonFiniteRows.push(row);
      values[index++] = Number.isFinite(value) ? value : 0;
    }
  }
  let text = JSON.stringify(values).slice(1, -',null]'.length);
  if (delimiter !== ',') text = text.replaceAll(',', delimiter);
  if (decimalMark === ',') text = text.replaceAll('.', ',');
  const texts: (string | undefined)[] = text.split(`${delimiter}null${delimiter}`);
  for (const row of nonFiniteRows) texts[row] = undefined;
  return texts;
}

/**
 * One object per row: the contract's fields as numbers under their standard names, other columns as text, then results.
 */
export function resultRecords(
  { table, rows, columns, contracts }: ReadRows,
  results: Results,
): Record<string, unknown>[] {
  const usedColumns = Object.keys(contracts).map((field) => columns[field]);
  const otherColumns = [...table.names.keys()].filter((column) => !usedColumns.includes(column));
  const names = createDistinctNames(
    otherColumns.map((column) => table.names[column]),
    { ...contracts, ...results },
  );
  const entries: [string, ArrayLike<unknown>][] = [
    ...otherColumns.map((column, i): [string, string[]] => [names[i], rows.map((cells) => cells[column])]),
    ...Object.entries(contracts),
    ...Object.entries(results),
  ];
  // A copy of this has own properties to assign to, even for a column named __proto__.
  const template = Object.fromEntries(entries.map(([name]) => [name, null as unknown]));
  return rows.map((_, i) => {
    const record = { ...template };
    for (const [name, column] of entries) record[name] = column[i];
    return record;
  });
}

/** The cells in one part of `splitResults`. Their text is short enough to be collected in the young generation. */
const MAX_PART_CELL_COUNT = 2 ** 14;

/** Splits a batch and its results into parts of about `MAX_PART_CELL_COUNT` cells. */
export function* splitResults(batch: ReadRows, results: Results): Generator<[batch: ReadRows, results: Results]> {
  const rowCount = Math.ceil(MAX_PART_CELL_COUNT / (batch.table.names.length + Object.keys(results).length));
  for (const [part, start] of splitBatch(batch, rowCount)) yield [part, sliceColumns(results, start, start + rowCount)];
}

/** Prefixes each input column whose name is reserved or repeated: `price` becomes `input_price`. */
function createDistinctNames(names: readonly string[], reserved: object): string[] {
  const reservedKeys = new Set(Object.keys(reserved).map(toColumnKey));
  const usedNames = new Set<string>();
  return names.map((name) => {
    let distinct = name;
    while (reservedKeys.has(toColumnKey(distinct)) || usedNames.has(distinct)) distinct = `input_${distinct}`;
    usedNames.add(distinct);
    return distinct;
  });
}

/** Quotes a cell where CSV requires it, and escapes a formula with a leading apostrophe. */
function createCellFormatter({ delimiter }: Table): (cell: string) => string {
  const needsQuotes = new RegExp(`["\n${delimiter}]`);
  const needsEscaping = new RegExp(`${FORMULA_START.source}|${needsQuotes.source}`);
  return (cell) => {
    if (!needsEscaping.test(cell)) return cell;
    const isFormula = FORMULA_START.test(cell) && !NEGATIVE_NUMBER.test(cell) && !isNumeric(cell.replace(/%$/, ''));
    const text = isFormula ? `'${cell}` : cell;
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
}
