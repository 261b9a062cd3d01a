import {
  hullWhiteBondEngine,
  hullWhiteBondPrices,
  hullWhiteSwaptionEngine,
  hullWhiteSwaptionPrice,
  swaptionImpliedVol,
  zeroRateCurve,
} from '@surr/pricing';
import { expect, test } from 'vitest';
import { calibrate, gradientDescent } from './index.ts';

const fixedParams = { kappa: 0.1, shortRate: 0.03, theta: 0.04 };
const maturity = [1, 2, 5, 10, 20];
const priceBonds = (sigma) => hullWhiteBondPrices({ ...fixedParams, sigma }, { maturity });
const quotes = { maturity, value: priceBonds(0.012) };
const curve = zeroRateCurve({ times: [1, 10], rates: [0.03, 0.04] });

test("gradient descent recovers σ from bonds, on the gradient of the pricer's squared error", async () => {
  const method = gradientDescent({ learningRate: 0.01 });
  const { params, trace } = await calibrate({
    engine: hullWhiteBondEngine(fixedParams),
    quotes,
    start: { sigma: 0.02 },
    method,
    trace: true,
  });
  const getCost = (sigma) => priceBonds(sigma).reduce((sum, price, i) => sum + (price - quotes.value[i]) ** 2, 0);
  expect(trace[0].gradient.sigma).toBeCloseTo((getCost(0.02 + 1e-7) - getCost(0.02 - 1e-7)) / 2e-7, 8);
  expect(trace[1].params.sigma).toBeCloseTo(0.02 - 0.01 * trace[0].gradient.sigma, 15);
  expect(params.sigma).toBeCloseTo(0.012, 10);
});

test('bonds cheaper than any σ allows end on the bound', async () => {
  const value = priceBonds(0).map((price) => 0.99 * price);
  const fit = await calibrate({ engine: hullWhiteBondEngine(fixedParams), quotes: { maturity, value } });
  expect([fit.params.sigma, fit.stopReason, fit.identifiability.onBound]).toEqual([0, 'converged', ['sigma']]);
});

test.each([
  ['θ is fitted to the curve', { kappa: 0.1, curve }, 0.02],
  ['the search starts where the slope vanishes', fixedParams, 0],
])('the start is not returned as σ when %s', async (_, model, sigma) => {
  const fit = await calibrate({ engine: hullWhiteBondEngine(model), quotes, start: { sigma } });
  expect([fit.stopReason, fit.params.sigma]).toEqual(['undetermined', NaN]);
});

test.each([
  ['normal', 0],
  ['normal', -0.03],
  ['lognormal', 0.8],
])('%s swaption vols recover κ %d and σ', async (volType, kappa) => {
  const [expiry, tenor] = [
    [0.25, 1, 5, 10],
    [10, 2, 5, 20],
  ];
  const vol = expiry.map((_, i) => {
    const swaption = { type: 'payer', expiry: expiry[i], tenor: tenor[i] };
    const price = hullWhiteSwaptionPrice({ kappa, sigma: 0.009, curve }, swaption);
    return swaptionImpliedVol(curve, { ...swaption, price, volType });
  });
  const fit = await calibrate({ engine: hullWhiteSwaptionEngine({ curve, volType }), quotes: { expiry, tenor, vol } });
  expect(fit.params).toEqual({ kappa: expect.closeTo(kappa, 9), sigma: expect.closeTo(0.009, 10) });
  expect(fit.minima.map(({ starts }) => starts)).toEqual([8]);
});
