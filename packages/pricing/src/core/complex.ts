// Complex arithmetic for cumulant functions. The kernel compiler removes these allocations.
import { sinCos } from '@surr/kernel';

export interface Complex {
  /** The real part. */
  readonly re: number;
  /** The imaginary part. */
  readonly im: number;
}

export function addComplex(a: Complex, b: Complex): Complex {
  return { re: a.re + b.re, im: a.im + b.im };
}

export function subtractComplex(a: Complex, b: Complex): Complex {
  return { re: a.re - b.re, im: a.im - b.im };
}

export function multiplyComplex(a: Complex, b: Complex): Complex {
  return { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re };
}

export function scaleComplex(factor: number, a: Complex): Complex {
  return { re: factor * a.re, im: factor * a.im };
}

export function shiftComplex(real: number, a: Complex): Complex {
  return { re: real + a.re, im: a.im };
}

export function getSquaredModulus({ re, im }: Complex): number {
  return re * re + im * im;
}

export function invertComplex(a: Complex): Complex {
  const factor = 1 / getSquaredModulus(a);
  return { re: factor * a.re, im: -factor * a.im };
}

/** The root whose real part is at least 0. */
export function sqrtComplex(a: Complex): Complex {
  const large = Math.sqrt(0.5 * (Math.sqrt(getSquaredModulus(a)) + Math.abs(a.re)));
  const small = (0.5 * a.im) / large;
  return a.re >= 0 ? { re: large, im: small } : { re: Math.abs(small), im: a.im < 0 ? -large : large };
}

/** e^a - 1, which is accurate for small a. */
export function expm1Complex({ re, im }: Complex): Complex {
  const growth = Math.expm1(re);
  const half = sinCos(0.5 * im);
  const chord = 2 * (1 + growth) * half.sin;
  return { re: growth - chord * half.sin, im: chord * half.cos };
}

/** ln(1 + a) on the principal branch, which is accurate for a near 0 and near -1. */
export function log1pComplex(a: Complex): Complex {
  const growth = 2 * a.re + getSquaredModulus(a);
  let logSquare = Math.log1p(growth);
  if (growth < -0.99) logSquare = Math.log(getSquaredModulus(shiftComplex(1, a)));
  return { re: 0.5 * logSquare, im: Math.atan2(a.im, 1 + a.re) };
}
