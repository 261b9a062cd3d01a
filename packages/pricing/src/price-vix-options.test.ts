import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import table from '../../../reference/vix.json' with { type: 'json' };
import { priceVixOptions, Status, simulatePaths } from './index.ts';

const WINDOW = 30 / 365;
const createRange = (min, max) => fc.double({ min, max, noNaN: true });
const sumMidpoints = (count, from, to, getValue) =>
  Array.from({ length: count }, (_, i) => getValue(from + ((to - from) * (i + 0.5)) / count)).reduce((a, b) => a + b) *
  ((to - from) / count);

test.each(table)(
  '$model at $expiry matches direct quadrature',
  async ({ model, params, expiry, strike, future, vols }) => {
    const result = await priceVixOptions({ model, params }, { expiry, strike });
    expect(Math.abs(result.futures[0] - future)).toBeLessThan(2e-4);
    for (const [i, vol] of vols.entries()) expect(Math.abs(result.vols[i] - vol)).toBeLessThan(1e-4);
  },
);

test("Heston's future is the integral of its Laplace transform, also far outside Feller's condition", async () => {
  const models = fc.record({
    v0: createRange(0.005, 0.5),
    kappa: createRange(0.1, 20),
    theta: createRange(0.01, 0.2),
    sigma: createRange(0.001, 3),
    rho: fc.constant(-0.7),
  });
  await fc.assert(
    fc.asyncProperty(models, createRange(0.005, 2), async (params, expiry) => {
      const { v0, kappa, theta, sigma } = params;
      const slope = -Math.expm1(-kappa * WINDOW) / (kappa * WINDOW);
      const unit = (sigma ** 2 * -Math.expm1(-kappa * expiry)) / (2 * kappa);
      const getLogTransform = (s) =>
        -s * theta * (1 - slope) -
        ((2 * kappa * theta) / sigma ** 2) * Math.log1p(s * slope * unit) -
        (s * slope * v0 * Math.exp(-kappa * expiry)) / (1 + s * slope * unit);
      const integral = sumMidpoints(400, -50, 50, (x) => -Math.expm1(getLogTransform(Math.exp(x))) * Math.exp(-x / 2));
      const { futures } = await priceVixOptions({ model: 'heston', params }, { expiry, strike: 20 });
      expect(Math.abs(futures[0] - (50 * integral) / Math.sqrt(Math.PI))).toBeLessThan(1e-3);
    }),
  );
});

const forwardVariance = { times: [0.28, 1], values: [0.03, 0.06] };
const meanVariance = 0.03 * (0.03 / WINDOW) + 0.06 * (1 - 0.03 / WINDOW);
const heston = { v0: 0.04, kappa: 2, theta: 0.04, sigma: 0.8, rho: -0.7 };
const quintic = { ...table[1].params, forwardVariance, scale: { times: [0.3, 1], values: [1.2, 0.7] } };

test.each([
  ['bergomi', { omega: 4, kappa: 5, rho: -0.7, forwardVariance }, meanVariance],
  ['rough-bergomi', { eta: 1.9, hurst: 0.07, rho: -0.9, forwardVariance }, meanVariance],
  ['quintic', quintic, meanVariance],
  ['bates', { ...heston, jumpIntensity: 0.5, jumpMean: -0.2, jumpStdDev: 0.1 }, 0.04 + (Math.exp(-0.195) - 0.8)],
])("%s's calls replicate the forward variance", async (model, params, expected) => {
  const strike = Array.from({ length: 4000 }, (_, i) => Math.exp(-4 + (12 * (i + 0.5)) / 4000));
  const { prices } = await priceVixOptions({ model, params }, { expiry: 0.25, strike });
  const meanSquare =
    2 * (Math.exp(-4) * prices[0] + prices.reduce((sum, price, i) => sum + price * strike[i] * (12 / 4000), 0));
  expect(meanSquare / 1e4 / expected).toBeCloseTo(1, 3);
});

test('with little vol of vol, the rough vol is that of the mean log variance', async () => {
  const [eta, hurst, expiry] = [0.02, 0.1, 0.3];
  const getMeanKernel = (age) => ((age + WINDOW) ** (hurst + 0.5) - age ** (hurst + 0.5)) / (WINDOW * (hurst + 0.5));
  const variance = 2 * hurst * sumMidpoints(20_000, 0, expiry, (age) => getMeanKernel(age) ** 2);
  const params = { eta, hurst, rho: -0.5, forwardVariance: 0.04 };
  const { vols } = await priceVixOptions({ model: 'rough-bergomi', params }, { expiry, strike: 20 });
  expect(vols[0] / ((eta / 2) * Math.sqrt(variance / expiry))).toBeCloseTo(1, 3);
});

test.each([
  ['heston', heston, (variance) => 0.04 + (variance - 0.04) * (-Math.expm1(-2 * WINDOW) / (2 * WINDOW))],
  // With no mean reversion the variance is a martingale.
  ['bergomi', { omega: 2, kappa: 0, rho: -0.7, forwardVariance: 0.04 }, (variance) => variance],
  [
    'quintic',
    { kappa1: 0, kappa2: 0, theta: 0.5, rho: -0.7, alpha: [1, 2, 0, 0, 0, 0], forwardVariance: 0.04 },
    (variance) => sumMidpoints(8, 0, WINDOW, (lag) => (variance * 2 + 0.04 * 4 * lag) / (2 + 4 * lag)) / WINDOW,
  ],
])('%s agrees with simulated paths', async (model, params, getMeanVariance) => {
  const [strike, pathCount] = [[18, 25, 35], 16_384];
  const simulated = [0, 0, 0];
  for await (const { variances } of simulatePaths(
    { model, params, market: { spot: 1 } },
    { times: [0.25], pathCount },
  )) {
    for (const variance of variances) {
      const index = 100 * Math.sqrt(getMeanVariance(variance));
      for (const i of strike.keys()) simulated[i] += Math.max(index - strike[i], 0) / pathCount;
    }
  }
  const { prices } = await priceVixOptions({ model, params }, { expiry: 0.25, strike });
  for (const i of strike.keys()) expect(Math.abs(prices[i] - simulated[i])).toBeLessThan(0.04);
});

test('puts obey parity in any order, and an option with no time value has no vol', async () => {
  const contracts = { expiry: [0.1, 0.1, 0.1, 0], strike: [25, 25, 3, 15], type: ['call', 'put', 'put', 'call'] };
  const { futures, prices, status } = await priceVixOptions({ model: 'heston', params: heston }, contracts);
  expect(prices[0] - prices[1]).toBeCloseTo(futures[0] - 25, 12);
  expect([prices[2], prices[3]]).toEqual([0, expect.closeTo(5, 9)]);
  expect([...status]).toEqual([Status.ok, Status.ok, Status.undetermined, Status.undetermined]);
});

test('a model with no forward variance, and an unknown field, are refused', async () => {
  const contracts = { expiry: 0.1, strike: 20 };
  await expect(priceVixOptions({ model: 'black-scholes', params: { vol: 0.2 } }, contracts)).rejects.toThrow(
    'createVarianceLaw',
  );
  await expect(priceVixOptions({ model: 'heston', params: heston }, { ...contracts, rate: 0.05 })).rejects.toThrow(
    'rate',
  );
});
