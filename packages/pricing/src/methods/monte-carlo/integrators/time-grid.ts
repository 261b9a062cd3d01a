import type { GridOptions } from '../../../core/integrator.ts';

/** Above this count of knots even a fixed grid omits the negligible ones, since each takes four steps. */
const MAX_FIXED_KNOT_COUNT = 100;

/** Whether the grid may omit some of a curve's `knotCount` knots, depending on the curve's values. */
export function mayOmitKnots({ isFixed }: GridOptions, knotCount: number): boolean {
  return !isFixed || knotCount > MAX_FIXED_KNOT_COUNT;
}

/**
 * The nodes of one interval, whose ends are the first and last of the increasing `knots`. The steps between two knots
 * are equal and a multiple of four in number, so that each knot is a node of all three levels.
 */
export function createTimeGrid(knots: readonly number[], options: GridOptions): Float64Array {
  const { times, stepCount, elapsedTime = 0 } = options;
  const getOriginalTime = (time: number): number => time && time + elapsedTime;
  const [start, end, horizon] = [knots[0], knots[knots.length - 1], times[times.length - 1]].map(getOriginalTime);
  // Early intervals get shorter steps, since the bias at a time depends on the steps relative to that time.
  const stepsPerYear = stepCount / Math.min(horizon, Math.sqrt(horizon) * (Math.sqrt(start) + Math.sqrt(end)));
  const nodes = [knots[0]];
  for (let i = 1; i < knots.length; i++) {
    const [from, to] = [knots[i - 1], knots[i]];
    const count =
      4 * Math.max(1, Math.ceil((stepsPerYear / 4) * (getOriginalTime(to) - getOriginalTime(from)) - 0.250001));
    for (let step = 1; step < count; step++) nodes.push(from + ((to - from) * step) / count);
    nodes.push(to);
  }
  return Float64Array.from(nodes);
}
