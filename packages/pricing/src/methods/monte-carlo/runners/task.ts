// Work for a simulation kernel, and its packing into the arrays that `selectBatch` reads.
import type { CompiledIntegrator, EstimatorName, Scheme } from '../../../core/integrator.ts';
import { BATCH_SIZE, type Batch, FIRST_MOTION_ROW, JOB, PLAN, TILE_SIZE } from '../batch.ts';
import type { Bridge } from '../sampler/bridge.ts';
import { BRIDGE_INDEX } from '../sampler/motions.ts';

/** What all the batches of one interval share. */
export interface Task {
  readonly estimator: EstimatorName;
  readonly integrator: CompiledIntegrator;
  readonly scheme: Scheme;
  readonly bridge: Bridge;
  readonly levelCount: number;
  /** As in `Batch`. */
  readonly strikes: readonly number[];
  readonly recordSize: number;
}

export interface Call {
  readonly task: Task;
  readonly batches: readonly Pick<Batch, 'scramble' | 'firstPath'>[];
  /** The batches' initial records. All 0 by default. */
  readonly records?: Float32Array;
}

/** A device that simulates paths. */
export interface Runner {
  getMaxBatchCount(task: Task): number;
  /** Gives the batches' updated records, end to end. */
  runCall(call: Call): Float32Array | Promise<Float32Array>;
}

/** The floats of scratch that one batch needs. */
export function getScratchSize({ bridge, scheme }: Task): number {
  return (FIRST_MOTION_ROW + bridge.rowCount + scheme.stateRowCount) * TILE_SIZE;
}

/** The time of one batch, relative to that of one Black price. */
export function estimateBatchCost({ bridge, scheme, levelCount, strikes }: Task): number {
  return BATCH_SIZE * (bridge.rowCount * (scheme.stepCost ?? 1) + (levelCount * (1 + strikes.length)) / 2);
}

/** Measured: the seconds that one core takes for one Black price. */
const SECONDS_PER_COST = 3.5e-9;

/** The nominal seconds of one core that `pathCount` paths take. */
export function estimateWork(task: Task, pathCount: number): number {
  return (SECONDS_PER_COST * estimateBatchCost(task) * pathCount) / BATCH_SIZE;
}

/** The lengths of one task's parts of `plans` and `floats`. */
export function getTableSizes({ bridge, scheme, strikes }: Task): { planSize: number; floatCount: number } {
  const floatCount = bridge.weights.length + scheme.table.length + strikes.length;
  return { planSize: PLAN.size + bridge.indices.length, floatCount };
}

/** Creates arrays of zeros, and gives access to their elements. */
export interface Allocator<Integers, Floats> {
  i32(length: number): Integers & { readonly array: Int32Array };
  f32(length: number): Floats & { readonly array: Float32Array };
}

/** With `hasOwnScratch` each batch has scratch apart from the others, of `scratchSize` in all. */
export function packCalls<Integers, Floats>(
  calls: readonly Call[],
  allocator: Allocator<Integers, Floats>,
  hasOwnScratch: boolean,
): { jobs: Integers; plans: Integers; floats: Floats; records: Floats; scratchSize: number } {
  const sumSizes = (getSize: (call: Call) => number): number => calls.reduce((sum, call) => sum + getSize(call), 0);
  const jobs = allocator.i32(sumSizes(({ batches }) => batches.length * JOB.size));
  const plans = allocator.i32(sumSizes(({ task }) => getTableSizes(task).planSize));
  const floats = allocator.f32(sumSizes(({ task }) => getTableSizes(task).floatCount));
  const records = allocator.f32(sumSizes(({ task, batches }) => batches.length * task.recordSize));
  const offsets = { job: 0, plan: 0, float: 0, scratch: 0, record: 0 };
  for (const { task, batches, records: initialRecords } of calls) {
    const [bridge, table, strikes] = [task.bridge.weights, task.scheme.table, task.strikes].map((values) => {
      floats.array.set(values, offsets.float);
      offsets.float += values.length;
      return offsets.float - values.length;
    });
    writePlan(plans.array.subarray(offsets.plan), task);
    if (initialRecords) records.array.set(initialRecords, offsets.record);
    const entries = jobs.array;
    for (const { scramble, firstPath } of batches) {
      const { job } = offsets;
      entries[job + JOB.scramble] = scramble;
      entries[job + JOB.firstPath] = firstPath;
      entries[job + JOB.plan] = offsets.plan;
      entries[job + JOB.bridge] = bridge;
      entries[job + JOB.table] = table;
      entries[job + JOB.strikes] = strikes;
      entries[job + JOB.scratch] = offsets.scratch;
      entries[job + JOB.record] = offsets.record;
      offsets.job += JOB.size;
      offsets.record += task.recordSize;
      if (hasOwnScratch) offsets.scratch += getScratchSize(task);
    }
    offsets.plan += getTableSizes(task).planSize;
  }
  return { jobs, plans, floats, records, scratchSize: offsets.scratch };
}

function writePlan(plan: Int32Array, { scheme, bridge, levelCount, strikes }: Task): void {
  plan[PLAN.stepCount] = scheme.times.length - 1;
  plan[PLAN.normalCount] = bridge.indices.length / BRIDGE_INDEX.size;
  plan[PLAN.sobolCount] = bridge.sobolCount;
  plan[PLAN.motionRowCount] = bridge.rowCount;
  plan[PLAN.stateRowCount] = scheme.stateRowCount;
  plan[PLAN.levelCount] = levelCount;
  plan[PLAN.strikeCount] = strikes.length / 2;
  plan.set(bridge.indices, PLAN.size);
}
