// Simulated paths at the exercise dates, with what the regression derives from them.
import type { DeviceName } from '@surr/kernel';
import { type Bump, getBumpedParams, type ModelContext } from '../../market/bump.ts';
import { streamPaths } from '../monte-carlo/paths.ts';
import type { LinearPayoff } from './exercise-dates.ts';
import { hasLocalVol, moveLocalVolModel } from './moved-model.ts';

/** The value of path i at date k, from 1, is at `(k - 1) * pathCount + i`. */
export interface Paths {
  readonly pathCount: number;
  readonly dateCount: number;
  /** The spot over its forward. */
  readonly levels: Float64Array;
  readonly vols: Float64Array;
  /** From a moving average of the variance, which stands in for a model's slower factors. */
  readonly averageVols: Float64Array;
}

export interface PathRequest {
  /** From 0. */
  readonly times: readonly number[];
  readonly pathCount: number;
  readonly seed: number;
  readonly device: DeviceName;
  readonly signal?: AbortSignal;
}

/** At one date, the root mean square of the paths' vols, and the standard deviation of ln S that is left on average. */
export interface DateScale {
  readonly meanVol: number;
  readonly deviation: number;
}

/** The time constant of the variance's moving average, as a fraction of the expiry. */
const AVERAGING_TIME = 0.25;
const MIN_VARIANCE = 1e-12;

export async function simulateExercisePaths(context: ModelContext, bump: Bump, request: PathRequest): Promise<Paths> {
  const { times, pathCount } = request;
  const dateCount = times.length - 1;
  const [levels, vols, averageVols] = [0, 1, 2].map(() => new Float64Array(pathCount * dateCount));
  const weights = times.slice(1).map((time, k) => -Math.expm1((times[k] - time) / (AVERAGING_TIME * times[dateCount])));
  const options = { ...request, times: times.slice(1).map((time) => time - (bump.elapsedTime ?? 0)) };
  const params = hasLocalVol(context) ? context.params : getBumpedParams(context, bump);
  for await (const batch of streamPaths(moveLocalVolModel(context, bump), params, () => 1, options)) {
    const { firstPath, spots, variances } = batch;
    for (let path = 0; path < batch.pathCount; path++) {
      for (let k = 0, average = variances[path * dateCount]; k < dateCount; k++) {
        const index = k * pathCount + firstPath + path;
        average += weights[k] * (variances[path * dateCount + k] - average);
        levels[index] = spots[path * dateCount + k];
        vols[index] = Math.sqrt(variances[path * dateCount + k]);
        averageVols[index] = Math.sqrt(average);
      }
    }
  }
  return { pathCount, dateCount, levels, vols, averageVols };
}

/** An element for each of `times`. The first is not used. */
export function measureScales({ pathCount, dateCount, vols }: Paths, times: readonly number[]): DateScale[] {
  const scales: DateScale[] = [];
  for (let date = dateCount, totalVariance = 0; date > 0; date--) {
    const squares = vols.subarray((date - 1) * pathCount, date * pathCount).reduce((sum, vol) => sum + vol * vol, 0);
    const variance = Math.max(squares / pathCount, MIN_VARIANCE);
    scales[date] = { meanVol: Math.sqrt(variance), deviation: Math.sqrt(totalVariance) };
    totalVariance += variance * (times[date] - times[date - 1]);
  }
  return scales;
}

/** A path's own estimate of the standard deviation of ln S up to the expiry. */
export function estimateDeviation({ meanVol, deviation }: DateScale, vol: number): number {
  return deviation * (0.4 + (0.55 * vol) / meanVol);
}

/**
 * For each date and path, the payoff of the opposite option less the gains of a delta hedge from that date. The spot is a
 * martingale, so its mean is the option's value whatever the hedge, and its variance is several times smaller.
 */
export function hedgeOppositeOption(paths: Paths, final: LinearPayoff, scales: readonly DateScale[]): Float64Array {
  const { pathCount, dateCount, levels, vols } = paths;
  const { slope, intercept } = final;
  const values = new Float64Array(levels.length);
  for (let index = (dateCount - 1) * pathCount; index < values.length; index++) {
    values[index] = Math.max(-(slope * levels[index] + intercept), 0);
  }
  for (let date = dateCount - 1; date > 0; date--) {
    for (let index = (date - 1) * pathCount; index < date * pathCount; index++) {
      const share = slope * levels[index];
      const distance =
        (2 * (share + intercept)) / (Math.abs(share - intercept) * estimateDeviation(scales[date], vols[index]));
      // An algebraic stand-in for the normal distribution, with fatter tails.
      const probability = 0.5 - (0.5 * distance) / Math.sqrt(1.2 + distance * distance);
      values[index] = values[index + pathCount] + slope * probability * (levels[index + pathCount] - levels[index]);
    }
  }
  return values;
}
