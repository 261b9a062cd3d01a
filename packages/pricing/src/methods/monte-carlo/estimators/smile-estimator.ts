import { normalPdf } from '@surr/kernel';
import type { CompiledIntegrator, Scheme } from '../../../core/integrator.ts';
import { getImpliedTotalVol } from '../../black/implied.ts';
import { BATCH_SIZE } from '../batch.ts';
import { runBatches } from '../runners/runner.ts';
import type { Runner, Task } from '../runners/task.ts';
import { createBridges } from '../sampler/bridge.ts';
import { createScrambleSource } from '../sampler/tables.ts';

/** A mean over the replicates, and the variance of that mean. */
export interface Measurement {
  readonly mean: number;
  readonly variance: number;
}

/** For each strike, in vol. A strike whose price is not significantly above 0 has a vol of NaN. */
export interface SmileEstimate {
  readonly vols: Float64Array;
  readonly variances: Float64Array;
  readonly biases: Float64Array;
  readonly biasVariances: Float64Array;
}

/** The levels' weights in the vols, and in the estimate of their time-step bias. The levels in `bias` are priced. */
export interface LevelWeights {
  readonly extrapolation: readonly number[];
  readonly bias: readonly number[];
}

export interface SmileEstimatorOptions {
  readonly runner: Runner;
  readonly integrator: CompiledIntegrator;
  readonly scheme: Scheme;
  readonly weights: LevelWeights;
  readonly logStrikes: Float64Array;
  readonly seed: number;
}

/** Past this relative error a price is a rare event that the paths have not resolved. */
const MAX_RELATIVE_NOISE = 0.3;
/** As a fraction of the strike or the forward. Well below it, the kernel clamps the normal density to avoid underflow. */
const MIN_PRICE = 1e-25;

/**
 * The out-of-the-money price at strike `k`, from the level of a summed record that begins at `start`. Dividing each term
 * by its own total matches the forward's mean, so puts and calls obey parity.
 */
export function getRecordPrice(sums: Float64Array, start: number, k: number, logStrike: number): number {
  return (logStrike < 0 ? -1 : 1) * (sums[start + 1 + 2 * k] / sums[start] - sums[start + 2 + 2 * k] / sums[0]);
}

/**
 * Running sums of `BLACK_ESTIMATOR` for one smile, from replicates that are independent scrambles of one Sobol
 * sequence.
 */
export class SmileEstimator {
  private readonly options: SmileEstimatorOptions;
  private readonly drawScramble: () => number;
  private readonly replicates: { scramble: number; pathCount: number; sums: Float64Array }[] = [];
  readonly task: Task;
  private readonly levelSize: number;

  constructor(options: SmileEstimatorOptions) {
    const { integrator, scheme, weights, logStrikes, seed } = options;
    const extraNormalCount = scheme.tilts ? scheme.tilts.length - scheme.motionCount : 0;
    const [bridge] = createBridges([scheme], { usesImportanceSampling: true, extraNormalCount });
    const strikes = Array.from(logStrikes).flatMap((logStrike) => [logStrike, Math.exp(logStrike)]);
    const levelCount = weights.bias.length;
    this.options = options;
    this.drawScramble = createScrambleSource(seed);
    this.levelSize = 1 + strikes.length;
    const recordSize = 1 + levelCount * this.levelSize;
    this.task = { estimator: 'sumBlackTerms', integrator, scheme, bridge, levelCount, strikes, recordSize };
  }

  /** Extends the sample to `replicateCount` replicates of `pathCount` each, calling `pause` between kernel calls. */
  async extendSample(replicateCount: number, pathCount: number, pause: () => Promise<void> | undefined): Promise<void> {
    const { task, replicates } = this;
    const { recordSize } = task;
    while (replicates.length < replicateCount) {
      replicates.push({ scramble: this.drawScramble(), pathCount: 0, sums: new Float64Array(recordSize) });
    }
    const batches: { scramble: number; firstPath: number; sums: Float64Array }[] = [];
    for (const replicate of replicates) {
      for (; replicate.pathCount < pathCount; replicate.pathCount += BATCH_SIZE) {
        batches.push({ scramble: replicate.scramble, firstPath: replicate.pathCount, sums: replicate.sums });
      }
    }
    await runBatches(this.options.runner, { task, batches }, pause, (records, first) => {
      for (let batch = 0; batch * recordSize < records.length; batch++) {
        const { sums } = batches[first + batch];
        for (let i = 0; i < recordSize; i++) sums[i] += records[batch * recordSize + i];
      }
    });
  }

  /** Extrapolates in vol, not in price: far from the money, a coarse grid's price can be many times too high. */
  estimateSmile(): SmileEstimate {
    const { logStrikes, scheme, weights } = this.options;
    const [vols, variances, biases, biasVariances] = [0, 1, 2, 3].map(() => logStrikes.map(() => Number.NaN));
    const rootExpiry = Math.sqrt(scheme.times[scheme.times.length - 1]);
    const totals = this.sumReplicates();
    for (const [k, logStrike] of logStrikes.entries()) {
      const getPrice = (sums: Float64Array, start: number): number => getRecordPrice(sums, start, k, logStrike);
      const minPrice = MIN_PRICE * Math.max(Math.exp(logStrike), 1);
      const finest = this.measureStatistic(totals, [1, 0, 0], getPrice);
      if (!(Math.sqrt(finest.variance) < MAX_RELATIVE_NOISE * finest.mean && finest.mean > minPrice)) continue;
      // A grid too coarse to give the strike any price counts as vol 0, which shows as a large bias.
      const totalVols = weights.bias.map(
        (_, level) => getImpliedTotalVol(logStrike, getPrice(totals, 1 + level * this.levelSize)) || 0,
      );
      const combineVols = (levelWeights: readonly number[]): Measurement => {
        const priceWeights = totalVols.map(
          (total, level) => total && levelWeights[level] / (rootExpiry * normalPdf(total / 2 - logStrike / total)),
        );
        const mean = totalVols.reduce((sum, total, level) => sum + (levelWeights[level] * total) / rootExpiry, 0);
        return { mean, variance: this.measureStatistic(totals, priceWeights, getPrice).variance };
      };
      const [vol, bias] = [combineVols(weights.extrapolation), combineVols(weights.bias)];
      biases[k] = bias.mean;
      biasVariances[k] = bias.variance;
      if (vol.mean > 0 && totalVols[1] > 0) [vols[k], variances[k]] = [vol.mean, vol.variance];
    }
    return { vols, variances, biases, biasVariances };
  }

  /** The fraction of the forward that the paths lack, before its mean is matched. */
  measureForwardLoss(): Measurement {
    const { extrapolation } = this.options.weights;
    return this.measureStatistic(this.sumReplicates(), extrapolation, (sums, start) => 1 - sums[start] / sums[0]);
  }

  private sumReplicates(): Float64Array {
    const totals = new Float64Array(this.task.recordSize);
    for (const { sums } of this.replicates) for (let i = 0; i < totals.length; i++) totals[i] += sums[i];
    return totals;
  }

  /** A statistic of one level's sums, combined over the levels. Its spread over the replicates gives its variance. */
  private measureStatistic(
    totals: Float64Array,
    levelWeights: readonly number[],
    getStatistic: (sums: Float64Array, levelStart: number) => number,
  ): Measurement {
    const combineLevels = (sums: Float64Array): number => {
      let total = 0;
      for (let level = 0; level < this.task.levelCount; level++)
        total += levelWeights[level] * getStatistic(sums, 1 + level * this.levelSize);
      return total;
    };
    const mean = combineLevels(totals);
    const count = this.replicates.length;
    let sumOfSquares = 0;
    for (const { sums } of this.replicates) sumOfSquares += (combineLevels(sums) - mean) ** 2;
    return { mean, variance: sumOfSquares / (count * (count - 1)) };
  }
}
