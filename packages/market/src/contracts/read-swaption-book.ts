import {
  adviseOption,
  checkFields,
  composeMessage,
  type FieldSchemas,
  optional,
  requireArray,
  requireFields,
  requireString,
  splitWords,
} from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import { isNullCell } from '../records/cells.ts';
import { type TableKind, toColumnKey } from '../records/header.ts';
import { type Records, readTable } from '../records/read-records.ts';
import {
  createCellError,
  describeReadOptions,
  joinBatches,
  type ReadOptions,
  type RowBatch,
} from '../records/table.ts';
import { type DateOptions, describeDateOptions } from '../time/dates.ts';
import { checkStamp } from '../time/stamps.ts';
import { DESCRIPTIVE_NAME, FIELD_NAMES } from './column-names.ts';
import { createDateReader, isDate } from './expiry-dates.ts';
import { type CellParser, createNumberParser, parseSide } from './fields.ts';
import { type ColumnUsage, getSampleCell } from './layout.ts';
import { applySides, readWordColumn } from './read-columns.ts';
import type { ReadRows } from './results.ts';

const SWAPTION_FIELD_NAMES = {
  type: 'type swaptiontype optiontype payerreceiver payreceive payrec',
  expiry: 'expiry expiration expirydate expirationdate optionexpiry optiontenor optionterm expiryyears',
  tenor: 'tenor swaptenor underlyingtenor swapterm swaplength tail tenoryears',
  strike: 'strike k strikerate fixedrate',
  exercise: `${FIELD_NAMES.exercise} style`,
  notional: 'notional notionalamount notionalvalue nominal principal',
  side: `${FIELD_NAMES.side} position`,
} as const;
type Field = keyof typeof SWAPTION_FIELD_NAMES;

export interface SwaptionBookOptions extends ReadOptions, DateOptions {
  /** Custom column names, such as `{ notional: 'Size' }`. By default the columns are recognised by their headers. */
  readonly columns?: Readonly<Partial<Record<Field, string>>>;
  /** Columns to pass through without parsing or validation. None by default. */
  readonly ignoreColumns?: readonly string[];
  /** The fit's date, as `2024-01-05`. Required if an expiry is a date. */
  readonly valuationDate?: string;
}

/** Swaptions, in the form that a fit values. */
export interface SwaptionBookFile extends ReadRows, ColumnUsage {
  /** The parsed fields, with an element for each row. */
  readonly contracts: {
    /** Whether the holder may pay or receive the fixed rate. */
    readonly type: readonly ('payer' | 'receiver')[];
    /** The time to expiry, in years. */
    readonly expiry: Float64Array;
    /** The length of the underlying swap, in years. */
    readonly tenor: Float64Array;
    /** NaN at the money. */
    readonly strike?: Float64Array;
    /** The exercise style of each row. Absent if the file has no such column. */
    readonly exercise?: readonly ('european' | 'bermudan')[];
    /** Negative where the side is sell or short. 1 if the file has no such column. */
    readonly notional: Float64Array;
  };
}

const FIELDS = Object.keys(SWAPTION_FIELD_NAMES) as Field[];
const MAX_ROW_COUNT = 100_000;
/** Terms of the swap that `DESCRIPTIVE_NAME` would accept by their last word. */
const SWAP_TERM_NAME =
  /\b(start|effective|end|maturity|termination|exercise|lockout|call|notice|strike|notional|side)\b/;
const NOTIONAL_UNITS: Readonly<Record<string, number>> = { k: 1e3, m: 1e6, mm: 1e6, bn: 1e9 };

function describeOptions(): FieldSchemas<SwaptionBookOptions> {
  return {
    ...describeReadOptions(),
    ...describeDateOptions(),
    columns: optional(requireFields(Object.fromEntries(FIELDS.map((field) => [field, optional(requireString())])))),
    ignoreColumns: optional(requireArray(requireString())),
    valuationDate: optional(requireString()),
  };
}

/** Reads a table of up to 100,000 swaptions. An invalid cell throws a `FileError` that names its row and column. */
export async function readSwaptionBook(source: Records, options: SwaptionBookOptions = {}): Promise<SwaptionBookFile> {
  const { columns: mappedNames = {}, ignoreColumns = [] } = checkFields('options', options, describeOptions);
  const ignoredKeys = ignoreColumns.map(toColumnKey);
  const findColumn = (keys: readonly string[], field: Field): number => {
    const mappedName = mappedNames[field];
    const names = mappedName === undefined ? SWAPTION_FIELD_NAMES[field].split(' ') : [toColumnKey(mappedName)];
    return keys.findIndex((key) => names.includes(key.replace(/%$/, '')) && !ignoredKeys.includes(key));
  };
  const required = [...new Set(['type', 'expiry', 'tenor', ...Object.keys(mappedNames)] as Field[])];
  const kind: TableKind = {
    description: 'a book of swaptions',
    maxRowCount: MAX_ROW_COUNT,
    findMissingColumns: (keys) => required.filter((field) => findColumn(keys, field) < 0),
    findNumericColumns: (keys) => FIELDS.map((field) => findColumn(keys, field)).filter((column) => column >= 0),
  };
  const batch = joinBatches(await Array.fromAsync(readTable(source, kind, options)));
  const { file, names, keys } = batch.table;
  const absentName = ignoreColumns.find((name) => !keys.includes(toColumnKey(name)));
  if (absentName !== undefined) throw new FileError({ file }, `it has no column named ${quoteText(absentName)}`);
  const entries = FIELDS.map((field) => [field, findColumn(keys, field)] as const).filter(([, column]) => column >= 0);
  const unused = [...names.keys()].filter((column) => !entries.some(([, used]) => used === column));
  for (const column of unused) if (!ignoredKeys.includes(keys[column])) checkUnusedColumn(batch, column);
  const columns = Object.fromEntries(entries);
  return {
    ...batch,
    columns,
    contracts: readSwaptionColumns(batch, columns, options),
    usedColumns: entries.toSorted((a, b) => a[1] - b[1]).map(([field, column]) => ({ name: names[column], field })),
    unusedColumns: unused.map((column) => names[column]),
  };
}

/** A swap has too many terms to list, so only a label or a reported figure is passed through. */
function checkUnusedColumn(batch: RowBatch, column: number): void {
  const words = splitWords(batch.table.names[column]).trim();
  const isCurrency = /^(currency|ccy)$/.test(words);
  if (isCurrency) checkSingleCurrency(batch, column);
  if (isCurrency || words === '' || (DESCRIPTIVE_NAME.test(words) && !SWAP_TERM_NAME.test(words))) return;
  const index = batch.rows.findIndex((cells) => !isNullCell(cells[column]));
  if (index < 0) return;
  const problem = composeMessage`may change the value, and is not a term of a swaption here; if the column does not matter, list it in ${adviseOption('ignoreColumns')}`;
  throw createCellError(batch, index, column, problem);
}

/** A fit has one curve, and the values of the rows are added up. */
function checkSingleCurrency(batch: RowBatch, column: number): void {
  const currencies = batch.rows.map((cells) => (isNullCell(cells[column]) ? '' : cells[column].trim().toUpperCase()));
  const first = currencies.find(Boolean);
  const index = currencies.findIndex((currency) => currency !== '' && currency !== first);
  if (index >= 0) throw createCellError(batch, index, column, `is not ${first}; a book must have one currency`);
}

const parseSwaptionType: CellParser<'payer' | 'receiver'> = (text, createError) => {
  if (/^\s*(p|pay(er)?s?)\s*$/i.test(text)) return 'payer';
  if (/^\s*(r|rec|receiver?s?)\s*$/i.test(text)) return 'receiver';
  throw createError('must be payer or receiver');
};

const parseSwaptionExercise: CellParser<'european' | 'bermudan'> = (text, createError) => {
  if (/^\s*(e|euro(pean)?)\s*$/i.test(text)) return 'european';
  if (/^\s*(b|berm(udan?)?)\s*$/i.test(text)) return 'bermudan';
  throw createError('must be European or Bermudan');
};

function readSwaptionColumns(
  batch: RowBatch,
  columns: Readonly<Record<string, number>>,
  options: SwaptionBookOptions,
): SwaptionBookFile['contracts'] {
  const { decimalMark, keys } = batch.table;
  const readField = <Value>(field: Field, parse: CellParser<Value>): Value[] | undefined =>
    field in columns ? readWordColumn(batch, columns[field], parse) : undefined;
  const parseRate = createNumberParser('rate', decimalMark, keys[columns.strike]?.endsWith('%'));
  const parseCount = createNumberParser('quantity', decimalMark);
  const strikes = readField('strike', (text, createError) =>
    /^\s*atmf?\s*$/i.test(text) ? Number.NaN : parseRate(text, createError),
  );
  const notionals = readField('notional', (text, createError) => {
    const [suffix = '', unit = ''] = /(?<=\d) ?(k|mm?|bn)(?=\)?\s*$)/i.exec(text) ?? [];
    return parseCount(text.replace(suffix, ''), createError) * (NOTIONAL_UNITS[unit.toLowerCase()] ?? 1);
  });
  const exercise = readField('exercise', parseSwaptionExercise);
  const notional = Float64Array.from(notionals ?? batch.rows.map(() => 1));
  return {
    type: readWordColumn(batch, columns.type, parseSwaptionType),
    expiry: readExpiryYears(batch, columns.expiry, options),
    tenor: Float64Array.from(readWordColumn(batch, columns.tenor, createNumberParser('years', decimalMark))),
    ...(strikes && { strike: Float64Array.from(strikes) }),
    ...(exercise && { exercise }),
    notional: applySides(batch, columns.side, readField('side', parseSide) ?? [], notional),
  };
}

function readExpiryYears(
  batch: RowBatch,
  column: number,
  { dateOrder, valuationDate }: SwaptionBookOptions,
): Float64Array {
  const parseYears = createNumberParser('years', batch.table.decimalMark);
  if (!isDate(getSampleCell(batch, column))) return Float64Array.from(readWordColumn(batch, column, parseYears));
  if (valuationDate === undefined)
    throw createCellError(batch, 0, column, 'must be in years, since the fit has no date');
  const { day: valuationDay } = checkStamp('valuationDate', valuationDate);
  const { days } = createDateReader(column, dateOrder, valuationDay)(batch);
  const index = days.findIndex((day) => day < valuationDay);
  if (index >= 0) throw createCellError(batch, index, column, `is before the fit's date, ${valuationDate}`);
  return days.map((day) => (day - valuationDay) / 365);
}
