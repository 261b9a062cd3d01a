import { composeLeverageKernels, type LeverageKernels } from '../../methods/leverage/compose-kernels.ts';
import { QUINTIC_STEPPER } from './variance-stepper.ts';

export const webgpu = true;
export const kernels: LeverageKernels = composeLeverageKernels(QUINTIC_STEPPER);
