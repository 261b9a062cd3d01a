// Recognizes what a cell says about the type of a book's row.
import type { InstrumentType } from '../instruments/instrument.ts';
import { createInstrumentParser, type InstrumentParser } from '../instruments/parse-instrument.ts';
import { isNullCell } from '../records/cells.ts';
import { matchSideAndType, matchType } from './fields.ts';

/** `option` leaves call or put to another column. */
export type RowType = InstrumentType | 'option' | 'cash' | '';

/** The first match applies. */
const ROW_TYPE_PATTERNS: readonly (readonly [RowType, RegExp])[] = [
  ['stock', /^(s|stk|(common )?(stock|share)s?|equit(y|ies)|etfs?( & closed end funds)?|index|ind|underlying|spot)$/],
  ['future', /^(f|fut|((equity |stock )?index )?futures?)$/],
  [
    'option',
    /^((plain|vanilla|standard|listed|otc|equity|index|stock|etf|and|options?|opt(idx|stk)?|derivative)( |$))+$/,
  ],
  ['cash', /^(cash( (and|&) .*)?|money market( funds?)?|forex|fx|currency)$/],
];
const TICKER = /^[$^.]?[A-Z]{1,6}\d?([./-][A-Z])?$/;

/** Undefined for any other text, such as `Bond` or `Future Option`. */
export function matchRowType(text: string): RowType | undefined {
  const words = (matchSideAndType(text)?.[1] ?? text)
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ');
  if (isNullCell(text)) return '';
  return matchType(words) ?? ROW_TYPE_PATTERNS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function isTicker(text: string): boolean {
  return TICKER.test(text) && (text.length === 1 || matchRowType(text) === undefined);
}

let parseInstrument: InstrumentParser | undefined;

/** Whether `text` is the symbol or the description of an option or a future. */
export function isContractName(text: string): boolean {
  parseInstrument ??= createInstrumentParser();
  return parseInstrument(text).type !== undefined;
}
