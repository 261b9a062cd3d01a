import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import oneFactorTable from '../../../../../reference/bergomi.json' with { type: 'json' };
import table from '../../../../../reference/bergomi-2f.json' with { type: 'json' };
import { bergomi2fVols, getModel, getModelVols } from '../../index.ts';
import { drawNumber } from '../bergomi/arbitraries.test-support.ts';
import { computeEulerVols } from '../bergomi/euler.test-support.ts';

const getRmsError = (actual, expected) =>
  Math.hypot(...expected.map((vol, i) => actual[i] - vol)) / Math.sqrt(expected.length);

const simulatedModel = { ...getModel('bergomi2f'), createFactorDiffusion: undefined };

test.each(table)('the PDE and Monte Carlo match the table at expiry $expiry', async (row) => {
  const solved = await bergomi2fVols(row.params, row, { tolerance: 0.5e-4 });
  const simulated = await getModelVols(simulatedModel, row.params, row, { tolerance: 0.5e-4 });
  expect([solved.effort[0].paths, solved.converged, simulated.effort[0].paths > 0]).toEqual([0, true, true]);
  for (const { vols } of [solved, simulated]) expect(getRmsError(vols, row.vols)).toBeLessThan(1e-4);
});

test('the PDE agrees with Monte Carlo at any speeds and correlations, on a stepped curve', async () => {
  const draws = fc.record({
    omega: drawNumber(1, 6),
    theta: drawNumber(0.05, 0.5),
    kappa1: drawNumber(0, 40),
    kappa2: drawNumber(0, 6),
    rho12: drawNumber(-0.3, 0.99),
    rho1: drawNumber(-0.8, -0.3),
    partial: drawNumber(-0.8, -0.4),
  });
  const contracts = { expiry: 0.4, moneyness: [0.75, 0.9, 1, 1.08] };
  const forwardVariance = { times: [0.1, 0.4], values: [0.09, 0.03] };
  await fc.assert(
    fc.asyncProperty(draws, async ({ partial, ...drawn }) => {
      const { rho12, rho1 } = drawn;
      const rho2 = rho12 * rho1 + partial * Math.sqrt((1 - rho12 ** 2) * (1 - rho1 ** 2));
      const params = { ...drawn, rho2, forwardVariance };
      const solved = await bergomi2fVols(params, contracts);
      const simulated = await bergomi2fVols(params, contracts, { paths: 2 ** 16 });
      expect(solved.effort[0].paths).toBe(0);
      for (const [i, vol] of solved.vols.entries()) {
        expect(simulated.stdErrors[i]).toBeLessThan(1e-3);
        expect(Math.abs(vol - simulated.vols[i])).toBeLessThan(1e-4 + 5 * simulated.stdErrors[i]);
      }
    }),
    { numRuns: 6 },
  );
});

test('a far call at which two coarse grids agree by chance is not trusted', async () => {
  const expiry = 0.005978494774203025;
  const params = {
    ...{ omega: 125.74210419998018, theta: 0.3225278259735343, kappa1: 13946.021848630882, kappa2: 270.9727766328743 },
    ...{ rho12: 0.5614287002905785, rho1: -0.6294500570737682, rho2: -0.9805037681528366 },
    forwardVariance: { times: [0.0028689913379106474, expiry], values: [1.863306344372093, 1.0494353133327865] },
  };
  const contracts = { expiry, moneyness: 1.1065945557001833 };
  const { vols } = await bergomi2fVols(params, contracts, { tolerance: 6e-4, maxWork: 2 });
  const simulated = await bergomi2fVols(params, contracts, { tolerance: 1e-3, paths: 2 ** 15 });
  expect(Math.abs(vols[0] - simulated.vols[0])).toBeLessThan(0.01);
});

test('a limit on work that does not cover the coarsest grids selects Monte Carlo', async () => {
  const [row] = table;
  const [limited, sufficient] = await Promise.all(
    [1e-3, 1].map((maxWork) => bergomi2fVols(row.params, row, { maxWork })),
  );
  expect([limited.effort[0].paths > 0, sufficient.effort[0].paths]).toEqual([true, 0]);
});

test.each([
  ['theta 0', ({ kappa, rho }) => ({ theta: 0, kappa1: kappa, kappa2: 0.3, rho12: 0.4, rho1: rho, rho2: -0.6 })],
  ['theta 1', ({ kappa, rho }) => ({ theta: 1, kappa1: 30, kappa2: kappa, rho12: 0.4, rho1: -0.2, rho2: rho })],
  [
    'equal speeds',
    ({ kappa, rho }) => ({
      theta: 0.5,
      kappa1: kappa,
      kappa2: kappa,
      rho12: 0,
      rho1: -0.8,
      rho2: Math.SQRT2 * rho + 0.8,
    }),
  ],
])('with %s it is the one-factor model of the table', async (_, createFactorParams) => {
  const row = oneFactorTable[19];
  const { omega, forwardVariance } = row.params;
  const { vols } = await bergomi2fVols({ omega, forwardVariance, ...createFactorParams(row.params) }, row, {
    tolerance: 0.5e-4,
  });
  expect(getRmsError(vols, row.vols)).toBeLessThan(1e-4);
});

const correlatedParams = {
  omega: 4,
  theta: 0.4,
  kappa1: 8,
  kappa2: 0.5,
  rho12: 0.5,
  rho1: -0.3,
  rho2: -0.9,
  forwardVariance: 0.04,
};
const smile = { expiry: 0.5, moneyness: [0.8, 0.9, 1, 1.1] };

test("with correlated factors it agrees with Euler's scheme", async () => {
  const { omega, theta, kappa1, kappa2, rho12, rho1, rho2 } = correlatedParams;
  const alpha = 1 / Math.sqrt((1 - theta) ** 2 + theta ** 2 + 2 * rho12 * theta * (1 - theta));
  const orthogonalLoading = Math.sqrt(1 - rho12 ** 2);
  const kernels = [
    (lag) => omega * alpha * ((1 - theta) * Math.exp(-kappa1 * lag) + theta * rho12 * Math.exp(-kappa2 * lag)),
    (lag) => omega * alpha * theta * orthogonalLoading * Math.exp(-kappa2 * lag),
  ];
  const model = { kernels, rhos: [rho1, (rho2 - rho12 * rho1) / orthogonalLoading], variance: 0.04 };
  const [coarse, fine] = [12, 24].map((stepCount) => computeEulerVols(model, smile, stepCount, 2 ** 16));
  const { vols } = await bergomi2fVols(correlatedParams, smile);
  expect(
    getRmsError(
      vols,
      fine.map((vol, i) => 2 * vol - coarse[i]),
    ),
  ).toBeLessThan(6e-4);
});

test('the scheme has order two when the spot loads across the factors: a coarse grid is already accurate', async () => {
  const paths = 2 ** 20;
  const [coarse, fine] = await Promise.all(
    [5e-4, 1e-5].map((tolerance) => bergomi2fVols(correlatedParams, smile, { tolerance, paths })),
  );
  expect([coarse, fine].map(({ effort }) => effort[0].steps)).toEqual([16, 64]);
  expect(getRmsError(coarse.vols, Array.from(fine.vols))).toBeLessThan(1e-4);
});

test('correlations that cannot hold together are rejected', async () => {
  await expect(bergomi2fVols({ ...correlatedParams, rho12: 0, rho1: -0.9 }, smile)).rejects.toThrow(
    'rho2 must be between -0.435',
  );
});

test('a spot correlation of exactly 0 is never reported as a loss of the forward', async () => {
  const params = { ...correlatedParams, omega: 8, kappa1: 20, kappa2: 2.6, rho12: 0, rho1: -0.58, rho2: 0 };
  for (let seed = 0; seed < 300; seed++) {
    const options = { paths: 2048, tolerance: 1e-3, seed };
    await expect(bergomi2fVols({ ...params, theta: 0.3 + seed / 1000 }, smile, options)).resolves.toBeDefined();
  }
});
