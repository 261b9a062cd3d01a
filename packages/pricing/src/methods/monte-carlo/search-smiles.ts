// Smiles of many parameter sets on the same few paths, in one kernel call. They are biased, but smooth in the parameters.
import {
  computeChebyshevCoefficients,
  computeChebyshevNodes,
  evaluateChebyshev,
  type ParallelKernel,
  threadLimit,
  withArena,
} from '@surr/kernel';
import type { SimulationArguments } from '../../core/integrator.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { getImpliedTotalVol } from '../black/implied.ts';
import { BATCH_SIZE } from './batch.ts';
import { getRichardsonWeights } from './error-control/extrapolation.ts';
import { selectStepCount } from './error-control/smile-run.ts';
import { getRecordPrice } from './estimators/smile-estimator.ts';
import { createSimulator, type Simulator } from './integrators/simulator.ts';
import { type Call, estimateWork, getScratchSize, packCalls, type Task } from './runners/task.ts';
import { type Bridge, createBridges } from './sampler/bridge.ts';
import { createScrambleSource, getSamplerTables } from './sampler/tables.ts';

export interface SmileRequest<Params> {
  /** The model's parameters. */
  readonly params: Params;
  /** The time to expiry, in years. */
  readonly expiry: number;
  /** ln(K / F), increasing. */
  readonly logStrikes: Float64Array;
  /** The approximate step count up to the expiry. */
  readonly stepCount: number;
}

export interface SearchPaths {
  /** The number of paths for each smile, rounded up to whole batches. */
  readonly pathCount: number;
  /** Seeds the paths. */
  readonly seed: number;
}

export interface SampledSmiles {
  /** The vols of each request, with NaN where no path reaches a simulated strike. */
  readonly smiles: Float64Array[];
  /** In nominal seconds of one core. */
  readonly work: number;
}

/**
 * `runAlongside` occupies the calling thread while the workers simulate, and must call no kernel. Throws an `InputError`
 * for invalid parameters.
 */
export type SmileSampler<Params> = (
  requests: readonly SmileRequest<Params>[],
  runAlongside?: () => void,
) => SampledSmiles;

/** By expiry. A bump of the parameters seldom changes the grid. */
type BridgeCache = Map<number, { key: string; bridge: Bridge }>;

/** In vol. It sets the accuracy of a scheme's own approximations, such as a rough kernel's, and the finest grid. */
const SCHEME_TOLERANCE = 1e-3;
/** The two finest grids, for Richardson's extrapolation. */
const LEVEL_COUNT = 2;
/** A smile of more strikes is interpolated between this many Chebyshev nodes. */
const NODE_COUNT = 8;
/** Measured: the tables of one smile, doubled since one core builds them. */
const TABLE_SECONDS = { smile: 1e-4, step: 1e-6 };
/** A limit on work halves the steps at most this many times, and leaves at least this many. */
const MAX_HALVING_COUNT = 3;
const MIN_STEP_COUNT = 12;

export function createSmileSampler<Params>(
  model: ModelDefinition<Params>,
  { pathCount, seed }: SearchPaths,
): SmileSampler<Params> {
  const scramble = createScrambleSource(seed)();
  const batches = Array.from({ length: Math.ceil(pathCount / BATCH_SIZE) }, (_, i) => ({
    scramble,
    firstPath: i * BATCH_SIZE,
  }));
  const bridges: BridgeCache = new Map();
  return (requests, runAlongside) => {
    const simulators = new Map<Params, Simulator>();
    const calls = requests.map((request): Call => {
      const simulator = simulators.getOrInsertComputed(request.params, (params) => createSimulator(model, params));
      return { task: createTask(simulator, request, bridges), batches };
    });
    // The kernel of plain dynamics is bound to one scheme.
    const isCompiled = model.dynamics && 'integrator' in model.dynamics && calls.length > 0;
    if (!isCompiled) runAlongside?.();
    // Expiries usually increase, and threads end together if the longest jobs come first.
    const sums = isCompiled
      ? runCalls(calls.toReversed(), runAlongside).reverse()
      : calls.flatMap((call) => runCalls([call]));
    return {
      smiles: requests.map((request, i) => readSmile(request, calls[i].task, sums[i])),
      work: calls.reduce((sum, { task }) => sum + estimateSmileWork(task, batches.length * BATCH_SIZE), 0),
    };
  };
}

/** The step counts and the path count at which `smiles` take at most `maxWork` nominal seconds, if any are that cheap. */
export function planSmileSampling<Params>(
  model: ModelDefinition<Params>,
  smiles: readonly Omit<SmileRequest<Params>, 'stepCount'>[],
  { maxWork, maxPathCount }: { readonly maxWork: number; readonly maxPathCount: number },
): { stepCounts: number[]; pathCount: number } {
  const simulators = smiles.map(({ params }) => createSimulator(model, params));
  let stepCounts = smiles.map(({ expiry }, i) => selectStepCount(simulators[i], expiry, SCHEME_TOLERANCE));
  let pathCount = maxPathCount;
  for (let round = 0; ; round++) {
    const tasks = smiles.map((smile, i) =>
      createTask(simulators[i], { ...smile, stepCount: stepCounts[i] }, new Map()),
    );
    const isAffordable = (): boolean =>
      tasks.reduce((sum, task) => sum + estimateSmileWork(task, pathCount), 0) <= maxWork;
    if (!isAffordable() && pathCount > BATCH_SIZE) pathCount /= 2;
    if (isAffordable() || (round >= MAX_HALVING_COUNT && pathCount <= BATCH_SIZE)) return { stepCounts, pathCount };
    if (round >= MAX_HALVING_COUNT) continue;
    stepCounts = stepCounts.map((count) => Math.max(count / 2, Math.min(count, MIN_STEP_COUNT)));
  }
}

function estimateSmileWork(task: Task, pathCount: number): number {
  return estimateWork(task, pathCount) + TABLE_SECONDS.smile + TABLE_SECONDS.step * task.scheme.times.length;
}

function selectNodes(logStrikes: Float64Array): Float64Array {
  return logStrikes.length > NODE_COUNT
    ? computeChebyshevNodes(NODE_COUNT, logStrikes[0], logStrikes[logStrikes.length - 1])
    : logStrikes;
}

function createTask(
  simulator: Simulator,
  { expiry, logStrikes, stepCount }: Omit<SmileRequest<unknown>, 'params'>,
  bridges: BridgeCache,
): Task {
  const grid = { times: [expiry], keepsState: false, stepCount, tolerance: SCHEME_TOLERANCE, isFixed: true };
  const [scheme] = simulator.createSchemes(grid);
  const { times, tilts, motionCount, jumpNormalCount } = scheme;
  const key = JSON.stringify([times.length, times.reduce((sum, time) => sum + time), tilts, jumpNormalCount]);
  let cached = bridges.get(expiry);
  if (cached?.key !== key) {
    const extraNormalCount = tilts ? tilts.length - motionCount : 0;
    cached = { key, bridge: createBridges([scheme], { usesImportanceSampling: true, extraNormalCount })[0] };
    bridges.set(expiry, cached);
  }
  const strikes: number[] = [];
  for (const node of selectNodes(logStrikes)) strikes.push(node, Math.exp(node));
  const { integrator } = simulator;
  const recordSize = 1 + LEVEL_COUNT * (1 + strikes.length);
  return {
    estimator: 'sumBlackTerms',
    integrator,
    scheme,
    bridge: cached.bridge,
    levelCount: LEVEL_COUNT,
    strikes,
    recordSize,
  };
}

function readSmile({ expiry, logStrikes }: SmileRequest<unknown>, { scheme }: Task, sums: Float64Array): Float64Array {
  const [fineWeight, coarseWeight] = getRichardsonWeights(scheme.errorOrders).extrapolation;
  const nodes = selectNodes(logStrikes);
  const vols = nodes.map((node, k) => {
    const getTotalVol = (levelStart: number): number =>
      getImpliedTotalVol(node, getRecordPrice(sums, levelStart, k, node));
    return (fineWeight * getTotalVol(1) + coarseWeight * getTotalVol(2 + 2 * nodes.length)) / Math.sqrt(expiry);
  });
  if (nodes === logStrikes) return vols;
  const coefficients = computeChebyshevCoefficients(vols);
  const [low, high] = [logStrikes[0], logStrikes[logStrikes.length - 1]];
  return logStrikes.map((logStrike) => evaluateChebyshev(coefficients, logStrike, low, high));
}

/** The sum of each call's records. */
function runCalls(calls: readonly Call[], runAlongside?: () => void): Float64Array[] {
  return withArena((arena) => {
    const { integrator, scheme } = calls[0].task;
    const kernel = integrator.kernels([scheme]).sumBlackTerms;
    const { sobol, normals } = getSamplerTables();
    const allocator = { i32: (length: number) => arena.i32(length), f32: (length: number) => arena.f32(length) };
    const { jobs, plans, floats, records } = packCalls(calls, allocator, false);
    const scratchSize = Math.max(...calls.map(({ task }) => getScratchSize(task)));
    const scratch = arena.f32(threadLimit() * scratchSize);
    const work = { count: calls.length * calls[0].batches.length, grain: 1 };
    const args: SimulationArguments = [jobs, plans, sobol, normals, floats, scratch, records, scratchSize];
    if (runAlongside) {
      const finish = (kernel as ParallelKernel<SimulationArguments>).start(work, ...args);
      try {
        runAlongside();
      } finally {
        finish();
      }
    } else kernel(work, ...args);

    const values = records.array;
    let offset = 0;
    return calls.map(({ task: { recordSize }, batches }) => {
      const sums = new Float64Array(recordSize);
      for (let i = 0; i < recordSize * batches.length; i++) sums[i % recordSize] += values[offset++];
      return sums;
    });
  });
}
