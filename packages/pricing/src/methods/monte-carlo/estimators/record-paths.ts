// The estimator for products, in the kernel language: it records one tile's whole paths on every level.
//
// Scratch has a row of weights, the Brownian motions at the ends of all the intervals, those at the nodes of the current
// interval, and the integrator's state.
import { type Int, lanes } from '@surr/kernel';
import type { Integrator, Tile } from '../../../core/integrator.ts';
import { type CallArrays, LEVELS, PLAN, TILE_SIZE } from '../batch.ts';
import { getTileRecordSize, MIN_DEVIATION, PATH_ROW, selectNodeRows, WEIGHT_ROW } from '../recorded-paths.ts';
import { drawMotions } from '../sampler/motions.ts';

/** One entry of `jobs` for each tile. */
export const TILE_JOB = { scramble: 0, firstPath: 1, size: 2 };
/** The start of `plans`. A `STAGE` follows for the ends, and then one for each interval. */
export const PATH_PLAN = {
  intervalCount: 0,
  motionCount: 1,
  /** The motions, then a source for each jump normal, then the spot's own. */
  sourceCount: 2,
  intervalRow: 3,
  stateRow: 4,
  stateRowCount: 5,
  /** The levels that will be read. */
  levelCount: 6,
  size: 7,
};
/** The offsets of a stage's `PLAN` in `plans`, and of its bridge and table in `floats`. A table follows 1 / √duration. */
export const STAGE = { plan: 0, bridge: 1, table: 2, size: 3 };

function getStageOffset({ plans }: Pick<CallArrays, 'plans'>, stage: Int, field: Int): Int {
  return plans[STAGE.size * stage + (PATH_PLAN.size + field)];
}

function drawStage(arrays: CallArrays, index: Int, stage: Int, motions: Float32Array): void {
  const job = arrays.jobs.subarray(index * TILE_JOB.size);
  const { sobol, normals, scratch } = arrays;
  const plan = arrays.plans.subarray(getStageOffset(arrays, stage, STAGE.plan));
  const bridgeWeights = arrays.floats.subarray(getStageOffset(arrays, stage, STAGE.bridge));
  const scramble = job[TILE_JOB.scramble];
  drawMotions({ scramble, plan, sobol, normals, bridgeWeights, scratch, motions }, job[TILE_JOB.firstPath]);
}

function selectRecordRows({ plans, records }: CallArrays, index: Int, level: Int, node: Int): Float32Array {
  const intervalCount = plans[PATH_PLAN.intervalCount];
  return selectNodeRows(records.subarray(index * getTileRecordSize(intervalCount)), intervalCount, level, node);
}

function clearRow(rows: Float32Array, row: Int): void {
  for (const path of lanes(0, TILE_SIZE, 4)) rows[path + row * TILE_SIZE] = 0;
}

export function selectIntervalTile(arrays: Pick<CallArrays, 'plans' | 'floats' | 'scratch'>, interval: Int): Tile {
  const { plans, floats, scratch } = arrays;
  return {
    table: floats.subarray(getStageOffset(arrays, interval + 1, STAGE.table) + 1),
    stepCount: plans[getStageOffset(arrays, interval + 1, STAGE.plan) + PLAN.stepCount],
    motions: scratch.subarray(plans[PATH_PLAN.intervalRow] * TILE_SIZE),
    state: scratch.subarray(plans[PATH_PLAN.stateRow] * TILE_SIZE),
    keepsState: true,
    levels: LEVELS,
    levelCount: plans[PATH_PLAN.levelCount],
  };
}

/** Resets the state, and draws every source at the end of every interval. */
export function startPaths(arrays: CallArrays, index: Int): void {
  const { state } = selectIntervalTile(arrays, 0);
  for (let row = 0; row < arrays.plans[PATH_PLAN.stateRowCount]; row++) clearRow(state, row);
  for (const level of LEVELS) clearRow(selectRecordRows(arrays, index, level, 0), PATH_ROW.logSpot);
  drawStage(arrays, index, 0, arrays.scratch.subarray(TILE_SIZE));
  const weights = selectRecordRows(arrays, index, 0, 0).subarray(WEIGHT_ROW * TILE_SIZE);
  for (const path of lanes(0, TILE_SIZE, 4)) weights[path] = arrays.scratch[path];
  reflectSources(arrays);
}

/** Applies the reflection whose vector starts `floats` to the sources at each end. */
function reflectSources({ plans, floats: vector, scratch }: CallArrays): void {
  const [endCount, sourceCount] = [plans[PATH_PLAN.intervalCount] + 1, plans[PATH_PLAN.sourceCount]];
  for (let end = 1; end < endCount; end++) {
    const selectRow = (source: Int): Float32Array => scratch.subarray((1 + source * endCount + end) * TILE_SIZE);
    for (const path of lanes(0, TILE_SIZE, 8)) {
      let projection = 0;
      for (let source = 0; source < sourceCount; source++) projection += vector[source] * selectRow(source)[path];
      for (let source = 0; source < sourceCount; source++) selectRow(source)[path] -= vector[source] * projection;
    }
  }
}

/** Fills the tile's `motions`: the Brownian motions, then a standard normal for each other source. */
export function drawInterval(arrays: CallArrays, index: Int, interval: Int): void {
  const { plans, floats, scratch } = arrays;
  const { motions, stepCount } = selectIntervalTile(arrays, interval);
  const motionCount = plans[PATH_PLAN.motionCount];
  const inverseDeviation = floats[getStageOffset(arrays, interval + 1, STAGE.table)];
  for (let source = 0; source < plans[PATH_PLAN.sourceCount]; source++) {
    const ends = scratch.subarray((1 + source * (plans[PATH_PLAN.intervalCount] + 1) + interval) * TILE_SIZE);
    const isMotion = source < motionCount;
    if (isMotion) clearRow(motions, source * (stepCount + 1));
    const row = isMotion ? source * (stepCount + 1) + stepCount : motionCount * stepCount + source;
    const scale = isMotion ? 1 : inverseDeviation;
    for (const path of lanes(0, TILE_SIZE, 4)) {
      motions[path + row * TILE_SIZE] = scale * (ends[path + TILE_SIZE] - ends[path]);
    }
  }
  drawStage(arrays, index, interval + 1, motions);
}

export function recordInterval(arrays: CallArrays, index: Int, interval: Int, integrate: Integrator): void {
  const { plans } = arrays;
  const tile = selectIntervalTile(arrays, interval);
  const spotRow = plans[PATH_PLAN.motionCount] * tile.stepCount + plans[PATH_PLAN.sourceCount] - 1;
  const spotNormals = tile.motions.subarray(spotRow * TILE_SIZE);
  const previousRows = LEVELS.map((level) => selectRecordRows(arrays, index, level, interval));
  integrate(tile, (level, path, spot) => {
    const rows = previousRows[level].subarray(PATH_ROW.size * TILE_SIZE);
    const totalVariance = Math.max(spot.totalVariance, MIN_DEVIATION ** 2);
    const deviation = Math.sqrt(totalVariance);
    const normal = spot.normal === undefined ? spotNormals[path] : spot.normal;
    const move = spot.logForward - 0.5 * totalVariance + deviation * normal;
    rows[PATH_ROW.logSpot * TILE_SIZE + path] = previousRows[level][PATH_ROW.logSpot * TILE_SIZE + path] + move;
    rows[PATH_ROW.deviation * TILE_SIZE + path] = deviation;
    rows[PATH_ROW.normal * TILE_SIZE + path] = normal;
    rows[PATH_ROW.diffusionVariance * TILE_SIZE + path] = spot.diffusionVariance;
    rows[PATH_ROW.varianceSlope * TILE_SIZE + path] = spot.varianceSlope === undefined ? 0 : spot.varianceSlope;
  });
}

export function recordTile(arrays: CallArrays, index: Int, integrate: Integrator): void {
  startPaths(arrays, index);
  for (let interval = 0; interval < arrays.plans[PATH_PLAN.intervalCount]; interval++) {
    drawInterval(arrays, index, interval);
    recordInterval(arrays, index, interval, integrate);
  }
}
