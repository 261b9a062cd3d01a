// Least squares for a payoff's mean given the spot at one node, as a piecewise linear function. That function is a
// portfolio of calls, so its delta and gamma are known from theirs.
import { factorCholesky, normalCdf, solveCholesky } from '@surr/kernel';
import { findIntervalEnd } from '../../../market/rate-curve.ts';
import type { CallGreeks } from '../../finite-difference/call-greeks.ts';
import { TILE_SIZE } from '../batch.ts';
import { REPLICATE_COUNT } from './price-control.ts';

/** Hat functions of the spot over its forward. The outer two cells extend without limit. */
export interface HatBasis extends Readonly<Record<'delta' | 'gamma', Float64Array>> {
  readonly knots: Float64Array;
}

/** One number for each replicate. Derivatives are in the initial spot over its forward. */
export type ReplicateGreeks = Readonly<Record<'price' | 'delta' | 'gamma', number[]>>;

/** The knots' quantiles, as normal scores. */
const KNOT_SCORES = [-3.2, -2.7, -2.3, -1.9, -1.5, -1.1, -0.7, -0.35, 0, 0.35, 0.7, 1.1, 1.5, 1.9, 2.3, 2.8];
/** The weight, in paths, of a prior that each knot is in line with its neighbors. It settles cells without paths. */
const PRIOR_WEIGHT = 0.01;

export function createHatBasis(strikes: Float64Array, calls: CallGreeks): HatBasis {
  const { price } = calls;
  const getCdf = (i: number): number => 1 + (price[i + 1] - price[i - 1]) / (strikes[i + 1] - strikes[i - 1]);
  const indices: number[] = [];
  for (let i = 1, knot = 0; i < strikes.length - 1 && knot < KNOT_SCORES.length; i++) {
    if (getCdf(i) < normalCdf(KNOT_SCORES[knot])) continue;
    indices.push(i);
    knot++;
  }
  const knots = Float64Array.from(indices, (i) => strikes[i]);
  const combineCalls = (values: Float64Array, spotValue: number): Float64Array => {
    const atKnots = [spotValue, ...indices.slice(1, -1).map((i) => values[i]), 0];
    const getSpread = (cell: number): number =>
      cell < 0 || cell === knots.length - 1 ? 0 : (atKnots[cell] - atKnots[cell + 1]) / (knots[cell + 1] - knots[cell]);
    return knots.map((_, knot) => getSpread(knot - 1) - getSpread(knot));
  };
  return { knots, delta: combineCalls(calls.delta, 1), gamma: combineCalls(calls.gamma, 0) };
}

/** The normal equations of any number of payoffs on the same paths, summed by replicate. */
export class SpotRegression {
  private readonly basis: HatBasis;
  /** The tridiagonal Gram matrix of each replicate. */
  private readonly diagonals: Float64Array;
  private readonly offDiagonals: Float64Array;
  /** For each path of the current tile: its cell's index in the sums, and its weighted hats at both ends of that cell. */
  private readonly cells = new Int32Array(TILE_SIZE);
  private readonly leftHats = new Float64Array(TILE_SIZE);
  private readonly rightHats = new Float64Array(TILE_SIZE);
  private factor?: Float64Array;

  constructor(basis: HatBasis) {
    this.basis = basis;
    this.diagonals = this.createSums();
    this.offDiagonals = this.createSums();
  }

  /** A right-hand side for each replicate. */
  createSums(): Float64Array {
    return new Float64Array(REPLICATE_COUNT * this.basis.knots.length);
  }

  addTile(replicate: number, logSpots: Float32Array, weights: Float32Array): void {
    const { knots } = this.basis;
    for (let path = 0; path < TILE_SIZE; path++) {
      const spot = Math.exp(logSpots[path]);
      const end = findIntervalEnd(knots, spot);
      const fraction = (spot - knots[end - 1]) / (knots[end] - knots[end - 1]);
      const cell = replicate * knots.length + end - 1;
      const left = weights[path] * (1 - fraction);
      const right = weights[path] * fraction;
      this.cells[path] = cell;
      this.leftHats[path] = left;
      this.rightHats[path] = right;
      this.diagonals[cell] += left * (1 - fraction);
      this.diagonals[cell + 1] += right * fraction;
      this.offDiagonals[cell] += left * fraction;
    }
  }

  /** Adds the payoffs of the latest tile, which start at `offset` in `values`. */
  addValues(sums: Float64Array, values: Float32Array, offset: number): void {
    const { cells, leftHats, rightHats } = this;
    for (let path = 0; path < TILE_SIZE; path++) {
      sums[cells[path]] += leftHats[path] * values[offset + path];
      sums[cells[path] + 1] += rightHats[path] * values[offset + path];
    }
  }

  /** The fit pools the replicates. Each one's estimate adds the first-order effect of its own residuals. */
  estimateGreeks(sums: Float64Array): ReplicateGreeks {
    const { basis, diagonals, offDiagonals } = this;
    const size = basis.knots.length;
    const [coefficients, deltaWeights, gammaWeights] = [this.poolSums(sums), basis.delta, basis.gamma].map((values) =>
      this.solveSystem(values),
    );
    const [price, delta, gamma]: number[][] = [[], [], []];
    for (let first = 0; first < sums.length; first += size) {
      let [weightSum, valueSum, deltaSum, gammaSum] = [0, 0, 0, 0];
      for (let knot = 0, i = first; knot < size; knot++, i++) {
        let residual = sums[i] - diagonals[i] * coefficients[knot];
        if (knot > 0) residual -= offDiagonals[i - 1] * coefficients[knot - 1];
        if (knot < size - 1) residual -= offDiagonals[i] * coefficients[knot + 1];
        weightSum += diagonals[i] + 2 * offDiagonals[i];
        valueSum += sums[i];
        deltaSum += basis.delta[knot] * coefficients[knot] + REPLICATE_COUNT * deltaWeights[knot] * residual;
        gammaSum += basis.gamma[knot] * coefficients[knot] + REPLICATE_COUNT * gammaWeights[knot] * residual;
      }
      price.push(valueSum / weightSum);
      delta.push(deltaSum);
      gamma.push(gammaSum);
    }
    return { price, delta, gamma };
  }

  private poolSums(sums: Float64Array): Float64Array {
    const pooled = new Float64Array(this.basis.knots.length);
    for (let i = 0; i < sums.length; i++) pooled[i % pooled.length] += sums[i];
    return pooled;
  }

  private solveSystem(values: Float64Array): Float64Array {
    this.factor ??= this.factorGramMatrix();
    const solution = values.slice();
    solveCholesky(this.factor, solution);
    return solution;
  }

  private factorGramMatrix(): Float64Array {
    const { knots } = this.basis;
    const size = knots.length;
    const [diagonal, offDiagonal] = [this.diagonals, this.offDiagonals].map((sums) => this.poolSums(sums));
    const matrix = new Float64Array(size * size);
    for (let knot = 0; knot < size; knot++) {
      matrix[knot * (size + 1)] += diagonal[knot];
      if (knot > 0) matrix[knot * (size + 1) - 1] += offDiagonal[knot - 1];
      if (knot < 2) continue;
      const fraction = (knots[knot - 1] - knots[knot - 2]) / (knots[knot] - knots[knot - 2]);
      const kink = [fraction, -1, 1 - fraction];
      for (const [i, a] of kink.entries()) {
        for (const [j, b] of kink.entries()) matrix[(knot - i) * size + knot - j] += PRIOR_WEIGHT * a * b;
      }
    }
    // Paths that overflow give Greeks of NaN, as they do a price.
    return factorCholesky(matrix, size) ? matrix : matrix.fill(Number.NaN);
  }
}
