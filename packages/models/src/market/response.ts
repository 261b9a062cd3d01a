// The response of log vol to VIX and the other daily inputs. A year has too few independent days to train a network to
// extrapolate, so this part is linear and is regularized towards a prior.
import { fitNormalizer } from '@surr/data';
import { fitLinear } from '@surr/eval';
import type { SurfaceCoordinates } from './coordinates.ts';

/** Statistics of a daily input over the training days. `spread` is the standard deviation. */
export interface DailyInput {
  /** The name of the input. */
  readonly name: string;
  /** The minimum. */
  readonly low: number;
  /** The maximum. */
  readonly high: number;
  /** The mean. */
  readonly mean: number;
  /** The standard deviation. */
  readonly spread: number;
}

/** A row for each contract. `daily` has VIX's column first. */
export interface VolModelInputs extends SurfaceCoordinates {
  readonly daily: readonly Float64Array[];
}

/** The 30-day vol moves in proportion to VIX, and the one-year vol about two thirds as much. */
const VIX_PRIOR = [1, -0.15];
/** The prior counts as much as training days over which ln VIX has this standard deviation. */
const VIX_PRIOR_STRENGTH = 0.1;
/** The same for other inputs, in their own standard deviations. Their prior is no effect. */
const FEATURE_PRIOR_STRENGTH = 0.5;

export function summarizeInput(name: string, values: Float64Array): DailyInput {
  const { offset, scale } = fitNormalizer('standard', values, 1);
  const [low, high] = [Math.min, Math.max].map((reducer) => values.reduce((a, b) => reducer(a, b)));
  return { name, low, high, mean: offset[0], spread: scale[0] };
}

/** Clamps `values` to the training range, and standardizes them. */
export function clampAndStandardize({ low, high, mean, spread }: DailyInput, values: Float64Array): Float64Array {
  return values.map((value) => (Math.min(Math.max(value, low), high) - mean) / spread);
}

/** VIX enters as a power law, which extrapolates well. Other inputs have no known form, so they are clamped. */
function buildRegressors(
  dailyInputStats: readonly DailyInput[],
  { scaledMoneyness, logExpiry, daily }: VolModelInputs,
): Float64Array[] {
  const level = daily[0].map((vix) => Math.log(vix / dailyInputStats[0].mean));
  const features = dailyInputStats.slice(1).map((input, j) => clampAndStandardize(input, daily[j + 1]));
  return [
    level,
    multiplyColumns(level, logExpiry),
    ...features.flatMap((column) => [
      column,
      multiplyColumns(column, logExpiry),
      multiplyColumns(column, scaledMoneyness),
    ]),
  ];
}

function multiplyColumns(a: Float64Array, b: Float64Array): Float64Array {
  return a.map((value, i) => value * b[i]);
}

export function computeResponse(
  dailyInputStats: readonly DailyInput[],
  weights: readonly number[],
  inputs: VolModelInputs,
): Float64Array {
  const columns = buildRegressors(dailyInputStats, inputs);
  const sums = new Float64Array(inputs.logExpiry.length);
  for (const [j, weight] of weights.entries()) for (let i = 0; i < sums.length; i++) sums[i] += weight * columns[j][i];
  return sums;
}

/** Ridge regression, with a polynomial that approximates the shape that the network will learn. */
export function fitResponse(
  dailyInputStats: readonly DailyInput[],
  inputs: VolModelInputs,
  logVols: Float64Array,
): number[] {
  const { scaledMoneyness, logExpiry } = inputs;
  const responseColumns = buildRegressors(dailyInputStats, inputs);
  const computeMonomial = (moneynessDegree: number, expiryDegree: number): Float64Array =>
    scaledMoneyness.map((x, i) => x ** moneynessDegree * logExpiry[i] ** expiryDegree);
  const shape = [0, 1, 2, 3].flatMap((moneynessDegree) => [
    computeMonomial(moneynessDegree, 0),
    computeMonomial(moneynessDegree, 1),
  ]);
  // Each weight's prior is one more row.
  const rowCount = logVols.length;
  const penalties = responseColumns.map(
    (_, j) => Math.sqrt(rowCount) * (j < VIX_PRIOR.length ? VIX_PRIOR_STRENGTH : FEATURE_PRIOR_STRENGTH),
  );
  const appendPriorRows = (
    column: Float64Array,
    getPriorValue: (penalty: number, j: number) => number,
  ): Float64Array => {
    const augmented = new Float64Array(rowCount + penalties.length);
    augmented.set(column);
    augmented.set(penalties.map(getPriorValue), rowCount);
    return augmented;
  };
  const columns = [...responseColumns, ...shape, computeMonomial(4, 0), computeMonomial(0, 2)];
  return fitLinear(
    columns.map((column, columnIndex) => appendPriorRows(column, (penalty, j) => (j === columnIndex ? penalty : 0))),
    appendPriorRows(logVols, (penalty, j) => penalty * (VIX_PRIOR[j] ?? 0)),
  ).slice(0, responseColumns.length);
}
