import type { CurveParams } from './forward-variance.ts';

/** dX = -κ X dt + dW from X(0) = 0, and the variance is ξ₀(t) exp(ω X - ω² Var[X] / 2). */
export interface BergomiParams extends CurveParams {
  /** The vol of log variance. */
  readonly omega: number;
  /** The speed of mean reversion, per year. */
  readonly kappa: number;
  /** The correlation of the spot with W. */
  readonly rho: number;
}
