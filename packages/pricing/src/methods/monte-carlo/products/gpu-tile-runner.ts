// Records tiles of paths and sums payoffs over them, on WebGPU. The paths leave the device only for a user's payoff.
import { withSession } from '@surr/kernel/webgpu';
import { TILE_JOB } from '../estimators/record-paths.ts';
import { loadShaders } from '../payoffs/payoffs.wasm.ts';
import { COST_PER_DISPATCH, FLOATS_PER_DISPATCH } from '../runners/gpu-runner.ts';
import { getSamplerTables } from '../sampler/tables.ts';
import type { TileRunner } from './tile-work.ts';

/** Users' payoffs block the event loop for about 10 ms at a time. */
const CUSTOM_COST_PER_PART = 8e6;

export const runTilesOnGpu: TileRunner = async ({ paths, payoffs, jobs, customTileCost }, onTiles) => {
  const [pathShaders, { sumPayoffs }] = await Promise.all([paths.integrator.loadShaders?.(), loadShaders()]);
  if (!pathShaders) throw new Error('The integrator has no shaders');
  const { recordSize } = paths;
  const { sumCount } = payoffs;
  const tileCount = jobs.length / TILE_JOB.size;
  const maxFloatCount = Math.max(recordSize, paths.scratchSize, payoffs.scratchSize, sumCount);
  const countPerDispatch = Math.min(
    COST_PER_DISPATCH / (paths.tileCost + payoffs.tileCost),
    FLOATS_PER_DISPATCH / maxFloatCount,
  );
  const maxCount = Math.min(Math.max(Math.floor(countPerDispatch), 1), tileCount);
  const partSize = Math.min(Math.ceil(CUSTOM_COST_PER_PART / customTileCost), maxCount);
  await withSession(async (session) => {
    const { sobol, normals } = getSamplerTables();
    const tables = [paths.plans, sobol.array.slice(), normals.array.slice(), paths.floats].map((values) =>
      session.array(values),
    );
    const [plan, numbers] = [payoffs.plan, payoffs.numbers].map((values) => session.array(values));
    const sizes = [paths.scratchSize, recordSize, payoffs.scratchSize, sumCount];
    const [pathScratch, records, payoffScratch, sums] = sizes.map((size) => session.array(maxCount * size));
    for (let first = 0; first < tileCount; first += maxCount) {
      const count = Math.min(maxCount, tileCount - first);
      const work = { count, grain: 1 };
      const firstJobs = session.array(jobs.slice(first * TILE_JOB.size, (first + count) * TILE_JOB.size));
      session.run(pathShaders.recordPaths, work, firstJobs, ...tables, pathScratch, records, paths.scratchSize);
      session.run(sumPayoffs, work, plan, numbers, records, payoffScratch, sums, payoffs.scratchSize);
      const parts = [
        { buffer: sums, length: count * sumCount },
        { buffer: records, length: customTileCost > 0 ? count * recordSize : 0 },
      ];
      const values = await session.read(...parts.filter(({ length }) => length > 0));
      for (let tile = 0; tile < count; tile += partSize) {
        const partRecords = values.subarray(count * sumCount + tile * recordSize);
        await onTiles(first + tile, Math.min(partSize, count - tile), values.subarray(tile * sumCount), partRecords);
      }
    }
  });
};
