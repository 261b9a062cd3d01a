import { expect, test } from 'vitest';
import {
  americanGreeks,
  blackScholesGreeks,
  getModel,
  hestonGreeks,
  impliedVol,
  type Product,
  type ProductGreeks,
  priceProduct,
} from '../index.ts';
import { blackScholes, heston, listTimes, market } from './contexts.test-support.ts';

const NAMES = ['delta', 'gamma', 'vega', 'theta', 'rho'] as const;
const put = { type: 'put', strike: 105, expiry: 0.75 } as const;
const knockOut = {
  kind: 'barrier',
  ...put,
  barrier: 85,
  direction: 'down',
  knock: 'out',
  observations: 'continuous',
} as const;
const autocallable = {
  kind: 'autocallable',
  observations: listTimes(4, 1),
  autocallBarrier: 1,
  couponBarrier: 0.8,
  coupon: 0.02,
  knockInBarrier: 0.7,
} as const;

function expectRatios(actual: object | undefined, expected: object, names: readonly string[], maxError: number): void {
  for (const name of names) {
    expect(Math.abs(Reflect.get(actual as object, name) / Reflect.get(expected, name) - 1), name).toBeLessThan(
      maxError,
    );
  }
}

test.each([
  ['european', 'closedForm', 1e-4],
  ['european', 'cos', 1e-4],
  ['european', 'finiteDifference', 3e-3],
  ['european', 'monteCarlo', 0.05],
  ['american', 'closedForm', 1e-3],
  ['american', 'finiteDifference', 5e-3],
] as const)("the Greeks of a short %s by %s are Black-Scholes's", async (kind, method, maxError) => {
  const cashDividends = method === 'closedForm' ? undefined : [{ time: 0.4, amount: 2 }];
  const option = { ...put, ...market, vol: 0.25 };
  const escrow = cashDividends ? 2 * Math.exp(-0.04 * 0.4) : 0;
  const european = blackScholesGreeks({ ...option, spot: 100 - escrow });
  const { delta, theta, rho } = european;
  const expected =
    kind === 'american'
      ? americanGreeks({ ...option, cashDividends })
      : { ...european, theta: theta - 0.04 * escrow * delta, rho: rho + 0.4 * escrow * delta };
  const context = { ...blackScholes, market: { ...market, cashDividends } };
  const { greeks, greekStdErrors } = await priceProduct(
    context,
    { kind, ...put, notional: -1 },
    { method, greeks: true },
  );
  const long = Object.fromEntries(NAMES.map((name) => [name, -(greeks?.[name] as number)]));
  expectRatios(long, expected, NAMES, maxError);
  expect(-(greeks?.slopes.vol as number) / expected.vega).toBeCloseTo(1, 1);
  expect((greekStdErrors?.delta as number) > 0).toBe(method === 'monteCarlo');
});

test("Heston's slopes are the analytic ones, and an at-the-money European has Black's vega", async () => {
  const option = { ...put, ...market, strike: 100 * Math.exp(0.03 * 0.75) };
  const { price, greeks } = await priceProduct(
    heston,
    { kind: 'european', ...put, strike: option.strike },
    { greeks: true },
  );
  expectRatios(greeks?.slopes, hestonGreeks(heston.params, option).slopes, Object.keys(heston.params), 1e-5);
  expect(greeks?.vega).toBeCloseTo(blackScholesGreeks({ ...option, vol: impliedVol({ ...option, price }) }).vega, 6);
});

test('a parameter at the end of its range, and a spot beside a barrier, have one-sided differences', async () => {
  const params = { ...heston.params, v0: 0, rho: -1 };
  const { greeks } = await priceProduct({ ...heston, params }, { kind: 'european', ...put }, { greeks: true });
  expectRatios(greeks?.slopes, hestonGreeks(params, { ...put, ...market }).slopes, ['v0', 'rho'], 1e-3);
  const near = await priceProduct(blackScholes, { ...knockOut, type: 'call', barrier: 99.999 }, { greeks: true });
  expect(near.greeks?.delta).toBeCloseTo(near.price / 0.001, 3);
});

test.each<Product>([knockOut, autocallable])(
  'the Greeks of a $kind by Monte Carlo and by a grid agree',
  async (product) => {
    const expected = await priceProduct(heston, product, { method: 'finiteDifference', greeks: true, tolerance: 3e-4 });
    const actual = await priceProduct(heston, product, { method: 'monteCarlo', greeks: true, tolerance: 2e-4 });
    const flatten = (greeks?: ProductGreeks): number[] =>
      [...NAMES.map((name) => greeks?.[name]), greeks?.slopes.v0] as number[];
    const [values, errors] = [flatten(actual.greeks), flatten(actual.greekStdErrors)];
    for (const [i, value] of flatten(expected.greeks).entries()) {
      expect(Math.abs(values[i] - value)).toBeLessThan(5 * errors[i] + 0.03 * Math.abs(value));
    }
  },
);

test('the profile reprices the trade as it was struck, at spots beyond its barrier too', async () => {
  const spots = [40, 84, 95, 100, 130];
  for (const product of [{ ...knockOut, rebate: 2 }, { ...knockOut, knock: 'in' }, autocallable] as const) {
    const struck = product.kind === 'autocallable' ? { ...product, initialLevel: 100 } : product;
    const { profile } = await priceProduct(blackScholes, product, { method: 'finiteDifference', spots });
    for (const [i, spot] of spots.entries()) {
      const expected = await priceProduct({ ...blackScholes, market: { ...market, spot } }, struck);
      expect(profile?.prices[i]).toBeCloseTo(expected.price, 2);
    }
  }
});

test("outcomes have Black-Scholes's probabilities, which add up to 1", async () => {
  const fixings = [0.75];
  const book: Product[] = [
    { kind: 'european', ...put },
    { kind: 'asian', ...put, fixings },
    { ...knockOut, barrier: 105, observations: fixings },
    { kind: 'cliquet', fixings, globalFloor: 0.05 },
    { ...autocallable, observations: fixings, autocallBarrier: 1.05 },
    { kind: 'varianceSwap', fixings, strike: 0.2, cap: 0.3 },
    { kind: 'forwardStart', type: 'put', strikeRatio: 1.05, start: 0.25, expiry: 1 },
  ];
  const results = await priceProduct(blackScholes, book, { outcomes: true, tolerance: 1e-3 });
  const probabilities = results.map(({ outcomes = [] }) => outcomes.map(({ probability }) => probability));
  for (const list of probabilities) expect(list.reduce((sum, value) => sum + value)).toBeCloseTo(1, 5);
  const below = -blackScholesGreeks({ ...put, ...market, vol: 0.25 }).rho / (0.75 * 105 * Math.exp(-0.03));
  const [european, asian, barrier, cliquet, note, swap, forwardStart] = probabilities;
  for (const actual of [european[1], asian[1], barrier[1], cliquet[0], 1 - note[0], forwardStart[1]]) {
    expect(actual).toBeCloseTo(below, 2);
  }
  // The squared return is over the cap beyond 1.2 standard deviations.
  expect(swap[2]).toBeCloseTo(0.23, 1.8);
});

test('the Greeks of an American by regression, over a simulated European, are those of the grid', async () => {
  const model = { ...getModel('bergomi'), createSpotDiffusion: undefined };
  const context = { params: { omega: 3, kappa: 2, rho: -0.7, forwardVariance: 0.04 }, market };
  const [product, options] = [{ kind: 'american', ...put } as const, { greeks: true, tolerance: 1e-3 }];
  const actual = await priceProduct({ ...context, model }, product, options);
  const expected = await priceProduct({ ...context, model: 'bergomi' }, product, options);
  expect([actual.method, expected.method]).toEqual(['regression', 'finiteDifference']);
  expectRatios(actual.greeks, expected.greeks as object, ['delta', 'vega', 'rho'], 0.04);
  expectRatios(actual.greeks?.slopes, expected.greeks?.slopes as object, ['forwardVariance'], 0.05);
});
