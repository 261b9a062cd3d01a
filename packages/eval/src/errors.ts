import { checkValue, createInputError, getBroadcastLength, requireAnyArray } from '@surr/kernel';

/** Error metrics of predicted against actual values. A NaN in either makes every metric NaN. */
export interface ErrorSummary {
  /** The number of compared values. */
  readonly count: number;
  /** The mean absolute error. */
  readonly mae: number;
  /** The root mean square error. */
  readonly rmse: number;
  /** The largest absolute error. */
  readonly maxError: number;
  /** 1 minus the mean squared error over the variance of `actual`. NaN if `actual` is constant. */
  readonly r2: number;
}

export function checkPairedArrays(predicted: ArrayLike<number>, actual: ArrayLike<number>): void {
  for (const [name, values] of Object.entries({ predicted, actual })) checkValue(name, values, requireAnyArray());
  if (getBroadcastLength({ actual, predicted }) === 0) {
    throw createInputError(RangeError, 'actual', 'must have at least one element, got none');
  }
}

/** Computes every metric of `ErrorSummary` in one pass. */
export function summarizeErrors(predicted: ArrayLike<number>, actual: ArrayLike<number>): ErrorSummary {
  checkPairedArrays(predicted, actual);
  const count = actual.length;
  let absoluteErrorSum = 0;
  let squaredErrorSum = 0;
  let maxError = 0;
  let mean = 0;
  let totalSumOfSquares = 0;
  for (let i = 0; i < count; i++) {
    const error = Math.abs(predicted[i] - actual[i]);
    absoluteErrorSum += error;
    squaredErrorSum += error * error;
    maxError = Math.max(maxError, error);
    const delta = actual[i] - mean;
    mean += delta / (i + 1);
    totalSumOfSquares += delta * (actual[i] - mean);
  }
  const r2 = totalSumOfSquares > 0 ? 1 - squaredErrorSum / totalSumOfSquares : Number.NaN;
  return { count, mae: absoluteErrorSum / count, rmse: Math.sqrt(squaredErrorSum / count), maxError, r2 };
}

/** In the units of the values. */
export function meanAbsoluteError(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  return summarizeErrors(predicted, actual).mae;
}

/** Includes any noise in `actual`. `correctForNoise` removes that. */
export function rootMeanSquaredError(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  return summarizeErrors(predicted, actual).rmse;
}

/** The largest absolute error. */
export function maxError(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  return summarizeErrors(predicted, actual).maxError;
}

/** 1 minus the mean squared error over the variance of `actual`. */
export function rSquared(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  return summarizeErrors(predicted, actual).r2;
}
