// The scheme of `integrateRoughPaths` from time 0 on a uniform grid, where a weight depends on its lag alone. The
// convolution takes the sums and the differences of pairs of increments apart, which gives at no extra cost each step's
// mean given the sums: that is, given the next coarser level.
import { type Int, lanes } from '@surr/kernel';
import type { Integrator } from '../../core/integrator.ts';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { CELL, GROUP, MEAN_CELL, MODEL } from './rough-fields.ts';

export const integrateUniformGrid: Integrator = ({ table, stepCount, motions, state: pairs, levels }, report) => {
  const rho = table[MODEL.rho];
  let cells = table.subarray(MODEL.size);
  for (const level of levels) {
    const count = stepCount >> level;
    const meanCells = cells.subarray(count * CELL.size);
    for (let j = 0; j < count; j += 2) {
      const [start, middle, end] = [j, j + 1, j + 2].map((node) => motions.subarray((node << level) * TILE_SIZE));
      for (const path of lanes(0, TILE_SIZE, 4)) {
        pairs[path + j * TILE_SIZE] = 0.5 * (end[path] - start[path]);
        pairs[path + (j + 1) * TILE_SIZE] = middle[path] - 0.5 * (start[path] + end[path]);
      }
    }
    for (const path of lanes(0, TILE_SIZE, 2)) {
      // The drive, the variance and its explained part; and the same given the sums.
      const [integrals, meanIntegrals] = [0, 1].map(() => [0, 0, 0]);
      for (let first = 0; first < count; first += GROUP.length) {
        const fromSums = convolvePairs(meanCells.subarray(MEAN_CELL.sumWeight), pairs, path, first);
        const fromDifferences = convolvePairs(
          meanCells.subarray(MEAN_CELL.differenceWeight),
          pairs.subarray(TILE_SIZE),
          path,
          first,
        );
        for (const k of GROUP) {
          const cell = cells.subarray((first + k) * CELL.size);
          const meanCell = meanCells.subarray((first + k) * MEAN_CELL.size);
          const addStep = (sums: number[], factor: number, noise: number, square: number): void => {
            sums[0] += cell[CELL.loading] * factor * noise;
            sums[1] += cell[CELL.varianceWeight] * square;
            sums[2] += cell[CELL.explainedWeight] * square;
          };
          const [halfSum, halfDifference] = [0, 1].map((row) => pairs[path + (first + (k & 2) + row) * TILE_SIZE]);
          const increment = k % 2 === 0 ? halfSum + halfDifference : halfSum - halfDifference;
          const factor = Math.exp(fromSums[k] + fromDifferences[k] + cell[CELL.logOffset]);
          addStep(integrals, factor, increment - cell[CELL.ownDrift], factor * factor);
          const mean = Math.exp(fromSums[k] + meanCell[MEAN_CELL.logOffset]);
          addStep(
            meanIntegrals,
            mean,
            halfSum - meanCell[MEAN_CELL.ownDrift],
            meanCell[MEAN_CELL.convexity] * mean * mean,
          );
        }
      }
      const getMoments = ([drive, variance, explained]: number[]): { logForward: number; totalVariance: number } => ({
        logForward: rho * (drive - 0.5 * rho * explained),
        totalVariance: variance - rho * rho * explained,
      });
      const { logForward, totalVariance } = getMoments(integrals);
      report(level, path, {
        logForward,
        totalVariance,
        diffusionVariance: integrals[1],
        innovation: getMoments(integrals.map((integral, i) => integral - meanIntegrals[i])),
        // No estimator of smiles reads it.
        getEndVariance: () => Number.NaN,
      });
    }
    cells = meanCells.subarray(count * MEAN_CELL.size);
  }
};

/** For each step of the group at step `first`: the weights, by lag, against every second row of `pairs` up to its own. */
function convolvePairs(weights: Float32Array, pairs: Float32Array, path: Int, first: Int): number[] {
  const sums = GROUP.map(() => 0);
  let lagWeights = weights.subarray(first * MEAN_CELL.size);
  let rows = pairs;
  for (let j = 0; j <= first; j += 2) {
    const value = rows[path];
    for (const k of GROUP) sums[k] += lagWeights[k * MEAN_CELL.size] * value;
    lagWeights = lagWeights.subarray(-2 * MEAN_CELL.size);
    rows = rows.subarray(2 * TILE_SIZE);
  }
  for (const k of GROUP.slice(2)) sums[k] += weights[(k - 2) * MEAN_CELL.size] * rows[path];
  return sums;
}
