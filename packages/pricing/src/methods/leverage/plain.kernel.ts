import { composePlainKernels, type PlainKernels } from '../monte-carlo/integrators/plain-kernels.ts';
import { createLeveragedIntegrator } from './integrator.ts';
import { createParticleStep, type ParticleStep } from './particle-step.ts';
import { PLAIN_STEPPER } from './plain-stepper.ts';

export const kernels: PlainKernels & { readonly advanceParticles: ParticleStep } = {
  ...composePlainKernels(createLeveragedIntegrator(PLAIN_STEPPER)),
  advanceParticles: createParticleStep(PLAIN_STEPPER),
};
