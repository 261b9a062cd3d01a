// Resolves the size of each position.
import {
  checkFields,
  createInputError,
  type ExtraFieldRules,
  type FieldSchemas,
  finite,
  type Numbers,
  optional,
  positive,
  requireNumbers,
} from '@surr/kernel';
import type { InstrumentType } from '@surr/market';
import { type BookContext, type Contracts, countRows, resolveRows } from './book.ts';
import {
  allowBlank,
  BOOK_FIELD_RULES,
  type Book,
  checkBookLayout,
  describeBook,
  requireChoiceColumn,
} from './book-schema.ts';
import { getElement, getErrorIndex } from './columns.ts';

const SIDES = ['buy', 'sell', 'long', 'short'] as const;
export type Side = (typeof SIDES)[number];

export interface Positions extends Book {
  /** The number of contracts, which is negative for a short position. 1 by default. */
  readonly quantity?: Numbers;
  /**
   * `sell` and `short` make the position short, whatever the quantity's sign. By default the quantity's sign decides.
   */
  readonly side?: Side | '' | readonly (Side | '')[];
  /**
   * Units of the underlying in one contract. By default it is the exchange's for a row with a listed symbol, such as 100
   * for a US option and 50 for `ESH4`, and otherwise 1; a book cannot mix those two defaults. One value does not apply
   * to a stock, or to a listed future.
   */
  readonly multiplier?: Numbers;
}

export interface SizedContracts extends Contracts {
  /** As given, or the default. */
  readonly multiplier: Float64Array;
  /** Signed quantity times multiplier. */
  readonly size: Float64Array;
}

function describePositions(): FieldSchemas<Positions> {
  return {
    ...describeBook(),
    quantity: optional(requireNumbers(finite)),
    side: optional(requireChoiceColumn(SIDES)),
    multiplier: optional(requireNumbers(allowBlank(positive))),
  };
}

function getPositionFieldRules(): ExtraFieldRules {
  const synonyms = {
    quantity: /\b(qty|quantit(y|ies))\b|^(net )?(positions?|pos|contracts|lots|size|units|amount|notional)$/,
    side: /^(b ?s|action|direction|buy ?sell|long ?short|(is )?(short|long))$/,
    multiplier: /\b(mult|multiplier|(contract|lot) size|point value)\b/,
  };
  return { ...BOOK_FIELD_RULES, synonyms: { ...BOOK_FIELD_RULES.synonyms, ...synonyms } };
}

/** `resolveContracts`, with the size of each position. */
export function resolvePositions(context: BookContext, book: Positions): SizedContracts {
  checkBookLayout(book);
  const { quantity, side, multiplier: given } = checkFields('book', book, describePositions, getPositionFieldRules());
  const sizeColumns = { quantity, side, multiplier: given };
  const multiplier = new Float64Array(countRows(book, sizeColumns));
  const size = new Float64Array(multiplier.length);
  let [listedRow, unsizedRow]: (number | undefined)[] = [];
  const contracts = resolveRows(context, book, sizeColumns, (row, type, listedMultiplier) => {
    const resolved = resolveMultiplier(given, row, type, listedMultiplier);
    if (listedMultiplier !== undefined && type !== 'stock') listedRow ??= row;
    if (resolved === undefined && type !== 'stock') unsizedRow ??= row;
    multiplier[row] = resolved ?? 1;
    size[row] = getSignedQuantity(book, row) * multiplier[row];
  });
  if (listedRow !== undefined && unsizedRow !== undefined) {
    const reason = `must be given for this row, since it is added to the listed contract at index ${listedRow}`;
    throw createInputError(RangeError, 'multiplier', reason, unsizedRow);
  }
  return { ...contracts, multiplier, size };
}

/** Undefined if neither the caller nor the symbol gives one. */
function resolveMultiplier(
  given: Numbers | undefined,
  row: number,
  type: InstrumentType,
  listedMultiplier: number | undefined,
): number | undefined {
  const isGivenForRow = typeof given === 'object' || (type !== 'stock' && !(type === 'future' && listedMultiplier));
  const multiplier = (isGivenForRow && getElement(given, row)) || listedMultiplier;
  if (multiplier === undefined || multiplier > 0) return multiplier;
  const reason = "must be given for this row, since its symbol's contract size is not built in";
  throw createInputError(RangeError, 'multiplier', reason, row);
}

function getSignedQuantity({ quantity = 1, side }: Positions, row: number): number {
  const count = getElement(quantity, row);
  const rowSide = getElement(side, row);
  if (rowSide === 'sell' || rowSide === 'short') return -Math.abs(count);
  if (!rowSide || count >= 0) return count;
  const reason = `must not be negative where side is ${rowSide}, got ${count}`;
  throw createInputError(RangeError, 'quantity', reason, getErrorIndex(quantity, row));
}
