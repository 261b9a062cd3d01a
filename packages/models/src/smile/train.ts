import { type Dataset, type DatasetParts, inParts } from '@surr/data';
import { createNetwork, type Network, type TrainResult, train } from '@surr/nn';
import { NODE_COUNT } from './axis.ts';
import type { DeviceTaskOptions } from './labels.ts';
import type { SmilePlan } from './recipe.ts';

export interface TrainingObserver {
  /** Receives the run, with its history of losses. */
  readonly onTrained?: (result: TrainResult) => void;
}

/** A floor on the relative noise, so that low-noise smiles do not dominate the weights. */
const ERROR_FLOOR = 5e-4;
/** The minimum divisor of a label. Labels with a lower gain are pure noise, and have negligible weight. */
const MIN_GAIN = 1e-3;
/** The noise model is small, and trains on this many first rows, which are evenly distributed. */
const NOISE_MODEL_ROW_COUNT = 50_000;

export async function trainNetwork(
  plan: SmilePlan<unknown>,
  labels: Dataset | DatasetParts,
  { device, signal, onProgress, onTrained }: DeviceTaskOptions & TrainingObserver,
): Promise<Network> {
  const { seed, steps, hidden } = plan.recipe;
  const inputCount = plan.features.featureCount;
  const noiseNetwork = await trainNoiseModel(
    inputCount,
    inParts(labels, { limit: Math.min(labels.rows, NOISE_MODEL_ROW_COUNT) }),
    seed,
    signal,
  );
  const result = await train(
    createNetwork({ sizes: [inputCount, ...hidden, NODE_COUNT], seed }),
    mapParts(inParts(labels), (part) => weightLabels(plan, part, noiseNetwork)),
    {
      steps,
      seed,
      device,
      signal,
      validation: 0.02,
      // The outputs are not normalized, so that the loss is the error in vol wherever it falls.
      normalize: { outputs: 'none' },
      onProgress: ({ step }) => onProgress?.({ stage: 'Training', done: step, total: steps }),
    },
  );
  onTrained?.(result);
  if (result.stopReason === 'diverged') throw new Error(result.message);
  return result.network;
}

function mapParts({ rows, parts }: DatasetParts, transformPart: (part: Dataset) => Dataset): DatasetParts {
  return {
    rows,
    async *parts() {
      for await (const part of parts()) yield transformPart(part);
    },
  };
}

/** ln(noise) as a smooth function of the features. A row's own estimate is unsuitable: it is correlated with its error. */
async function trainNoiseModel(
  inputCount: number,
  labels: DatasetParts,
  seed: number,
  signal?: AbortSignal,
): Promise<Network> {
  const logNoises = mapParts(labels, (part) => ({
    ...part,
    outputs: (part.stdErrors as Float32Array).map((error) => Math.log(Math.hypot(error, ERROR_FLOOR))),
  }));
  const initialNetwork = createNetwork({ sizes: [inputCount, 32, NODE_COUNT], seed });
  return (await train(initialNetwork, logNoises, { steps: 1000, seed, signal })).network;
}

/**
 * Divides the labels by their gain, and weights them so that the loss is the error in vol, uniform over the strikes.
 * Weights are inverse to the noise and not to its square, since the noisy regions must be learnt too.
 */
function weightLabels(
  { features, axis: { deviations } }: SmilePlan<unknown>,
  part: Dataset,
  noiseNetwork: Network,
): Dataset {
  const { rows, inputCount, inputs } = part;
  const widths = deviations.map(
    (deviation, node) => (deviations[node + 1] ?? deviation) - (deviations[node - 1] ?? deviation),
  );
  const logNoises = noiseNetwork.predict(inputs);
  const [outputs, weights] = [new Float32Array(rows * NODE_COUNT), new Float32Array(rows * NODE_COUNT)];
  for (let row = 0, i = 0; row < rows; row++) {
    const gain = features.gain.reduce((sum, f) => sum + inputs[row * inputCount + f], 0);
    // Errors are relative, and count in vol. The features do not determine the vol, so it is estimated from the total vol.
    const volEstimate = 1 + 0.5 * inputs[(row + 1) * inputCount - 1];
    for (let node = 0; node < NODE_COUNT; node++, i++) {
      outputs[i] = part.outputs[i] / Math.max(gain, MIN_GAIN);
      weights[i] = widths[node] * Math.exp(2 * part.outputs[i] - logNoises[i]) * (gain * volEstimate) ** 2;
    }
  }
  return { rows, inputCount, outputCount: NODE_COUNT, inputs, outputs, weights };
}
