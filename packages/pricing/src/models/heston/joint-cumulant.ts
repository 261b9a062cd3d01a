// The joint cumulant of consecutive returns, from the last to the first. In the notation of cumulant.ts, an interval
// whose end has the weight B₁ on the variance has at its start
//
//   B = r + (B₁ - r) exp(-dT) / H,   and adds   C = r T - 2 ln H / σ²,   where H = 1 - σ² (B₁ - r) E / 2.
import {
  addComplex as add,
  type Complex,
  expm1Complex as expm1,
  invertComplex as invert,
  log1pComplex as log1p,
  multiplyComplex as multiply,
  scaleComplex as scale,
  shiftComplex as shift,
  sqrtComplex as sqrt,
  subtractComplex as subtract,
} from '../../core/complex.ts';
import type { HestonParams } from './cumulant.ts';

/** Keeps d from 0, which it reaches at a power of 1 if κ = ρσ. */
const MIN_SQUARE = 1e-60;

/** For positive κ and σ. */
export function getHestonJointCumulant(
  { v0, kappa, theta, sigma, rho }: HestonParams,
  times: readonly number[],
  powers: readonly Complex[],
): Complex {
  const w = sigma * sigma;
  let B: Complex = { re: 0, im: 0 };
  let C: Complex = B;
  for (let i = times.length - 1; i >= 0; i--) {
    const [z, duration] = [powers[i], times[i] - (times[i - 1] ?? 0)];
    const s = multiply(z, shift(-1, z));
    const beta = shift(kappa, scale(-rho * sigma, z));
    const d = sqrt(shift(MIN_SQUARE, subtract(multiply(beta, beta), scale(w, s))));
    const r = beta.re > 0 ? multiply(s, invert(add(beta, d))) : scale(1 / w, subtract(beta, d));
    const decay = expm1(scale(-duration, d));
    const gap = subtract(B, r);
    const x = scale(0.5 * w, multiply(gap, multiply(decay, invert(d))));
    // B₁ plus its change, which does not cancel where r is large.
    B = add(B, multiply(multiply(gap, subtract(decay, x)), invert(shift(1, x))));
    C = add(C, subtract(scale(duration, r), scale(2 / w, log1p(x))));
  }
  return add(scale(kappa * theta, C), scale(v0, B));
}
