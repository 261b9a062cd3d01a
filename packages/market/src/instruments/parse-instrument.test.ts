import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createInstrumentParser } from './parse-instrument.ts';

const parseInstrument = createInstrumentParser(2024);
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

test("every broker's form of an option gives its terms", () => {
  const strikes = fc.integer({ min: 1, max: 19_999 }).map((halves) => halves / 2);
  const days = fc.integer({ min: 0, max: 3000 }).map((count) => new Date(Date.UTC(2020, 0, 1 + count)).toJSON());
  fc.assert(
    fc.property(strikes, days, fc.constantFrom('Call', 'Put'), (strike, instant, word) => {
      const [yyyy, mm, dd] = instant.slice(0, 10).split('-');
      const [yy, month, letter] = [yyyy.slice(2), MONTHS[mm - 1], word[0]];
      const thousandths = String(1000 * strike).padStart(8, '0');
      const names = [
        `SPXW  ${yy}${mm}${dd}${letter}${thousandths}`,
        `SPXW ${yy}${mm}${dd}${letter}${thousandths}`,
        ` -SPXW${yy}${mm}${dd}${letter}${strike}`,
        `.SPXW${yy}${mm}${dd}${letter}${strike}`,
        `SPXW ${yy}${mm}${dd}${letter}${strike}`,
        `SPXW_${mm}${dd}${yy}${letter}${strike}`,
        `SPXW ${mm}/${dd}/${yyyy} ${strike.toFixed(2)} ${letter}`,
        `SPXW ${dd}${month.toUpperCase()}${yy} ${strike} ${letter}`,
        `SPXW ${+dd} ${month} ${yy} ${strike} ${word}`,
        `SPX (SPXW) ${month}${dd}'${yy} ${strike} ${word.toUpperCase()} @CBOE`,
        `SPXW ${month} ${+dd} '${yy} $${strike.toLocaleString('en-US')} ${word}`,
        `SPXW ${month} ${dd} ${yyyy} $${strike} ${word}`,
        `SPXW ${+mm}/${+dd}/${yyyy} ${word} $${strike.toFixed(2)}`,
        `SPXW US ${mm}/${dd}/${yy} ${letter}${strike} Index`,
        `spxw ${yyyy}-${mm}-${dd} ${strike}${letter}`,
      ];
      const terms = { type: word.toLowerCase(), strike, date: instant.slice(0, 10), multiplier: 100 };
      for (const name of names) {
        expect(parseInstrument(name), name).toEqual({ root: 'SPXW', ticker: 'SPX', isSeriesRoot: true, ...terms });
      }
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['SPX 15 MAR 24 2050 P', { strike: 2050, date: '2024-03-15', isSeriesRoot: false }],
  ['AAPL 240315P95000', { strike: 95 }],
  ['BTC-29MAR24-40000-C', { ticker: 'BTC', type: 'call', strike: 40_000, multiplier: 1 }],
  ["ES Mar15'24 4500 PUT", { ticker: 'ES', type: 'put', multiplier: Number.NaN }],
  ['/ESH4', { root: 'ES', ticker: 'SPX', type: 'future', date: '2024-03-15', multiplier: 50 }],
  ['ESZ3 Index', { date: '2023-12-15' }],
  ['/MESM26:XCME', { date: '2026-06-18', multiplier: 5 }],
  ["NQ Mar15'24 @CME", { ticker: 'NDX', type: 'future', date: '2024-03-15', multiplier: 20 }],
  ['VXG24', { ticker: 'VIX', date: '2024-02-14', multiplier: 1000 }],
  ['/CLH4', { ticker: 'CL', type: 'future', date: undefined, multiplier: Number.NaN }],
  ['BTC-29MAR24', { type: 'future', date: '2024-03-29', multiplier: Number.NaN }],
  ['BTC-PERPETUAL', { type: 'stock', multiplier: Number.NaN }],
  ['AAPL NASDAQ.NMS', { ticker: 'AAPL' }],
])('%s is %o', (name, expected) => expect(parseInstrument(name)).toMatchObject(expected));

test.each(['ES', 'AMZN1', 'SPX 15MAR24 4500 down-and-out put', 'SPX 15/03/2024 4500 P', 'F 240315P9000', 'SPX 4500 P'])(
  '%s states no type',
  (name) => expect(parseInstrument(name).type).toBeUndefined(),
);

test('any text gives a root, and an option has a positive strike and a date', () => {
  const word = fc.oneof(
    fc.constantFrom('SPX', '15MAR24', '/ESH4', 'P', '0', '4500', '2/30/24', 'MAR', '24'),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (words) => {
      const { root, type, strike, date } = parseInstrument(words.join(' '));
      return typeof root === 'string' && (!['call', 'put'].includes(type) || (strike > 0 && Date.parse(date) > 0));
    }),
  );
});
