import { expect, test } from 'vitest';
import { createLocalVolModel, createLocalVolSurface, priceProduct } from '../../../index.ts';
import { listTimes } from '../../../product-pricing/contexts.test-support.ts';
import { autocallable, CONTEXTS, cliquet, knockOut, put } from './contexts.test-support.ts';

const DAY = 1 / 365;
const OPTIONS = { greeks: true, method: 'monteCarlo', tolerance: 2e-4 } as const;

const market = { spot: 100, rate: 0.04, dividend: 0.01 };
/** Like an index's, its local vol rises severalfold within a few deviations at every expiry. */
const steepSurface = createLocalVolSurface({
  gridScale: 0.01,
  slices: [2 * DAY, 0.03, 0.2, 1].map((expiry) => ({
    expiry,
    stepCount: 16,
    scale: 0.13 * Math.sqrt(expiry),
    from: -2,
    to: 2,
    logVols: [0.7, 0.45, 0.22, 0.12, 0.1, 0.13, 0.2].map(Math.log),
  })),
});
const steepContext = { model: createLocalVolModel(steepSurface), params: {}, market };

/** `maxNoise` bounds the standard errors, relative to the expected values. */
function expectSpotGreeks({ greeks, greekStdErrors }, expected, maxNoise: number): void {
  for (const name of ['delta', 'gamma', 'theta']) {
    const scale = Math.abs(expected[name]);
    expect(Math.abs(greeks[name] - expected[name]), name).toBeLessThan(4 * greekStdErrors[name] + 0.015 * scale);
    expect(greekStdErrors[name] / scale, name).toBeLessThan(maxNoise);
  }
}

test.each([
  [
    'a steep skew',
    steepContext,
    [
      { ...knockOut, barrier: 90, expiry: 0.5, observations: listTimes(6, 0.5) },
      { ...autocallable, observations: listTimes(4, 0.5) },
    ],
  ],
  ['a cash dividend and an event', CONTEXTS.localVol, [{ kind: 'european', ...put }, autocallable]],
])('spot Greeks are those of finite differences under %s', async (_, context, book) => {
  const results = await priceProduct(context, book, OPTIONS);
  const references = await priceProduct(context, book, { greeks: true, method: 'finiteDifference' });
  for (const [i, result] of results.entries()) expectSpotGreeks(result, references[i].greeks, 0.15);
});

test("both methods resolve the shortest smile in a ten-year put's spot Greeks", async () => {
  const product = { kind: 'european', ...put, expiry: 10 };
  const { greeks } = await priceProduct(steepContext, product, { greeks: true, method: 'finiteDifference' });
  expectSpotGreeks(await priceProduct(steepContext, product, { ...OPTIONS, tolerance: 1e-3 }), greeks, 0.02);
});

test("an Asian, a cliquet and a user's payoff on one fixing have the spot Greeks of a put", async () => {
  const terms = { ...put, expiry: 0.1 };
  const book = [
    { kind: 'asian', ...terms, fixings: [0.1] },
    { kind: 'cliquet', fixings: [0.1], localCap: 0, notional: -100 },
    { kind: 'custom', unit: 'spot', observations: [0.1], getPayoff: ([spot]) => Math.max(100 - spot, 0) },
  ];
  const { greeks } = await priceProduct(steepContext, { kind: 'european', ...terms }, { greeks: true });
  for (const result of await priceProduct(steepContext, book, OPTIONS)) expectSpotGreeks(result, greeks, 0.02);
});

test('a daily Asian and a cliquet have the spot Greeks of Black-Scholes under a flat surface', async () => {
  const getVols = (times: Float64Array) => times.map(() => 0.13);
  const surface = { expiries: [1], clock: steepSurface.clock, getVols, getLocalVols: getVols };
  const context = { model: createLocalVolModel(surface), params: {}, market };
  const blackScholes = { model: 'black-scholes', params: { vol: 0.13 }, market };
  const asian = { kind: 'asian', ...put, expiry: 0.2, average: 'geometric', fixings: listTimes(50, 0.2) };
  const { greeks } = await priceProduct(blackScholes, asian, { greeks: true });
  expectSpotGreeks(await priceProduct(context, asian, OPTIONS), greeks, 0.1);

  // Without a global floor, only the first return depends on the spot.
  const sum = { ...cliquet, localFloor: 0, localCap: undefined, globalFloor: undefined };
  const call = { kind: 'european', type: 'call', strike: 100, expiry: 0.25, payment: 1, notional: 0.01 };
  const result = await priceProduct(context, sum, OPTIONS);
  const first = await priceProduct(blackScholes, call, { greeks: true });
  const theta = first.greeks.theta + market.rate * (result.price - first.price);
  expectSpotGreeks(result, { ...first.greeks, theta }, 0.1);
});
