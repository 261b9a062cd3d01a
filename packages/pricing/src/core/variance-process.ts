// What a leverage function needs of a model: its variance, one time step at a time.
import type { Block, Int, Work } from '@surr/kernel';
import type { CompiledIntegrator, Scheme, Tile } from './integrator.ts';

/** The spot's noise over one step of length dt, before the leverage multiplies it. */
export interface StepNoise {
  /** ∫ √v dB / √dt. Its mean is exactly 0. */
  readonly martingale: number;
  /** The step's mean variance, ∫ v dt / dt. */
  readonly variance: number;
  /** The mean of `variance`, given the state at the step's start. */
  readonly meanVariance: number;
  /** The coefficient in `martingale` of motion 0, which drives the spot alone. */
  readonly ownDeviation: number;
  /** The covariance of the step's change in √v with the spot's normal. */
  readonly volCovariance: number;
}

/** One path at one step, in the kernel language. */
export interface StepContext {
  /** From `VarianceProcess.writeConstants`. */
  readonly constants: Float32Array;
  /** All 0 at time 0. */
  readonly state: number[];
  /** The standardized increment of a Brownian motion. */
  getNormal(motion: number): number;
  /** A row from `VarianceProcess.prepareLevel`, counted from the first of this step. */
  getStored(row: number): number;
}

/** In the kernel language. */
export interface VarianceStepper {
  /** The indices of the state. */
  readonly stateIndices: readonly number[];
  /** The number of constants that `writeConstants` writes for each step. */
  readonly constantCount: number;
  /** Updates the state. */
  advanceState(context: StepContext): StepNoise;
  /** After `advanceState`. */
  getEndVariance(context: StepContext): number;
}

type Integers = Block<Int32Array>;
type Floats = Block<Float32Array>;

/** Advances each tile of particles over one step, and sums their variances by bin of the log spot. */
export type ParticleKernel = (
  work: Work,
  plans: Integers,
  floats: Floats,
  tiles: Floats,
  sums: Floats,
  tileSize: Int,
  interval: Int,
  level: Int,
  step: Int,
  binScale: number,
) => void;

/** A Markov variance. Any deterministic factor in it is arbitrary, since the leverage cancels it. */
export interface VarianceProcess extends Pick<Scheme, 'errorOrders' | 'spotCorrelations'> {
  /** The layout of the state and of the constants. */
  readonly stepper: Pick<VarianceStepper, 'stateIndices' | 'constantCount'>;
  /** The kernels that simulate paths under a leverage function. */
  readonly integrator: CompiledIntegrator;
  /** The kernel that advances the particles of the calibration by one step. */
  readonly advanceParticles: ParticleKernel;
  /** The variance at time 0, per year. */
  readonly initialVariance: number;
  /** Per year: the fastest rate at which the variance reverts or spreads. It sets the time step. */
  readonly rate: number;
  /** The times at which the variance jumps. */
  readonly knots: readonly number[];
  /** Whether the spot rises with its vol, and so may fail to be a martingale. */
  readonly mayLoseForward: boolean;
  writeConstants(constants: Float32Array, from: number, to: number): void;
  /** For a variance that JavaScript integrates: the state rows of an interval of `stepCount` steps. */
  countStateRows?(stepCount: number): number;
  /** Writes one level's rows, before the kernel reads them. */
  prepareLevel?(tile: Tile, scheme: Scheme, level: number): void;
}
