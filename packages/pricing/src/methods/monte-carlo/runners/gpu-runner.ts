// Calls that arrive while the GPU is busy, from any tasks, share its next dispatch. A batch's record does not depend on
// the other batches in it.
import { type Session, withSession } from '@surr/kernel/webgpu';
import { JOB } from '../batch.ts';
import { getSamplerTables } from '../sampler/tables.ts';
import {
  type Call,
  estimateBatchCost,
  getScratchSize,
  getTableSizes,
  packCalls,
  type Runner,
  type Task,
} from './task.ts';

interface PendingCall extends Call, PromiseWithResolvers<Float32Array> {}

/** A third of a second of one CPU core, which leaves an integrated GPU far inside a watchdog's two seconds. */
export const COST_PER_DISPATCH = 268_435_456;
/** 128 MB, which every adapter can bind. */
export const FLOATS_PER_DISPATCH = 33_554_432;

const queue: PendingCall[] = [];
let isBusy = false;

function getMaxBatchCount(task: Task): number {
  const { planSize, floatCount } = getTableSizes(task);
  const size = getScratchSize(task) + task.recordSize + planSize + floatCount;
  return Math.max(1, Math.floor(Math.min(COST_PER_DISPATCH / estimateBatchCost(task), FLOATS_PER_DISPATCH / size)));
}

/** The calls at the head of the queue that fill one dispatch of one shader. */
function dequeueCalls(): PendingCall[] {
  const { integrator, estimator } = queue[0].task;
  let filledFraction = 0;
  const end = queue.findIndex(({ task, batches }, i) => {
    filledFraction += batches.length / getMaxBatchCount(task);
    return i > 0 && (filledFraction > 1 || task.integrator !== integrator || task.estimator !== estimator);
  });
  return queue.splice(0, end < 0 ? queue.length : end);
}

async function dispatchCalls(session: Session, calls: readonly Call[]): Promise<Float32Array[]> {
  const { integrator, estimator } = calls[0].task;
  const shaders = await integrator.loadShaders?.();
  if (!shaders) throw new Error('The integrator has no shaders');
  const { jobs, plans, floats, records, scratchSize } = packCalls<{ array: Int32Array }, { array: Float32Array }>(
    calls,
    { i32: (length) => ({ array: new Int32Array(length) }), f32: (length) => ({ array: new Float32Array(length) }) },
    true,
  );
  const { sobol, normals } = getSamplerTables();
  const inputs = [jobs.array, plans.array, sobol.array.slice(), normals.array.slice(), floats.array, scratchSize];
  const buffer = session.array(records.array);
  const work = { count: jobs.array.length / JOB.size, grain: 1 };
  session.run(shaders[estimator], work, ...inputs.map((contents) => session.array(contents)), buffer, 0);
  const updated = await session.read({ buffer, length: records.array.length });
  let end = 0;
  return calls.map(({ task, batches }) => {
    const start = end;
    end += batches.length * task.recordSize;
    return updated.subarray(start, end);
  });
}

async function drainQueue(): Promise<void> {
  isBusy = true;
  while (queue.length > 0) {
    let calls: PendingCall[] = [];
    try {
      const results = await withSession((session) => {
        calls = dequeueCalls();
        return dispatchCalls(session, calls);
      });
      for (const [i, { resolve }] of calls.entries()) resolve(results[i]);
    } catch (error) {
      for (const { reject } of [...calls, ...queue.splice(0)]) reject(error);
    }
  }
  isBusy = false;
}

export const GPU_RUNNER: Runner = {
  getMaxBatchCount,
  runCall(call) {
    const pending = { ...call, ...Promise.withResolvers<Float32Array>() };
    queue.push(pending);
    if (!isBusy) void drainQueue();
    return pending.promise;
  },
};
