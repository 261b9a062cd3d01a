// The models and products of the suites that time Monte Carlo for products.
import {
  createLocalVolModel,
  createLocalVolSurface,
  type ModelSource,
  type PricingContext,
  type Product,
} from '@surr/pricing';

export type Context = PricingContext<ModelSource>;

const listTimes = (count: number, end: number): number[] =>
  Array.from({ length: count }, (_, i) => ((i + 1) * end) / count);
const months = listTimes(12, 1);
const market = { spot: 100, rate: 0.03, dividend: 0.01 };
const heston = { v0: 0.04, kappa: 2, theta: 0.05, sigma: 0.6, rho: -0.7 };
const twoFactors = { omega: 3.48, theta: 0.245, kappa1: 5.35, kappa2: 0.28, rho12: 0, rho1: -0.759, rho2: -0.487 };
/** An index's skew, on 24 monthly expiries. */
const surface = createLocalVolSurface({
  gridScale: 0.05,
  slices: listTimes(24, 2).map((expiry) => ({
    expiry,
    stepCount: 8,
    scale: 0.2 * Math.sqrt(expiry),
    from: -2,
    to: 2,
    logVols: [0.6, 0.48, 0.32, 0.18, 0.12, 0.12, 0.15].map(Math.log),
  })),
});

export const CONTEXTS = {
  'Black-Scholes': { model: 'black-scholes', params: { vol: 0.2 }, market },
  Heston: { model: 'heston', params: heston, market },
  Bates: { model: 'bates', params: { ...heston, jumpIntensity: 0.5, jumpMean: -0.1, jumpStdDev: 0.1 }, market },
  'local vol': { model: createLocalVolModel(surface), params: {}, market },
  Bergomi: { model: 'bergomi', params: { omega: 4, kappa: 3.5, rho: -0.75, forwardVariance: 0.03 }, market },
  'two-factor Bergomi': { model: 'bergomi2f', params: { ...twoFactors, forwardVariance: 0.04 }, market },
  'rough Bergomi': {
    model: 'rough-bergomi',
    params: { eta: 1.9, hurst: 0.1, rho: -0.8, forwardVariance: 0.04 },
    market,
  },
} satisfies Record<string, Context>;

const call = { type: 'call', strike: 100, expiry: 1 } as const;
const knockOut = { kind: 'barrier', ...call, type: 'put', barrier: 80, direction: 'down', knock: 'out' } as const;

export const PRODUCTS = {
  European: { kind: 'european', ...call },
  digital: { kind: 'digital', ...call },
  'monthly barrier': { ...knockOut, observations: months },
  'continuous barrier': { ...knockOut, observations: 'continuous' },
  'monthly Asian': { kind: 'asian', ...call, fixings: months },
  'forward start': { kind: 'forwardStart', type: 'put', strikeRatio: 0.95, start: 1, expiry: 1.5 },
  'monthly cliquet': { kind: 'cliquet', fixings: months, localFloor: -0.03, localCap: 0.03, globalFloor: 0 },
  'three-year autocallable': {
    kind: 'autocallable',
    observations: listTimes(12, 3),
    autocallBarrier: 1,
    couponBarrier: 0.8,
    coupon: 0.02,
    memory: true,
    knockInBarrier: 0.65,
  },
  'daily variance swap': { kind: 'varianceSwap', fixings: listTimes(252, 1), strike: 0.2 },
} satisfies Record<string, Product>;
