// One model on one grid, packed into the arrays that `recordPaths` reads.
import type { CompiledIntegrator, Scheme } from '../../../core/integrator.ts';
import { LEVELS, PLAN, TILE_SIZE } from '../batch.ts';
import { PATH_PLAN, STAGE } from '../estimators/record-paths.ts';
import type { Simulator } from '../integrators/simulator.ts';
import { getTileRecordSize } from '../recorded-paths.ts';
import { BRIDGE_INDEX } from '../sampler/motions.ts';
import { countSources, createStageBridges, getSpotReflection } from '../sampler/path-bridge.ts';

export interface PathTask {
  readonly integrator: CompiledIntegrator;
  readonly schemes: readonly Scheme[];
  /** The mean of each interval's `diffusionVariance`, or nothing if the model does not give it. */
  readonly meanVariances: readonly number[];
  readonly plans: Int32Array;
  readonly floats: Float32Array;
  /** The floats that one tile needs. */
  readonly scratchSize: number;
  readonly recordSize: number;
  readonly stepCount: number;
  /** The time of one tile, relative to that of one Black price. */
  readonly tileCost: number;
}

/** Relative to one Black price: the draws of an interval's ends, and the stores of its rows. */
const INTERVAL_COST = 8;

export function createPathTask(
  { integrator, getMeanTotalVariance }: Pick<Simulator, 'integrator' | 'getMeanTotalVariance'>,
  schemes: readonly Scheme[],
  tailSign: number,
): PathTask {
  const { motionCount, stateRowCount, stepCost = 1 } = schemes[0];
  const [intervalCount, sourceCount] = [schemes.length, countSources(schemes[0])];
  const stepCounts = schemes.map(({ times }) => times.length - 1);
  const bridges = createStageBridges(schemes, tailSign);
  let [planOffset, floatOffset] = [PATH_PLAN.size + bridges.length * STAGE.size, sourceCount];
  const plans = new Int32Array(bridges.reduce((sum, { indices }) => sum + PLAN.size + indices.length, planOffset));
  const tableSize = schemes.reduce((sum, { table }) => sum + 1 + table.length, sourceCount);
  const floats = new Float32Array(bridges.reduce((sum, { weights }) => sum + weights.length, tableSize));
  floats.set(getSpotReflection(schemes[0]));
  for (const [stage, { indices, weights, sobolCount }] of bridges.entries()) {
    const entry = PATH_PLAN.size + stage * STAGE.size;
    plans[entry + STAGE.plan] = planOffset;
    plans[planOffset + PLAN.normalCount] = indices.length / BRIDGE_INDEX.size;
    plans[planOffset + PLAN.sobolCount] = sobolCount;
    plans.set(indices, planOffset + PLAN.size);
    plans[entry + STAGE.bridge] = floatOffset;
    floats.set(weights, floatOffset);
    floatOffset += weights.length;
    if (stage > 0) {
      const { times, table } = schemes[stage - 1];
      plans[planOffset + PLAN.stepCount] = times.length - 1;
      plans[entry + STAGE.table] = floatOffset;
      floats[floatOffset] = 1 / Math.sqrt(times[times.length - 1] - times[0]);
      floats.set(table, floatOffset + 1);
      floatOffset += 1 + table.length;
    }
    planOffset += PLAN.size + indices.length;
  }
  const intervalRow = 1 + sourceCount * (intervalCount + 1);
  const stateRow = intervalRow + motionCount * stepCounts.reduce((a, b) => Math.max(a, b)) + sourceCount;
  const header = {
    intervalCount,
    motionCount,
    sourceCount,
    intervalRow,
    stateRow,
    stateRowCount,
    levelCount: LEVELS.length,
  };
  for (const [field, value] of Object.entries(header)) plans[PATH_PLAN[field as keyof typeof header]] = value;
  const stepCount = stepCounts.reduce((a, b) => a + b);
  return {
    integrator,
    schemes,
    meanVariances: getMeanTotalVariance
      ? schemes.map(({ times }) => getMeanTotalVariance(times[times.length - 1]) - getMeanTotalVariance(times[0]))
      : [],
    plans,
    floats,
    scratchSize: (stateRow + stateRowCount) * TILE_SIZE,
    recordSize: getTileRecordSize(intervalCount),
    stepCount,
    tileCost: TILE_SIZE * (motionCount * stepCount * stepCost + INTERVAL_COST * intervalCount),
  };
}
