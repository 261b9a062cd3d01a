// The premium of early exercise, on paths that the policy's fit never saw. So it is a lower bound, but for the
// extrapolation from two sets of exercise dates to continuous exercise.

import { type Bump, type BumpedPrices, isSpotBump, type ModelContext, summarizeReplicates } from '../../market/bump.ts';
import { createTimeline } from '../../market/timeline.ts';
import { listExerciseDates, listPayoffs, type Option } from './exercise-dates.ts';
import { hasLocalVol } from './moved-model.ts';
import { hedgeOppositeOption, measureScales, type PathRequest, type Paths, simulateExercisePaths } from './paths.ts';
import { applyPolicy, fitPolicy, getPremium, type Sample } from './policy.ts';

export interface RegressionOptions extends Pick<PathRequest, 'seed' | 'device' | 'signal'> {
  /** The error accepted in the price of one unit. */
  readonly maxError: number;
  readonly pause: () => unknown;
}

/** `policyLoss` is a fraction of the premium: the mean shortfall from finite differences, under Heston and Bergomi. */
const FULL_EFFORT = { trainingPathCount: 16_384, replicatePathCount: 4096, policyLoss: 0.015 };
const REDUCED_EFFORT = { trainingPathCount: 4096, replicatePathCount: 512, policyLoss: 0.03 };
/** Of the spot. A tolerance of at least this takes the reduced effort. */
const LOOSE_TOLERANCE = 1e-3;
/** Only the first replicates price the bumps. */
const [MIN_REPLICATE_COUNT, MAX_REPLICATE_COUNT] = [8, 128];
/** The error left by the extrapolation, as a fraction of its correction. */
const EXTRAPOLATION_ERROR = 0.15;

function averagePremium(sample: Sample, stopDates: Uint16Array): number {
  return stopDates.reduce((sum, date, path) => sum + (date && getPremium(sample, date, path)), 0) / stopDates.length;
}

/** The premium of exercise after today. */
export async function simulatePremium(
  context: ModelContext,
  option: Option,
  bumps: readonly Bump[],
  { maxError, pause, seed, device, signal }: RegressionOptions,
): Promise<BumpedPrices> {
  const { market } = context;
  const { trainingPathCount, replicatePathCount, policyLoss } =
    maxError >= LOOSE_TOLERANCE * market.spot ? REDUCED_EFFORT : FULL_EFFORT;
  const dates = listExerciseDates(option, market, createTimeline(market));
  const { times, isCoarse } = dates;
  const simulateSet = (index: number, bump: Bump, pathCount: number): Promise<Paths> => {
    const setSeed = (seed % 2 ** 40) * (MAX_REPLICATE_COUNT + 1) + index;
    return simulateExercisePaths(context, bump, { times, pathCount, seed: setSeed, device, signal });
  };
  const trainingPaths = await simulateSet(0, {}, trainingPathCount);
  const scales = measureScales(trainingPaths, times);
  function createSample(paths: Paths, bump: Bump): Sample {
    const payoffs = listPayoffs(option, dates, createTimeline(bump.market ?? market, bump.elapsedTime));
    return { paths, payoffs, scales, oppositeValues: hedgeOppositeOption(paths, payoffs[times.length], scales) };
  }
  const training = createSample(trainingPaths, {});
  const policies = [
    await fitPolicy(
      training,
      times.map(() => true),
      pause,
    ),
    await fitPolicy(training, isCoarse, pause),
  ];

  const replicates: number[][] = [];
  const corrections: number[] = [];
  async function addReplicate(index: number, replicateBumps: readonly Bump[]): Promise<void> {
    const base = createSample(await simulateSet(index, {}, replicatePathCount), {});
    const stopDates = policies.map((policy) => applyPolicy(policy, base));
    const premiums = [stopDates.map((stops) => averagePremium(base, stops))];
    for (const bump of replicateBumps) {
      const paths =
        bump.market && !hasLocalVol(context) ? base.paths : await simulateSet(index, bump, replicatePathCount);
      const sample = createSample(paths, bump);
      // The policy is optimal, so first derivatives need not move the stopping dates. Gamma does.
      const isMoved = isSpotBump(context, bump);
      premiums.push(
        policies.map((policy, i) => averagePremium(sample, isMoved ? applyPolicy(policy, sample) : stopDates[i])),
      );
      await pause();
    }
    // The gap to continuous exercise is proportional to the time between dates.
    replicates.push(premiums.map(([fine, coarse]) => 2 * fine - coarse));
    corrections.push(premiums[0][0] - premiums[0][1]);
  }

  for (let index = 1; ; index++) {
    await addReplicate(index, index <= MIN_REPLICATE_COUNT ? bumps : []);
    await pause();
    const { value, stdError } = summarizeReplicates(replicates.map(([price]) => price));
    const bias = Math.hypot(policyLoss * value, EXTRAPOLATION_ERROR * summarizeReplicates(corrections).value);
    // More paths do nothing for the bias.
    const isDone = stdError <= 0.5 * Math.max(maxError, bias) || index === MAX_REPLICATE_COUNT;
    if (isDone && index >= MIN_REPLICATE_COUNT) return { replicates, bias };
  }
}
