import type { SimulationKernels } from '../../core/integrator.ts';
import { composeKernels } from '../../methods/monte-carlo/compose-kernels.ts';
import { integrateHestonPaths } from './integrator.ts';

export const webgpu = true;
export const kernels: SimulationKernels = composeKernels(integrateHestonPaths);
