// The slow factor is discretised by collocation at Gauss-Hermite nodes, so a few lines of the first factor's grid
// resolve it. A model with one factor has one line. The constants in the counts were fitted on 60 smiles from the domain
// of the two-factor surrogate, and affect only the time to a tolerance.
import { computeEigensystem } from '@surr/kernel';
import { type FactorDiffusion, getExpiry } from '../../core/factor-diffusion.ts';

/** Of the normal density that places the nodes. The factor's own rises from 0 to 1. */
const NODE_DEVIATION = 0.8;

/** `records` has a `LINE` record for each line, each followed by its rows of the two matrices. The middle line is at 0. */
export interface SlowLines {
  readonly lineCount: number;
  readonly records: Float64Array;
}

/** An odd number, and 1 without a slow factor. */
export function countLines(factor: FactorDiffusion, resolution: number): number {
  const { slowFactor: slow } = factor;
  if (!slow) return 1;
  // The spot's correlation with the integrated variance. Near -1 or 1, high frequencies oscillate in the factors.
  const [a, b] = [factor.spread / factor.diffusion, slow.spread / slow.diffusion];
  const squaredCorrelation =
    (a * factor.correlation + b * slow.correlation) ** 2 / (a * a + b * b + 2 * a * b * slow.factorCorrelation);
  const oscillation =
    (Math.min(slow.spread, 1) * squaredCorrelation) /
    Math.sqrt(1.05 - squaredCorrelation) /
    (1 + slow.reversionRate * getExpiry(factor)) ** 0.3;
  return 1 + 2 * Math.ceil(resolution * (1.6 + 2.4 * slow.spread + 2.8 * (oscillation || 0)));
}

/** The steps a year that the explicit terms need: first for stability, then for the accuracy of the mixed derivative. */
export function getMinStepRate(factor: FactorDiffusion, resolution: number): number {
  const { slowFactor: slow } = factor;
  if (!slow) return 0;
  const coupling = Math.min(slow.spread, 1) * Math.max(slow.correlation ** 2, slow.factorCorrelation ** 2);
  const covariance = Math.abs(slow.factorCorrelation) * factor.spread * slow.spread;
  return (
    countLines(factor, resolution) * slow.diffusion ** 2 * (0.24 + 0.1 * coupling) +
    (8 * resolution * covariance * slow.diffusion) / Math.sqrt(getExpiry(factor))
  );
}

export function createSlowLines(factor: FactorDiffusion, resolution: number): SlowLines {
  const { slowFactor } = factor;
  if (!slowFactor) return { lineCount: 1, records: Float64Array.of(1, 0, 0, 0, 0) };
  const lineCount = countLines(factor, resolution);
  const { diffusion, correlation, factorCorrelation } = slowFactor;
  const nodes = computeHermiteRoots(lineCount).map((root) => root * NODE_DEVIATION);
  const slopes = createDifferentiationMatrix(nodes);
  const records = nodes.flatMap((y, line) => {
    const shape = slowFactor.getVolShape(y);
    const generator = nodes.map((_, column) => {
      const curvature = slopes[line].reduce((sum, slope, k) => sum + slope * slopes[k][column], 0);
      return 0.5 * diffusion * diffusion * curvature + slowFactor.getDrift(y) * slopes[line][column];
    });
    return [
      shape,
      correlation * shape,
      factorCorrelation,
      ...generator,
      ...slopes[line].map((slope) => diffusion * slope),
    ];
  });
  return { lineCount, records: Float64Array.from(records) };
}

const ROOT_CACHE = new Map<number, number[]>();

/** The ascending roots of the Hermite polynomial that is orthogonal under the standard normal density. */
function computeHermiteRoots(degree: number): number[] {
  return ROOT_CACHE.getOrInsertComputed(degree, () => {
    const jacobiMatrix = new Float64Array(degree * degree);
    for (let n = 1; n < degree; n++)
      jacobiMatrix[n * degree + n - 1] = jacobiMatrix[(n - 1) * degree + n] = Math.sqrt(n);
    return Array.from(computeEigensystem(jacobiMatrix, degree).values).sort((a, b) => a - b);
  });
}

/** Row i has each node's weight in the derivative, at node i, of the polynomial through all the nodes. */
function createDifferentiationMatrix(nodes: readonly number[]): number[][] {
  const products = nodes.map((x, i) =>
    nodes.reduce((product, other, k) => (k === i ? product : product * (x - other)), 1),
  );
  return nodes.map((x, i) =>
    nodes.map((other, k) =>
      k === i
        ? nodes.reduce((sum, node, j) => (j === i ? sum : sum + 1 / (x - node)), 0)
        : products[i] / (products[k] * (x - other)),
    ),
  );
}
