import { sampleUnitCube } from '@surr/data';
import type { Point } from '../methods/method.ts';
import { isSameMinimum } from './identifiability.ts';
import { type Minimization, type MinimizationContext, minimizeObjective } from './minimize.ts';
import type { Objective } from './objective.ts';
import type { SearchSpace } from './search-space.ts';

export interface StartsContext extends Pick<MinimizationContext, 'objective' | 'method' | 'pause'> {
  /** A reason ends the current start, and skips the others. */
  findInterruption(): Minimization['stopReason'] | undefined;
  /** `index` counts the feasible starts. */
  observe?(point: Point, iteration: number, index: number): void;
}

/** Where `startCount` starts ended. `index` and `start` are those of one of them. */
export interface StartOutcome extends Minimization {
  readonly index: number;
  readonly start: Float64Array;
  readonly startCount: number;
}

/** An infeasible start moves half way to a feasible one, up to this many times. */
const MAX_BISECTION_COUNT = 8;
/** A start whose cost is further above that of a known minimum has not reached it, however near it is. */
const MERGED_COST_SHARE = 0.02;
/** A screened start that did not converge is continued if its cost is within this share of the best. */
const CONTINUED_COST_SHARE = 0.1;

/** `firstStarts`, the other starts, and then replacements. Each batch is a Latin hypercube, drawn only when it is reached. */
export function* generateStarts(
  space: SearchSpace,
  firstStarts: readonly Float64Array[],
  starts: number,
  maxRedrawCount: number,
  seed: number | undefined,
): Iterable<Float64Array> {
  yield* firstStarts.slice(0, starts).map((position) => position.slice());
  const size = space.free.length;
  for (const count of [starts - firstStarts.length, maxRedrawCount]) {
    if (count <= 0 || size === 0) continue;
    const shares = sampleUnitCube(size, count, { method: 'latin-hypercube', seed });
    for (let row = 0; row < count; row++) yield space.getStart(shares.subarray(row * size));
  }
}

/** Runs from `start` to a minimum, or to one of `known`, whose last digits it would only repeat. */
function runStart(
  { objective, method, pause, findInterruption, observe }: StartsContext,
  start: Float64Array,
  index: number,
  known: readonly Minimization[],
): Promise<Minimization | undefined> {
  const hasReachedKnownMinimum = (point: Point): boolean =>
    known.some(
      ({ stopReason, point: minimum }) =>
        stopReason === 'converged' &&
        point.cost >= minimum.cost &&
        point.cost - minimum.cost <= MERGED_COST_SHARE * minimum.cost &&
        isSameMinimum(objective, minimum, point),
    );
  return minimizeObjective(
    {
      ...{ objective, method, pause },
      findStopReason: (point) => (hasReachedKnownMinimum(point) ? 'converged' : findInterruption()),
      observe: observe && ((point, iteration) => observe(point, iteration, index)),
    },
    start,
  );
}

/** The outcomes of the first `count` feasible starts, the best first. */
export async function runStarts(
  context: StartsContext,
  starts: Iterable<Float64Array>,
  count: number,
): Promise<StartOutcome[]> {
  const outcomes: StartOutcome[] = [];
  for (const start of starts) {
    const index = outcomes.length;
    let result = await runStart(context, start, index, outcomes);
    for (let bisection = 0; !result && index > 0 && bisection < MAX_BISECTION_COUNT; bisection++) {
      for (let j = 0; j < start.length; j++) start[j] = (start[j] + outcomes[0].start[j]) / 2;
      result = await runStart(context, start, index, outcomes);
    }
    if (!result) continue;
    if (outcomes.push({ ...result, index, start, startCount: 1 }) === count || context.findInterruption()) break;
  }
  return rankOutcomes(outcomes);
}

/** Continues, on the whole problem, each distinct outcome of the `screening` objective that may matter. The best first. */
export async function continueStarts(
  context: StartsContext,
  screening: Objective,
  screened: readonly StartOutcome[],
): Promise<StartOutcome[]> {
  const outcomes: StartOutcome[] = [];
  for (const outcome of mergeOutcomes(screening, screened)) {
    const { point, stopReason, index, iterations } = outcome;
    if (stopReason !== 'converged' && point.cost > (1 + CONTINUED_COST_SHARE) * screened[0].point.cost) continue;
    const result = await runStart(context, point.position, index, outcomes);
    if (!result) continue;
    outcomes.push({ ...outcome, ...result, iterations: iterations + result.iterations });
    if (context.findInterruption()) break;
  }
  return rankOutcomes(outcomes);
}

function rankOutcomes(outcomes: StartOutcome[]): StartOutcome[] {
  return outcomes.sort((a, b) => a.point.cost - b.point.cost);
}

/** The best of each set of `ranked` outcomes that the quotes cannot tell apart, with the count of the set's starts. */
export function mergeOutcomes(objective: Objective, ranked: readonly StartOutcome[]): StartOutcome[] {
  const distinct: StartOutcome[] = [];
  for (const outcome of ranked) {
    const at = distinct.findIndex(({ point }) => isSameMinimum(objective, point, outcome.point));
    if (at < 0) distinct.push(outcome);
    else distinct[at] = { ...distinct[at], startCount: distinct[at].startCount + outcome.startCount };
  }
  return distinct;
}
