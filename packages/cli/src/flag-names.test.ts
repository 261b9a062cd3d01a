import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resolveRepositoryPath, runCli } from './run.test-support.ts';

/** A table of vols with these further columns, and three strikes for each row of their cells. */
function createTable(header: string, ...rows: string[]): string {
  const lines = rows.flatMap((cells) => [90, 100, 110].map((strike) => `${strike},0.2,${cells}`));
  return [`strike,vol,${header}`, ...lines].join('\n');
}

const UNDATED = createTable('days', '91');
const UNIX_TIME = createTable('timestamp,expiry', `${Date.parse('2024-01-05T15:00Z')},${Date.parse('2024-04-19')}`);

test.each([
  ['chain - --spot 100', UNDATED, 'at a rate of 0. Give --rate and --dividend-yield.'],
  ['chain - --spot 100', createTable('expiry', '2024-04-19'), 'the date of its quotes; give --as-of'],
  ['chain - --spot 100', UNIX_TIME, 'give --stamp-zone as UTC or America/New_York'],
  [
    'chain -',
    createTable('date,days,spot', '2024-01-05,91,100', '2024-01-08,-5,100'),
    'Give --underlying or --exercise',
  ],
  [
    'calibrate -',
    createTable('date,days', '2024-01-05,91', '2024-01-08,91'),
    '2024-01-05: vols alone give no forward; give --spot',
  ],
  ['chain - --stamp-zone Mars', UNDATED, 'error: --stamp-zone must'],
  ['chain - --zone Mars --hours 09:00-17:00', UNDATED, 'error: --zone must'],
  ['chain - --holidays 2024-05-01,May', UNDATED, 'error: entry 2 of --holidays must'],
  ['price - --vol 0.2', 'type,spot,strike,expiry,barrier\ncall,100,100,1,120', 'list it in --ignore-columns'],
])('surr %s names flags (case %#)', (line, input, expected) => {
  expect(runCli(line, input).stderr).toContain(expected);
});

test("a file's text that spells an option stays as it is", () => {
  const { stderr } = runCli('price - --vol 0.2', 'type,spot,strike,expiry,barrier\ncall,100,100,1,ignoreColumns');
  expect(stderr).toMatch(/"ignoreColumns" would change .* in --ignore-columns$/m);
});

test('no library holds a flag', () => {
  const cwd = resolveRepositoryPath('packages');
  // These have CSS variables, or the flags of npm and nvidia-smi.
  const exempt = ['report/src/page/**', '**/optional-peers.ts', '**/cuda-support.ts'];
  const exclude = ['cli/**', 'bench/**', '**/*.test*.ts', '**/*.wasm.ts', ...exempt];
  const files = globSync('*/src/**/*.ts', { cwd, exclude });
  expect(files.length).toBeGreaterThan(100);
  expect(
    files.filter((file) => /[ ('"`]--[a-z]+(?![\w[])[ )'"`.,-]/.test(readFileSync(`${cwd}/${file}`, 'utf8'))),
  ).toEqual([]);
});
