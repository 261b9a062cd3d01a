// Resolves each row of a book to a contract on the fit's underlying, or on VIX.
import { checkFields, createInputError, formatValue, getBroadcastLength } from '@surr/kernel';
import type { Exercise, InstrumentType } from '@surr/market';
import { createNameResolver, isVixIndex, type RowNames } from './book-names.ts';
import { BOOK_FIELD_RULES, type Book, checkBookLayout, describeBook, MAX_EXPIRY } from './book-schema.ts';
import { getCalendar, type Listings } from './calendar.ts';
import { getElement, getErrorIndex } from './columns.ts';
import type { ValuationContext } from './context.ts';

export { listRoots } from './book-names.ts';
export { type Book, MAX_EXPIRY } from './book-schema.ts';

/** An `expired` option or future settled before the fit's valuation time. */
export const ContractKind = { option: 0, expired: 1, stock: 2, future: 3 } as const;
export type ContractKindName = keyof typeof ContractKind;
export const CONTRACT_KIND_NAMES: readonly ContractKindName[] = ['option', 'expired', 'stock', 'future'];

/** A checked book, with an element for each row. A row that has no such term has a call, a strike of 1 or 0 years. */
export interface Contracts {
  /** A `ContractKind`. */
  readonly kind: Uint8Array;
  /** 1 for a call, and -1 for a put. */
  readonly sign: Float64Array;
  readonly strike: Float64Array;
  /** In years. */
  readonly expiry: Float64Array;
  readonly isAmerican: Uint8Array;
  /** 1 for a VIX future or option that has not expired. */
  readonly isVix: Uint8Array;
}

/** The model is that which values VIX rows. */
export type BookContext = Pick<ValuationContext, 'listings' | 'exercise' | 'productModel'>;

/** How far a row's expiry may be from its symbol's, in years: given as an instant or a date, and as rounded years. */
const [MAX_INSTANT_GAP, MAX_YEARS_GAP] = [0.5 / 365, 2 / 365];
const STRIKE_TOLERANCE = 1e-6;
const TICKER = /^[A-Z][A-Z\d./_-]{0,9}$/;

/** Checks a book, matches each row's names to the fit's underlying, and converts its expiry to years. */
export function resolveContracts(context: BookContext, book: Book): Contracts {
  checkBookLayout(book);
  checkFields('book', book, describeBook, BOOK_FIELD_RULES);
  return resolveRows(context, book);
}

/** `book` has passed its schema. `onRow` gets each row's type, and the multiplier that its symbol implies. */
export function resolveRows(
  context: BookContext,
  book: Book,
  otherColumns: Readonly<Record<string, unknown>> = {},
  onRow?: (row: number, type: InstrumentType, listedMultiplier: number | undefined) => void,
): Contracts {
  const { listings } = context;
  const rowCount = countRows(book, otherColumns);
  const kind = new Uint8Array(rowCount);
  const sign = new Float64Array(rowCount).fill(1);
  const strike = new Float64Array(rowCount).fill(1);
  const expiry = new Float64Array(rowCount);
  const isAmerican = new Uint8Array(rowCount);
  const isVix = new Uint8Array(rowCount);
  const resolveNames = createNameResolver(listings, book, isVixIndex(listings));
  const resolveExpiry = createExpiryResolver(listings, book);

  for (let row = 0; row < rowCount; row++) {
    const givenType = getElement<InstrumentType | '' | undefined>(book.type, row);
    const names = resolveNames(row, givenType === 'future');
    const rowType = resolveType(book, row, givenType, names);
    if (names.isVix) checkVixRow(context, book, row, rowType, names);
    onRow?.(row, rowType, names.instrument?.multiplier);
    if (rowType === 'call' || rowType === 'put') {
      if (rowType === 'put') sign[row] = -1;
      strike[row] = resolveStrike(book, row, names);
      const defaultExercise = names.isVix ? 'european' : context.exercise;
      const exercise = getElement<Exercise | '' | undefined>(book.exercise, row) || defaultExercise;
      if (exercise === 'american') isAmerican[row] = 1;
    } else {
      kind[row] = ContractKind[rowType];
      checkBlankCell(book, 'strike', row, rowType);
      if (rowType === 'stock') {
        checkBlankCell(book, 'expiry', row, rowType);
        continue;
      }
    }
    const years = resolveExpiry(row, names);
    if (years < 0) kind[row] = ContractKind.expired;
    else expiry[row] = years;
    if (names.isVix && years >= 0) isVix[row] = 1;
  }
  return { kind, sign, strike, expiry, isAmerican, isVix };
}

/** Why the fit cannot value VIX rows, if it cannot. */
export function explainMissingVixLaw({ productModel }: BookContext): string | undefined {
  if (productModel?.model.createVarianceLaw) return undefined;
  const name = productModel?.model.name ?? "the fit's model";
  return `${name} gives no distribution of VIX, as a model with createVarianceLaw does, such as heston or quintic`;
}

function checkVixRow(context: BookContext, book: Book, row: number, type: InstrumentType, { field }: RowNames): void {
  const cause = explainMissingVixLaw(context);
  if (cause || type === 'stock') {
    const rule = cause ? `not be of VIX, since ${cause}` : 'be a future or an option, since VIX itself is not traded';
    const reason = `must ${rule}, got ${formatValue(getElement(book[field], row))}`;
    const error = createInputError(RangeError, field, reason, getErrorIndex(book[field], row));
    throw cause ? Object.assign(error, { code: 'otherUnderlying' }) : error;
  }
  if (type === 'future' || getElement(book.exercise, row) !== 'american') return;
  const reason = "must be european for a VIX option, got 'american'";
  throw createInputError(RangeError, 'exercise', reason, getErrorIndex(book.exercise, row));
}

export function countRows(book: Book, otherColumns: Readonly<Record<string, unknown>>): number {
  const { type, strike, expiry, root, underlying, symbol, exercise } = book;
  return getBroadcastLength({ type, strike, expiry, root, underlying, symbol, exercise, ...otherColumns });
}

function throwMissingTerm(book: Book, field: 'type' | 'strike' | 'expiry', row: number, names: RowNames): never {
  const index = getErrorIndex(book[field] ?? book[names.field], row);
  const value = getElement<unknown>(book[field], row);
  const advice = names.instrument ? `, since ${formatValue(getElement(book[names.field], row))} does not state it` : '';
  const reason = `must be given${advice}, got ${formatValue(value)}`;
  throw createInputError(value === undefined ? TypeError : RangeError, field, reason, index);
}

function throwSymbolMismatch(book: Book, term: string, value: unknown, row: number, { field }: RowNames): never {
  const reason = `must agree with the row's ${term}, ${value}, got ${formatValue(getElement(book[field], row))}`;
  throw createInputError(RangeError, field, reason, row);
}

function checkBlankCell(book: Book, field: 'strike' | 'expiry', row: number, type: InstrumentType): void {
  const column = book[field];
  if (typeof column !== 'object' || !column[row]) return;
  throw createInputError(RangeError, field, `must be blank for a ${type}, got ${formatValue(column[row])}`, row);
}

function resolveType(
  book: Book,
  row: number,
  givenType: InstrumentType | '' | undefined,
  names: RowNames,
): InstrumentType {
  const { instrument } = names;
  if (givenType && instrument?.type && givenType !== instrument.type) {
    throwSymbolMismatch(book, 'type', givenType, row, names);
  }
  const type = givenType || instrument?.type;
  if (type) return type;
  const hasTerms = getElement(book.strike, row) || getElement(book.expiry, row);
  const isTicker = instrument && !instrument.isSeriesRoot && TICKER.test(instrument.root);
  return isTicker && !hasTerms ? 'stock' : throwMissingTerm(book, 'type', row, names);
}

function resolveStrike(book: Book, row: number, names: RowNames): number {
  const strike = getElement(book.strike, row) ?? Number.NaN;
  const listedStrike = names.instrument?.strike;
  if (listedStrike !== undefined) {
    if (Math.abs(listedStrike / strike - 1) > STRIKE_TOLERANCE) throwSymbolMismatch(book, 'strike', strike, row, names);
    return strike || listedStrike;
  }
  if (strike > 0) return strike;
  if (book.strike === undefined) throwMissingTerm(book, 'strike', row, names);
  const reason = `must be positive and finite, got ${strike}`;
  throw createInputError(RangeError, 'strike', reason, getErrorIndex(book.strike, row));
}

/** Creates a function from a row to its years to expiry, which are negative if it has expired. */
function createExpiryResolver(listings: Listings, book: Book): (row: number, names: RowNames) => number {
  const getYears = getCalendar(listings);
  const hasDate = listings.valuation.basis !== 'nominal';
  return (row, names) => {
    const given = getElement(book.expiry, row);
    const listedDate = names.instrument?.date;
    const isGiven = given === 0 || Boolean(given);
    const expiry = isGiven ? (given as number | string) : (listedDate ?? throwMissingTerm(book, 'expiry', row, names));
    const index = getErrorIndex(isGiven ? book.expiry : book[names.field], row);
    const years = typeof expiry === 'number' ? expiry : getYears(expiry, names.seriesRoot, index);
    if (years > MAX_EXPIRY) {
      const reason = `must not be more than ${MAX_EXPIRY} years after the fit's valuation time, got ${expiry}`;
      throw createInputError(RangeError, 'expiry', reason, index);
    }
    if (listedDate === undefined || listedDate === expiry || !hasDate) return years;
    const maxGap = typeof expiry === 'number' ? MAX_YEARS_GAP : MAX_INSTANT_GAP;
    const gap = Math.abs(getYears(listedDate, names.seriesRoot, index) - years);
    return gap > maxGap ? throwSymbolMismatch(book, 'expiry', expiry, row, names) : years;
  };
}
