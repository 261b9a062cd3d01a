import { createInputError, SATURATION_LIMIT } from '@surr/kernel';
import { computeLayerLayout } from '../architecture.ts';
import type { Network } from '../network.ts';
import { allocateLayers, countPointsPerSlice, type Operations, runForwardPass, writeMatrices } from './operations.ts';

/** Evaluates up to `maxPointCount` points at a time, row-major and in the data's own units. */
export interface Predictor {
  readonly maxPointCount: number;
  predict(inputs: Float64Array): Float64Array | Promise<Float64Array>;
}

/** Leaves the hidden layers a gain of 1,000 before their units saturate. */
const MAX_NORMALIZED_INPUT = SATURATION_LIMIT / 1000;

function createMagnitudeError(input: number): Error {
  const reason = `must normalize to a magnitude of at most ${MAX_NORMALIZED_INPUT.toExponential()} on a GPU, got ${input}`;
  return createInputError(RangeError, 'inputs', reason);
}

/** Scaling stays on the host in double precision, as it does for the CPU. */
export function createPredictor<Data>(
  operations: Operations<Data>,
  network: Network,
  maxPointCount: number,
): Predictor {
  const { sizes, activation, normalizers, inputCount, outputCount } = network;
  const pointCount = Math.min(maxPointCount, countPointsPerSlice(sizes, 1));
  const layers = allocateLayers(operations, computeLayerLayout(sizes));
  writeMatrices(operations, layers, network.parameters);
  const [source, target] = [inputCount, outputCount].map((columnCount) =>
    operations.allocateMatrix(pointCount, columnCount),
  );
  const staged = new Float32Array(pointCount * inputCount);
  return {
    maxPointCount: pointCount,
    async predict(inputs) {
      const { offset, scale } = normalizers.inputs;
      for (let index = 0; index < inputs.length; index += inputCount) {
        for (let i = 0; i < inputCount; i++) {
          const normalized = (inputs[index + i] - offset[i]) / scale[i];
          if (Math.abs(normalized) > MAX_NORMALIZED_INPUT) throw createMagnitudeError(inputs[index + i]);
          staged[index + i] = normalized;
        }
      }
      operations.write(source, staged);
      operations.submit(() =>
        operations.blendMatrices(target, 0, runForwardPass(operations, layers, activation, source, 1).outputs, 1),
      );
      const normalizedOutputs = await operations.read([target]);
      const outputs = new Float64Array((inputs.length / inputCount) * outputCount);
      for (let index = 0; index < outputs.length; index += outputCount) {
        for (let o = 0; o < outputCount; o++) {
          outputs[index + o] =
            normalizedOutputs[index + o] * normalizers.outputs.scale[o] + normalizers.outputs.offset[o];
        }
      }
      return outputs;
    },
  };
}
