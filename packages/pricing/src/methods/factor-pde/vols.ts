import type { VolContracts } from '../../core/engine.ts';
import type { ModelDefinition } from '../../core/model.ts';
import {
  checkMonteCarloOptions,
  getMonteCarloVols,
  type MonteCarloOptions,
  type MonteCarloVols,
} from '../monte-carlo/vols.ts';
import { hasFactorDiffusion, solveSurface } from './surface.ts';

/** Implied vols by the factor PDE if the model has one and the options do not ask for paths, else by Monte Carlo. */
export async function getFactorVols<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  contracts: VolContracts,
  options: MonteCarloOptions = {},
): Promise<MonteCarloVols> {
  if (!hasFactorDiffusion(model)) return getMonteCarloVols(model, params, contracts, options);
  const checked = checkMonteCarloOptions(options);
  if (checked.paths !== undefined || checked.device !== 'cpu')
    return getMonteCarloVols(model, params, contracts, options);
  return solveSurface(model, params, contracts, checked, (unresolved) =>
    getMonteCarloVols(
      model,
      params,
      unresolved,
      unresolved === contracts ? options : { ...options, onProgress: undefined },
    ),
  );
}
