// Runs every example, and the code of the README and the manual, against the built packages.
import { execFile } from 'node:child_process';
import { cpSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { extractPrograms, extractShellScripts, joinBlocks, listPages, splitOutput } from '../scripts/manual.ts';

const root = join(import.meta.dirname, '..');
// Inside this directory the packages resolve as they do for an example, and what the code writes is discarded.
mkdirSync(join(root, 'examples/.cache'), { recursive: true });
const scratch = mkdtempSync(join(root, 'examples/.cache/run-'));
cpSync(join(root, 'examples/data'), join(scratch, 'examples/data'), { recursive: true });
afterAll(() => rmSync(scratch, { recursive: true }));

const runNode = (...args) => promisify(execFile)(process.execPath, args, { cwd: scratch });

test.each(globSync('examples/[0-9]*.ts', { cwd: root }).sort())('%s runs', async (example) => {
  const quick = readFileSync(join(root, example), 'utf8').includes('--quick') ? ['--quick'] : [];
  const { stdout } = await runNode(join(root, example), ...quick);
  expect(stdout).toMatch(/\d/);
  expect(stdout).not.toMatch(/undefined/);
});

const NUMBER_PATTERN = /-?\d+(?:\.(\d+))?/g;

/** Numbers may differ by 1% and a unit of their last digit, since training is not bit-identical between CPUs. */
function expectOutput(actual, expected) {
  const maskNumbers = (text) => text.replace(NUMBER_PATTERN, '#').replace(/([ ─])+/g, '$1');
  expect(maskNumbers(actual)).toBe(maskNumbers(expected));
  const actualNumbers = actual.match(NUMBER_PATTERN);
  for (const [index, [number, decimals = '']] of [...expected.matchAll(NUMBER_PATTERN)].entries()) {
    const tolerance = 0.01 * Math.abs(number) + 1.001 * 10 ** -decimals.length;
    expect(Math.abs(actualNumbers[index] - number), `${number} in\n${actual}`).toBeLessThanOrEqual(tolerance);
  }
}

const listByPage = (extract) =>
  listPages().flatMap((page) => extract(page).map((content, index) => ({ page, index, content })));

test.each(listByPage(extractPrograms))('$page, program $index, runs', async ({ page, index, content: blocks }) => {
  const file = join(scratch, `${page.replaceAll('/', '-')}-${index}.ts`);
  writeFileSync(file, joinBlocks(blocks));
  const { stdout, stderr } = await runNode(file);
  expect(stderr).toBe('');
  const outputs = splitOutput(stdout);
  for (const [i, { expectedOutput }] of blocks.entries()) if (expectedOutput) expectOutput(outputs[i], expectedOutput);
});

test.each(listByPage(extractShellScripts))('$page, shell script $index, runs', async ({ content: script }) => {
  // A directory for each script, since a command refuses to overwrite another kind of output.
  const cwd = mkdtempSync(join(scratch, 'shell-'));
  symlinkSync(join(root, 'examples'), join(cwd, 'examples'));
  const env = { ...process.env, NODE: process.execPath, SURR: join(root, 'packages/cli/bin/surr.js') };
  const prelude = 'set -e; surr() { "$NODE" "$SURR" "$@"; }';
  const { stdout } = await promisify(execFile)('bash', ['-c', `${prelude}\n${script}`], { cwd, env });
  expect(stdout).toMatch(/\d/);
});
