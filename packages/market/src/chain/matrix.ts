// Converts a matrix by strike and expiry, either way round, to one record for each cell.

import { FileError } from '../file-error.ts';
import { type CellBatch, isNullCell } from '../records/cells.ts';
import { type TableSample, toColumnKey } from '../records/header.ts';
import { checkOtherColumns } from '../records/matrix-columns.ts';
import type { Row } from '../tables/sheet.ts';
import { parseAnyStamp } from '../time/dates.ts';
import { parseTenorYears } from '../time/tenors.ts';
import { isKnownName } from './column-names.ts';
import { parseLooseNumber } from './fields.ts';

export interface Matrix {
  /** The column that labels the rows. */
  readonly labelColumn: number;
  readonly valueColumns: readonly number[];
  readonly hasExpiryRows: boolean;
}

/** Labels are `expiries` if they are dates or tenors. Plain numbers may be either axis. */
interface Axis {
  readonly kind: 'expiries' | 'numbers';
  /** The largest number over the smallest. */
  readonly ratio: number;
}

const STRIKE_LABEL = /strike|money|^k\b/i;
const EXPIRY_LABEL = /exp|matur|tenor|term|days|dte|ttm|^t\b/i;
const ATM_LABEL = /^\s*atmf?\s*$/i;

function isExpiryLabel(text: string): boolean {
  return parseTenorYears(text) > 0 || parseAnyStamp(text) !== undefined;
}

function isAxisLabel(text: string): boolean {
  return isExpiryLabel(text) || ATM_LABEL.test(text) || parseLooseNumber(text) > 0;
}

function describeAxis(labels: readonly string[]): Axis | undefined {
  if (labels.length === 0 || !labels.every(isAxisLabel)) return undefined;
  if (labels.every(isExpiryLabel)) return { kind: 'expiries', ratio: Infinity };
  if (labels.some(isExpiryLabel)) return undefined;
  const values = labels.map(parseLooseNumber).filter((value) => value > 0);
  // Percentages are moneyness.
  return {
    kind: 'numbers',
    ratio: labels.some((label) => label.includes('%')) ? 0 : Math.max(...values) / Math.min(...values),
  };
}

export function findMatrix({ names, rows }: TableSample): Matrix | undefined {
  const valueColumns = [...names.keys()].filter((column) => isAxisLabel(names[column]));
  if (valueColumns.length < 2 || valueColumns[0] === 0 || new Set(names).size < valueColumns.length) return undefined;
  const columnAxis = describeAxis(valueColumns.map((column) => names[column]));
  const body = rows.slice(0, 200).filter((cells) => valueColumns.some((column) => !isNullCell(cells[column])));
  const isValue = (column: number): boolean =>
    isNullCell(body[0][column]) || parseLooseNumber(String(body[0][column])) >= 0;
  if (!columnAxis || body.length === 0 || !valueColumns.every(isValue)) return undefined;
  // Other columns, such as a date or a forward, may precede the values.
  const pattern = columnAxis.kind === 'expiries' ? STRIKE_LABEL : EXPIRY_LABEL;
  const labelColumn = Math.max(
    0,
    names.slice(0, valueColumns[0]).findIndex((name) => pattern.test(name)),
  );
  const rowAxis =
    describeAxis(body.slice(0, 3).map((cells) => String(cells[labelColumn]))) &&
    describeAxis(body.map((cells) => String(cells[labelColumn])).filter(isAxisLabel));
  if (!rowAxis || (rowAxis.kind === 'expiries' && columnAxis.kind === 'expiries')) return undefined;
  // Expiries span a larger ratio than strikes. If the ratios are close, the corner's first word names the rows.
  const [word] = names[labelColumn].split(/[\\/|]/);
  const isClose = Math.abs(Math.log(rowAxis.ratio / columnAxis.ratio)) < Math.log(3);
  const isNamed = isClose && STRIKE_LABEL.test(word) !== EXPIRY_LABEL.test(word);
  return {
    labelColumn,
    valueColumns,
    hasExpiryRows: isNamed ? EXPIRY_LABEL.test(word) : rowAxis.ratio > columnAxis.ratio,
  };
}

/** The columns of the result are the matrix's other known columns, the expiry, the strike or moneyness, and `valueName`. */
export function unpivotMatrix(first: CellBatch, matrix: Matrix, valueName: string): (batch: CellBatch) => CellBatch {
  const { labelColumn, valueColumns, hasExpiryRows } = matrix;
  const { file, names, titles } = first.table;
  const repeatedColumn = valueColumns.find((column) => names.indexOf(names[column]) < column);
  if (repeatedColumn !== undefined)
    throw new FileError({ file, column: names[repeatedColumn] }, 'two columns of its matrix have this label');
  const unknownColumns = [...names.keys()].filter(
    (column) => column > labelColumn && !valueColumns.includes(column) && !isKnownName(names[column]),
  );
  const labelText = [names[labelColumn], ...titles.flat()].join(' ');
  const strikeLabels = hasExpiryRows
    ? valueColumns.map((column) => names[column])
    : first.rows.map((cells) => String(cells[labelColumn]));
  const isMoneyness =
    /money/i.test(labelText) || strikeLabels.some((label) => label.includes('%') || ATM_LABEL.test(label));
  const atmLabel = strikeLabels.some((label) => parseLooseNumber(label) > 10) ? 100 : 1;
  const otherColumns = [...names.keys()].filter(
    (column) => column !== labelColumn && isKnownName(names[column]) && !EXPIRY_LABEL.test(names[column]),
  );
  const axisNames = [/\b(?:days|dte)\b/i.test(labelText) ? 'days' : 'expiry', isMoneyness ? 'moneyness' : 'strike'];
  const recordNames = [...otherColumns.map((column) => names[column]), ...axisNames, valueName];
  const header = { names: recordNames, keys: recordNames.map(toColumnKey) };
  const listRecords = (cells: Row): Row[] =>
    valueColumns.map((column) => {
      const [expiry, strike] = hasExpiryRows
        ? [cells[labelColumn], names[column]]
        : [names[column], cells[labelColumn]];
      const strikeCell =
        typeof strike === 'number' ? strike : ATM_LABEL.test(strike) ? atmLabel : strike.replace('%', '');
      return [...otherColumns.map((other) => cells[other]), expiry, strikeCell, cells[column]];
    });
  return (batch) => {
    checkOtherColumns(batch, valueColumns, unknownColumns, 'strike or expiry');
    return {
      table: { ...batch.table, ...header },
      rows: batch.rows.flatMap(listRecords),
      rowNumbers: batch.rowNumbers.flatMap((row) => valueColumns.map(() => row)),
    };
  };
}

/** Prices are monotonic in the strike and grow with the expiry, or they span a range that no smile does. */
export function mayHavePrices({ rows }: CellBatch, { valueColumns, hasExpiryRows }: Matrix): boolean {
  const byRow = rows.map((cells) => valueColumns.map((column) => parseLooseNumber(String(cells[column]))));
  const byColumn = valueColumns.map((_, i) => byRow.map((values) => values[i]));
  const [smiles, terms] = (hasExpiryRows ? [byRow, byColumn] : [byColumn, byRow]).map((lines) =>
    lines.map((values) => values.filter((value) => value > 0)),
  );
  const getRatio = (values: number[]): number =>
    values.reduce((a, b) => Math.max(a, b), 0) / values.reduce((a, b) => Math.min(a, b), Infinity);
  const isMonotonic = (values: number[]): boolean =>
    new Set(values.slice(1).map((value, i) => value > values[i])).size < 2;
  return (
    smiles.some((smile) => getRatio(smile) > 6) ||
    (smiles.every(isMonotonic) && terms.some((term) => getRatio(term) > 1.5))
  );
}
