import { setThreads } from '@surr/kernel';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import table from '../../../../../reference/bergomi.json' with { type: 'json' };
import { bergomiEngine, bergomiVols, evaluateEngine, Status } from '../../index.ts';
import { drawNumber } from './arbitraries.test-support.ts';

const params = { omega: 5, kappa: 4, rho: -0.8, forwardVariance: 0.03 };
const smile = { expiry: 0.5, moneyness: [0.75, 0.9, 1, 1.1] };

test.each([1e-4, 1e-5])('the reference table is matched at a tolerance of %f, with no paths', async (tolerance) => {
  for (const row of table) {
    const { vols, stdErrors, converged, effort } = await bergomiVols(row.params, row, { tolerance });
    expect([converged, effort[0].paths, Math.max(...stdErrors)]).toEqual([true, 0, 0]);
    for (const [i, vol] of row.vols.entries()) expect(Math.abs(vols[i] - vol)).toBeLessThan(1.5 * tolerance);
  }
});

test('the PDE agrees with Monte Carlo from a day to five years', async () => {
  const draws = fc.tuple(
    drawNumber(Math.log(1 / 365), Math.log(5)),
    drawNumber(0, 2.5),
    drawNumber(0, 30),
    drawNumber(-0.95, 0),
  );
  await fc.assert(
    fc.asyncProperty(draws, async ([logExpiry, spread, kappaT, rho]) => {
      const expiry = Math.exp(logExpiry);
      const forwardVariance = { times: [0.3 * expiry, expiry], values: [0.09, 0.03] };
      const model = {
        omega: spread * Math.sqrt((1 + 2 * kappaT) / expiry),
        kappa: kappaT / expiry,
        rho,
        forwardVariance,
      };
      const contracts = {
        expiry,
        moneyness: [-2.5, -1, 0, 0.7].map((deviation) => Math.exp(0.17 * deviation * Math.sqrt(expiry))),
      };
      const solved = await bergomiVols(model, contracts);
      const simulated = await bergomiVols(model, contracts, { paths: 2 ** 16 });
      expect(solved.effort[0].paths).toBe(0);
      for (const [i, vol] of solved.vols.entries()) {
        expect(simulated.stdErrors[i]).toBeLessThan(1e-3);
        expect(Math.abs(vol - simulated.vols[i])).toBeLessThan(1e-4 + 5 * simulated.stdErrors[i]);
      }
    }),
    { numRuns: 8 },
  );
});

test('with no vol of variance the smile is flat, at any speed and correlation', async () => {
  await fc.assert(
    fc.asyncProperty(drawNumber(0, 500), drawNumber(-1, 1), async (kappa, rho) => {
      const forwardVariance = { times: [0.25, 1], values: [0.1, 0.02] };
      const { vols } = await bergomiVols({ omega: 0, kappa, rho, forwardVariance }, { ...smile, expiry: 1 });
      for (const vol of vols) expect(vol).toBeCloseTo(0.2, 4);
    }),
    { numRuns: 20 },
  );
});

test('a very fast factor leaves the skew of the fast mean-reversion limit', async () => {
  // Fouque, Papanicolaou and Sircar's first-order skew, for a stationary log variance of deviation `spread`.
  const [kappa, spread, rho, expiry] = [500, 1, -0.7, 5];
  const omega = spread * Math.sqrt(2 * kappa);
  const contracts = { expiry, moneyness: [Math.exp(-0.05), Math.exp(0.05)] };
  const { vols, effort } = await bergomiVols({ omega, kappa, rho, forwardVariance: 0.04 }, contracts, {
    tolerance: 1e-6,
  });
  const skew =
    (rho * omega * Math.exp(-(spread ** 2) / 8) * Math.expm1(spread ** 2 / 2)) / (kappa * expiry * spread ** 2);
  expect((vols[1] - vols[0]) / 0.1 / skew).toBeCloseTo(1, 1);
  expect(effort[0]).toMatchObject({ paths: 0, steps: expect.toSatisfy((steps) => steps < 100) });
});

test('the vols depend on neither the seed nor the thread count', async () => {
  const expected = await bergomiVols(params, smile, { seed: 1 });
  setThreads(1);
  onTestFinished(() => setThreads(16));
  expect(await bergomiVols(params, smile, { seed: 2 })).toEqual(expected);
  expect((await evaluateEngine(bergomiEngine, params, smile)).values).toEqual(expected.vols);
});

test('Monte Carlo prices a strike whose price is below the resolution of the PDE', async () => {
  const model = { ...params, omega: 0.5, rho: -0.2 };
  const contracts = { expiry: 0.01, moneyness: [1, 1.12, 3] };
  const { vols, stdErrors, status } = await bergomiVols(model, contracts);
  expect(Array.from(status)).toEqual([Status.ok, Status.ok, Status.undetermined]);
  expect([stdErrors[0], stdErrors[1] > 0, vols[2]]).toEqual([0, true, Number.NaN]);
  expect((await evaluateEngine(bergomiEngine, model, contracts)).values).toEqual(vols);
});

test('a spot that is not a martingale is refused', async () => {
  const explosive = { omega: 2.5 * Math.SQRT2, kappa: 1, rho: 0.3, forwardVariance: 1 };
  await expect(bergomiVols(explosive, { expiry: 2, moneyness: 1 })).rejects.toThrow('not a martingale');
});
