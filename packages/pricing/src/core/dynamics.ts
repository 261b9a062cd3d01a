import type { CompiledIntegrator, Discretization } from './integrator.ts';

/**
 * A state that independent Brownian motions W drive, and that sets the variance v of the spot. The spot over its
 * forward follows dS / S = √v dB, where B is correlated with W.
 */
export type Dynamics<Params> = PlainDynamics<Params> | CompiledDynamics<Params>;

/** Evaluated as JavaScript, on one CPU thread. */
export interface PlainDynamics<Params> {
  /** The state at time 0. */
  getInitialState(params: Params): readonly number[];
  /** The spot's correlation with each Brownian motion. The sum of their squares is at most 1. */
  getSpotCorrelations(params: Params): readonly number[];
  /**
   * Updates `state` in place from `time` to `time + timeStep`, in years. `increments` has each Brownian motion's change,
   * whose variance is `timeStep`. An Euler step suffices: the results are extrapolated to a step of 0.
   */
  advanceState(params: Params, state: Float64Array, increments: Float64Array, timeStep: number, time: number): void;
  /** The spot's instantaneous variance, per year. It must be at least 0. */
  getVariance(params: Params, state: Float64Array, time: number): number;
}

/** A kernel, for the models in this package. */
export interface CompiledDynamics<Params> {
  /** The kernels that advance the model's state along paths. */
  readonly integrator: CompiledIntegrator;
  /** `volScale` multiplies the spot's instantaneous vol at all times. It is 1 if the model has `scaleVol`. */
  discretize(params: Params, volScale: number): Discretization;
}
