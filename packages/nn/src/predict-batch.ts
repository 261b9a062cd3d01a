import {
  checkFields,
  checkNumbers,
  createPacer,
  DEVICES,
  type DeviceName,
  type FieldSchemas,
  finite,
  optional,
  requireChoice,
  requireFunction,
  requireSignal,
} from '@surr/kernel';
import { countPoints } from './cpu/inference.ts';
import { loadAccelerator } from './devices.ts';
import { createPredictor, type Predictor } from './gpu/predict.ts';
import { checkNetwork, type Network } from './network.ts';

export interface PredictOptions {
  /** The device that evaluates the network. `cpu` by default. */
  readonly device?: DeviceName;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives the number of completed rows and their total. */
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

function describePredictOptions(): FieldSchemas<PredictOptions> {
  return {
    device: optional(requireChoice(DEVICES)),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

/** Parameters times points that the CPU evaluates between yields: a few milliseconds. */
const CPU_MULTIPLY_ADDS_PER_SLICE = 2 ** 27;

/** `network.predict` for many points, on any device, without blocking the event loop. */
export async function predictBatch(
  network: Network,
  inputs: ArrayLike<number>,
  options: PredictOptions = {},
): Promise<Float64Array> {
  const { inputCount, outputCount } = checkNetwork(network);
  const { device = 'cpu', signal, onProgress } = checkFields('options', options, describePredictOptions);
  const total = countPoints(network, inputs);
  checkNumbers('inputs', inputs, finite);

  const streamSlices = async ({ maxPointCount: pointCount, predict }: Predictor): Promise<Float64Array> => {
    const outputs = new Float64Array(total * outputCount);
    const slice = new Float64Array(Math.min(pointCount, total) * inputCount);
    const yieldIfDue = createPacer(signal);
    for (let first = 0; first < total; first += pointCount) {
      await yieldIfDue();
      const done = Math.min(first + pointCount, total);
      const length = (done - first) * inputCount;
      for (let i = 0; i < length; i++) slice[i] = inputs[first * inputCount + i];
      outputs.set(await predict(slice.subarray(0, length)), first * outputCount);
      onProgress?.({ done, total });
    }
    return outputs;
  };
  if (device === 'cpu') {
    const pointCount = Math.ceil(CPU_MULTIPLY_ADDS_PER_SLICE / Math.max(network.parameters.length, 1024));
    return streamSlices({ maxPointCount: pointCount, predict: (slice) => network.predict(slice) });
  }
  const { withAccelerator } = await loadAccelerator(device);
  return withAccelerator((operations) => streamSlices(createPredictor(operations, network, Math.max(total, 1))));
}
