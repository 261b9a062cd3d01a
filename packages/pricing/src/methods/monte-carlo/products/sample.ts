// The paths of one scenario on one grid. Replicates are independent scrambles of one Sobol sequence.
import type { Scheme } from '../../../core/integrator.ts';
import { listParameters } from '../../../core/parameters.ts';
import type { Steps } from '../../../core/steps.ts';
import { createTimeline } from '../../../market/timeline.ts';
import { LEVELS, TILE_SIZE } from '../batch.ts';
import { PATH_PLAN, TILE_JOB } from '../estimators/record-paths.ts';
import { createSimulator, loadTables, type Simulator } from '../integrators/simulator.ts';
import { WEIGHT_ROW } from '../recorded-paths.ts';
import { createScrambleSource } from '../sampler/tables.ts';
import {
  CUSTOM_OBSERVATION_COST,
  createPayoffTask,
  type Evaluation,
  evaluateCustomPayoff,
  getReplicateSums,
} from './evaluation.ts';
import type { NodeGrid } from './node-grid.ts';
import { createPathTask, type PathTask } from './path-task.ts';
import type { TileRunner, TileWork } from './tile-work.ts';
import type { Scenario, SimulationContext } from './types.ts';

/** What all the scenarios on one grid share. */
export interface SampleSettings {
  readonly context: SimulationContext;
  readonly simulator: Simulator;
  readonly grid: NodeGrid;
  readonly stepCount: number;
  /** The error in vol that the model's time grid may have. */
  readonly volTolerance: number;
  /** From -1 to 1: the direction of the spot in which the payoffs vary most, and to which sampling is tilted. */
  readonly tailSign: number;
  readonly seed: number;
  readonly runTiles: TileRunner;
  /** Awaited between kernel calls, with the count of paths just simulated. */
  pause(pathCount: number): Promise<void> | undefined;
}

/** The first `pathCount` paths, a multiple of `TILE_SIZE`, of each replicate. */
export interface SampleSize {
  readonly replicateCount: number;
  readonly pathCount: number;
}

/** The paths that are in `to` and not in `from`, on the first `levelCount` levels. */
export interface SampleRange {
  readonly from: SampleSize;
  readonly to: SampleSize;
  readonly levelCount: number;
}

export const EMPTY_SIZE: SampleSize = { replicateCount: 0, pathCount: 0 };
/** The levels of a Greek or a scenario. The coarsest serves only to measure the bias of a price. */
export const DIFFERENCE_LEVEL_COUNT: number = LEVELS.length - 1;

/** The task can be run on its first `levelCount` levels. */
export function createScenarioTask(settings: SampleSettings, scenario: Scenario, levelCount: number): PathTask {
  const { simulator, schemes } = discretizeScenario(settings, scenario, levelCount);
  return createPathTask(simulator, schemes, settings.tailSign);
}

/** The same, but the event loop turns while costly tables are built. */
export async function loadScenarioTask(
  settings: SampleSettings,
  scenario: Scenario,
  levelCount: number,
): Promise<PathTask> {
  const { simulator, schemes } = discretizeScenario(settings, scenario, levelCount);
  return createPathTask(simulator, await loadTables(schemes, () => settings.pause(0)), settings.tailSign);
}

function discretizeScenario(
  settings: SampleSettings,
  scenario: Scenario,
  levelCount: number,
): { simulator: Simulator; schemes: Scheme[] } {
  const { context, grid, stepCount, volTolerance: tolerance } = settings;
  const { model, params, market, volScale = 1, elapsedTime = 0 } = { ...context, ...scenario };
  const simulator = createSimulator(model, elapsedTime ? rollCurves({ model, params }, elapsedTime) : params, volScale);
  const getModelTime = (time: number): number => simulator.clock?.getClockTime(time) ?? time;
  const elapsedModelTime = Math.sign(elapsedTime) * getModelTime(Math.abs(elapsedTime));
  const [original, bumped] = [createTimeline(context.market), createTimeline(market, elapsedTime)];
  const schemes = simulator.createSchemes({
    times: grid.times.map((time) => getModelTime(time) - elapsedModelTime),
    keepsState: true,
    levelCount,
    isFixed: true,
    stepCount,
    tolerance,
    elapsedTime: elapsedModelTime,
    getLogForwardShift: (time) => Math.log(bumped.getForward(time) / original.getForward(time)),
  });
  return { simulator, schemes };
}

/** The parameters after `elapsedTime`, which is before every knot: curves keep their calendar times. */
function rollCurves({ model, params }: Omit<SimulationContext, 'market'>, elapsedTime: number): unknown {
  const rolled = { ...(params as Record<string, unknown>) };
  for (const [name, { kind }] of listParameters(model)) {
    if (kind !== 'curve' || typeof rolled[name] !== 'object') continue;
    const { times, values } = rolled[name] as Steps;
    // A knot that has passed is one that the grid omits, or the last, after which the curve holds on.
    const knots = Array.from(times, (time, i) => Math.max(time - elapsedTime, (i + 1) * Number.EPSILON));
    rolled[name] = { times: knots, values };
  }
  return rolled;
}

/** The work for the paths of `range`, and each tile's replicate. With `keepsPathValues` the kernel sums nothing. */
export function planTileWork(
  { seed, simulator }: SampleSettings,
  paths: PathTask,
  evaluations: readonly Evaluation[],
  { from, to, levelCount }: SampleRange,
  keepsPathValues = false,
): { work: TileWork; replicates: number[] } {
  const drawScramble = createScrambleSource(seed);
  const replicates: number[] = [];
  const jobs = new Int32Array((TILE_JOB.size * (countPaths(to) - countPaths(from))) / TILE_SIZE);
  for (let replicate = 0; replicate < to.replicateCount; replicate++) {
    const scramble = drawScramble();
    for (let path = replicate < from.replicateCount ? from.pathCount : 0; path < to.pathCount; path += TILE_SIZE) {
      jobs[replicates.length * TILE_JOB.size + TILE_JOB.scramble] = scramble;
      jobs[replicates.length * TILE_JOB.size + TILE_JOB.firstPath] = path;
      replicates.push(replicate);
    }
  }
  const compiled = evaluations.filter(({ terms }) => terms.kind !== 'custom');
  const header = {
    levelCount,
    intervalCount: paths.schemes.length,
    isVolLocal: Number(simulator.localVolScale !== undefined),
    keepsPathValues: Number(keepsPathValues),
  };
  const payoffs = createPayoffTask(compiled, header, paths.meanVariances);
  const scriptCost = evaluations.reduce(
    (sum, { terms, nodes }) =>
      sum + (terms.kind === 'custom' ? CUSTOM_OBSERVATION_COST * (1 + nodes.length) : header.keepsPathValues),
    0,
  );
  const plans = paths.plans.with(PATH_PLAN.levelCount, levelCount);
  const customTileCost = TILE_SIZE * levelCount * scriptCost;
  return { work: { paths: { ...paths, plans }, payoffs, jobs, customTileCost }, replicates };
}

/** Adds the paths of `range` to each evaluation's sums. */
export async function extendSample(
  settings: SampleSettings,
  paths: PathTask,
  evaluations: readonly Evaluation[],
  range: SampleRange,
): Promise<void> {
  const { runTiles, pause } = settings;
  const { levelCount } = range;
  const { work, replicates } = planTileWork(settings, paths, evaluations, range);
  const { custom = [], compiled = [] } = Object.groupBy(evaluations, ({ terms }) =>
    terms.kind === 'custom' ? 'custom' : 'compiled',
  );
  const values = new Float64Array(TILE_SIZE);
  await runTiles(work, (first, count, tileSums, records) => {
    for (let tile = 0, offset = 0; tile < count; tile++) {
      const weightSum = tileSums[offset++];
      for (const evaluation of evaluations) getReplicateSums(evaluation, replicates[first + tile]).weight += weightSum;
      for (const evaluation of compiled) {
        const sums = getReplicateSums(evaluation, replicates[first + tile]).outputs;
        for (let i = 0; i < levelCount * evaluation.outputCount; i++) sums[i] += tileSums[offset++];
      }
      for (const evaluation of custom) {
        const sums = getReplicateSums(evaluation, replicates[first + tile]).outputs;
        const record = records.subarray(tile * paths.recordSize);
        for (let level = 0; level < levelCount; level++) {
          evaluateCustomPayoff(evaluation, record, paths.schemes.length, level, values);
          for (let path = 0; path < TILE_SIZE; path++)
            sums[level] += record[WEIGHT_ROW * TILE_SIZE + path] * values[path];
        }
      }
    }
    return pause(count * TILE_SIZE);
  });
}

export function countPaths({ replicateCount, pathCount }: SampleSize): number {
  return replicateCount * pathCount;
}

/** Each replicate's mean of one output, with the levels combined by `levelWeights`. */
export function listReplicateMeans(
  { sums, outputCount }: Evaluation,
  levelWeights: readonly number[],
  output = 0,
): number[] {
  return sums.map(
    ({ weight: weightSum, outputs }) =>
      levelWeights.reduce((sum, weight, level) => sum + weight * outputs[level * outputCount + output], 0) / weightSum,
  );
}
