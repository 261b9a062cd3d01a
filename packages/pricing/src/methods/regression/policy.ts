// Longstaff and Schwartz's exercise policy, for the premium of exercise-dates.ts.
import { buildNormalEquations, factorCholesky, solveCholesky } from '@surr/kernel';
import type { LinearPayoff } from './exercise-dates.ts';
import { type DateScale, estimateDeviation, type Paths } from './paths.ts';

/** Paths with one option's payoffs on them. */
export interface Sample {
  readonly paths: Paths;
  /** Of exercise at each date, and last of the European. */
  readonly payoffs: readonly LinearPayoff[];
  readonly scales: readonly DateScale[];
  /** From `hedgeOppositeOption`. */
  readonly oppositeValues: Float64Array;
}

/** For each date at which the option may be exercised, the regression of the value of continuing less that of exercise. */
export type Policy = readonly (Float64Array | undefined)[];

const FEATURE_COUNT = 12;
const MIN_ROW_COUNT = 10 * FEATURE_COUNT;
/** Relative to the diagonal. It keeps the fit defined where the variance is deterministic. */
const RIDGE = 1e-9;
/** The second fit weights the paths whose first estimate is within about this many standard deviations of the boundary. */
const BOUNDARY_WIDTH = 0.03;

/** What exercise gains over a forward contract that is held to the expiry. It is negative where exercise is a mistake. */
export function getGain({ paths, payoffs }: Sample, date: number, index: number): number {
  const { slope, intercept } = payoffs[payoffs.length - 1];
  return (payoffs[date].slope - slope) * paths.levels[index] + payoffs[date].intercept - intercept;
}

function isCandidate(sample: Sample, date: number, index: number): boolean {
  const { slope, intercept } = sample.payoffs[date];
  return slope * sample.paths.levels[index] + intercept > 0 && getGain(sample, date, index) > 0;
}

/** The first feature is the standard deviation of the discounted spot up to the expiry. */
function writeFeatures(sample: Sample, date: number, index: number, features: Float64Array): void {
  const { paths, payoffs, scales } = sample;
  const { meanVol } = scales[date];
  const share = Math.abs(payoffs[date].slope) * paths.levels[index];
  const cash = Math.abs(payoffs[date].intercept);
  const deviation = 0.5 * (share + cash) * estimateDeviation(scales[date], paths.vols[index]);
  // 1 at the money, and 0 far in it.
  const nearness = deviation / (deviation + Math.abs(share - cash));
  const fast = (paths.vols[index] - meanVol) / (paths.vols[index] + meanVol);
  const slow = (paths.averageVols[index] - meanVol) / (paths.averageVols[index] + meanVol);
  for (let power = 0, term = deviation; power < 4; power++, term *= nearness) features[power] = term;
  for (let power = 0; power < 3; power++) features[4 + power] = fast * features[power];
  features[7] = fast * features[4];
  features[8] = fast * features[5];
  features[9] = slow * features[0];
  features[10] = slow * features[1];
  features[11] = getGain(sample, date, index);
}

/** Weighted least squares. `table` has a column for each feature. */
function fitCoefficients(table: Float64Array, targets: Float64Array, weights: Float64Array): Float64Array | undefined {
  const [normal, coefficients] = [FEATURE_COUNT ** 2, FEATURE_COUNT].map((size) => new Float64Array(size));
  buildNormalEquations(
    table,
    targets.map((target, row) => target * weights[row]),
    normal,
    coefficients,
    weights,
  );
  for (let k = 0; k < normal.length; k += FEATURE_COUNT + 1) normal[k] += RIDGE * (normal[k] + 1);
  if (!factorCholesky(normal, FEATURE_COUNT)) return undefined;
  solveCholesky(normal, coefficients);
  return coefficients;
}

function predictRows(table: Float64Array, coefficients: Float64Array): Float64Array {
  const rowCount = table.length / FEATURE_COUNT;
  const predictions = new Float64Array(rowCount);
  for (let k = 0; k < FEATURE_COUNT; k++) {
    for (let row = 0; row < rowCount; row++) predictions[row] += coefficients[k] * table[k * rowCount + row];
  }
  return predictions;
}

/** Fits backwards from the expiry, at the dates that are `isAllowed`. */
export async function fitPolicy(sample: Sample, isAllowed: readonly boolean[], pause: () => unknown): Promise<Policy> {
  const { pathCount, dateCount } = sample.paths;
  const { oppositeValues } = sample;
  const policy: (Float64Array | undefined)[] = [];
  const features = new Float64Array(FEATURE_COUNT);
  const premiums = new Float64Array(pathCount).map((_, path) => Math.max(getPremium(sample, dateCount, path), 0));
  for (let date = dateCount - 1; date > 0; date--) {
    const first = (date - 1) * pathCount;
    const rows: number[] = [];
    for (let path = 0; isAllowed[date] && path < pathCount; path++)
      if (isCandidate(sample, date, first + path)) rows.push(path);
    if (rows.length < MIN_ROW_COUNT) continue;
    const [table, targets] = [FEATURE_COUNT, 1].map((count) => new Float64Array(count * rows.length));
    for (let row = 0; row < rows.length; row++) {
      const index = first + rows[row];
      writeFeatures(sample, date, index, features);
      targets[row] = premiums[rows[row]] + oppositeValues[index] - getGain(sample, date, index);
      for (let k = 0; k < FEATURE_COUNT; k++) table[k * rows.length + row] = features[k];
    }
    const deviations = table.subarray(0, rows.length);
    const global = fitCoefficients(
      table,
      targets,
      deviations.map((deviation) => 1 / deviation),
    );
    if (!global) continue;
    const weights = predictRows(table, global).map(
      (value, row) => 1 / Math.hypot(deviations[row], value / BOUNDARY_WIDTH),
    );
    const coefficients = fitCoefficients(table, targets, weights) ?? global;
    const predictions = predictRows(table, coefficients);
    for (let row = 0; row < rows.length; row++) {
      if (predictions[row] < 0) premiums[rows[row]] = getPremium(sample, date, rows[row]);
    }
    policy[date] = coefficients;
    await pause();
  }
  return policy;
}

/** What exercise at `date` adds to the European on a path. */
export function getPremium(sample: Sample, date: number, path: number): number {
  const index = (date - 1) * sample.paths.pathCount + path;
  return getGain(sample, date, index) - sample.oppositeValues[index];
}

/** The date at which each path is exercised, or 0 if it never is. */
export function applyPolicy(policy: Policy, sample: Sample): Uint16Array {
  const { pathCount, dateCount } = sample.paths;
  const features = new Float64Array(FEATURE_COUNT);
  const stopDates = new Uint16Array(pathCount);
  for (let date = 1; date < dateCount; date++) {
    const coefficients = policy[date];
    for (let path = 0, index = (date - 1) * pathCount; coefficients && path < pathCount; path++, index++) {
      if (stopDates[path] > 0 || !isCandidate(sample, date, index)) continue;
      writeFeatures(sample, date, index, features);
      let prediction = 0;
      for (let k = 0; k < FEATURE_COUNT; k++) prediction += coefficients[k] * features[k];
      if (prediction < 0) stopDates[path] = date;
    }
  }
  // At the expiry nothing is uncertain, and exercise pays only just before an ex-date.
  return stopDates.map((date, path) => date || (getPremium(sample, dateCount, path) > 0 ? dateCount : 0));
}
