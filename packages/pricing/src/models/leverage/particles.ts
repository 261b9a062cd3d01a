// The particle method of Guyon and Henry-Labordère: all paths take each time step together, and the regression of their
// variance on their spot gives the leverage of the next.
import { type Arena, type Block, createInputError, withArena } from '@surr/kernel';
import { BIN, BIN_COUNT, BIN_ROW_COUNT, TILES_PER_SPAN } from '../../methods/leverage/particle-step.ts';
import { poolBins } from '../../methods/leverage/pool-bins.ts';
import { COEFFICIENT_COUNT, VarianceRegression } from '../../methods/leverage/regression.ts';
import { kernels } from '../../methods/leverage/sampler.wasm.ts';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { selectIntervalTile, TILE_JOB } from '../../methods/monte-carlo/estimators/record-paths.ts';
import { createPathTask } from '../../methods/monte-carlo/products/path-task.ts';
import { createScrambleSource, getSamplerTables } from '../../methods/monte-carlo/sampler/tables.ts';
import { getPointScales } from '../local-vol/step-table.ts';
import { blendNodes, type ConditionalVariance, type VarianceSlice } from './conditional-variance.ts';
import { planParticleGrids } from './particle-grid.ts';
import { applySlice, createLeverageSchemes, getStepSize, type LeverageInputs, type LeverageScheme } from './schemes.ts';

export interface ParticleOptions {
  /** The last time to calibrate, in calendar years. */
  readonly horizon: number;
  /** Rounded up to whole tiles. */
  readonly particleCount: number;
  /** Seeds the paths. */
  readonly seed: number;
  /** Awaited between kernel calls, with the fraction of the work that is done. */
  pause(fraction: number): Promise<void> | undefined;
}

interface GrowingTable extends ConditionalVariance {
  readonly times: number[];
  readonly logMeans: number[];
  readonly logRatios: number[][];
  /** Each node's bins. */
  readonly history: Float64Array[];
}

/** The first step's leverage is finite even if the variance starts at 0. */
const MIN_INITIAL_VARIANCE = 1e-5;
/** A step that is this many times as long as the one before is not extrapolated to, which would amplify noise or a jump. */
const MAX_STEP_RATIO = 4;
/** The table's logarithms are rounded to the inverse of this, which shortens a saved fit. */
const ROUNDING_FACTOR = 1e6;

export async function estimateConditionalVariance(
  inputs: LeverageInputs,
  options: ParticleOptions,
): Promise<ConditionalVariance> {
  const { grids, levelCount } = planParticleGrids(inputs, options.horizon);
  const schemes = createLeverageSchemes(inputs, grids, 1, { keepsState: true, levelCount });
  const tables = await withArena((arena) => runParticles(arena, inputs, schemes, levelCount, options));
  const [fine, coarse] = [tables[0], tables[levelCount - 1]];
  const extrapolate = (fineValue: number, coarseValue: number): number =>
    Math.round((2 * fineValue - coarseValue) * ROUNDING_FACTOR) / ROUNDING_FACTOR + 0;
  return {
    times: coarse.times,
    logMeans: coarse.logMeans.map((value, j) => extrapolate(fine.logMeans[j * levelCount], value)),
    logRatios: coarse.logRatios.map((row, j) =>
      row.map((value, i) => extrapolate(fine.logRatios[j * levelCount][i], value)),
    ),
  };
}

async function runParticles(
  arena: Arena,
  { surface, process }: LeverageInputs,
  schemes: readonly LeverageScheme[],
  levelCount: number,
  { particleCount, seed, pause }: ParticleOptions,
): Promise<ConditionalVariance[]> {
  const task = createPathTask(process, schemes, 0);
  const tileCount = Math.ceil(particleCount / TILE_SIZE);
  const tileSize = task.scratchSize + BIN_ROW_COUNT * TILE_SIZE;
  const work = { count: tileCount, grain: TILES_PER_SPAN };
  const { sobol, normals } = getSamplerTables();
  const [jobs, plans] = [createJobs(tileCount, seed), task.plans].map((values) => arena.i32(values));
  const [floats, tiles, records] = [
    arena.f32(task.floats),
    arena.f32(tileCount * tileSize),
    arena.f32(task.recordSize),
  ];
  const sums = arena.f32(Math.ceil(tileCount / TILES_PER_SPAN) * BIN_COUNT * BIN.size);
  const selectTile = (index: number, interval: number): ReturnType<typeof selectIntervalTile> =>
    selectIntervalTile(
      { plans: plans.array, floats: floats.array, scratch: tiles.array.subarray(index * tileSize) },
      interval,
    );
  const regression = new VarianceRegression();
  const tables = Array.from({ length: levelCount }, () => createInitialTable(process.initialVariance));

  for (const [interval, scheme] of schemes.entries()) {
    kernels().drawParticleMotions(work, jobs, plans, sobol, normals, floats, tiles, records, tileSize, interval);
    const scales = getPointScales(
      surface,
      Float64Array.from(scheme.spans, ([, to]) => surface.clock.getCalendarTime(to)),
    );
    let span = 0;
    for (const [level, table] of tables.entries()) {
      for (let index = 0; process.prepareLevel && index < tileCount; index++) {
        process.prepareLevel(selectTile(index, interval), scheme, level);
        if (index % TILES_PER_SPAN === 0) await pause((interval + span / scheme.spans.length) / schemes.length);
      }
      for (let step = 0; step < (scheme.times.length - 1) >> level; step++, span++) {
        const [from, to] = scheme.spans[span];
        const stepTable = selectTile(0, interval).table.subarray(span * getStepSize(process));
        applySlice(stepTable, scheme, span, predictSlice(table, from, to));
        process.advanceParticles(work, plans, floats, tiles, sums, tileSize, interval, level, step, scales[span]);
        appendNode(table, to, drainBins(sums), tileCount * TILE_SIZE, regression);
        await pause((interval + (span + 1) / scheme.spans.length) / schemes.length);
      }
    }
  }
  return tables.map(({ times, logMeans, logRatios, history }) => ({
    times,
    logMeans,
    logRatios: poolBins(times, history).map((bins, node) =>
      node === 0 ? logRatios[0] : regression.fitBins(bins, logRatios[node]),
    ),
  }));
}

/** One Sobol sequence. Its scramble is none that a price with a small seed takes, so their paths are independent. */
function createJobs(tileCount: number, seed: number): Int32Array {
  const scramble = ~createScrambleSource(seed)();
  const jobs = new Int32Array(tileCount * TILE_JOB.size);
  for (let tile = 0; tile < tileCount; tile++) {
    jobs[tile * TILE_JOB.size + TILE_JOB.scramble] = scramble;
    jobs[tile * TILE_JOB.size + TILE_JOB.firstPath] = tile * TILE_SIZE;
  }
  return jobs;
}

function createInitialTable(variance: number): GrowingTable {
  const logMean = Math.log(Math.max(variance, MIN_INITIAL_VARIANCE));
  const logRatios = [new Array<number>(COEFFICIENT_COUNT).fill(0)];
  return { times: [0], logMeans: [logMean], logRatios, history: [new Float64Array(0)] };
}

/** The slice at the middle of the step that starts at the table's last node. */
function predictSlice(table: ConditionalVariance, from: number, to: number): VarianceSlice {
  const last = table.times.length - 1;
  if (to - from < MAX_STEP_RATIO * (from - table.times[last - 1])) return blendNodes(table, last, (from + to) / 2);
  return { logMean: table.logMeans[last], logRatios: table.logRatios[last] };
}

/** Adds up the bins of all spans, and clears them. */
function drainBins({ array }: Block<Float32Array>): Float64Array {
  const bins = new Float64Array(BIN_COUNT * BIN.size);
  for (let start = 0; start < array.length; start += bins.length) {
    for (let i = 0; i < bins.length; i++) bins[i] += array[start + i];
  }
  array.fill(0);
  return bins;
}

function appendNode(
  table: GrowingTable,
  time: number,
  bins: Float64Array,
  count: number,
  regression: VarianceRegression,
): void {
  let meanVariance = 0;
  for (let bin = 0; bin < BIN_COUNT; bin++) meanVariance += bins[bin * BIN.size + BIN.variance] / count;
  if (!(meanVariance > 0 && meanVariance < Infinity)) {
    const reason = `must give a finite and positive mean variance, got ${meanVariance} at time ${time.toPrecision(3)}`;
    throw createInputError(RangeError, 'params', reason);
  }
  for (let bin = 0; bin < BIN_COUNT; bin++) bins[bin * BIN.size + BIN.variance] /= meanVariance;
  table.history.push(bins);
  table.times.push(time);
  table.logMeans.push(Math.log(meanVariance));
  table.logRatios.push(regression.fitBins(bins, table.logRatios[table.logRatios.length - 1]));
}
