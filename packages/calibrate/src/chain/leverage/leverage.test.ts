import { readChains } from '@surr/market';
import { black76ImpliedVol, createTradingClock, hestonVols, type ModelDefinition } from '@surr/pricing';
import { expect, test } from 'vitest';
import { calibrateLeverage, calibrateSurface, type LeverageFit, loadFit } from '../../index.ts';
import { getRms, readSyntheticChain } from '../chain.test-support.ts';

const BERGOMI_2F = { omega: 5, theta: 0.25, kappa1: 8, kappa2: 0.3, rho12: 0.2, rho1: -0.75, rho2: -0.5 };
const HESTON = { v0: 0.02, kappa: 3, theta: 0.04, sigma: 0.6, rho: -0.7 };
const HORIZON = 0.5;
const QUICK = { horizon: HORIZON, tolerance: 1e-3 };

const EXP_OU: ModelDefinition<{ nu: number }> = {
  name: 'exp-ou',
  parameters: { nu: { description: 'the vol of vol', range: { min: 0 }, start: [0.5, 2] } },
  dynamics: {
    getInitialState: () => [0],
    getSpotCorrelations: () => [-0.7],
    advanceState({ nu }, state, increments, timeStep) {
      state[0] += nu * increments[0] - 3 * state[0] * timeStep;
    },
    getVariance: (_, state) => 0.04 * Math.exp(2 * state[0]),
  },
};

const MODELS = [
  { model: 'heston', params: HESTON },
  { model: 'bergomi', params: { omega: 3, kappa: 3, rho: -0.7 } },
  { model: 'quintic', params: { kappa1: 15, kappa2: 2, theta: 0.8, rho: -0.7, alpha: [1, 2, 0, 3, 0, 10] } },
  { model: EXP_OU as ModelDefinition, params: { nu: 1.5 } },
] as const;
const GRID = { expiry: [0.01, 0.1, 0.1, 0.3, 0.5, 0.5], moneyness: [1, 0.9, 1.04, 0.95, 0.2, 3] };

const surface = await calibrateSurface(await readSyntheticChain());
const fit = await calibrateLeverage(surface, { model: 'bergomi2f', params: BERGOMI_2F, horizon: HORIZON });

test('fresh paths reprice the surface, at expiries and strikes that the check omits', async () => {
  expect(fit.check.rmseBp).toBeLessThan(5);
  expect(fit.check.expiries.map(({ years }) => years)).toEqual([1 / 12, 2 / 12, 0.25, 0.5]);
  const [expiry, moneyness] = [0.4, [0.83, 0.92, 1, 1.06]];
  const [forward, discount] = [fit.getForward(expiry), fit.getDiscount(expiry)];
  const puts = moneyness.map((ratio) => ({ kind: 'european', type: 'put', strike: ratio * forward, expiry }) as const);
  const prices = await fit.priceProduct(puts, { method: 'monteCarlo', tolerance: 4e-5, seed: 7 });
  const vols = surface.getVols({ expiry, moneyness });
  const errors = puts.map(
    ({ kind: _, ...put }, i) => black76ImpliedVol({ ...put, forward, discount, price: prices[i].price }) - vols[i],
  );
  expect(getRms(errors)).toBeLessThan(6e-4);
});

test.each(MODELS)('reprices the surface under model %#, and is the local vol with no vol of vol', async (options) => {
  const mixed = await calibrateLeverage(surface, { ...options, ...QUICK, horizon: 0.1, mixing: 0.8 });
  expect(mixed.check.rmseBp).toBeLessThan(10);
  expect(mixed.warningDetails).toEqual(surface.warningDetails);
  const pure = await calibrateLeverage(surface, { ...options, horizon: 0.1, tolerance: 0.1, mixing: 0 });
  const contracts = { expiry: 0.08, moneyness: GRID.moneyness };
  const localVols = surface.getLocalVols(contracts);
  for (const [i, leverage] of pure.getLeverage(contracts).entries()) expect(leverage / localVols[i]).toBeCloseTo(1, 4);
});

test("on Heston's own smiles the leverage is the root of its mean variance", async () => {
  const snapshot = await readSyntheticChain();
  const clock = createTradingClock(surface.surface.clock);
  const expiries = snapshot.expiries.map((expiry) => {
    const { strike, moneyness } = expiry.quotes;
    const time = clock.getClockTime(expiry.years);
    const vol = Array.from(
      hestonVols(HESTON, { expiry: time, moneyness }).vols,
      (value) => value * Math.sqrt(time / expiry.years),
    );
    return { ...expiry, quotes: { strike, moneyness, vol } };
  });
  const hestonSurface = await calibrateSurface({ ...snapshot, expiries });
  const hestonFit = await calibrateLeverage(hestonSurface, { model: 'heston', params: HESTON, ...QUICK });
  const expiry = 0.4;
  const meanVariance = HESTON.theta + (HESTON.v0 - HESTON.theta) * Math.exp(-HESTON.kappa * expiry);
  for (const leverage of hestonFit.getLeverage({ expiry, moneyness: [0.85, 0.95, 1.05] })) {
    expect(Math.abs(leverage / Math.sqrt(meanVariance * clock.getRate(expiry)) - 1)).toBeLessThan(0.08);
  }
});

test('the leverage is positive and finite far in the tails', () => {
  for (const leverage of fit.getLeverage({ expiry: 0.3, moneyness: [1e-9, 0.01, 0.5, 2, 100, 1e9] })) {
    expect(leverage).toBeGreaterThan(1e-3);
    expect(leverage).toBeLessThan(10);
  }
});

test('a saved fit reloads to the same leverage and prices, and a damaged one is refused', async () => {
  const saved = JSON.parse(JSON.stringify(fit));
  const loaded = (await loadFit(saved)) as LeverageFit;
  expect(loaded).toEqual(fit);
  expect(loaded.getLeverage(GRID)).toEqual(fit.getLeverage(GRID));
  const product = { kind: 'forwardStart', type: 'put', strikeRatio: 0.95, start: 0.25, expiry: 0.5 } as const;
  expect(await loaded.priceProduct(product, { tolerance: 1e-3 })).toEqual(
    await fit.priceProduct(product, { tolerance: 1e-3 }),
  );
  await expect(loadFit({ ...saved, horizon: 1 })).rejects.toThrow('horizon');
  await expect(loadFit({ ...saved, leverage: { ...saved.leverage, logMeans: [0] } })).rejects.toMatchObject({
    field: 'fit.leverage',
  });
  await expect(loadFit(saved, { model: 'heston' })).rejects.toMatchObject({ field: 'model' });
});

test('a knock-in and a knock-out add up to the European, in price and delta', async () => {
  const option = { type: 'put', strike: fit.spot, expiry: 0.25 } as const;
  const barrier = {
    ...option,
    kind: 'barrier',
    barrier: 0.9 * fit.spot,
    direction: 'down',
    observations: 'continuous',
  } as const;
  const products = [
    { ...barrier, knock: 'in' },
    { ...barrier, knock: 'out' },
    { ...option, kind: 'european' },
  ] as const;
  const [knockIn, knockOut, european] = await fit.priceProduct(products, { greeks: true, tolerance: 3e-4 });
  expect(Math.abs(knockIn.price + knockOut.price - european.price)).toBeLessThan(6e-4 * fit.spot);
  expect(Number(knockIn.greeks?.delta) + Number(knockOut.greeks?.delta)).toBeCloseTo(Number(european.greeks?.delta), 1);
});

test("with no vol of vol an American put has the price and Greeks of local vol's PDE", async () => {
  const pure = await calibrateLeverage(surface, {
    model: 'heston',
    params: HESTON,
    horizon: 0.25,
    tolerance: 0.1,
    mixing: 0,
  });
  const put = { kind: 'american', type: 'put', strike: 1.02 * fit.spot, expiry: 0.25 } as const;
  const actual = await pure.priceProduct(put, { greeks: true, tolerance: 1e-3 });
  const expected = await surface.priceProduct(put, { greeks: true });
  expect(Math.abs(actual.price - expected.price)).toBeLessThan(1e-3 * fit.spot);
  for (const name of ['delta', 'vega'] as const) {
    expect(Math.abs(Number(actual.greeks?.[name]) / Number(expected.greeks?.[name]) - 1)).toBeLessThan(0.08);
  }
});

test("a European's vega through the recalibration is Black's, in its own bucket", async () => {
  const put = { type: 'put', strike: 0.9 * fit.getForward(0.25), expiry: 0.25 } as const;
  const vegaBuckets = { expiries: [0.1, 0.25, 0.5], moneyness: [0.9, 1.05] };
  const { vega } = await fit.getProductVega({ kind: 'european', ...put }, { vegaBuckets });
  const [expected] = (await fit.value(put)).vega;
  for (const [i, value] of vega.flat().entries())
    expect(Math.abs(value / expected - Number(i === 2))).toBeLessThan(0.1);
});

test("the forward smile is steeper than local vol's", async () => {
  const { vols, localVolModelVols } = await fit.getForwardSmile({ start: 0.4, expiry: 0.5, moneyness: [0.95, 1.03] });
  expect(vols[0] - vols[1]).toBeGreaterThan(1.2 * (localVolModelVols[0] - localVolModelVols[1]));
});

test('with no params the model is first fitted to the quotes', async () => {
  const fitted = await calibrateLeverage(surface, { model: 'heston', horizon: 0.1, tolerance: 2e-3 });
  expect(fitted.params.rho).toBeLessThan(-0.3);
  expect(fitted.check.rmseBp).toBeLessThan(20);
});

test('refuses a model that is not Markov or has jumps, bad options, and times past the horizon', async () => {
  for (const model of ['rough-bergomi', 'bates', 'black-scholes'] as const) {
    await expect(calibrateLeverage(surface, { model })).rejects.toMatchObject({ field: 'model' });
  }
  await expect(calibrateLeverage(surface, { model: 'heston', mixing: 1.5 })).rejects.toMatchObject({ field: 'mixing' });
  await expect(calibrateLeverage(fit, { model: 'heston' })).rejects.toMatchObject({ field: 'surface' });
  const signal = AbortSignal.abort();
  await expect(calibrateLeverage(surface, { model: 'heston', params: HESTON, signal })).rejects.toBe(signal.reason);
  const digital = { kind: 'digital', type: 'call', strike: fit.spot, expiry: 0.6 } as const;
  await expect(fit.priceProduct(digital)).rejects.toThrow('horizon');
  await expect(fit.getProductVega(digital)).rejects.toThrow('horizon');
  expect(() => fit.getLeverage({ expiry: 0.6, moneyness: 1 })).toThrow('horizon');
});

test.skipIf(!process.env.SURR_TEST_DATA)('two-factor Bergomi reprices SPX over two years', async () => {
  const file = `${process.env.SURR_TEST_DATA}/market/cboe-quotedata/spx-2024-01-07-new-layout.csv.gz`;
  const spx = await calibrateSurface((await readChains(file).next()).value);
  expect((await calibrateLeverage(spx, { model: 'bergomi2f', params: BERGOMI_2F })).check.rmseBp).toBeLessThan(5);
});

test('stopSignal ends a long fit with a checked leverage on few particles, which saves as cancelled', async () => {
  const controller = new AbortController();
  const stopped = await calibrateLeverage(surface, {
    ...{ model: 'heston', params: HESTON, horizon: 0.1, tolerance: 1e-4, stopSignal: controller.signal },
    onProgress: ({ fraction = 0 }) => fraction > 0 && controller.abort(),
  });
  expect(stopped).toMatchObject({ stopReason: 'cancelled', particleCount: 16_384 });
  expect(stopped.check.rmseBp).toBeLessThan(15);
  expect(stopped.warnings.at(-1)).toContain('cancelled');
  expect(await loadFit(JSON.stringify(stopped))).toMatchObject({ stopReason: 'cancelled' });
});
