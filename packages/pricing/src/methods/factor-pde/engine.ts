import { isInputError } from '@surr/kernel';
import type { Engine, Evaluation } from '../../core/engine.ts';
import { groupByExpiry } from '../../core/expiries.ts';
import { getCurveTimes } from '../../core/layout.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { Status } from '../../core/status.ts';
import { createMonteCarloEngine } from '../monte-carlo/engine.ts';
import { hasFactorDiffusion, solveSurface } from './surface.ts';

/** Implied vols by the factor PDE. A model without one, a device, and unresolved contracts use Monte Carlo. */
export function createFactorEngine<Params>(definition: ModelDefinition<Params>): Engine<Params> {
  const simulation = createMonteCarloEngine(definition);
  if (!hasFactorDiffusion(definition)) return simulation;
  return {
    ...simulation,
    name: `${definition.name} PDE`,
    prepare(contracts, options = {}) {
      // This also checks the contracts and the options.
      const simulated = simulation.prepare(contracts, options);
      const { tolerance = 1e-4, device = 'cpu', maxWork, signal } = options;
      if (device !== 'cpu') return simulated;
      const layout = simulation.model.layout(contracts);
      const { count, groups } = groupByExpiry(contracts);
      const curve = { times: getCurveTimes(contracts, groups) };
      // The first entry is kept, since a search explains its first start after it has tried many others.
      const explanations = new Map<string, string | undefined>();
      return {
        noise: simulated.noise,
        async evaluate(vector): Promise<Evaluation> {
          for (const staleKey of [...explanations.keys()].slice(1)) explanations.delete(staleKey);
          try {
            const { vols, status, stdErrors, error, work } = await solveSurface(
              definition,
              layout.toParams(vector),
              contracts,
              { tolerance, maxWork, signal },
              async (unresolved) => {
                const { count: unresolvedCount } = groupByExpiry(unresolved);
                if (options.skipUnresolved && unresolvedCount < count) {
                  const vols = new Float64Array(unresolvedCount).fill(Number.NaN);
                  const status = new Uint8Array(unresolvedCount).fill(Status.undetermined);
                  return { vols, status, stdErrors: vols, error: 0, effort: [] };
                }
                const prepared = simulation.prepare({ ...unresolved, curve }, options);
                const { values, status, stdErrors = values, error = 0, work } = await prepared.evaluate(vector, false);
                explanations.set(vector.join(), prepared.explain?.(vector));
                return { vols: values, status, stdErrors, error, work, effort: [] };
              },
            );
            const failedIndex = status.indexOf(Status.undetermined);
            if (failedIndex >= 0) {
              explanations.set(vector.join(), `contract ${failedIndex} is too far from the money to resolve`);
            }
            return { values: vols, status, stdErrors, error, work };
          } catch (error) {
            // Invalid parameters: Monte Carlo gives each contract a status, and keeps the reason.
            if (!isInputError(error)) throw error;
            return simulated.evaluate(vector, false);
          }
        },
        explain: (vector) => explanations.get(vector.join()) ?? simulated.explain?.(vector),
      };
    },
  };
}
