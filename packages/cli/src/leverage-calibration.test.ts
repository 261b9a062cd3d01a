import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadFit } from '@surr/calibrate';
import { afterAll, expect, test } from 'vitest';
import { resolveRepositoryPath, runCli } from './run.test-support.ts';

const CHAIN = resolveRepositoryPath('examples/data/synthetic-chain.csv');
const directory = mkdtempSync(join(tmpdir(), 'surr-'));
afterAll(() => rmSync(directory, { recursive: true }));

test('--leverage saves a fit that prices a product as the library does, and reports the forward smile', async () => {
  const [file, report, productFile] = ['fit.json', 'fit.html', 'product.json'].map((name) => join(directory, name));
  const command = 'calibrate --model heston --leverage --mixing 0.5 --horizon 0.25';
  const { status, stdout } = runCli(command, '', CHAIN, '--out', file, '--report', report);
  expect(status).toBe(0);
  expect(stdout).toMatch(/leverage of heston to 0.25 years .* mixing weight of 0.5/);
  expect(readFileSync(report, 'utf8')).toMatch(/: leverage.*Forward smile/s);
  const product = { kind: 'digital', type: 'put', strike: 4800, expiry: 0.2 } as const;
  writeFileSync(productFile, JSON.stringify(product));
  const { price } = await (await loadFit(readFileSync(file, 'utf8'))).priceProduct(product, { tolerance: 0.002 });
  expect(runCli('price --json --tolerance 0.002 --fit', '', file, '--product', productFile).stdout).toContain(
    String(price),
  );
});

test.each([
  ['--model heston --mixing 0.5', 'without --leverage does not take --mixing'],
  ['--model rough-bergomi --leverage', 'Markov'],
])('refuses %s', (flags, message) => {
  expect(runCli(`calibrate ${flags}`, '', CHAIN)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
