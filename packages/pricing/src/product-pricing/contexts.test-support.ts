import { expect } from 'vitest';
import type { ProductPrice } from '../index.ts';

export const market = { spot: 100, rate: 0.04, dividend: 0.01 };
export const blackScholes = { model: 'black-scholes', params: { vol: 0.25 }, market } as const;
export const heston = {
  model: 'heston',
  params: { v0: 0.04, kappa: 2, theta: 0.06, sigma: 0.7, rho: -0.7 },
  market,
} as const;
export const bates = {
  model: 'bates',
  params: { ...heston.params, jumpIntensity: 0.6, jumpMean: -0.12, jumpStdDev: 0.1 },
  market,
} as const;

/** `count` evenly spaced times up to `end`. */
export function listTimes(count: number, end: number): number[] {
  return Array.from({ length: count }, (_, i) => ((i + 1) * end) / count);
}

/** Two methods agree within their own error estimates, which must not exceed `maxError`. */
export function expectAgreement(actual: ProductPrice, expected: ProductPrice, maxError: number): void {
  const error = Math.hypot(actual.stdError, actual.bias, expected.stdError, expected.bias);
  expect(error).toBeLessThan(maxError);
  expect(Math.abs(actual.price - expected.price)).toBeLessThanOrEqual(4 * error + 1e-3 * maxError);
}
