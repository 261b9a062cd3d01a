// Means of payoffs over a normal log spot, in the kernel language.
import { normalCdf } from '@surr/kernel';
import type { Gaussian } from './payoff.ts';

/** Beyond it a probability is within 1e-9 of 0 or 1. Clamping keeps subnormal numbers, which are slow, out of products. */
const MAX_DISTANCE = 6;
const MIN_PROBABILITY = 1e-12;

function getClampedCdf(distance: number): number {
  return normalCdf(Math.min(Math.max(distance, -MAX_DISTANCE), MAX_DISTANCE));
}

/** A probability that has shrunk over many observations, or 0 before it becomes subnormal. */
export function flushProbability(probability: number): number {
  return Math.abs(probability) < MIN_PROBABILITY ? 0 : probability;
}

/** The mean of exp(x). */
export function getMeanGrowth({ mean, deviation }: Gaussian): number {
  return Math.exp(mean + 0.5 * deviation * deviation);
}

/** P(sign (x - logLevel) > 0). */
export function getProbabilityBeyond({ mean, deviation }: Gaussian, sign: number, logLevel: number): number {
  return getClampedCdf((sign * (mean - logLevel)) / deviation);
}

/** The mean of exp(x) over the same event. */
export function getGrowthBeyond(x: Gaussian, sign: number, logLevel: number): number {
  const distance = sign * ((x.mean - logLevel) / x.deviation + x.deviation);
  return getMeanGrowth(x) * getClampedCdf(distance);
}

/** The mean of sign (forward exp(x) - strike) over the same event. */
export function getOptionMeanBeyond(
  x: Gaussian,
  sign: number,
  forward: number,
  strike: number,
  logLevel: number,
): number {
  return sign * (forward * getGrowthBeyond(x, sign, logLevel) - strike * getProbabilityBeyond(x, sign, logLevel));
}

/** The mean of max(sign (forward exp(x) - strike), 0), for a strike of any sign. */
export function getOptionMean(x: Gaussian, sign: number, forward: number, strike: number): number {
  return getOptionMeanBeyond(x, sign, forward, strike, Math.log(Math.max(strike / forward, 1e-30)));
}
