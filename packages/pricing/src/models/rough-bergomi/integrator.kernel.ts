import type { SimulationKernels } from '../../core/integrator.ts';
import { composeKernels } from '../../methods/monte-carlo/compose-kernels.ts';
import { CONTROLLED_BLACK_ESTIMATOR } from '../../methods/monte-carlo/estimators/black-terms.ts';
import { integrateRoughPaths } from './rough-integrator.ts';
import { integrateUniformGrid } from './uniform-integrator.ts';

export const webgpu = true;
export const kernels: SimulationKernels = composeKernels((tile, report) => {
  if (tile.keepsState) integrateRoughPaths(tile, report);
  else integrateUniformGrid(tile, report);
}, CONTROLLED_BLACK_ESTIMATOR);
