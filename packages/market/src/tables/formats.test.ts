import { BlobWriter, TextReader, Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js';
import * as fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import {
  createCsvBlob,
  createSyntheticQuotes,
  EXPIRIES,
  expectSyntheticMarket,
} from '../../fixtures/synthetic-quotes.ts';
import { FileError, parseDay, readChains, readDailySeries, readDividends, readRates } from '../index.ts';
import { readNumberCell } from '../records/cells.ts';
import { readRecords } from '../records/read-records.ts';

const readSnapshot = async (source, options = {}) => (await Array.fromAsync(readChains(source, options)))[0];
const rows = createSyntheticQuotes().map(({ expiry, type, strike, bid, ask }) => ({
  date: '2024-01-05',
  expiry,
  type,
  strike,
  bid,
  ask,
}));
const toGrid = (objects) => [Object.keys(objects[0]), ...objects.map(Object.values)];
const toWorkbookCell = (value) =>
  /^\d{4}-\d\d-\d\d$/.test(value) ? { value: new Date(value), format: 'dd/mm/yyyy' } : value;
const createWorkbook = (sheets) =>
  writeWorkbook(
    Object.entries(sheets).map(([sheet, grid]) => ({ sheet, data: grid.map((cells) => cells.map(toWorkbookCell)) })),
  ).toBuffer();

async function createZip(members) {
  const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const [name, data] of Object.entries(members))
    await writer.add(name, typeof data === 'string' ? new TextReader(data) : new Uint8ArrayReader(data));
  return (await writer.close()).bytes();
}

const WRITERS = {
  CSV: (objects) => createCsvBlob(objects).bytes(),
  JSON: (objects) => new TextEncoder().encode(JSON.stringify({ status: 'OK', results: objects })),
  Parquet: (objects) =>
    new Uint8Array(
      parquetWriteBuffer({
        columnData: Object.keys(objects[0]).map((name) => {
          const data = objects.map((object) => object[name]);
          return { name, data, type: typeof data[0] === 'number' ? 'DOUBLE' : 'STRING' };
        }),
      }),
    ),
  workbook: (objects) => createWorkbook({ Notes: [['No table']], Data: toGrid(objects) }),
  zip: async (objects) =>
    createZip({ 'README.txt': 'No table', 'data/table.csv': await createCsvBlob(objects).text() }),
};

describe.each(Object.entries(WRITERS))('%s', (_, write) => {
  it('returns the cells written', async () => {
    const kind = {
      description: 'a test table',
      maxRowCount: 100,
      findMissingColumns: (keys) => ['id', 'value'].filter((key) => !keys.includes(key)),
      findNumericColumns: (keys) => [keys.indexOf('value')],
    };
    const record = fc.record(
      {
        id: fc.string({ unit: fc.constantFrom(...'aé驳😀<&1'), minLength: 1 }).map((text) => `x${text}`),
        value: fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((value) => value + 0),
      },
      { noNullPrototype: true },
    );
    await fc.assert(
      fc.asyncProperty(fc.array(record, { minLength: 1 }), async (expected) => {
        const [batch] = await Array.fromAsync(readRecords(await write(expected), kind, {}));
        const [id, value] = ['id', 'value'].map((key) => batch.table.keys.indexOf(key));
        expect(batch.rows.map((cells, i) => ({ id: cells[id], value: readNumberCell(batch, i, value) }))).toEqual(
          expected,
        );
      }),
      { numRuns: 20 },
    );
  });

  it('holds a chain, a daily series, dividends or rates', async () => {
    expectSyntheticMarket(await readSnapshot(await write(rows)));
    const days = await write([
      { Date: '2024-02-08', Close: 188.5, Dividends: 0 },
      { Date: '2024-02-09', Close: 189, Dividends: 0.24 },
    ]);
    expect([...(await readDailySeries(days)).values]).toEqual([188.5, 189]);
    expect(await readDividends(days)).toEqual([{ date: '2024-02-09', amount: 0.24 }]);
    expect((await readRates(await write([{ tenor: '1Y', rate: 4.5 }]))).discount(1)).toBeCloseTo(Math.exp(-0.045), 12);
  });

  it('gives a snapshot or a FileError if it is corrupt or truncated', async () => {
    const bytes = new Uint8Array(await write(rows.slice(0, 6)));
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), fc.boolean(), async (offset, byte, isTruncated) => {
        const result = await readSnapshot(isTruncated ? bytes.slice(0, offset) : bytes.with(offset, byte)).catch(
          (error) => error,
        );
        expect(result instanceof FileError || result.expiries?.length > 0, String(result.stack)).toBe(true);
      }),
      { numRuns: 60 },
    );
  });
});

describe('several sheets', () => {
  const createSheets = (field) =>
    Object.fromEntries(
      Object.entries(Object.groupBy(rows, (row) => row[field])).map(([name, group]) => [
        name,
        toGrid(group.map(({ [field]: _, ...row }) => row)),
      ]),
    );

  it.each(['expiry', 'type'])('are one chain if their names give the %s', async (field) =>
    expectSyntheticMarket(await readSnapshot(await createWorkbook(createSheets(field)))),
  );

  it('need the option sheet if they have the same options', async () => {
    const workbook = await createWorkbook({ Raw: toGrid(rows), Clean: toGrid(rows.slice(0, 14)) });
    await expect(readSnapshot(workbook)).rejects.toThrow(
      'sheet "Clean": it has options of the same expiry and time as "Raw"; give sheet',
    );
    for (const sheet of ['clean', 2])
      expectSyntheticMarket(await readSnapshot(workbook, { sheet }), [EXPIRIES['2024-02-23']]);
    await expect(readSnapshot(workbook, { sheet: 3 })).rejects.toThrow('give sheet as one of "Raw", "Clean"');
  });

  it('may be the days in an archive, and in a workbook inside it', async () => {
    const nextDay = await createWorkbook({ Data: toGrid(rows.map((row) => ({ ...row, date: '2024-01-08' }))) });
    const archive = await createZip({ 'a.csv': await WRITERS.CSV(rows), 'b.xlsx': nextDay });
    const snapshots = await Array.fromAsync(readChains(archive));
    expect(snapshots.map(({ valuation }) => valuation.stamp)).toEqual(['2024-01-05', '2024-01-08']);
  });
});

it.each([
  ['expands more than the limit of 200 times', () => createZip({ 'a.csv': '0'.repeat(2e7) })],
  ['an archive inside an archive', async () => createZip({ 'a.csv': await createZip({ 'b.csv': 'a' }) })],
  [
    'more than the limit of 20000000 cells',
    () => createZip({ 'xl/workbook.xml': '', 'xl/sheet.xml': '<sheetData><c r="XFD1048576"/>' }),
  ],
  ['nested over 12 levels', () => new Blob([`${'['.repeat(99)}{}${']'.repeat(99)}`])],
  ['it is a saved fit', () => new Blob(['[{"format":"surr-fit","expiries":[{"strike":[90],"vol":[0.2]}]}]'])],
  ['save it as .xlsx', () => Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0)],
])('refuses a file with the message %j', async (message, createSource) =>
  expect(readSnapshot(await createSource())).rejects.toThrow(message),
);

it('parses the rows after the first block of a CSV file as it does those before', async () => {
  const expected = await readSnapshot(rows);
  const quoteCell = (cell) => `"${cell}"`;
  const formats = [String, quoteCell, (cell) => ` ${cell}`];
  const note = fc.constantFrom('', 'a', '"a,b"', '"a""b"', '"a\nb"', 'é');
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(note, fc.constantFrom(...formats)), { minLength: 1 }),
      fc.constantFrom(',', ';'),
      async (styles, delimiter) => {
        const formatRow = (row, i) => {
          const [text, format] = styles[i % styles.length];
          const cells = Object.values(row).map((cell) => (delimiter === ';' ? String(cell).replace('.', ',') : cell));
          return [...cells.map(format), text].join(delimiter);
        };
        const unquotedRows = new Array(40).fill(
          [...Object.values({ ...rows[0], bid: 0, ask: 1 }), 'x'.repeat(2000)].join(delimiter),
        );
        const header = [...Object.keys(rows[0]), 'note'].join(delimiter);
        const { expiries } = await readSnapshot(
          new Blob([[header, ...unquotedRows, ...rows.map(formatRow), ''].join('\n')]),
        );
        expect(expiries).toEqual(expected.expiries);
      },
    ),
    { numRuns: 30 },
  );
});

describe('as vendors write them', () => {
  it.each([
    'Price,Close,High\nTicker,^VIX,^VIX\nDate,,\n2024-01-05,13.35,14',
    'Ticker,^VIX,^VIX\nPrice,High,Close\nDate,,\n2024-01-05,14,13.35',
  ])("reads yfinance's three header rows (%#)", async (text) =>
    expect(await readDailySeries(new Blob([text]))).toMatchObject({
      days: Int32Array.of(parseDay('2024-01-05')),
      values: Float64Array.of(13.35),
    }),
  );

  it("reads the Treasury's bill rates, month first", async () => {
    const header =
      'Date,"4 WEEKS BANK DISCOUNT","4 WEEKS COUPON EQUIVALENT","13 WEEKS BANK DISCOUNT","13 WEEKS COUPON EQUIVALENT"';
    const { days, curves } = await readRates(
      new Blob([`${header}\n01/03/2024,5.28,5.39,5.22,5.38\n01/02/2024,5.28,5.39,,`]),
    );
    expect(days).toEqual(['2024-01-02', '2024-01-03'].map(parseDay));
    // The coupon equivalent is simple interest over a year of 366 days.
    expect(curves[1].discount(91 / 365)).toBeCloseTo(1 / (1 + (0.0538 * 91) / 366), 4);
    await expect(readRates(new Blob(['Date,1 Mo\n02/01/2024,5.5\n03/01/2024,5.5']))).rejects.toThrow('give dateOrder');
  });
});
