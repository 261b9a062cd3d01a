// The memory layout of a batch of paths, which the kernels and their callers share.
import type { Int } from '@surr/kernel';

/** Paths simulated side by side. Their Brownian motions stay in the first-level cache. */
export const TILE_SIZE = 64;
/** Paths in one job, summed in single precision. */
export const BATCH_SIZE = 512;
/** The full grid, every second node and every fourth. */
export const LEVELS = [0, 1, 2];
/** Scratch has a row of weights, then the estimator's rows, then the Brownian motions, then the integrator's rows. */
export const FIRST_MOTION_ROW = 16;

/** One entry for each batch: its Sobol scramble and first path, and the offsets of its arrays. */
export const JOB = {
  scramble: 0,
  firstPath: 1,
  plan: 2,
  bridge: 3,
  table: 4,
  strikes: 5,
  scratch: 6,
  record: 7,
  size: 8,
};

/** The counts that a task's batches share. The indices of its Brownian bridge follow them. */
export const PLAN = {
  stepCount: 0,
  normalCount: 1,
  sobolCount: 2,
  motionRowCount: 3,
  stateRowCount: 4,
  levelCount: 5,
  strikeCount: 6,
  size: 7,
};

/** The arrays of a kernel call, which may hold many tasks end to end. */
export interface CallArrays {
  readonly jobs: Int32Array;
  readonly plans: Int32Array;
  readonly sobol: Int32Array;
  readonly normals: Float32Array;
  readonly floats: Float32Array;
  readonly scratch: Float32Array;
  readonly records: Float32Array;
}

export interface Batch extends Pick<CallArrays, 'sobol' | 'normals' | 'scratch'> {
  readonly scramble: Int;
  readonly firstPath: Int;
  readonly plan: Int32Array;
  readonly bridgeWeights: Float32Array;
  readonly table: Float32Array;
  /** For each strike over the forward: its logarithm, then itself. */
  readonly strikes: Float32Array;
  readonly motions: Float32Array;
  /** The estimator's output, which it updates. */
  readonly record: Float32Array;
}

export function selectBatch(arrays: CallArrays, index: Int): Batch {
  const { sobol, normals, floats } = arrays;
  const job = arrays.jobs.subarray(index * JOB.size);
  const scratch = arrays.scratch.subarray(job[JOB.scratch]);
  return {
    scramble: job[JOB.scramble],
    firstPath: job[JOB.firstPath],
    plan: arrays.plans.subarray(job[JOB.plan]),
    sobol,
    normals,
    bridgeWeights: floats.subarray(job[JOB.bridge]),
    table: floats.subarray(job[JOB.table]),
    strikes: floats.subarray(job[JOB.strikes]),
    scratch,
    motions: scratch.subarray(FIRST_MOTION_ROW * TILE_SIZE),
    record: arrays.records.subarray(job[JOB.record]),
  };
}
