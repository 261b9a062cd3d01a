import { composeLeverageKernels, type LeverageKernels } from '../../methods/leverage/compose-kernels.ts';
import { createLognormalStepper } from './variance-stepper.ts';

export const webgpu = true;
export const kernels: LeverageKernels = composeLeverageKernels(createLognormalStepper([0]));
