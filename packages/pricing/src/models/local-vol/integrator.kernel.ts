// Milstein's scheme for the log spot, with the local vol interpolated linearly in a table for each step.

import { lanes } from '@surr/kernel';
import type { SimulationKernels } from '../../core/integrator.ts';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { composeKernels } from '../../methods/monte-carlo/compose-kernels.ts';
import { visitLevels } from '../../methods/monte-carlo/integrators/levels.ts';
import { interpolateDeviation, STEP } from '../../methods/monte-carlo/integrators/spot-table.ts';

/** Bounds the slope of a step's deviation in the log spot, beyond which Milstein's term would outgrow the step itself. */
const MAX_SLOPE = 0.5;

export const webgpu = true;
/** The state is ln(spot / forward) on each level. */
export const kernels: SimulationKernels = composeKernels((tile, report) => {
  const { table, stepCount, motions, state, keepsState } = tile;
  let levelSteps = table;
  visitLevels(tile, (level) => {
    const count = stepCount >> level;
    const stride = TILE_SIZE << level;
    for (const path of lanes(0, TILE_SIZE, 4)) {
      const start = keepsState ? state[path + level * TILE_SIZE] : 0;
      let logSpot = start;
      let diffusionVariance = 0;
      let varianceSlope = 0;
      let deviation = 0;
      let normal = 0;
      for (let j = 0; j < count; j++) {
        const step = levelSteps.subarray(j * STEP.size);
        const local = interpolateDeviation(step, logSpot);
        deviation = local.deviation;
        normal = step[STEP.inverseDeviation] * (motions[path + (j + 1) * stride] - motions[path + j * stride]);
        const slope = Math.min(Math.max(local.slope, -MAX_SLOPE), MAX_SLOPE);
        logSpot += deviation * (normal + 0.5 * (slope * (normal * normal - 1) - deviation));
        diffusionVariance += deviation * deviation;
        varianceSlope += 2 * deviation * slope;
      }
      if (keepsState) state[path + level * TILE_SIZE] = logSpot;
      const totalVariance = deviation * deviation;
      const lastStep = levelSteps.subarray((count - 1) * STEP.size);
      report(level, path, {
        logForward: logSpot - start - deviation * normal + 0.5 * totalVariance,
        totalVariance,
        diffusionVariance,
        varianceSlope,
        normal,
        getEndVariance: () =>
          (interpolateDeviation(lastStep, logSpot).deviation * lastStep[STEP.inverseDeviation]) ** 2,
      });
    }
    levelSteps = levelSteps.subarray(count * STEP.size);
  });
});
