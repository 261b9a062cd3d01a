import type { Activation } from '../activations.ts';
import type { Layer } from '../architecture.ts';
import type { TrainingProblem, Update } from '../backend/workspace.ts';

/** Row-major. `Data` is the device's array type. */
export interface Matrix<Data> {
  readonly data: Data;
  readonly rowCount: number;
  readonly columnCount: number;
}

/** An operand of a product. A `rowCount` below that of `data` selects the leading rows. */
export interface Factor<Data> extends Matrix<Data> {
  /** Adds a column that is 1 in this many rows and 0 below. It multiplies a layer's bias row. */
  readonly biasRowCount?: number;
  readonly transposed?: boolean;
}

/** Each has a plane of rows for the values, then one for the derivatives in each input if they are trained. */
export interface Batch<Data> {
  readonly inputs: Matrix<Data>;
  readonly targets: Matrix<Data>;
  readonly weights: Matrix<Data>;
}

export interface Batches<Data> {
  reorder(order: Int32Array): void;
  gatherBatch(first: number, count: number): Batch<Data>;
}

export interface Activated<Data> {
  readonly units: Matrix<Data>;
  /** Converts the loss gradient with respect to `units` into that with respect to the sums. May overwrite `errors`. */
  backward(errors: Matrix<Data>): Matrix<Data>;
}

/** One layer's parameters and Adam's moving averages for them. */
export type LayerState<Data> = Readonly<Record<'parameters' | 'means' | 'squares', Matrix<Data>>>;

/**
 * The GPU operations of training and inference. Matrices from `allocateMatrix` live until the device is released; all
 * others are created inside `submit`, and live until it returns.
 */
export interface Operations<Data> {
  /** Starts as zeros. */
  allocateMatrix(rowCount: number, columnCount: number): Matrix<Data>;
  write(target: Matrix<Data>, values: Float32Array): void;
  /** The matrices, concatenated. */
  read(matrices: readonly Matrix<Data>[]): Promise<Float32Array>;
  loadBatches(problem: TrainingProblem): Promise<Batches<Data>>;
  submit(work: () => void): void;
  /** Waits for what was submitted. */
  finish(): Promise<void>;

  multiply(a: Factor<Data>, b: Factor<Data>): Matrix<Data>;
  /**
   * `targetWeight` x `target` + `sourceWeight` x `source`, stored in a persistent `target`. A `targetWeight` of 0
   * discards the target's values.
   */
  blendMatrices(target: Matrix<Data>, targetWeight: number, source: Matrix<Data>, sourceWeight: number): Matrix<Data>;
  /** It may overwrite the sums. */
  activate(sums: Matrix<Data>, activation: Activation, planeCount: number): Activated<Data>;
  /** Adds the weighted Huber losses to the elements of `total`, and returns `scale` times their slopes. */
  computeLoss(
    predictions: Matrix<Data>,
    batch: Batch<Data>,
    delta: number,
    scale: number,
    total: Matrix<Data>,
  ): Matrix<Data>;
  /** `computeAdamDirection` for each element. It may overwrite the gradient. */
  computeDirection(gradient: Matrix<Data>, means: Matrix<Data>, squares: Matrix<Data>, update: Update): Matrix<Data>;
  /** Adds `penalty` x the parameters to the gradient, and applies the Adam update. */
  applyAdam(gradient: Matrix<Data>, layer: LayerState<Data>, update: Update, penalty: number): void;
}

/** Calls `work` with a device's operations, and frees their memory when the promise settles. */
export type Accelerator = <Result>(work: <Data>(operations: Operations<Data>) => Promise<Result>) => Promise<Result>;

/** The units of all the layers that one submission may hold: 64 MB, which every adapter can bind. */
const MAX_UNIT_COUNT = 2 ** 24;

/** The number of points in one submission. */
export function countPointsPerSlice(sizes: readonly number[], planeCount: number): number {
  return Math.max(1, Math.floor(MAX_UNIT_COUNT / (planeCount * sizes.reduce((sum, size) => sum + size))));
}

export function allocateLayers<Data>(operations: Operations<Data>, layers: readonly Layer[]): Matrix<Data>[] {
  return layers.map(({ inputCount, outputCount }) => operations.allocateMatrix(inputCount + 1, outputCount));
}

/** The inverse of `read`. */
export function writeMatrices<Data>(
  operations: Operations<Data>,
  matrices: readonly Matrix<Data>[],
  values: Float32Array,
): void {
  let index = 0;
  for (const matrix of matrices) {
    const size = matrix.rowCount * matrix.columnCount;
    operations.write(matrix, values.subarray(index, index + size));
    index += size;
  }
}

/** The last layer's outputs, and each hidden layer's activations. */
export function runForwardPass<Data>(
  operations: Operations<Data>,
  layers: readonly Matrix<Data>[],
  activation: Activation,
  inputs: Matrix<Data>,
  planeCount: number,
): { outputs: Matrix<Data>; hidden: Activated<Data>[] } {
  const hidden: Activated<Data>[] = [];
  const applyLayer = (layer: Matrix<Data>): Matrix<Data> =>
    operations.multiply({ ...(hidden.at(-1)?.units ?? inputs), biasRowCount: inputs.rowCount / planeCount }, layer);
  for (const layer of layers.slice(0, -1)) hidden.push(operations.activate(applyLayer(layer), activation, planeCount));
  return { outputs: applyLayer(layers[layers.length - 1]), hidden };
}
