// With a constant vol the spot's growth is lognormal, and needs no steps. The table has the interval's total variance
// and the variance per year.
import { lanes } from '@surr/kernel';
import type { SimulationKernels } from '../../core/integrator.ts';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { composeKernels } from '../../methods/monte-carlo/compose-kernels.ts';

export const webgpu = true;
export const kernels: SimulationKernels = composeKernels(({ table, levels }, report) => {
  const [totalVariance, variance] = [table[0], table[1]];
  for (const path of lanes(0, TILE_SIZE)) {
    for (const level of levels) {
      const spot = { logForward: 0, totalVariance, diffusionVariance: totalVariance, getEndVariance: () => variance };
      report(level, path, spot);
    }
  }
});
