import { expect, test } from 'vitest';
import { createMarket, getDiscount, getForward } from '../market/market.ts';
import { blackScholesPrice } from '../models/black-scholes/black-scholes.ts';
import { createLocalVolModel } from '../models/local-vol/model.ts';
import { createLocalVolSurface } from '../models/local-vol/surface.ts';
import { priceProduct } from '../price-product.ts';
import { createScenarioPricer } from './scenario-pricer.ts';

const market = { spot: 100, rate: 0.03, dividend: 0.01 };
const heston = { model: 'heston', params: { v0: 0.04, kappa: 2, theta: 0.05, sigma: 0.4, rho: -0.7 }, market } as const;
const today = { spot: 100, time: 0, volScale: 1, overrides: {} };
const call = { kind: 'european', type: 'call', strike: 100, expiry: 1 } as const;

test('after an observation, a note is worth its seasoned price and the coupon that it paid', async () => {
  const note = {
    kind: 'autocallable',
    observations: [0.05, 0.3, 0.55],
    autocallBarrier: 1,
    couponBarrier: 0.8,
    coupon: 0.03,
    memory: true,
    knockInBarrier: 0.7,
  } as const;
  const pricer = createScenarioPricer(heston, note);
  const options = { tolerance: 3e-4, seed: 0 };
  const sampler = await pricer.createSampler([today], options);
  const block = { seed: 1, firstPath: 8192, pathCount: 8192, replicateCount: 1 };
  const [missed, paid, called] = await sampler.samplePrices({ ...today, time: 0.1 }, [75, 90, 105], block);
  const priceSeasoned = async (spot) => {
    const seasoned = { ...note, observations: [-0.05, 0.2, 0.45], pastFixings: [spot], initialLevel: 100 };
    return (await priceProduct({ ...heston, market: { ...market, spot } }, seasoned, options)).price;
  };
  expect(Math.abs(missed[0] - (await priceSeasoned(75)))).toBeLessThan(1e-3);
  expect(Math.abs(paid[0] - 0.03 - (await priceSeasoned(90)))).toBeLessThan(1e-3);
  expect(called[0]).toBeCloseTo(1.03, 4);
  const { price } = await pricer.priceScenario({ ...today, spot: 90, time: 0.1 }, options);
  expect(Math.abs(price - paid[0])).toBeLessThan(1e-3);
});

test('curves, ex-dates and forward variances keep their calendar times', async () => {
  const cashDividends = [
    { time: 0.1, amount: 2 },
    { time: 0.6, amount: 1 },
  ];
  const curved = createMarket({
    spot: 100,
    times: [0.2, 1],
    forwards: [99, 101],
    discounts: [0.98, 0.95],
    cashDividends,
  });
  const forwardVariance = { times: [0.1, 0.5, 1], values: [0.16, 0.09, 0.04] };
  const context = {
    model: 'bergomi',
    params: { omega: 1e-4, kappa: 1, rho: 0, forwardVariance },
    market: curved,
  } as const;
  const { price } = await createScenarioPricer(context, call).priceScenario(
    { ...today, spot: getForward(curved, 0.25), time: 0.25, volScale: 1.5 },
    {},
  );
  const discount = getDiscount(curved, 1) / getDiscount(curved, 0.25);
  const vol = 1.5 * Math.sqrt((0.25 * 0.09 + 0.5 * 0.04) / 0.75);
  expect(
    Math.abs(price - discount * blackScholesPrice({ type: 'call', spot: 101, strike: 100, expiry: 0.75, vol })),
  ).toBeLessThan(0.03);
});

test('a local vol stays fixed in the spot and in the calendar', async () => {
  const createSlice = (expiry, vols) => ({
    expiry,
    stepCount: 8,
    scale: 0.2 * Math.sqrt(expiry),
    from: -2,
    to: 2,
    logVols: vols.map(Math.log),
  });
  const skew = createSlice(1, [0.6, 0.48, 0.32, 0.18, 0.12, 0.12, 0.15]);
  const options = { tolerance: 2e-4 };
  const surface = createLocalVolSurface({ gridScale: 0.05, slices: [skew] });
  const context = { model: createLocalVolModel(surface), params: {}, market };
  const { profile } = await priceProduct(context, call, { spots: [90] });
  const moved = await createScenarioPricer(context, call).priceScenario({ ...today, spot: 90 }, options);
  expect(Math.abs(moved.price - profile.prices[0])).toBeLessThan(0.06);
  // After a period of 30% vol, 20% remains. The coarse steps of this surface keep that only roughly.
  const slices = [createSlice(0.2, new Array(7).fill(0.3)), createSlice(1, new Array(7).fill(0.2))];
  const stepped = { ...context, model: createLocalVolModel(createLocalVolSurface({ gridScale: 0.05, slices })) };
  const later = await createScenarioPricer(stepped, call).priceScenario(
    { ...today, time: 0.25, volScale: 1.2 },
    options,
  );
  expect(
    Math.abs(later.price - blackScholesPrice({ ...market, type: 'call', strike: 100, expiry: 0.75, vol: 0.24 })),
  ).toBeLessThan(0.2);
});
