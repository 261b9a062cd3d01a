import type { SliceDesign } from './layout.ts';

/** The weights of two integrals over asinh(deviation): log vol's squared curvature, and its squared change. */
const CURVATURE_WEIGHT = 0.015;
const PRIOR_WEIGHT = 0.3;
/**
 * Far strikes that are all quoted at the minimum tick imply a jump, and their mids a huge local vol. Above this multiple
 * of the implied vol at the money, a third integral lowers it as far as the spreads allow.
 */
const [RELATIVE_VOL_CAP, CAP_WEIGHT] = [8, 1];
const SECOND_DIFFERENCE = [1, -2, 1];

/** A piecewise quadratic in a spline's coefficients, which determines them where the quotes do not. */
export interface Penalty {
  readonly prior: Float64Array;
  readonly priorWeight: number;
  readonly curvatureWeight: number;
  readonly cap: number;
  readonly capWeight: number;
}

/** `smoothing` multiplies the weight of the curvature. */
export function createPenalty(prior: Float64Array, { spacing, logAtmVol }: SliceDesign, smoothing: number): Penalty {
  return {
    prior,
    priorWeight: PRIOR_WEIGHT * spacing,
    curvatureWeight: (smoothing * CURVATURE_WEIGHT) / spacing ** 3,
    cap: logAtmVol + Math.log(RELATIVE_VOL_CAP),
    capWeight: CAP_WEIGHT * spacing,
  };
}

export function computePenalty(
  { prior, priorWeight, curvatureWeight, cap, capWeight }: Penalty,
  point: Float64Array,
): number {
  let sum = 0;
  for (let i = 0; i < point.length; i++) {
    sum += priorWeight * (point[i] - prior[i]) ** 2 + capWeight * Math.max(point[i] - cap, 0) ** 2;
    if (i >= 2) sum += curvatureWeight * (point[i - 2] - 2 * point[i - 1] + point[i]) ** 2;
  }
  return sum;
}

/** Adds half the Hessian to the lower triangle of `normal`, and half the gradient to `gradient`. */
export function addPenalty(penalty: Penalty, point: Float64Array, normal: Float64Array, gradient: Float64Array): void {
  const { prior, priorWeight, curvatureWeight, cap, capWeight } = penalty;
  const size = point.length;
  for (let i = 0; i < size; i++) {
    normal[i * size + i] += priorWeight + (point[i] > cap ? capWeight : 0);
    gradient[i] += priorWeight * (point[i] - prior[i]) + capWeight * Math.max(point[i] - cap, 0);
    if (i + 2 >= size) continue;
    const difference = point[i] - 2 * point[i + 1] + point[i + 2];
    for (let row = 0; row < 3; row++) {
      const weight = curvatureWeight * SECOND_DIFFERENCE[row];
      gradient[i + row] += weight * difference;
      for (let column = 0; column <= row; column++) {
        normal[(i + row) * size + i + column] += weight * SECOND_DIFFERENCE[column];
      }
    }
  }
}
