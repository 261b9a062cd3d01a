// One time step of the particles, in the kernel language. Each tile keeps the scratch of `recordPaths` between calls.
import type { Int, Span } from '@surr/kernel';
import type { VarianceStepper } from '../../core/variance-process.ts';
import { TILE_SIZE } from '../monte-carlo/batch.ts';
import { selectIntervalTile } from '../monte-carlo/estimators/record-paths.ts';
import { advanceTile } from './integrator.ts';

/** Bins are equal in x / (scale + |x|), where x is the log spot. */
export const BIN_COUNT = 256;
export const BIN = { count: 0, variance: 1, size: 2 };
/** The tiles that share one set of bins. */
export const TILES_PER_SPAN = 64;
/** The rows that a tile has after its scratch: each particle's bin, and its variance. */
export const BIN_ROW_COUNT = 2;

export type ParticleStep = (
  span: Span,
  plans: Int32Array,
  floats: Float32Array,
  tiles: Float32Array,
  sums: Float32Array,
  tileSize: Int,
  interval: Int,
  level: Int,
  step: Int,
  binScale: number,
) => void;

export function createParticleStep(stepper: VarianceStepper): ParticleStep {
  return (
    span: Span,
    plans: Int32Array,
    floats: Float32Array,
    tiles: Float32Array,
    sums: Float32Array,
    tileSize: Int,
    interval: Int,
    level: Int,
    step: Int,
    binScale: number,
  ): void => {
    const bins = sums.subarray((span.from >> Math.log2(TILES_PER_SPAN)) * (BIN_COUNT * BIN.size));
    for (let index = span.from; index < span.to; index++) {
      const scratch = tiles.subarray(index * tileSize);
      const rows = scratch.subarray(tileSize - BIN_ROW_COUNT * TILE_SIZE);
      const tile = selectIntervalTile({ plans, floats, scratch }, interval);
      advanceTile(stepper, tile, { level, first: step, end: step + 1 }, (path, _spot, logSpot, variance) => {
        const position = (BIN_COUNT / 2) * (1 + logSpot / (binScale + Math.abs(logSpot)));
        // A constant comes first, so that even NaN gives an index in range.
        rows[path] = Math.min(BIN_COUNT - 1, Math.max(0, position));
        rows[path + TILE_SIZE] = variance;
      });
      for (let path = 0; path < TILE_SIZE; path++) {
        const bin = bins.subarray((rows[path] | 0) * BIN.size);
        bin[BIN.count] += 1;
        bin[BIN.variance] += rows[path + TILE_SIZE];
      }
    }
  };
}
