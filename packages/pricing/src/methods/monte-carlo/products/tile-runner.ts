// Records tiles of paths and sums payoffs over them, on the CPU.
import { type DeviceName, threadLimit, withArena } from '@surr/kernel';
import { TILE_JOB } from '../estimators/record-paths.ts';
import { kernels } from '../payoffs/payoffs.wasm.ts';
import { getSamplerTables } from '../sampler/tables.ts';
import type { TileRunner } from './tile-work.ts';

/** Roughly 10 ms of one core. */
const COST_PER_CALL = 8e6;
/** 1 MB: a thread's paths stay in its cache until the payoffs have read them. */
const RECORD_FLOATS_PER_THREAD = 262_144;

const runTilesOnCpu: TileRunner = ({ paths, payoffs, jobs, customTileCost }, onTiles) =>
  withArena(async (arena) => {
    const tileCount = jobs.length / TILE_JOB.size;
    const threadCount = threadLimit();
    const tileCost = paths.tileCost + payoffs.tileCost + threadCount * customTileCost;
    const countPerThread = Math.min(COST_PER_CALL / tileCost, RECORD_FLOATS_PER_THREAD / paths.recordSize);
    const maxCount = Math.min(
      Math.max(Math.floor(threadCount * countPerThread), customTileCost ? 1 : threadCount),
      tileCount,
    );
    const { recordPaths } = paths.integrator.kernels(paths.schemes);
    const { sobol, normals } = getSamplerTables();
    const [allJobs, pathPlans, payoffPlan] = [jobs, paths.plans, payoffs.plan].map((values) => arena.i32(values));
    const [floats, numbers] = [paths.floats, payoffs.numbers].map((values) => arena.f32(values));
    const [pathScratch, payoffScratch] = [paths, payoffs].map(({ scratchSize }) =>
      arena.f32(threadCount * scratchSize),
    );
    const [records, sums] = [paths.recordSize, payoffs.sumCount].map((size) =>
      arena.uninitialized<Float32Array>(Float32Array, maxCount * size),
    );
    for (let first = 0; first < tileCount; first += maxCount) {
      const work = { count: Math.min(maxCount, tileCount - first), grain: 1 };
      const firstJobs = allJobs.slice(first * TILE_JOB.size);
      recordPaths(work, firstJobs, pathPlans, sobol, normals, floats, pathScratch, records, paths.scratchSize);
      kernels().sumPayoffs(work, payoffPlan, numbers, records, payoffScratch, sums, payoffs.scratchSize);
      await onTiles(first, work.count, sums.array, records.array);
    }
  });

export async function loadTileRunner(device: DeviceName): Promise<TileRunner> {
  return device === 'cpu' ? runTilesOnCpu : (await import('./gpu-tile-runner.ts')).runTilesOnGpu;
}
