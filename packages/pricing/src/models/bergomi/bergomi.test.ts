import { setThreads } from '@surr/kernel';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import table from '../../../../../reference/bergomi.json' with { type: 'json' };
import { bergomiEngine, evaluateEngine, Status } from '../../index.ts';
import { getMonteCarloVols } from '../../methods/monte-carlo/vols.ts';
import { bergomiModel } from './bergomi.ts';

const simulateVols = (...args) => getMonteCarloVols(bergomiModel, ...args);

const getRms = (values) => Math.hypot(...values) / Math.sqrt(values.length);
const params = { omega: 5, kappa: 4, rho: -0.8, forwardVariance: 0.03 };
const smile = { expiry: 0.5, moneyness: [0.75, 0.9, 1, 1.1] };

describe('against the table from the characteristic function', () => {
  test.each([5e-4, 1e-4, 0.5e-4])(
    'a tolerance of %f holds over ten seeds, and the standard errors match the spread',
    async (tolerance) => {
      const [errors, stdErrors] = [[], []];
      for (let seed = 0; seed < 10; seed++) {
        for (const row of table) {
          const result = await simulateVols(row.params, row, { tolerance, seed });
          expect(result.converged).toBe(true);
          errors.push(...row.vols.map((vol, i) => result.vols[i] - vol));
          stdErrors.push(...result.stdErrors);
        }
      }
      expect(getRms(errors)).toBeLessThan(tolerance);
      expect(getRms(errors) / getRms(stdErrors)).toBeGreaterThan(0.8);
      expect(getRms(errors) / getRms(stdErrors)).toBeLessThan(1.25);
    },
  );

  test('a smile of many strikes, which is interpolated, holds the tolerance too', async () => {
    const row = table[12];
    const extraStrikes = Array.from({ length: 200 }, (_, i) => 0.6 + 0.0035 * i);
    const { vols } = await simulateVols(
      row.params,
      { expiry: row.expiry, moneyness: [...row.moneyness, ...extraStrikes] },
      { tolerance: 0.5e-4 },
    );
    expect(getRms(row.vols.map((vol, i) => vols[i] - vol))).toBeLessThan(1e-4);
  });
});

test('with no vol of variance the smile is flat at the mean forward variance, however fast the factor', async () => {
  const curves = fc.array(fc.double({ min: 0.005, max: 0.5, noNaN: true }), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      curves,
      fc.integer({ min: 0, max: 30 }),
      fc.integer({ min: -9, max: 9 }),
      async (values, kappa, tenths) => {
        const times = values.map((_, i) => (i + 1) / values.length);
        const vol = Math.sqrt(values.reduce((sum, value) => sum + value) / values.length);
        const model = { omega: 0, kappa, rho: tenths / 10, forwardVariance: { times, values } };
        const { vols } = await simulateVols(model, { expiry: 1, moneyness: [-2, 0, 1].map((z) => Math.exp(z * vol)) });
        expect(getRms(vols.map((actual) => actual - vol))).toBeLessThan(3e-4);
      },
    ),
    { numRuns: 20 },
  );
});

test("a small vol of variance gives the skew of Bergomi and Guyon's expansion", async () => {
  const [omega, kappa, rho] = [0.1, 3, -0.6];
  const { vols } = await simulateVols(
    { omega, kappa, rho, forwardVariance: 0.04 },
    { expiry: 1, moneyness: [Math.exp(-0.1), Math.exp(0.1)] },
    { tolerance: 2e-6 },
  );
  const skew = (rho * omega * (kappa - 1 + Math.exp(-kappa))) / (2 * kappa ** 2);
  expect((vols[1] - vols[0]) / 0.2 / skew).toBeCloseTo(1, 2);
});

test('a curve with a step for every day prices as the same curve with two steps', async () => {
  const times = Array.from({ length: 730 }, (_, day) => (day + 1) / 365);
  const daily = { times, values: times.map((time) => (time <= 1 ? 0.02 : 0.05)) };
  const [dailyResult, twoStepResult] = await Promise.all(
    [daily, { times: [1, 2], values: [0.02, 0.05] }].map((forwardVariance) =>
      simulateVols({ ...params, forwardVariance }, { ...smile, expiry: 2 }, { tolerance: 2e-4 }),
    ),
  );
  expect(getRms(dailyResult.vols.map((vol, i) => vol - twoStepResult.vols[i]))).toBeLessThan(6e-4);
});

test('a seed gives bit-identical results on any number of threads, in any order of contracts, and another seed does not', async () => {
  const contracts = { expiry: [0.5, 0.1, 0.5, 0.1], moneyness: [0.8, 0.9, 1.1, 1] };
  const multithreaded = await simulateVols(params, contracts, { seed: 3 });
  setThreads(1);
  onTestFinished(() => setThreads(16));
  expect(await simulateVols(params, contracts, { seed: 3 })).toEqual(multithreaded);
  const reversed = { expiry: contracts.expiry.toReversed(), moneyness: contracts.moneyness.toReversed() };
  expect((await simulateVols(params, reversed, { seed: 3 })).vols.reverse()).toEqual(multithreaded.vols);
  expect((await simulateVols(params, contracts, { seed: 4 })).vols).not.toEqual(multithreaded.vols);
});

test('a positive correlation mirrors the skew, until the spot stops being a martingale', async () => {
  const { vols } = await simulateVols({ ...params, omega: 1, rho: 0.5 }, smile);
  expect(vols[3]).toBeGreaterThan(vols[1]);
  const explosive = { omega: 2.5 * Math.SQRT2, kappa: 1, rho: 0.3, forwardVariance: 1 };
  await expect(simulateVols(explosive, { expiry: 2, moneyness: 1 })).rejects.toThrow(
    /not a martingale: .*% of the forward/,
  );
  expect((await evaluateEngine(bergomiEngine, explosive, { expiry: 2, moneyness: 1 })).status[0]).toBe(
    Status.outsideDomain,
  );
});

test('a strike that the paths cannot reach has a status, and affects no other', async () => {
  const result = await simulateVols({ ...params, omega: 0.5 }, { expiry: 0.01, moneyness: [1, 3] });
  expect(Array.from(result.status)).toEqual([Status.ok, Status.undetermined]);
  expect(result.vols[0]).toBeCloseTo(Math.sqrt(0.03), 3);
  expect(result.vols[1]).toBeNaN();
  expect(result.converged).toBe(false);
});

test('the simulation can be aborted', async () => {
  const signal = AbortSignal.timeout(10);
  await expect(simulateVols(params, smile, { tolerance: 1e-6, signal })).rejects.toThrow(/abort/);
});

test.each([
  [{ rho: -1.5 }, {}, 'rho must be between -1 and 1, got -1.5'],
  [{ omega: Number.NaN }, {}, 'omega must be finite and at least 0, got NaN'],
  [{ forwardVariance: { times: [1, 1], values: [0.1, 0.1] } }, {}, 'forwardVariance.times[1] must be after 1'],
  [{}, { moneyness: [1, -1] }, 'moneyness[1] must be positive'],
  [{}, { expiry: [1, 2] }, 'moneyness has 4 elements but expiry has 2'],
])('invalid input is named: %j %j', async (change, contracts, message) => {
  await expect(simulateVols({ ...params, ...change }, { ...smile, ...contracts })).rejects.toThrow(message);
});
