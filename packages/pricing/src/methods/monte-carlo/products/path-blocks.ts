// Prices on a given block of paths, with no error control: the noisy labels of a regression.
import { createPacer, normalPdf } from '@surr/kernel';
import type { Market } from '../../../market/market.ts';
import { getRichardsonWeights } from '../error-control/extrapolation.ts';
import { createSimulator } from '../integrators/simulator.ts';
import { BASE_SCENARIO } from './differences.ts';
import { createEvaluation } from './evaluation.ts';
import { createNodeGrid } from './node-grid.ts';
import { getErrorOrders } from './price-control.ts';
import { getTailSign } from './product.ts';
import { DIFFERENCE_LEVEL_COUNT, extendSample, listReplicateMeans, loadScenarioTask } from './sample.ts';
import { loadTileRunner } from './tile-runner.ts';
import type { GridResolution, SimulatedTerms, SimulationContext } from './types.ts';

/** Consecutive paths of each of the first `replicateCount` scrambles of `seed`. Both path numbers are multiples of 64. */
export interface PathBlock {
  /** Seeds the paths. */
  readonly seed: number;
  /** The index of the first path in each scramble. */
  readonly firstPath: number;
  /** The number of paths in each scramble. */
  readonly pathCount: number;
  /** The number of independent scrambles. */
  readonly replicateCount: number;
}

export interface BlockOptions extends GridResolution {
  /** As a share of the spot. It sets no path count, only the detail of the model's grid. */
  readonly tolerance: number;
  readonly signal?: AbortSignal;
}

/** A payoff's tilt suits today's spot. Measured on an autocallable, half of it has less noise at low spots, and as little elsewhere. */
const TILT_FRACTION = 0.5;

/**
 * For each market, each replicate's extrapolated price of one unit. The markets share their paths, so under a vol that
 * depends on the spot the context's must be the only one.
 */
export async function priceOnPathBlock(
  context: SimulationContext,
  terms: SimulatedTerms,
  markets: readonly Market[],
  { seed, firstPath, pathCount, replicateCount }: PathBlock,
  { stepCount, monitoringCount, tolerance, signal }: BlockOptions,
): Promise<number[][]> {
  const grid = createNodeGrid([terms], context.market, monitoringCount);
  const settings = {
    context,
    simulator: createSimulator(context.model, context.params),
    grid,
    stepCount,
    volTolerance: tolerance / (normalPdf(0) * Math.sqrt(grid.times[grid.times.length - 1])),
    tailSign: TILT_FRACTION * getTailSign([terms]),
    seed,
    runTiles: await loadTileRunner('cpu'),
    pause: createPacer(signal),
  };
  const paths = await loadScenarioTask(settings, BASE_SCENARIO, DIFFERENCE_LEVEL_COUNT);
  const evaluations = markets.map((market) => createEvaluation(terms, grid, market));
  const [from, to] = [firstPath, firstPath + pathCount].map((count) => ({ replicateCount, pathCount: count }));
  await extendSample(settings, paths, evaluations, { from, to, levelCount: DIFFERENCE_LEVEL_COUNT });
  const { extrapolation } = getRichardsonWeights(
    getErrorOrders(terms, paths.schemes, settings.simulator.localVolScale !== undefined),
  );
  return evaluations.map((evaluation) => listReplicateMeans(evaluation, extrapolation));
}
