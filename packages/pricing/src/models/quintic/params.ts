import type { Steps } from '../../core/steps.ts';
import type { CurveParams } from '../bergomi/forward-variance.ts';

/**
 * The two-factor quintic model of Abi Jaber and Li (arXiv 2503.14158). One Brownian motion W drives dX = -κ₁X dt + dW and
 * dY = -κ₂Y dt + dW from 0. With Z = θX + (1 - θ)Y, the spot's vol is √ξ₀(t) p(Z) / √E[p(Z)²], and keeps its sign.
 */
export interface QuinticParams extends CurveParams {
  /** The first factor's speed of mean reversion, per year. */
  readonly kappa1: number;
  /** The second factor's speed of mean reversion, per year. */
  readonly kappa2: number;
  /** The weight of the first factor in Z. */
  readonly theta: number;
  /** The correlation of the spot with W. */
  readonly rho: number;
  /** The six coefficients of p, lowest first. Only their ratios matter. */
  readonly alpha: ArrayLike<number>;
  /** Multiplies Z, which gives the vol of vol a term structure. 1 by default. */
  readonly scale?: number | Steps;
}
