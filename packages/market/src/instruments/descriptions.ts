// Parses the names that brokers write as words, in any order after the ticker.
import type { OptionType } from '@surr/pricing';
import type { Day } from '../time/clock.ts';
import { parseStamp } from '../time/stamps.ts';

export interface Description {
  readonly ticker: string;
  /** In `SPX (SPXW) Mar15'24 4500 PUT`. */
  readonly seriesRoot?: string;
  readonly day: Day;
  /** Both are absent for a future, as in `ES 15MAR24`. */
  readonly type?: OptionType;
  readonly strike?: number;
}

const MONTH = '(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)[A-Z]*';
const YEAR = String.raw`(?:20)?\d\d`;
const TICKER = /^([$^]?[A-Z][A-Z\d.]{0,9})(?: \(([A-Z]{1,6}\d?)\))?(?= )/;
/**
 * Each date's pattern, and its replacement in a form that `parseStamp` reads. US brokers write the month first. The
 * order matters: `15 MAR 24 2050 P` also contains `MAR 24 2050`.
 */
const DATE_FORMATS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(String.raw` (\d{4}-\d\d-\d\d|\d\d?/\d\d?/${YEAR})(?= )`), '$1'],
  [new RegExp(String.raw` (\d\d?)[ -]?(${MONTH})[ -]?(${YEAR})(?= )`), '$1$2$3'],
  [new RegExp(String.raw` (${MONTH}) ?(\d\d?)(?: ?'|,? )(?:20)?(\d\d)(?= )`), '$2$1$3'],
];
/** Words that do not change the contract: Bloomberg's market and sector, a venue, and thinkorswim's series. */
const NEUTRAL_WORDS = / (?:US|INDEX|EQUITY|OPTIONS?|FUT(?:URES?)?|@[A-Z]+|\((?:WEEKLY|QUARTERLY)S?\))(?= )/g;
const STRIKE = String.raw`\$?([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d*\.?\d+)`;
const TYPE = '(CALL|PUT|C|P)S?';
const TERMS = new RegExp(`^(?:${STRIKE} ?${TYPE}|${TYPE} ?${STRIKE})$`);

/**
 * Parses upper-case text such as `SPXW 03/15/2024 4500.00 P`, `SPX 15MAR24 4500 P`, `SPY MAR 15 '24 $450 PUT` or
 * `SPX US 03/15/24 P4500 INDEX`. Undefined if it has any other word, which could name an exotic payoff.
 */
export function parseDescription(text: string): Description | undefined {
  const [head, ticker, seriesRoot] = TICKER.exec(text) ?? [];
  if (!head) return undefined;
  const words = `${text.slice(head.length)} `.replace(NEUTRAL_WORDS, '');
  for (const [pattern, replacement] of DATE_FORMATS) {
    const dateText = pattern.exec(words)?.[0];
    const day = dateText && parseStamp(`${dateText} `.replace(pattern, replacement), 'monthFirst')?.day;
    if (typeof day !== 'number') continue;
    const termsText = words.replace(pattern, '').trim();
    if (termsText === '') return { ticker, day };
    const [, strikeFirst, typeLast, typeFirst, strikeLast] = TERMS.exec(termsText) ?? [];
    const strike = Number((strikeFirst ?? strikeLast)?.replaceAll(',', ''));
    if (strike > 0)
      return { ticker, seriesRoot, day, type: (typeFirst ?? typeLast)[0] === 'C' ? 'call' : 'put', strike };
  }
  return undefined;
}
