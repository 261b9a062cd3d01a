import { type Int, lanes, multiplyRows } from '@surr/kernel';
import { NODE_COUNT, stretchDeviation } from './axis.ts';

export const fused = true;

/** The Chebyshev polynomials, and one more basis function for the change in the at-the-money vol. */
const BASIS_COUNT = NODE_COUNT + 1;

/**
 * Turns the network's rows into vols and their Jacobian. Each slice has a row of Chebyshev coefficients, then a row of
 * their derivatives for each of its parameters; `gains` and `logScales` have one number for each such row.
 *
 * `slices` holds each one's first contract, contract count, first row and parameter count. `axis` holds the stretched
 * range's bounds, and the polynomials' values at the money. Beyond the range the series continues linearly, for up
 * to `maxExcess` half ranges. A contract beyond that gets NaN and sets `outside`.
 */
export function interpolateSmiles(
  slices: Int32Array,
  sliceCount: Int,
  axis: Float32Array,
  series: Float32Array,
  gains: Float32Array,
  logScales: Float32Array,
  scaledLogMoneyness: Float32Array,
  scratch: Float32Array,
  vols: Float64Array,
  jacobian: Float64Array,
  contractCount: Int,
  maxExcess: number,
  outside: Int32Array,
): void {
  const midpoint = 0.5 * (axis[0] + axis[1]);
  const inverseHalfRange = 2 / (axis[1] - axis[0]);
  for (let s = 0; s < sliceCount; s++) {
    const [first, count, firstRow, parameterCount] = [0, 1, 2, 3].map((field) => slices[4 * s + field]);
    const coefficients = series.subarray(firstRow * NODE_COUNT);
    for (let row = parameterCount; row >= 0; row--) {
      const gainSlope = row > 0 ? gains[firstRow + row] : 0;
      for (const j of lanes(0, NODE_COUNT)) {
        coefficients[j + row * NODE_COUNT] =
          gains[firstRow] * coefficients[j + row * NODE_COUNT] + gainSlope * coefficients[j];
      }
    }
    const computeLogAtmVol = (row: Int): number => {
      let sum = logScales[firstRow + row];
      for (const j of lanes(0, NODE_COUNT)) sum += coefficients[j + row * NODE_COUNT] * axis[j + 2];
      return sum;
    };
    const inverseAtmVol = Math.exp(-computeLogAtmVol(0));
    const basis = scratch.subarray(parameterCount * BASIS_COUNT);

    for (const i of lanes(0, count, 2)) {
      const deviation = scaledLogMoneyness[first + i] * inverseAtmVol;
      const stretched = stretchDeviation(deviation);
      const position = (stretched.value - midpoint) * inverseHalfRange;
      const t = Math.min(Math.max(position, -1), 1);
      const excess = Math.abs(position - t);
      const { value, slope } = evaluateChebyshevSeries(coefficients, t);
      let vol = Math.exp(logScales[firstRow] + value + slope * (position - t));
      if (!(excess <= maxExcess)) {
        vol = NaN;
        outside[0] = 1;
      }
      vols[first + i] = vol;
      if (parameterCount > 0) {
        let [previous, current] = [vol * t, vol];
        for (let j = 0; j < NODE_COUNT; j++) {
          // At either end, a Chebyshev polynomial's outward slope is its value times its squared degree.
          basis[i + j * count] = current + current * (j * j * excess);
          [previous, current] = [current, 2 * t * current - previous];
        }
        basis[i + NODE_COUNT * count] = -vol * slope * inverseHalfRange * stretched.slope * deviation;
      }
    }

    for (let p = 0; p < parameterCount; p++) {
      for (const j of lanes(0, NODE_COUNT)) scratch[j + p * BASIS_COUNT] = coefficients[j + (1 + p) * NODE_COUNT];
      scratch[p * BASIS_COUNT] += logScales[firstRow + 1 + p];
      scratch[p * BASIS_COUNT + NODE_COUNT] = computeLogAtmVol(1 + p);
    }
    const product = {
      a: scratch,
      rowStride: BASIS_COUNT,
      innerStride: 1,
      b: basis,
      bStride: count,
      innerCount: BASIS_COUNT,
      columnCount: count,
    };
    multiplyRows(product, 0, parameterCount, (p, i, sum) => {
      jacobian[i + (first + p * contractCount)] = sum;
    });
  }
}

/** Clenshaw's recurrence, and its derivative. */
function evaluateChebyshevSeries(coefficients: Float32Array, t: number): { value: number; slope: number } {
  let [next, afterNext, nextSlope, afterNextSlope] = [0, 0, 0, 0];
  for (let j = NODE_COUNT - 1; j > 0; j--) {
    [nextSlope, afterNextSlope] = [2 * t * nextSlope + (next + next - afterNextSlope), nextSlope];
    [next, afterNext] = [2 * t * next + (coefficients[j] - afterNext), next];
  }
  return { value: coefficients[0] + t * next - afterNext, slope: next + t * nextSlope - afterNextSlope };
}
