// Coefficients run from the constant term up. Horner's rule is one serial dependency chain, so the long polynomials of
// double precision evaluate their even and odd terms independently.
import { type Int, isSingle } from '../language.ts';

/** A ratio of polynomials. */
export interface Rational {
  /** The coefficients of the numerator. */
  readonly numerator: readonly number[];
  /** The coefficients of the denominator. */
  readonly denominator: readonly number[];
}

/** Horner's rule for a polynomial of `degree`, whose coefficients lie `stride` apart from the index `first`. */
export function evaluateHorner(
  x: number,
  coefficients: ArrayLike<number>,
  first: Int,
  degree: Int,
  stride: Int = 1,
): number {
  let sum = coefficients[first + degree * stride];
  for (let power = degree - 1; power >= 0; power--) sum = sum * x + coefficients[first + power * stride];
  return sum;
}

export function evaluatePolynomial(x: number, coefficients: readonly number[]): number {
  const degree = coefficients.length - 1;
  if (isSingle() || degree < 4) return evaluateHorner(x, coefficients, 0, degree);
  const square = x * x;
  const even = evaluateHorner(square, coefficients, 0, degree >> 1, 2);
  return even + x * evaluateHorner(square, coefficients, 1, (degree - 1) >> 1, 2);
}

/** The value of a ratio of polynomials at `x`. */
export function evaluateRational(x: number, { numerator, denominator }: Rational): number {
  return evaluatePolynomial(x, numerator) / evaluatePolynomial(x, denominator);
}

/** p(a), and (p(b) - p(a)) / (b - a). */
interface Secant {
  readonly value: number;
  readonly slope: number;
}

/** Horner's rule also yields the divided difference. It takes every second coefficient from `first`. */
function computeHornerSecant(a: number, b: number, coefficients: readonly number[], first: number): Secant {
  let n = first + 2 * ((coefficients.length - 1 - first) >> 1);
  let slope = coefficients[n];
  let value = slope * a + coefficients[n - 2];
  for (n -= 4; n >= 0; n -= 2) {
    slope = slope * b + value;
    value = value * a + coefficients[n];
  }
  return { value, slope };
}

/** For four coefficients or more. Nothing cancels as b nears a. */
export function computeSecant(a: number, b: number, coefficients: readonly number[]): Secant {
  const even = computeHornerSecant(a * a, b * b, coefficients, 0);
  const odd = computeHornerSecant(a * a, b * b, coefficients, 1);
  return { value: even.value + a * odd.value, slope: (a + b) * (even.slope + b * odd.slope) + odd.value };
}
