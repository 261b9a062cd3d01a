import type { Cell } from '../tables/sheet.ts';
import { explainNumberError, parseAmount, parseNumber } from './numbers.ts';
import { createCellError, type RowBatch } from './table.ts';

export type { Cell };
export type CellBatch = RowBatch<Cell>;

/** Includes a spreadsheet's errors, Bloomberg's `#N/A Field Not Applicable` and thinkorswim's `<empty>`. */
const NO_VALUE = /^(?:[-–—]*|\.|n\/?a|nan|nat|null|none|<empty>|<na>|#n\/?a.*|#[a-z/0]+[!?])$/i;

export function isNullCell(cell: Cell | undefined): boolean {
  return typeof cell !== 'number' && NO_VALUE.test(cell?.trim() ?? '');
}

/** Returns NaN for a null cell, and throws for any other cell that is not a number. */
export function readNumberCell(batch: CellBatch, index: number, column: number): number {
  const cell = batch.rows[index][column];
  if (typeof cell === 'number') return cell;
  const value = parseNumber(cell, batch.table.decimalMark);
  if (!Number.isNaN(value) || isNullCell(cell)) return value;
  const amount = parseAmount(cell, batch.table.decimalMark);
  if (!Number.isNaN(amount)) return amount;
  throw createCellError(batch, index, column, explainNumberError(cell, batch.table.decimalMark));
}

/** As `readNumberCell`, but also accepts a trailing percent sign, and then calls `onPercent`. */
export function readPercentCell(batch: CellBatch, index: number, column: number, onPercent: () => void): number {
  const cell = batch.rows[index][column];
  if (typeof cell === 'number' || !cell.includes('%')) return readNumberCell(batch, index, column);
  const value = parseNumber(cell.replace(/%\s*$/, ''), batch.table.decimalMark);
  if (Number.isNaN(value)) return readNumberCell(batch, index, column);
  onPercent();
  return value;
}
