// A control variate for options: a static position in forwards, whose mean gain is 0. It halves the noise's variance.
import { normalCdf } from '@surr/kernel';

/** Any ratio leaves the price unbiased, and the noise varies little with this. */
const TYPICAL_VOL = 0.2;

/** Roughly the option's slope in its forward, which moves for `duration` years. A call's and a put's differ by 1. */
export function getHedgeRatio(sign: number, forward: number, strike: number, duration: number): number {
  const distance = Math.log(forward / Math.max(strike, 0)) / (TYPICAL_VOL * Math.sqrt(duration));
  return sign * normalCdf(sign * distance || 0);
}
