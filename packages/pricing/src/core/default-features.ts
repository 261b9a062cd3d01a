// A surrogate's inputs for a model that states no scale-free features: its parameters and the expiry.
import { createInputError, isInputError } from '@surr/kernel';
import { createLayout } from './layout.ts';
import type { ModelDefinition } from './model.ts';
import { listParameters } from './parameters.ts';
import type { SmileFeatures } from './smile-features.ts';

/** The vol that the network's outputs are relative to. */
const VOL_SCALE = 0.2;
const RESERVED_NAMES = ['expiry', 'deviation'];

/** The model's own features, or else its parameters over their starting region. `version` is the latest by default. */
export function getSmileFeatures<Params>(model: ModelDefinition<Params>, version?: number): SmileFeatures<Params> {
  return model.createSmileFeatures?.(version) ?? createDefaultFeatures(model);
}

function createDefaultFeatures<Params>(model: ModelDefinition<Params>): SmileFeatures<Params> {
  for (const [name, { kind, within }] of listParameters(model)) {
    if (kind !== 'curve' && !within && !RESERVED_NAMES.includes(name)) continue;
    const reason = `needs createSmileFeatures to be learned, since ${name} cannot be a coordinate of a fixed box`;
    throw createInputError(TypeError, 'model', reason);
  }
  const { parameters, toParams } = createLayout(model, []);
  const parameterCount = parameters.length;
  // The parameters are followed by ln(expiry), a constant gain, the total vol and the logarithm of the scale.
  const stride = parameterCount + 4;

  function isWithinConstraints(vector: Float64Array): boolean {
    try {
      model.checkConstraints?.(toParams(vector));
      return true;
    } catch (error) {
      if (isInputError(error)) return false;
      throw error;
    }
  }

  return {
    domain: {
      expiry: [14 / 365, 2.2, 'log'],
      ...Object.fromEntries(parameters.map(({ name, start, scale = 'linear' }) => [name, [...start, scale]])),
    },
    oversampledLow: [],
    featureCount: parameterCount + 3,
    gain: [parameterCount + 1],
    createParams: (point) => toParams(Float64Array.from(parameters, ({ name }) => point[name])),
    createSlice: (expiry) => ({
      parameterCount: parameterCount,
      writeFeatures(vector, coordinates, rows) {
        coordinates.set([isWithinConstraints(vector) ? expiry : NaN, ...vector]);
        for (const [j, { scale }] of parameters.entries()) {
          rows[j] = scale === 'log' ? Math.log(vector[j]) : vector[j];
          rows[(1 + j) * stride + j] = scale === 'log' ? 1 / vector[j] : 1;
        }
        rows.set([Math.log(expiry), 1, VOL_SCALE * Math.sqrt(expiry), Math.log(VOL_SCALE)], parameterCount);
      },
    }),
  };
}
