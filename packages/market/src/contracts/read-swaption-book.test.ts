import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSwaptionBook } from './read-swaption-book.ts';

const readText = (text, options) => readSwaptionBook(new Blob([text]), options);

test('every way to write a swaption gives its terms', async () => {
  const terms = fc.record({
    months: fc.integer({ min: 1, max: 120 }),
    years: fc.integer({ min: 1, max: 30 }),
    basisPoints: fc.integer({ min: -100, max: 900 }),
    millions: fc.integer({ min: 1, max: 500 }),
  });
  await fc.assert(
    fc.asyncProperty(terms, async ({ months, years, basisPoints, millions }) => {
      const percent = (basisPoints / 100).toFixed(2);
      const texts = [
        `type,expiry,tenor,strike,notional\npayer,${months / 12},${years},${basisPoints / 1e4},${-1e6 * millions}`,
        `Pay/Rec,Option Expiry,Swap Tenor,Strike,Notional\nPay,${months}M,${years}Y,${percent}%,($${millions}mm)`,
        `Book\nType;Expiry;Tenor;Strike (%);Nominal;B/S\nP;${months} Mo;${years};${percent.replace('.', ',')};${millions}m;S`,
      ];
      for (const text of texts) {
        const { type, expiry, tenor, strike, notional } = (await readText(text)).contracts;
        expect([type[0], expiry[0], tenor[0], strike[0], notional[0]]).toEqual([
          'payer',
          ...[months / 12, years, basisPoints / 1e4, -1e6 * millions].map((value) => expect.closeTo(value, 12)),
        ]);
      }
    }),
    { numRuns: 30 },
  );
});

test('an expiry date counts from the valuation date, and a label is passed through', async () => {
  const text = 'Trade ID,type,Expiry Date,tenor,strike\n7,receiver,2025-01-04,5,atm';
  const { contracts, unusedColumns } = await readText(text, { valuationDate: '2024-01-05' });
  expect([contracts.expiry[0], contracts.strike[0], unusedColumns]).toEqual([1, NaN, ['Trade ID']]);
  await expect(readText(text)).rejects.toThrow('must be in years, since the fit has no date');
});

test.each([
  ['strike', '4.25', 'looks like a percentage'],
  ['strike', '', 'the cell is empty'],
  ['exercise', 'American', 'must be European or Bermudan'],
  ['frequency', '2', 'may change the value'],
  ['End Date', '2031-01-05', 'may change the value'],
  ['Tenor', '7', 'may change the value'],
])('rejects %s = %j', (name, cell, message) =>
  expect(readText(`type,expiry,tenor,${name}\npayer,1,5,${cell}`)).rejects.toThrow(message),
);

test('a book in two currencies is refused', async () => {
  const book = new Blob(['type,expiry,tenor,Currency\npayer,1,5,USD\npayer,1,5,usd\npayer,1,5,EUR']);
  await expect(readSwaptionBook(book)).rejects.toThrow(/row 4.*is not USD/);
});
