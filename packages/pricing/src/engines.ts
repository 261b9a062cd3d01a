// Chooses a method for a model by its capabilities.
import { createInputError } from '@surr/kernel';
import { getModel, type ModelSource, type ParamsOf } from './catalog.ts';
import type { Engine, VolContracts } from './core/engine.ts';
import type { ModelDefinition } from './core/model.ts';
import { createCosEngine, getCosVols } from './methods/cos/vols.ts';
import { createFactorEngine } from './methods/factor-pde/engine.ts';
import { getFactorVols } from './methods/factor-pde/vols.ts';
import { checkMonteCarloOptions, type MonteCarloOptions, type MonteCarloVols } from './methods/monte-carlo/vols.ts';

/** Whether some method gives the model's implied vols. */
export function hasVolEngine({ characteristicFunction, dynamics }: ModelDefinition): boolean {
  return Boolean(characteristicFunction ?? dynamics);
}

/** The model's reference engine of implied vols: the COS method, else the factor PDE, else Monte Carlo. */
export function createEngine<Source extends ModelSource | (string & {})>(source: Source): Engine<ParamsOf<Source>> {
  const model = getModel(source);
  if (!hasVolEngine(model)) {
    const reason = `must have a characteristic function or dynamics, and ${model.name} has neither`;
    throw createInputError(RangeError, 'model', reason);
  }
  return model.characteristicFunction ? createCosEngine(model) : createFactorEngine(model);
}

/** Implied vols by the method of `createEngine`. The options are Monte Carlo's; the COS method is within 1e-7. */
export async function getModelVols<Source extends ModelSource>(
  source: Source,
  params: ParamsOf<Source>,
  contracts: VolContracts,
  options: MonteCarloOptions = {},
): Promise<Pick<MonteCarloVols, 'vols' | 'stdErrors' | 'status'>> {
  const model = getModel(source);
  if (!model.characteristicFunction) return getFactorVols(model, params, contracts, options);
  checkMonteCarloOptions(options).signal?.throwIfAborted();
  const { vols, status } = getCosVols(model, params, contracts);
  return { vols, status, stdErrors: new Float64Array(vols.length) };
}
