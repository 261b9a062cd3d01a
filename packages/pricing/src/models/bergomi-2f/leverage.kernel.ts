import { composeLeverageKernels, type LeverageKernels } from '../../methods/leverage/compose-kernels.ts';
import { createLognormalStepper } from '../bergomi/variance-stepper.ts';

export const webgpu = true;
export const kernels: LeverageKernels = composeLeverageKernels(createLognormalStepper([0, 1]));
