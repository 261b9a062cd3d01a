import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { detectDecimalMark, parseNumber } from './numbers.ts';

describe('parseNumber', () => {
  it('matches Number exactly for any decimal, with either mark', async () => {
    const decimal = fc.stringMatching(/^-?\d{1,10}(\.\d{0,12})?$/);
    const printed = fc.double({ noNaN: true, noDefaultInfinity: true }).map(String);
    await fc.assert(
      fc.property(fc.oneof(decimal, printed), (text) => {
        expect(parseNumber(text, '.')).toBe(Number(text));
        expect(parseNumber(text.replace('.', ','), ',')).toBe(Number(text));
      }),
      { numRuns: 2000 },
    );
  });

  it('inverts Intl.NumberFormat', async () => {
    const locales = Object.entries({ 'en-US': '.', 'de-DE': ',', 'fr-FR': ',', 'sv-SE': ',' } as const);
    await fc.assert(
      fc.property(fc.integer(), fc.constantFrom(...locales), (cents, [locale, mark]) => {
        expect(parseNumber((cents / 100).toLocaleString(locale), mark)).toBe(cents / 100);
      }),
    );
  });

  it.each([
    '',
    ' ',
    '-',
    '.',
    '0x10',
    '0b1',
    'Infinity',
    '1e999',
    '1.2.3',
    '12,5',
    '1,2,456',
    '5-',
    '(5)',
    '1 2',
    '2²',
  ])('rejects %j', (text) => expect(parseNumber(text, '.')).toBeNaN());

  it('returns NaN if a decimal mark could be a thousands separator', () => {
    expect(['1.234', '1,234', '12'].map((text) => parseNumber(text, undefined))).toEqual([NaN, NaN, 12]);
    const marks = ['1.234', '12', '0.125', '1234.567', '1,5', '1.234,5', '2,5%'].map(detectDecimalMark);
    expect(marks).toEqual([undefined, undefined, '.', '.', ',', ',', ',']);
  });
});
