import { createPoint, type Method, type Point, type StopReason } from '../methods/method.ts';
import type { Objective } from './objective.ts';

/** Where one start ended. */
export interface Minimization {
  readonly point: Point;
  readonly values: Float64Array;
  readonly stopReason: StopReason;
  readonly iterations: number;
  readonly firstCost: number;
}

export interface MinimizationContext {
  readonly objective: Objective;
  readonly method: Method;
  pause(): Promise<void> | undefined;
  /** Asked at each step that the method would take. A reason ends the search. */
  findStopReason?(point: Point): StopReason | undefined;
  /** Sees the start, and each point moved to. */
  observe?(point: Point, iteration: number): void;
}

/** Runs the method from `start`, or returns nothing if the objective has no value there. */
export async function minimizeObjective(
  context: MinimizationContext,
  start: Float64Array,
): Promise<Minimization | undefined> {
  const { objective, method, pause, observe } = context;
  const point = createPoint(start.length);
  const trial = start.slice();
  const stepper = method.createStepper(objective.space);
  let firstCost = Infinity;

  // Each await is conditional, so a synchronous engine runs through without touching the microtask queue.
  for (let iterations = 0; ; iterations++) {
    const pendingPause = pause();
    if (pendingPause) await pendingPause;
    const pending = objective.computeCost(trial);
    const cost = typeof pending === 'number' ? pending : await pending;
    if (iterations === 0) firstCost = cost;
    if (firstCost === Infinity) return undefined;

    if (iterations === 0 || stepper.acceptsStep(point, cost)) {
      const differencing = objective.linearize(point, trial, cost);
      if (differencing) await differencing;
      observe?.(point, iterations);
    }
    let stopReason = stepper.proposeStep(point, trial);
    if (iterations === method.maxIterations) stopReason ??= 'maxIterations';
    stopReason ??= context.findStopReason?.(point);
    if (stopReason === undefined) continue;
    const hasZeroJacobian = start.length > 0 && cost === firstCost && point.curvature.every((entry) => entry === 0);
    if (hasZeroJacobian) stopReason = 'undetermined';
    return { point, values: objective.values.slice(), stopReason, iterations, firstCost };
  }
}
