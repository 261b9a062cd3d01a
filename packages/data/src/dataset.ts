import {
  checkFields,
  checkNumber,
  checkNumbers,
  createInputError,
  createIntegerRule,
  type FieldSchemas,
  type FloatArray,
  finite,
  nonNegative,
  optional,
  requireNumber,
  requireNumberArray,
} from '@surr/kernel';
import { permutation, randomStream } from './sampling/random.ts';

/** Labelled rows. Every array is row-major. */
export interface Dataset {
  /** The number of rows. */
  readonly rows: number;
  /** The number of inputs in each row. */
  readonly inputCount: number;
  /** The number of outputs in each row. */
  readonly outputCount: number;
  /** The inputs of each row in turn. */
  readonly inputs: FloatArray;
  /** The outputs of each row in turn. */
  readonly outputs: FloatArray;
  /** Loss weights: one for each row, or one for each output of each row. All 1 by default. */
  readonly weights?: FloatArray;
  /** The standard error of each output of each row. Absent by default. */
  readonly stdErrors?: FloatArray;
  /**
   * The derivative of output o with respect to input i is at `(row * outputCount + o) * inputCount + i`. Absent by
   * default.
   */
  readonly derivatives?: FloatArray;
}

export const DATASET_ARRAYS = ['inputs', 'outputs', 'weights', 'stdErrors', 'derivatives'] as const;
type ArrayName = (typeof DATASET_ARRAYS)[number];

export interface DatasetFields extends Partial<Record<ArrayName, ArrayLike<number>>> {
  /** The number of inputs in each row. */
  readonly inputCount: number;
  /** The inputs of each row in turn. */
  readonly inputs: ArrayLike<number>;
  /** The outputs of each row in turn. */
  readonly outputs: ArrayLike<number>;
}

/** A dataset's own `rows` and `outputCount` are accepted, so that it can be spread into another. */
function describeDatasetFields(): FieldSchemas<Dataset> {
  return {
    rows: optional(requireNumber(createIntegerRule(0))),
    inputCount: requireNumber(createIntegerRule(1)),
    outputCount: optional(requireNumber(createIntegerRule(1))),
    inputs: requireNumberArray(finite),
    outputs: requireNumberArray(finite),
    weights: optional(requireNumberArray(nonNegative)),
    stdErrors: optional(requireNumberArray(nonNegative)),
    derivatives: optional(requireNumberArray(finite)),
  };
}

function toFloatArray(values: ArrayLike<number>): FloatArray {
  return values instanceof Float32Array || values instanceof Float64Array ? values : new Float64Array(values);
}

/** Checks that the arrays are finite and have consistent lengths. Float arrays are shared, not copied. */
export function createDataset(fields: DatasetFields): Dataset {
  const { inputCount } = checkFields('fields', fields, describeDatasetFields);
  const [inputs, outputs] = [fields.inputs, fields.outputs].map(toFloatArray);
  const rows = checkNumber('inputs.length / inputCount', inputs.length / inputCount, createIntegerRule(1));
  const outputCount = checkNumber(`outputs.length / ${rows} rows`, outputs.length / rows, createIntegerRule(1));
  const readArray = (name: ArrayName, ...lengths: number[]): Partial<Dataset> => {
    if (fields[name] === undefined) return {};
    const values = toFloatArray(fields[name]);
    if (lengths.includes(values.length)) return { [name]: values };
    throw createInputError(
      RangeError,
      name,
      `must have ${[...new Set(lengths)].join(' or ')} elements, got ${values.length}`,
    );
  };
  return {
    rows,
    inputCount,
    outputCount,
    inputs,
    outputs,
    ...readArray('weights', rows, outputs.length),
    ...readArray('stdErrors', outputs.length),
    ...readArray('derivatives', outputs.length * inputCount),
  };
}

/** A zero-filled dataset with the columns of `template`. */
export function allocateDataset(template: Dataset, rows: number): Dataset {
  const dataset = { ...template, rows };
  for (const name of DATASET_ARRAYS) {
    const values = template[name];
    if (!values) continue;
    dataset[name] = new (values instanceof Float32Array ? Float32Array : Float64Array)(
      rows * (values.length / template.rows),
    );
  }
  return dataset;
}

/** Copies the rows whose indices are in `rows`, in that order. */
export function selectRows(dataset: Dataset, rows: ArrayLike<number>): Dataset {
  checkNumbers('rows', rows, createIntegerRule(0, dataset.rows - 1));
  const selected = allocateDataset(dataset, rows.length);
  for (const name of DATASET_ARRAYS) {
    const [source, target] = [dataset[name], selected[name]];
    if (!source || !target) continue;
    const columnCount = source.length / dataset.rows;
    for (let row = 0; row < rows.length; row++) {
      for (let i = 0; i < columnCount; i++) target[row * columnCount + i] = source[rows[row] * columnCount + i];
    }
  }
  return selected;
}

export interface SplitOptions {
  /** The fraction of the rows held out for validation. 0 by default. */
  readonly validation?: number;
  /** The fraction held out for a final test. 0 by default. */
  readonly test?: number;
  /** Seeds the assignment of rows to parts. 0 by default. */
  readonly seed?: number;
}

export type Split<Part> = Readonly<Record<'training' | 'validation' | 'test', Part>>;

function describeSplitOptions(): FieldSchemas<SplitOptions> {
  const fraction = optional(
    requireNumber({ text: 'at least 0 and below 1', accepts: (value) => value >= 0 && value < 1 }),
  );
  return { validation: fraction, test: fraction, seed: optional(requireNumber(createIntegerRule(0))) };
}

/** Randomly partitions the indices below `rows` into three subsets. A fraction above 0 gets at least one row. */
export function splitRows(rows: number, options: SplitOptions): Split<Int32Array> {
  const { validation = 0, test = 0, seed = 0 } = checkFields('options', options, describeSplitOptions);
  const countRows = (fraction: number): number => (fraction > 0 ? Math.max(1, Math.round(fraction * rows)) : 0);
  const testRowCount = countRows(test);
  const heldOutRowCount = testRowCount + countRows(validation);
  if (heldOutRowCount >= checkNumber('rows', rows, createIntegerRule(1))) {
    throw createInputError(
      RangeError,
      'validation',
      `and test must leave a row to train on, but take ${heldOutRowCount} of ${rows}`,
    );
  }
  const order = permutation(rows, randomStream(seed, 'split'));
  return {
    training: order.subarray(heldOutRowCount).sort(),
    validation: order.subarray(testRowCount, heldOutRowCount).sort(),
    test: order.subarray(0, testRowCount).sort(),
  };
}

/** `splitRows`, with a copy of each subset's rows. */
export function splitDataset(dataset: Dataset, options: SplitOptions): Split<Dataset> {
  const { training, validation, test } = splitRows(dataset.rows, options);
  return {
    training: selectRows(dataset, training),
    validation: selectRows(dataset, validation),
    test: selectRows(dataset, test),
  };
}
