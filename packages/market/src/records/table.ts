import {
  composeMessage,
  type FieldSchemas,
  type Message,
  optional,
  requireFunction,
  requireMatch,
  requireSignal,
  requireString,
} from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import type { Cell, Row } from '../tables/sheet.ts';
import type { DecimalMark } from './numbers.ts';

export interface ReadOptions {
  /** The source's name in messages. Defaults to its path or file name. */
  readonly name?: string;
  /** A workbook's sheet or an archive's member, by name or by number from 1. Defaults to those that have the table. */
  readonly sheet?: string | number;
  /** Aborts the read, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called with the number of rows read so far. */
  readonly onProgress?: (progress: { rows: number }) => void;
}

export function describeReadOptions(): FieldSchemas<ReadOptions> {
  return {
    name: optional(requireString()),
    sheet: optional(
      requireMatch('a name or a number', (value) => typeof value === 'string' || Number.isInteger(value)),
    ),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

/** The properties common to the rows under one header. */
export interface Table {
  /** The source's name, with the sheet's if it has several. */
  readonly file: string;
  /** The name of the workbook's sheet or the archive's member. Absent for other formats. */
  readonly sheet?: string;
  /** The separator of a delimited file. It is a comma for other formats. */
  readonly delimiter: string;
  /** Undefined until a cell determines it. */
  readonly decimalMark: DecimalMark | undefined;
  /** The non-blank rows between the previous table and this one. */
  readonly titles: readonly (readonly string[])[];
  /** The rows of labels between the header and the data. */
  readonly subheaders: readonly (readonly string[])[];
  /** The header's cells. */
  readonly names: readonly string[];
  /** The `toColumnKey` of each of `names`. */
  readonly keys: readonly string[];
}

/** Consecutive rows, none blank, each as wide as the header. */
export interface RowBatch<Value = string> {
  /** The table that the rows belong to. */
  readonly table: Table;
  /** The cells of each row. */
  readonly rows: readonly (readonly Value[])[];
  /** The number of each row in the file, from 1. */
  readonly rowNumbers: readonly number[];
}

/** Uses the last batch's table, since the decimal mark may be detected late. */
export function joinBatches<Value>(batches: readonly RowBatch<Value>[]): RowBatch<Value> {
  const { table } = batches[batches.length - 1];
  return {
    table,
    rows: batches.flatMap(({ rows }) => rows),
    rowNumbers: batches.flatMap(({ rowNumbers }) => rowNumbers),
  };
}

/** The error for one cell of a batch. `problem` follows the cell's text. */
export function createCellError(
  { table, rows, rowNumbers }: RowBatch<Cell>,
  index: number,
  column: number,
  problem: Message | string,
): FileError {
  const text = String(rows[index][column]);
  return new FileError(
    { file: table.file, row: rowNumbers[index], column: table.names[column] },
    text.trim() ? composeMessage`${quoteText(text)} ${problem}` : `the cell is empty, in ${formatRow(rows[index])}`,
  );
}

export function formatRow(cells: Row): string {
  return quoteText(cells.join('|'));
}
