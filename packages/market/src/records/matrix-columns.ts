import { quoteText } from '../file-error.ts';
import { type CellBatch, isNullCell } from './cells.ts';
import { parseAmount } from './numbers.ts';
import { createCellError } from './table.ts';

/** A number is of the matrix's magnitude if it is within this factor of the range of the matrix's values. */
const MAX_MAGNITUDE_RATIO = 2;
/** A header with a digit, such as `3X`, or an infinity. */
const MALFORMED_LABEL = /\p{N}|∞|^\W*inf(?:inity)?\W*$/iu;

/**
 * Throws if one of `otherColumns`, which the caller does not read, may belong to the matrix: its header is a malformed
 * label, or it has numbers and either lies between `valueColumns` or has their magnitude. `labelKind` completes
 * "which is no ...".
 */
export function checkOtherColumns(
  batch: CellBatch,
  valueColumns: readonly number[],
  otherColumns: readonly number[],
  labelKind: string,
): void {
  const { rows, table } = batch;
  const listNumbers = (column: number): number[] =>
    rows.map((cells) => parseAmount(String(cells[column]).replace('%', ''), table.decimalMark)).filter(Number.isFinite);
  const hasValues = (column: number): boolean => {
    const numbers = listNumbers(column);
    if (numbers.length === 0) return false;
    if (column > valueColumns[0] && column < valueColumns[valueColumns.length - 1]) return true;
    const values = valueColumns.flatMap(listNumbers);
    const [low, high] = [Math.min, Math.max].map((select) => values.reduce((a, b) => select(a, b), values[0]));
    return numbers.every((number) => number >= low / MAX_MAGNITUDE_RATIO && number <= high * MAX_MAGNITUDE_RATIO);
  };
  for (const column of otherColumns) {
    const name = table.names[column];
    const index = rows.findIndex((cells) => !isNullCell(cells[column]));
    if (index < 0 || !(isNullCell(name) || MALFORMED_LABEL.test(name) || hasValues(column))) continue;
    const problem = `is under ${quoteText(name)}, which is no ${labelKind}; correct the header, or remove the column`;
    throw createCellError(batch, index, column, problem);
  }
}
