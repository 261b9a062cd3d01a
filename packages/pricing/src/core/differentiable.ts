import type { Domain } from '@surr/data';

/** Values and first derivatives at a batch of points. Both arrays may be reused by the next call. */
export interface Linearization {
  /** Output k of point p is at `p * outputs + k`. NaN where the function has no value. */
  readonly values: Float64Array;
  /** Its derivative in input j is at `(p * outputs + k) * inputs + j`. */
  readonly jacobian: Float64Array;
}

/** Any function of named inputs with a value and a Jacobian. A surrogate from `buildSurrogate` is one. */
export interface Differentiable<Name extends string = string> {
  /** The range of each input. */
  readonly domain: Domain<Name>;
  /** The measured error of the values. By default they are taken to be exact. */
  readonly error?: { readonly rmse: number };
  /** The relative rounding noise in the values. By default, that of double precision. */
  readonly noise?: number;
  /** `points` are rows in the order of the domain's names. A point that is not covered gives NaN, and never throws. */
  linearize(points: Float64Array): Linearization;
}
