import { computeVix, readChains } from '@surr/market';
import { createEngine } from '@surr/pricing';
import { expect, test } from 'vitest';
import { calibrateChain, calibrateSurface } from '../index.ts';
import { createModelSnapshot } from './chain.test-support.ts';
import { createChainFit } from './chain-fit.ts';

const EXPIRIES = [0.1, 0.5, 1];
const HESTON = { v0: 0.03, kappa: 2, theta: 0.05, sigma: 0.5, rho: -0.7 };
const getHestonVol = (expiry) => Math.sqrt(0.05 + (0.02 * Math.expm1(-2 * expiry)) / (2 * expiry));
const engine = createEngine('heston');
const snapshot = await createModelSnapshot(engine, HESTON, EXPIRIES);
const report = await calibrateChain(snapshot, { engine });
const heston = createChainFit({ ...report, params: HESTON }, engine);

test("gives Heston's closed form", async () => {
  const expiry = [1 / 365, 0.1, 0.37, 1, 5];
  const vols = await heston.getVarianceSwapVols({ expiry });
  for (const [row, years] of expiry.entries()) expect(vols[row]).toBeCloseTo(getHestonVol(years), 6);
});

test("gives the mean of Bergomi's forward variance", async () => {
  const forwardVariance = { times: [0.1, 1], values: [0.02, 0.04] };
  const params = { omega: 3, kappa: 3, rho: -0.7, forwardVariance };
  const fit = createChainFit({ ...report, params }, createEngine('bergomi'));
  const vols = await fit.getVarianceSwapVols({ expiry: [0.1, 0.5] });
  expect(Math.abs(vols[0] - Math.sqrt(0.02))).toBeLessThan(2e-5);
  expect(Math.abs(vols[1] - Math.sqrt(0.036))).toBeLessThan(2e-5);
});

test("is near Heston's on a surface whose quotes end at 2.5 deviations", async () => {
  const vols = await (await calibrateSurface(snapshot)).getVarianceSwapVols({ expiry: EXPIRIES });
  for (const [row, years] of EXPIRIES.entries()) expect(Math.abs(vols[row] - getHestonVol(years))).toBeLessThan(0.001);
});

test.skipIf(!process.env.SURR_TEST_DATA)("gives each term of Cboe's index on a surface of SPX", async () => {
  const file = `${process.env.SURR_TEST_DATA}/market/cboe-quotedata/spx-2024-01-07-new-layout.csv.gz`;
  const { value: chain } = await readChains(file).next();
  const { terms } = computeVix(chain);
  const vols = await (await calibrateSurface(chain)).getVarianceSwapVols({ expiry: terms.map(({ date }) => date) });
  for (const [i, { variance }] of terms.entries()) expect(Math.abs(vols[i] - Math.sqrt(variance))).toBeLessThan(0.001);
});

test('takes dates, and refuses an expiry that has passed', async () => {
  const [years] = (await heston.value({ type: 'future', expiry: '2025-06-20' })).years;
  const [byDate, byYears] = await heston.getVarianceSwapVols({ expiry: ['2025-06-20', years] });
  expect(byDate).toBe(byYears);
  for (const expiry of [0, '2024-12-20']) {
    await expect(heston.getVarianceSwapVols({ expiry: [1, expiry] })).rejects.toMatchObject({ index: 1 });
  }
});
