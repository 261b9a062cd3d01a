// Parses the columns of one field in a batch.

import { adviseOption, composeMessage } from '@surr/kernel';
import { type FileError, quoteText } from '../file-error.ts';
import { createCellError, type RowBatch } from '../records/table.ts';
import type { ColumnField } from './column-names.ts';
import { type CellParser, createNumberParser, type ErrorFactory, type NumberColumnField, parseSide } from './fields.ts';
import type { Layout } from './layout.ts';

// Words and numbers have a loop each: one loop for both array types is megamorphic, and boxes every number.
export function readWordColumn<Word>(batch: RowBatch, column: number, parse: CellParser<Word>): Word[] {
  const words: Word[] = [];
  const createError: ErrorFactory = (problem) => createCellError(batch, words.length, column, problem);
  const wordByText = new Map<string, Word>();
  for (const cells of batch.rows) {
    const text = cells[column];
    words.push(wordByText.get(text) ?? wordByText.getOrInsert(text, parse(text, createError)));
  }
  return words;
}

export function readNumberColumn(field: NumberColumnField, batch: RowBatch, column: number): Float64Array {
  const { table, rows } = batch;
  const parse = createNumberParser(field, table.decimalMark, table.keys[column].endsWith('%'));
  const values = new Float64Array(rows.length);
  let index = 0;
  const createError: ErrorFactory = (problem) => createCellError(batch, index, column, problem);
  for (; index < rows.length; index++) values[index] = parse(rows[index][column], createError);
  return values;
}

/** The error for a row whose `column` and `otherColumn` give different values of one field. */
export function createConflictError(
  field: ColumnField,
  batch: RowBatch,
  index: number,
  [column, otherColumn]: readonly number[],
): FileError {
  const other = `${quoteText(batch.table.names[otherColumn])}, as ${quoteText(batch.rows[index][otherColumn])}`;
  const advice = composeMessage`correct one, or list it in ${adviseOption('ignoreColumns')}`;
  return createCellError(
    batch,
    index,
    column,
    composeMessage`is contradicted: the ${field} is also in ${other}; ${advice}`,
  );
}

/** Undefined if the field has no column. */
function readAgreeingColumns<Values extends ArrayLike<unknown>>(
  field: ColumnField,
  batch: RowBatch,
  layout: Layout,
  readColumn: (column: number) => Values,
): Values | undefined {
  const [column, ...otherColumns] = layout.columns[field] ?? [];
  if (column === undefined) return undefined;
  const values = readColumn(column);
  for (const otherColumn of otherColumns) {
    const others = readColumn(otherColumn);
    const index = batch.rows.findIndex((_, i) => values[i] !== others[i] && !Object.is(values[i], others[i]));
    if (index >= 0) throw createConflictError(field, batch, index, [column, otherColumn]);
  }
  return values;
}

export function readNumbers(field: NumberColumnField, batch: RowBatch, layout: Layout): Float64Array | undefined {
  return readAgreeingColumns(field, batch, layout, (column) => readNumberColumn(field, batch, column));
}

export function readWords<Word>(
  field: ColumnField,
  batch: RowBatch,
  layout: Layout,
  parse: CellParser<Word>,
): Word[] | undefined {
  return readAgreeingColumns(field, batch, layout, (column) => readWordColumn(batch, column, parse));
}

/** The size of each position. A field is absent if the file has no column for it. */
export type PositionSizes = {
  /** The number of contracts, negative where the `side` column is sell or short. Absent without such columns. */
  readonly quantity?: Float64Array;
  /** The units of the underlying in one contract. Absent if neither a column nor an option gives them. */
  readonly multiplier?: Float64Array;
};

export const POSITION_FIELDS = ['quantity', 'side', 'multiplier'] as const;

/** Reads the rows that `isPresent` accepts, and fills the others with `blank`. Undefined if `read` returns that. */
export function readSparse<Values extends ArrayLike<unknown>, Blank>(
  batch: RowBatch,
  isPresent: (index: number) => boolean,
  read: (batch: RowBatch) => Values | undefined,
  blank: Blank,
): Values | (Values[number] | Blank)[] | undefined {
  let presentCount = 0;
  while (presentCount < batch.rows.length && isPresent(presentCount)) presentCount++;
  if (presentCount === batch.rows.length) return read(batch);
  const indices = [...batch.rows.keys()].filter((index) => index < presentCount || isPresent(index));
  const present = read(selectRows(batch, indices));
  if (!present) return undefined;
  const values = new Array<Values[number] | Blank>(batch.rows.length).fill(blank);
  for (const [i, index] of indices.entries()) values[index] = present[i];
  return values;
}

export function selectRows({ table, rows, rowNumbers }: RowBatch, indices: readonly number[]): RowBatch {
  return { table, rows: indices.map((index) => rows[index]), rowNumbers: indices.map((index) => rowNumbers[index]) };
}

export function readPositions(batch: RowBatch, layout: Layout): PositionSizes {
  const multiplier = readNumbers('multiplier', batch, layout);
  const quantity = readQuantities(batch, layout, readWords('side', batch, layout, parseSide));
  return { ...(quantity && { quantity }), ...(multiplier && { multiplier }) };
}

/** Signs each quantity by its side. A blank side leaves the sign as written. */
export function readQuantities(
  batch: RowBatch,
  layout: Layout,
  sides: readonly ('buy' | 'sell' | '')[] | undefined,
): Float64Array | undefined {
  const quantity = readNumbers('quantity', batch, layout);
  if (!sides) return quantity;
  const [sideColumn] = layout.columns.side as number[];
  return applySides(batch, sideColumn, sides, quantity ?? new Float64Array(sides.length).fill(1));
}

export function applySides(
  batch: RowBatch,
  sideColumn: number,
  sides: readonly ('buy' | 'sell' | '')[],
  quantity: Float64Array,
): Float64Array {
  return quantity.map((count, index) => {
    // Brokers write a sale as either 10 or -10.
    if (sides[index] === 'sell') return -Math.abs(count);
    if (count < 0 && sides[index])
      throw createCellError(batch, index, sideColumn, `disagrees with the quantity, ${count}`);
    return count;
  });
}
