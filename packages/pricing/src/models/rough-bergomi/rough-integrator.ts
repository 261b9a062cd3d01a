// Rough Bergomi. Each step's integrals are replaced by their means given the Brownian increments, its own included. The
// path inside a step is never drawn: its variance stays in Black's formula. That has a sixth of the bias of freezing
// the vol at the start of the step, and less noise.

import { type Int, lanes } from '@surr/kernel';
import type { Integrator } from '../../core/integrator.ts';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { visitLevels } from '../../methods/monte-carlo/integrators/levels.ts';
import { CELL, GROUP, MODEL } from './rough-fields.ts';

/** For a tile that keeps its state. */
export const integrateRoughPaths: Integrator = (tile, report) => {
  const { table, stepCount, motions, state } = tile;
  const rho = table[MODEL.rho];
  const historyCount = table[MODEL.historyCount] | 0;
  const totalCount = historyCount + stepCount;
  const getEndVariance = (path: Int, normal: number): number => {
    let logVariance = table[MODEL.endOffset] + table[MODEL.endDeviation] * normal;
    for (let i = 0; i < totalCount; i++) logVariance += table[i + MODEL.size] * state[path + i * TILE_SIZE];
    return Math.exp(logVariance);
  };

  let cells = table.subarray(MODEL.size + totalCount);
  visitLevels(tile, (level) => {
    const count = stepCount >> level;
    const paddedCount = (count + (GROUP.length - 1)) & -GROUP.length;
    const earlierCount = historyCount >> level;
    const history = state.subarray(level * (table[MODEL.levelRowCount] | 0) * TILE_SIZE);
    const increments = history.subarray(earlierCount * TILE_SIZE);
    const weights = cells.subarray(paddedCount * CELL.size);
    for (let j = 0; j < count; j++) {
      const [start, end] = [j, j + 1].map((node) => motions.subarray((node << level) * TILE_SIZE));
      for (const path of lanes(0, TILE_SIZE, 4)) increments[path + j * TILE_SIZE] = end[path] - start[path];
    }
    for (const path of lanes(0, TILE_SIZE, 2)) {
      let drive = 0;
      let variance = 0;
      let explained = 0;
      for (let first = 0; first < count; first += GROUP.length) {
        const groupWeights = weights.subarray(first * (earlierCount + paddedCount));
        const logFactors = convolveGroup(groupWeights, history, path, earlierCount + first);
        for (const k of GROUP) {
          const cell = cells.subarray((first + k) * CELL.size);
          const factor = Math.exp(logFactors[k] + cell[CELL.logOffset]);
          drive += cell[CELL.loading] * factor * (increments[path + (first + k) * TILE_SIZE] - cell[CELL.ownDrift]);
          variance += cell[CELL.varianceWeight] * (factor * factor);
          explained += cell[CELL.explainedWeight] * (factor * factor);
        }
      }
      report(level, path, {
        logForward: rho * (drive - 0.5 * rho * explained),
        totalVariance: variance - rho * rho * explained,
        diffusionVariance: variance,
        varianceSlope: table[MODEL.varianceSlope + level] * Math.sqrt(variance),
        getEndVariance: (normal) => getEndVariance(path, normal),
      });
    }
    cells = weights.subarray(paddedCount * (earlierCount + paddedCount));
  });
};

/** The sums of a group's steps over the `earlierCount` increments before it and its own. */
function convolveGroup(
  groupWeights: Float32Array,
  allIncrements: Float32Array,
  path: Int,
  earlierCount: Int,
): number[] {
  const sums = GROUP.map(() => 0);
  let weights = groupWeights;
  let increments = allIncrements;
  for (let i = 0; i < earlierCount; i++) {
    const increment = increments[path];
    for (const k of GROUP) sums[k] += weights[k] * increment;
    weights = weights.subarray(GROUP.length);
    increments = increments.subarray(TILE_SIZE);
  }
  for (const k of GROUP) {
    for (const i of GROUP.slice(0, k + 1)) sums[k] += weights[k + i * GROUP.length] * increments[path + i * TILE_SIZE];
  }
  return sums;
}
