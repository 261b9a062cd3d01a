// Every model of the catalog, and two of a user's own, through each command.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEngine, getModelVols, hasVolEngine, impliedVol, listModels } from '@surr/pricing';
import { afterAll, describe, expect, test } from 'vitest';
import varianceGamma from '../../../examples/models/variance-gamma.ts';
import { formatFlags } from './parameter-options.ts';
import { resolveRepositoryPath, runCli, runCliJson } from './run.test-support.ts';

const directory = mkdtempSync(join(tmpdir(), 'surr-models-'));
afterAll(() => rmSync(directory, { recursive: true }));

const CHAIN = resolveRepositoryPath('examples/data/synthetic-chain.csv');
const VARIANCE_GAMMA = resolveRepositoryPath('examples/models/variance-gamma.ts');
const PUT = '--type put --spot 100 --strike 95 --expiry 0.5';
const QUICK_FIT = '--expiries 3,6 --starts 1 --tolerance 0.001 --json';

function writeScratchFile(name, content) {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

function formatValue(value) {
  return value.times ? value.times.map((time, i) => `${time}:${value.values[i]}`).join() : String(value);
}

/** Its total variance is the square of `vol` times a polynomial in the expiry. */
const POLYNOMIAL = writeScratchFile(
  'polynomial.mjs',
  `export default {
    name: 'polynomial',
    parameters: {
      vol: { description: 'the first vol', range: { above: 0 }, start: [0.08, 0.25] },
      theta: { description: 'two coefficients', kind: 'array', length: 2, range: { min: 0 }, start: [0, 1] },
    },
    characteristicFunction: {
      getCumulant({ vol, theta: [a, b] }, expiry, { re, im }) {
        const variance = vol ** 2 * expiry * (1 + a * expiry + b * expiry ** 2);
        return { re: (variance * (re * re - im * im)) / 2, im: variance * re * im };
      },
      getMomentRange: () => [-Infinity, Infinity],
    },
  };`,
);

describe.each([
  ...listModels()
    .filter(hasVolEngine)
    .map((model) => [model.name, model, model.name]),
  ['a module', varianceGamma, VARIANCE_GAMMA],
  ['a module with an array', (await import(POLYNOMIAL)).default, POLYNOMIAL],
])('%s', (_, model, source) => {
  const engine = createEngine(model);
  const isSampled = engine.capabilities.sampling;
  const modelOption = source === model.name ? '' : ` --model ${source}`;
  const getPath = (suffix) => join(directory, `${model.name}${suffix}`);

  test("a saved fit reprices its quotes, and its parameters give the library's price as options", async () => {
    const outputs = `--out ${getPath('.json')} --history ${getPath('.jsonl')} --report ${getPath('.html')}`;
    const [fit] = runCliJson(`calibrate ${CHAIN} --model ${source} ${QUICK_FIT} ${outputs}`);
    const row = JSON.parse(readFileSync(getPath('.jsonl'), 'utf8'));
    for (const [name, value] of Object.entries(fit.params)) {
      if (typeof value === 'number') expect(row[name]).toBe(value);
      else expect(row[`${name}1`]).toBe(value[1] ?? value.values[1]);
    }
    expect(readFileSync(getPath('.html'), 'utf8')).toContain(`${model.name} fitted to`);

    const [{ years, smile }] = fit.expiries;
    const book = `type,strike,years\nput,${smile.strike[60]},${years}\n`;
    const [valued] = runCliJson(`price - --fit ${getPath('.json')} --json${modelOption}`, book);
    expect(valued.vol).toBeCloseTo(smile.modelVol[60], isSampled ? 2 : 5);

    const flags = Object.entries(fit.params).map(([name, value]) => `${formatFlags([name])}=${formatValue(value)}`);
    const option = isSampled ? '--tolerance 0.001' : '--greeks';
    const [priced] = runCliJson(`price --model ${source} ${PUT} ${flags.join(' ')} ${option} --json`);
    const { vols } = await getModelVols(model, fit.params, { expiry: 0.5, moneyness: 0.95 }, { tolerance: 0.001 });
    const vol = impliedVol({ type: 'put', spot: 100, strike: 95, expiry: 0.5, price: priced.price });
    expect(vol).toBeCloseTo(vols[0], 6);
    if (!isSampled) expect(priced.delta).toBeLessThan(0);
  });

  // The tests of the shipped surrogates cover the models that have features of their own. A curve cannot be
  // learned without them.
  test.skipIf(model.createSmileFeatures || 'forwardVariance' in model.parameters)(
    'is labelled, learned, and calibrated through its surrogate',
    () => {
      const [labels, file] = [getPath('-labels'), getPath('.safetensors')];
      const paths = isSampled ? ' --paths 1024' : '';
      runCliJson(`generate --model ${source} --out ${labels} --rows 600 --domain expiry=0.2:0.6 --json${paths}`);
      const training = '--hidden 24,24 --steps 600 --test-rows 40 --json';
      expect(runCliJson(`train ${labels} --out ${file} ${training}${modelOption}`)[0].rmse).toBeLessThan(0.02);
      expect(runCliJson(`evaluate ${file} --test-rows 20 --json${modelOption}`)[0].rmse).toBeLessThan(0.02);
      const [fit] = runCliJson(`calibrate ${CHAIN} --surrogate ${file} ${QUICK_FIT}${modelOption}`);
      const [reference] = runCliJson(`calibrate ${CHAIN} --model ${source} --exact ${QUICK_FIT}`);
      expect(fit.rmseBp).toBeLessThan(reference.rmseBp + 10);
      if (!modelOption) return;
      for (const line of [
        `train ${labels} --out ${file}`,
        `evaluate ${file}`,
        `calibrate ${CHAIN} --surrogate ${file}`,
      ]) {
        expect(runCli(line).stderr).toMatch(new RegExp(`definition of "${model.name}".* pass --model`));
      }
    },
  );
});

test('the help lists each meaning of a parameter that models share', () => {
  const help = runCli(`help price`).stdout.replace(/\s+/g, ' ');
  expect(help).toContain("--theta <number> the long-run variance (heston, bates); the second factor's weight");
});

test('a module that a saved file names is not imported', () => {
  const marker = join(directory, 'imported');
  const model = writeScratchFile('named.mjs', `(await import('node:fs')).writeFileSync('${marker}', '');`);
  const [fit] = runCliJson(`calibrate ${CHAIN} --model heston ${QUICK_FIT}`);
  const savedFit = writeScratchFile('named-fit.json', JSON.stringify({ ...fit, model }));
  const recipe = writeScratchFile('named-recipe.json', JSON.stringify({ model }));
  for (const line of [`price - --fit ${savedFit}`, `generate ${recipe} --out ${join(directory, 'named')}`]) {
    expect(runCli(line).stderr).toMatch(/not in the catalog.* pass --model/);
  }
  expect(existsSync(marker)).toBe(false);
});

test.each([
  ['price --model sabr', 'must be one of black-scholes, heston, bates'],
  ['price --model hull-white', 'no capability that prices options on a spot'],
  ['price --model missing.ts', 'missing.ts: no such file'],
  [`price --model ${writeScratchFile('empty.mjs', '')}`, 'the default export must be a ModelDefinition'],
  [`price --model ${VARIANCE_GAMMA} --kappa 1`, 'variance-gamma does not take --kappa'],
  [`price ${PUT} --model ${POLYNOMIAL} --vol 20% --theta 1`, '--theta must be an array of 2 numbers'],
  [
    `price --model ${writeScratchFile('rate.mjs', "export default { name: 'm', parameters: { rate: { description: '', range: {}, start: [0, 1] } } }")}`,
    "m's parameter rate cannot be an option",
  ],
  [`calibrate ${CHAIN} --surrogate bergomi --model bates`, 'must be the saved model, "bergomi"'],
])('mistake %# is one line that says: $1', (line, message) => {
  const { status, stderr } = runCli(line);
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(message)]);
});
