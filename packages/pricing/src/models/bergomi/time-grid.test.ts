import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { roughBergomiVols } from '../../index.ts';
import { getMonteCarloVols } from '../../methods/monte-carlo/vols.ts';
import { bergomiModel } from './bergomi.ts';
import { getMeanVariance, listPieces } from './forward-variance.ts';
import { mergePieces } from './merge-pieces.ts';

const getRmsDifference = (a, b) => Math.hypot(...a.map((value, i) => value - b[i])) / Math.sqrt(a.length);
const simulateVols = (...args) => getMonteCarloVols(bergomiModel, ...args);
const params = { omega: 3, kappa: 2, rho: -0.8 };
const smile = { expiry: 1, moneyness: [0.6, 0.8, 1, 1.15] };

function sampleCurve(count, getVariance) {
  const times = Array.from({ length: count }, (_, i) => (i + 1) / count);
  return { times, values: times.map(getVariance) };
}

test.each([undefined, 8192])('a flat daily curve takes the steps of one piece, with paths %s', async (paths) => {
  const [daily, flat] = await Promise.all(
    [sampleCurve(252, () => 0.04), 0.04].map((forwardVariance) =>
      simulateVols({ ...params, forwardVariance }, smile, { paths }),
    ),
  );
  expect(daily.effort).toEqual(flat.effort);
  expect(getRmsDifference(daily.vols, flat.vols)).toBeLessThan(1e-6);
});

test.each([
  ['rising', (time) => 0.05 - 0.04 * Math.exp(-4 * time)],
  ['inverted', (time) => 0.05 + 0.5 * Math.exp(-6 * time)],
  ['alternating', (_, i) => (i % 2 ? 0.038 : 0.042)],
  ['with one event', (_, i) => (i === 30 ? 1 : 0.04)],
])(
  'a fine curve that is %s takes few steps, and merging costs a small fraction of the tolerance',
  async (_, getVariance) => {
    const [forwardVariance, tolerance] = [sampleCurve(100, getVariance), 5e-4];
    const pieces = mergePieces(listPieces(forwardVariance, 1), tolerance);
    const merged = { times: pieces.map(({ to }) => to), values: pieces.map(({ variance }) => variance) };
    // With fixed paths, up to 100 pieces are kept as they are.
    const [expected, actual] = await Promise.all(
      [forwardVariance, merged].map((curve) =>
        simulateVols({ ...params, forwardVariance: curve }, smile, { paths: 2 ** 18 }),
      ),
    );
    expect(expected.effort[0].steps).toBe(400);
    expect(getRmsDifference(actual.vols, expected.vols)).toBeLessThan(0.35 * tolerance);
    expect((await simulateVols({ ...params, forwardVariance }, smile, { tolerance })).effort[0].steps).toBeLessThan(
      120,
    );
  },
);

test('merging keeps the integrated variance and leaves no gap', async () => {
  const curves = fc.array(fc.integer({ min: 380, max: 420 }), { minLength: 1, maxLength: 300, size: 'max' });
  await fc.assert(
    fc.property(curves, (values) => {
      const pieces = listPieces(
        sampleCurve(values.length, (_, i) => values[i] / 1e4),
        1,
      );
      const merged = mergePieces(pieces, 1e-4);
      expect(getMeanVariance(merged)).toBeCloseTo(getMeanVariance(pieces), 12);
      expect([...merged.map(({ from }) => from), 1]).toEqual([0, ...merged.map(({ to }) => to)]);
    }),
  );
});

test.each([
  [simulateVols, params],
  [roughBergomiVols, { eta: 1.9, hurst: 0.1, rho: -0.8 }],
])('a bumped expiry keeps its paths, so the vols move far less than their noise: case %#', async (getVols, model) => {
  for (const expiry of [0.1, 0.37, 0.5, 1.3]) {
    const [base, bumped] = await Promise.all(
      [expiry, expiry + 1e-5].map((time) =>
        getVols({ ...model, forwardVariance: 0.04 }, { expiry: time, moneyness: [0.9, 1] }, { paths: 2048 }),
      ),
    );
    expect(getRmsDifference(base.vols, bumped.vols)).toBeLessThan(0.05 * base.error);
  }
});

test("an expiry's vols do not depend on the other expiries", async () => {
  const model = { ...params, forwardVariance: 0.04 };
  const jointResult = await simulateVols(model, { expiry: [0.1, 0.5], moneyness: 0.9 });
  expect((await simulateVols(model, { expiry: 0.5, moneyness: 0.9 })).vols[0]).toBe(jointResult.vols[1]);
});
