import { isInputError } from '@surr/kernel';
import type { Engine, Evaluation } from '../../core/engine.ts';
import { groupByExpiry } from '../../core/expiries.ts';
import { createVolModel } from '../../core/layout.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { checkPrepareOptions } from '../../core/prepare-options.ts';
import { Status } from '../../core/status.ts';
import { checkModelDevice, listAccelerators } from './integrators/simulator.ts';
import { checkMonteCarloOptions, getMonteCarloVols } from './vols.ts';

/** The approximate path count that brings an equity smile to one basis point. The error falls like paths^(-2/3). */
const BASIS_POINT_PATH_COUNT = 32_768;
const MAX_COMMON_PATH_COUNT = 4_194_304;

/** Implied vols by Monte Carlo. */
export function createMonteCarloEngine<Params>(definition: ModelDefinition<Params>): Engine<Params> {
  const model = createVolModel(definition);
  return {
    name: `${model.name} Monte Carlo`,
    model,
    capabilities: { sampling: true, devices: listAccelerators(definition) },
    prepare(contracts, prepareOptions) {
      const {
        tolerance = 1e-4,
        seed,
        commonRandomNumbers,
        maxWork,
        device,
        signal,
        onProgress,
      } = checkPrepareOptions(prepareOptions);
      const { count: contractCount } = groupByExpiry(contracts);
      const layout = model.layout(contracts);
      const commonPathCount = Math.min(
        Math.ceil(BASIS_POINT_PATH_COUNT * (1e-4 / tolerance) ** 1.5),
        MAX_COMMON_PATH_COUNT,
      );
      const options = checkMonteCarloOptions({
        tolerance,
        seed,
        maxWork,
        device,
        signal,
        onProgress,
        paths: commonRandomNumbers ? commonPathCount : undefined,
      });
      checkModelDevice(definition, options.device);
      // The first entry is kept, since a search explains its first start after it has tried many others.
      const failureMessages = new Map<string, string>();
      return {
        noise: 1e-6,
        async evaluate(vector): Promise<Evaluation> {
          const key = vector.join();
          for (const staleKey of [...failureMessages.keys()].slice(1)) failureMessages.delete(staleKey);
          try {
            const { vols, status, stdErrors, error, work } = await getMonteCarloVols(
              definition,
              layout.toParams(vector),
              contracts,
              options,
            );
            const failedIndex = status.findIndex((code) => code !== Status.ok);
            if (failedIndex >= 0)
              failureMessages.set(key, `contract ${failedIndex} is too far from the money for the paths to resolve`);
            return { values: vols, status, stdErrors, error, work };
          } catch (error) {
            // The contracts and options were checked above, so an input error concerns the parameters.
            if (!isInputError(error)) throw error;
            failureMessages.set(key, error.message);
            const values = new Float64Array(contractCount).fill(Number.NaN);
            return { values, status: new Uint8Array(contractCount).fill(Status.outsideDomain) };
          }
        },
        explain: (vector) => failureMessages.get(vector.join()),
      };
    },
  };
}
