import {
  checkAndBroadcast,
  checkFields,
  checkNumber,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  nonNegative,
  normalQuantile,
  optional,
  requireNumberArray,
} from '@surr/kernel';
import { checkPairedArrays } from './errors.ts';

/** Predictions, and labels whose noise is known from their standard errors or from a second, independent run. */
export interface NoisyLabels {
  /** The predicted values. */
  readonly predicted: ArrayLike<number>;
  /** The noisy reference values. */
  readonly labels: ArrayLike<number>;
  /** The standard error of each label. Required unless `secondLabels` is given. */
  readonly stdErrors?: ArrayLike<number>;
  /** The same labels from an independent run. Required unless `stdErrors` is given. */
  readonly secondLabels?: ArrayLike<number>;
  /**
   * A group id for each label. Labels in one group are correlated, such as the strikes of one smile. By default all
   * labels are independent.
   */
  readonly groups?: ArrayLike<number>;
}

export interface CorrectedError {
  /** The number of compared values. */
  readonly count: number;
  /** The RMSE against the labels. It cannot fall below `noise`. */
  readonly rawRmse: number;
  /** The estimated RMS noise of the labels. */
  readonly noise: number;
  /** The estimated RMSE against the true values. */
  readonly rmse: number;
  /** A confidence interval for `rmse`. */
  readonly interval: readonly [low: number, high: number];
  /** False if the error is indistinguishable from the noise. Only the interval's upper bound is then meaningful. */
  readonly resolved: boolean;
}

/** Per label: the squared error against it, and an unbiased estimate of the squared error against the true value. */
interface SquaredErrors {
  readonly raw: Float64Array;
  readonly corrected: Float64Array;
  readonly groups?: ArrayLike<number>;
}

function describeNoisyLabels(): FieldSchemas<NoisyLabels> {
  const column = requireNumberArray(finite);
  const stdErrors = optional(requireNumberArray(nonNegative));
  return { predicted: column, labels: column, stdErrors, secondLabels: optional(column), groups: optional(column) };
}

/** Labels may have other columns, such as their inputs, unless a column's name suggests an optional field. */
const EXTRA_COLUMN_RULES = {
  synonyms: {
    stdErrors: /\b(se|std|stderr|standard|noise)\b/,
    secondLabels: /\bsecond\b/,
    groups: /\b(group|clusters?)\b/,
  },
  unsupported: /\b(weights?|confidence)\b/,
};

/** The RMSE against the true values, from labels that are unbiased but noisy. */
export function correctForNoise(data: NoisyLabels, confidence = 0.95): CorrectedError {
  const squares = computeSquaredErrors(data);
  return summarizeSquaredErrors(squares, [...squares.raw.keys()], confidence);
}

export function checkColumnLength(
  name: string,
  values: ArrayLike<number>,
  length: number,
  rule = finite,
): Float64Array {
  if (values?.length !== length)
    throw createInputError(RangeError, name, `has ${values?.length} elements but labels has ${length}`);
  return checkAndBroadcast(name, values, length, rule);
}

export function computeSquaredErrors(data: NoisyLabels): SquaredErrors {
  checkFields('data', data, describeNoisyLabels, EXTRA_COLUMN_RULES);
  const { predicted, labels, stdErrors, secondLabels, groups } = data;
  getBroadcastLength({ labels, predicted, stdErrors, secondLabels, groups });
  checkPairedArrays(predicted, labels);
  const residuals = Float64Array.from(predicted, (value, i) => value - labels[i]);
  const raw = residuals.map((residual) => residual * residual);
  if (stdErrors && !secondLabels)
    return { raw, corrected: raw.map((square, i) => square - stdErrors[i] * stdErrors[i]), groups };
  // The two runs' noises are independent, so they vanish from the mean of the product.
  if (secondLabels && !stdErrors)
    return { raw, corrected: residuals.map((residual, i) => residual * (predicted[i] - secondLabels[i])), groups };
  throw createInputError(TypeError, 'data', "must give the labels' noise by either stdErrors or secondLabels");
}

export function summarizeSquaredErrors(
  { raw, corrected, groups }: SquaredErrors,
  rows: readonly number[],
  confidence: number,
): CorrectedError {
  const count = rows.length;
  const [rawMean, mean] = [raw, corrected].map((values) => rows.reduce((sum, row) => sum + values[row], 0) / count);
  const deviations = new Map<number, number>();
  for (const row of rows) {
    const group = groups?.[row] ?? row;
    deviations.set(group, (deviations.get(group) ?? 0) + (corrected[row] - mean) / count);
  }
  const [low, high] = computeMeanInterval(
    mean,
    [...deviations.values()],
    checkNumber('confidence', confidence, createIntervalRule(0.5, 0.9999)),
  );
  const computeClampedSqrt = (square: number): number => Math.sqrt(Math.max(square, 0));
  return {
    count,
    rawRmse: computeClampedSqrt(rawMean),
    noise: computeClampedSqrt(rawMean - mean),
    rmse: computeClampedSqrt(mean),
    // By chance a whole interval can lie below 0. Its width then bounds the error.
    interval: [computeClampedSqrt(low), computeClampedSqrt(high - Math.min(mean, 0))],
    resolved: low > 0,
  };
}

/**
 * The confidence interval of a mean whose error is the sum of independent `contributions`. Squared errors are highly
 * skewed, so the normal interval is corrected by Hall's cubic transformation of the studentized mean.
 */
function computeMeanInterval(mean: number, contributions: readonly number[], confidence: number): [number, number] {
  if (contributions.length < 2) return [-Infinity, Infinity];
  const squares = contributions.reduce((sum, part) => sum + part ** 2, 0);
  if (squares === 0) return [mean, mean];
  const stdError = Math.sqrt((squares * contributions.length) / (contributions.length - 1));
  const skew = contributions.reduce((sum, part) => sum + part ** 3, 0) / squares ** 1.5;
  const computeBound = (quantile: number): number => {
    const shifted = quantile - skew / 6;
    const root = Math.cbrt(1 + skew * shifted);
    return mean - (stdError * 3 * shifted) / (root * root + root + 1);
  };
  const quantile = normalQuantile((1 + confidence) / 2);
  return [computeBound(quantile), computeBound(-quantile)];
}
