import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { calibrateChain, calibrateSurface, explainPnl, loadFit, valuePositions } from '@surr/calibrate';
import { readBook, readChains } from '@surr/market';
import { createEngine } from '@surr/pricing';
import { afterAll, describe, expect, test } from 'vitest';
import { resolveRepositoryPath, runCli, runCliJson } from '../run.test-support.ts';

const directory = mkdtempSync(join(tmpdir(), 'surr-'));
afterAll(() => rmSync(directory, { recursive: true }));

function writeFile(name, text) {
  writeFileSync(join(directory, name), text);
  return join(directory, name);
}

// Two days of the same quotes.
const EARLIER_CHAIN = resolveRepositoryPath('examples/data/synthetic-chain.csv');
const LATER_CHAIN = writeFile('later.csv', readFileSync(EARLIER_CHAIN, 'utf8').replace('January 10', 'January 13'));
const saveSurface = async (file) => JSON.stringify(await calibrateSurface((await readChains(file).next()).value));
const savedFits = [await saveSurface(EARLIER_CHAIN), await saveSurface(LATER_CHAIN)];
const SERIES = writeFile('fits.jsonl', savedFits.join('\n'));
const [before, after] = await Promise.all(savedFits.map((text) => loadFit(text)));

const BOOK = `Symbol,Quantity,Price
SPXW  250321P04800000,(5),$11.97
-SPX250620C5100,"1,000",$50.10
/ESH5,-2,
SPXW  241231P04470000,1,
AAPL,10,$181.18
Cash,,$100`;
const { contracts } = await readBook(new Blob([BOOK]), { underlying: 'SPX' });

describe('surr price --fit', () => {
  test("keeps a book's VIX rows under a model of SPX, and skips them under a surface", async () => {
    const fit = await calibrateChain((await readChains(EARLIER_CHAIN).next()).value, {
      engine: createEngine('heston'),
    });
    const book = 'Symbol,Quantity\n/VXG5,2\nVIX   250219C00025000,50\nAAPL,10\n/ESH5,1';
    const command = 'price - --underlying SPX --json --vix-vol-shock 10%';
    const rows = runCliJson(command, book, '--fit', writeFile('heston.json', JSON.stringify(fit)));
    const { vixDelta } = await fit.value({ symbol: ['/VXG5', 'VIX   250219C00025000', '/ESH5'] });
    expect(rows.map((row) => row.vixDelta)).toEqual([1, expect.closeTo(vixDelta[1], 6), 0]);
    expect(rows[1]['change at VIX vol +10%']).toBeGreaterThan(0);
    expect(runCliJson(command, book, '--fit', writeFile('surface.json', savedFits[0]))).toHaveLength(1);
  });

  test("gives the library's totals for one fit of a series, under every kind of option", async () => {
    const scenarios = [{ name: 'crash', spotShock: '-20%', weightedVolShock: '30%' }];
    const flags =
      '--convention sticky-moneyness --spot-shock -5%,5% --roll-days 7 --expiry-vol-shock 0.1=3%,1=1% --vega-strikes 4800,5100';
    const files = ['--fit', SERIES, '--scenarios', writeFile('scenarios.json', JSON.stringify(scenarios))];
    const [summary] = runCliJson(`price - --at 2025-01-13 --underlying SPX --totals --json ${flags}`, BOOK, ...files);
    const volShocksByExpiry = [
      [
        { expiry: 0.1, shock: '3%' },
        { expiry: 1, shock: '1%' },
      ],
    ];
    const expected = await valuePositions(after, contracts, {
      convention: 'stickyMoneyness',
      grid: { spotShock: ['-5%', '5%'], volShocksByExpiry, rollDays: [7] },
      scenarios,
      vegaBuckets: { strikes: [4800, 5100] },
    });
    expect(summary).toMatchObject({
      convention: 'stickyMoneyness',
      rowCounts: { option: 2, future: 1, expired: 1 },
      multipliers: { option: [100], future: [50] },
      totals: expected.totals,
      vegaBuckets: expected.vegaBuckets,
      scenarios: expected.scenarios.map(({ name, change }) => ({ name, change })),
      warnings: expected.warnings,
    });
  });

  test('reports the multipliers, the skipped rows and the vega buckets', () => {
    const { stdout, stderr } = runCli('price - --at 2025-01-10 --underlying SPX --vega-buckets --fit', BOOK, SERIES);
    expect(stdout.trim().split('\n')).toHaveLength(5);
    expect(stderr).toContain('skipped 1 row of other underlyings (AAPL)');
    expect(stderr).toContain('rows: 2 option (multiplier 100), 1 future (multiplier 50), 1 expired');
    expect(stderr).toMatch(/^Years +0\.5 .* Total$/m);
  });

  test.each([
    ['--underlying SPX', 'select one with --at, such as "2025-01-13 16:00"'],
    ['--at 2025-01-10', /row 6: the symbol must be .*"AAPL"; give --underlying SPX/],
    ['--at 2025-01-10 --underlying SPX --roll-to 2024-01-01', /^error: entry 1 of --roll-to must/],
  ])('%s is rejected', (flags, message) => {
    const { status, stdout, stderr } = runCli(`price - ${flags} --fit`, BOOK, SERIES);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(message);
  });
});

test("surr explain gives the library's terms, from a saved series and from a quote file", async () => {
  const { rows } = await explainPnl(before, after, contracts);
  const flags = ['--from', '2025-01-10', '--to', '2025-01-13', '--underlying', 'SPX', '--json'];
  const records = runCliJson('explain', BOOK, SERIES, LATER_CHAIN, '-', ...flags);
  expect(rows.pnl[0]).not.toBe(0);
  // A surface values no VIX row.
  const { vixVega: _omitted, ...terms } = rows;
  for (const [term, column] of Object.entries(terms)) {
    expect(
      records.map((record) => record[term]),
      term,
    ).toEqual(Array.from(column, (value) => expect.closeTo(value, 6)));
  }
});

test('a scenario that gives a field twice is rejected', () => {
  const file = writeFile('twice.json', '[{ "spotShock": "-5%", "spotShock": "5%" }]');
  expect(runCli('price - --scenarios', BOOK, file, '--fit', SERIES).stderr).toContain('"spotShock" is given twice');
});

test('surr explain rejects an engine option for a surface, and shows the warnings of a quote file', () => {
  const runExplain = (flags) =>
    runCli(`explain --underlying SPX ${flags}`, BOOK, EARLIER_CHAIN, LATER_CHAIN, '-').stderr;
  expect(runExplain('--model local-vol --exact')).toContain('--model local-vol does not take --exact');
  expect(runExplain('--rate 0.4')).toMatch(/^warning: .*later\.csv.*is unusual/m);
});

test('surr iv takes a currency sign, and needs the unit of an expiry that may be days', () => {
  const command = 'iv --type call --spot 100 --strike 100 --price $2.29 --json --expiry';
  // At the money, the price is 0.4 x spot x vol x √T.
  expect(runCliJson(`${command} 30d`)[0].impliedVol).toBeCloseTo(0.0229 / (0.4 * Math.sqrt(30 / 365)), 2);
  expect(runCli(`${command} 30`).stderr).toContain('--expiry 30 may be days or years');
});

test('surr calibrate --at selects one date', () => {
  const fits = runCliJson('calibrate --model local-vol --json --at 2025-01-13', '', EARLIER_CHAIN, LATER_CHAIN);
  expect(fits.map(({ valuation }) => valuation)).toEqual([after.valuation]);
});
