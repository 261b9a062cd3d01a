import {
  checkChoice,
  checkFields,
  checkNumber,
  createIntegerRule,
  type FieldSchemas,
  finite,
  positive,
  requireNumberArray,
} from '@surr/kernel';

/** Maps column j to `(value - offset[j]) / scale[j]`. */
export interface Normalizer {
  /** The value that is subtracted from each column. */
  readonly offset: readonly number[];
  /** The divisor of each column. */
  readonly scale: readonly number[];
}

/** `standard` gives mean 0 and standard deviation 1, `min-max` the range from 0 to 1, and `none` is the identity. */
export type Normalization = 'standard' | 'min-max' | 'none';

export function describeNormalizer(): FieldSchemas<Normalizer> {
  return { offset: requireNumberArray(finite), scale: requireNumberArray(positive) };
}

/** A normalizer that leaves `columnCount` columns unchanged. */
export function createIdentityNormalizer(columnCount: number): Normalizer {
  return { offset: new Array(columnCount).fill(0), scale: new Array(columnCount).fill(1) };
}

/** Streaming statistics of each column of a table: range, mean and variance. */
export class ColumnSummary {
  private rowCount = 0;
  private readonly low: Float64Array;
  private readonly high: Float64Array;
  private readonly mean: Float64Array;
  private readonly squaredDeviations: Float64Array;

  constructor(columnCount: number) {
    this.low = new Float64Array(columnCount).fill(Infinity);
    this.high = new Float64Array(columnCount).fill(-Infinity);
    this.mean = new Float64Array(columnCount);
    this.squaredDeviations = new Float64Array(columnCount);
  }

  /** Accumulates all rows of `values`, or only those whose indices are in `rows`. */
  addRows(values: ArrayLike<number>, rows?: ArrayLike<number>): this {
    const { low, high, mean, squaredDeviations } = this;
    const columnCount = mean.length;
    const rowCount = checkNumber(
      'the number of rows',
      rows?.length ?? values.length / columnCount,
      createIntegerRule(1),
    );
    for (let n = 0; n < rowCount; n++) {
      const start = (rows ? rows[n] : n) * columnCount;
      const totalRowCount = ++this.rowCount;
      for (let j = 0; j < columnCount; j++) {
        const value = values[start + j];
        low[j] = Math.min(low[j], value);
        high[j] = Math.max(high[j], value);
        // Welford's update avoids cancellation when the mean is far larger than the standard deviation.
        const delta = value - mean[j];
        mean[j] += delta / totalRowCount;
        squaredDeviations[j] += delta * (value - mean[j]);
      }
    }
    return this;
  }

  /** A constant column gets the scale 1. */
  toNormalizer(method: Normalization): Normalizer {
    const { rowCount, low, high, mean, squaredDeviations } = this;
    if (checkChoice('method', method, ['standard', 'min-max', 'none']) === 'none')
      return createIdentityNormalizer(mean.length);
    const computeScale = (j: number): number =>
      method === 'standard' ? Math.sqrt(squaredDeviations[j] / rowCount) : high[j] - low[j];
    return {
      offset: Array.from(method === 'standard' ? mean : low),
      scale: Array.from(low, (_, j) => (high[j] === low[j] ? 1 : computeScale(j))),
    };
  }
}

/**
 * Fits a normalizer to a row-major table. Pass the indices of the training rows as `rows`, so that held-out rows do not
 * leak into it.
 */
export function fitNormalizer(
  method: Normalization,
  values: ArrayLike<number>,
  columnCount: number,
  rows?: ArrayLike<number>,
): Normalizer {
  return new ColumnSummary(columnCount).addRows(values, rows).toNormalizer(method);
}

/** Normalizes a row-major table. */
export function normalize(normalizer: Normalizer, values: ArrayLike<number>): Float64Array {
  const { offset, scale } = checkFields('normalizer', normalizer, describeNormalizer);
  return new Float64Array(values).map((value, i) => (value - offset[i % scale.length]) / scale[i % scale.length]);
}

/** The inverse of `normalize`. */
export function denormalize(normalizer: Normalizer, values: ArrayLike<number>): Float64Array {
  const { offset, scale } = checkFields('normalizer', normalizer, describeNormalizer);
  return new Float64Array(values).map((value, i) => value * scale[i % scale.length] + offset[i % scale.length]);
}
