// Joins the sampler, an integrator and each estimator. It runs in the kernel compiler, which inlines all three.
import { type Int, lanes, type Span } from '@surr/kernel';
import type { Integrator, SimulationKernel, SimulationKernels } from '../../core/integrator.ts';
import { BATCH_SIZE, type Batch, type CallArrays, PLAN, selectBatch, TILE_SIZE } from './batch.ts';
import { BLACK_ESTIMATOR } from './estimators/black-terms.ts';
import type { Estimator } from './estimators/estimator.ts';
import { recordTile } from './estimators/record-paths.ts';
import { SPOT_ESTIMATOR } from './estimators/spot-step.ts';
import { drawMotions } from './sampler/motions.ts';

export function composeKernels(integrate: Integrator, blackEstimator: Estimator = BLACK_ESTIMATOR): SimulationKernels {
  return {
    sumBlackTerms: composeKernel(integrate, blackEstimator),
    advanceSpots: composeKernel(integrate, SPOT_ESTIMATOR),
    recordPaths: createKernel((arrays, index) => recordTile(arrays, index, integrate)),
  };
}

function composeKernel(integrate: Integrator, estimator: Estimator): SimulationKernel {
  return createKernel((arrays, index) => {
    const batch = selectBatch(arrays, index);
    clearMotionStarts(batch);
    for (let firstPath = batch.firstPath; firstPath < batch.firstPath + BATCH_SIZE; firstPath += TILE_SIZE) {
      drawMotions(batch, firstPath);
      estimator.estimateTile(batch, firstPath, integrate);
    }
  });
}

/** No bridge writes a motion's row at time 0, and a thread's previous job may have had another step count. */
function clearMotionStarts({ plan, motions }: Batch): void {
  let row = 0;
  while (row < plan[PLAN.motionRowCount]) {
    for (const path of lanes(0, TILE_SIZE)) motions[row * TILE_SIZE + path] = 0;
    row += plan[PLAN.stepCount] + 1;
  }
}

function createKernel(runJob: (arrays: CallArrays, index: Int) => void): SimulationKernel {
  return (
    span: Span,
    jobs: Int32Array,
    plans: Int32Array,
    sobol: Int32Array,
    normals: Float32Array,
    floats: Float32Array,
    sharedScratch: Float32Array,
    records: Float32Array,
    threadScratchSize: Int,
  ): void => {
    const scratch = sharedScratch.subarray(span.thread * threadScratchSize);
    for (let index = span.from; index < span.to; index++) {
      runJob({ jobs, plans, sobol, normals, floats, scratch, records }, index);
    }
  };
}
