import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { resolveRepositoryPath, runCli, runCliJson } from './run.test-support.ts';

const CHAIN = resolveRepositoryPath('examples/data/synthetic-chain.csv');
const directory = mkdtempSync(join(tmpdir(), 'surr-'));
afterAll(() => rmSync(directory, { recursive: true }));
const createFile = (name, text) => {
  if (text !== undefined) writeFileSync(join(directory, name), text);
  return join(directory, name);
};

describe('surr calibrate', () => {
  test('warns about the snapshots that it fits, and not about those that --at skips', () => {
    const rows = ['10:00', '15:00'].flatMap((time) =>
      [80, 85, 90, 95, 100, 105, 110].map(
        (strike) => `100,ACME,2024-01-02 ${time},2024-06-21,put,${strike},${0.3 - strike / 1000}`,
      ),
    );
    const chain = ['spot,underlying,date,expiry,type,strike,iv', ...rows].join('\n');
    const { stderr } = runCli('calibrate - --model black-scholes --rate 0 --at close', chain);
    expect(stderr).toMatch(/^warning: .*15:00.*ACME/m);
    expect(stderr).not.toContain('10:00');
  });

  test('prints parameters, residuals by expiry against the spread, and timings', () => {
    const { status, stdout } = runCli('calibrate', '', CHAIN);
    expect(status).toBe(0);
    for (const line of [
      /says: Synthetic/,
      /^omega +4\.[45]/m,
      /^2025-02-21 +SPX .*%$/m,
      /^RMSE, repriced by the engine +[12]\.\d bp/m,
      /^Fit .* ms/m,
    ]) {
      expect(stdout).toMatch(line);
    }
  });

  test('forwards its options, and prints the documented JSON', () => {
    const [saveFit] = runCliJson(
      'calibrate --json --expiries 1,2025-07-18 --deviations -2,1 --fix kappa=3 --starts 2 --weighting spread',
      '',
      CHAIN,
    );
    expect(saveFit).toMatchObject({
      model: 'bergomi',
      device: 'cpu',
      params: { kappa: 3 },
      deviations: [-2, 1],
      weighting: 'spread',
      minima: [{ starts: 2 }],
    });
    expect(saveFit.quotes).toBe(saveFit.expiries[0].quotes + saveFit.expiries[1].quotes);
    expect(Math.abs(saveFit.rmseBp - saveFit.surrogateRmseBp)).toBeLessThan(2);
  });

  test('fits Heston on its reference engine', () => {
    const [saveFit] = runCliJson('calibrate --json --model heston', '', CHAIN);
    expect(saveFit.params.rho).toBeLessThan(-0.5);
    expect(saveFit.budget.engineNoiseBp).toBe(0);
  });

  test.each([
    ['an empty file', () => createFile('empty.csv', ''), /empty\.csv: it is empty/],
    ['a file that is no chain', () => createFile('other.csv', 'name,age\nAda,36\n'), /other\.csv.*it is not/],
    ...(process.env.SURR_TEST_DATA
      ? [
          [
            'the night file',
            () =>
              `${process.env.SURR_TEST_DATA}/market/cboe-quotedata/spx-2022-12-12-new-layout-night-zero-quotes.csv.gz`,
            /no bid|zero/,
          ],
        ]
      : []),
  ])('%s exits with one line that names the cause', (_, getPath, cause) => {
    const { status, stdout, stderr } = runCli('calibrate', '', getPath());
    expect([status, stdout, stderr.trim().split('\n').length]).toEqual([1, '', 1]);
    expect(stderr).toMatch(cause);
  });

  test('a series continues after an invalid file, and its history escapes formulas', () => {
    const laterChain = createFile('later.csv', readFileSync(CHAIN, 'utf8').replace('January 10', 'January 13'));
    const { status, stdout, stderr } = runCli(
      'calibrate --warm-start --history',
      '',
      createFile('history.csv'),
      CHAIN,
      '=missing.csv',
      laterChain,
    );
    expect([status, stdout.trim().split('\n').length]).toEqual([1, 4]);
    expect(stderr).toContain('there is no such file');
    const lines = readFileSync(createFile('history.csv'), 'utf8').trim().split('\n');
    expect(lines[0]).toMatch(/^time,.*,rmseBp,.*,omega,.*,nu,/);
    expect(lines[3]).toContain(`"'=missing.csv`);
    expect(lines[2]).toMatch(/^2025-01-13T16:00.*converged/);
  });
});

describe('surr price --fit', () => {
  const saveFit = () => {
    expect(runCli('calibrate --out', '', createFile('fit.json'), CHAIN).status).toBe(0);
    return createFile('fit.json');
  };

  test('values a book in any CSV dialect, with and without shocks', () => {
    const priceBook = (book) =>
      runCliJson('price - --json --spot-shock -5%,0 --vol-shock 0,0.01 --fit', book, saveFit());
    const rows = priceBook('id,type,strike,expiry,quantity\na,put,4800.5,2025-03-21,-20\nb,call,5200,2025-06-30,10\n');
    expect(rows[0].value).toBeCloseTo(-20 * rows[0].price, 9);
    expect(rows[1]['change at spot +0% vol +1%'] / (10 * 0.01 * rows[1].vega)).toBeCloseTo(1, 1);
    expect(rows[0]['change at spot -5% vol +0%']).toBeLessThan(0);
    expect(
      priceBook('My book\n\nid;Type;Strike;Expiration;Qty\na;P;4800,5;21.03.2025;-20\nb;C;5200;30.06.2025 00:00;10\n'),
    ).toEqual(rows);
    const rowsWithSide = priceBook('type,strike,expiry,qty,Side,underlying\nput,4800.5,2025-03-21,20,Sell,4999\n');
    expect(rowsWithSide[0].value).toBe(rows[0].value);
  });

  test.each([
    ['price - --fit FIT', 'type,strike,expiry\nput,4800,03/04/2025\n', 'may have the day or the month first'],
    ['price - --fit FIT', 'type,strike,expiry\nput,4800,250\n', 'must be in years'],
    [
      'price - --fit FIT',
      'type,strike,expiry,ticker\ncall,150,0.5,AAPL\n',
      "row 2: the underlying must be of the fit's",
    ],
    ['price - --fit FIT', 'type,strike,expiry,qty,side\nput,4800,0.5,-1,buy\n', 'disagrees with the quantity'],
    ['price - --fit FIT --vol 0.2', '', '--vol cannot be used with --fit'],
    ['price - --spot-shock 5%', '', '--spot-shock needs --fit'],
    ['price - --fit FIT --spot-shock 5', '', 'write 5%'],
    [`price - --fit ${CHAIN}`, '', 'Line 1 is not JSON'],
  ])('rejects %s', (line, book, message) => {
    const { status, stderr } = runCli(
      line.replace('FIT', resolveRepositoryPath('packages/calibrate/fixtures/fit-v1.json')),
      book,
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});
