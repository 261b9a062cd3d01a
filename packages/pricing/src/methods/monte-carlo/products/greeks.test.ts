import { expect, test } from 'vitest';
import { createLocalVolModel, createLocalVolSurface, priceProduct } from '../../../index.ts';
import { autocallable, CONTEXTS, knockOut, put, quarters } from './contexts.test-support.ts';

const DAY = 1 / 365;
const fromTomorrow = quarters.map((time) => time - 0.25 + DAY);
const call = { ...knockOut, type: 'call', barrier: 99 };

function flattenGreeks({ slopes, ...greeks }) {
  return { ...greeks, ...Object.fromEntries(Object.entries(slopes).map(([name, slope]) => [`slopes.${name}`, slope])) };
}

/** Every Greek agrees with another method's, and those in `maxNoise` have at most that standard error relative to it. */
async function expectGreeks(context, product, maxNoise) {
  const reference = await priceProduct(context, product, { greeks: true, tolerance: 2e-5 });
  expect(reference.method).not.toBe('monteCarlo');
  const result = await priceProduct(context, product, { greeks: true, method: 'monteCarlo' });
  const [expected, actual, stdErrors] = [reference.greeks, result.greeks, result.greekStdErrors].map(flattenGreeks);
  for (const [name, value] of Object.entries(expected)) {
    expect(Math.abs(actual[name] - value), name).toBeLessThan(4 * stdErrors[name] + 0.02 * Math.abs(value));
    expect(stdErrors[name] / Math.abs(value), name).toBeLessThan(maxNoise[name] ?? Infinity);
  }
}

test.each(['blackScholes', 'heston', 'bates'])("a European's Greeks are those of a formula under %s", (name) =>
  expectGreeks(CONTEXTS[name], { kind: 'european', ...put }, { delta: 0.01, gamma: 0.03, vega: 0.03, rho: 0.02 }),
);

test.each([
  ['a barrier that is observed tomorrow', { ...call, observations: fromTomorrow }],
  ['a continuous barrier', { ...call, observations: 'continuous', rebate: 1 }],
  ['an autocall tomorrow', { ...autocallable, observations: fromTomorrow, autocallBarrier: 1.01 }],
])('Greeks are stable one percent from %s', async (_, product) => {
  const maxNoise = product.observations === 'continuous' ? { delta: 0.02 } : { delta: 0.05, gamma: 0.1, theta: 0.1 };
  await expectGreeks(CONTEXTS.blackScholes, product, maxNoise);
});

test('spot Greeks are stable one percent from an autocall tomorrow under two factors', async () => {
  const product = { ...autocallable, observations: fromTomorrow, autocallBarrier: 1.01 };
  const { greeks, greekStdErrors } = await priceProduct(CONTEXTS.bergomi2f, product, { greeks: true, tolerance: 2e-4 });
  for (const name of ['delta', 'gamma']) expect(greekStdErrors[name] / Math.abs(greeks[name]), name).toBeLessThan(0.05);
});

test('a bump never crosses a continuous barrier', () =>
  expectGreeks(CONTEXTS.blackScholes, { ...call, barrier: 99.9, observations: 'continuous' }, { delta: 0.15 }));

test('local vol stays fixed in the spot under bumps of the spot, the rate and time', () =>
  expectGreeks(CONTEXTS.localVol, { kind: 'european', ...put }, { delta: 0.01, rho: 0.03 }));

test("far spots have the grid's prices under local vol, also in the steep wing of a one-day smile", async () => {
  const slices = [DAY, 0.5].map((expiry, i) => ({
    expiry,
    stepCount: 16,
    scale: 0.15 * Math.sqrt(expiry),
    from: -3,
    to: 3,
    logVols: [i === 0 ? 8 : 0.4, i === 0 ? 3 : 0.35, 0.3, 0.12, 0.1, 0.2, 0.3].map(Math.log),
  }));
  const model = createLocalVolModel(createLocalVolSurface({ gridScale: 0.01, slices }));
  const [expected, actual] = await Promise.all(
    ['finiteDifference', 'monteCarlo'].map((method) =>
      priceProduct(
        { model, params: {}, market: { spot: 100 } },
        { kind: 'european', ...put },
        { method, spots: [60, 90], tolerance: 3e-4 },
      ),
    ),
  );
  for (const [i, price] of actual.profile.prices.entries()) {
    expect(Math.abs(price - expected.profile.prices[i])).toBeLessThan(0.06 + 4 * actual.profile.stdErrors[i]);
  }
});

test("a user's dynamics have the Greeks of the same model compiled, with its curve rolled in theta", async () => {
  const digital = { kind: 'digital', ...put, expiry: 0.4 };
  const [compiled, plain] = await Promise.all(
    [CONTEXTS.bergomi, CONTEXTS.plain].map((context) =>
      priceProduct(context, digital, { greeks: true, method: 'monteCarlo', tolerance: 1e-3 }),
    ),
  );
  const [expected, actual, ...stdErrors] = [
    compiled.greeks,
    plain.greeks,
    compiled.greekStdErrors,
    plain.greekStdErrors,
  ].map(flattenGreeks);
  for (const [name, value] of Object.entries(expected)) {
    const maxError = 4 * Math.hypot(stdErrors[0][name], stdErrors[1][name]) + 0.02 * Math.abs(value);
    expect(Math.abs(actual[name] - value), name).toBeLessThan(maxError);
  }
  await expectGreeks(CONTEXTS.bergomi, { kind: 'european', ...put, expiry: 0.4 }, { theta: 0.05 });
});
