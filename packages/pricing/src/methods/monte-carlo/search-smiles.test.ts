import { expect, test } from 'vitest';
import { createSmileSampler, getModel, getModelVols, planSmileSampling } from '../../index.ts';

const model = getModel('bergomi2f');
const params = {
  omega: 5,
  theta: 0.2,
  kappa1: 7,
  kappa2: 0.9,
  rho12: 0.4,
  rho1: -0.55,
  rho2: -0.8,
  forwardVariance: 0.03,
};
const smiles = [1, 0.1, 0.5].map((expiry) => ({
  params,
  expiry,
  logStrikes: Float64Array.from({ length: 19 }, (_, k) => (k / 4 - 3) * 0.15 * Math.sqrt(expiry)),
}));

test('smiles of two motions on different grids, in one call, match the engine at every strike', async () => {
  const requests = smiles.map((smile) => ({ ...smile, stepCount: 8 + 40 * smile.expiry }));
  const sampled = createSmileSampler(model, { pathCount: 8192, seed: 0 })(requests);
  for (const [i, { expiry, logStrikes }] of smiles.entries()) {
    const { vols } = await getModelVols(
      model,
      params,
      { expiry, moneyness: logStrikes.map(Math.exp) },
      { tolerance: 3e-4 },
    );
    expect(Math.max(...vols.map((vol, k) => Math.abs(sampled.smiles[i][k] - vol)))).toBeLessThan(2e-3);
  }
});

test.each([0.004, 0.03])('a plan for %f nominal seconds takes most of them, and no more', (maxWork) => {
  const { stepCounts, pathCount } = planSmileSampling(model, smiles, { maxWork, maxPathCount: 65_536 });
  const requests = smiles.map((smile, i) => ({ ...smile, stepCount: stepCounts[i] }));
  const { work } = createSmileSampler(model, { pathCount, seed: 0 })(requests);
  expect(work).toBeLessThanOrEqual(maxWork);
  expect(work).toBeGreaterThan(maxWork / 3);
});
