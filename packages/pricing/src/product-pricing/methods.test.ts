import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import varianceGamma from '../../../../examples/models/variance-gamma.ts';
import { americanPrice, createMarket, getModel, type Product, priceProduct } from '../index.ts';
import { plainHeston } from '../methods/monte-carlo/plain-models.test-support.ts';
import { bates, blackScholes, expectAgreement, heston, listTimes, market } from './contexts.test-support.ts';

const put = { type: 'put', strike: 100, expiry: 1 } as const;
const american = { kind: 'american', ...put } as const;
const barrier = {
  kind: 'barrier',
  ...put,
  barrier: 80,
  direction: 'down',
  knock: 'out',
  observations: 'continuous',
} as const;
const autocallable = {
  kind: 'autocallable',
  observations: listTimes(4, 2),
  autocallBarrier: [null, 1, 0.95, 0.9],
  couponBarrier: 0.85,
  coupon: [0.02, 0.03, 0.03, 0.04],
  memory: true,
  missedCoupons: 2,
  initialLevel: 108,
  knockInBarrier: 0.65,
  paymentLag: 0.05,
} as const;
const fixings = listTimes(6, 1);
const curved = createMarket({
  spot: 100,
  times: [0.3, 1, 2],
  forwards: [101.5, 100, 102],
  discounts: [0.982, 0.955, 0.93],
  cashDividends: [{ time: 0.45, amount: 3 }],
});
const between = (min: number, max: number): fc.Arbitrary<number> => fc.double({ min, max, noNaN: true });

test('the method follows from the capabilities, whatever the name', async () => {
  const book: Product[] = [
    { kind: 'european', ...put },
    american,
    barrier,
    autocallable,
    { kind: 'asian', ...put, fixings },
  ];
  const listMethods = async (model: object, params: object): Promise<string[]> =>
    (await priceProduct({ model, params, market } as never, book, { tolerance: 0.01 })).map(({ method }) => method);
  expect(await listMethods({ ...getModel('black-scholes'), name: 'heston' }, blackScholes.params)).toEqual([
    'closedForm',
    'closedForm',
    'closedForm',
    'finiteDifference',
    'monteCarlo',
  ]);
  expect(await listMethods(getModel('bates'), bates.params)).toEqual([
    'cos',
    'finiteDifference',
    'finiteDifference',
    'monteCarlo',
    'monteCarlo',
  ]);
  expect(await listMethods(plainHeston, heston.params)).toEqual([
    'monteCarlo',
    'regression',
    'monteCarlo',
    'monteCarlo',
    'monteCarlo',
  ]);
});

test('a method or a model that cannot price a product is refused', async () => {
  await expect(priceProduct(heston, american, { method: 'monteCarlo' })).rejects.toMatchObject({ field: 'method' });
  await expect(priceProduct(heston, barrier, { method: 'cos' })).rejects.toThrow(
    'cos cannot price this barrier product',
  );
  const context = { model: varianceGamma, params: { sigma: 0.2, nu: 0.2, theta: -0.1 }, market };
  await expect(priceProduct(context, barrier)).rejects.toThrow('model must have dynamics');
  const [call, digitalPut] = await priceProduct(context, [
    { kind: 'digital', ...put, type: 'call' },
    { kind: 'digital', ...put },
  ]);
  expect(call.price + digitalPut.price).toBeCloseTo(Math.exp(-0.04), 8);
});

test('barrier formulas agree with finite differences, and a knock-in and a knock-out make a European', async () => {
  const inputs = fc.record({
    vol: between(0.05, 0.8),
    rate: between(-0.02, 0.1),
    type: fc.constantFrom('call', 'put' as const),
    strike: between(50, 150),
    barrier: between(60, 140),
    direction: fc.constantFrom('up', 'down' as const),
    expiry: between(0.01, 3),
    rebate: fc.constantFrom(0, 3),
  });
  const property = fc.asyncProperty(inputs, async ({ vol, rate, rebate, ...fields }) => {
    const context = { ...blackScholes, params: { vol }, market: { ...market, rate } };
    const { type, strike, expiry } = fields;
    const [knockIn, knockOut] = (['in', 'out'] as const).map((knock) => ({ ...barrier, ...fields, knock }));
    const [a, b, european] = await priceProduct(context, [
      knockIn,
      knockOut,
      { kind: 'european', type, strike, expiry },
    ]);
    expect(a.price + b.price).toBeCloseTo(european.price, 9);
    const book = [knockIn, knockOut].map((product) => ({ ...product, rebate, paymentLag: 0.1 }));
    const [expected, actual] = [
      await priceProduct(context, book),
      await priceProduct(context, book, { method: 'finiteDifference' }),
    ];
    for (const i of [0, 1]) expect(Math.abs(actual[i].price - expected[i].price)).toBeLessThan(3e-3);
  });
  await fc.assert(property, { numRuns: 25 });
});

test('finite differences agree with the COS method, far outside the Feller condition too', async () => {
  const inputs = fc.record({
    v0: between(0.005, 0.3),
    kappa: between(0, 10),
    sigma: between(0, 2.5),
    rho: between(-0.95, 0.3),
    jumpIntensity: between(0, 1),
    strike: between(80, 115),
    expiry: between(0.05, 3),
  });
  const property = fc.asyncProperty(inputs, async ({ strike, expiry, ...params }) => {
    const context = { ...bates, params: { ...bates.params, ...params }, market: curved };
    const option = { kind: 'european', type: 'call', strike, expiry } as const;
    const [expected, actual] = [
      await priceProduct(context, option),
      await priceProduct(context, option, { method: 'finiteDifference' }),
    ];
    expect(Math.abs(actual.price - expected.price)).toBeLessThan(0.01);
  });
  await fc.assert(property, { numRuns: 6 });
});

describe.each([blackScholes, bates])('under $model, with curves and a cash dividend', (flat) => {
  const context = { ...flat, market: curved };
  const seasoned = { fixings: [-0.2, ...fixings], pastFixings: [92] };

  test.each<[Product, number]>([
    [{ kind: 'digital', ...put, paymentLag: 0.2 }, 1],
    [{ kind: 'forwardStart', type: 'call', strikeRatio: 0.98, start: 0.3, expiry: 1 }, 100],
    [{ kind: 'asian', ...put, ...seasoned, average: 'geometric', expiry: 1.2 }, 100],
    [{ kind: 'varianceSwap', ...seasoned, strike: 0.2 }, 1],
    [{ kind: 'varianceSwap', start: 0.1, fixings, strike: 0.2 }, 1],
    [{ ...barrier, rebate: 2 }, 100],
    [
      {
        ...barrier,
        type: 'call',
        direction: 'up',
        barrier: 125,
        knock: 'in',
        rebate: 2,
        observations: fixings.slice(0, 4),
      },
      100,
    ],
    [autocallable, 1],
  ])('Monte Carlo agrees with another method on %j', async (product, scale) => {
    const isGrid = product.kind === 'barrier' || product.kind === 'autocallable';
    const expected = await priceProduct(context, product, {
      method: isGrid ? 'finiteDifference' : undefined,
      tolerance: 3e-4,
    });
    expect(expected.method).not.toBe('monteCarlo');
    expectAgreement(
      await priceProduct(context, product, { method: 'monteCarlo', tolerance: 3e-4 }),
      expected,
      5e-4 * scale,
    );
  });
});

describe('Americans', () => {
  test.each(['call', 'put'] as const)('the grid agrees with the lattice on a %s with cash dividends', async (type) => {
    const cashDividends = [0.3, 1].map((time) => ({ time, amount: 3 }));
    const { price, method } = await priceProduct(
      { ...blackScholes, market: { ...market, cashDividends } },
      { ...american, type },
    );
    expect(method).toBe('finiteDifference');
    expect(price).toBeCloseTo(americanPrice({ ...put, type, ...market, vol: 0.25, cashDividends }), 2.5);
  });

  test('regression is a little below finite differences, by no more than its stated bias and noise', async () => {
    const context = { ...heston, market: curved };
    const actual = await priceProduct(context, american, { method: 'regression' });
    expectAgreement(actual, await priceProduct(context, american), 0.02);
    expect(actual.price - (await priceProduct(context, { ...american, kind: 'european' })).price).toBeGreaterThan(0.2);
  });

  test('a call on a share without dividends is its European, and a put far in the money is exercised', async () => {
    const context = { ...heston, market: { spot: 100, rate: 0.05 } };
    const [call, european, deepPut] = await priceProduct(
      context,
      [
        { ...american, type: 'call' },
        { kind: 'european', ...put, type: 'call' },
        { ...american, strike: 200 },
      ],
      { greeks: true },
    );
    expect(call).toEqual(european);
    expect([deepPut.price, deepPut.greeks?.delta, deepPut.greeks?.theta]).toEqual(
      [100, -1, 0].map((x) => expect.closeTo(x, 4)),
    );
  });
});

test('without variance every method gives the discounted payoff on the forward', async () => {
  const forward = 100 * Math.exp(0.03);
  const call = { type: 'call', strike: 90, expiry: 1 } as const;
  const book: Product[] = [
    { kind: 'european', ...call },
    { kind: 'american', ...call },
    { ...barrier, ...call },
    { kind: 'asian', ...call, average: 'geometric', fixings: [1] },
  ];
  for (const context of [
    { ...blackScholes, params: { vol: 0 } },
    { ...heston, params: { ...heston.params, v0: 0, theta: 0 } },
  ]) {
    for (const { price } of await priceProduct(context as typeof heston, book)) {
      expect(price).toBeCloseTo((forward - 90) * Math.exp(-0.04), 2);
    }
  }
});

test('a forward start today is the European, and Heston without vol of variance is Black-Scholes', async () => {
  const product = { kind: 'forwardStart', type: 'put', strikeRatio: 1, start: 0.4, expiry: 1 } as const;
  expect(await priceProduct(heston, { ...product, start: 0 })).toEqual(
    await priceProduct(heston, { kind: 'european', ...put }),
  );
  const params = { v0: 0.0625, theta: 0.0625, kappa: 1, sigma: 1e-9, rho: -0.5 };
  expect((await priceProduct({ ...heston, params }, product)).price).toBeCloseTo(
    (await priceProduct(blackScholes, product)).price,
    7,
  );
});

test('long work reports its progress, and stops at its signal', async () => {
  const fractions: number[] = [];
  await priceProduct(heston, [barrier, autocallable], {
    tolerance: 1e-3,
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
  const signal = AbortSignal.timeout(5);
  await expect(priceProduct(heston, american, { tolerance: 1e-9, signal })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
});
