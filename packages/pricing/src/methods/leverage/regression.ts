// ln(E[v | x] / E[v]) as a quadratic B-spline in the position x / (scale + |x|), where x is the log spot.
//
// The fit is a penalized gamma regression with a log link. Its equations say that v / E[v | x] has mean 1 under each basis
// function, which is the condition on the leverage itself, so it has no smoothing bias where particles are dense. Where
// they are sparse the penalty continues the spline smoothly, and the position is bounded, so the result is too.
import { factorCholesky, solveCholesky } from '@surr/kernel';
import { BIN, BIN_COUNT } from './particle-step.ts';

const PIECE_COUNT = 32;
export const COEFFICIENT_COUNT: number = PIECE_COUNT + 2;
/** Each is a difference of the coefficients, and its weight in particles. */
const PENALTIES = [
  { stencil: [1, -2, 1], weight: 30 },
  { stencil: [1, -1], weight: 1 },
];
/** Newton's steps from a nearby fit. A fixed count keeps the result smooth in its inputs. */
const ITERATION_COUNT = 2;
/** Keeps the leverage within a factor of 100 of the local vol. */
export const MAX_LOG_RATIO: number = 2 * Math.log(100);

/** Calls `visit` with the first basis function at `position`, from -1 to 1, and with the values of it and the next two. */
function visitBasis<Result>(
  position: number,
  visit: (first: number, a: number, b: number, c: number) => Result,
): Result {
  const scaled = (PIECE_COUNT / 2) * (1 + position);
  const first = Math.min(Math.floor(scaled), PIECE_COUNT - 1);
  const fraction = scaled - first;
  return visit(first, 0.5 * (1 - fraction) ** 2, 0.5 + fraction * (1 - fraction), 0.5 * fraction ** 2);
}

export function evaluateLogRatio(coefficients: ArrayLike<number>, scale: number, logSpot: number): number {
  return visitBasis(
    logSpot / (scale + Math.abs(logSpot)),
    (first, a, b, c) => a * coefficients[first] + b * coefficients[first + 1] + c * coefficients[first + 2],
  );
}

export class VarianceRegression {
  private readonly penalty = new Float64Array(COEFFICIENT_COUNT ** 2);
  private readonly hessian = new Float64Array(COEFFICIENT_COUNT ** 2);
  private readonly gradient = new Float64Array(COEFFICIENT_COUNT);
  private readonly basis = Array.from({ length: BIN_COUNT }, (_, bin) =>
    visitBasis((2 * bin + 1) / BIN_COUNT - 1, (first, ...values) => ({ first, values })),
  );

  constructor() {
    for (const { stencil, weight } of PENALTIES) {
      for (let first = 0; first + stencil.length <= COEFFICIENT_COUNT; first++) {
        for (const [i, a] of stencil.entries()) {
          for (const [j, b] of stencil.entries())
            this.penalty[(first + i) * COEFFICIENT_COUNT + first + j] += weight * a * b;
        }
      }
    }
  }

  /** The coefficients for `bins`, whose variances are over their mean. `start` is near them. */
  fitBins(bins: Float64Array, start: readonly number[]): number[] {
    const coefficients = Float64Array.from(start);
    const { penalty, hessian, gradient, basis } = this;
    for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      hessian.set(penalty);
      for (let i = 0; i < COEFFICIENT_COUNT; i++) {
        gradient[i] = 0;
        for (let j = Math.max(i - 2, 0); j < Math.min(i + 3, COEFFICIENT_COUNT); j++) {
          gradient[i] -= penalty[i * COEFFICIENT_COUNT + j] * coefficients[j];
        }
      }
      for (let bin = 0; bin < BIN_COUNT; bin++) {
        const count = bins[bin * BIN.size + BIN.count];
        if (count === 0) continue;
        const { first, values } = basis[bin];
        let logRatio = 0;
        for (let i = 0; i < 3; i++) logRatio += values[i] * coefficients[first + i];
        const ratioSum = bins[bin * BIN.size + BIN.variance] * Math.exp(-logRatio);
        // The mean of the observed and the expected information never overshoots far, on either side.
        const weight = 0.5 * (count + ratioSum);
        for (let i = 0; i < 3; i++) {
          gradient[first + i] += values[i] * (ratioSum - count);
          for (let j = 0; j <= i; j++)
            hessian[(first + i) * COEFFICIENT_COUNT + first + j] += weight * values[i] * values[j];
        }
      }
      factorCholesky(hessian, COEFFICIENT_COUNT);
      solveCholesky(hessian, gradient);
      for (let i = 0; i < COEFFICIENT_COUNT; i++) {
        coefficients[i] = Math.min(Math.max(coefficients[i] + gradient[i], -MAX_LOG_RATIO), MAX_LOG_RATIO);
      }
    }
    return Array.from(coefficients);
  }
}
