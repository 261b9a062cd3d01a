// The shape of a forward variance curve up to an expiry, as numbers that vary smoothly with its values. Time runs from
// 0 to 1, and r is the forward vol over its root mean square.

import { evaluateLegendre } from '../../methods/quadrature/gauss-legendre.ts';
import { createLagWeights, integrateLagged } from './lagged-integrals.ts';

/** Moments of r, r², r³ and r⁴ against Legendre polynomials, as (power, degree). The mean of r² is 1, and is left out. */
const MOMENTS = /* @__PURE__ */ (() =>
  [6, 6, 3, 1]
    .flatMap((highest, i) => Array.from({ length: highest + 1 }, (_, degree) => [i + 1, degree]))
    .filter(([power, degree]) => power !== 2 || degree > 0))();

/**
 * Integrals of r(s)^power r(t)² exp(-rate (t - s)) over s < t, as (power, rate). They are the skew and the curvature
 * of Bergomi and Guyon's expansion, and capture the roughness that a few moments omit.
 */
const LAGGED_INTEGRALS = /* @__PURE__ */ (() =>
  [1, 2].flatMap((power) => [3, 10, 30, 100].map((rate) => [power, rate])))();

export function countShapeFeatures(): number {
  return MOMENTS.length + LAGGED_INTEGRALS.length;
}

/** The integral of the Legendre polynomial on [0, 1] up to `time`, less a constant. */
function integrateLegendre(degree: number, time: number): number {
  const x = 2 * time - 1;
  return (evaluateLegendre(degree + 1, x).value - evaluateLegendre(degree - 1, x).value) / (2 * (2 * degree + 1));
}

export class CurveShape {
  readonly pieceCount: number;
  /** After `writeFeatures`: the mean forward variance, and the highest over the lowest and over the mean. */
  mean = 0;
  ratio = 1;
  peak = 1;
  readonly lengths: Float64Array;
  /** After `writeFeatures`: r to the powers 1 to 4, a row each. */
  readonly powers: Float64Array;
  private readonly momentWeights: Float64Array;
  private readonly lagWeights: Float64Array[];
  /** For the current feature, r times its slope in r. */
  private readonly logSlopes: Float64Array;

  constructor(expiry: number, curveTimes: readonly number[]) {
    const knots = [
      0,
      ...curveTimes
        .slice(0, -1)
        .filter((time) => time < expiry)
        .map((time) => time / expiry),
      1,
    ];
    const pieceCount = knots.length - 1;
    this.pieceCount = pieceCount;
    this.lengths = new Float64Array(pieceCount);
    this.momentWeights = new Float64Array(MOMENTS.length * pieceCount);
    this.powers = new Float64Array(4 * pieceCount);
    this.logSlopes = new Float64Array(pieceCount);
    for (let i = 0; i < pieceCount; i++) {
      this.lengths[i] = knots[i + 1] - knots[i];
      for (let m = 0; m < MOMENTS.length; m++) {
        const degree = MOMENTS[m][1];
        this.momentWeights[m * pieceCount + i] =
          integrateLegendre(degree, knots[i + 1]) - integrateLegendre(degree, knots[i]);
      }
    }
    this.lagWeights = LAGGED_INTEGRALS.map(([, rate]) => createLagWeights(this.lengths, rate));
  }

  /**
   * Reads the values from `vector[first]` on, and writes the features from `rows[column]` on. With a `stride`, their
   * slopes in entry j of the vector go `(1 + j) * stride` further.
   */
  writeFeatures(vector: Float64Array, curveOffset: number, rows: Float64Array, column: number, stride: number): void {
    const { pieceCount, lengths, powers, logSlopes } = this;
    let [mean, lowest, highest] = [0, Infinity, 0];
    for (let i = 0; i < pieceCount; i++) {
      const value = vector[curveOffset + i];
      mean += lengths[i] * value;
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    }
    this.mean = mean;
    this.ratio = highest / lowest;
    this.peak = highest / mean;
    for (let i = 0; i < pieceCount; i++) {
      const square = vector[curveOffset + i] / mean;
      const r = Math.sqrt(square);
      powers[i] = r;
      powers[pieceCount + i] = square;
      powers[2 * pieceCount + i] = r * square;
      powers[3 * pieceCount + i] = square * square;
    }
    for (let m = 0; m < countShapeFeatures(); m++) {
      const lag = m - MOMENTS.length;
      if (lag >= 0) for (let i = 0; i < pieceCount; i++) logSlopes[i] = 0;
      rows[column + m] =
        lag < 0
          ? this.computeMoment(m)
          : integrateLagged(this.lagWeights[lag], powers, LAGGED_INTEGRALS[lag][0], logSlopes, stride > 0 ? 1 : 0);
      if (stride > 0) this.writeSlopes(logSlopes, vector, curveOffset, rows, column + m, stride);
    }
  }

  /** Writes one feature's slopes in the curve's values, given r times its slope in r for each piece. */
  writeSlopes(
    logSlopes: Float64Array,
    vector: Float64Array,
    curveOffset: number,
    rows: Float64Array,
    column: number,
    stride: number,
  ): void {
    // A value moves its own r, and every r through the mean.
    let throughMean = 0;
    for (let i = 0; i < this.pieceCount; i++) throughMean += logSlopes[i];
    throughMean /= this.mean;
    for (let i = 0; i < this.pieceCount; i++) {
      const slope = logSlopes[i] / vector[curveOffset + i] - throughMean * this.lengths[i];
      rows[(1 + curveOffset + i) * stride + column] = 0.5 * slope;
    }
  }

  private computeMoment(m: number): number {
    const { pieceCount, powers, momentWeights } = this;
    const power = MOMENTS[m][0];
    let sum = 0;
    for (let i = 0; i < pieceCount; i++) {
      const term = momentWeights[m * pieceCount + i] * powers[(power - 1) * pieceCount + i];
      this.logSlopes[i] = power * term;
      sum += term;
    }
    return sum;
  }
}
