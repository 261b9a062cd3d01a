import { createLocalVolModel, createLocalVolSurface, createMarket } from '../../../index.ts';
import { plainBergomi } from '../plain-models.test-support.ts';

export const market = createMarket({
  spot: 100,
  times: [0.5, 1],
  forwards: [99, 101],
  discounts: [0.985, 0.96],
  cashDividends: [{ time: 0.3, amount: 2 }],
});

/** A skew that flattens with the expiry, on a clock with one event. */
export const surface = createLocalVolSurface({
  gridScale: 0.1,
  slices: [0.25, 0.8].map((expiry, i) => ({
    expiry,
    stepCount: 16,
    scale: 0.2 * Math.sqrt(expiry),
    from: -2,
    to: 2,
    logVols: [0.5, 0.42, 0.3, 0.2, 0.15, 0.15, 0.17].map((vol) => Math.log(i === 0 ? vol : 0.08 + 0.6 * vol)),
  })),
  clock: {
    expiries: [],
    closures: [],
    closedDayWeight: 1,
    pulses: [{ from: 0.1, to: 0.104, duration: 0.05 }],
    surges: [],
  },
});

const heston = { v0: 0.04, kappa: 2, theta: 0.06, sigma: 0.7, rho: -0.7 };
const forwardVariance = { times: [0.2, 0.6, 1], values: [0.05, 0.02, 0.04] };
const oneFactor = { omega: 3, kappa: 3, rho: -0.7, forwardVariance };
const twoFactors = { omega: 3, theta: 0.4, kappa1: 8, kappa2: 0.5, rho12: 0.5, rho1: -0.3, rho2: -0.9 };

export const CONTEXTS = {
  blackScholes: { model: 'black-scholes', params: { vol: 0.25 }, market },
  heston: { model: 'heston', params: heston, market },
  bates: { model: 'bates', params: { ...heston, jumpIntensity: 0.6, jumpMean: -0.12, jumpStdDev: 0.1 }, market },
  bergomi: { model: 'bergomi', params: oneFactor, market },
  bergomi2f: { model: 'bergomi2f', params: { ...twoFactors, forwardVariance }, market },
  rough: { model: 'rough-bergomi', params: { eta: 1.5, hurst: 0.15, rho: -0.7, forwardVariance }, market },
  quintic: {
    model: 'quintic',
    params: { kappa1: 30, kappa2: 1, theta: 0.6, rho: -0.6, alpha: [1, 1.5, 0.5, 0.3, 0, 0], forwardVariance },
    market,
  },
  localVol: { model: createLocalVolModel(surface), params: {}, market },
  plain: { model: plainBergomi, params: oneFactor, market },
};

export const quarters = [0.25, 0.5, 0.75, 1];
export const put = { type: 'put', strike: 100, expiry: 1 };
export const knockOut = {
  kind: 'barrier',
  ...put,
  barrier: 80,
  direction: 'down',
  knock: 'out',
  observations: quarters,
};
export const autocallable = {
  kind: 'autocallable',
  observations: quarters,
  autocallBarrier: 1,
  couponBarrier: 0.9,
  coupon: 0.04,
  memory: true,
  knockInBarrier: 0.75,
};
export const cliquet = { kind: 'cliquet', fixings: quarters, localFloor: -0.05, localCap: 0.06, globalFloor: 0 };

export const getRms = (values: number[]): number => Math.hypot(...values) / Math.sqrt(values.length);
