import { isInputError } from '@surr/kernel';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Product, priceProduct } from '../index.ts';
import { resolveProduct } from './product.ts';

const context = { model: 'black-scholes', params: { vol: 0.2 }, market: { spot: 100, rate: 0.05 } } as const;
const call = { type: 'call', strike: 100, expiry: 1 } as const;
const samples = {
  european: { kind: 'european', ...call },
  american: { kind: 'american', ...call },
  digital: { kind: 'digital', ...call },
  barrier: { kind: 'barrier', ...call, barrier: 90, direction: 'down', knock: 'out', observations: [0.5, 1] },
  asian: { kind: 'asian', ...call, fixings: [0.5, 1] },
  forwardStart: { kind: 'forwardStart', type: 'call', strikeRatio: 1, start: 0.5, expiry: 1 },
  cliquet: { kind: 'cliquet', fixings: [0.5, 1], localFloor: -0.03, localCap: 0.04, globalFloor: 0 },
  varianceSwap: { kind: 'varianceSwap', fixings: [0.5, 1], strike: 0.2 },
  autocallable: {
    kind: 'autocallable',
    observations: [0.5, 1],
    autocallBarrier: 1,
    couponBarrier: 0.8,
    coupon: 0.02,
    memory: true,
    knockInBarrier: 0.6,
  },
} as const satisfies Record<string, Product>;
const { european, barrier, asian, forwardStart, cliquet, varianceSwap, autocallable } = samples;

const resolve = (product: object) => resolveProduct(product as Product, { spot: 100 });
const getPrice = async (product: Product): Promise<number> => (await priceProduct(context, product)).price;

test.each<[object, string, string]>([
  [{ ...european, kind: 'lookback' }, 'kind', 'must be one of european'],
  [{ ...european, model: 'heston' }, 'model', 'is not a known field'],
  [{ ...european, barrier: 90 }, 'barrier', 'is not a known field'],
  [{ ...european, expiry: '2025-06-20' }, 'expiry', 'only a fit has a date'],
  [{ ...european, expiry: -0.1 }, 'expiry', 'must leave a payment today or later'],
  [{ ...european, payment: 0.9 }, 'payment', 'must not be before'],
  [{ ...european, payment: 1.1, paymentLag: 0.1 }, 'payment', 'cannot be given with paymentLag'],
  [{ ...european, pastFixings: [99] }, 'pastFixings', '(0), got 1'],
  [{ ...asian, fixing: [1] }, 'fixing', 'did you mean fixings?'],
  [{ ...asian, fixings: [] }, 'fixings', 'must have 1 to 10000 times'],
  [{ ...asian, fixings: [0.5, 0.25] }, 'fixings', 'fixings[1] must be after 0.5, got 0.25'],
  [{ ...asian, fixings: [0.5, 1.5] }, 'expiry', 'must not be before the last fixing'],
  [{ ...asian, fixings: [-0.5, -0.2, 1], pastFixings: [99] }, 'pastFixings', '(2), got 1'],
  [{ ...barrier, observations: 'daily' }, 'observations', "or 'continuous'"],
  [{ ...barrier, observations: [-0.1, 1] }, 'pastFixings', 'or give touched'],
  [{ ...barrier, observations: [-0.1, 1], pastFixings: [85], touched: false }, 'touched', 'must agree'],
  [{ ...barrier, barrierShift: 2 }, 'barrierShift', 'between -0.5 and 0.5'],
  [{ ...forwardStart, start: 1 }, 'expiry', 'must be after start'],
  [{ ...forwardStart, start: -0.1 }, 'pastFixings', '(1), got 0'],
  [{ ...forwardStart, strikeRatio: 95 }, 'strikeRatio', 'between 0 and 10'],
  [{ ...cliquet, localCap: -0.05 }, 'localCap', 'must be at least localFloor'],
  [{ ...cliquet, start: -0.5 }, 'pastFixings', 'or give accruedReturn'],
  [{ ...cliquet, accruedReturn: 0.1 }, 'start', 'must have passed'],
  [{ ...varianceSwap, strike: 20 }, 'strike', 'between 0 and 5'],
  [{ ...varianceSwap, cap: 2.5 }, 'cap', 'give 0.5'],
  [{ ...varianceSwap, fixings: [-0.2, -0.1, 1], accruedVariance: 0.04 }, 'lastFixing', 'must be given'],
  [{ ...autocallable, autocallBarrier: 100 }, 'autocallBarrier', 'between 0 and 10'],
  [{ ...autocallable, autocallBarrier: [1] }, 'autocallBarrier', 'each of the 2 observations'],
  [{ ...autocallable, observations: [-0.1, 1], pastFixings: [90] }, 'initialLevel', 'must be given'],
  [{ ...autocallable, observations: [-0.1, 1], initialLevel: 100 }, 'pastFixings', 'or give missedCoupons'],
  [
    { ...autocallable, observations: [-0.1, 1], initialLevel: 100, missedCoupons: 0, paymentLag: 0.2 },
    'pastFixings',
    'still due',
  ],
  [{ ...autocallable, memory: false, initialLevel: 100, missedCoupons: 1 }, 'missedCoupons', 'without memory'],
])('refuses %j', async (product, field, message) => {
  const promise = priceProduct(context, product as Product);
  await expect(promise).rejects.toThrow(message);
  await expect(promise).rejects.toMatchObject({ field });
});

test('a list is checked whole before anything is priced, and the error names the product', async () => {
  let callCount = 0;
  const counter = { kind: 'custom', observations: [1], unit: 'notional', getPayoff: () => ++callCount } as const;
  const promise = priceProduct(context, [counter, { ...asian, fixings: [0.5, 0.5] }]);
  await expect(promise).rejects.toMatchObject({ field: 'products[1].fixings', index: 1 });
  expect(callCount).toBe(0);
});

test('any value in any field is refused with an input error, or gives finite cash flows and future times', () => {
  const numbers = fc.oneof(fc.constantFrom(0, -0.5, 0.5, 1, 2, 95), fc.double());
  const values = fc.oneof(numbers, fc.array(numbers, { maxLength: 3 }), fc.jsonValue({ maxDepth: 1 }));
  const extraFields = ['pastFixings', 'payment', 'paymentLag', 'touched', 'start', 'missedCoupons', 'barrierShift'];
  const mutations = fc
    .constantFrom<object>(...Object.values(samples))
    .chain((sample) =>
      fc
        .dictionary(fc.constantFrom(...Object.keys(sample), ...extraFields), values, { maxKeys: 2 })
        .map((fields) => ({ ...sample, ...fields })),
    );
  const property = fc.property(mutations, (product) => {
    try {
      const { cashFlows, terms } = resolve(product);
      expect(cashFlows.every(({ time, amount }) => time >= 0 && !Number.isNaN(amount))).toBe(true);
      expect(
        Object.values(terms ?? {})
          .flat()
          .some(Number.isNaN),
      ).toBe(false);
      for (const name of ['expiry', 'start', 'fixings', 'observations']) {
        expect([Reflect.get(terms ?? {}, name)].flat().some((time) => time <= 0)).toBe(false);
      }
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
  });
  fc.assert(property, { numRuns: 1500 });
});

describe('seasoned trades', () => {
  test('at its expiry an option is worth its payoff, and after it until it is paid', async () => {
    const { price, greeks, method } = await priceProduct(context, { ...european, expiry: 0 }, { greeks: true });
    expect([price, greeks?.delta, method]).toEqual([0, 0, 'known']);
    expect(await getPrice({ ...samples.digital, strike: 99, expiry: 0 })).toBe(1);
    const due = await priceProduct(
      context,
      { ...european, expiry: -0.01, payment: 0.2, pastFixings: [107] },
      { greeks: true },
    );
    expect([due.price, due.greeks?.theta, due.greeks?.rho]).toEqual(
      [1, 0.05, -0.2].map((x) => expect.closeTo(x * 7 * Math.exp(-0.01), 12)),
    );
  });

  test('an Asian whose fixings have passed, or whose last is today, is discounted from its payment', async () => {
    const product = { ...asian, fixings: [-0.2, -0.1, 0], expiry: 0.1 };
    expect(await getPrice({ ...product, pastFixings: [110, 120] })).toBeCloseTo(10 * Math.exp(-0.005), 12);
    expect(await getPrice({ ...product, pastFixings: [110, 120, 103] })).toBeCloseTo(11 * Math.exp(-0.005), 12);
  });

  test('a barrier that is touched gives the rebate that is still due, or the European', async () => {
    const beyond = { ...barrier, barrier: 250, observations: 'continuous' } as const;
    expect([await getPrice(beyond), await getPrice({ ...beyond, rebate: 3 })]).toEqual([0, 3]);
    expect(await getPrice({ ...barrier, rebate: 3, touched: true })).toBe(0);
    const touched = { ...barrier, observations: [-0.2, -0.1, 1], pastFixings: [95, 90], rebate: 3 };
    expect(resolve({ ...touched, paymentLag: 0.3 }).cashFlows).toEqual([{ time: expect.closeTo(0.2), amount: 3 }]);
    expect(await getPrice({ ...touched, knock: 'in' })).toBe(await getPrice(european));
    expect(await getPrice({ ...barrier, knock: 'in', observations: [-0.1], touched: false, rebate: 3 })).toBe(
      3 * Math.exp(-0.05),
    );
  });

  test('a shift moves future observations, and not past ones', () => {
    const product = { ...barrier, observations: [-0.1, 1], pastFixings: [91], barrierShift: 0.05 };
    expect(resolve(product).terms).toMatchObject({ barrier: 94.5, observations: [1] });
    expect(resolve({ ...autocallable, barrierShift: { knockIn: -0.5 } }).terms).toMatchObject({
      knockInLevel: 30,
      couponLevels: [80, 80],
    });
  });

  test('n fixings after the start are n returns, annualised by the time that they span', async () => {
    const product = { ...varianceSwap, fixings: [-0.5, -0.25, 0], pastFixings: [90, 110] };
    expect(await getPrice(product)).toBeCloseTo((Math.log(110 / 90) ** 2 + Math.log(1.1) ** 2) / 0.5 - 0.04, 14);
    expect(await getPrice({ ...product, cap: 0.25 })).toBeCloseTo(0.0225, 14);
    expect(resolve({ ...varianceSwap, fixings: [0, 0.5, 1] })).toEqual(resolve(varianceSwap));
    // Each return's mean adds its square to the variance.
    expect(await getPrice(varianceSwap)).toBeCloseTo(0.03 ** 2 * 0.5 * Math.exp(-0.05), 14);
  });

  test('an accrued amount gives the same terms as the fixings that it sums', () => {
    const levels = fc.array(fc.double({ min: 50, max: 99, noNaN: true }), { minLength: 2, maxLength: 6 });
    const property = fc.property(levels, (pastFixings) => {
      const past = pastFixings.map((_, i) => 0.1 * (i - pastFixings.length));
      const ratios = pastFixings.slice(1).map((level, i) => level / pastFixings[i]);
      const sum = (getTerm: (ratio: number) => number): number =>
        ratios.reduce((total, ratio) => total + getTerm(ratio), 0);
      const [fixings, lastFixing] = [[...past, 0.5], pastFixings.at(-1)];
      const accruedReturn = sum((ratio) => Math.min(Math.max(ratio - 1, -0.03), 0.04));
      const accruedVariance = sum((ratio) => Math.log(ratio) ** 2) / (0.1 * ratios.length);
      const missedCoupons = pastFixings.length - 1 - pastFixings.findLastIndex((level) => level >= 80);
      for (const [product, summary, name] of [
        [{ ...cliquet, fixings }, { accruedReturn, lastFixing }, 'pastSum'],
        [{ ...varianceSwap, fixings }, { accruedVariance, lastFixing }, 'pastSum'],
        [{ ...autocallable, observations: fixings, initialLevel: 100 }, { missedCoupons }, 'missedAmount'],
      ] as const) {
        const expected = resolve({ ...product, pastFixings }).terms as object;
        expect(resolve({ ...product, ...summary }).terms).toEqual({
          ...expected,
          [name]: expect.closeTo(Reflect.get(expected, name), 12),
        });
      }
    });
    fc.assert(property);
  });

  test('an autocallable pays its missed coupons when it is called, and the spot when it is knocked in', async () => {
    const note = {
      ...autocallable,
      observations: [-0.5, -0.25, 0, 1],
      initialLevel: 110,
      pastFixings: [70, 75],
      notional: 100,
    };
    expect(await getPrice({ ...note, autocallBarrier: [1, 0.95, 0.9, 0.85] })).toBeCloseTo(106, 12);
    expect(await getPrice({ ...note, observations: [-0.5, -0.25, 0], initialLevel: 200 })).toBeCloseTo(50, 12);
    expect(await getPrice({ ...note, pastFixings: [115, 75] })).toBe(0);
  });

  test('a custom payoff sees its past fixings, and is not paid twice for them', async () => {
    const getPayoff = (spots: Float64Array): number[] => [spots[0], spots[1] - spots[0], spots[2] - spots[0]];
    const product = { kind: 'custom', unit: 'spot', observations: [-0.5, 0, 1], pastFixings: [90], getPayoff } as const;
    expect(await getPrice(product)).toBeCloseTo(10 + 100 - 90 * Math.exp(-0.05), 1);
  });
});
