import type { SimulationKernels } from '../../core/integrator.ts';
import type { VarianceStepper } from '../../core/variance-process.ts';
import { composeKernels } from '../monte-carlo/compose-kernels.ts';
import { createLeveragedIntegrator } from './integrator.ts';
import { createParticleStep, type ParticleStep } from './particle-step.ts';

export type LeverageKernels = SimulationKernels & { readonly advanceParticles: ParticleStep };

/** The kernels that simulate a model with leverage, and the one that calibrates it. */
export function composeLeverageKernels(stepper: VarianceStepper): LeverageKernels {
  const { sumBlackTerms, advanceSpots, recordPaths } = composeKernels(createLeveragedIntegrator(stepper));
  return { sumBlackTerms, advanceSpots, recordPaths, advanceParticles: createParticleStep(stepper) };
}
