// Assigns each column of a table to a field, or leaves it unused.
import {
  createInputError,
  type FieldSchemas,
  optional,
  requireArray,
  requireFields,
  requireString,
} from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import { isNullCell } from '../records/cells.ts';
import { toColumnKey } from '../records/header.ts';
import { describeReadOptions, type ReadOptions, type RowBatch, type Table } from '../records/table.ts';
import { AMBIGUOUS_NAMES, type ColumnField, FIELD_NAMES, OPTION_DESCRIPTION } from './column-names.ts';
import { isNumeric, matchExercise, matchSide, matchSideAndType, matchType } from './fields.ts';
import { isContractName, isTicker, matchRowType } from './row-types.ts';

export interface ColumnOptions extends ReadOptions {
  /**
   * Custom column names, such as `{ days: 'Expiry', quantity: 'Net' }`. An empty name leaves the field unassigned. By
   * default the columns are recognised by their headers.
   */
  readonly columns?: Readonly<Partial<Record<ColumnField, string>>>;
  /** Columns to pass through without parsing or validation. None by default. */
  readonly ignoreColumns?: readonly string[];
}

/** A column that was read, by its name in the header. */
export interface UsedColumn {
  /** The column's name in the header. */
  readonly name: string;
  /** The field that was read from it. */
  readonly field: ColumnField | 'tenor' | 'notional';
}

export interface Layout {
  /** The fields that the reader supports. */
  readonly fields: readonly ColumnField[];
  /** Column indices. Where a field has several, their cells must agree. */
  readonly columns: Readonly<Partial<Record<ColumnField, readonly number[]>>>;
  /** The indices of the columns that are neither read nor excluded by an option. */
  readonly unassigned: readonly number[];
}

export const EXPIRY_FIELDS = ['expiry', 'years', 'days'] as const;

/** The rows whose cells decide what a column with an ambiguous name holds. */
const SAMPLE_ROW_COUNT = 10_000;

/** Whether a column of `AMBIGUOUS_NAMES`, by its distinct cells that are not blank, holds the field. */
const COLUMN_TESTS: Readonly<Partial<Record<ColumnField, (cells: string[], key: string) => unknown>>> = {
  type: (cells) => cells.some((text) => matchType(matchSideAndType(text)?.[1] ?? text)),
  // Fidelity's `Type` is Cash or Margin, which is the account's.
  assetClass: (cells) => cells.some((text) => text.length > 1 && ![undefined, 'cash'].includes(matchRowType(text))),
  exercise: ([first]) => first && matchExercise(first),
  side: (cells) => cells.some(matchSide),
  // A number under these names is the underlying's price, or a row index.
  underlying: ([first = '']) => !isNumeric(first),
  symbol: (cells, key) => cells.some((text) => isContractName(text) || (key !== 'ticker' && isTicker(text))),
  // Prose such as `BULL 450 PUT SPREAD` does not start with a ticker.
  description: (cells, key) =>
    cells.some((text) => isContractName(text) || (!/desc|name$/.test(key) && OPTION_DESCRIPTION.test(text))),
};

export function describeColumnOptions(fields: readonly ColumnField[]): FieldSchemas<ColumnOptions> {
  return {
    ...describeReadOptions(),
    columns: optional(requireFields(Object.fromEntries(fields.map((field) => [field, optional(requireString())])))),
    ignoreColumns: optional(requireArray(requireString())),
  };
}

/** `Vol (%)` counts as `vol`, and `Qty #` as `qty`. */
function isListed(key: string, names: string | undefined): boolean {
  return key !== '' && (names?.split(' ').includes(key.replace(/%$|[#*:]/g, '')) ?? false);
}

/** The columns that could hold a field, by their names alone. */
export function findCandidates(field: ColumnField, keys: readonly string[], options: ColumnOptions): number[] {
  const { columns = {}, ignoreColumns = [] } = options;
  const mappedName = columns[field];
  if (mappedName !== undefined)
    return [...keys.keys()].filter((column) => mappedName && keys[column] === toColumnKey(mappedName));
  const excluded = [...ignoreColumns, ...Object.values(columns)].map((name) => name && toColumnKey(name));
  return [...keys.keys()].filter(
    (column) =>
      !excluded.includes(keys[column]) &&
      (isListed(keys[column], FIELD_NAMES[field]) || isListed(keys[column], AMBIGUOUS_NAMES[field])),
  );
}

/** The fields among `required` that no column could hold. */
export function findMissingFields(
  required: readonly ColumnField[],
  keys: readonly string[],
  options: ColumnOptions,
): string[] {
  const hasColumn = (field: ColumnField): boolean => findCandidates(field, keys, options).length > 0;
  return required.filter((field) => !(field === 'expiry' ? EXPIRY_FIELDS.some(hasColumn) : hasColumn(field)));
}

/** The first cell of a column that is not blank, or an empty string. */
export function getSampleCell({ rows }: RowBatch, column: number): string {
  return rows.find((cells) => !isNullCell(cells[column]))?.[column].trim() ?? '';
}

/** A column's distinct cells that are not blank, among the first rows. */
export function listSampleCells({ rows }: RowBatch, column: number): string[] {
  const cells = new Set(rows.slice(0, SAMPLE_ROW_COUNT).map((row) => row[column].trim()));
  return [...cells].filter((text) => !isNullCell(text));
}

/** Resolves ambiguous names from the cells of the file's first batch. */
export function resolveLayout(batch: RowBatch, fields: readonly ColumnField[], options: ColumnOptions): Layout {
  const { keys } = batch.table;
  const unsupportedEntry = Object.entries(options.columns ?? {}).find(
    ([field, name]) => name && !fields.includes(field as ColumnField),
  );
  if (unsupportedEntry)
    throw createInputError(
      TypeError,
      `columns.${unsupportedEntry[0]}`,
      `is not read here: the fields are ${fields.join(', ')}`,
    );
  const namedColumns = findNamedColumns(batch.table, options);
  const candidates = new Map(fields.map((field) => [field, findCandidates(field, keys, options)]));
  const columns: Partial<Record<ColumnField, number[]>> = {};
  const unassigned: number[] = [];
  for (const [column, key] of keys.entries()) {
    const candidateFields = fields.filter((field) => candidates.get(field)?.includes(column));
    const isNamed = namedColumns.includes(column);
    // One column may be named for two fields, as a future's rate and dividend.
    const assigned = isNamed ? candidateFields : selectFields(candidateFields, batch, column);
    for (const field of assigned) columns[field] = [...(columns[field] ?? []), column];
    // Free text stays unassigned too, since it may name an exotic payoff.
    if (assigned.every((field) => field === 'description') && !isNamed && !isOverridden(key, options))
      unassigned.push(column);
  }
  // If no cell parses as a type, assign the likely column so that parsing it reports the error.
  const typeColumn = candidates.get('type')?.find((column) => /type$/.test(keys[column]));
  if (!columns.type && !columns.symbol && !columns.description && unassigned.includes(typeColumn as number)) {
    columns.type = unassigned.splice(unassigned.indexOf(typeColumn as number), 1);
  }
  // If a column is named exactly `vol` or `price`, a synonym such as `iv` or `premium` is a different measurement.
  for (const field of ['vol', 'price'] as const) {
    const exactNameColumns = columns[field]?.filter((column) => isListed(keys[column], field));
    if (exactNameColumns?.length) columns[field] = exactNameColumns;
  }
  return { fields, columns, unassigned };
}

/** The field that a column's name and cells match, if any. Cells such as `Short Put` hold two. */
function selectFields(candidates: readonly ColumnField[], batch: RowBatch, column: number): ColumnField[] {
  const key = batch.table.keys[column];
  const ambiguous = candidates.filter((candidate) => isListed(key, AMBIGUOUS_NAMES[candidate]));
  const cells = ambiguous.length > 0 ? listSampleCells(batch, column) : [];
  const field =
    ambiguous.find((candidate) => COLUMN_TESTS[candidate]?.(cells, key)) ??
    candidates.find((candidate) => isListed(key, FIELD_NAMES[candidate]));
  if (field === 'type' && ambiguous.includes('side') && cells.some(matchSideAndType)) return [field, 'side'];
  return field ? [field] : [];
}

/** Whether the `columns` option has replaced the column of this name. */
function isOverridden(key: string, { columns = {} }: ColumnOptions): boolean {
  return (Object.keys(columns) as ColumnField[]).some(
    (field) => columns[field] !== undefined && (key === field || isListed(key, FIELD_NAMES[field])),
  );
}

function findNamedColumns({ file, keys }: Table, { columns = {}, ignoreColumns = [] }: ColumnOptions): number[] {
  return [...Object.values(columns), ...ignoreColumns].flatMap((name) => {
    const matches = [...keys.keys()].filter((column) => name && keys[column] === toColumnKey(name));
    if (name && matches.length === 0) throw new FileError({ file }, `it has no column named ${quoteText(name)}`);
    return matches;
  });
}

/** Returns the fields that have a value in `given`, none of which may have a column too. */
export function checkGivenFields({ file, names }: Table, { columns }: Layout, given: object): string[] {
  const fields = Object.entries(given).flatMap(([field, value]) => (value === undefined ? [] : [field as ColumnField]));
  for (const field of fields) {
    const [column] = (field === 'expiry' ? EXPIRY_FIELDS : [field]).flatMap((candidate) => columns[candidate] ?? []);
    if (column === undefined) continue;
    throw new FileError({ file, column: names[column] }, `the ${field} is also given for all rows; remove one`);
  }
  return fields;
}

/** The used and unused columns of a batch. */
export interface ColumnUsage {
  /** The columns that were read, in the header's order. */
  readonly usedColumns: readonly UsedColumn[];
  /** The names of the columns that are only passed through. */
  readonly unusedColumns: readonly string[];
}

export function describeUsage({ names }: Table, { fields, columns }: Layout): ColumnUsage {
  const fieldsByColumn = names.map((_, column) => fields.filter((field) => columns[field]?.includes(column)));
  return {
    usedColumns: names.flatMap((name, column) => fieldsByColumn[column].map((field) => ({ name, field }))),
    unusedColumns: names.filter((_, column) => fieldsByColumn[column].length === 0),
  };
}

/** Each field's first column. `expiryColumn` is the one that the expiry was taken from. */
export function getPrimaryColumns({ columns }: Layout, expiryColumn: number | undefined): Record<string, number> {
  const { expiry, years, days, ...others } = columns;
  const entries = Object.entries(others).map(([field, [column]]) => [field, column]);
  return Object.fromEntries(expiryColumn === undefined ? entries : [...entries, ['expiry', expiryColumn]]);
}
