import { readFile } from 'node:fs/promises';
import { createBox, sampleBox } from '@surr/data';
import { createNetwork, decodeNetwork, encodeNetwork } from '@surr/nn';
import { americanPrice, blackScholesGreeks, priceProduct } from '@surr/pricing';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildProductSurrogate } from './build.ts';
import { decodeProductSurrogate, type ProductSurrogate } from './surrogate.ts';

const market = { spot: 100, rate: 0.03, dividend: 0.01 };
const context = { model: 'black-scholes', params: { vol: 0.2 }, market } as const;
const put = { kind: 'european', type: 'put', strike: 100, expiry: 0.5, notional: -2 } as const;
const domain = { spot: [80, 120], time: [0, 0.1], volShift: [-0.05, 0.05], strike: [95, 105] } as const;
const point = { spot: 90, time: 0.05, volShift: 0.02, strike: 101 };

function sampleColumns(ranges, count) {
  const box = createBox(ranges);
  const rows = sampleBox(box, count, { seed: 9 });
  const columns = box.names.map((name, i) => [name, rows.filter((_, j) => j % box.names.length === i)]);
  return { rows, columns: Object.fromEntries(columns), getPoint: (row) => box.named(rows, row) };
}

const getRms = (values) => Math.hypot(...values) / Math.sqrt(values.length);

describe('a short put under Black-Scholes, with its strike as an input', () => {
  let fast: ProductSurrogate;
  beforeAll(async () => {
    fast = await buildProductSurrogate(context, put, { domain, tolerance: 1e-3 });
  }, 120_000);

  test("has Black's value and Greeks, and states its error", () => {
    const { columns, getPoint } = sampleColumns(domain, 64);
    const greeks = fast.getGreeks(columns);
    const expected = Array.from({ length: 64 }, (_, row) => {
      const { spot, time, volShift, strike } = getPoint(row);
      return blackScholesGreeks({ ...market, type: 'put', spot, strike, expiry: 0.5 - time, vol: 0.2 + volShift });
    });
    const getError = (name, field = name) =>
      getRms(expected.map((row, i) => greeks[name][i] / put.notional - row[field]));
    expect(getError('value', 'price')).toBeLessThan(0.03);
    expect(getError('delta')).toBeLessThan(0.005);
    expect(getError('gamma')).toBeLessThan(0.002);
    expect(getError('vega')).toBeLessThan(0.8);
    expect(getError('theta')).toBeLessThan(0.5);
    // The value is homogeneous of degree 1 in the spot and the strike.
    const residuals = greeks.value.map(
      (value, i) => columns.spot[i] * greeks.delta[i] + columns.strike[i] * greeks.slopes.strike[i] - value,
    );
    expect(getRms(residuals)).toBeLessThan(2);
    expect(fast.error.rmse).toBeLessThan(1e-3);
    expect(fast.error.rmse).toBeGreaterThan(getError('value', 'price') / market.spot / 2);
    expect(fast.evaluate(getPoint(3))).toBeCloseTo(greeks.value[3], 4);
    expect(fast.warnings).toEqual([]);
  });

  test('refuses a scenario outside its domain, or with other inputs', () => {
    const expectRefusal = (scenario, fields) =>
      expect(() => fast.getGreeks(scenario)).toThrow(expect.objectContaining(fields));
    expectRefusal({ ...point, spot: [100, 121] }, { field: 'spot', index: 1 });
    expectRefusal({ ...point, time: Number.NaN }, { field: 'time' });
    expectRefusal({ spot: 100, time: 0, volShift: 0 }, { field: 'strike' });
    expect(() => fast.evaluate({ ...point, rate: 0.01 })).toThrow(/rate/);
  });

  test('reloads for the fit and the product that it learned, and for no others', () => {
    const bytes = fast.encode();
    const loaded = decodeProductSurrogate(bytes, context, { id: 'hedge', ...put });
    expect(loaded.getGreeks(point)).toEqual(fast.getGreeks(point));
    expect(loaded.error).toEqual(fast.error);
    expect(() => decodeProductSurrogate(bytes, context, { ...put, expiry: 0.6 })).toThrow(/differs in expiry/);
    for (const other of [{ params: { vol: 0.21 } }, { market: { ...market, rate: 0.04 } }]) {
      expect(() => fast.checkMatch({ ...context, ...other }, put)).toThrow(expect.objectContaining({ field: 'fit' }));
    }
    const file = decodeNetwork(bytes);
    const newer = encodeNetwork({ ...file, metadata: { ...file.metadata, version: 2 } });
    expect(() => decodeProductSurrogate(newer, context, put)).toThrow(/version 2/);
    const plain = encodeNetwork({ network: createNetwork({ sizes: [1, 1] }) });
    expect(() => decodeProductSurrogate(plain, context, put)).toThrow(/not one from buildProductSurrogate/);
  });

  test('gives the same values in ONNX Runtime, from the inputs themselves', async () => {
    const { rows, columns } = sampleColumns(domain, 32);
    const session = await InferenceSession.create(await fast.encodeOnnx(), { intraOpNumThreads: 1 });
    const { outputs } = await session.run({ inputs: new Tensor(Float32Array.from(rows), [32, 4]) });
    expect(getRms(fast.evaluate(columns).map((value, i) => value - outputs.data[i]))).toBeLessThan(1e-4);
  });
});

test('a file of version 1 still gives its values', async () => {
  const bytes = await readFile(new URL('../../fixtures/product-surrogate-v1.safetensors', import.meta.url));
  const loaded = decodeProductSurrogate(bytes, context, put);
  const [{ price }] = await loaded.reprice(point);
  expect(Math.abs(loaded.evaluate(point) - price)).toBeLessThan(0.1);
});

test('a barrier is learned across an observation, on both sides of its step', async () => {
  const observations = [0.05, 0.25, 0.5];
  const barrier = {
    ...put,
    notional: 1,
    kind: 'barrier',
    barrier: 90,
    direction: 'down',
    knock: 'in',
    observations,
  } as const;
  const fast = await buildProductSurrogate(context, barrier, {
    domain: { spot: [80, 120], time: [0, 0.1] },
    tolerance: 1e-3,
  });
  for (const spot of [85, 89.8, 90.2, 100]) {
    const seasoned = {
      ...barrier,
      expiry: 0.42,
      observations: observations.map((time) => time - 0.08),
      pastFixings: [spot],
    };
    const { price } = await priceProduct({ ...context, market: { ...market, spot } }, seasoned);
    expect(Math.abs(fast.evaluate({ spot, time: 0.08 }) - price)).toBeLessThan(0.1);
  }
  expect(fast.error.nearObservation.pointCount).toBeGreaterThan(0);
}, 120_000);

test("a user's payoff is learned in a parameter, and told from one with another closure", async () => {
  const createCall = (strike) => ({
    kind: 'custom',
    unit: 'spot',
    observations: [0.5],
    getPayoff: ([spot]) => Math.max(spot - strike, 0),
  });
  const fast = await buildProductSurrogate(context, createCall(100), {
    domain: { spot: [80, 120], vol: [0.1, 0.3] },
    tolerance: 3e-3,
  });
  const { value, slopes, vega } = fast.getGreeks({ spot: 105, vol: 0.25 });
  const expected = blackScholesGreeks({ ...market, type: 'call', spot: 105, strike: 100, expiry: 0.5, vol: 0.25 });
  expect(Math.abs(value - expected.price)).toBeLessThan(0.15);
  expect(Math.abs(slopes.vol / expected.vega - 1)).toBeLessThan(0.1);
  expect(vega).toBeUndefined();
  fast.checkMatch(context, createCall(100));
  expect(() => fast.checkMatch(context, createCall(101))).toThrow(/getPayoff/);
}, 120_000);

test("an American is learned from the engine's own method", async () => {
  const american = { ...put, kind: 'american', notional: 1 } as const;
  const fast = await buildProductSurrogate(context, american, {
    domain: { spot: [80, 120], time: [0, 0.1] },
    tolerance: 2e-3,
  });
  const expected = americanPrice({ ...market, type: 'put', spot: 90, strike: 100, expiry: 0.45, vol: 0.2 });
  expect(Math.abs(fast.evaluate({ spot: 90, time: 0.05 }) - expected)).toBeLessThan(0.05);
}, 120_000);

test.each([
  [{ time: [0, 0.1] }, 'domain.spot'],
  [{ spot: [0, 120] }, 'domain.spot'],
  [{ spot: [80, 120], time: [0, 30] }, 'domain.time'],
  [{ spot: [80, 120], volShift: [-10, 10] }, 'domain.volShift'],
  [{ spot: [80, 120], expiry: [0.4, 0.6] }, 'domain.expiry'],
  [{ spot: [80, 120], barrier: [70, 80] }, 'domain.barrier'],
  [{ spot: [80, 120], strike: [-1, 110] }, 'strike'],
])('the domain %j is refused', async (badDomain, field) => {
  await expect(buildProductSurrogate(context, put, { domain: badDomain })).rejects.toMatchObject({ field });
});

test('an abort ends a build', async () => {
  const controller = new AbortController();
  const options = { domain, signal: controller.signal, onProgress: () => controller.abort() };
  await expect(buildProductSurrogate(context, put, options)).rejects.toMatchObject({ name: 'AbortError' });
});
