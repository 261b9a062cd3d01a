// The memory layout of whole paths, which a model's kernel records and the payoffs read.
import type { Int } from '@surr/kernel';
import { LEVELS, TILE_SIZE } from './batch.ts';

/**
 * The rows of one node on one level. Node 0 is time 0, and each later node ends an interval. Over that interval the log
 * spot moves by `deviation` x `normal`, which is independent of all the rest of its move.
 */
export const PATH_ROW = {
  /** ln(spot / forward). */
  logSpot: 0,
  deviation: 1,
  normal: 2,
  /** The interval's integral of the spot's variance, without jumps. */
  diffusionVariance: 3,
  /** Its slope in the log spot. */
  varianceSlope: 4,
  size: 5,
};

/** Node 0 of level 0 has each path's weight under importance sampling in this row. Only ratios of weights matter. */
export const WEIGHT_ROW = 1;

/** A smaller deviation is raised to this, so that the payoffs may divide by it. */
export const MIN_DEVIATION = 1e-6;

/** The floats of one tile's paths. */
export function getTileRecordSize(intervalCount: Int): Int {
  return LEVELS.length * (intervalCount + 1) * (PATH_ROW.size * TILE_SIZE);
}

/** The rows of `node`, and after them those of the later nodes on the same level. */
export function selectNodeRows(record: Float32Array, intervalCount: Int, level: Int, node: Int): Float32Array {
  return record.subarray((level * (intervalCount + 1) + node) * (PATH_ROW.size * TILE_SIZE));
}
