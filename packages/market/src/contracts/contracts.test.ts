import * as fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { parseContract, readContracts } from './read-contracts.ts';
import { resultHeader, resultLines, resultRecords } from './results.ts';

const readBatches = (text, options) =>
  Array.fromAsync(readContracts(new Blob([text]), { quantity: 'vol', ...options }));
const readFirstBatch = async (text, options) => (await readBatches(text, options))[0];
const HEADER = 'type,spot,strike,expiry,vol';

describe('readContracts', () => {
  it.each([
    'type,spot,strike,expiry,vol,rate\nput,1250.5,1300,0.5,0.2,0.0535\nTotal,,1300,,,',
    'Book 7\n\nOption Type;Spot;Strike Price;Maturity;Volatility;r\nP;1.250,5;1.300;0,5;20%;5,35 %\n;;;;;',
    'Rate (%)\tVol (%)\tExpiry\tStrike\tSpot\tType\r\n5.35\t20\t.5\t1,300\t1,250.50\t PUT \r\n',
  ])('reads the same contract from %j', async (text) => {
    const [record] = resultRecords(await readFirstBatch(text), {});
    expect(record).toEqual({
      type: 'put',
      spot: 1250.5,
      strike: 1300,
      expiry: 0.5,
      vol: 0.2,
      rate: 0.0535,
      dividend: 0,
    });
  });

  it.each([
    [
      `${HEADER}\ncall,100,100,1,0.2\ncall,100,-5,1,0.2`,
      'input, row 3, column "strike": "-5" must be finite and at least 0',
    ],
    [`${HEADER}\ncall,,100,1,0.2`, 'row 2, column "spot": the cell is empty'],
    [`${HEADER}\nswap,100,100,1,0.2`, 'column "type": "swap" must be call, put, C or P'],
    [`${HEADER}\ncall,100,100,2025-06-20,0.2`, 'is not a number (of years)'],
    [`${HEADER}\ncall,100,100,45828,0.2`, 'must be in years'],
    [`${HEADER}\ncall,100,100,1,20`, 'looks like a percentage: write 20%, or 2000% if that is meant'],
    [`${HEADER}\ncall,100,90%,1,0.2`, 'cannot be a percentage'],
    [`${HEADER}\ncall,100,100,0.5,"0,2"`, 'is not a number with a decimal point'],
    ['type;spot;strike;expiry;vol\ncall;1.250;1300;1;20%', 'may have a decimal mark or a thousands separator'],
    [`${HEADER},Vol\ncall,100,100,1,0.2,0.3`, 'the vol is also in "Vol"'],
    ['type,spot,expiry,vol\ncall,100,1,0.2', 'the header lacks the column strike'],
    [`${HEADER}\ncall,100,100,30,0.2`, '"30" may be days or years'],
    [`${HEADER},days\ncall,100,100,1,0.2,30`, 'the expiry is also in "days"'],
    [`${HEADER},exercise\ncall,100,100,1,0.2,`, 'column "exercise": the cell is empty'],
    [`${HEADER},barrier\ncall,100,100,1,0.2,120`, '"120" would change the value'],
    [`${HEADER},Forward\ncall,100,100,1,0.2,104`, '"104" would change the value'],
    [`${HEADER},Div Amount\ncall,100,100,1,0.2,0.5`, '"0.5" would change the value'],
    [`${HEADER},Funding Rate\ncall,100,100,1,0.2,0.05`, 'may be the rate'],
    [`${HEADER},divdend\ncall,100,100,1,0.2,0.01`, 'may be the dividend'],
  ])('names the error in %j', (text, message) => expect(readFirstBatch(text)).rejects.toThrow(message));

  it('reads amounts with a currency sign and expiries with a unit, also from objects', async () => {
    const rows = [{ type: 'put', spot: '$1,250.50', strike: 1300, expiry: '73d', price: '$11.97' }];
    const [{ contracts }] = await Array.fromAsync(readContracts(rows, { quantity: 'price' }));
    expect([contracts.spot[0], contracts.expiry[0], contracts.price[0]]).toEqual([1250.5, 0.2, 11.97]);
  });

  it('applies given values, but rejects one that has a column', async () => {
    const given = { type: 'C', spot: 100, expiry: '1', vol: '25%' };
    const { contracts } = await readFirstBatch('strike\n90\n110', { given });
    expect(contracts).toMatchObject({ type: ['call', 'call'], vol: Float64Array.of(0.25, 0.25) });
    await expect(readFirstBatch('strike,spot\n90,100', { given })).rejects.toThrow(
      'the spot is also given for all rows',
    );
    expect(() => parseContract({ quantity: 'vol', given })).toThrow('the contract lacks its strike');
    expect(() => parseContract({ quantity: 'vol', given: { ...given, strike: '1,234' } })).toThrow(
      'strike "1,234" must have a decimal point',
    );
  });

  it('reads a count of days beside a date, and the size of a position', async () => {
    const text = 'type,spot,strike,Expiration,DTE,vol,price,Lots,B/S,Mult\nC,100,100,2024-03-15,73,0.2,3,2,S,100';
    const { contracts, positions, unusedColumns } = await readFirstBatch(text);
    expect([contracts.expiry[0], unusedColumns]).toEqual([0.2, ['Expiration', 'price']]);
    expect(positions).toEqual({ quantity: Float64Array.of(-2), multiplier: Float64Array.of(100) });
    expect((await readFirstBatch(text, { quantity: 'price' })).positions).toEqual({});
  });

  it.each([
    [{ onebatch: true }, 'did you mean oneBatch?'],
    [{ given: { dividendYield: 0.01 } }, 'did you mean dividend?'],
    [{ columns: { price: 'Premium' } }, 'columns.price is not read here'],
    [{ given: { price: 3 } }, "given.price needs quantity: 'price'"],
  ])('rejects the options %j', (options, message) =>
    expect(readFirstBatch(`${HEADER}\ncall,100,100,1,0.2`, options)).rejects.toThrow(message),
  );

  it('reads one column as two fields', async () => {
    const { contracts } = await readFirstBatch(`${HEADER},r\ncall,100,100,1,0.2,0.05`, {
      columns: { rate: 'r', dividend: 'r' },
    });
    expect([contracts.rate[0], contracts.dividend[0]]).toEqual([0.05, 0.05]);
  });

  it('streams batches, or yields one with oneBatch', async () => {
    const text = `${HEADER}\n${'call,100,100,1,0.2\n'.repeat(20_000)}`;
    expect((await readBatches(text)).length).toBeGreaterThan(2);
    expect((await readBatches(text, { oneBatch: true })).map(({ contracts }) => contracts.vol.length)).toEqual([
      20_000,
    ]);
  });
});

describe('results', () => {
  it('preserve text cells, and escape formulas', async () => {
    const note = fc.string({ unit: fc.constantFrom(...'=+-@x",; \t\n'), maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(note, fc.constantFrom(',', ';', '\t'), async (text, delimiter) => {
        const table = [
          ['note', ...HEADER.split(',')],
          [text, 'call', '100', '100', '1', '0.2'],
        ];
        const batch = await readFirstBatch(Papa.unparse(table, { delimiter }));
        const [[cell]] = Papa.parse(resultLines(batch, { price: [1] })[0], { delimiter }).data;
        expect(cell).toBe(/^\s*[=+\-@]/.test(text) ? `'${text}` : text);
        expect(resultRecords(batch, {})[0].note).toBe(text);
      }),
    );
  });

  it('have the digits of String in any dialect, and an empty cell for NaN', async () => {
    const columns = fc.array(fc.float64Array({ minLength: 2, maxLength: 2 }), { minLength: 1, maxLength: 4 });
    const dialect = fc.constantFrom([',', '.'], [';', ','], ['\t', '.'], ['|', ',']);
    await fc.assert(
      fc.asyncProperty(columns, dialect, async (results, [delimiter, mark]) => {
        const row = ['call', '100', '100', '1', `0${mark}2`].join(delimiter);
        const batch = await readFirstBatch([HEADER.replaceAll(',', delimiter), row, row].join('\n'));
        const formatValue = (value) => (Number.isNaN(value) ? '' : String(value).replace('.', mark));
        const expected = [0, 1].map((i) => [row, ...results.map((column) => formatValue(column[i]))].join(delimiter));
        expect(resultLines(batch, { ...results }).map((line) => line.replaceAll("'-Inf", '-Inf'))).toEqual(expected);
      }),
    );
  });

  it("are written in the file's dialect, and overwrite no column", async () => {
    const batch = await readFirstBatch('type;spot;strike;expiry;vol;Price;__proto__;=x\ncall;100;100;1;0,2;-7,5;a;b');
    const results = { price: [8.25], delta: [NaN] };
    expect([resultHeader(batch, results), ...resultLines(batch, results)]).toEqual([
      "type;spot;strike;expiry;vol;input_Price;__proto__;'=x;price;delta",
      'call;100;100;1;0,2;-7,5;a;b;8,25;',
    ]);
    expect(JSON.stringify(resultRecords(batch, results))).toMatch(
      /"input_Price":"-7,5","__proto__":"a".*"price":8.25,"delta":null/,
    );
  });
});
