import { readFileSync } from 'node:fs';
import { isInputError } from '@surr/kernel';
import { loadSurrogate } from '@surr/models';
import { bergomiEngine, hestonEngine } from '@surr/pricing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { calibrateChain, loadFit } from '../../index.ts';
import { readSyntheticChain } from '../chain.test-support.ts';

const readSavedFit = (version) =>
  readFileSync(new URL(`../../../fixtures/fit-v${version}.json`, import.meta.url), 'utf8');
const book = { type: ['put', 'call'], strike: [4700, 5100], expiry: ['2025-03-21', 0.3] };

function replaceField(path, replace) {
  const saved = JSON.parse(readSavedFit(2));
  const owner = path.slice(0, -1).reduce((parent, key) => parent[key], saved);
  owner[path.at(-1)] = replace(owner[path.at(-1)]);
  return saved;
}

test('a fit loads without loss, infinite standard errors too, and values as before with or without its surrogate', async () => {
  const fit = await calibrateChain(await readSyntheticChain(), { engine: await loadSurrogate('bergomi') });
  const saved = { ...fit, identifiability: { ...fit.identifiability, stdErrors: { kappa: Infinity } } };
  for (const options of [{}, { engine: loadSurrogate }]) {
    const loaded = await loadFit(JSON.stringify(saved), options);
    expect(loaded).toEqual(saved);
    expect(await loaded.value(book)).toEqual(await fit.value(book));
  }
});

test.each([
  [1, {}, 'bergomi PDE'],
  [2, {}, 'bergomi surrogate'],
  [2, { engine: bergomiEngine }, 'bergomi PDE'],
])('version %i opens, and reproduces its own vols', async (version, options, engineName) => {
  const { surrogate, ...saved } = JSON.parse(readSavedFit(version));
  const loaded = await loadFit(readSavedFit(version), options);
  expect(loaded).toMatchObject({ ...saved, version: 2, exercise: 'european' });
  const { date, smile } = loaded.expiries[0];
  const { vol, engine, warnings } = await loaded.value({ type: 'call', strike: smile.strike, expiry: date });
  expect([engine[0], warnings]).toEqual([engineName, []]);
  for (const [i, modelVol] of smile.modelVol.entries()) expect(vol[i]).toBeCloseTo(modelVol, 3);
  expect(await loadFit(JSON.stringify(loaded))).toEqual(loaded);
});

test('version 1 of a stock is taken as American with a warning, and its stale spot is replaced', async () => {
  const saved = JSON.parse(readSavedFit(1).replaceAll('SPX', 'SPY'));
  expect(await loadFit({ ...saved, spot: 5200 })).toMatchObject({
    exercise: 'american',
    spot: expect.closeTo(5000, 0),
    quotedSpot: 5200,
    warnings: [expect.stringContaining('taken as american')],
    warningDetails: [{ code: 'migratedFit' }],
  });
});

test('a newer or foreign file, another model and an unknown option are rejected', async () => {
  await expect(loadFit(replaceField(['version'], () => 3))).rejects.toThrow('has version 3');
  await expect(loadFit('{"a": 1}')).rejects.toThrow('not a saved fit');
  await expect(loadFit('fit.json')).rejects.toThrow('must be JSON text');
  await expect(loadFit(readSavedFit(2), { engine: hestonEngine })).rejects.toThrow('the engine is of heston');
  await expect(loadFit(readSavedFit(2), { engin: hestonEngine })).rejects.toThrow('did you mean engine?');
});

const scaleValue = (value) => 1.01 * value;
test.each([
  ['valuation.instant', () => '2025-01-09T16:00:00-05:00', 'fit.curve[0].years'],
  ['curve.1.date', () => '2025-03-20', 'fit.curve[1].date'],
  ['curve.0.forward', scaleValue, 'fit.expiries[0].forward'],
  ['curve.1.discount', () => 95, 'fit.curve[1].discount'],
  ['underlying', () => 'NDX', 'fit.curve[0].root'],
  ['spot', scaleValue, 'fit.spot'],
  ['rmseBp', scaleValue, 'fit.rmseBp'],
  ['dividends', () => [{ date: '2025-06-02', time: 0.1, amount: 1 }], 'fit.dividends[0].time'],
  ['params.forwardVariance.values.0', (value) => 2 * value, 'fit.params'],
  ['params.rho', () => -2, 'fit.params'],
  ['params.rho', scaleValue, 'fit.surrogate.params'],
  ['derived.nu', scaleValue, 'fit.derived.nu'],
  [
    'surrogate.smiles',
    (smiles) => smiles.map((smile) => ({ ...smile, vols: smile.vols.map(scaleValue) })),
    'fit.surrogate.smiles',
  ],
])('a changed %s contradicts the other fields', async (path, replace, field) => {
  await expect(loadFit(replaceField(path.split('.'), replace))).rejects.toMatchObject({ field });
});

test('with any one field corrupted, a fit is rejected with that reason, or gives finite prices', async () => {
  const listPaths = (value, path = []) =>
    Object.keys(typeof value === 'object' ? value : {})
      .slice(0, Array.isArray(value) ? 2 : undefined)
      .flatMap((key) => [[...path, key], ...listPaths(value[key], [...path, key])]);
  const { format, version, model, ...fields } = JSON.parse(readSavedFit(2));
  const replacements = fc.constantFrom(null, 'x', -1, [], {}, undefined);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...listPaths(fields)), replacements, async (path, replacement) => {
      const outcome = await loadFit(JSON.stringify(replaceField(path, () => replacement)))
        .then((loaded) => loaded.value(book))
        .catch((error) => error);
      expect(isInputError(outcome) || outcome.price?.every(Number.isFinite) || outcome).toBe(true);
    }),
  );
});
