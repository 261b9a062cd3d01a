import { spawn, spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadFit, valuePositions } from '@surr/calibrate';
import { readBook } from '@surr/market';
import { afterAll, describe, expect, test } from 'vitest';
import { CLI_ARGS, resolveRepositoryPath, runCli } from './run.test-support.ts';

const FIT = resolveRepositoryPath('packages/calibrate/fixtures/fit-v1.json');
const directory = mkdtempSync(join(tmpdir(), 'surr-'));
afterAll(() => rmSync(directory, { recursive: true }));

/** Positions near the money, each with its own expiry. */
function formatBook(rowCount) {
  const formatRow = (_, i) =>
    `é${i},${i % 2 ? 'C' : 'P'},${4700 + (i % 61) * 10},${0.25 + i / rowCount / 2},${1 + (i % 7)},${i % 3 ? 'B' : 'S'}\n`;
  return `id,type,strike,years,lots,B/S\n${Array.from({ length: rowCount }, formatRow).join('')}`;
}

/** Standard output goes to a file, and temporary files to a directory that must be empty afterwards. */
function priceLongBook(book, ...options) {
  const [output, temporaryDirectory] = [join(directory, 'output'), join(directory, 'temporary')];
  mkdirSync(temporaryDirectory, { recursive: true });
  const descriptor = openSync(output, 'w');
  const { status, stderr } = spawnSync(process.execPath, [...CLI_ARGS, 'price', '-', '--fit', FIT, ...options], {
    input: book,
    stdio: ['pipe', descriptor, 'pipe'],
    encoding: 'utf8',
    env: { ...process.env, TMPDIR: temporaryDirectory },
  });
  closeSync(descriptor);
  expect(readdirSync(temporaryDirectory)).toEqual([]);
  return { status, stderr, stdout: readFileSync(output, 'utf8') };
}

describe('surr price --fit', () => {
  test('uses the side and the multiplier, and reports the columns and the residual', () => {
    const book = 'id,type,strike,expiry,Contracts,Action,Mult\na,put,4800,2025-03-21,3,Sell to Open,100\n';
    const { stdout, stderr } = runCli('price - --json --fit', book, FIT);
    const { price, value } = JSON.parse(stdout);
    expect(value).toBeCloseTo(-300 * price, 8);
    expect(stderr).toContain(
      'columns used: type, strike, expiry, Contracts (as quantity), Action (as side), Mult (as multiplier); not used: id',
    );
    expect(stderr).toContain(`a residual of ${JSON.parse(readFileSync(FIT, 'utf8')).rmseBp.toFixed(1)} bp`);
  });

  test('accumulates repeated shocks, counts each pair once, and reports floored vols', () => {
    const shocks = '--spot-shock -5% --spot-shock 150%,-0.05 --vol-shock 0 --vol-shock -90%';
    const { stdout, stderr } = runCli(`price - --json ${shocks} --fit`, 'type,strike,years\nput,4800,0.5', FIT);
    expect(Object.keys(JSON.parse(stdout)).filter((name) => name.startsWith('change'))).toEqual(
      ['-5% vol +0%', '-5% vol -90%', '+150% vol +0%', '+150% vol -90%'].map((pair) => `change at spot ${pair}`),
    );
    expect(stderr).toMatch(/-5% vol -90%: \S+ \(the vol is floored in 1 row\)/);
  });

  test("gives the library's numbers for a book of many batches, whose later rows other threads format", async () => {
    const book = formatBook(20_000);
    const { status, stdout, stderr } = priceLongBook(book, '--json', '--spot-shock', '-5%');
    expect(status, stderr).toBe(0);
    expect(stdout.length).toBeGreaterThan(1.2 * 2 ** 23);
    const rows = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const { contracts } = await readBook(new Blob([book]));
    const expected = await valuePositions(await loadFit(readFileSync(FIT, 'utf8')), contracts, { spotShocks: [-0.05] });
    expect(rows.map(({ id }) => id)).toEqual(Array.from(contracts.strike, (_, i) => `é${i}`));
    expect(rows.map(({ value }) => value)).toEqual([...expected.values]);
    expect(rows.map((row) => row['change at spot -5% vol +0%'])).toEqual([...expected.scenarios[0].changes]);
    expect(stderr).toContain(`the book is worth ${expected.totals.value.toFixed(2)}.`);
  });

  test('reports the totals after the stdout pipe is closed', async () => {
    const child = spawn(process.execPath, [...CLI_ARGS, 'price', '-', '--fit', FIT]);
    child.stdin.end(formatBook(3000));
    child.stdout.once('data', () => child.stdout.destroy());
    expect((await child.stderr.toArray()).join('')).toContain('the book is worth');
  });

  test('prints no row if the last one is invalid, and names it', () => {
    const { status, stdout, stderr } = priceLongBook(`${formatBook(12_000)}last,P,0,0.5,1,B\n`, '--json');
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^error: standard input, row 12002: the strike must be positive.*\n$/);
  });
});
