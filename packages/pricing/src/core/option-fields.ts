// The fields of an option as users give them, and their checks.
import {
  checkChoice,
  checkNumber,
  checkNumbers,
  finite,
  getBroadcastLength,
  type Numbers,
  nonNegative,
  positive,
  type Rule,
} from '@surr/kernel';

export type OptionType = 'call' | 'put';

/** A European option on a spot price. Rates are continuously compounded, and `expiry` is in years. */
export interface SpotOption {
  /** Whether the option is a call or a put. */
  readonly type: OptionType;
  /** Today's price of the underlying. */
  readonly spot: number;
  /** The strike, in the units of the spot. */
  readonly strike: number;
  /** The time to expiry, in years. */
  readonly expiry: number;
  /** The continuously compounded interest rate, as a decimal. 0 by default. */
  readonly rate?: number;
  /** The continuously compounded dividend yield, as a decimal. 0 by default. */
  readonly dividend?: number;
}

/** A European option on a forward or a future. */
export interface ForwardOption {
  /** Whether the option is a call or a put. */
  readonly type: OptionType;
  /** The forward or futures price at expiry. */
  readonly forward: number;
  /** The strike, in the units of the spot. */
  readonly strike: number;
  /** The time to expiry, in years. */
  readonly expiry: number;
  /** Today's value of 1 paid at expiry. The default is 1. */
  readonly discount?: number;
}

/** The same fields, each one value for all or an array. */
export type Batch<Fields> = { readonly [Name in keyof Fields]: Fields[Name] | ArrayLike<NonNullable<Fields[Name]>> };

const RULES = {
  spot: positive,
  forward: positive,
  discount: positive,
  strike: nonNegative,
  expiry: nonNegative,
  vol: nonNegative,
  price: nonNegative,
  rate: finite,
  dividend: finite,
} satisfies Record<string, Rule>;

export type Columns = { readonly [Name in keyof typeof RULES]?: Numbers };

type FieldName = keyof Columns;

export function checkScalars(fields: Columns): void {
  for (const name in fields) checkNumber(name, fields[name as FieldName], RULES[name as FieldName]);
}

export function checkColumns(fields: Columns): void {
  for (const name in fields) checkNumbers(name, fields[name as FieldName] as Numbers, RULES[name as FieldName]);
}

/**
 * 1 for a call, -1 for a put. The length selects the sign and the one string to compare with, since a branch on the type
 * is mispredicted half of the time.
 */
export function getOptionSign(type: unknown, index?: number): number {
  const parity = typeof type === 'string' ? type.length & 1 : 0;
  if (type !== ['call', 'put'][parity]) checkChoice('type', type, ['call', 'put'], index);
  return 1 - 2 * parity;
}

/** Fills `signs` from the types that start at `from`. A loop that calls `getOptionSign` takes half as long again. */
export function readSigns(types: ArrayLike<unknown>, from: number, signs: Float64Array): void {
  const typesByParity = ['call', 'put'];
  let row = 0;
  for (const rowCount = signs.length; row < rowCount; row++) {
    const type = types[from + row];
    if (typeof type !== 'string') break;
    const parity = type.length & 1;
    if (type !== typesByParity[parity]) break;
    signs[row] = 1 - 2 * parity;
  }
  if (row < signs.length) getOptionSign(types[from + row], from + row);
}

/** The sign of every option, or of each. */
export function getOptionSigns(type: Batch<SpotOption>['type']): Numbers {
  if (typeof type !== 'object' || type === null) return getOptionSign(type);
  const signs = new Float64Array(type.length);
  readSigns(type, 0, signs);
  return signs;
}

/** The batch's size. Arrays are checked for length only. */
export function measureBatch(type: Batch<SpotOption>['type'], fields: Columns): number {
  const count = getBroadcastLength({ type, ...fields });
  for (const name in fields) {
    const values = fields[name as FieldName];
    if (typeof values !== 'object' || values === null) checkNumber(name, values, RULES[name as FieldName]);
  }
  return count;
}

// The same rules as one test that is cheap enough for every call and every lane. `quote` is a vol or a price. A sum
// that overflows fails it too, so a failure only triggers the full check.

export function isValidSpotRow(
  spot: number,
  strike: number,
  expiry: number,
  quote: number,
  rate: number,
  dividendYield: number,
): boolean {
  const allFinite = Math.abs(spot + strike + expiry + quote + rate + dividendYield) < Infinity;
  return allFinite && spot > 0 && strike >= 0 && expiry >= 0 && quote >= 0;
}

export function isValidForwardRow(
  forward: number,
  strike: number,
  expiry: number,
  quote: number,
  discount: number,
): boolean {
  return isValidSpotRow(forward, strike, expiry, quote, discount, 0) && discount > 0;
}
