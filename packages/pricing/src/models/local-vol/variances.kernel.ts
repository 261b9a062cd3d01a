// A slice's spline at the nodes of the grid. `weights` has a row of nodes for each of the four nonzero B-splines.
import { type Int, lanes } from '@surr/kernel';
import { computeAsinh } from '../../methods/finite-difference/strike-grid.ts';
import { CUBIC_ORDER } from './slice.ts';

/** A slice's nonzero B-splines at a ln(K / F), and the index of the first. They are constant beyond the slice's range. */
function evaluateCubicBasis(
  { scale, from, to }: Readonly<Record<'scale' | 'from' | 'to', number>>,
  coefficientCount: number,
  logMoneyness: number,
): { index: number; weights: number[] } {
  const spanCount = coefficientCount - CUBIC_ORDER + 1;
  const position = spanCount * Math.min(Math.max((computeAsinh(logMoneyness / scale) - from) / (to - from), 0), 1);
  const index = Math.min(Math.floor(position), spanCount - 1);
  const x = position - index;
  const y = 1 - x;
  return {
    index,
    weights: [(y * y * y) / 6, 2 / 3 - x * x * (1 - x / 2), 2 / 3 - y * y * (1 - y / 2), (x * x * x) / 6],
  };
}

export function locateNodes(
  nodeCount: Int,
  coefficientCount: number,
  scale: number,
  from: number,
  to: number,
  logStrikes: Float64Array,
  indices: Float64Array,
  weights: Float64Array,
): void {
  for (const node of lanes(0, nodeCount, 2)) {
    const basis = evaluateCubicBasis({ scale, from, to }, coefficientCount, logStrikes[node]);
    indices[node] = basis.index;
    for (let i = 0; i < CUBIC_ORDER; i++) weights[i * nodeCount + node] = basis.weights[i];
  }
}

/** Writes each node's variance times `timeStep`. */
export function computeVariances(
  nodeCount: Int,
  timeStep: number,
  indices: Float64Array,
  weights: Float64Array,
  logVols: Float64Array,
  variances: Float64Array,
): void {
  for (const node of lanes(0, nodeCount, 2)) {
    const index = indices[node];
    let logVol = 0;
    for (let i = 0; i < CUBIC_ORDER; i++) logVol += weights[i * nodeCount + node] * logVols.subarray(i)[index];
    variances[node] = timeStep * Math.exp(2 * logVol);
  }
}

/** Writes the derivative of each node's log variance in each coefficient, row-major by node. */
export function differentiateVariances(
  nodeCount: Int,
  coefficientCount: Int,
  indices: Float64Array,
  weights: Float64Array,
  derivatives: Float64Array,
): void {
  for (const index of lanes(0, nodeCount * coefficientCount, 4)) derivatives[index] = 0;
  for (let node = 0; node < nodeCount; node++) {
    const row = derivatives.subarray(node * coefficientCount + (indices[node] | 0));
    for (let i = 0; i < CUBIC_ORDER; i++) row[i] = 2 * weights[i * nodeCount + node];
  }
}
