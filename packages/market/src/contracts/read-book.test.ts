import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FileError } from '../file-error.ts';
import { readBook, readBookBatches } from './read-book.ts';

const readText = (text, options) => readBook(new Blob([text]), options);
const streamText = (text, options) => Array.fromAsync(readBookBatches(new Blob([text]), options));
/** A book of one put per row, with additional columns. */
const formatBook = (header, ...rows) =>
  [`type,strike,expiry,${header}`, ...rows.map((row) => `put,4500,2024-03-15,${row}`)].join('\n');

describe('position sizes', () => {
  it.each([
    ['quantity,B/S', '10,S', -10],
    ['Qty,Buy/Sell', '10,Buy', 10],
    ['Quantity,Action', '10,Sell to Open', -10],
    ['Quantity,Instruction', '10,BUY_TO_CLOSE', 10],
    ['Quantity,Action', '-10,YOU SOLD OPENING TRANSACTION', -10],
    ['Quantity,Trans Code', '10,STO', -10],
    ['Quantity,Side', '10,SLD', -10],
    ['Quantity,L/S', '10,S', -10],
    ['Quantity,Sign', '10,-1', -10],
    ['Quantity,Position', '10,Short', -10],
    ['Position', '-10', -10],
    ['Position', '1', 1],
    ['Position', 'short', -1],
    ['contracts', '3', 3],
    ['Trade Size,Txn Type', '3,S', -3],
    ['Qty', '(3)', -3],
    ['Qty', '3-', -3],
    ['# of Contracts,Direction', '3,SELL', -3],
    ['Lots,Action,B/S', '3,Sell,S', -3],
    ['Net Qty,Position', '-2,-2', -2],
  ])('reads %s = %s', async (header, row, expected) => {
    const { contracts, unusedColumns } = await readText(formatBook(header, row));
    expect([contracts.quantity[0], unusedColumns]).toEqual([expected, []]);
  });

  it.each(['multiplier', 'Mult', 'Contract Size', 'lot_size', 'Point Value'])('reads %s', async (header) => {
    expect((await readText(formatBook(header, 100))).contracts.multiplier).toEqual(Float64Array.of(100));
  });

  it('applies the multiplier option to all rows, but rejects it if there is a column', async () => {
    expect((await readText(formatBook('id', 1), { multiplier: 50 })).contracts.multiplier).toEqual(Float64Array.of(50));
    await expect(readText(formatBook('mult', 1), { multiplier: 50 })).rejects.toThrow('also given for all rows');
  });
});

describe('columns that would change a value', () => {
  it.each([
    ['barrier', '4000'],
    ['KO Level', '4000'],
    ['knockInPrice', '4000'],
    ['Rebate', '2'],
    ['Strike 2', '4400'],
    ['Cap', '100'],
    ['Product', 'Digital'],
    ['Sec Type', 'FOP'],
    ['Style', 'Asian'],
    ['Exercise', 'Bermudan'],
    ['Instrument', 'SPX down-and-out put'],
    ['Instrument', 'SPX 4500 down-and-out put'],
    ['Broker Side', 'Sell'],
    ['isAmerican', 'true'],
    ['Notional', '1000000'],
    ['Weight', '0.5'],
    ['FX Rate', '1.1'],
    ['Short Qty', '5'],
    ['Trading Days', '48'],
    ['Expiry Time', '09:30'],
    ['Settlement', 'PM'],
    ['Amount', '10'],
    ['quantitiy', '10'],
    ['Action', 'Assigned'],
    ['Sens', 'Sell'],
    ['Code', 'S'],
    ['Deliverable', '150 XYZ'],
    ['Notional Value', '4500000'],
    ['Bloomberg Ticker', 'NDX'],
    ['Early Exercise', 'no'],
    ['Flavor', 'American'],
    ['Flavor', 'knock-out'],
    ['Multiplier', '0'],
  ])('rejects %s = %s, unless it is ignored', async (header, cell) => {
    const error = await readText(formatBook(header, cell)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(FileError);
    expect(error.place).toMatchObject({ row: 2, column: header });
    expect((await readText(formatBook(header, cell), { ignoreColumns: [header] })).unusedColumns).toEqual([header]);
  });

  it.each([
    ['quantity,contracts', '10,5', 'the quantity is also in "contracts", as "5"'],
    ['Action,Position', 'Buy,Short', 'the side is also in "Position"'],
    ['quantity,side', '-1,buy', 'disagrees with the quantity'],
    ['underlying,ticker', 'SPX,NDX', 'the underlying is also in "ticker"'],
    ['root,settlement', 'SPX,PM', 'needs a root that settles then'],
    ['Maturity', '2024-06-21', 'the expiry is also in "Maturity"'],
    ['DTE', '30', 'the expiry is also in "DTE"'],
  ])('rejects the contradiction in %s = %s', (header, row, message) =>
    expect(readText(formatBook(header, row), { valuationDate: '2024-01-05' })).rejects.toThrow(message),
  );

  it('rejects the first row whose cell is not neutral', async () => {
    const text = formatBook('barrier,product', ',Vanilla', 'none,Equity Option', '0,', '4000,Vanilla');
    await expect(readText(text)).rejects.toThrow('row 5, column "barrier": "4000" would change the value');
  });

  it('passes labels and reported figures through, and lists both kinds of column', async () => {
    const labels = {
      ...{ id: 'short put', Trader: 'Long', notes: 'sell', Desk: 'Asian', Strategy: 'barrier hedge', Account: 7 },
      ...{ 'Position ID': 9, 'Market Value': 1, 'Avg Price': 2, 'Days Held': 3, 'Trade Date': '2024-01-02' },
      ...{ Currency: 'USD', 'Pos Effect': 'TO OPEN', Amount: -3880, IV: 0.2, 'Market Cap': 4, 'Open Interest': 5 },
    };
    const book = await readText(formatBook(`Qty,DTE,${Object.keys(labels)}`, `1,70,${Object.values(labels)}`), {
      valuationDate: '2024-01-05',
    });
    expect(book.unusedColumns).toEqual(Object.keys(labels));
    expect(book.usedColumns.slice(3)).toEqual([
      { name: 'Qty', field: 'quantity' },
      { name: 'DTE', field: 'days' },
    ]);
  });

  it('takes column names from its options, and rejects options that it cannot apply', async () => {
    const text = 'type,strike,expiry,Net,Position\nput,4500,73,-2,17';
    const { contracts } = await readText(text, { columns: { days: 'expiry', quantity: 'net' } });
    expect(contracts).toMatchObject({ expiry: Float64Array.of(0.2), quantity: Float64Array.of(-2) });
    await expect(readText(text, { ignoreColumns: ['Gross'] })).rejects.toThrow('no column named "Gross"');
    await expect(readText(text, { columns: { quantiy: 'Net' } })).rejects.toThrow('did you mean quantity?');
    await expect(streamText(text, { order: 'dayFirst' })).rejects.toThrow('did you mean dateOrder?');
  });
});

describe('instruments', () => {
  it.each([
    ['Instrument', 'NDX MAR24 4500 P', ['NDX']],
    ['Security', 'SPX US 03/15/24 P4500 Index', ['SPX US 03/15/24 P4500 Index']],
    ['Description', 'BULL 4500 PUT SPREAD', undefined],
    ['Symbol', 'SPXW  240315P04500000', ['SPXW  240315P04500000']],
    ['Contract', 'MAR 24 4500 Put', undefined],
  ])('%s with the text %s has the symbols %j', async (name, text, expected) => {
    const { contracts } = await readText(formatBook(name, text));
    expect(contracts.symbol).toEqual(expected);
  });

  it('returns every name and exercise style, blanks included', async () => {
    const { contracts } = await readText(formatBook('underlying,root,symbol,Style', ',,,', 'NDX,NDXP, ndx ,A'));
    expect(contracts).toMatchObject({
      underlying: ['', 'NDX'],
      root: ['', 'NDXP'],
      symbol: ['', 'ndx'],
      exercise: ['', 'american'],
    });
  });

  it('reads a ticker and an option symbol side by side', async () => {
    const { contracts } = await readText(formatBook('Symbol,Local Symbol,AM/PM', 'SPX,SPXW  240315P04500000,PM'));
    expect(contracts).toMatchObject({ symbol: ['SPXW  240315P04500000'] });
    const text = formatBook('Symbol,Local Symbol', 'NDX,SPXW  240315P04500000');
    await expect(readText(text)).rejects.toThrow('the symbol is also in "Symbol"');
  });

  it('leaves a column of underlying prices unused, and rejects a ticker in it', async () => {
    expect((await readText(formatBook('underlying', '4697.24'))).unusedColumns).toEqual(['underlying']);
    await expect(readText(formatBook('underlying', '4697.24', 'NDX'))).rejects.toThrow('row 3');
  });

  it('takes the terms from option symbols where they have no columns', async () => {
    const { contracts } = await readText('Symbol,SPX\nSymbol,Qty,Type\nSPXW240315C04500500,-2,Margin');
    expect(contracts).toMatchObject({ type: ['call'], strike: Float64Array.of(4500.5), expiry: ['2024-03-15'] });
    await expect(readText('symbol,qty\nSPX,1')).rejects.toThrow('"SPX" is not an option symbol');
  });
});

describe('expiries', () => {
  const formatExpiries = (header, cells) => `type,strike,${header}\n${cells.map((cell) => `put,1,${cell}\n`).join('')}`;
  const readExpiries = async (header, cells, options) =>
    Array.from((await readText(formatExpiries(header, cells), options)).contracts.expiry);

  it.each([
    ['DTE', [73, 0], {}, [0.2, 0]],
    ['years', [30], {}, [30]],
    ['expiry', [1, 0.25, 10], {}, [1, 0.25, 10]],
    ['expiry', ['03/15/24', '04/05/24'], {}, ['2024-03-15', '2024-04-05']],
    ['expiry', ['15.03.24'], { valuationDate: '2024-01-05' }, ['2024-03-15']],
    ['expiry', ['24-03-28'], { dateOrder: 'yearFirst' }, ['2024-03-28']],
    ['expiry', ['24-03-28'], { dateOrder: 'dayFirst' }, ['2028-03-24']],
    ['expiry', ['28-Mar-24', '20240328'], {}, ['2024-03-28', '2024-03-28']],
  ])('reads %s = %j with %j', async (header, cells, options, expected) => {
    expect(await readExpiries(header, cells, options)).toEqual(expected);
  });

  it.each([
    [[1, 30], '"30" may be days or years'],
    [[0.5, 60.5], '"60.5" may be days or years'],
    [['24-03-28'], 'its year may be first or last'],
    [['24/03/15', '24/06/21'], 'its year may be first or last'],
    [['03/04/2025'], 'may have the day or the month first'],
  ])('rejects %j', (cells, message) =>
    expect(readExpiries('expiry', cells, { valuationDate: '2024-01-05' })).rejects.toThrow(message),
  );

  it('keeps one date order across the batches of a stream', async () => {
    const paddingCells = new Array(30_000).fill('01/02/2025');
    const batches = await streamText(formatExpiries('expiry', ['15/03/2024', ...paddingCells]));
    expect(batches.length).toBeGreaterThan(2);
    expect(batches.at(-1).contracts.expiry.at(-1)).toBe('2025-02-01');
    await expect(streamText(formatExpiries('expiry', ['15/03/2024', ...paddingCells, '03/15/2024']))).rejects.toThrow(
      'row 30003',
    );
  });
});

describe('readBookBatches', () => {
  it('yields the rows of readBook for any batch size', async () => {
    const row = fc.tuple(fc.constantFrom('C', 'put'), fc.nat(9999), fc.nat(900), fc.nat(50), fc.constantFrom('B', 'S'));
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1 }), fc.integer({ min: 1, max: 12 }), async (rows, batchSize) => {
        const text = ['type,strike,days,qty,B/S', ...rows].join('\n');
        const [book, batches] = [await readText(text), await streamText(text, { batchSize })];
        expect(batches).toHaveLength(Math.ceil(rows.length / batchSize));
        expect(batches.flatMap(({ rowNumbers }) => rowNumbers)).toEqual(book.rowNumbers);
        expect([...book.contracts.quantity]).toEqual(
          rows.map(([, , , count, side]) => (side === 'S' ? -count : count)),
        );
        for (const [field, column] of Object.entries(book.contracts)) {
          expect(batches.flatMap(({ contracts }) => [...contracts[field]])).toEqual([...column]);
        }
      }),
    );
  });

  it('throws only FileError for any additional columns', async () => {
    const name = fc.oneof(
      fc.constantFrom('Position', 'Type', 'symbol', 'days', 'style', 'expiry', 'side'),
      fc.string(),
    );
    const cell = fc.oneof(fc.constantFrom('', '1', 'S', 'put', '24-03-28', 'SPXW240315P04500000'), fc.string());
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(name, cell), { minLength: 1, maxLength: 4 }), async (columns) => {
        const text = formatBook(columns.map(([header]) => header).join(), columns.map(([, value]) => value).join());
        const result = await streamText(text).catch((error) => error);
        return result instanceof FileError || result[0].contracts.strike[0] === 4500;
      }),
      { numRuns: 300 },
    );
  });
});

it('a field that first occurs late is read from an array, and refused from an iterator', async () => {
  const put = { type: 'put', strike: 4500, expiry: 1 };
  const rows = [...Array(2000).fill(put), { ...put, exercise: 'american' }];
  expect((await readBook(rows)).contracts.exercise.at(-1)).toBe('american');
  await expect(readBook(rows.values())).rejects.toThrow('"exercise" first occurs after 1024 rows');
});
