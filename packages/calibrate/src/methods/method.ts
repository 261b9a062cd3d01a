import {
  createIntegerRule,
  type FieldSchemas,
  nonNegative,
  optional,
  requireMatch,
  requireNumber,
  type Schema,
} from '@surr/kernel';

/** Why a search ended. Only `converged` means that the parameters are a minimum. */
export type StopReason =
  'converged' | 'maxIterations' | 'stalled' | 'domainEdge' | 'undetermined' | 'infeasible' | 'workLimit' | 'cancelled';

/** The box that a search stays in. Its ends may be infinite. */
export interface SearchBox {
  /** The lower bound of each coordinate. */
  readonly low: Float64Array;
  /** The upper bound of each coordinate. */
  readonly high: Float64Array;
  /** A large but plausible move in each coordinate: the unit in which steps are measured. */
  readonly scale: Float64Array;
}

/** The residuals r and their Jacobian J at `position`, reduced to what a step needs. */
export interface Point {
  /** The coordinates of the point. */
  readonly position: Float64Array;
  /** r'r. */
  cost: number;
  /** The change in cost that rounding noise alone can cause. */
  costNoise: number;
  /** J'r, which is half the gradient of the cost. */
  readonly slope: Float64Array;
  /** J'J. */
  readonly curvature: Float64Array;
}

export function createPoint(size: number): Point {
  return {
    position: new Float64Array(size),
    cost: Infinity,
    costNoise: 0,
    slope: new Float64Array(size),
    curvature: new Float64Array(size * size),
  };
}

/** For values that each carry independent noise of this size. */
export function estimateCostNoise({ cost, position }: Point, valueNoise: number): number {
  return valueNoise * (2 * Math.sqrt(cost) + position.length * valueNoise);
}

/** One run of a method. It never calls the function, so one method serves sync, async and batched problems. */
export interface Stepper {
  /** Writes the next position to try into `trial`, or says why there is none. */
  proposeStep(point: Point, trial: Float64Array): StopReason | undefined;
  /** Whether to move from `point` to the trial. Its cost is infinite where the function has no value. */
  acceptsStep(point: Point, trialCost: number): boolean;
}

/** An algorithm, as `levenbergMarquardt`, `gradientDescent` and `adam` return it. It holds no state. */
export interface Method {
  /** The maximum number of steps from each start. */
  readonly maxIterations: number;
  createStepper(box: SearchBox): Stepper;
  /** A looser variant, which runs the starts of a fit on a subset of its quotes. By default they run on all. */
  readonly screening?: Method;
}

export interface StoppingOptions {
  /**
   * The maximum number of steps from each start, rejected ones included. By default 200 for `levenbergMarquardt`, and
   * 1,000 for `gradientDescent` and `adam`.
   */
  readonly maxIterations?: number;
  /** Stop once no step is predicted to lower the cost by this share of it. The default is 1e-9. */
  readonly tolerance?: number;
}

export const DEFAULT_TOLERANCE = 1e-9;

export function describeStoppingOptions(): FieldSchemas<StoppingOptions> {
  return {
    maxIterations: optional(requireNumber(createIntegerRule(0))),
    tolerance: optional(requireNumber(nonNegative)),
  };
}

export function requireMethod(): Schema {
  const description = 'levenbergMarquardt(), gradientDescent(...) or adam(...)';
  return requireMatch(description, (method) => typeof (method as Method)?.createStepper === 'function');
}
