import {
  checkFields,
  createInputError,
  createIntegerRule,
  createPacer,
  DEVICES,
  type DeviceName,
  type FieldSchemas,
  optional,
  positive,
  requireChoice,
  requireNumber,
  requireNumberArray,
  requireSignal,
} from '@surr/kernel';
import type { ModelDefinition } from '../../core/model.ts';
import { checkKnots } from '../../core/steps.ts';
import { BATCH_SIZE } from './batch.ts';
import { createPathTasks, PathSet } from './estimators/path-set.ts';
import { checkModelDevice, createSimulator, loadTables } from './integrators/simulator.ts';
import { loadRunner } from './runners/runner.ts';
import { createScrambleSource } from './sampler/tables.ts';

export interface PathOptions {
  /** The observation times: years, positive and increasing. */
  readonly times: ArrayLike<number>;
  /** The number of paths, at most 2³⁰. Powers of two are the most accurate. */
  readonly pathCount: number;
  /** Seeds the paths. The result does not depend on the number of threads. 0 by default. */
  readonly seed?: number;
  /**
   * The approximate count of time steps up to the last time. There are at least four between two times. By default,
   * four times the model's estimate for an error of 1 bp in vol, rounded to a power of two.
   */
  readonly stepCount?: number;
  /** `cpu` by default, or `webgpu`, whose paths differ from the CPU's by rounding. */
  readonly device?: DeviceName;
  /** Aborts the iteration, which then throws the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Consecutive paths. The value of the batch's path i at `times[j]` is at `i * times.length + j`. */
export interface PathBatch {
  /** The index of the batch's first path in the whole simulation. */
  readonly firstPath: number;
  /** The number of paths in this batch. */
  readonly pathCount: number;
  /** The spot of each path at each time. */
  readonly spots: Float64Array;
  /** The instantaneous variance, per year. */
  readonly variances: Float64Array;
}

/** The maximum value count in each array of a batch, and in its state, unless one kernel batch has more. */
const MAX_BATCH_VALUE_COUNT = 262_144;
/** Paths are not extrapolated, so they take this many times the steps of a smile at `GRID_TOLERANCE`. */
const STEP_COUNT_FACTOR = 4;
const GRID_TOLERANCE = 1e-4;

function describePathOptions(): FieldSchemas<PathOptions> {
  return {
    times: requireNumberArray(positive),
    pathCount: requireNumber(createIntegerRule(1, 2 ** 30)),
    seed: optional(requireNumber(createIntegerRule(0))),
    stepCount: optional(requireNumber(createIntegerRule(1))),
    device: optional(requireChoice(DEVICES)),
    signal: optional(requireSignal()),
  };
}

/** Checks its input at once, and simulates a batch whenever the next is requested. */
export function streamPaths<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  getForward: (time: number) => number,
  options: PathOptions,
): AsyncGenerator<PathBatch, void> {
  const { pathCount, seed = 0, device = 'cpu', signal } = checkFields('options', options, describePathOptions);
  const simulator = createSimulator(model, params);
  checkModelDevice(model, device);
  const { maxStepCount } = simulator;
  const timeCount = options.times.length;
  if (timeCount < 1 || timeCount > maxStepCount) {
    throw createInputError(
      RangeError,
      'times',
      `must have 1 to ${maxStepCount} values for ${model.name}, got ${timeCount}`,
    );
  }
  const times = [...checkKnots('times', 'times', { times: options.times, values: options.times }, positive).times];
  const estimatedStepCount = STEP_COUNT_FACTOR * simulator.estimateStepCount(times[timeCount - 1], GRID_TOLERANCE);
  // A power of two seldom changes when an input is bumped.
  const { stepCount = Math.min(2 ** Math.round(Math.log2(estimatedStepCount)), maxStepCount) } = options;
  if (stepCount > maxStepCount) {
    throw createInputError(
      RangeError,
      'stepCount',
      `must be at most ${maxStepCount} for ${model.name}, got ${stepCount}`,
    );
  }
  const forwards = times.map((time) => getForward(time));
  const { clock } = simulator;
  const clockRates = times.map((time) => clock?.getRate(time) ?? 1);
  const modelTimes = times.map((time) => clock?.getClockTime(time) ?? time);
  const grid = { times: modelTimes, keepsState: true, stepCount, tolerance: GRID_TOLERANCE, isFixed: true };

  async function* generateBatches(): AsyncGenerator<PathBatch, void> {
    const runner = await loadRunner(device);
    const pause = createPacer(signal);
    const tasks = createPathTasks(simulator.integrator, await loadTables(simulator.createSchemes(grid), pause));
    const scramble = createScrambleSource(seed)();
    const valueCount = Math.max(BATCH_SIZE * timeCount, tasks[0].recordSize);
    const maxCount = BATCH_SIZE * Math.max(Math.floor(MAX_BATCH_VALUE_COUNT / valueCount), 2);
    for (let firstPath = 0; firstPath < pathCount; firstPath += maxCount) {
      const count = Math.min(maxCount, pathCount - firstPath);
      const paths = new PathSet(runner, tasks[0], scramble, firstPath, count);
      const [spots, variances] = [0, 1].map(() => new Float64Array(count * timeCount));
      for (const [j, task] of tasks.entries()) {
        await paths.advancePaths(task, pause);
        for (let path = 0; path < count; path++) {
          spots[path * timeCount + j] = forwards[j] * Math.exp(paths.getLogSpot(path));
          variances[path * timeCount + j] = clockRates[j] * paths.getVariance(path);
        }
      }
      yield { firstPath, pathCount: count, spots, variances };
    }
  }
  return generateBatches();
}
