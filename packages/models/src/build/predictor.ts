import type { Box } from '@surr/data';
import { createPacer } from '@surr/kernel';
import type { Network } from '@surr/nn';
import { computeFeatures, findLogInputs } from './features.ts';

/** Laid out as the network's. Arrays above the requested order are empty. */
export type Prediction = ReturnType<Network['hessian']>;

/** Values and derivatives up to `order` at row-major points inside the domain, in the inputs' own units. */
export type Predictor = (points: Float64Array, order: 0 | 1 | 2) => Prediction;

export type Bounds = readonly [low: number, high: number];

const EMPTY_ARRAY = new Float64Array(0);
const CHUNK_ROW_COUNT = 128;

export function createNetworkPredictor(box: Box, network: Network): Predictor {
  const isLogInput = findLogInputs(box);
  const { inputCount, outputCount } = network;
  const logInputs = [...isLogInput.keys()].filter((input) => isLogInput[input]);
  return (points, order) => {
    const features = computeFeatures(isLogInput, points);
    if (order === 0) return { values: network.predict(features), jacobian: EMPTY_ARRAY, hessian: EMPTY_ARRAY };
    const prediction =
      order === 1 ? { ...network.jacobian(features), hessian: EMPTY_ARRAY } : network.hessian(features);
    const { values, jacobian, hessian } = prediction;
    // The chain rule through each logarithm.
    for (const i of logInputs) {
      for (let index = 0; index < values.length; index++) {
        const input = points[Math.floor(index / outputCount) * inputCount + i];
        const slopeIndex = index * inputCount + i;
        if (order === 2) hessian[slopeIndex * inputCount + i] -= jacobian[slopeIndex];
        jacobian[slopeIndex] /= input;
        for (let j = 0; order === 2 && j < inputCount; j++) {
          hessian[slopeIndex * inputCount + j] /= input;
          hessian[(index * inputCount + j) * inputCount + i] /= input;
        }
      }
    }
    return prediction;
  };
}

/** Replaces a value beyond a bound by that bound, whose derivatives are 0. */
export function clampPredictor(predict: Predictor, [low, high]: Bounds): Predictor {
  return (points, order) => {
    const prediction = predict(points, order);
    const { values, jacobian, hessian } = prediction;
    for (let index = 0; index < values.length; index++) {
      if (values[index] >= low && values[index] <= high) continue;
      values[index] = Math.min(Math.max(values[index], low), high);
      for (const derivatives of [jacobian, hessian]) {
        const width = derivatives.length / values.length;
        derivatives.fill(0, index * width, (index + 1) * width);
      }
    }
    return prediction;
  };
}

/** The values at many points, with pauses that keep the event loop responsive. */
export async function predictInChunks(
  predict: Predictor,
  points: Float64Array,
  { inputCount, outputCount }: Network,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const values = new Float64Array((points.length / inputCount) * outputCount);
  const pause = createPacer(signal);
  for (let row = 0; row * inputCount < points.length; row += CHUNK_ROW_COUNT) {
    values.set(
      predict(points.subarray(row * inputCount, (row + CHUNK_ROW_COUNT) * inputCount), 0).values,
      row * outputCount,
    );
    await pause();
  }
  return values;
}
