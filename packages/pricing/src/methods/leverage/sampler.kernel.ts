import type { Int, Span } from '@surr/kernel';
import { drawInterval, startPaths, TILE_JOB } from '../monte-carlo/estimators/record-paths.ts';

/** Draws each tile's Brownian motions over one interval. Interval 0 starts the paths. `records` is never read. */
export function drawParticleMotions(
  span: Span,
  jobs: Int32Array,
  plans: Int32Array,
  sobol: Int32Array,
  normals: Float32Array,
  floats: Float32Array,
  tiles: Float32Array,
  records: Float32Array,
  tileSize: Int,
  interval: Int,
): void {
  for (let index = span.from; index < span.to; index++) {
    const [job, scratch] = [jobs.subarray(index * TILE_JOB.size), tiles.subarray(index * tileSize)];
    const arrays = { jobs: job, plans, sobol, normals, floats, scratch, records };
    if (interval === 0) startPaths(arrays, 0);
    drawInterval(arrays, 0, interval);
  }
}
