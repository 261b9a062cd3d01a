// Monte Carlo for products: a list of them shares one set of paths, and the grid is refined for those that need it.
import { createInputError, normalPdf } from '@surr/kernel';
import { summarizeReplicates } from '../../../market/bump.ts';
import { LEVELS } from '../batch.ts';
import { checkModelDevice, createSimulator } from '../integrators/simulator.ts';
import { BASE_SCENARIO, type Difference, estimateDifferences } from './differences.ts';
import { checkForward } from './forward-check.ts';
import { planGreeks } from './greeks.ts';
import { groupProducts } from './groups.ts';
import { estimateLocalVolGreeks } from './local-vol-greeks.ts';
import { createNodeGrid } from './node-grid.ts';
import type { PathTask } from './path-task.ts';
import { type GridPrice, type Outcome, type PriceRequest, priceOnGrid, REPLICATE_COUNT } from './price-control.ts';
import { getErrorScale, getTailSign } from './product.ts';
import { ProgressCounter } from './progress.ts';
import { loadScenarioTask, type SampleSettings } from './sample.ts';
import { loadTileRunner } from './tile-runner.ts';
import type { GridResolution, SimulatedPrice, SimulatedTerms, SimulationContext, SimulationOptions } from './types.ts';

/** Prices one unit of each product. The options are not checked. */
export async function simulateProducts(
  context: SimulationContext,
  products: readonly SimulatedTerms[],
  options: SimulationOptions,
): Promise<(SimulatedPrice & { resolution: GridResolution })[]> {
  const { model, params, market } = context;
  const { tolerance, seed, device, signal } = options;
  const simulator = createSimulator(model, params);
  const { maxStepCount } = simulator;
  const groups = groupProducts(products, maxStepCount, model.name);
  const runTiles = await loadTileRunner(checkModelDevice(model, device));
  const progress = new ProgressCounter(options);
  signal?.throwIfAborted();

  const results: (SimulatedPrice & { resolution: GridResolution })[] = [];
  let doneCount = 0;
  for (const group of groups) {
    const { indices, monitoringCount } = group;
    if (indices.length === 0) continue;
    const grid = createNodeGrid(
      indices.map((i) => products[i]),
      market,
      monitoringCount,
    );
    if (grid.times.length > maxStepCount) {
      const reason = `need ${grid.times.length} nodes with a continuous barrier, and ${model.name} takes at most ${maxStepCount}`;
      throw createInputError(RangeError, 'cashDividends', reason);
    }
    progress.startGroup((doneCount + indices.length) / products.length);
    const horizon = grid.times[grid.times.length - 1];
    // The error in vol that moves an option at the money by the tolerance.
    const volTolerance = tolerance / (normalPdf(0) * Math.sqrt(horizon));
    const { stepCount = Math.min(simulator.estimateStepCount(horizon, volTolerance), maxStepCount) } = group;
    const tailSign = getTailSign(indices.map((i) => products[i]));
    const settings = {
      context,
      simulator,
      grid,
      stepCount,
      volTolerance,
      tailSign,
      seed,
      runTiles,
      pause: (pathCount: number) => progress.addPaths(pathCount),
    };
    const paths = await loadScenarioTask(settings, BASE_SCENARIO, LEVELS.length);
    const requests = indices.map((i) => ({
      terms: products[i],
      maxError: tolerance * getErrorScale(products[i], market.spot),
    }));
    if (simulator.mayLoseForward) await checkForward(settings, paths, tolerance);
    // Observations force steps beyond `stepCount`. Products that are refined shed those of the rest of a book.
    const isNearLimit = 2 * paths.stepCount > maxStepCount;
    const mayRefine = !isNearLimit || (indices.length > 1 && 2 * stepCount <= maxStepCount);
    const outcomes = await priceOnGrid(settings, paths, requests, mayRefine, (count) =>
      progress.expectPricePaths(count),
    );

    const priced = outcomes.flatMap((price, i) =>
      typeof price === 'string' ? [] : [{ ...requests[i], price, index: indices[i] }],
    );
    const completed = await addDifferences(settings, paths, priced, options, (count) => progress.expectPaths(count));
    for (const [i, { index }] of priced.entries())
      results[index] = { ...completed[i], resolution: { stepCount, monitoringCount } };
    doneCount += priced.length;
    const selectIndices = (outcome: Outcome): number[] => indices.filter((_, i) => outcomes[i] === outcome);
    groups.push(
      { ...group, indices: selectIndices('needsOwnGrid') },
      {
        indices: selectIndices('needsSteps'),
        stepCount: 2 * Math.max(stepCount, isNearLimit ? 0 : 0.75 * paths.stepCount),
        monitoringCount: 2 * monitoringCount,
      },
    );
  }
  options.onProgress?.(1);
  return results;
}

/** Adds the Greeks and the scenarios that the options ask for, on the grid of the prices. */
async function addDifferences(
  settings: SampleSettings,
  paths: PathTask,
  products: readonly (PriceRequest & { readonly price: GridPrice })[],
  { greeks, scenarios = [] }: SimulationOptions,
  onPlan: (pathCount: number) => void,
): Promise<SimulatedPrice[]> {
  const plan =
    greeks && products.length > 0
      ? await planGreeks(settings, paths, await estimateLocalVolGreeks(settings, paths, products, onPlan))
      : undefined;
  const differences = products.map(({ terms, price }): Difference[] => {
    const { levelWeights } = price;
    const size = { replicateCount: REPLICATE_COUNT, pathCount: price.size.pathCount };
    const changes = scenarios.map((scenario): Difference['parts'] => [
      [scenario, 1],
      [BASE_SCENARIO, -1],
    ]);
    return [
      ...changes.map((parts) => ({ terms, levelWeights, size, parts })),
      ...(plan?.listDifferences(terms, price) ?? []),
    ];
  });
  const allEstimates = (await estimateDifferences(settings, paths, differences.flat(), onPlan)).values();
  return products.map(({ terms, price }, i) => {
    const estimates = differences[i].map(() => allEstimates.next().value as number[]);
    const scenarioChanges = estimates.splice(0, scenarios.length).map(summarizeReplicates);
    return { ...price.result, scenarioChanges, ...(plan && { greeks: plan.collectGreeks(terms, estimates) }) };
  });
}
