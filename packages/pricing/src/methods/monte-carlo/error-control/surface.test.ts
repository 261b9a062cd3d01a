import { expect, test } from 'vitest';
import { bergomiVols, roughBergomiVols } from '../../../index.ts';
import { bergomi2fModel } from '../../../models/bergomi-2f/bergomi-2f.ts';
import { getMonteCarloVols } from '../vols.ts';

const getRms = (values) => Math.hypot(...values) / Math.sqrt(values.length);
const getDistance = (a, b) => getRms(a.map((vol, i) => vol - b[i]));
const contracts = { expiry: [0.1, 0.1, 0.1, 0.5, 0.5, 0.5], moneyness: [0.85, 1, 1.05, 0.7, 1, 1.1] };
const oneFactor = { omega: 12, kappa: 40, rho: -0.3, forwardVariance: 0.1 };
// The second factor has no weight, but the spot's noise lies along it, so the paths leave no variance to Black's formula.
const twoFactors = {
  omega: 12,
  theta: 0,
  kappa1: 40,
  kappa2: 1,
  rho12: 0,
  rho1: -0.3,
  rho2: -0.95,
  forwardVariance: 0.1,
};

test('within maxWork, the reported error is that against the PDE, and more work lowers it', async () => {
  const exact = await bergomiVols(oneFactor, contracts);
  const runSeeds = (maxWork) =>
    Promise.all(
      [0, 1, 2, 3].map((seed) => getMonteCarloVols(bergomi2fModel, twoFactors, contracts, { maxWork, seed })),
    );
  const [small, large] = [await runSeeds(0.04), await runSeeds(0.25)];
  for (const [results, maxWork] of [
    [small, 0.04],
    [large, 0.25],
  ]) {
    for (const { work, converged } of results)
      expect([work <= maxWork, work > maxWork / 2, converged]).toEqual([true, true, false]);
    const ratio =
      getRms(results.map(({ vols }) => getDistance(vols, exact.vols))) / getRms(results.map(({ error }) => error));
    expect(Math.abs(Math.log2(ratio))).toBeLessThan(1);
  }
  expect(large[0].error).toBeLessThan(small[0].error / 1.5);
});

test('work that the tolerance does not need is not spent', async () => {
  const { work, converged } = await getMonteCarloVols(bergomi2fModel, twoFactors, contracts, {
    maxWork: 100,
    tolerance: 1e-3,
  });
  expect([converged, work < 0.5]).toEqual([true, true]);
});

test("rough Bergomi's control variate leaves little of the noise that extrapolation amplifies", async () => {
  const params = { eta: 2.3, hurst: 0.06, rho: -0.99, forwardVariance: 0.035 };
  const smile = { expiry: 0.25, moneyness: [0.85, 0.95, 1, 1.05] };
  // Without it the standard error is about 3 bp.
  expect(getRms((await roughBergomiVols(params, smile, { paths: 65_536 })).stdErrors)).toBeLessThan(1.5e-4);
});
