import {
  checkFields,
  createIntegerRule,
  type FieldSchemas,
  optional,
  positive,
  requireColumn,
  requireFunction,
  requireMatch,
  requireNumber,
  requireString,
} from '@surr/kernel';
import { FileError } from '../file-error.ts';
import type { InstrumentType } from '../instruments/instrument.ts';
import { createInstrumentParser } from '../instruments/parse-instrument.ts';
import { isNullCell } from '../records/cells.ts';
import type { Records } from '../records/read-records.ts';
import { createCellError, type RowBatch } from '../records/table.ts';
import type { Exercise } from '../snapshot.ts';
import { getDateParts } from '../time/clock.ts';
import { type DateOptions, describeDateOptions } from '../time/dates.ts';
import { parseDay, parseStamp } from '../time/stamps.ts';
import { joinToRowCount, MAX_SINGLE_BATCH_ROW_COUNT, MAX_STREAMED_ROW_COUNT, splitBatch } from './batches.ts';
import { checkSettlements, type InstrumentNames, NAME_FIELDS } from './book-names.ts';
import { createRowClassifier, type PositionRows, type RowFilter, type SkippedRow } from './book-rows.ts';
import { readBookTables } from './book-tables.ts';
import { createSizeReader, readExpiries, readStrikes } from './book-terms.ts';
import type { ColumnField } from './column-names.ts';
import { createExpiryReader } from './expiries.ts';
import { parseExercise } from './fields.ts';
import {
  type ColumnOptions,
  type ColumnUsage,
  checkGivenFields,
  describeColumnOptions,
  describeUsage,
  EXPIRY_FIELDS,
  getPrimaryColumns,
  type Layout,
  resolveLayout,
} from './layout.ts';
import { POSITION_FIELDS, type PositionSizes, readWords } from './read-columns.ts';
import type { ReadRows } from './results.ts';
import { isContractName } from './row-types.ts';
import { createUnusedColumnCheck } from './unused-columns.ts';

/** A term that a row does not have is `''` or NaN, and so is one that takes the fit's or the exchange's default. */
export type BookColumns = PositionSizes &
  InstrumentNames & {
    /** The instrument type of each row. */
    readonly type: readonly InstrumentType[];
    /** The strike of each row. */
    readonly strike: Float64Array;
    /** Years, ISO dates or ISO instants. */
    readonly expiry: ArrayLike<number | string>;
    /** The exercise style of each row. Absent if the file states none. */
    readonly exercise?: readonly (Exercise | '')[];
  };

/** Positions in options and their hedges, in the form that a fit values. */
export interface BookFile extends ReadRows, ColumnUsage {
  /** The parsed fields, with an element for each row. */
  readonly contracts: BookColumns;
}

export interface BookOptions extends ColumnOptions, DateOptions, RowFilter {
  /**
   * The fit's date, as `2024-01-05`. Used to validate a day count against an expiry date, to exclude `yearFirst`, and
   * for the decade of a future such as `ESH4`. By default these checks are skipped.
   */
  readonly valuationDate?: string;
  /**
   * The units of the underlying in one contract, for a file with no such column. It does not apply to a stock, or to a
   * future whose size is built in. By default, the exchange's for a listed symbol, and otherwise 1.
   */
  readonly multiplier?: number;
}

export interface BookBatchOptions extends BookOptions {
  /** The maximum count of rows in a batch. Default 4096. */
  readonly batchSize?: number;
}

/** Where a column's cells suit several fields, the first applies. */
const FIELDS: readonly ColumnField[] = [
  ...(['type', 'strike', 'exercise', 'assetClass', 'settlement', 'detail'] as const),
  ...EXPIRY_FIELDS,
  ...POSITION_FIELDS,
  ...(['root', 'symbol', 'underlying', 'description'] as const),
];
const DEFAULT_BATCH_SIZE = 4096;

function describeOptions(): FieldSchemas<BookOptions> {
  return {
    ...describeColumnOptions(FIELDS),
    ...describeDateOptions(),
    valuationDate: optional(
      requireMatch('a date like 2024-01-05', (value) => typeof value === 'string' && !!parseStamp(value)),
    ),
    multiplier: optional(requireNumber(positive)),
    underlying: optional(requireColumn(requireString())),
    onSkippedRow: optional(requireFunction()),
  };
}

function describeBatchOptions(): FieldSchemas<BookBatchOptions> {
  return { ...describeOptions(), batchSize: optional(requireNumber(createIntegerRule(1))) };
}

/** Reads a whole file of positions. An invalid cell throws a `FileError` that names its row and column. */
export async function readBook(
  source: Records,
  options: BookOptions = {},
): Promise<BookFile & { readonly skippedRows: readonly SkippedRow[] }> {
  checkFields('options', options, describeOptions);
  const skippedRows: SkippedRow[] = [];
  const onSkippedRow = (row: SkippedRow): void => {
    skippedRows.push(row);
    options.onSkippedRow?.(row);
  };
  const batches = parseBatches(source, { ...options, onSkippedRow }, Infinity, MAX_SINGLE_BATCH_ROW_COUNT);
  const [book] = await Array.fromAsync(batches);
  return { ...book, skippedRows: skippedRows.sort((a, b) => a.row - b.row) };
}

/** Streams the rows of `readBook` in constant memory. */
export async function* readBookBatches(source: Records, options: BookBatchOptions = {}): AsyncGenerator<BookFile> {
  const { batchSize = DEFAULT_BATCH_SIZE } = checkFields('options', options, describeBatchOptions);
  // Joining to the full size would leave a few rows over, for a batch of their own.
  for await (const batch of parseBatches(source, options, batchSize / 4, MAX_STREAMED_ROW_COUNT)) {
    for (const [part] of splitBatch(batch, batchSize)) yield part;
  }
}

/** Yields at least one batch, and none that is empty. */
async function* parseBatches(
  source: Records,
  options: BookOptions,
  minRowCount: number,
  maxRowCount: number,
): AsyncGenerator<BookFile> {
  let parseBatch: ((batch: RowBatch) => BookFile) | undefined;
  let [file, isEmpty] = ['', true];
  for await (const batch of joinToRowCount(readBookTables(source, maxRowCount, options), minRowCount)) {
    parseBatch ??= createBookParser(batch, options);
    file = batch.table.file;
    const book = parseBatch(batch);
    if (book.rows.length === 0) continue;
    isEmpty = false;
    yield book;
  }
  if (!isEmpty) return;
  throw new FileError(
    { file },
    `it has no position${options.underlying === undefined ? '' : ` in ${[options.underlying].flat().join(' or ')}`}`,
  );
}

function createBookParser(firstBatch: RowBatch, options: BookOptions): (batch: RowBatch) => BookFile {
  const { dateOrder, valuationDate, multiplier } = options;
  const { table } = firstBatch;
  const valuationDay = valuationDate === undefined ? undefined : parseDay(valuationDate);
  const parseInstrument = createInstrumentParser(valuationDay && getDateParts(valuationDay).year);
  const fullLayout = resolveLayout(firstBatch, FIELDS, options);
  const checkUnusedColumns = createUnusedColumnCheck(
    table,
    fullLayout,
    checkGivenFields(table, fullLayout, { multiplier }),
  );
  const classifyRows = createRowClassifier(firstBatch, fullLayout, parseInstrument, options);
  const firstPositions = classifyRows(firstBatch);
  checkHasContracts(firstPositions, fullLayout, firstBatch);
  const layout = omitRedundantDays(fullLayout, firstPositions);
  const sample = firstPositions.types.length > 0 ? firstPositions.batch : firstBatch;
  const expiries = createExpiryReader(sample, layout, { dateOrder, valuationDay });
  const readSizes = createSizeReader(layout, multiplier);
  const description = { columns: getPrimaryColumns(layout, expiries?.column), ...describeUsage(table, layout) };

  return (rows) => {
    const positions = rows === firstBatch ? firstPositions : classifyRows(rows);
    const { batch, types, names } = positions;
    checkUnusedColumns(batch);
    const terms = { type: types, strike: readStrikes(positions, layout), expiry: readExpiries(positions, expiries) };
    const exercise = readWords('exercise', batch, layout, (text, createError) =>
      isNullCell(text) ? '' : parseExercise(text, createError),
    );
    checkSettlements(batch, layout, names, parseInstrument);
    const contracts = { ...terms, ...(exercise && { exercise }), ...readSizes(positions), ...names };
    return { ...batch, ...description, contracts };
  };
}

/** Tickers and quantities alone may be options whose terms are in columns with unknown names. */
function checkHasContracts({ batch, types }: PositionRows, { columns }: Layout, { rows }: RowBatch): void {
  if (columns.type || columns.assetClass || types.length === 0 || types.some((type) => type !== 'stock')) return;
  const [column] = [...NAME_FIELDS, 'description' as const].flatMap((field) => columns[field] ?? []);
  if (rows.some((cells) => cells.some(isContractName))) return;
  const problem =
    'is not an option symbol like SPXW240315P04500000, and no column holds the type; for shares, add a type of stock';
  throw createCellError(batch, 0, column, problem);
}

/** Beside symbols, the days to expiry count from the day of the export, which need not be the fit's. */
function omitRedundantDays(layout: Layout, { types, instruments }: PositionRows): Layout {
  const { days, ...columns } = layout.columns;
  return types.every((type, index) => type === 'stock' || instruments[index]?.type) ? { ...layout, columns } : layout;
}
