import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { calibrateSurface } from '@surr/calibrate';
import { readChains } from '@surr/market';
import { americanPrice } from '@surr/pricing';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { resolveRepositoryPath, runCli, runCliJson } from '../run.test-support.ts';
import { readProductFile } from './product-file.ts';

const directory = mkdtempSync(join(tmpdir(), 'surr-products-'));
afterAll(() => rmSync(directory, { recursive: true }));
const put = { kind: 'american', type: 'put', strike: 100, expiry: 1 } as const;
const MODEL = 'price --product - --spot 100 --vol 20% --rate 5%';

function writeTemporaryFile(content: string): string {
  const file = join(directory, 'products.json');
  writeFileSync(file, content);
  return file;
}

test("under a saved fit it prints the library's results, and writes a report", async () => {
  const { value: snapshot } = await readChains(resolveRepositoryPath('examples/data/synthetic-chain.csv')).next();
  const fit = await calibrateSurface(snapshot);
  const [fitFile, report] = ['fit.json', 'report.html'].map((name) => join(directory, name));
  writeFileSync(fitFile, JSON.stringify(fit));
  const productFile = resolveRepositoryPath('examples/data/products.json');
  const rows = runCliJson(
    'price --json --tolerance 0.003 --fit',
    '',
    fitFile,
    '--product',
    productFile,
    '--report',
    report,
  );
  const expected = await fit.priceProduct(JSON.parse(readFileSync(productFile, 'utf8')) as [], { tolerance: 0.003 });
  expect(rows).toMatchObject(expected);
  expect(readFileSync(report, 'utf8')).toMatch(
    /phoenix: value against the spot.*knock-in put: probability of each outcome/,
  );
});

test('under a model it prints a table, with a total for a list', () => {
  const price = americanPrice({ type: 'put', strike: 100, expiry: 1, spot: 100, vol: 0.2, rate: 0.05 });
  const { stdout } = runCli(`${MODEL} --greeks`, JSON.stringify([put, { ...put, id: 'short\u001b', notional: -3 }]));
  expect(stdout).toMatch(/^short\\u001b +american +closedForm/m);
  expect(Number(/^total +(\S+)/m.exec(stdout)?.[1])).toBeCloseTo(-2 * price, 3);
});

test.each([
  [MODEL, [put, { ...put, id: 'b', strke: 1 }], 'standard input: product 2 ("b"): strke is not a known field'],
  [`${MODEL} --strike 90`, put, '--strike cannot be used with --product'],
  ['price --product - --model heston --spot 100 --v0 0.04', put, '--kappa, --theta, --sigma, --rho'],
])('%s is refused', (line, products, message) => {
  const { status, stdout, stderr } = runCli(line, JSON.stringify(products));
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(message);
});

test('a file gives the same products in any layout', async () => {
  const products = fc.array(fc.record({ id: fc.string({ unit: 'grapheme' }), terms: fc.jsonValue() }), {
    minLength: 2,
    maxLength: 4,
  });
  const property = fc.asyncProperty(products, fc.boolean(), async (list, isLines) => {
    const text = isLines ? list.map((product) => JSON.stringify(product)).join('\r\n') : JSON.stringify(list, null, 2);
    const file = await readProductFile(writeTemporaryFile(`\ufeff${text}\n`));
    expect(JSON.stringify(file.products)).toBe(JSON.stringify(list));
  });
  await fc.assert(property, { numRuns: 40 });
});

test.each([
  ['', 'it is empty'],
  ['[]', 'it lists no products'],
  ['kind,strike\neuropean,100', 'it is not JSON'],
  ['{"kind":"european","strike":90,"strike":100}', 'the field "strike" is given twice'],
])('the file %j is refused', async (content, message) => {
  await expect(readProductFile(writeTemporaryFile(content))).rejects.toThrow(`products.json: ${message}`);
});
