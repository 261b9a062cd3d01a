import { statSync } from 'node:fs';
import { findArbitrage } from '@surr/eval';
import { evaluateEngine, prepareEvaluation, Status } from '@surr/pricing';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import table from '../../../../reference/bergomi.json' with { type: 'json' };
import twoFactorTable from '../../../../reference/bergomi-2f.json' with { type: 'json' };
import {
  listShippedModels,
  loadSurrogate,
  measureSmileSurrogate,
  resolveRecipe,
  type SmileSurrogate,
} from '../index.ts';
import { createPlan } from './recipe.ts';
import { drawSamples } from './sample.ts';

const bergomi = await loadSurrogate('bergomi');
const params = {
  omega: 4.4,
  kappa: 3.4,
  rho: -0.7,
  forwardVariance: { times: [0.1, 0.3, 1], values: [0.02, 0.03, 0.045] },
};

test.each([
  ['bergomi', table],
  ['bergomi2f', twoFactorTable],
])('the %s surrogate is within 0.5 bp of a held-out table, and 4 bp at worst', async (model, rows) => {
  const surrogate = await loadSurrogate(model);
  const errors = rows.flatMap((row) => {
    // Some rows of two factors have a correlation of -0.87, just outside the domain.
    const { prepared, vector } = prepareEvaluation(surrogate, row.params, row, { extrapolate: model === 'bergomi2f' });
    return Array.from(prepared.evaluate(vector, false).values, (vol, i) => Math.abs(vol - row.vols[i]));
  });
  expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(0.5e-4);
  expect(Math.max(...errors)).toBeLessThan(4e-4);
});

describe.each(listShippedModels().map(({ name }) => name))('the shipped %s surrogate', (model) => {
  let surrogate: SmileSurrogate<unknown>;
  beforeAll(async () => {
    surrogate = await loadSurrogate(model);
  });
  const drawTestSamples = (count) =>
    Array.from(drawSamples(createPlan({ ...surrogate.recipe, seed: 99 }), 'test', 0).take(count));
  const computeStrikes = ({ params, point: { expiry } }, deviations) => {
    const [vol] = surrogate.vols(params, { expiry, moneyness: 1 });
    return deviations.map((deviation) => Math.exp(deviation * vol * Math.sqrt(expiry)));
  };

  test('is small, and carries the recipe that rebuilds it', () => {
    expect(statSync(new URL(`../../weights/${model}.safetensors`, import.meta.url)).size).toBeLessThan(1e6);
    expect(surrogate.recipe).toEqual(resolveRecipe({ model }));
  });

  test('has its stated error on newly sampled smiles', async () => {
    const remeasured = await measureSmileSurrogate(surrogate, {
      testRows: 40,
      testPaths: surrogate.recipe.testPaths / 2,
    });
    expect(remeasured.interval[0]).toBeLessThan(surrogate.error.interval[1]);
    expect(remeasured.median).toBeLessThan(2 * surrogate.error.median);
  });

  test('has the Jacobian of its own finite differences', () => {
    // Steps are taken around the middle of the domain, so that none leaves it.
    const isSkewed = (name) => name.startsWith('curve') || name === 'totalVol';
    const isInterior = ({ point }) =>
      createPlan(surrogate.recipe)
        .box.toUnit(Object.values(point))
        .every((unit, i) => unit < 0.9 && unit > (isSkewed(Object.keys(point)[i]) ? 1e-3 : 0.1));
    const interiorSamples = drawTestSamples(1000).filter(isInterior).slice(0, 8);
    expect(interiorSamples.length).toBe(8);
    for (const sample of interiorSamples) {
      const contracts = { expiry: sample.point.expiry, moneyness: computeStrikes(sample, [-2.5, -1, 0, 0.6, 1.2]) };
      const { prepared, vector } = prepareEvaluation(surrogate, sample.params, contracts);
      const jacobian = prepared.evaluate(vector, true).jacobian.slice();
      for (const [j, value] of vector.entries()) {
        const [up, down] = [1.002, 0.998].map((factor) =>
          prepared.evaluate(vector.with(j, value * factor), false).values.slice(),
        );
        for (const [i, vol] of up.entries()) {
          const [analytic, difference] = [value * jacobian[5 * j + i], (vol - down[i]) / 0.004];
          expect(Math.abs(analytic - difference)).toBeLessThan(1e-3 * vol + 1e-3 * Math.abs(analytic));
        }
      }
    }
  });

  test('has no butterfly or calendar arbitrage beyond its stated error', async () => {
    let [checkedCount, beyondRmsCount] = [0, 0];
    for (const sample of drawTestSamples(150)) {
      const expiry = [0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 1].map((fraction) => fraction * sample.point.expiry);
      const moneyness = computeStrikes(
        sample,
        Array.from({ length: 46 }, (_, i) => -3 + i / 10),
      );
      const contracts = {
        expiry: expiry.flatMap((expiryValue) => moneyness.map(() => expiryValue)),
        moneyness: expiry.flatMap(() => moneyness),
      };
      const { values: vols } = await evaluateEngine(surrogate, sample.params, contracts);
      expect(findArbitrage({ expiry, moneyness, vols }, surrogate.error.worst)).toEqual([]);
      if (findArbitrage({ expiry, moneyness, vols }, surrogate.error.rmse).length > 0) beyondRmsCount++;
      checkedCount += vols.filter(Number.isFinite).length;
    }
    // Where the model itself nearly has an arbitrage, a single error above the RMS creates one.
    expect(beyondRmsCount).toBeLessThan(8);
    expect(checkedCount).toBeGreaterThan(150 * 46 * 3);
  });
});

test.each([
  [{ omega: 9 }, {}, 'covers spread from 0 to 2.5, but at expiry 1.000 it is 3.449'],
  [{ rho: 0.1 }, {}, 'covers rho from -0.97 to 0'],
  [{ forwardVariance: 1.5 }, {}, 'covers meanVol'],
  [{ forwardVariance: { times: [0.5, 1], values: [0.001, 0.2] } }, {}, 'covers curveDispersion'],
  [{}, { expiry: 7 }, 'covers expiry'],
  [{ forwardVariance: 1 }, { expiry: 3 }, 'covers totalVol'],
  [{}, { moneyness: [1, 1.5] }, 'covers deviation from -3.5 to 1.75, but at expiry 1.000 moneyness 1.5000 lies beyond'],
  [{ kappa: Number.NaN }, {}, 'kappa must be finite'],
  [{ omega: -1 }, {}, 'covers spread'],
])('it throws outside the domain, naming the coordinate: %j %j', (change, contracts, message) => {
  expect(() => bergomi.vols({ ...params, ...change }, { expiry: 1, moneyness: 1, ...contracts })).toThrow(message);
});

test('when asked to extrapolate it continues past its strikes, near the engine and with the Jacobian of its values', async () => {
  const contracts = { expiry: 1, moneyness: [0.45, 1, 1.45] };
  expect(Array.from((await evaluateEngine(bergomi, params, contracts)).values, Number.isNaN)).toEqual([
    true,
    false,
    true,
  ]);
  const { prepared, vector } = prepareEvaluation(bergomi, params, contracts, { extrapolate: true });
  const { values, jacobian } = structuredClone(prepared.evaluate(vector, true));
  const expected = (await evaluateEngine(bergomi.reference, params, contracts)).values;
  const [up, down] = [1.01, 0.99].map((factor) =>
    prepared.evaluate(vector.with(0, factor * params.omega), false).values.slice(),
  );
  for (const [i, vol] of values.entries()) {
    expect(Math.abs(vol - expected[i])).toBeLessThan(0.005);
    expect(jacobian[i]).toBeCloseTo((up[i] - down[i]) / (0.02 * params.omega), 3);
  }
});

test('as an engine it marks only the contracts outside the domain', async () => {
  const { values, status } = await evaluateEngine(bergomi, params, {
    expiry: [1, 7, 1, 0.2],
    moneyness: [0.9, 1, 2, 1],
  });
  expect(Array.from(status)).toEqual([Status.ok, Status.outsideDomain, Status.outsideDomain, Status.ok]);
  expect(Array.from(values, Number.isNaN)).toEqual([false, true, true, false]);
});

test("a contract's vol and derivatives do not depend on the batch around it, or on other batches in use", async () => {
  const contract = fc.record({
    expiry: fc.constantFrom(0.05, 0.3, 0.31, 1.5),
    moneyness: fc.double({ min: 0.95, max: 1.02, noNaN: true }),
  });
  await fc.assert(
    fc.property(fc.array(contract, { minLength: 1, maxLength: 40 }), (rows) => {
      const columns = { expiry: rows.map(({ expiry }) => expiry), moneyness: rows.map(({ moneyness }) => moneyness) };
      const { prepared, vector } = prepareEvaluation(bergomi, params, columns);
      const { values, jacobian } = prepared.evaluate(vector, true);
      for (const [i, row] of rows.entries()) {
        const single = prepareEvaluation(bergomi, params, row).prepared.evaluate(vector, true);
        expect(values[i]).toBeCloseTo(single.values[0], 6);
        for (const [j, slope] of single.jacobian.entries()) expect(jacobian[j * rows.length + i]).toBeCloseTo(slope, 4);
      }
    }),
    { numRuns: 30 },
  );
});
