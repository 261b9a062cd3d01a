import { type DeviceName, threadLimit, withArena } from '@surr/kernel';
import { getSamplerTables } from '../sampler/tables.ts';
import { type Call, estimateBatchCost, getScratchSize, packCalls, type Runner } from './task.ts';

/** Roughly 10 ms of one core. */
const COST_PER_CALL = 8e6;
/** 4 MB. */
const MAX_RECORD_FLOAT_COUNT = 1_048_576;

const CPU_RUNNER: Runner = {
  getMaxBatchCount: (task) =>
    threadLimit() *
    Math.ceil(Math.min(COST_PER_CALL / estimateBatchCost(task), MAX_RECORD_FLOAT_COUNT / task.recordSize)),
  runCall: (call) =>
    withArena((arena) => {
      const { task, batches } = call;
      const kernel = task.integrator.kernels([task.scheme])[task.estimator];
      const { sobol, normals } = getSamplerTables();
      const { jobs, plans, floats, records } = packCalls(
        [call],
        { i32: (length) => arena.i32(length), f32: (length) => arena.f32(length) },
        false,
      );
      const scratchSize = getScratchSize(task);
      const scratch = arena.f32(threadLimit() * scratchSize);
      kernel({ count: batches.length, grain: 1 }, jobs, plans, sobol, normals, floats, scratch, records, scratchSize);
      return records.array.slice();
    }),
};

let gpuRunner: Promise<Runner> | undefined;

export function loadRunner(device: DeviceName): Runner | Promise<Runner> {
  if (device === 'cpu') return CPU_RUNNER;
  gpuRunner ??= import('./gpu-runner.ts').then((module) => module.GPU_RUNNER);
  return gpuRunner;
}

/** Runs any number of batches in parts that suit the device, and passes on each part's records and first index. */
export async function runBatches(
  runner: Runner,
  { task, batches, records }: Call,
  pause: () => Promise<void> | undefined,
  onRecords: (records: Float32Array, first: number) => void,
): Promise<void> {
  const maxCount = runner.getMaxBatchCount(task);
  for (let first = 0; first < batches.length; first += maxCount) {
    const end = first + maxCount;
    const initialRecords = records?.subarray(first * task.recordSize, end * task.recordSize);
    onRecords(await runner.runCall({ task, batches: batches.slice(first, end), records: initialRecords }), first);
    await pause();
  }
}
