// Given their count, an interval's jumps sum to a normal, which joins the spot's own noise.
import type { Integrator } from '../../core/integrator.ts';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { getHestonTableSize, integrateHestonPaths } from '../heston/integrator.ts';

/** Follows Heston's table. The count is `minCount` plus that of the thresholds that the jump normal exceeds. */
export const JUMP = { compensator: 0, logMean: 1, variance: 2, minCount: 3, thresholdCount: 4, thresholds: 5 };

export const integrateBatesPaths: Integrator = (tile, report) => {
  const jumps = tile.table.subarray(getHestonTableSize());
  const thresholdCount = jumps[JUMP.thresholdCount] | 0;
  const normals = tile.motions.subarray((tile.stepCount + 1) * TILE_SIZE);
  integrateHestonPaths(tile, (level, path, spot) => {
    let count = jumps[JUMP.minCount];
    for (let i = 0; i < thresholdCount; i++) count += normals[path] > jumps[i + JUMP.thresholds] ? 1 : 0;
    report(level, path, {
      ...spot,
      logForward: spot.logForward + count * jumps[JUMP.logMean] - jumps[JUMP.compensator],
      totalVariance: spot.totalVariance + count * jumps[JUMP.variance],
    });
  });
};
