import { createInputError } from '@surr/kernel';
import type { PlainDynamics } from '../../core/dynamics.ts';
import type { ModelDefinition } from '../../core/model.ts';
import type { VarianceProcess } from '../../core/variance-process.ts';
import type { TabulatedSurface } from '../local-vol/step-table.ts';
import type { LeverageEngine } from './engine.ts';

/** Throws unless the model's variance is Markov and its spot has no jumps. */
export function checkLeverageModel({ name, dynamics, loadVarianceProcess }: ModelDefinition): void {
  if (loadVarianceProcess || (dynamics && !('integrator' in dynamics))) return;
  const reason = `must have a stochastic variance with a finite Markov state, and a spot without jumps, to take a leverage function, and ${name} does not`;
  throw createInputError(RangeError, 'model', reason);
}

async function loadProcess(model: ModelDefinition, params: unknown, mixing: number): Promise<VarianceProcess> {
  if (model.loadVarianceProcess) return model.loadVarianceProcess(params, mixing);
  const { createPlainProcess } = await import('../../methods/leverage/plain-process.ts');
  return createPlainProcess(model, model.dynamics as PlainDynamics<unknown>, params, mixing);
}

/** The arguments are not checked: `model` has passed `checkLeverageModel`, and `mixing` is from 0 to 1. */
export async function loadLeverageEngine(
  surface: TabulatedSurface,
  model: ModelDefinition,
  params: unknown,
  mixing: number,
): Promise<LeverageEngine> {
  const [{ createLeverageEngine }, process] = await Promise.all([
    import('./engine.ts'),
    loadProcess(model, params, mixing),
  ]);
  return createLeverageEngine(model.name, { surface, process });
}
