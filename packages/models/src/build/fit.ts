import { createDataset, type Dataset, selectRows } from '@surr/data';
import { summarizeErrors } from '@surr/eval';
import { createNetwork, type Network, type TrainOptions, type TrainResult, train } from '@surr/nn';
import { type Coverage, isPartialCoverage } from './coverage/coverage.ts';
import { type CoverageOptions, fitCoverage } from './coverage/fit-coverage.ts';
import type { DerivativeErrors } from './derivative-error.ts';
import { getRole, type RowRole } from './design.ts';
import { computeFeatures, findLogInputs } from './features.ts';
import { describeFailures, type LabelledRows } from './labelled-rows.ts';
import { predictInChunks } from './predictor.ts';
import { type AppliedShape, createPredictor, measureShape, planShape, type ShapeError } from './shape/apply-shape.ts';
import type { ShapeOptions } from './shape/shape.ts';

export interface OutputError {
  /** The mean absolute error. */
  readonly mae: number;
  /** The root mean square error. */
  readonly rmse: number;
  /** The maximum over the test rows. The maximum over the whole domain is larger. */
  readonly maxError: number;
}

/** Measured on held-out test rows, over all outputs together. It includes the labels' noise. */
export interface SurrogateError extends OutputError {
  /** The number of test rows. */
  readonly rows: number;
  /** The error of each output. */
  readonly byOutput: readonly OutputError[];
  /** The RMS standard error of the test labels, where a table gave them. */
  readonly labelNoise?: number;
  /** Of the first and second derivatives. Absent for a table, and where `derivativeRows` left no point. */
  readonly derivatives?: DerivativeErrors;
  /** An entry for each property of the `shape` option. */
  readonly shape?: readonly ShapeError[];
  /** With `bounds` or `shape`: the RMSE of the network before they are imposed. */
  readonly unconstrainedRmse?: number;
}

export interface SurrogateFitOptions
  extends Pick<TrainOptions, 'device' | 'onProgress'>,
    CoverageOptions,
    ShapeOptions {
  readonly hidden?: readonly number[];
  readonly steps?: number;
  /** When the fit must end, by `performance.now()`. */
  readonly deadline: number;
}

export interface SurrogateFit {
  readonly network: Network;
  readonly error: SurrogateError;
  readonly training: TrainResult;
  readonly appliedShape: AppliedShape;
  readonly coverage: Coverage;
  /** The fraction of the domain that `coverage` holds. */
  readonly coveredFraction: number;
}

export const DEFAULT_ROW_COUNT = 40_960;
const MIN_TRAINING_ROW_COUNT = 8;
const MIN_SECONDS = 0.05;

/** Tuned on option prices in 3 to 5 inputs. At equal cost, deep and narrow networks beat wide ones there. */
function selectTrainingSettings(
  rows: number,
  inputCount: number,
  outputCount: number,
): { hidden: number[]; steps: number } {
  const rowCountRatio = rows / DEFAULT_ROW_COUNT;
  const idealWidth = Math.max(32, 48 * rowCountRatio ** 0.2, 4 * inputCount, Math.min(outputCount, 96));
  const width = 8 * Math.round(Math.min(idealWidth, 128) / 8);
  return { hidden: new Array(5).fill(width), steps: Math.ceil(Math.max(2000, 20_000 * Math.sqrt(rowCountRatio))) };
}

/** Splits the labelled rows among the first `rowCount`. Throws if a role has too few. */
function splitByRole(rows: LabelledRows, rowCount: number): Record<RowRole, Dataset> & { testPoints: Float64Array } {
  const { box, inputs, labelled, outputs, stdErrors } = rows;
  const inputCount = box.names.length;
  const indices = { training: [] as number[], validation: [] as number[], test: [] as number[] };
  // Retried rows are stored last, and must give the same datasets as rows that never failed.
  for (const index of [...labelled.keys()].sort((a, b) => labelled[a] - labelled[b])) {
    if (labelled[index] < rowCount) indices[getRole(labelled[index])].push(index);
  }
  const { training, validation, test } = indices;
  if (training.length < MIN_TRAINING_ROW_COUNT || validation.length === 0 || test.length === 0) {
    const failures = describeFailures(rows.summarizeFailures(rowCount));
    const labelCount = training.length + validation.length + test.length;
    throw new RangeError(
      `There must be enough labels to train and to test on, got ${labelCount}${failures && ` (${failures})`}`,
    );
  }
  const points = new Float64Array(labelled.length * inputCount).map(
    (_, offset) => inputs[labelled[Math.floor(offset / inputCount)] * inputCount + (offset % inputCount)],
  );
  const dataset = createDataset({
    inputCount,
    inputs: computeFeatures(findLogInputs(box), points),
    outputs,
    stdErrors,
  });
  return {
    training: selectRows(dataset, training),
    validation: selectRows(dataset, validation),
    test: selectRows(dataset, test),
    testPoints: rows.getPoints(test.map((index) => labelled[index])),
  };
}

function getColumn(values: Float32Array | Float64Array, width: number, column: number): Float64Array {
  return new Float64Array(values.length / width).map((_, row) => values[row * width + column]);
}

/**
 * Returns a function that downweights a dataset's noisy rows. A row's own standard error is correlated with its error,
 * so the weights come from a small network's smooth model of it. Rows with less than the median noise gain little
 * weight.
 */
async function fitNoiseWeights(training: Dataset, options: TrainOptions): Promise<(rows: Dataset) => Dataset> {
  const { stdErrors, inputs, inputCount, outputCount } = training;
  if (!stdErrors) return (rows) => rows;
  const medianStdErrors = Array.from({ length: outputCount }, (_, o) => {
    const positiveStdErrors = getColumn(stdErrors, outputCount, o).filter((value) => value > 0);
    return positiveStdErrors.sort()[positiveStdErrors.length >> 1] ?? 1;
  });
  const outputs = Float64Array.from(stdErrors, (value, index) =>
    Math.log1p((value / medianStdErrors[index % outputCount]) ** 2),
  );
  const initialNetwork = createNetwork({ sizes: [inputCount, 16, 16, outputCount], seed: options.seed });
  const { network } = await train(initialNetwork, createDataset({ inputCount, inputs, outputs }), {
    ...options,
    steps: 500,
  });
  return (rows) => ({ ...rows, weights: network.predict(rows.inputs).map((excess) => Math.exp(-Math.max(excess, 0))) });
}

function measureError(predicted: Float64Array, { outputs, stdErrors, rows, outputCount }: Dataset): SurrogateError {
  const summarizeOutputErrors = (values: ArrayLike<number>, actual: ArrayLike<number>): OutputError => {
    const { mae, rmse, maxError } = summarizeErrors(values, actual);
    return { mae, rmse, maxError };
  };
  const byOutput = Array.from({ length: outputCount }, (_, o) =>
    summarizeOutputErrors(getColumn(predicted, outputCount, o), getColumn(outputs, outputCount, o)),
  );
  const noise = stdErrors && { labelNoise: summarizeOutputErrors(stdErrors, new Float64Array(stdErrors.length)).rmse };
  return { ...summarizeOutputErrors(predicted, outputs), rows, byOutput, ...noise };
}

/** Trains on the first `rowCount` rows, and measures the result. */
export async function fitRows(
  rows: LabelledRows,
  rowCount: number,
  options: SurrogateFitOptions,
): Promise<SurrogateFit> {
  const { isTable, constraint, seed, device, signal, onProgress, deadline } = options;
  const split = splitByRole(rows, rowCount);
  const { coverage, coveredFraction } = await fitCoverage(rows, rowCount, { isTable, constraint, seed, signal });
  const { inputCount, outputCount } = split.training;
  const defaults = selectTrainingSettings(rowCount, inputCount, outputCount);
  const steps = options.steps ?? defaults.steps;
  const initialNetwork = createNetwork({
    sizes: [inputCount, ...(options.hidden ?? defaults.hidden), outputCount],
    seed,
  });
  const addWeights = await fitNoiseWeights(split.training, { seed, signal });
  const training = await train(initialNetwork, addWeights(split.training), {
    steps,
    seconds: deadline === Infinity ? undefined : Math.max(MIN_SECONDS, (deadline - performance.now()) / 1e3),
    reportEvery: Math.ceil(Math.min(steps, defaults.steps) / 100),
    batchSize: 384,
    validation: addWeights(split.validation),
    seed,
    device,
    signal,
    onProgress,
  });
  const { network } = training;
  const { box } = rows;
  const appliedShape = planShape(box, options, !constraint && !isPartialCoverage(box, coverage));
  let error = measureError(network.predict(split.test.inputs), split.test);
  if (options.bounds ?? options.shape) {
    const predict = createPredictor(box, network, appliedShape);
    const values = await predictInChunks(predict, split.testPoints, network, signal);
    const shape = options.shape && { shape: measureShape(box, predict, appliedShape, split.testPoints, outputCount) };
    error = { ...measureError(values, split.test), ...shape, unconstrainedRmse: error.rmse };
  }
  return { network, error, training, appliedShape, coverage, coveredFraction };
}
