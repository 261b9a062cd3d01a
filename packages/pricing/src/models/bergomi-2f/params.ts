import type { CurveParams } from '../bergomi/forward-variance.ts';

/** As one factor, with X = α((1 - θ) X₁ + θ X₂), where α gives X's Brownian part a variance of t. */
export interface Bergomi2fParams extends CurveParams {
  /** The vol of log variance. */
  readonly omega: number;
  /** The weight of the second factor, from 0 to 1. */
  readonly theta: number;
  /** The first factor's speed of mean reversion, per year. */
  readonly kappa1: number;
  /** The second factor's speed of mean reversion, per year. */
  readonly kappa2: number;
  /** The correlation of the two factors' Brownian motions. */
  readonly rho12: number;
  /** Their correlations with the spot. */
  readonly rho1: number;
  /** The correlation of the second factor with the spot. */
  readonly rho2: number;
}
