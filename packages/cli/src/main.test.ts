import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { CLI_ARGS, runCli, runCliJson } from './run.test-support.ts';

const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const CHAIN = resolvePath('../../market/fixtures/cboe-new-layout.csv');
const readReference = (name) => JSON.parse(readFileSync(resolvePath(`../../../reference/${name}.json`), 'utf8'));

const formatCsv = (rows, names) => [names, ...rows.map((row) => names.map((name) => row[name]))].join('\n');
const CONTRACT = ['type', 'spot', 'strike', 'expiry', 'rate', 'dividend'];

describe('surr chain', () => {
  it("prints a table, with the file's control characters escaped", () => {
    const { stdout } = runCli('chain - --quotes', gzipSync(`\u001b[2J\u009b\n${readFileSync(CHAIN)}`));
    expect(stdout).toContain("SPX, spot 1800.25, valued at 2014-03-07 14:03 UTC-05:00 (the file's stamp)");
    expect(stdout).toContain('The file says: \\u001b[2J\\u009b\n');
    expect(stdout).toMatch(/2014-12-19 +SPX +09:30 +0.7858 +1828.77 +0.9767 +20.00% +8 +monthly/);
    expect(stdout).toMatch(/1700 +0.9296 +22.1\d% +22.19% +22.2\d%/);
    expect(stdout).toContain('Kept 23 of 48 quotes');
  });

  it('lists every missing input with its flag, and then shows where each came from', () => {
    const file = resolvePath('../../market/fixtures/quotes/option-chain-ED-NIFTY-25-Jan-2024.csv');
    expect(runCli('chain -', readFileSync(file)).stderr).toMatch(/give --as-of\..*give --expiry/);
    const { stdout } = runCli('chain - --as-of 2024-01-02 --expiry 2024-01-25', readFileSync(file));
    expect(stdout).toContain(
      'callBid="BID" (column 9), callAsk="ASK" (column 10), strike="STRIKE", putBid="BID" (column 14)',
    );
    expect(stdout).toContain('Time: from --as-of. Spot: from the first forward. Rate: from put-call parity.');
  });

  it('prints a line of JSON, and takes overrides', () => {
    const [snapshot] = runCliJson('chain --json --as-of 2014-03-14 --spot 1801 --rate 0.02', '', CHAIN);
    expect(snapshot).toMatchObject({ spot: 1801, dropped: { expired: 16, inTheMoney: 16 } });
    const { date, root, years, discount, quotes } = snapshot.expiries[0];
    expect([date, root, quotes, discount]).toEqual(['2014-04-17', 'SPX', 8, Math.exp(-0.02 * years)]);
  });
});

describe('surr price', () => {
  it('matches the Black-Scholes table, Greeks included', () => {
    const table = readReference('black-scholes');
    const rows = runCliJson('price - --greeks --json', formatCsv(table, [...CONTRACT, 'vol']));
    expect(rows).toHaveLength(table.length);
    for (const [i, row] of table.entries()) {
      for (const name of ['price', 'delta', 'vega']) expect(rows[i][name] / row[name]).toBeCloseTo(1, 9);
    }
  });

  const formatOptions = (params) =>
    Object.entries(params)
      .map(([name, value]) => `--${name} ${value}`)
      .join(' ');

  it("matches Lewis's Heston prices, with a delta that matches their difference", () => {
    const table = readReference('heston').filter(({ note }) => note === 'Lewis');
    const command = `price - --json --model heston ${formatOptions(table[0].params)}`;
    const bumped = [0.01, -0.01].map((bump) => ({ ...table[0], spot: table[0].spot + bump }));
    const [up, down, ...rows] = runCliJson(command, formatCsv([...bumped, ...table], CONTRACT));
    expect(rows.map(({ price }) => price)).toEqual(table.map(({ price }) => expect.closeTo(price, 6)));
    expect(runCliJson(`${command} --greeks`, formatCsv(table, CONTRACT))[0].delta).toBeCloseTo(
      (up.price - down.price) / 0.02,
      5,
    );
  });

  it.each([
    ['bergomi', 'bergomi'],
    ['bergomi2f', 'bergomi-2f'],
  ])('gives %s prices whose implied vols match the table', (model, table) => {
    const [{ params, expiry, moneyness, vols }] = readReference(table);
    const { forwardVariance: curve, ...rest } = params;
    const steps = curve.times?.map((time, i) => `${time}:${curve.values[i]}`) ?? curve;
    const market = `--type put --spot 100 --expiry ${expiry} --rate 0.05 --dividend 0.01`;
    const strikes = ['strike', ...moneyness.map((value) => value * 100 * Math.exp(0.04 * expiry))].join('\n');
    const rows = runCliJson(
      `price - --json ${market} --model ${model} ${formatOptions(rest)} --forward-variance ${steps} --tolerance 2e-4`,
      strikes,
    );
    const implied = runCliJson(`iv - --json ${market}`, formatCsv(rows, ['strike', 'price']));
    expect(
      Math.hypot(...implied.map(({ impliedVol }, i) => impliedVol - vols[i])) / Math.sqrt(vols.length),
    ).toBeLessThan(5e-4);
  });

  it('gives the published rough Bergomi vol, the payoff at expiry, and no price that it cannot resolve', () => {
    const model =
      '--model rough-bergomi --eta 1.9 --hurst 0.07 --rho -0.9 --forward-variance 0.055225 --tolerance 1e-3';
    expect(
      runCliJson(`price - --json --type call --spot 100 ${model}`, 'strike,expiry\n100,0.25\n90,0\n1e30,0.1'),
    ).toMatchObject([
      { impliedVol: expect.toSatisfy((vol) => Math.abs(vol - 0.2061) < 0.003), status: 'ok' },
      { price: 10, impliedVol: null, status: 'ok' },
      { price: null, status: 'undetermined' },
    ]);
  });

  it('prices one contract from options', () => {
    const { stdout } = runCli('price --type call --spot 100 --strike 100 --expiry 1 --vol 20% --rate 0.05');
    expect(stdout).toMatch(/^price {2}10.45058357218\d+\n$/);
  });

  it('passes other columns through as text, and reports its defaults', () => {
    const { stdout, stderr } = runCli(
      'price - --spot 100 --expiry 0 --vol 0.2',
      'id,type,strike\n=1+1,call,90\n"a,\u001bb",put,90',
    );
    expect(stdout).toBe(`id,type,strike,price\n'=1+1,call,90,10\n"a,\\u001bb",put,90,0\n`);
    expect(stderr).toBe(
      'note: columns used: type, strike; not used: id\nnote: standard input has no rate or dividend column, so 0 is used\n',
    );
  });
});

describe('surr iv', () => {
  const put = '--type put --spot 3576.1 --strike 3575 --expiry 0.139726 --rate -0.00618873';

  it('inverts one price', () => {
    expect(runCliJson(`iv ${put} --price 107.35 --json`)[0].impliedVol).toBeCloseTo(0.1994166547263, 12);
  });

  it('gives a status for each quote that has no vol, and continues', () => {
    const { status, stdout } = runCli(`iv - ${put}`, 'price\n1\n4000\n107.35');
    expect(stdout).toMatch(
      /^price,impliedVol,status\n1,,belowIntrinsic\n4000,,aboveMaximum\n107.35,0.199416654726\d+,ok\n$/,
    );
    expect(status).toBe(0);
  });
});

describe('surr', () => {
  it.each([
    ['chain -', '', 'standard input: it is empty'],
    ['chain -', 'a,b\n1,2', 'it is not an option chain'],
    ['chain missing.csv', '', 'missing.csv: there is no such file'],
    ['chain - --rate 5,5', '', 'It must be a number'],
    ['chian', '', "unknown command 'chian' (Did you mean chain?)"],
    [
      'price - --type c --spot 1 --expiry 1 --vol 1',
      'strike\n1\nx\u009b',
      'row 3, column "strike": "x\\u009b" is not a number',
    ],
    ['price --type call --spot 100', '', 'lacks its strike, expiry, vol'],
    [
      'price --type c --spot 1 --strike 1e9 --expiry 0.01 --model bergomi --omega 1 --kappa 1 --rho -0.7 --forward-variance 0.04',
      '',
      'too far',
    ],
    ['price --rho -0.7', '', '--model black-scholes does not take --rho'],
    ['price --model bergomi --omega 1 --rho -0.7', '', 'needs --kappa, --forward-variance'],
    ['iv --type call --spot 4127.83 --strike 2600 --expiry 0.527777778 --rate 0.01 --price 1529.75', '', '1541.516'],
  ])('exits on "%s" with one line that names the cause', (line, input, cause) => {
    const { status, stdout, stderr } = runCli(line, input);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toContain(cause);
  });

  it('exits silently when the stdout pipe is closed', async () => {
    const child = spawn(process.execPath, [...CLI_ARGS, ...'price - --type c --spot 1 --expiry 1 --vol 1'.split(' ')]);
    child.stdin.on('error', () => {}).end(`strike\n${'1\n'.repeat(300_000)}`);
    child.stdout.once('data', () => child.stdout.destroy());
    const [[status], stderrChunks] = await Promise.all([once(child, 'close'), child.stderr.toArray()]);
    expect([status, stderrChunks]).toEqual([0, []]);
  });
});
