import {
  checkFields,
  createInputError,
  createIntegerRule,
  type FieldSchemas,
  formatValue,
  optional,
  requireBoolean,
  requireChoice,
  requireFields,
  requireMatch,
  requireNumber,
} from '@surr/kernel';
import type { ContractColumns } from '@surr/pricing';
import { FileError } from '../file-error.ts';
import type { TableKind } from '../records/header.ts';
import { type Records, readTable } from '../records/read-records.ts';
import type { RowBatch } from '../records/table.ts';
import { joinToRowCount, MAX_SINGLE_BATCH_ROW_COUNT, MAX_STREAMED_ROW_COUNT } from './batches.ts';
import type { ColumnField } from './column-names.ts';
import { createExpiryReader } from './expiries.ts';
import { isDate } from './expiry-dates.ts';
import {
  createNumberParser,
  type ErrorFactory,
  isTotalLabel,
  matchType,
  type NumberField,
  parseExercise,
  parseType,
} from './fields.ts';
import {
  type ColumnOptions,
  type ColumnUsage,
  checkGivenFields,
  describeColumnOptions,
  describeUsage,
  findCandidates,
  findMissingFields,
  getPrimaryColumns,
  getSampleCell,
  type Layout,
  resolveLayout,
} from './layout.ts';
import {
  POSITION_FIELDS,
  type PositionSizes,
  readNumbers,
  readPositions,
  readWords,
  selectRows,
} from './read-columns.ts';
import { createUnusedColumnCheck } from './unused-columns.ts';

/** The additional field of a row: a vol to price at, or a price to invert. */
export type Quantity = 'vol' | 'price';

type Field = 'type' | 'exercise' | NumberField;

/** Columns that the plural functions of `@surr/pricing` take as they are. A `price` is NaN where its cell is empty. */
export type Contracts<Extra extends Quantity = never> = ContractColumns<Extra>;

export interface ContractBatch<Extra extends Quantity = never> extends RowBatch, ColumnUsage {
  /** The parsed fields, with an element for each row. */
  readonly contracts: Contracts<Extra>;
  /** Empty with `quantity: 'price'`, since a position's size does not change its implied vol. */
  readonly positions: PositionSizes;
  /** The column of each field that the file has. */
  readonly columns: Readonly<Partial<Record<ColumnField, number>>>;
}

export interface ContractOptions<Extra extends Quantity = never> extends ColumnOptions {
  /** Also reads each contract's `vol` or its `price`. Neither by default. */
  readonly quantity?: Extra;
  /** Values for every row, in the format of cells, for the fields that have no column. None by default. */
  readonly given?: Readonly<Partial<Record<Field, string | number>>>;
  /**
   * Reads the whole file as one batch, for engines that share work between the contracts of an expiry. False by
   * default.
   */
  readonly oneBatch?: boolean;
  /** Joins batches until they have this many rows or 4 MB of text. 1 by default. */
  readonly minBatchSize?: number;
}

type SingleContractOptions<Extra extends Quantity> = Pick<ContractOptions<Extra>, 'quantity' | 'given'>;

const FIELDS = ['type', 'spot', 'strike', 'expiry', 'vol', 'price', 'rate', 'dividend', 'exercise'] as const;
const DEFAULTS: NonNullable<ContractOptions['given']> = { rate: 0, dividend: 0 };
const WORD_PARSERS = { type: parseType, exercise: parseExercise };

function describeSingleOptions(): FieldSchemas<SingleContractOptions<Quantity>> {
  const cell = requireMatch('a string or a number', (value) => ['string', 'number'].includes(typeof value));
  return {
    quantity: optional(requireChoice(['vol', 'price'])),
    given: optional(requireFields(Object.fromEntries(FIELDS.map((field) => [field, optional(cell)])))),
  };
}

function describeOptions(): FieldSchemas<ContractOptions<Quantity>> {
  return {
    ...describeSingleOptions(),
    ...describeColumnOptions([...FIELDS, 'years', 'days', ...POSITION_FIELDS]),
    oneBatch: optional(requireBoolean()),
    minBatchSize: optional(requireNumber(createIntegerRule(1))),
  };
}

/** Streams a table of options. An invalid cell throws a `FileError` that names its row and column. */
export async function* readContracts<Extra extends Quantity = never>(
  source: Records,
  options: ContractOptions<Extra> = {},
): AsyncGenerator<ContractBatch<Extra>> {
  const { oneBatch, minBatchSize = 1 } = checkFields<ContractOptions<Quantity>>('options', options, describeOptions);
  const numberFields = selectFields(options).filter((field) => !(field in WORD_PARSERS));
  const kind: TableKind = {
    description: 'a table of contracts',
    maxRowCount: oneBatch ? MAX_SINGLE_BATCH_ROW_COUNT : MAX_STREAMED_ROW_COUNT,
    findMissingColumns: (keys) => findMissingFields(findRequiredFields(options), keys, options),
    findNumericColumns: (keys) =>
      ([...numberFields, 'years', 'days'] as const).flatMap((field) => findCandidates(field, keys, options)),
  };
  let parseBatch: ((batch: RowBatch) => ContractBatch<Extra>) | undefined;
  for await (const batch of joinToRowCount(
    omitTotals(readTable(source, kind, options)),
    oneBatch ? Infinity : minBatchSize,
  )) {
    parseBatch ??= createContractParser(batch, options);
    yield parseBatch(batch);
  }
}

/** A spreadsheet's last row may add up the others. */
async function* omitTotals(batches: AsyncIterable<RowBatch>): AsyncGenerator<RowBatch> {
  for await (const batch of batches) {
    const { rows } = batch;
    const last = rows[rows.length - 1];
    const isTotal = rows.length > 1 && last.some(isTotalLabel) && !last.some(matchType);
    yield isTotal ? selectRows(batch, [...rows.keys()].slice(0, -1)) : batch;
  }
}

/** One contract from `given` alone, as columns of length 1. */
export function parseContract<Extra extends Quantity = never>(options: SingleContractOptions<Extra>): Contracts<Extra> {
  checkFields<SingleContractOptions<Quantity>>('options', options, describeSingleOptions);
  const missing = findRequiredFields(options);
  if (missing.length > 0) throw new TypeError(`the contract lacks its ${missing.join(', ')}`);
  return collectColumns(selectFields(options), (field) => repeatGivenValue(field, options.given, 1));
}

function selectFields({ quantity, given }: SingleContractOptions<Quantity>): Field[] {
  const unread: Field[] = (['vol', 'price'] as const).filter((field) => field !== quantity);
  const unreadGiven = unread.find((field) => given?.[field] !== undefined);
  if (unreadGiven) throw createInputError(TypeError, `given.${unreadGiven}`, `needs quantity: '${unreadGiven}'`);
  return FIELDS.filter((field) => !unread.includes(field));
}

/** The fields that need a column. */
function findRequiredFields(options: SingleContractOptions<Quantity>): Field[] {
  return selectFields(options).filter(
    (field) => field !== 'exercise' && (options.given?.[field] ?? DEFAULTS[field]) === undefined,
  );
}

function collectColumns<Extra extends Quantity>(
  fields: Field[],
  getColumn: (field: Field) => unknown,
): Contracts<Extra> {
  return Object.fromEntries(fields.map((field) => [field, getColumn(field)]).filter(([, column]) => column));
}

function createContractParser<Extra extends Quantity>(
  firstBatch: RowBatch,
  options: ContractOptions<Extra>,
): (batch: RowBatch) => ContractBatch<Extra> {
  const { table } = firstBatch;
  const { given = {} } = options;
  const fields = selectFields(options);
  const columnFields = [...fields, 'years', 'days', ...(options.quantity === 'price' ? [] : POSITION_FIELDS)] as const;
  const layout = omitRedundantDates(firstBatch, resolveLayout(firstBatch, columnFields, options));
  const checkUnusedColumns = createUnusedColumnCheck(table, layout, checkGivenFields(table, layout, given));
  const expiries = createExpiryReader(firstBatch, layout);
  const description = { columns: getPrimaryColumns(layout, expiries?.column), ...describeUsage(table, layout) };
  const missing = findRequiredFields(options).find((field) => !(field in description.columns));
  if (missing) throw new FileError({ file: table.file }, `no column holds the ${missing}`);

  function readField(field: Field, batch: RowBatch): unknown {
    if (field === 'expiry') return expiries?.read(batch);
    if (field === 'type' || field === 'exercise') return readWords<string>(field, batch, layout, WORD_PARSERS[field]);
    return readNumbers(field, batch, layout);
  }

  return (batch) => {
    checkUnusedColumns(batch);
    const contracts = collectColumns<Extra>(
      fields,
      (field) => readField(field, batch) ?? repeatGivenValue(field, given, batch.rows.length),
    );
    return { ...batch, ...description, contracts, positions: readPositions(batch, layout) };
  };
}

/** With no valuation date, an expiry date column is unused if there is also a column of years or days. */
function omitRedundantDates(batch: RowBatch, layout: Layout): Layout {
  const { expiry = [], ...others } = layout.columns;
  const spans = expiry.filter((column) => !isDate(getSampleCell(batch, column)));
  if (spans.length > 0) return { ...layout, columns: { ...others, expiry: spans } };
  return others.years || others.days ? { ...layout, columns: others } : layout;
}

function repeatGivenValue(field: Field, given: ContractOptions['given'], length: number): unknown {
  const value = given?.[field] ?? DEFAULTS[field];
  if (value === undefined) return undefined;
  const text = String(value);
  const createError: ErrorFactory = (problem) =>
    createInputError(RangeError, field, `${formatValue(value)} ${problem}`);
  if (field === 'type' || field === 'exercise') return new Array(length).fill(WORD_PARSERS[field](text, createError));
  // With no other cell to determine the decimal mark, 1,234 is ambiguous.
  if (text.includes(',')) throw createError('must have a decimal point and no commas');
  const number = createNumberParser(field, '.')(text, createError);
  if (Number.isNaN(number)) throw createError('is not a number');
  return new Float64Array(length).fill(number);
}
