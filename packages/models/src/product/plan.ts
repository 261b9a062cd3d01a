// Sizes a build: enough paths for the tolerance, within the limit on work.
import type { LabelPlan, LabelSource } from './labels.ts';
import { TEST_REPLICATE_COUNT, type TestPlan } from './measure.ts';

export interface BuildPlan {
  readonly labels: LabelPlan;
  readonly test: TestPlan;
  readonly hidden: readonly number[];
  readonly trainingStepCount: number;
}

export const DEFAULT_TOLERANCE = 3e-4;
const TILE_SIZE = 64;
/** The paths of a build over those that give one price with the tolerance as its noise, for three inputs. */
const PATH_RATIO = 40;
/** Paths that cost no more than training are added, up to this ratio, since delta needs more of them than the value. */
const MAX_EXTRA_PATH_RATIO = 8;
const MIN_LINE_COUNT = 128;
/** Fewer paths cost little beside the table of a vol that depends on the spot. */
const MIN_PATHS_PER_TABLE = 1024;
/** More levels than this mean several observations within the domain, which take twice the labels and the training. */
const MAX_SIMPLE_LEVEL_COUNT = 4;
/** The test's paths over the labels'. */
const TEST_PATH_SHARE = 0.6;
/** Nominal seconds of one core: a time step, a compiled payoff's observation, and a user's. */
const [STEP_SECONDS, OBSERVATION_SECONDS, CUSTOM_OBSERVATION_SECONDS] = [1.2e-8, 8e-9, 5e-8];
/** The same for training at the default tolerance, and for one time step's table of a vol that depends on the spot. */
const [TRAINING_SECONDS, TABLE_STEP_SECONDS] = [1, 3e-5];

const roundToPowerOfTwo = (value: number): number => 2 ** Math.round(Math.log2(value));

export function planBuild(
  { box, pricer, sampler, levels }: LabelSource,
  tolerance: number,
  maxWork: number,
): BuildPlan {
  const extraInputCount = Math.max(box.names.length - 3, 0);
  const levelFactor = levels.length > MAX_SIMPLE_LEVEL_COUNT ? 2 : 1;
  const effort = levelFactor * Math.min(DEFAULT_TOLERANCE / tolerance, 4) * 1.5 ** Math.min(extraInputCount, 3);
  const isSimulated = sampler.stepCount > 0;
  const spotCount = pricer.sharesPaths || !isSimulated ? 12 : 1;
  const tableSeconds = pricer.sharesPaths ? 0 : sampler.stepCount * TABLE_STEP_SECONDS;
  const idealLineCount = Math.min(
    (!isSimulated ? 128 : spotCount > 1 ? 512 : 2048) * effort,
    maxWork / (2 * tableSeconds),
  );
  const lineCount = roundToPowerOfTwo(Math.max(idealLineCount, MIN_LINE_COUNT));
  const observationSeconds = pricer.isCustom ? CUSTOM_OBSERVATION_SECONDS : OBSERVATION_SECONDS;
  const pathSeconds = sampler.stepCount * STEP_SECONDS + spotCount * pricer.times.length * observationSeconds;
  const idealPathCount = (PATH_RATIO * 2 ** extraInputCount * sampler.pathVariance) / tolerance ** 2;
  const cheapPathCount = Math.min(MAX_EXTRA_PATH_RATIO * idealPathCount, (effort * TRAINING_SECONDS) / pathSeconds);
  const totalPathCount = Math.min(
    Math.max(idealPathCount, cheapPathCount, pricer.sharesPaths ? 0 : lineCount * MIN_PATHS_PER_TABLE),
    maxWork / ((1 + TEST_PATH_SHARE) * pathSeconds),
  );
  const countPaths = (count: number): number => roundToPowerOfTwo(Math.max(count, 4 * TILE_SIZE));
  const testLineCount = spotCount > 1 ? 16 : 32;
  // A test point that shares no paths takes two simulations.
  const testBlockCount = testLineCount * TEST_REPLICATE_COUNT * (spotCount > 1 ? 1 : 2);
  return {
    labels: { lineCount, spotCount, pathCount: countPaths(totalPathCount / lineCount) },
    test: {
      lineCount: testLineCount,
      spotCount: Math.min(spotCount, 8),
      pathCount: countPaths((TEST_PATH_SHARE * totalPathCount) / testBlockCount),
    },
    hidden: new Array(3).fill(32),
    // With more than a step for every second simulated label, the network fits their noise.
    trainingStepCount: Math.ceil(
      Math.max(Math.min(1500 * effort, isSimulated ? (lineCount * spotCount) / 2 : Infinity), 500),
    ),
  };
}
