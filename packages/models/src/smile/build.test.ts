import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { joinParts } from '@surr/data';
import { createNetwork, encodeNetwork } from '@surr/nn';
import { hestonVols } from '@surr/pricing';
import { expect, test } from 'vitest';
import firstSamples from '../../fixtures/smile-labels-v1-samples.json' with { type: 'json' };
import { buildSmileSurrogate, decodeSmileSurrogate, generateLabels, measureScaling, resolveRecipe } from '../index.ts';
import { openSmileShards } from '../node.ts';
import { scoreSurrogate } from './measure.ts';
import { createPlan } from './recipe.ts';
import { computeFeatures } from './sample.ts';

const domain = { expiry: [0.2, 1], meanVol: [0.1, 0.3], kappaT: [0.2, 3], spread: [0.3, 1.2], rho: [-0.8, -0.5] };
const recipe = { model: 'heston', domain, rows: 1500, hidden: [24, 24], steps: 1500, testRows: 200 };
const readFixture = (name) => readFileSync(new URL(`../../fixtures/${name}.safetensors`, import.meta.url));
const params = { v0: 0.03, kappa: 2, theta: 0.05, sigma: 0.35, rho: -0.7 };
const smile = { expiry: 0.5, moneyness: [0.75, 0.9, 1, 1.1] };

test("a surrogate built on the caller's domain meets its stated error, enforces that domain, and round-trips", async () => {
  const built = await buildSmileSurrogate(recipe);
  const surrogate = decodeSmileSurrogate(built.encode());
  expect(surrogate.error).toEqual(built.error);
  expect(surrogate.error.rmse).toBeLessThan(5e-4);
  const expected = hestonVols(params, smile).vols;
  for (const [i, vol] of surrogate.vols(params, smile).entries())
    expect(Math.abs(vol - expected[i])).toBeLessThan(surrogate.error.percentile99);
  expect(() => surrogate.vols(params, { expiry: 1.1, moneyness: 1 })).toThrow('covers expiry from 0.2 to 1');
});

test("the errors of the derivatives are those of a known distortion of the engine's smiles", () => {
  const deviations = Float64Array.from({ length: 10 }, (_, i) => i / 2 - 3);
  const smiles = [0.1, 0.2].map((expiry) => ({
    point: { expiry },
    deviations,
    moneyness: deviations,
    vols: deviations.map(() => 0.2),
    stdErrors: deviations.map(() => 0),
  }));
  const scoreDistortion = (distort) =>
    scoreSurrogate(
      { domain: {}, vols: () => deviations.map((deviation) => 0.2 + distort(deviation)) },
      { smiles, unresolved: 0 },
    );
  expect(scoreDistortion((deviation) => 1e-3 * deviation)).toMatchObject({
    skewRmse: expect.closeTo(1e-3, 10),
    curvatureRmse: expect.closeTo(0, 10),
  });
  expect(scoreDistortion((deviation) => 1e-3 * deviation ** 2).curvatureRmse).toBeCloseTo(2e-3, 10);
});

test('a label depends only on the recipe and its index', async () => {
  const small = { model: 'bergomi', rows: 20, paths: 2048 };
  const [fullLabels, tail] = [await generateLabels({ ...small, rows: 30 }), await generateLabels(small, { first: 10 })];
  expect(tail.dataset.outputs).toEqual(fullLabels.dataset.outputs.subarray(10 * fullLabels.dataset.outputCount));
});

test('the error decreases with the row count', async () => {
  const law = await measureScaling(await generateLabels({ ...recipe, steps: 800 }), { rows: [40, 200, 1000] });
  expect(law.points.map(({ rows }) => rows)).toEqual([40, 200, 1000]);
  expect(law.corrected.exponent).toBeLessThan(-0.3);
});

test('version 1 files still open, and give the same vols', async () => {
  const surrogate = decodeSmileSurrogate(readFixture('smile-surrogate-v1'));
  const [row] = JSON.parse(
    readFileSync(new URL('../../../../reference/bergomi-benchmark.json', import.meta.url), 'utf8'),
  );
  const stepped = { ...row.params, forwardVariance: { times: [0.02, 1], values: [0.03, 0.03] } };
  const vols = surrogate.vols(stepped, { expiry: row.expiry, moneyness: row.moneyness.slice(2, 9) });
  for (const [i, vol] of vols.entries()) expect(Math.abs(vol - row.vols[i + 2])).toBeLessThan(3 * surrogate.error.rmse);
});

test.each([
  [1, [0.2409222, 0.1703352, 0.1411618]],
  [2, [0.2407185, 0.1698398, 0.1401111]],
])('a version %i file of two factors gives the vols that it gave when it was saved', (version, expected) => {
  const surrogate = decodeSmileSurrogate(decodeSmileSurrogate(readFixture(`smile-surrogate-2f-v${version}`)).encode());
  const factors = { omega: 3.48, theta: 0.245, kappa1: 5.35, kappa2: 0.28, rho12: 0.3, rho1: -0.7, rho2: -0.5 };
  const forwardVariance = { times: [0.1, 0.5], values: [0.06, 0.03] };
  const vols = surrogate.vols({ ...factors, forwardVariance }, { expiry: 0.5, moneyness: [0.8, 1, 1.1] });
  expect(Array.from(vols)).toEqual(expected.map((vol) => expect.closeTo(vol, 6)));
  expect(surrogate.recipe.featureVersion).toBe(version);
});

test('version 1 labels still open, and their features are unchanged', async () => {
  const labels = await openSmileShards(fileURLToPath(new URL('../../fixtures/smile-labels-v1', import.meta.url)));
  const features = firstSamples.flatMap(({ params, expiry }) => [
    ...computeFeatures(createPlan(labels.recipe), params, expiry).features,
  ]);
  expect(Array.from((await joinParts(labels.dataset)).inputs).slice(0, features.length)).toEqual(
    features.map((feature) => expect.closeTo(feature, 5)),
  );
});

test('other files and invalid recipes are rejected with the reason', () => {
  const network = createNetwork({ sizes: [2, 1] });
  expect(() => decodeSmileSurrogate(encodeNetwork({ network }))).toThrow('does not hold a smile surrogate');
  expect(() => decodeSmileSurrogate(encodeNetwork({ network, metadata: { kind: 'smile', version: 3 } }))).toThrow(
    'of version 3',
  );
  expect(() => resolveRecipe({ model: 'sabr' })).toThrow('model must be one of black-scholes, heston');
  expect(() => resolveRecipe({ model: 'heston', domain: { omega: [0, 1] } })).toThrow(
    'domain.omega is not a known field: the fields are expiry',
  );
  expect(() => resolveRecipe({ model: 'heston', hidden: 64 })).toThrow('hidden must be an array');
  expect(() => resolveRecipe({ model: 'heston', domain: { expiry: [0, 1] } })).toThrow(
    'domain.expiry must be positive',
  );
  expect(() => resolveRecipe({ model: 'heston', row: 5 })).toThrow('did you mean rows?');
});
