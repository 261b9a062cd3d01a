// The state on disk after a signal, a closed pipe or a full disk. `generate` has its own kill tests.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { readHistory } from '@surr/calibrate/node';
import { expect, test } from 'vitest';
import { readDirectoryContents } from '../../../data/src/shards/shards.test-support.ts';
import { CALIBRATE, createWorkingDirectory, runInShell, spawnCommand, TRAIN } from './outputs.test-support.ts';

const POLL = { timeout: 50_000 };

async function readHistoryDays(cwd) {
  return (await readHistory(join(cwd, 'history.csv'))).map(({ time }) => time?.slice(8, 10));
}

/** Resolves when the command has printed the fit of day10.csv, and waits for standard input. */
async function startBlockedSeries(cwd, options = '') {
  const child = spawnCommand(cwd, `${CALIBRATE} day10.csv - --json --history history.csv${options}`);
  await once(createInterface(child.stdout), 'line');
  return child;
}

test.each([
  [`${CALIBRATE} day10.csv day13.csv --history history.csv`, /history\.csv: EFBIG/, 'RMSE'],
  ['calibrate day10.csv --out fit.json --report report.html', /fit\.json: EFBIG.*report\.html: EFBIG/s, 'RMSE'],
  [`${TRAIN} --steps 5 --out net.safetensors`, /net\.safetensors: EFBIG/, 'RMS error'],
])('on a full disk, %s fails, names the file and keeps the old one', (line, message, printed) => {
  const cwd = createWorkingDirectory();
  const before = readDirectoryContents(cwd);
  const { status, stdout, stderr } = runInShell(cwd, line, 1);
  expect([status, stderr, stdout]).toEqual([1, expect.stringMatching(message), expect.stringContaining(printed)]);
  expect(readDirectoryContents(cwd)).toEqual(before);
});

test('truncated standard output is a failure, and the files are still saved', async () => {
  const cwd = createWorkingDirectory();
  const { status, stderr } = runInShell(cwd, `${CALIBRATE} day10.csv --json --history history.csv > fits.jsonl`, 4);
  expect([status, stderr, await readHistoryDays(cwd)]).toEqual([1, expect.stringContaining('EFBIG'), ['10']]);
});

test.each([
  [`${CALIBRATE} day10.csv --json --out new.json --report new.html`, 0, ['new.html', 'new.json']],
  [`${CALIBRATE} day10.csv day13.csv missing.csv --json --history new.csv`, 1, ['new.csv']],
  [`${CALIBRATE} missing.csv day10.csv --json`, 1, []],
  [`${CALIBRATE} day10.csv missing.csv`, 1, []],
  [`${TRAIN} --steps 5 --out new.safetensors --report new.html`, 0, ['new.html', 'new.safetensors']],
])('with a closed pipe, %s exits with %d and saves %j', async (line, expectedStatus, expectedFiles) => {
  const cwd = createWorkingDirectory();
  const child = spawnCommand(cwd, line);
  child.stdout.destroy();
  const [[status], stderr] = await Promise.all([once(child, 'close'), text(child.stderr)]);
  expect([status, stderr.includes('error: ')]).toEqual([expectedStatus, expectedStatus === 1]);
  expect(readdirSync(cwd).filter((name) => name.startsWith('new.'))).toEqual(expectedFiles);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'a series saves its finished rows on %s, and terminates with that signal',
  async (signal) => {
    const cwd = createWorkingDirectory();
    const names = readdirSync(cwd);
    const child = await startBlockedSeries(cwd);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect([await readHistoryDays(cwd), readdirSync(cwd)]).toEqual([['10'], names]);
  },
);

test('a slow fit shows its progress, and Ctrl-C prints and saves its best result', async () => {
  const cwd = createWorkingDirectory();
  const child = spawnCommand(
    cwd,
    'calibrate day10.csv --model rough-bergomi --tolerance 1e-6 --out new.json --history history.csv',
  );
  const [line] = await once(createInterface(child.stderr), 'line');
  expect(line).toMatch(/repricing, RMSE \d/);
  child.kill('SIGINT');
  const [exit, stdout] = await Promise.all([once(child, 'close'), text(child.stdout)]);
  expect([exit, stdout]).toEqual([[null, 'SIGINT'], expect.stringContaining('Cancelled, with the best parameters')]);
  expect(JSON.parse(readFileSync(join(cwd, 'new.json'), 'utf8')).stopReason).toBe('cancelled');
  expect(await readHistoryDays(cwd)).toEqual([]);
});

test('a series blocked on input has saved its rows, and another writer adds to them', async () => {
  const cwd = createWorkingDirectory();
  const child = await startBlockedSeries(cwd);
  await expect.poll(() => readHistoryDays(cwd), POLL).toEqual(['10']);
  expect(runInShell(cwd, `${CALIBRATE} day14.csv --history history.csv`).status).toBe(0);
  child.stdin.end(readFileSync(join(cwd, 'day13.csv')));
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await readHistoryDays(cwd)).toEqual(['10', '13', '14']);
});

test("a file created at an output's path during the run is kept, and the result is saved to a fallback path", async () => {
  const cwd = createWorkingDirectory();
  const child = await startBlockedSeries(cwd, ' --report report.html');
  writeFileSync(join(cwd, 'report.html'), '<p>Notes');
  child.stdin.end(readFileSync(join(cwd, 'day13.csv')));
  const [[status], stderr] = await Promise.all([once(child, 'close'), text(child.stderr)]);
  expect([status, readFileSync(join(cwd, 'report.html'), 'utf8')]).toEqual([1, '<p>Notes']);
  expect(readFileSync(join(cwd, stderr.match(/saved as (.*)/)[1]), 'utf8')).toContain('heston fitted to day10.csv');
});

test('interrupted training keeps its labels and the old surrogate', async () => {
  const cwd = createWorkingDirectory();
  const surrogate = readFileSync(join(cwd, 'net.safetensors'));
  const child = spawnCommand(cwd, `${TRAIN} --out net.safetensors --labels labels --steps 100000000`);
  await expect.poll(() => existsSync(join(cwd, 'labels/shard-00000.safetensors')), POLL).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(readFileSync(join(cwd, 'net.safetensors'))).toEqual(surrogate);
  expect(readdirSync(join(cwd, 'labels'))).toHaveLength(2);
  expect(runInShell(cwd, 'train labels --hidden 8 --steps 5 --test-rows 20 --out net.safetensors').status).toBe(0);
});
