import { MAX_EXACT_DIGIT_COUNT } from '../tables/csv-projection.ts';

export type DecimalMark = '.' | ',';

/** The thousands separator may be the other mark, a space or an apostrophe. India groups as in 1,20,000. */
const NUMBER_PATTERNS: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^[+-]?(?:[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d+|(?=\.\d))(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ',': /^[+-]?(?:[1-9]\d{0,2}(?:[. ']\d{3})+|\d+|(?=,\d))(?:,\d*)?(?:e[+-]?\d+)?$/i,
};

const [MINUS, ZERO] = [45, 48];

/**
 * Parses `text` as a finite number, or returns NaN. With no `mark`, text whose value depends on the mark is NaN too.
 */
export function parseNumber(text: string, mark: DecimalMark | undefined): number {
  if (mark === undefined) {
    const value = parseNumber(text, '.');
    return value === parseNumber(text, ',') ? value : Number.NaN;
  }
  // Fast path for unformatted decimals, several times faster than a regular expression.
  const markCode = mark.charCodeAt(0);
  const isNegative = text.charCodeAt(0) === MINUS;
  let significand = Number.NaN;
  let scale = 0;
  for (let i = isNegative ? 1 : 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) {
      significand = (significand || 0) * 10 + (code - ZERO);
      scale *= 10;
    } else if (code === markCode && scale === 0) scale = 1;
    else return parseFormattedNumber(text, mark);
  }
  if (text.length <= MAX_EXACT_DIGIT_COUNT) return (isNegative ? -significand : significand) / (scale || 1);
  const value = Number(mark === '.' ? text : text.replace(',', '.'));
  return Number.isFinite(value) ? value : Number.NaN;
}

function parseFormattedNumber(text: string, mark: DecimalMark): number {
  const normalized = text
    .trim()
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace('\u2212', '-');
  if (!NUMBER_PATTERNS[mark].test(normalized)) return Number.NaN;
  const value = Number(
    mark === '.' ? normalized.replace(/[, ']/g, '') : normalized.replace(/[. ']/g, '').replace(',', '.'),
  );
  return Number.isFinite(value) ? value : Number.NaN;
}

/** As `parseNumber`, but also accepts a currency sign, and the parentheses of a negative amount. */
export function parseAmount(text: string, mark: DecimalMark | undefined): number {
  return parseNumber(text.replace(/\s?[$€£¥₹]\s?/, '').replace(/^\s*\(([\d.].*)\)\s*$/, '-$1'), mark);
}

/** The only decimal mark under which `text` is a number: none for 12, and none for 1.234. */
export function detectDecimalMark(text: string): DecimalMark | undefined {
  const number = text.replace('%', '');
  const isValidWithPoint = !Number.isNaN(parseAmount(number, '.'));
  const isValidWithComma = !Number.isNaN(parseAmount(number, ','));
  if (isValidWithPoint === isValidWithComma) return undefined;
  return isValidWithPoint ? '.' : ',';
}

/** The reason that `parseNumber` returned NaN. */
export function explainNumberError(text: string, mark: DecimalMark | undefined): string {
  if (Number.isNaN(parseNumber(text, '.')) && Number.isNaN(parseNumber(text, ','))) return 'is not a number';
  if (mark === undefined) return 'may have a decimal mark or a thousands separator; add a digit or drop the separator';
  return `is not a number with a decimal ${mark === '.' ? 'point' : 'comma'}`;
}
