/** A Markov factor y, where dy = getDrift(y) dt + diffusion dW from y = 0. Its standard deviation at expiry is 1. */
export interface MarkovFactor {
  /** Per root of a year. */
  readonly diffusion: number;
  /** The correlation of the spot with W. */
  readonly correlation: number;
  /** The derivative of ln(variance) in y, which sets the resolution and the range of the factor's grid. */
  readonly spread: number;
  /** The rate, per year, at which the factor forgets its state. */
  readonly reversionRate: number;
  /** The drift of y, per year. */
  getDrift(y: number): number;
  /** The factor by which y multiplies the vol. */
  getVolShape(y: number): number;
}

/** A second factor. It is nearly normal, and reverts no faster than the first. */
export interface SlowMarkovFactor extends MarkovFactor {
  /** The correlation of its Brownian motion with the first factor's. */
  readonly factorCorrelation: number;
}

/**
 * A vol that one or two Markov factors drive, up to one expiry: the vol is `getVolScale(t)` times each factor's
 * `getVolShape(y)`. The characteristic function then solves a PDE in the factors alone.
 */
export interface FactorDiffusion extends MarkovFactor {
  /** None by default. */
  readonly slowFactor?: SlowMarkovFactor;
  /** The intervals from 0 to the expiry on which the vol's scale is smooth, each with its expected variance. */
  readonly pieces: readonly { readonly from: number; readonly to: number; readonly variance: number }[];
  /** `variance` is that of the piece which holds `time`. */
  getVolScale(time: number, variance: number): number;
}

export function getExpiry({ pieces }: FactorDiffusion): number {
  return pieces[pieces.length - 1].to;
}
