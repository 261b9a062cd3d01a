import { broadcastColumn, createPacer } from '@surr/kernel';
import type { VolContracts } from '../../core/engine.ts';
import { groupByExpiry } from '../../core/expiries.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { checkParams } from '../../core/parameters.ts';
import { Status } from '../../core/status.ts';
import type { MonteCarloOptions, MonteCarloVols } from '../monte-carlo/vols.ts';
import { estimateMinWork, solveSmile } from './smile.ts';

type SimulatedVols = Omit<MonteCarloVols, 'converged'>;

type FactorModel<Params> = ModelDefinition<Params> & Required<Pick<ModelDefinition<Params>, 'createFactorDiffusion'>>;

export function hasFactorDiffusion<Params>(model: ModelDefinition<Params>): model is FactorModel<Params> {
  return model.createFactorDiffusion !== undefined;
}

/**
 * Solves each expiry's PDE. If the model has dynamics, `simulate` then gets the contracts that remain unresolved, or all of them
 * if `maxWork` does not cover the coarsest grids.
 */
export async function solveSurface<Params>(
  model: FactorModel<Params>,
  params: Params,
  contracts: VolContracts,
  { tolerance, maxWork = Infinity, signal, onProgress }: MonteCarloOptions & { tolerance: number },
  simulate: (contracts: VolContracts) => Promise<SimulatedVols>,
): Promise<MonteCarloVols> {
  checkParams(model, params);
  const { count, groups } = groupByExpiry(contracts);
  const [vols, stdErrors, errors] = [0, 1, 2].map(() => new Float64Array(count));
  const status = new Uint8Array(count).fill(Status.ok);
  const effort: MonteCarloVols['effort'][number][] = [];
  const pause = createPacer(signal);
  const factors = groups.map(({ expiry }) => model.createFactorDiffusion(params, expiry, tolerance));
  const minWorks = factors.map((factor) => estimateMinWork(factor, tolerance));
  const minWork = minWorks.reduce((sum, value) => sum + value, 0);
  // With one factor, no simulation is cheaper than the coarsest grids.
  if (minWork > maxWork && model.dynamics && factors.some(({ slowFactor }) => slowFactor)) {
    const simulated = await simulate(contracts);
    return {
      ...simulated,
      converged: simulated.error <= tolerance && simulated.status.every((code) => code === Status.ok),
    };
  }
  let work = 0;
  for (const [index, { expiry, rows, logMoneyness }] of groups.entries()) {
    await pause();
    const limits = { tolerance, maxWork: (maxWork * minWorks[index]) / minWork };
    const smile = await solveSmile(factors[index], logMoneyness, limits, pause);
    for (const [k, row] of rows.entries()) [vols[row], errors[row]] = [smile.vols[k], smile.errors[k]];
    work += smile.work;
    effort.push({ expiry, paths: 0, steps: smile.stepCount });
    onProgress?.({ expiriesDone: effort.length, expiries: groups.length });
  }

  const unresolvedRows = [...vols.keys()].filter((row) => Number.isNaN(vols[row]));
  for (const row of unresolvedRows) status[row] = Status.undetermined;
  if (model.dynamics && unresolvedRows.length > 0) {
    const [expiry, moneyness] = [contracts.expiry, contracts.moneyness].map((values) => {
      const column = broadcastColumn(values, count);
      return unresolvedRows.map((row) => column[row]);
    });
    const simulated = await simulate({ expiry, moneyness });
    work += simulated.work ?? 0;
    for (const [i, row] of unresolvedRows.entries()) {
      [vols[row], stdErrors[row], status[row]] = [simulated.vols[i], simulated.stdErrors[i], simulated.status[i]];
      errors[row] = simulated.error;
    }
    for (const entry of simulated.effort) effort[effort.findIndex(({ expiry }) => expiry === entry.expiry)] = entry;
  }
  const pricedErrors = errors.filter((_, row) => status[row] === Status.ok);
  const error = Math.sqrt(
    pricedErrors.reduce((sum, value) => sum + value * value, 0) / Math.max(pricedErrors.length, 1),
  );
  return {
    vols,
    stdErrors,
    status,
    error,
    converged: error <= tolerance && pricedErrors.length === count,
    effort,
    work,
  };
}
