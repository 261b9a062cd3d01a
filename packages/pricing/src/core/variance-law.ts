/**
 * The distribution, at one expiry, of the mean forward variance over the window that follows it: the square of a
 * volatility index such as the VIX. It is a smooth function of one or two independent factors. With jumps it is the
 * variance that a log contract pays, which is what the index measures.
 */
export interface VarianceLaw {
  /** The second factor is a standard normal. The first should have the larger effect. */
  readonly factorCount: 1 | 2;
  /**
   * The variance per year at each of `points` of the first factor, which are evenly spaced from -7 to 8 and the same in
   * every call. The next call may overwrite the result.
   */
  getVariances(points: Float64Array, secondFactor: number): ArrayLike<number>;
  /** The first factor's density, by default the standard normal. Any probability that it lacks is at the lowest point. */
  getDensities?(points: Float64Array): ArrayLike<number>;
}
