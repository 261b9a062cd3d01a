import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readHistory } from '@surr/calibrate/node';
import { afterAll, expect, test } from 'vitest';
import { resolveRepositoryPath, runCli } from './run.test-support.ts';

const [SPX, VIX] = ['spx', 'vix'].map((name) => resolveRepositoryPath(`examples/data/synthetic-joint-${name}.csv`));
const SMALL = '--expiries 1,2 --vix-expiries 1 --starts 1';
const directory = mkdtempSync(join(tmpdir(), 'surr-'));
afterAll(() => rmSync(directory, { recursive: true }));

test('a joint fit prints and reports both markets', () => {
  const report = join(directory, 'report.html');
  const { status, stdout, stderr } = runCli(`calibrate ${SMALL}`, '', SPX, '--vix', VIX, '--report', report);
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/^Fitted quintic to \d+ quotes of 2 expiries/m);
  expect(stdout).toMatch(/^VIX: \d+ quotes.* 100% inside their spread; futures RMSE 0\.0/m);
  for (const title of ['SPX: market and model', 'the 2025-02-19 smile', 'VIX on 2025-01-17: futures'])
    expect(readFileSync(report, 'utf8').includes(title), title).toBe(true);
}, 60_000);

test('a series pairs snapshots by time, and reports the one that has no VIX quotes', async () => {
  const [spx, vix, history] = ['spx.csv', 'vix.csv', 'history.csv'].map((name) => join(directory, name));
  writeFileSync(spx, readFileSync(SPX, 'utf8').replaceAll('2025-01-17', '2025-01-16'));
  writeFileSync(vix, readFileSync(VIX, 'utf8').replaceAll('2025-01-17', '2025-01-15'));
  const files = [spx, SPX, '--vix', vix, '--vix', VIX, '--history', history];
  const { status, stderr } = runCli(`calibrate ${SMALL} --model heston`, '', ...files);
  expect(status).toBe(1);
  expect(stderr).toContain('within 15 minutes');
  expect(await readHistory(history)).toMatchObject([
    { status: 'failed' },
    { model: 'heston', futuresRmse: expect.any(Number) },
  ]);
}, 60_000);

test('options of another kind of fit are refused', () => {
  expect(runCli('calibrate', '', VIX).stderr).toContain('give the SPX chain, and this one as --vix');
  expect(runCli('calibrate --exact', '', SPX, '--vix', VIX).stderr).toContain('a fit with --vix does not take --exact');
}, 60_000);
