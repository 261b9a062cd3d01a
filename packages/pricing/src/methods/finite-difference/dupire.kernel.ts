// Implicit steps of Dupire's forward equation for time values. The matrix of a step is an M-matrix for any positive
// variance, so each step keeps the prices convex and increases them. The first and last nodes stay at 0.
import { type Int, lanes } from '@surr/kernel';
import { evaluateBasis, findCell, getIntrinsicValue, SPLINE_ORDER } from './strike-grid.ts';

export const fused = true;

/**
 * Fills rows 1 to `stepCount` of `levels` from row 0. `variances` is the local variance times the time step.
 * `operator` has three rows: the weights of the lower and the upper neighbour in K² ∂²/∂K² / 2, and that operator
 * applied to the intrinsic value. `factors` receives three: the inverse pivots, and the multipliers of the two sweeps.
 */
export function advanceLevels(
  nodeCount: Int,
  stepCount: Int,
  operator: Float64Array,
  variances: Float64Array,
  factors: Float64Array,
  levels: Float64Array,
): void {
  // The pivot less the upper weight is accumulated separately, which avoids every subtraction.
  let excessRatio = 1;
  for (let i = 1; i < nodeCount - 1; i++) {
    const lower = variances[i] * operator[i];
    const upper = variances[i] * operator[nodeCount + i];
    const excess = 1 + lower * excessRatio;
    const inverse = 1 / (excess + upper);
    excessRatio = excess * inverse;
    factors[i] = inverse;
    factors[nodeCount + i] = lower * inverse;
    factors[2 * nodeCount + i] = upper * inverse;
  }
  for (let step = 0; step < stepCount; step++) {
    const previous = levels.subarray(step * nodeCount);
    const next = previous.subarray(nodeCount);
    let value = 0;
    for (let i = 1; i < nodeCount - 1; i++) {
      value = (previous[i] + variances[i] * operator[2 * nodeCount + i]) * factors[i] + factors[nodeCount + i] * value;
      next[i] = value;
    }
    value = 0;
    for (let i = nodeCount - 2; i > 0; i--) {
      value = next[i] + factors[2 * nodeCount + i] * value;
      next[i] = value;
    }
  }
}

/**
 * The derivatives of the last level in each parameter, with the parameters in lanes. `basis` is the derivative of each
 * node's log variance. Both are row-major by node. Nodes outside `from` to `to` are treated as constant.
 */
export function differentiateLevels(
  nodeCount: Int,
  stepCount: Int,
  columnCount: Int,
  from: Int,
  to: Int,
  factors: Float64Array,
  levels: Float64Array,
  basis: Float64Array,
  derivatives: Float64Array,
): void {
  for (const index of lanes((from - 1) * columnCount, (to + 1) * columnCount, 2)) derivatives[index] = 0;
  for (let step = 0; step < stepCount; step++) {
    const previous = levels.subarray(step * nodeCount);
    for (const column of lanes(0, columnCount, 4)) {
      let value = 0;
      for (let i = from; i < to; i++) {
        const index = i * columnCount + column;
        const increment = previous[nodeCount + i] - previous[i];
        value = (derivatives[index] + increment * basis[index]) * factors[i] + factors[nodeCount + i] * value;
        derivatives[index] = value;
      }
    }
    for (const column of lanes(0, columnCount, 4)) {
      let value = 0;
      for (let i = to - 1; i >= from; i--) {
        value = derivatives[i * columnCount + column] + factors[2 * nodeCount + i] * value;
        derivatives[i * columnCount + column] = value;
      }
    }
  }
}

/**
 * Fills each strike's cell, and `weights`: a row of strikes for each of the cell's nodes, and a last one with the
 * spline of the intrinsic value.
 */
export function locateStrikes(
  rowCount: Int,
  scale: number,
  centerCell: number,
  knots: Float64Array,
  nodeStrikes: Float64Array,
  logMoneyness: Float64Array,
  cells: Float64Array,
  weights: Float64Array,
): void {
  for (const row of lanes(0, rowCount, 2)) {
    const strike = Math.exp(logMoneyness[row]);
    const cell = findCell({ scale, centerCell }, logMoneyness[row]);
    const basis = evaluateBasis(knots, cell, strike).weights;
    let intrinsic = 0;
    for (let i = 0; i < SPLINE_ORDER; i++) {
      weights[i * rowCount + row] = basis[i];
      intrinsic += basis[i] * getIntrinsicValue(strike, nodeStrikes.subarray(i)[cell]);
    }
    weights[SPLINE_ORDER * rowCount + row] = intrinsic;
    cells[row] = cell;
  }
}

export function interpolateLevel(
  rowCount: Int,
  levelOffset: Int,
  cells: Float64Array,
  weights: Float64Array,
  levels: Float64Array,
  prices: Float64Array,
): void {
  for (const row of lanes(0, rowCount, 2)) {
    const cell = cells[row];
    let price = weights[SPLINE_ORDER * rowCount + row];
    for (let i = 0; i < SPLINE_ORDER; i++)
      price += weights[i * rowCount + row] * levels.subarray(levelOffset + i)[cell];
    prices[row] = price;
  }
}

/**
 * Interpolates `derivatives` at each strike and multiplies the row by its scale, into `jacobian`. Then fills the lower
 * triangle of `normal` with J'J, and `gradient` with J'r. `columnCount` must be a multiple of 4.
 */
export function projectDerivatives(
  rowCount: Int,
  columnCount: Int,
  cells: Float64Array,
  weights: Float64Array,
  rowScales: Float64Array,
  residuals: Float64Array,
  derivatives: Float64Array,
  jacobian: Float64Array,
  normal: Float64Array,
  gradient: Float64Array,
): void {
  for (let row = 0; row < rowCount; row++) {
    const nodes = derivatives.subarray((cells[row] | 0) * columnCount);
    for (const column of lanes(0, columnCount, 2)) {
      let sum = 0;
      for (let i = 0; i < SPLINE_ORDER; i++) sum += weights[i * rowCount + row] * nodes[i * columnCount + column];
      jacobian[row * columnCount + column] = sum * rowScales[row];
    }
  }
  for (const column of lanes(0, columnCount, 2)) {
    let sum = 0;
    for (let row = 0; row < rowCount; row++) sum += jacobian[row * columnCount + column] * residuals[row];
    gradient[column] = sum;
  }
  for (let first = 0; first < columnCount; first += 4) {
    for (const column of lanes(0, first + 4, 2)) {
      const sums = [0, 0, 0, 0];
      for (let row = 0; row < rowCount; row++) {
        const entry = jacobian[row * columnCount + column];
        for (let i = 0; i < 4; i++) sums[i] += entry * jacobian[row * columnCount + first + i];
      }
      for (let i = 0; i < 4; i++) normal[(first + i) * columnCount + column] = sums[i];
    }
  }
}
