// What finite differences need of a Markov model with at most one factor besides the spot. With X the spot over its
// forward, and t in calendar years:
//
//   dX / X = localVol(t, ln X) x factorVol(t, Y) dB + compensated jumps,   dY = drift(Y) dt + vol(Y) dW.

export interface VolFactor {
  /** The factor's value today. */
  readonly initial: number;
  /** The correlation of B and W. */
  readonly correlation: number;
  /** Maps 0 to 1 smoothly onto the values that Y takes up to `horizon`. The drift must not point outwards at the ends. */
  getNode(fraction: number, horizon: number): number;
  getDrift(factor: number): number;
  getVol(factor: number): number;
  /** `factorVol` at each node for the time step from `from` to `to`, if Y had its initial value at the time `start`. */
  getSpotVols(from: number, to: number, nodes: Float64Array, start: number): Float64Array;
}

/** Jumps arrive at the rate `intensity`, and their logarithm is normal. */
export interface LognormalJumps {
  /** The mean number of jumps a year. */
  readonly intensity: number;
  /** The mean of the logarithm of a jump. */
  readonly mean: number;
  /** The standard deviation of the logarithm of a jump. */
  readonly stdDev: number;
}

export interface SpotDiffusion {
  /** The approximate variance of ln X up to `time`, without the jumps. It sizes the grid. */
  getTotalVariance(time: number): number;
  /** The increasing times at which a coefficient is discontinuous. None by default. */
  readonly stepTimes?: readonly number[];
  /** The root mean square of `localVol` at each ln X, over the time step from `from` to `to`. 1 if absent. */
  getLocalVols?(from: number, to: number, logMoneyness: Float64Array): Float64Array;
  /** The stochastic factor of the vol. Absent if the spot is the only state. */
  readonly factor?: VolFactor;
  /** The spot's jumps. Absent if it has none. */
  readonly jumps?: LognormalJumps;
}
