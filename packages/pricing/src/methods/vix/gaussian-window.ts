// What the models share whose forward variance is a function of a Gaussian state.
import { createGaussLegendreRule, type QuadratureRule } from '../quadrature/gauss-legendre.ts';

/** A rule for the mean over a window. `lags` are in years from its start, and `weights` add up to 1. */
export interface WindowRule {
  readonly lags: readonly number[];
  readonly weights: readonly number[];
}

/** As fractions of the window. Fast factors and rough kernels vary most at its start. */
const PANEL_ENDS = [0, 1 / 64, 1 / 16, 1 / 4, 1];
const POWER_ITERATION_COUNT = 3;
let panelRule: QuadratureRule | undefined;

/** A panel also ends at each of `knots`, which are the times at which the model's curves step. */
export function createWindowRule(expiry: number, window: number, knots: ArrayLike<number>): WindowRule {
  panelRule ??= createGaussLegendreRule(4);
  const knotEnds = Array.from(knots, (time) => (time - expiry) / window).filter((end) => end > 0 && end < 1);
  const ends = [...PANEL_ENDS, ...knotEnds].sort((a, b) => a - b);
  const [lags, weights]: number[][] = [[], []];
  for (let panel = 1; panel < ends.length; panel++) {
    const width = ends[panel] - ends[panel - 1];
    for (const [node, position] of panelRule.nodes.entries()) {
      lags.push(window * (ends[panel - 1] + width * position));
      weights.push(width * panelRule.weights[node]);
    }
  }
  return { lags, weights };
}

/**
 * Each of `loadings` gives a Gaussian in terms of independent normals. Returns their loadings on two normals: the first
 * carries all of their weighted sum, and the second most of the rest. With two normals or fewer nothing is lost.
 */
export function projectLoadings(
  loadings: readonly (readonly number[])[],
  weights: readonly number[],
): [number[], number[]] {
  const projectAll = (
    vectors: readonly (readonly number[])[],
    coefficients: readonly number[],
  ): [number[], number[]] => {
    const direction = vectors[0].map((_, k) =>
      vectors.reduce((sum, vector, i) => sum + coefficients[i] * vector[k], 0),
    );
    const norm = Math.hypot(...direction) || 1;
    const unit = direction.map((entry) => entry / norm);
    return [vectors.map((vector) => vector.reduce((sum, entry, k) => sum + entry * unit[k], 0)), unit];
  };
  const [first, direction] = projectAll(loadings, weights);
  const remainders = loadings.map((vector, i) => vector.map((entry, k) => entry - first[i] * direction[k]));
  // The start of the window differs most from the mean.
  let second = weights.map((_, i) => Number(i === 0));
  for (let iteration = direction.length > 2 ? POWER_ITERATION_COUNT : 1; iteration > 0; iteration--) {
    [second] = projectAll(
      remainders,
      second.map((loading, i) => loading * weights[i]),
    );
  }
  return [first, second];
}

/** Two correlated factors in terms of independent normals: the rows of the Cholesky factor of their covariance. */
export function factorCovariance(first: number, cross: number, second: number): [number[], number[]] {
  const shared = first > 0 ? cross / Math.sqrt(first) : 0;
  return [
    [Math.sqrt(first), 0],
    [shared, Math.sqrt(Math.max(second - shared * shared, 0))],
  ];
}
