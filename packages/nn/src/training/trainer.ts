import { type Dataset, type DatasetParts, type Normalization, permutation, randomStream } from '@surr/data';
import {
  acceptAny,
  checkFields,
  checkNumber,
  createInputError,
  createIntegerRule,
  DEVICES,
  type DeviceName,
  type FieldSchemas,
  nonNegative,
  optional,
  positive,
  requireChoice,
  requireFields,
  requireNumber,
  selectSchema,
} from '@surr/kernel';
import type { Normalizers } from '../architecture.ts';
import type { LossShape, TrainingProblem, Workspace } from '../backend/workspace.ts';
import { selectTrainingDevice } from '../devices.ts';
import { checkNetwork, Network } from '../network.ts';
import {
  applyGradient,
  describeOptimizerOptions,
  type Optimizer,
  type OptimizerOptions,
  resolveOptimizer,
} from './optimizers.ts';
import { createRecords } from './records.ts';
import { computeRowStatistics, createIndexRange, partitionRows, SPLITS } from './rows.ts';

export interface TrainerOptions extends OptimizerOptions {
  /** On normalized outputs. `mse` by default. */
  readonly loss?: 'mse' | 'mae' | 'huber';
  /** Where the Huber loss turns linear, in normalized units. 1 by default. */
  readonly huberDelta?: number;
  /**
   * The weight of the mean loss in the dataset's derivatives, relative to 1 for the values. 1 by default; 0 ignores
   * them.
   */
  readonly derivativeWeight?: number;
  /** The number of rows in each step, or `full` for all of them. 512 by default. */
  readonly batchSize?: number | 'full';
  /** The fraction of the rows to hold out, or other rows. None by default. */
  readonly validation?: number | Dataset | DatasetParts;
  /** How a network that has no normalizers gets them from the training rows. Both are `standard` by default. */
  readonly normalize?: {
    /** The scaling of the inputs. `standard` by default. */
    readonly inputs?: Normalization;
    /** The scaling of the outputs. `standard` by default. */
    readonly outputs?: Normalization;
  };
  /** Seeds the split and the order of the batches. 0 by default. */
  readonly seed?: number;
  /** The device to train on, `cpu` by default. Devices round differently, but a checkpoint resumes on any of them. */
  readonly device?: DeviceName;
}

export function describeTrainerOptions(): FieldSchemas<TrainerOptions> {
  const normalization = optional(requireChoice(['standard', 'min-max', 'none']));
  const [fullBatch, rowCount] = [requireChoice(['full']), requireNumber(createIntegerRule(1))];
  return {
    ...describeOptimizerOptions(),
    loss: optional(requireChoice(['mse', 'mae', 'huber'])),
    huberDelta: optional(requireNumber(positive)),
    derivativeWeight: optional(requireNumber(nonNegative)),
    batchSize: optional(selectSchema((value) => (value === 'full' ? fullBatch : rowCount))),
    validation: acceptAny(),
    normalize: optional(requireFields({ inputs: normalization, outputs: normalization })),
    seed: optional(requireNumber(createIntegerRule(0))),
    device: optional(requireChoice(DEVICES)),
  };
}

/** Without validation rows, divergence is monitored on this many training rows. */
const PROBE_ROW_COUNT = 1024;
/** A Huber loss that turns linear this early is the absolute error, to single precision. */
const MAE_HUBER_DELTA = 2 ** -40;

function resolveLossShape(options: TrainerOptions, inputCount: number): LossShape {
  const { loss = 'mse', huberDelta = 1, derivativeWeight = 1 } = options;
  if (options.huberDelta !== undefined && options.loss === undefined) {
    throw createInputError(TypeError, 'huberDelta', 'needs loss to be "huber", got no loss');
  }
  const shapes = {
    mse: { delta: Infinity, scale: 2 },
    mae: { delta: MAE_HUBER_DELTA, scale: 1 / MAE_HUBER_DELTA },
    huber: { delta: huberDelta, scale: 1 },
  };
  return { ...shapes[loss], derivativeWeight: derivativeWeight / inputCount };
}

/** Everything about a run that is fixed before its first step. */
export interface TrainingSetup {
  readonly problem: TrainingProblem;
  readonly sources: readonly DatasetParts[];
  readonly normalizers: Normalizers;
  readonly optimizer: Optimizer;
  readonly seed: number;
  readonly trainingRowCount: number;
  readonly validationRowCount: number;
  readonly stepsPerEpoch: number;
}

export async function createTrainingSetup(
  network: Network,
  dataset: Dataset | DatasetParts,
  options: TrainerOptions,
): Promise<TrainingSetup> {
  checkNetwork(network);
  const { batchSize = 512, seed = 0, normalize } = options;
  const loss = resolveLossShape(options, network.inputCount);
  const rows = partitionRows(network, dataset, options);
  const { training: trainingRowCount, validation: validationRowCount } = rows.counts;
  const statistics = await computeRowStatistics(network, rows);
  const normalizers = network.isNormalized
    ? network.normalizers
    : {
        inputs: statistics.inputs.toNormalizer(normalize?.inputs ?? 'standard'),
        outputs: statistics.outputs.toNormalizer(normalize?.outputs ?? 'standard'),
      };
  const withDerivatives = statistics.rowsWithDerivatives.training > 0 && loss.derivativeWeight > 0;
  for (const split of SPLITS) {
    if (withDerivatives && statistics.rowsWithDerivatives[split] < rows.counts[split]) {
      throw createInputError(RangeError, split, `must have derivatives in every row, as some of the dataset has them`);
    }
  }
  // The order lists the training rows, and then the rows on which the loss is monitored.
  const evaluationRowCount = validationRowCount || Math.min(PROBE_ROW_COUNT, trainingRowCount);
  const order = createIndexRange(trainingRowCount + evaluationRowCount);
  for (let i = 0; validationRowCount === 0 && i < evaluationRowCount; i++)
    order[trainingRowCount + i] = (i * trainingRowCount) / evaluationRowCount;
  const batch = batchSize === 'full' ? trainingRowCount : batchSize;
  return {
    problem: {
      architecture: network,
      parameters: network.parameters,
      records: createRecords(rows, statistics, normalizers, withDerivatives),
      order,
      batchSize: Math.min(batch, trainingRowCount),
      loss,
    },
    sources: rows.sources,
    normalizers,
    optimizer: resolveOptimizer(options),
    seed,
    trainingRowCount,
    validationRowCount,
    stepsPerEpoch: Math.ceil(trainingRowCount / batch),
  };
}

/** Single steps, for a custom training loop. */
export class Trainer {
  /** The steps taken so far. */
  steps: number;
  private readonly setup: TrainingSetup;
  private readonly workspace: Workspace;
  private shuffledEpoch = -1;

  /** @internal */
  constructor(setup: TrainingSetup, workspace: Workspace, steps = 0) {
    this.setup = setup;
    this.workspace = workspace;
    this.steps = steps;
  }

  /** Takes one step on the next batch. An epoch's batches differ in size by one row at most. */
  step(rate: number = this.setup.optimizer.rate): void {
    checkNumber('rate', rate, nonNegative);
    const { problem, optimizer, seed, trainingRowCount, stepsPerEpoch } = this.setup;
    const epoch = Math.floor(this.steps / stepsPerEpoch);
    if (stepsPerEpoch > 1 && epoch !== this.shuffledEpoch) {
      const order = problem.order.subarray(0, trainingRowCount);
      this.workspace.reorder(permutation(trainingRowCount, randomStream(seed, 'epoch', epoch), order));
      this.shuffledEpoch = epoch;
    }
    const batch = this.steps % stepsPerEpoch;
    const first = Math.floor((batch * trainingRowCount) / stepsPerEpoch);
    this.workspace.backpropagate(first, Math.floor(((batch + 1) * trainingRowCount) / stepsPerEpoch) - first);
    applyGradient(this.workspace, optimizer, ++this.steps, rate);
  }

  /** The loss on the validation rows, or without them on a fixed sample of the training rows. */
  loss(): Promise<number> {
    const { problem, trainingRowCount } = this.setup;
    return this.workspace.computeLoss(trainingRowCount, problem.order.length - trainingRowCount);
  }

  async network(): Promise<Network> {
    return createTrainedNetwork(this.setup, await this.workspace.readParameters());
  }
}

export function createTrainedNetwork({ problem, normalizers }: TrainingSetup, parameters: Float32Array): Network {
  const { sizes, activation } = problem.architecture;
  return new Network({ sizes, activation, parameters, normalizers });
}

/** Calls `work` with a trainer that starts from `network`. Its memory is freed when the promise settles. */
export async function withTrainer<Result>(
  network: Network,
  dataset: Dataset | DatasetParts,
  options: TrainerOptions,
  work: (trainer: Trainer) => Result | Promise<Result>,
): Promise<Result> {
  const setup = await createTrainingSetup(network, dataset, checkFields('options', options, describeTrainerOptions));
  return selectTrainingDevice(options.device)(setup.problem, async (workspace) => work(new Trainer(setup, workspace)));
}
