import { setThreads } from '@surr/kernel';
import { describe, expect, onTestFinished, test } from 'vitest';
import { black76Price, getDiscount, getForward, priceProduct, simulatePaths } from '../../../index.ts';
import { expectAgreement, listTimes } from '../../../product-pricing/contexts.test-support.ts';
import { plainBergomi } from '../plain-models.test-support.ts';
import {
  autocallable,
  CONTEXTS,
  cliquet,
  getRms,
  knockOut,
  market,
  put,
  quarters,
  surface,
} from './contexts.test-support.ts';

const simulate = (context, products, options = {}) =>
  priceProduct(context, products, { method: 'monteCarlo', tolerance: 5e-4, ...options });
const european = { kind: 'european', ...put };

/** The terms of `autocallable` and `cliquet` on raw paths, with no conditioning. */
const rawProducts = [
  function getAutocallableFlows(spots) {
    let [isAlive, dueCoupons] = [true, 0];
    return spots.map((spot, i) => {
      if (!isAlive) return 0;
      dueCoupons += 0.04;
      const coupons = spot >= 90 ? dueCoupons : 0;
      dueCoupons -= coupons;
      isAlive = spot < 100 && i < 3;
      return coupons + (isAlive ? 0 : spot < 75 ? spot / 100 : 1);
    });
  },
  function getCliquetPayoff(spots) {
    const returns = spots.map((spot, i) => Math.min(Math.max(spot / (spots[i - 1] ?? 100) - 1, -0.05), 0.06));
    return Math.max(
      returns.reduce((sum, value) => sum + value),
      0,
    );
  },
].map((getPayoff) => ({ kind: 'custom', observations: quarters, unit: 'notional', getPayoff }));

describe.each(Object.entries(CONTEXTS))('under %s', (_, context) => {
  test('in plus out is the European, and so is an Asian of one fixing', async () => {
    const continuous = { ...knockOut, observations: 'continuous' };
    const [expected, asian, ...barriers] = await simulate(
      context,
      [
        european,
        { kind: 'asian', ...put, fixings: [1] },
        ...[knockOut, continuous].flatMap((barrier) => [barrier, { ...barrier, knock: 'in' }]),
      ],
      { tolerance: 1e-3 },
    );
    expectAgreement(asian, expected, 0.15);
    for (const [out, into] of [barriers.slice(0, 2), barriers.slice(2)]) {
      expect(Math.min(out.price, into.price)).toBeGreaterThan(0.5);
      expectAgreement({ ...into, price: out.price + into.price }, expected, 0.15);
    }
    expect(barriers[2].price).toBeLessThan(barriers[0].price - 0.2);
  });

  test('conditioned payoffs agree with the same terms on raw paths', async () => {
    const prices = await simulate(context, [autocallable, cliquet, ...rawProducts]);
    for (const i of [0, 1]) expectAgreement(prices[i], prices[i + 2], 8e-4);
  });
});

test.each([
  ['heston', { kind: 'forwardStart', type: 'put', strikeRatio: 1.02, start: 0.4, expiry: 1 }, 1e-4],
  ['bates', { kind: 'asian', ...put, average: 'geometric', fixings: quarters }, 2e-4],
  ['heston', { ...knockOut, observations: 'continuous', rebate: 1 }, 5e-4],
  ['localVol', { ...autocallable, notional: 100 }, 3e-4],
])('over 20 seeds the RMS error is within the tolerance, and so is noise: %s, %o', async (name, product, tolerance) => {
  const expected = await priceProduct(CONTEXTS[name], product, { tolerance: tolerance / 5 });
  expect(expected.method).not.toBe('monteCarlo');
  const results = [];
  for (let seed = 0; seed < 20; seed++) results.push(await simulate(CONTEXTS[name], product, { tolerance, seed }));
  expect(getRms(results.map(({ price }) => price - expected.price))).toBeLessThan(100 * tolerance);
  const mean = results.reduce((sum, { price }) => sum + price / 20, 0);
  const noiseRatio = getRms(results.map(({ price }) => price - mean)) / getRms(results.map(({ stdError }) => stdError));
  expect(Math.abs(Math.log(noiseRatio))).toBeLessThan(Math.log(1.6));
});

test.each([
  [{ v0: 0.04, kappa: 0.5, theta: 0.04, sigma: 1, rho: -0.9 }, 5],
  [{ v0: 0.01, kappa: 0.1, theta: 0.02, sigma: 2, rho: -0.7 }, 1],
  [{ v0: 0.2, kappa: 15.7, theta: 0.075, sigma: 3.4, rho: -0.5 }, 1],
  [{ v0: 0, kappa: 1, theta: 0.09, sigma: 1.5, rho: 0.6 }, 1],
  [{ v0: 0.04, kappa: 0, theta: 0, sigma: 0.8, rho: -1 }, 1],
  [{ v0: 0.09, kappa: 3, theta: 0.02, sigma: 0, rho: -0.7 }, 1],
])("Heston's scheme agrees with the COS method at %o", async (params, expiry) => {
  const context = { model: 'heston', params, market };
  const options = [80, 100, 110].map((strike) => ({ ...european, strike, expiry }));
  const [actual, expected] = [await simulate(context, options), await priceProduct(context, options)];
  for (const [i, price] of actual.entries()) expectAgreement(price, expected[i], 0.05);
});

test("local vol reprices its surface, also across an event and beyond the last expiry's strikes", async () => {
  const options = [0.11, 0.5, 2].flatMap((expiry) => [60, 90, 100, 115].map((strike) => ({ ...put, strike, expiry })));
  const prices = await simulate(
    CONTEXTS.localVol,
    options.map((option) => ({ kind: 'european', ...option })),
    { tolerance: 2e-4 },
  );
  const errors = options.map((option, i) => {
    const forward = getForward(market, option.expiry);
    const [vol] = surface.getVols(Float64Array.of(option.expiry), Float64Array.of(Math.log(option.strike / forward)));
    return prices[i].price - getDiscount(market, option.expiry) * black76Price({ ...option, forward, vol });
  });
  expect(getRms(errors)).toBeLessThan(0.02);
});

test.each(['bergomi', 'bergomi2f', 'rough', 'quintic'])(
  'the variance swap is the forward variance under %s',
  async (name) => {
    const { model, params } = CONTEXTS[name];
    // With no correlation and no drift, a squared return exceeds its variance only by a quarter of that variance's square.
    const uncorrelated = { ...params, ...('rho' in params ? { rho: 0 } : { rho1: 0, rho2: 0 }) };
    const swap = { kind: 'varianceSwap', fixings: listTimes(50, 1), strike: 0 };
    // A cap that is out of reach turns the control variate off.
    const swaps = [swap, { ...swap, cap: 100 }];
    const results = await simulate({ model, params: uncorrelated, market: { spot: 1 } }, swaps, { tolerance: 2e-4 });
    for (const { price } of results)
      expect(Math.abs(price - (0.2 * 0.05 + 0.4 * 0.02 + 0.4 * 0.04))).toBeLessThan(5e-4);
  },
);

test.each([
  ['blackScholes', 0.0625],
  ['heston', 0.06 - 0.02 * Math.exp(-2)],
  ['bates', 0.06 - 0.02 * Math.exp(-2)],
  ['localVol', undefined],
])('simulatePaths gives a martingale and the European price under %s', async (name, meanVariance) => {
  const pathCount = 32_768;
  const [sums, times] = [
    [0, 0, 0, 0],
    [0.29, 1],
  ];
  for await (const { spots, variances } of simulatePaths(CONTEXTS[name], { times, pathCount })) {
    for (let i = 0; i < spots.length; i += 2) {
      const terms = [spots[i], spots[i + 1], Math.max(100 - spots[i + 1], 0), variances[i + 1]];
      for (const [j, term] of terms.entries()) sums[j] += term / pathCount;
    }
  }
  for (const [j, time] of times.entries()) expect(Math.abs(sums[j] - getForward(market, time))).toBeLessThan(0.08);
  const { price } = await priceProduct(CONTEXTS[name], european);
  expect(Math.abs(getDiscount(market, 1) * sums[2] - price)).toBeLessThan(0.08);
  if (meanVariance) expect(sums[3] / meanVariance).toBeCloseTo(1, 1.5);
});

test('a seed gives the same bits on any number of threads, and with or without Greeks', async () => {
  const [context, book] = [CONTEXTS.bergomi2f, [autocallable, knockOut]];
  const expected = await simulate(context, book, { greeks: true, seed: 3 });
  setThreads(1);
  onTestFinished(() => setThreads(16));
  expect(await simulate(context, book, { greeks: true, seed: 3 })).toEqual(expected);
  expect((await simulate(context, book, { seed: 3 }))[0].price).toBe(expected[0].price);
  expect((await simulate(context, book, { seed: 4 }))[0].price).not.toBe(expected[0].price);
});

test('a book takes the steps of one product, and its Greeks those of under four more', async () => {
  async function countSteps(products, options) {
    let stepCount = 0;
    const advanceState = (...args) => {
      stepCount++;
      plainBergomi.dynamics.advanceState(...args);
    };
    const model = { ...plainBergomi, dynamics: { ...plainBergomi.dynamics, advanceState } };
    await simulate({ ...CONTEXTS.plain, model }, products, { tolerance: 1e-2, ...options });
    return stepCount;
  }
  const stepCount = await countSteps(knockOut);
  const book = Array.from({ length: 20 }, (_, i) => ({ ...knockOut, strike: 90 + i }));
  expect(await countSteps(book)).toBe(stepCount);
  expect(await countSteps(knockOut, { greeks: true })).toBeLessThan(5 * stepCount);
});

test('a book of many dates, or with a daily product, has the prices of its products alone', async () => {
  const swap = { kind: 'varianceSwap', fixings: listTimes(200, 1), strike: 0.2 };
  const options = listTimes(300, 0.9).map((expiry) => ({ ...european, expiry }));
  const fractions = [];
  const onProgress = ({ fraction }) => fractions.push(fraction);
  const prices = await simulate(CONTEXTS.heston, [autocallable, swap, ...options], { tolerance: 3e-4, onProgress });
  for (const [i, product] of [autocallable, swap, options[0]].entries()) {
    expectAgreement(prices[i], await priceProduct(CONTEXTS.heston, product, { tolerance: 3e-4 }), i < 2 ? 5e-4 : 0.03);
  }
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
});

test("an autocallable's outcomes have the frequencies of simulated paths", async () => {
  const { outcomes } = await simulate(CONTEXTS.bergomi2f, autocallable, { outcomes: true });
  const [pathCount, frequencies] = [32_768, [0, 0, 0, 0, 0, 0]];
  for await (const { spots } of simulatePaths(CONTEXTS.bergomi2f, { times: quarters, pathCount })) {
    for (let start = 0; start < spots.length; start += 4) {
      const callIndex = spots.subarray(start, start + 4).findIndex((spot) => spot >= 100);
      frequencies[callIndex >= 0 ? callIndex : spots[start + 3] < 75 ? 5 : 4] += 1 / pathCount;
    }
  }
  expect(outcomes.map(({ probability }) => probability)).toEqual(
    frequencies.map((share) => expect.closeTo(share, 1.8)),
  );
});

test.each([
  [{ params: { omega: 7, kappa: 4, rho: 0.3, forwardVariance: 1 } }, { ...european, expiry: 2 }, 'not a martingale'],
  [{}, { ...rawProducts[0], getPayoff: (spots) => Math.log(spots[0] - 90) }, 'getPayoff must return a finite number'],
  [{}, { ...rawProducts[0], getPayoff: () => [1, 2] }, 'or 4 of them'],
  [CONTEXTS.rough, { ...cliquet, fixings: listTimes(1025, 4) }, 'at most 1024 future observations'],
])('what cannot be simulated is refused: case %#', async (change, product, message) => {
  await expect(simulate({ ...CONTEXTS.bergomi, ...change }, product, { tolerance: 1e-3 })).rejects.toThrow(message);
});
