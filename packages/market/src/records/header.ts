import type { Message } from '@surr/kernel';
import type { Cell, Projection, Row } from '../tables/sheet.ts';
import type { Table } from './table.ts';

/** A candidate header, with the rows under it. */
export interface TableSample {
  readonly names: readonly string[];
  readonly rows: readonly Row[];
}

/** The position of a row relative to the table above it. */
export interface RowContext {
  readonly table: Table;
  /** The annotations since the last data row. */
  readonly annotations: readonly (readonly string[])[];
  /** Whether there is a blank row since the last data row. */
  readonly isAfterBlank: boolean;
}

/** The kind of table that a reader expects. */
export interface TableKind {
  /** Completes "it is not ...". */
  readonly description: string;
  /** Appended to that message. */
  readonly advice?: Message | string;
  readonly maxRowCount: number;
  /** The required columns that are not in `keys`. */
  findMissingColumns(keys: readonly string[], sample?: TableSample): string[];
  /** The numeric columns, from which the decimal mark is inferred. */
  findNumericColumns(keys: readonly string[], sample?: TableSample): number[];
  /** For formats that can skip the other columns. Defaults to all. */
  isUsedColumn?(name: string): boolean;
  /** The columns that are used of the last batch's table, if the cells of the others need not be parsed. */
  getProjection?(): Projection | undefined;
  /** Of several sheets, only those of the highest rank are read. */
  rankTable?(sample: TableSample): number;
  /** Columns that may be omitted at the end of a row. */
  readonly optionalTrailingColumns?: readonly string[];
  /** Whether a sheet whose columns are a subset of another's has rows of its own, and is not a summary. */
  readonly readsEverySheet?: boolean;
  /** Whether a header may span several rows. */
  readonly hasSubheaders?: boolean;
  /**
   * Whether a non-blank row is a title, a footer or a row of another table. If set, a file may have several tables of
   * this kind, in one sheet or several.
   */
  isAnnotation?(cells: Row, context: RowContext): boolean;
}

export interface Header {
  readonly names: readonly string[];
  /** The indices of its first row, and of the row after its last. */
  readonly start: number;
  readonly end: number;
  readonly missing: readonly string[];
}

export const MAX_TITLE_ROW_COUNT = 50;
const MAX_SUBHEADER_COUNT = 3;
const SAMPLE_ROW_COUNT = 20;

/** A column's name without case, spaces or punctuation, and without the `.1` that pandas adds to a repeated name. */
export function toColumnKey(name: string): string {
  return name.toLowerCase().replace(/\.\d\d?$|[\s_\-./()[\]]/g, '');
}

export function isBlank(cell: Cell | undefined): boolean {
  return String(cell ?? '').trim() === '';
}

/** The cells as text, without the trailing blank ones. */
export function trimRow(cells: Row): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => !isBlank(cell)) + 1).map(String);
}

/** Whether a row has text, but no number or date. Tenors such as 3M are text. */
export function isLabelRow(cells: Row = []): boolean {
  const isValue = (cell: Cell): boolean => /^[\s$€£¥(+.-]*\d(?!\d*\s*[dwmy][a-z]*\s*$)/i.test(String(cell));
  return !cells.some(isValue) && !cells.every(isBlank);
}

/** The first complete header among the leading rows, or else the one that lacks the fewest columns. */
export function findHeader(rows: readonly Row[], kind: TableKind, isKeyed = false): Header {
  if (isKeyed) return matchHeader(rows, 0, { ...kind, hasSubheaders: false });
  let closest: Header = { names: [], start: -1, end: 0, missing: kind.findMissingColumns([]) };
  for (let index = 0; index < rows.length; index++) {
    if (index > MAX_TITLE_ROW_COUNT && !kind.isAnnotation) break;
    if (index > MAX_TITLE_ROW_COUNT && !isLabelRow(rows[index])) continue;
    const header = matchHeader(rows, index, kind);
    if (header.missing.length === 0) return header;
    if (header.missing.length < closest.missing.length) closest = header;
  }
  return closest;
}

/** Tries row `start` as a header. With `hasSubheaders`, adjacent rows of labels may complete its names. */
export function matchHeader(rows: readonly Row[], start: number, kind: TableKind): Header {
  const getNames = (cells: Row = []): string[] => trimRow(cells).map((name) => name.trim());
  const names = getNames(rows[start]);
  let end = start + 1;
  let candidates = [names];
  if (kind.hasSubheaders) {
    while (end <= start + MAX_SUBHEADER_COUNT && isLabelRow(rows[end]) && isLabelRow(names)) end++;
    const above = isLabelRow(rows[start - 1]) ? getNames(rows[start - 1]) : [];
    // pandas writes a row for each level of the columns' names, and then a row with only the index's name.
    const indexNames = end > start + 1 ? getNames(rows[end - 1]) : [];
    const indexed = indexNames.length < names.length ? [...indexNames, ...names.slice(indexNames.length)] : names;
    const isLevel = above.length === names.length && above.slice(indexNames.length || 1).every(Boolean);
    const joined = indexed.map((name, column) =>
      column < indexNames.length ? name : `${above[column]} ${name}`.trim(),
    );
    // A spreadsheet's merged cell has its text in the upper row only.
    const merged = names.map((name, column) => name || (above[column] ?? ''));
    candidates = [...(isLevel ? [joined] : []), names, indexed, merged];
  }
  const sampleRows = rows.slice(start + 1, end + SAMPLE_ROW_COUNT);
  let closest: Header | undefined;
  for (const candidate of new Map(candidates.map((cells) => [cells.join(), cells])).values()) {
    const missing = kind.findMissingColumns(candidate.map(toColumnKey), { names: candidate, rows: sampleRows });
    if (!closest || missing.length < closest.missing.length) closest = { names: candidate, start, end, missing };
    if (missing.length === 0) break;
  }
  return closest as Header;
}
