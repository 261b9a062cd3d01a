// Parsers of single cells.
import { createIntervalRule, finite, nonNegative, positive, type Rule } from '@surr/kernel';
import type { OptionType } from '@surr/pricing';
import { isNullCell } from '../records/cells.ts';
import { type DecimalMark, explainNumberError, parseAmount, parseNumber } from '../records/numbers.ts';
import type { Exercise } from '../snapshot.ts';
import { parseTenorYears } from '../time/tenors.ts';

interface NumberSpec {
  readonly rule: Rule;
  /** Set for a decimal that may be written as a percentage. A larger number without a percent sign is ambiguous. */
  readonly maxWithoutPercentSign?: number;
  readonly unit?: string;
  /** Whether a cell with no value gives NaN instead of an error. */
  readonly isNullable?: boolean;
  /** Whether `3-` stands for -3. */
  readonly hasTrailingSign?: boolean;
}

// The upper limits reject spreadsheet serial dates.
const YEARS: NumberSpec = { rule: { ...createIntervalRule(0, 100), text: 'in years, from 0 to 100' }, unit: 'years' };
const RATE: NumberSpec = { rule: createIntervalRule(-10, 10), maxWithoutPercentSign: 0.5 };

export type NumberField = 'spot' | 'strike' | 'expiry' | 'rate' | 'dividend' | 'vol' | 'price';
export type NumberColumnField = NumberField | 'years' | 'days' | 'quantity' | 'multiplier';

const NUMBER_SPECS: Readonly<Record<NumberColumnField, NumberSpec>> = {
  spot: { rule: positive },
  strike: { rule: nonNegative },
  expiry: YEARS,
  years: YEARS,
  days: { rule: { ...createIntervalRule(0, 36_500), text: 'in days, from 0 to 36500' }, unit: 'days' },
  rate: RATE,
  dividend: RATE,
  vol: { rule: nonNegative, maxWithoutPercentSign: 5 },
  price: { rule: nonNegative, isNullable: true },
  quantity: { rule: finite, hasTrailingSign: true },
  multiplier: { rule: positive },
};

const TRAILING_SIGN = /^\s*[\d.,']+-\s*$/;
/** A type with its side, as `Short Put`. */
const SIDE_AND_TYPE = /^\s*(long|short|buy|sell|bought|sold|written)[ _-](call|put|stock|future)s?\s*$/i;
const SELL =
  /^(s|ss|sld|sell|sold|short|write|written|sto|stc|sell ?short|short ?sell|sell ?(to ?)?(open|close)|you sold\b.*)$/i;
const BUY = /^(b|l|bot|buy|bought|long|bto|btc|buy ?(to ?)?(open|close|cover)|you bought\b.*)$/i;

/** Creates the error for a cell. `problem` follows the cell's text in the message. */
export type ErrorFactory = (problem: string) => Error;
export type CellParser<Value> = (text: string, createError: ErrorFactory) => Value;

export function matchType(text: string): OptionType | undefined {
  if (text === 'call' || text === 'C') return 'call';
  if (text === 'put' || text === 'P') return 'put';
  const word = text.trim().toLowerCase();
  if (word === 'call' || word === 'c' || word === 'calls') return 'call';
  return word === 'put' || word === 'p' || word === 'puts' ? 'put' : undefined;
}

/** Splits a cell such as `Short Put`. */
export function matchSideAndType(text: string): [side: string, type: string] | undefined {
  return SIDE_AND_TYPE.exec(text)?.slice(1) as [string, string] | undefined;
}

export function isTotalLabel(text: string): boolean {
  return /^\s*(grand )?totals?:?\s*$/i.test(text);
}

export function hasTenorUnit(text: string): boolean {
  return !Number.isNaN(parseTenor(text));
}

export function matchExercise(text: string): Exercise | undefined {
  if (/^\s*(a|amer|american)\s*$/i.test(text)) return 'american';
  return /^\s*(e|eu|eur|euro|european)\s*$/i.test(text) ? 'european' : undefined;
}

export function matchSide(text: string): 'buy' | 'sell' | undefined {
  const words = matchSideAndType(text)?.[0] ?? text.trim().replace(/[_-]/g, ' ');
  if (SELL.test(words)) return 'sell';
  return BUY.test(words) ? 'buy' : undefined;
}

function requireValue<Value>(value: Value | undefined, createError: ErrorFactory, problem: string): Value {
  if (value === undefined) throw createError(problem);
  return value;
}

export function parseType(text: string, createError: ErrorFactory): OptionType {
  return requireValue(matchType(text), createError, 'must be call, put, C or P');
}

export function parseExercise(text: string, createError: ErrorFactory): Exercise {
  return requireValue(matchExercise(text), createError, 'must be American or European');
}

export function parseSide(text: string, createError: ErrorFactory): 'buy' | 'sell' {
  const sign = parseNumber(text, '.');
  if (Math.abs(sign) === 1) return sign > 0 ? 'buy' : 'sell';
  return requireValue(matchSide(text), createError, 'must be buy, sell, long or short');
}

/** `isPercentColumn` is set if the column's name has a percent sign. */
export function createNumberParser(
  field: NumberColumnField,
  mark: DecimalMark | undefined,
  isPercentColumn = false,
): CellParser<number> {
  const { rule, maxWithoutPercentSign, unit, isNullable, hasTrailingSign } = NUMBER_SPECS[field];
  return function parseCell(text, createError): number {
    let value = parseNumber(text, mark);
    if (Number.isNaN(value)) {
      if (hasTrailingSign && TRAILING_SIGN.test(text)) return -parseCell(text.replace('-', ''), createError);
      value = unit ? parseTenor(text) * (unit === 'days' ? 365 : 1) : parseAmount(text, mark);
    }
    if (isPercentColumn || Number.isNaN(value)) {
      if (isNullable && isNullCell(text)) return Number.NaN;
      const isPercent = isPercentColumn || text.trimEnd().endsWith('%');
      if (isPercent && maxWithoutPercentSign === undefined) throw createError('cannot be a percentage');
      const digits = isPercent ? text.replace('%', '') : text;
      // Rounding gives 5.35% the same bits as 0.0535.
      value = Number((parseNumber(digits, mark) / 100).toPrecision(15));
      if (Number.isNaN(value)) throw createError(explainNumberError(digits, mark) + (unit ? ` (of ${unit})` : ''));
    } else if (maxWithoutPercentSign !== undefined && Math.abs(value) > maxWithoutPercentSign) {
      throw createError(
        `looks like a percentage: write ${value}%, or ${Number((100 * value).toPrecision(15))}% if that is meant`,
      );
    }
    if (!rule.accepts(value)) throw createError(`must be ${rule.text}`);
    return value;
  };
}

/** The years of a tenor such as `30d` or `1,5Y`. NaN for other text. */
function parseTenor(text: string): number {
  return parseTenorYears(text.replace(/,(?!\d{3})/, '.'));
}

/** Whether `text` is a number under either decimal mark. */
export function isNumeric(text: string): boolean {
  return !Number.isNaN(parseAmount(text, '.')) || !Number.isNaN(parseAmount(text, ','));
}
