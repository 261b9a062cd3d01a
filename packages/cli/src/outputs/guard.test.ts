import { copyFileSync, globSync, linkSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeTensorFile } from '@surr/data/files';
import { expect, test } from 'vitest';
import { readDirectoryContents } from '../../../data/src/shards/shards.test-support.ts';
import { resolveRepositoryPath } from '../run.test-support.ts';
import { CALIBRATE, createWorkingDirectory, runInShell, TRAIN } from './outputs.test-support.ts';

const SURFACE = 'surface day10.csv --vix day13.csv';

function createPopulatedDirectory() {
  const cwd = createWorkingDirectory();
  const writeInDirectory = (name, content) => writeFileSync(join(cwd, name), content);
  const fit = JSON.stringify(JSON.parse(readFileSync(join(cwd, 'fit.json'), 'utf8')));
  writeInDirectory('fits.jsonl', `${fit}\n${fit}\n`);
  writeInDirectory('wrapped.json', `{"fit":${fit}}`);
  writeInDirectory('notes.html', '<p>Reports have <meta name="generator" content="surr">');
  for (const kind of ['market-surface', 'surrogate']) {
    const file = { description: { metadata: { kind } }, tensors: {} };
    writeInDirectory(`${kind}.safetensors`, encodeTensorFile({ name: 'surr-network', version: 1 }, file));
  }
  copyFileSync(
    resolveRepositoryPath('packages/calibrate/fixtures/quotes-with-status.jsonl'),
    join(cwd, 'quotes.jsonl'),
  );
  symlinkSync('history.csv', join(cwd, 'symbolic.csv'));
  linkSync(join(cwd, 'history.csv'), join(cwd, 'hard.csv'));
  return cwd;
}

test.each([
  // Another kind of file.
  [`${SURFACE} --out net.safetensors`, 'is not a market surface but a smile surrogate'],
  [`${TRAIN} --out market-surface.safetensors`, 'is not a smile surrogate but a market surface'],
  [`${TRAIN} --out surrogate.safetensors`, 'is not a smile surrogate but another network'],
  [`${TRAIN} --out fit.json`, 'is not a smile surrogate but a saved fit'],
  [`${TRAIN} --out new --labels fit.json`, 'must be a directory'],
  ['calibrate day10.csv --out fits.jsonl', 'is not a saved fit'],
  ['calibrate day10.csv --out wrapped.json', 'is not a saved fit'],
  ['calibrate day10.csv --history quotes.jsonl', 'is not a history'],
  ['calibrate day10.csv --history fits.jsonl', 'is not a history'],
  ['calibrate --history day10.csv day13.csv', 'is not a history'],
  ['evaluate heston --report notes.html', 'is not a report'],
  // An input.
  ['calibrate quotes.jsonl --history quotes.jsonl', 'same file as the input quotes.jsonl'],
  ['calibrate symbolic.csv --history history.csv', 'same file as the input symbolic.csv'],
  ['calibrate day10.csv --rate hard.csv --history history.csv', 'same file as the input hard.csv'],
  ['calibrate - --out fit.json < fit.json', 'same file as standard input'],
  ['train fit.json --out fit.json', 'same file as the input'],
  [`${SURFACE} --feature a=report.html --report report.html`, 'same file as the input'],
  ['price day10.csv >> day10.csv', 'standard output is the same file as the input'],
  // Another output.
  ['calibrate day10.csv --out fit.json >> fit.json', 'is also standard output'],
  ['calibrate day10.csv --out new.json --history ./new.json', 'cannot both be saved'],
  ['calibrate day10.csv --out new --report new/page.html', 'cannot both be saved'],
  [`${TRAIN} --labels new --out new`, 'cannot both be saved'],
  [`${TRAIN} --labels new --out new/manifest.json`, 'is reserved for the dataset'],
  [`${TRAIN} --labels new --out new/shard-00000.safetensors`, 'is reserved for the dataset'],
  // A run without a fit.
  ['calibrate a.csv b.csv --out fit.json --history history.csv --report report.html', 'no such file'],
  ['calibrate day10.csv day13.csv --deviations 40,41 --history history.csv --report report.html', 'error: '],
  // An option that the mode would ignore.
  ['generate heston --out new --paths 100', '--paths cannot be used with heston'],
  ['evaluate heston --test-paths 100', '--test-paths cannot be used with heston'],
  ['evaluate heston --steps 0', 'require --scaling'],
])('%s fails, and changes no file', (line, message) => {
  const cwd = createPopulatedDirectory();
  const before = readDirectoryContents(cwd);
  const { status, stderr } = runInShell(cwd, line);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(readDirectoryContents(cwd)).toEqual(before);
});

test('two outputs cannot share a new file through a link', () => {
  const cwd = createWorkingDirectory();
  symlinkSync('new.json', join(cwd, 'link.json'));
  expect(runInShell(cwd, 'calibrate day10.csv --out link.json --history new.json').stderr).toContain('cannot both');
});

test('a command replaces its own files, and merges its history', () => {
  const cwd = createWorkingDirectory();
  for (const day of [13, 10, 13]) {
    const line = `${CALIBRATE} day${day}.csv --out fit.json --history rows.jsonl --report report.html`;
    expect(runInShell(cwd, line)).toMatchObject({ status: 0, stderr: '' });
  }
  expect(readFileSync(join(cwd, 'rows.jsonl'), 'utf8').match(/(?<="time":")[^T]*/g)).toEqual([
    '2025-01-10',
    '2025-01-13',
  ]);
  expect(JSON.parse(readFileSync(join(cwd, 'fit.json'), 'utf8')).valuation.instant).toContain('2025-01-13');
});

test("a surrogate may be saved in its labels directory, even if that has the model's name", () => {
  const cwd = createWorkingDirectory();
  expect(runInShell(cwd, `${TRAIN} --steps 5 --labels heston --out heston/net.safetensors`).status).toBe(0);
});

test('only the output targets can reach a function that writes files', () => {
  const writers =
    /\b(writeFile\w*|appendFile\w*|createWriteStream|copyFile\w*|generate\w*Shards|updateHistory|createHistoryWriter|labelFile)\b|\b(rename|open|cp|link|truncate)(Sync)?\b[^;]*'node:fs/;
  const cwd = resolveRepositoryPath('packages/cli/src');
  const sources = globSync('**/*.ts', { cwd, exclude: ['**/*.test*.ts'] });
  // The first and the last write only standard output, and an unlinked temporary file that buffers it.
  expect(sources.filter((name) => writers.test(readFileSync(join(cwd, name), 'utf8'))).sort()).toEqual([
    'output.ts',
    'outputs/targets.ts',
    'rows/deferred-output.ts',
  ]);
});
