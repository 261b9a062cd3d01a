import { checkFields, checkNumbers, type FieldSchemas, finite, requireAnyArray } from '@surr/kernel';
import { checkPairedArrays, type ErrorSummary, summarizeErrors } from './errors.ts';
import {
  type CorrectedError,
  checkColumnLength,
  computeSquaredErrors,
  type NoisyLabels,
  summarizeSquaredErrors,
} from './noise-floor.ts';

/** Predictions, and labels that are assumed to have no noise. */
export interface Predictions {
  /** The predicted values. */
  readonly predicted: ArrayLike<number>;
  /** The true values. */
  readonly actual: ArrayLike<number>;
}

/** The errors for values in the half-open interval [`from`, `to`). */
export type Bucket<Errors = CorrectedError> = Errors & { readonly from: number; readonly to: number };

export interface GroupErrors extends ErrorSummary {
  /** The value that the rows of this group share. */
  readonly key: number;
}

/**
 * The errors in each interval of `by` between consecutive `edges`, including the two unbounded intervals. Empty
 * intervals are omitted. Uses `correctForNoise` for noisy labels, and `summarizeErrors` otherwise.
 */
export function errorsByBucket(
  data: Predictions,
  by: ArrayLike<number>,
  edges: readonly number[],
): Bucket<ErrorSummary>[];
export function errorsByBucket(
  data: NoisyLabels,
  by: ArrayLike<number>,
  edges: readonly number[],
  confidence?: number,
): Bucket[];
export function errorsByBucket(
  data: Predictions | NoisyLabels,
  by: ArrayLike<number>,
  edges: readonly number[],
  confidence = 0.95,
): Bucket<ErrorSummary | CorrectedError>[] {
  const measureErrors = 'actual' in data ? createUncorrectedMeasure(data) : createCorrectedMeasure(data, confidence);
  checkNumbers('edges', edges, finite);
  const bounds = [-Infinity, ...edges.toSorted((a, b) => a - b), Infinity];
  const buckets = checkColumnLength('by', by, data.predicted.length).map((key) =>
    bounds.findLastIndex((from) => from <= key),
  );
  return groupRowsByKey(buckets).map(([i, rows]) => ({ from: bounds[i], to: bounds[i + 1], ...measureErrors(rows) }));
}

/** The errors for each distinct value of `by`, such as the date, in ascending order. */
export function computeErrorsByGroup(data: Predictions, by: ArrayLike<number>): GroupErrors[] {
  const measureErrors = createUncorrectedMeasure(data);
  return groupRowsByKey(checkColumnLength('by', by, data.predicted.length)).map(([key, rows]) => ({
    key,
    ...measureErrors(rows),
  }));
}

function groupRowsByKey(keys: Float64Array): [key: number, rows: number[]][] {
  return [...Map.groupBy(keys.keys(), (row) => keys[row])].sort(([a], [b]) => a - b);
}

function describePredictions(): FieldSchemas<Predictions> {
  return { predicted: requireAnyArray(), actual: requireAnyArray() };
}

function createUncorrectedMeasure(data: Predictions): (rows: readonly number[]) => ErrorSummary {
  const unsupported = /\b(weights?|std errors|second labels)\b/;
  const { predicted, actual } = checkFields('data', data, describePredictions, { unsupported });
  checkPairedArrays(predicted, actual);
  return (rows) =>
    summarizeErrors(
      rows.map((row) => predicted[row]),
      rows.map((row) => actual[row]),
    );
}

function createCorrectedMeasure(data: NoisyLabels, confidence: number): (rows: readonly number[]) => CorrectedError {
  const squaredErrors = computeSquaredErrors(data);
  return (rows) => summarizeSquaredErrors(squaredErrors, rows, confidence);
}
