// The sampler and the estimators as separate kernels of one tile, between which JavaScript integrates plain dynamics.
import type { Int } from '@surr/kernel';
import type { EstimatorName, Integrator } from '../../../core/integrator.ts';
import { type Batch, type CallArrays, selectBatch } from '../batch.ts';
import { BLACK_ESTIMATOR } from '../estimators/black-terms.ts';
import { drawInterval, recordInterval, startPaths } from '../estimators/record-paths.ts';
import { SPOT_ESTIMATOR } from '../estimators/spot-step.ts';
import { drawMotions } from '../sampler/motions.ts';

/** `position` is a tile's first path, or the index of an interval. */
type TileKernel = (
  jobs: Int32Array,
  plans: Int32Array,
  sobol: Int32Array,
  normals: Float32Array,
  floats: Float32Array,
  scratch: Float32Array,
  records: Float32Array,
  index: Int,
  position: Int,
) => void;

function createTileKernel(processTile: (arrays: CallArrays, index: Int, position: Int) => void): TileKernel {
  return (
    jobs: Int32Array,
    plans: Int32Array,
    sobol: Int32Array,
    normals: Float32Array,
    floats: Float32Array,
    scratch: Float32Array,
    records: Float32Array,
    index: Int,
    position: Int,
  ): void => processTile({ jobs, plans, sobol, normals, floats, scratch, records }, index, position);
}

function createBatchKernel(processTile: (batch: Batch, firstPath: Int) => void): TileKernel {
  return createTileKernel((arrays, index, firstPath) => processTile(selectBatch(arrays, index), firstPath));
}

export type PlainKernels = Record<
  'drawMotions' | 'startPaths' | 'drawInterval' | 'recordInterval' | EstimatorName,
  TileKernel
>;

/** `integrate` reads the rows that JavaScript has written to the tile's state. */
export function composePlainKernels(integrate: Integrator): PlainKernels {
  return {
    drawMotions: createBatchKernel(drawMotions),
    sumBlackTerms: createBatchKernel((batch, first) => BLACK_ESTIMATOR.estimateTile(batch, first, integrate)),
    advanceSpots: createBatchKernel((batch, first) => SPOT_ESTIMATOR.estimateTile(batch, first, integrate)),
    startPaths: createTileKernel(startPaths),
    drawInterval: createTileKernel(drawInterval),
    recordInterval: createTileKernel((arrays, index, interval) => recordInterval(arrays, index, interval, integrate)),
  };
}
