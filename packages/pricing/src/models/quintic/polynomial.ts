// Gaussian moments of the model's polynomial. Coefficients are lowest first.
import { integrateDecay } from '../../core/decay.ts';
import type { QuinticParams } from './params.ts';

export const DEGREE = 5;
export const SQUARE_DEGREE = 2 * DEGREE;

/** The variance that Z gains over `time`. */
export function getMixVariance({ kappa1, kappa2, theta }: QuinticParams, time: number): number {
  return (
    theta ** 2 * integrateDecay(2 * kappa1, time) +
    2 * theta * (1 - theta) * integrateDecay(kappa1 + kappa2, time) +
    (1 - theta) ** 2 * integrateDecay(2 * kappa2, time)
  );
}

/** p(scale z) as a polynomial in z. */
export function scalePolynomial(alpha: ArrayLike<number>, scale: number): number[] {
  return Array.from(alpha, (coefficient, power) => coefficient * scale ** power);
}

export function squarePolynomial(coefficients: readonly number[]): number[] {
  const square = new Array<number>(SQUARE_DEGREE + 1).fill(0);
  for (let i = 0; i <= DEGREE; i++)
    for (let j = 0; j <= DEGREE; j++) square[i + j] += coefficients[i] * coefficients[j];
  return square;
}

/** The coefficient of m^`power` in E[q(m + G)], where G is normal with mean 0. Power 0 gives E[q(G)]. */
export function getSmoothedCoefficient(q: readonly number[], variance: number, power: number): number {
  let sum = 0;
  // The term of q[power + n] is binomial(power + n, n) (n - 1)!! variance^(n / 2).
  for (let n = 0, factor = 1; power + n <= SQUARE_DEGREE; n += 2) {
    sum += factor * q[power + n];
    factor *= (variance * (power + n + 1) * (power + n + 2)) / (n + 2);
  }
  return sum;
}
