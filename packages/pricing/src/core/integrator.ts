// What Monte Carlo needs of a model with a compiled integrator.
import type { Block, Int, Span, Work } from '@surr/kernel';
import type { Shader } from '@surr/kernel/webgpu';

/** Paths that are integrated side by side over one interval. `motions` and `state` are rows of one value for each path. */
export interface Tile {
  /** The `table` of the interval's `Scheme`. */
  readonly table: Float32Array;
  /** The number of steps in the interval, on the finest grid. */
  readonly stepCount: Int;
  /** Brownian motion m at node j, from 0 at the interval's start, is row `m * (stepCount + 1) + j`. */
  readonly motions: Float32Array;
  /** All 0 at time 0. Without `keepsState` it is scratch memory. */
  readonly state: Float32Array;
  /** Whether to resume from `state` and to update it. Otherwise the interval starts at time 0. */
  readonly keepsState: boolean;
  /** The grids to integrate on: level l has every 2^l-th node. */
  readonly levels: readonly number[];
  /**
   * The number of `levels` that are read, which is known at run time. The integrator may skip the rest. All by default.
   */
  readonly levelCount?: Int;
}

/** The lognormal distribution of the spot's growth over the interval, given one path of the Brownian motions. */
export interface ConditionalSpot {
  readonly logForward: number;
  readonly totalVariance: number;
  /** The integral of the spot's instantaneous variance over the interval, without jumps. */
  readonly diffusionVariance: number;
  /** Its regression on the level of the log spot, which refines continuous barriers. 0 by default. */
  readonly varianceSlope?: number;
  /** If the vol depends on the spot: the normal that the integrator took for `totalVariance`, in its last step. */
  readonly normal?: number;
  /** For `CONTROLLED_BLACK_ESTIMATOR`: `logForward` and `totalVariance`, less their exact means given the motions at the next coarser level. */
  readonly innovation?: { readonly logForward: number; readonly totalVariance: number };
  /** The instantaneous variance at the interval's end. `normal` is independent, if the scheme `hasVarianceNoise`. */
  getEndVariance(normal: number): number;
}

/** Advances a model's state through a tile, in the kernel language, and reports each path on each level. */
export type Integrator = (tile: Tile, report: (level: Int, path: Int, spot: ConditionalSpot) => void) => void;

export type EstimatorName = 'sumBlackTerms' | 'advanceSpots';

/** Simulates one batch of paths for each job in the span. */
export type SimulationKernel = (
  span: Span,
  jobs: Int32Array,
  plans: Int32Array,
  sobol: Int32Array,
  normals: Float32Array,
  floats: Float32Array,
  scratch: Float32Array,
  records: Float32Array,
  threadScratchSize: Int,
) => void;

/** `recordPaths` has one job for each tile, which it takes through all the intervals. */
export type KernelName = EstimatorName | 'recordPaths';

export type SimulationKernels = Readonly<Record<KernelName, SimulationKernel>>;

type Integers = Block<Int32Array>;
type Floats = Block<Float32Array>;

/** The arguments of a `SimulationKernel` on the CPU. */
export type SimulationArguments = [Integers, Integers, Integers, Floats, Floats, Floats, Floats, number];

/** One integrator, compiled with each estimator. */
export interface CompiledIntegrator {
  /** `schemes` are those of the intervals that a call integrates. */
  kernels(schemes: readonly Scheme[]): Readonly<Record<KernelName, (work: Work, ...args: SimulationArguments) => void>>;
  /** Absent if it runs on the CPU only. */
  loadShaders?(): Promise<Readonly<Record<KernelName, Shader>>>;
}

/** The multiples of the sampler's standard importance sampling that one source of noise gets. */
export interface Tilt {
  /** Multiplies the standard shift of the mean. */
  readonly shift: number;
  /** Multiplies the standard increase of the deviation. */
  readonly scale: number;
}

/** One model on the time grid of one interval. */
export interface Scheme {
  /** The nodes, both ends included. The step count is a multiple of 4. */
  readonly times: Float64Array;
  /** The number of independent Brownian motions. */
  readonly motionCount: number;
  /** The number of rows of the state, which is the same in every interval of a simulation. */
  readonly stateRowCount: number;
  /**
   * Whether the variance at the interval's end has noise that the Brownian motions at the nodes do not determine. False
   * by default.
   */
  readonly hasVarianceNoise?: boolean;
  /** The spot's correlation with each motion. */
  readonly spotCorrelations: readonly number[];
  /** The standard normals that set an interval's jumps. Their rows follow those of the motions. 0 by default. */
  readonly jumpNormalCount?: number;
  /** Whether the integrator reports `ConditionalSpot.innovation`. False by default. */
  readonly hasInnovations?: boolean;
  /**
   * For a smile, one for each motion and then for each further normal that the integrator reads after the motions. By
   * default the first motion alone is tilted, and there is no further normal.
   */
  readonly tilts?: readonly Tilt[];
  /** The time of one step of one motion, relative to that of one Black price. 1 by default. */
  readonly stepCost?: number;
  /** The error's order in the step: between levels 0 and 1, between levels 1 and 2, and after extrapolation. */
  readonly errorOrders: readonly [fine: number, coarse: number, extrapolated: number];
  /** A costly table may be a getter that builds it once, on first use. */
  readonly table: Float32Array;
}

export interface GridOptions {
  /** The increasing ends of the intervals. There is one, unless `keepsState`. */
  readonly times: readonly number[];
  /** Whether the state is carried from one interval to the next. */
  readonly keepsState: boolean;
  /** The approximate step count up to the last time. */
  readonly stepCount: number;
  /** The error in vol that the simulation may have. */
  readonly tolerance: number;
  /** Asks for a grid that does not depend on the values of curves, so that results are smooth in them. */
  readonly isFixed: boolean;
  /** The levels that an integrator runs on if it keeps its state. 1 by default. */
  readonly levelCount?: number;
  /**
   * The time that has passed since the origin of the grid and of the model. Step counts are those before it passed. 0
   * by default.
   */
  readonly elapsedTime?: number;
  /** For a vol that depends on the spot: ln(the forward over that which the vol was calibrated to), at a calendar time. */
  getLogForwardShift?(time: number): number;
}

/** One model with its parameters. */
export interface Discretization {
  /** Whether the spot may fail to be a martingale, as it does when it rises with its vol. */
  readonly mayLoseForward: boolean;
  /**
   * The shortest scale of the vol in the log spot. Present if the vol depends on the spot, so that a bump of the market
   * changes the paths.
   */
  readonly localVolScale?: number;
  /** The mean integral of the spot's variance from time 0, without jumps. It serves as a control variate. */
  getMeanTotalVariance?(time: number): number;
  /** The time in which the schemes run. Calendar time by default. */
  readonly clock?: Readonly<Record<'getClockTime' | 'getCalendarTime' | 'getRate', (time: number) => number>>;
  /** The maximum number of steps in a simulation. */
  readonly maxStepCount: number;
  /** The approximate step count that keeps the bias well inside `tolerance`. Error control checks it. */
  estimateStepCount(expiry: number, tolerance: number): number;
  /** One scheme for each interval. */
  createSchemes(options: GridOptions): Scheme[];
}
