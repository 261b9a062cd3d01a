import type { CurveParams } from '../bergomi/forward-variance.ts';

/** The variance is ξ₀(t) exp(η Y - η² t^(2H) / 2), where Y = √(2H) ∫ (t - s)^(H - 1/2) dW. */
export interface RoughBergomiParams extends CurveParams {
  /** The vol of log variance. */
  readonly eta: number;
  /** The Hurst exponent, H. */
  readonly hurst: number;
  /** The correlation of the spot with W. */
  readonly rho: number;
}
