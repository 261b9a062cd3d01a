// Smoothly graded nodes, and functions that are sampled on them.
import { findIntervalEnd } from '../../market/rate-curve.ts';

/** Nodes are evenly spaced within `width` of `center`, and their spacing grows in proportion beyond. */
export interface GridFocus {
  readonly center: number;
  readonly width: number;
}

export interface GridShape {
  readonly low: number;
  readonly high: number;
  readonly foci: readonly GridFocus[];
  /** A point that must be a node. The range then moves by up to half a cell of the coarsest grid. */
  readonly pinned?: number;
}

/** The cells of a grid per unit of refinement, and per unit of the mean over its foci of asinh(distance / width). */
const CELL_DENSITY = 3;
const INTERPOLATION_POINT_COUNT = 6;

/** Grids of one shape differ only in their spacing, which is proportional to 1 / `refinement`. */
export function createNodes({ low, high, foci, pinned }: GridShape, refinement: number): Float64Array {
  const getPosition = (x: number): number =>
    foci.reduce((sum, { center, width }) => sum + Math.asinh((x - center) / width), 0);
  const getDensity = (x: number): number =>
    foci.reduce((sum, { center, width }) => sum + 1 / Math.sqrt((x - center) ** 2 + width ** 2), 0);
  const span = getPosition(high) - getPosition(low);
  const cellCount = Math.ceil((CELL_DENSITY * span) / foci.length);
  const spacing = span / cellCount;
  const offset = pinned === undefined ? 0 : getPosition(pinned) - getPosition(low);
  const first = getPosition(low) + offset - spacing * Math.round(offset / spacing);
  let x = low;
  return new Float64Array(cellCount * refinement + 1).map((_, i) => {
    const position = first + (i * spacing) / refinement;
    // Newton's method from the node before. The limit on a step keeps it from jumping over a narrow focus.
    for (let residual = Infinity; Math.abs(residual) > 1e-8;) {
      residual = position - getPosition(x);
      x += Math.min(Math.max(residual, -0.3), 0.3) / getDensity(x);
    }
    return x;
  });
}

/** Lagrange's interpolation at `x` of the values that `getValue` gives for the nearest nodes. */
export function interpolateNodes(nodes: Float64Array, x: number, getValue: (node: number) => number): number {
  const count = Math.min(INTERPOLATION_POINT_COUNT, nodes.length);
  if (count === 1) return getValue(0);
  const first = Math.min(Math.max(findIntervalEnd(nodes, x) - (count >> 1), 0), nodes.length - count);
  let sum = 0;
  for (let k = first; k < first + count; k++) {
    let weight = 1;
    for (let m = first; m < first + count; m++) if (m !== k) weight *= (x - nodes[m]) / (nodes[k] - nodes[m]);
    sum += weight * getValue(k);
  }
  return sum;
}

/**
 * The indicator of a level at or over `threshold`, averaged over each node's hat function. A payoff that is built from
 * these has an error of second order that does not depend on where in a cell the threshold lies, so it extrapolates.
 */
export function getSharesAbove(levels: Float64Array, threshold: number): Float64Array {
  const last = levels.length - 1;
  if (!(threshold > levels[0] && threshold < levels[last])) return levels.map(() => Number(threshold <= levels[0]));
  const upper = findIntervalEnd(levels, threshold);
  const shares = new Float64Array(levels.length).fill(1, upper);
  const [below, above] = [levels[upper - 1], levels[upper]];
  shares[upper - 1] = (above - threshold) ** 2 / ((above - below) * (above - levels[Math.max(upper - 2, 0)]));
  shares[upper] = 1 - (threshold - below) ** 2 / ((above - below) * (levels[Math.min(upper + 1, last)] - below));
  return shares;
}
