import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileError, readSwaptions } from '../index.ts';

const toBytes = (rows, delimiter = ',') => new TextEncoder().encode(rows.map((row) => row.join(delimiter)).join('\n'));
const curve = toBytes([
  ['tenor', 'rate'],
  ['1Y', 4.2],
  ['10Y', 4],
]);
const [EXPIRIES, TENORS] = [
  ['6M', '1Y', '5Y'],
  ['2Y', '10Y'],
];
const PAIRS = EXPIRIES.flatMap((expiry) => TENORS.map((tenor) => [expiry, tenor]));
const LAYOUTS = {
  long: (vols) => [
    ['Tenor', 'Expiry', 'Vol'],
    ...PAIRS.map(([expiry, tenor], i) => [tenor, expiry, vols[i]]).reverse(),
  ],
  years: (vols) => [['expiry', 'tenor', 'vol'], ...PAIRS.map((_, i) => [[0.5, 1, 5][i >> 1], [2, 10][i % 2], vols[i]])],
  matrix: (vols) => [['', ...TENORS], ...EXPIRIES.map((expiry, i) => [expiry, vols[2 * i], vols[2 * i + 1]])],
  transposed: (vols) => [
    ['Swap', ...EXPIRIES],
    ...TENORS.map((tenor, j) => [tenor, vols[j], vols[2 + j], vols[4 + j]]),
  ],
  pairs: (vols) => [
    ['Date', ...PAIRS.map((pair) => pair.join('x'))],
    ['2024-01-05', ...vols],
  ],
  'two rows with swapped captions': (vols) => [
    ['Tenor', ...PAIRS.map(([expiry]) => expiry)],
    ['Expiry', ...PAIRS.map(([, tenor]) => tenor)],
    ['2024-01-05', ...vols],
  ],
};

test.each(Object.keys(LAYOUTS))('the layout %s gives the same quotes in any unit', async (layout) => {
  const basisPoints = fc.array(fc.integer({ min: 20, max: 250 }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      basisPoints,
      fc.constantFrom(1, 100, 1e4),
      fc.constantFrom(',', ';', '\t'),
      async (vols, divisor, delimiter) => {
        const rows = [['Normal vols'], ...LAYOUTS[layout](vols.map((vol) => vol / divisor))];
        const [snapshot] = await readSwaptions(toBytes(rows, delimiter), { curve });
        expect(snapshot).toMatchObject({
          volType: 'normal',
          quotes: {
            expiry: [0.5, 0.5, 1, 1, 5, 5],
            tenor: [2, 10, 2, 10, 2, 10],
            vol: vols.map((vol) => expect.closeTo(vol / 1e4, 12)),
          },
          parRates: { tenors: [1, 10], rates: [expect.closeTo(0.042, 12), 0.04] },
        });
      },
    ),
    { numRuns: 15 },
  );
});

test('each date is joined to its own rates, and an empty cell is no quote', async () => {
  const vols = toBytes([
    ['date', '1y2y', '1y5y'],
    ['2024-01-08', 21, ''],
    ['2024-01-05', 22, 23],
    ['2024-01-04', 24, 25],
  ]);
  const rates = toBytes([
    ['SONIA', '1Y', '5Y'],
    ['2024-01-05', 5, 4],
    ['2024-01-08', 5, 3],
  ]);
  expect(await readSwaptions(vols, { curve: rates, volType: 'lognormal' })).toMatchObject([
    { date: '2024-01-05', dayCount: 'actual/365', quotes: { vol: [0.22, 0.23] }, parRates: { rates: [0.05, 0.04] } },
    { date: '2024-01-08', quotes: { vol: [0.21] }, parRates: { rates: [0.05, 0.03] } },
  ]);
});

test.each([
  [
    [
      ['expiry', 'tenor', 'vol'],
      ['1Y', '2Y', 80],
    ],
    'may be normal or lognormal',
  ],
  [
    [
      ['expiry', 'tenor', 'strike', 'normal vol'],
      ['1Y', '2Y', 0.04, 80],
    ],
    'only quotes at the money',
  ],
  [
    [
      ['expiry', 'normal vol'],
      ['1Y', 80],
    ],
    'needs 2 of the labels',
  ],
  [
    [
      ['expiry', 'tenor', 'normal vol'],
      ['1Y', '2Y', 80],
      ['12M', '2Y', 81],
    ],
    'row 3.*second value',
  ],
  [
    [
      ['expiry', 'tenor', 'normal vol'],
      ['1Y', '2Y', 80],
      ['2Y', '2Y', -1],
    ],
    'row 3.*not a positive vol',
  ],
  [
    [
      ['date', '1y2y bp', '1y5y'],
      ['2024-01-05', 80, 81],
    ],
    'not a table of swaption vols',
  ],
  [
    [
      ['normal', '2Y', '5Y', 'inf'],
      ['1Y', 80, 81, 82],
    ],
    'under "inf", which is no tenor',
  ],
  [[['normal'], ['date', '1y2y', '1y5y'], ['2024-01-05', 80, 81], ['2024-01-08', 80, 81]], 'has no dates'],
])('%j is refused', async (rows, message) => {
  await expect(readSwaptions(toBytes(rows), { curve })).rejects.toThrow(new RegExp(message));
});

test('volType selects between a column of normal vols and one of lognormal vols', async () => {
  const vols = toBytes([
    ['expiry', 'tenor', 'normal vol', 'black vol'],
    ['1Y', '2Y', 80, 20],
  ]);
  const readVols = async (volType) => (await readSwaptions(vols, { curve, volType }))[0].quotes.vol;
  expect([await readVols('normal'), await readVols('lognormal')]).toEqual([[0.008], [0.2]]);
});

test("the curve's columns give the day count and the frequency, which must be the same for all tenors", async () => {
  const vols = toBytes([
    ['expiry', 'tenor', 'normal vol'],
    ['1Y', '2Y', 80],
  ]);
  const readTerms = (lastFrequency) =>
    readSwaptions(vols, {
      curve: toBytes([
        ['tenor', 'rate', 'Day Count', 'Frequency'],
        ['1Y', 4, '30/360', '6M'],
        ['5Y', 4, '30/360', lastFrequency],
      ]),
    });
  expect(await readTerms('Semi-annual')).toMatchObject([{ dayCount: '30/360', frequency: 2 }]);
  await expect(readTerms('3M')).rejects.toThrow("differs from the first row's; give frequency");
});

test('any table is read or refused with a FileError', async () => {
  const cell = fc.constantFrom(
    '',
    'date',
    'expiry',
    'tenor',
    'vol',
    '1Y',
    '6M',
    '1yx5y',
    '2024-01-05',
    '80',
    '0.5',
    '-1',
    'x',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { maxLength: 4 }), async (rows) => {
      const snapshots = await readSwaptions(toBytes(rows), { curve, volType: 'normal' }).catch((error) => {
        expect(error).toBeInstanceOf(FileError);
        return [];
      });
      for (const { quotes } of snapshots) expect(Math.min(...Object.values(quotes).flat())).toBeGreaterThan(0);
    }),
  );
});
