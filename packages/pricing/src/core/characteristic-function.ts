import type { Block } from '@surr/kernel';
import type { Complex } from './complex.ts';
import type { Interval } from './parameters.ts';

/**
 * The distribution of ln S at each expiry, by its cumulant function ψ(z) = ln E[S^z]. The characteristic function is
 * exp ψ(iu).
 */
export type CharacteristicFunction<Params> =
  PlainCharacteristicFunction<Params> | CompiledCharacteristicFunction<Params>;

export interface JointCumulant<Params> {
  /**
   * ln E[∏ (X(`times[i]`) / X(`times[i - 1]`))^`powers[i]`], where X is the spot over its forward and the first return
   * is from time 0. With it, forward starts, geometric Asians and variance swaps need no simulation.
   */
  getJointCumulant?(params: Params, times: readonly number[], powers: readonly Complex[]): Complex;
}

/** Evaluated as JavaScript, with derivatives by central differences. */
export interface PlainCharacteristicFunction<Params> extends JointCumulant<Params> {
  /** ψ(z), up to any multiple of z: the drift is set so that the spot's mean is the forward. */
  getCumulant(params: Params, expiry: number, z: Complex): Complex;
  /** The open interval of real z in which ψ is finite. It must contain 0 and 1, and its ends may be infinite. */
  getMomentRange(params: Params, expiry: number): Interval;
}

/** A kernel with analytic derivatives, for the models in this package. Here S is over its forward. */
export interface CompiledCharacteristicFunction<Params> extends JointCumulant<Params> {
  /** Loads a kernel that passes its arguments and the model's cumulant function to `writeTerms`. */
  loadKernel(): TermKernel;
  /** ψ at a real power outside (0, 1), or infinity if that moment does not exist. */
  getLogMoment(params: Params, expiry: number, power: number): number;
  /** The approximate variance of ln S. */
  getTotalVariance(params: Params, expiry: number): number;
  /** Moves parameters off the values at which the formulas divide by 0. */
  regularize?(params: Params, withSlopes: boolean): Params;
  /** The price's derivative in the initial vol, from its parameter derivatives `slopes`. */
  getVega?(params: Params, slopes: Params): number;
}

export type TermKernel = (
  vector: Block<Float64Array>,
  series: Block<Float64Array>,
  columnCount: number,
  scratch: Block<Float64Array>,
) => void;

/** ψ at one point. */
export interface Cumulant {
  readonly value: Complex;
  /** An upper bound on `value.re` that decreases monotonically with the frequency, where that oscillates. */
  readonly envelope?: number;
  /** In the order of the parameter vector. */
  getSlopes(): Complex[];
}

/** `s` is z (z - 1), which would be rounded if it were formed from a z near 1. */
export type CumulantFunction = (z: Complex, s: Complex) => Cumulant;
