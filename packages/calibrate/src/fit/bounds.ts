// Second-order effects at a bound, which a linearization omits. A vol of vol is the usual case: near 0 it acts only through its square and
// through its product with a correlation, so a search never quite reaches 0, and once there sees no slope in it.

import { estimateQuoteError, getMinCurvature } from './identifiability.ts';
import { type Minimization, type MinimizationContext, minimizeObjective } from './minimize.ts';
import type { Objective } from './objective.ts';

/** In widths of the starting region. */
const NEAR_BOUND_DISTANCE = 1e-3;
/** On a log scale 0 is never near, so this share of the starting region's low end counts as near. */
const VANISHING_SHARE = 0.05;
/** A move that costs this share of one quote's squared error is a tenth of a standard error. */
const NEGLIGIBLE_COST_SHARE = 1e-2;

/** Moves each parameter that ended just short of a bound onto it, where that barely raises the cost. */
export async function snapToBounds(context: MinimizationContext, descent: Minimization): Promise<Minimization> {
  const { objective, method, pause } = context;
  const { low, high, scale, free } = objective.space;
  let snapped = descent;
  for (const [j, end] of descent.point.position.entries()) {
    const isVanishing = free[j].scale === 'log' && Math.exp(end) < VANISHING_SHARE * free[j].start[0];
    const bound = isVanishing || end - low[j] < high[j] - end ? low[j] : high[j];
    if (end === bound || !(isVanishing || Math.abs(end - bound) < NEAR_BOUND_DISTANCE * scale[j])) continue;
    const evaluationContext = { objective, pause, method: { ...method, maxIterations: 0 } };
    const moved = await minimizeObjective(evaluationContext, snapped.point.position.with(j, bound));
    // A surrogate cannot tell a vanishing parameter from 0, and will have used it to fit its own error.
    const unresolvedCost = isVanishing ? objective.count * objective.engineError ** 2 : 0;
    const maxCost =
      descent.point.cost + unresolvedCost + NEGLIGIBLE_COST_SHARE * estimateQuoteError(objective, descent.point) ** 2;
    if (moved && moved.point.cost <= maxCost) snapped = { ...descent, point: moved.point, values: moved.values };
  }
  return snapped;
}

/** The coordinates on a bound that look flat there, but are not once moved to the middle of the starting region. */
export async function findBoundHeldCoordinates(objective: Objective, { point }: Minimization): Promise<number[]> {
  const { space } = objective;
  const { position, curvature, cost } = point;
  const middle = space.getStart(0.5);
  const held: number[] = [];
  for (let j = 0; j < position.length; j++) {
    const minCurvature = getMinCurvature(objective, point) / space.getMagnitude(position, j) ** 2;
    if (!(space.isOnBound(position, j) && curvature[j * position.length + j] < minCurvature)) continue;
    const costIncrease = (await objective.computeCost(position.with(j, middle[j]), false)) - cost;
    if (costIncrease > minCurvature * (middle[j] - position[j]) ** 2 && costIncrease < Infinity) held.push(j);
  }
  return held;
}
