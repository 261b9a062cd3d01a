import { readFile } from 'node:fs/promises';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { FileError } from '../file-error.ts';
import { readBook, readBookBatches } from './read-book.ts';

const getFixture = (name) => new URL(`../../fixtures/books/${name}.csv`, import.meta.url);
const readText = (text, options) => readBook(new Blob([text]), options);
const listPositions = ({ contracts: { type, strike, expiry, quantity } }) =>
  type.map((_, row) => [type[row], strike[row], expiry[row], quantity[row]]);
const listSkipped = ({ skippedRows }) => skippedRows.map(({ row, reason }) => `${row} ${reason}`).join(', ');

const POSITIONS = [
  ['stock', NaN, '', -1000],
  ['put', 560, '2025-03-21', -5],
  ['call', 602.5, '2025-04-04', 3],
];

test.each([
  ['schwab', '7 otherUnderlying, 8 cash, 9 total, 14 otherUnderlying, 15 total'],
  ['fidelity', '2 cash, 6 otherUnderlying, 7 cash'],
  ['tastytrade', '5 otherUnderlying'],
  ['ibkr-statement', '5 otherTable, 9 lot, 10 lot'],
  ['ibkr-flex', ''],
  ['ibkr-tws', '5 cash, 6 total'],
  ['thinkorswim', '9 otherTable, 14 total, 20 total'],
  ['spreadsheet', '9 cash, 10 total'],
])("%s's layout gives the same positions, and lists the rows that it skips", async (name, skipped) => {
  const book = await readBook(getFixture(name), { underlying: 'SPY', valuationDate: '2025-01-10' });
  expect(listPositions(book)).toEqual(POSITIONS);
  expect(listSkipped(book)).toBe(skipped);
});

test.each([
  ['Symbol,Qty\n/ESH5,-2\nMESM25,1', { type: ['future', 'future'], expiry: ['2025-03-21', '2025-06-20'] }],
  ['Symbol,Exp,Qty\n/ESH25,MAR 25,1', { expiry: ['2025-03-21'] }],
  ['Symbol,Sec Type,Expiry,Position\nES,FUT,20250321,1', { type: ['future'], symbol: ['ES'], expiry: ['2025-03-21'] }],
  ['Ticker,Qty\nSPX US 03/21/25 P5600 Index,1\nESH5 Index,2', { type: ['put', 'future'] }],
  ['instrument_name,size\nBTC-28MAR25-90000-C,-0.5', { type: ['call'], quantity: Float64Array.of(-0.5) }],
  ['Symbol,Exp,Qty\nSPY250403P560,03/04/25,1\nSPY250304P560,03/04/25,1', { expiry: ['2025-04-03', '2025-03-04'] }],
  [
    'Position,Strike,Expiry,Qty\nShort Put,560,3M,2\nLong Call,600,73d,1',
    { quantity: Float64Array.of(-2, 1), expiry: Float64Array.of(0.25, 0.2) },
  ],
  ['Type,Strike,Expiry,DTE\nput,560,2024-12-20,-21\nput,560,2025-03-21,70', { expiry: ['2024-12-20', '2025-03-21'] }],
  [
    'Type,Strike,Expiry,Qty,B/S,Mult\nput,560,1,2,S,100\nstock,0,,-50,,',
    { quantity: Float64Array.of(-2, -50), multiplier: Float64Array.of(100, NaN) },
  ],
  [
    'Type,Strike,Expiry,Qty,Mult,Note\nput,560,45737,1,100,\nstock,,,40,,total hedge\nTotal,560,,41,,',
    { expiry: ['2025-03-21', ''] },
  ],
  ['Symbol\nSPY250321P560\nSPY', { type: ['put', 'stock'] }],
  ['Ticker,Type,Shares\nSPY,Stock,10', { type: ['stock'] }],
])('reads %j', async (text, expected) => {
  expect((await readText(text, { valuationDate: '2025-01-10' })).contracts).toMatchObject(expected);
});

test.each([
  ['Type,Strike,Expiry,Qty\nput,560,1,5\nstock,,,400', 'row 2: the contract has no multiplier'],
  ['Type,Strike,Expiry,Qty,Mult\nput,560,1,5,100\nput,560,1,5,', 'row 3: the contract has no multiplier'],
  ['Symbol,Qty\nSPY250321P560,', 'row 2, column "Qty": the cell is empty'],
  ['Symbol,Qty\nSPY250321P560,1\nSPY,#REF!', '"#REF!" is not a number'],
  ['Symbol,Qty\nSPY250321P560,1\nSPY 560 barrier,1', 'row 3, column "Symbol"'],
  ['Symbol,Qty\nSPY250321P560,1\nSPY 560 P March,1', 'row 3, column "Symbol"'],
  ['Symbol,Qty,Notes\nSPY250321P560,1,\nSPY,1,Mar 570 put', 'row 3, column "Symbol"'],
  ['Symbol,Basis,Verfall,Qty\nSPY,560,2025-03-21,1', 'no column holds the type'],
  ['Symbol,Type,Strike,Expiry,Qty\nSPY,put,560,1,1\nSPY,,570,1,1', 'row 3, column "Type": the cell is empty'],
  ['Symbol,Type,Expiry,Qty\nSPY,put,1,1', 'no column or symbol holds the strike'],
  ['Symbol,Asset Type,Qty\nSPY250321P560,Option,1\nSPY,Warrant,1', '"Warrant" must be call, put, stock or future'],
  ['Type,Strike,Expiry,Qty\nput,560,1,1\nput,560', 'the header has 4 cells, but this row has 2'],
  ['Type,Strike,Expiry,Qty\nput,560,1,1\n\nNote,these,are,hedges\ncall,570,1,1', 'row 4'],
  ['Symbol,Qty\nQQQ250321P500,1', 'it has no position in SPY'],
])('rejects %j', (text, message) => expect(readText(text, { underlying: 'SPY' })).rejects.toThrow(message));

test('closed positions are not added to open ones', async () => {
  const text = 'Open\nSymbol,Qty\nSPY250321P560,1\n\nClosed positions\nSymbol,Qty\nSPY250321P570,2';
  expect(listSkipped(await readText(text))).toBe('7 otherTable');
});

test('a table with new columns is rejected after the first 10,000 rows', async () => {
  const text = `Symbol,Qty\n${'SPY250321P560,1\n'.repeat(20_000)}\nQty,Symbol\n2,SPY\n\nSymbol,Qty,Mult\nSPY,1,1`;
  await expect(Array.fromAsync(readBookBatches(new Blob([text])))).rejects.toThrow('row 20007: a table with other');
});

describe('a workbook', () => {
  const options = [
    ['Ticker', 'Type', 'Strike', 'Expiry', 'Qty'],
    ['SPY', 'Put', 560, new Date('2025-03-21'), -5],
    ['SPY', 'Call', 602.5, new Date('2025-04-04'), 3],
  ];
  const writeSheets = (sheets) =>
    writeXlsxFile(
      Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: 'dd/mm/yyyy' })),
    ).toBuffer();

  test('adds a sheet of hedges to a sheet of options', async () => {
    const Hedges = [
      ['Ticker', 'Qty'],
      ['SPY', -1000],
    ];
    const book = await readBook(await writeSheets({ Hedges, Options: options }), { multiplier: 100 });
    expect(listPositions(book)).toEqual(POSITIONS);
    expect([...book.contracts.multiplier]).toEqual([NaN, 100, 100]);
  });

  test('needs a choice between sheets with the same columns', async () => {
    const bytes = await writeSheets({ Monday: options, Tuesday: options.slice(0, 2) });
    await expect(readBook(bytes)).rejects.toThrow('give sheet as one of "Monday", "Tuesday"');
    expect(listPositions(await readBook(bytes, { sheet: 'Tuesday' }))).toEqual([POSITIONS[1]]);
  });
});

describe('any book', () => {
  const option = fc.record({
    type: fc.constantFrom('call', 'put'),
    strike: fc.integer({ min: 2, max: 12_000 }).map((halves) => halves / 2),
    expiry: fc.nat(900).map((days) => new Date(Date.UTC(2025, 0, 1 + days)).toJSON().slice(0, 10)),
  });
  const quantity = fc.integer({ min: -9999, max: 9999 });
  const books = fc.array(fc.tuple(fc.option(option, { freq: 4 }), quantity), { maxLength: 8 });
  const FIRST = [{ type: 'put', strike: 560.5, expiry: '2025-03-21' }, 1];
  const formatSymbol = ({ type, strike, expiry }) =>
    `SPY   ${expiry.slice(2).replaceAll('-', '')}${type[0].toUpperCase()}${String(1000 * strike).padStart(8, '0')}`;
  const listExpected = (book) =>
    book.map(([terms, count]) => [terms?.type ?? 'stock', terms?.strike ?? NaN, terms?.expiry ?? '', count]);

  test('is the same in any dialect, order of columns and style of numbers', async () => {
    const style = fc.record({
      locale: fc.constantFrom(['en-US', ','], ['en-US', '\t'], ['de-DE', ';'], ['fr-FR', ';']),
      hasSymbols: fc.boolean(),
      hasTerms: fc.boolean(),
      hasParentheses: fc.boolean(),
      hasTotal: fc.boolean(),
      title: fc.constantFrom('', 'Positions\n\n'),
      order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 }),
    });
    await fc.assert(
      fc.asyncProperty(books, style, async (rest, { locale: [locale, delimiter], order, title, ...flags }) => {
        const book = [...rest, FIRST];
        const formatCount = (count) =>
          flags.hasParentheses && count < 0 ? `(${(-count).toLocaleString(locale)})` : count.toLocaleString(locale);
        const table = [
          ['Symbol', 'Quantity', 'Price', 'Put/Call', 'Strike', 'Expiration'],
          ...book.map(([terms, count]) => [
            terms && (flags.hasSymbols || !flags.hasTerms) ? formatSymbol(terms) : 'SPY',
            formatCount(count),
            (11.97).toLocaleString(locale, { style: 'currency', currency: locale === 'en-US' ? 'USD' : 'EUR' }),
            ...(terms ? [terms.type, terms.strike.toLocaleString(locale), terms.expiry] : ['--', '--', '--']),
          ]),
          ...(flags.hasTotal ? [['Total', '7', '', '', '', '']] : []),
        ];
        const columns = order.filter((column) => flags.hasTerms || column < 3);
        const text = Papa.unparse(
          table.map((cells) => columns.map((column) => cells[column])),
          { delimiter },
        );
        expect(listPositions(await readText(title + text, { multiplier: 100 }))).toEqual(listExpected(book));
      }),
    );
  });

  test('is the same as JSON and as a workbook', async () => {
    await fc.assert(
      fc.asyncProperty(books, async (rest) => {
        const book = [...rest, FIRST];
        const rows = book.map(([terms, count]) => [terms ? formatSymbol(terms) : 'SPY', count]);
        const records = rows.map(([symbol, count]) => ({ symbol, quantity: count }));
        const workbook = await writeXlsxFile([['Symbol', 'Qty'], ...rows]).toBuffer();
        for (const source of [records, new Blob([JSON.stringify(records)]), workbook]) {
          expect(listPositions(await readBook(source))).toEqual(listExpected(book));
        }
      }),
      { numRuns: 10 },
    );
  });

  test('with a damaged cell is read, or rejected with a FileError', async () => {
    const cell = fc.oneof(
      fc.constantFrom('', 'Total', 'Cash', 'put', '/ESH5', 'Lot', 'Header', '0', 'Qty'),
      fc.string(),
    );
    const names = ['schwab', 'ibkr-statement', 'thinkorswim', 'spreadsheet'];
    const texts = await Promise.all(names.map((name) => readFile(getFixture(name), 'utf8')));
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...texts), fc.nat(), fc.nat(), cell, async (text, row, column, damage) => {
        const { data } = Papa.parse(text, { delimiter: ',' });
        const cells = data[row % data.length];
        cells[column % cells.length] = damage;
        const result = await readText(Papa.unparse(data), { underlying: 'SPY' }).catch((error) => error);
        if (result instanceof Error) expect(result).toBeInstanceOf(FileError);
        else expect(result.contracts.type).toHaveLength(result.rows.length);
      }),
      { numRuns: 100 },
    );
  });
});
