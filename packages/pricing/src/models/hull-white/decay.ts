// Integrals of exp(-κt), written through the φ functions of exponential integrators so that nothing cancels as κ
// goes to 0: φ₀(z) = exp(z), and φₖ₊₁(z) = (φₖ(z) - 1/k!) / z.

import { getMeanDecay, getMeanDecayLogSlope, integrateDecay } from '../../core/decay.ts';

const FACTORIALS = [1, 1, 2, 6];
/** For |z| under 1, this many terms of the series leave less than rounding error. */
const SERIES_TERM_COUNT = 17;

function evaluatePhi(order: 1 | 2 | 3, z: number): number {
  if (order === 1) return getMeanDecay(-z);
  if (Math.abs(z) >= 1) return (evaluatePhi((order - 1) as 1 | 2, z) - 1 / FACTORIALS[order - 1]) / z;
  let series = 1;
  for (let term = SERIES_TERM_COUNT; term > 0; term--) series = 1 + (series * z) / (order + term);
  return series / FACTORIALS[order];
}

/** B(t) = (1 - exp(-κt)) / κ: how far the log of a bond with t years to run falls for a unit rise in the short rate. */
export function getLoading(kappa: number, time: number): number {
  return integrateDecay(kappa, time);
}

/** The slope of ln B(t) in κ, given B(t). */
export function getLogLoadingSlope(kappa: number, time: number, knownLoading: number): number {
  return time * getMeanDecayLogSlope(kappa * time, knownLoading / time);
}

/** The integral of B from 0 to t. */
export function integrateLoading(kappa: number, time: number): number {
  return time ** 2 * evaluatePhi(2, -kappa * time);
}

/** The integral of B² from 0 to t. */
export function integrateSquaredLoading(kappa: number, time: number): number {
  return time ** 3 * (4 * evaluatePhi(3, -2 * kappa * time) - 2 * evaluatePhi(3, -kappa * time));
}
