// Greeks as central differences. Their path counts are set so that all of them together cost under five prices.

import { createAtmCall, getAtmCallVega } from '../../../market/atm-call.ts';
import { summarizeReplicates } from '../../../market/bump.ts';
import type { Market } from '../../../market/market.ts';
import { type EuropeanTerms, listObservationTimes } from '../../../products/terms.ts';
import { TILE_SIZE } from '../batch.ts';
import { PATH_ROW, selectNodeRows } from '../recorded-paths.ts';
import { BASE_SCENARIO, type Difference } from './differences.ts';
import { createPayoffTask } from './evaluation.ts';
import { type BumpPair, listParameterBumps, RELATIVE_BUMP } from './parameter-bumps.ts';
import type { PathTask } from './path-task.ts';
import { type GridPrice, REPLICATE_COUNT } from './price-control.ts';
import { getGammaHorizon, isMonitoredContinuously } from './product.ts';
import { countPaths, type SampleSettings, type SampleSize } from './sample.ts';
import type { Estimate, Scenario, SimulatedGreeks, SimulatedTerms, SpotGreeks } from './types.ts';

/**
 * The spot's bump, in deviations of the log spot at the product's gamma horizon. Its error in gamma is about 0.1% for
 * a smooth payoff of one date. The others have more noise, and take a bump whose error is about 0.5%.
 */
const [SHORT_SPOT_BUMP, LONG_SPOT_BUMP] = [0.07, 0.2];
/** As fractions of the spot. Below the minimum, single precision shows in gamma. */
const [MIN_SPOT_BUMP, MAX_SPOT_BUMP] = [2 ** -12, 2 ** -5];
/** Under local vol a price is curved on the scale of the shortest smile, which shortens the bump down to this. */
const MIN_LOCAL_VOL_BUMP = 2 ** -9;
const RATE_BUMP = 0.002;
/** One day, or a fraction of the first time step or of the time to the first ex-date if that is less. */
const [MAX_TIME_BUMP, TIME_BUMP_FRACTION] = [1 / 365, 0.25];
/** The paths of the spot's scenarios, and those of all the others together, relative to the price's. */
const [SPOT_PATH_FRACTION, MODEL_PATH_FRACTION] = [0.5, 2.5];
/** The same, if the variance up to the gamma horizon is under `NEAR_VARIANCE_FRACTION` of the product's. */
const [NEAR_SPOT_PATH_FRACTION, NEAR_MODEL_PATH_FRACTION] = [2.2, 1.25];
/** The spot's bump is then so short that its noise far exceeds that of the other Greeks. */
const NEAR_VARIANCE_FRACTION = 0.02;
/** For each of those others. It leaves time for their tables, which under local vol cost as much as their paths. */
const MAX_SCENARIO_FRACTION = 0.2;
const MIN_REPLICATE_COUNT = 8;

export interface GreekPlan {
  listDifferences(terms: SimulatedTerms, price: GridPrice): Difference[];
  /** From the replicates of each of `listDifferences`. */
  collectGreeks(terms: SimulatedTerms, replicates: readonly number[][]): SimulatedGreeks;
}

/** The products in `knownGreeks` need no bumps of the spot or of time. */
export async function planGreeks(
  settings: SampleSettings,
  paths: PathTask,
  knownGreeks: ReadonlyMap<SimulatedTerms, SpotGreeks>,
): Promise<GreekPlan> {
  const { context, grid, simulator } = settings;
  const { market } = context;
  const totalVariances = await measureTotalVariances(settings, paths);
  const parameterBumps = listParameterBumps(context);
  const createBump = (size: number, createScenario: (shift: number) => Scenario): BumpPair => ({
    up: createScenario(size),
    down: createScenario(-size),
    width: 2 * size,
  });
  const volBump = createBump(RELATIVE_BUMP, (shift) => ({ volScale: 1 + shift }));
  const timeBump = createBump(getTimeBump(settings, paths), (elapsedTime) => ({ elapsedTime }));
  const bumps = [
    volBump,
    createBump(RATE_BUMP, (shift) => ({ market: shiftRate(market, shift) })),
    ...parameterBumps.map(([, bump]) => bump),
  ];
  // They include that of time. The rate's scenarios share the spot's paths, unless the vol is local.
  const pathBumpCount = bumps.length + Number(simulator.localVolScale !== undefined);
  const spotScenarios = new Map([[0, BASE_SCENARIO]]);
  const getSpotScenario = (shift: number): Scenario =>
    spotScenarios.getOrInsertComputed(shift, () => ({ market: { ...market, spot: market.spot + shift } }));
  const calls = new Map<number, EuropeanTerms & SimulatedTerms>();
  const getAtmCall = (terms: SimulatedTerms): EuropeanTerms & SimulatedTerms =>
    calls.getOrInsertComputed(listObservationTimes(terms).at(-1) as number, (expiry) => createAtmCall(market, expiry));

  return {
    listDifferences(terms, { size, levelWeights }) {
      const [gammaVariance, totalVariance] = [getGammaHorizon(terms), getAtmCall(terms).expiry].map(
        (time) => totalVariances[grid.nodes.get(time) as number],
      );
      const isNear = gammaVariance < NEAR_VARIANCE_FRACTION * totalVariance && !knownGreeks.has(terms);
      const deviation = Math.sqrt(gammaVariance);
      const { step, center } = getSpotStencil(terms, market.spot, deviation, simulator.localVolScale);
      const createSpotParts = (weights: readonly number[]): Difference['parts'] =>
        weights.map((weight, i) => [getSpotScenario((center + i - 1) * step), weight]);
      const createParts = ({ up, down, width }: BumpPair): Difference['parts'] => [
        [up, 1 / width],
        [down, -1 / width],
      ];
      const spotParts = [
        createSpotParts([-0.5 - center, 2 * center, 0.5 - center].map((weight) => weight / step)),
        createSpotParts([1, -2, 1].map((weight) => weight / step ** 2)),
      ];
      const spotSize = scaleSize(size, isNear ? NEAR_SPOT_PATH_FRACTION : SPOT_PATH_FRACTION);
      const modelFraction = isNear ? NEAR_MODEL_PATH_FRACTION : MODEL_PATH_FRACTION;
      const modelSize = scaleSize(size, Math.min(modelFraction / (2 * pathBumpCount), MAX_SCENARIO_FRACTION));
      const callParts = [createParts(volBump), [volBump.up, volBump.down].map((scenario) => [scenario, 0.5] as const)];
      const createModelDifference = (bump: BumpPair): Difference => ({
        terms,
        levelWeights,
        size: modelSize,
        parts: createParts(bump),
      });
      const spotDifferences = spotParts.map((parts) => ({ terms, levelWeights, size: spotSize, parts }));
      const timeSize = isNear ? scaleSize(size, MAX_SCENARIO_FRACTION) : modelSize;
      const timeDifference = { ...createModelDifference(timeBump), size: timeSize };
      return [
        ...callParts.map((parts) => ({ terms: getAtmCall(terms), levelWeights, size: modelSize, parts })),
        ...bumps.map(createModelDifference),
        ...(knownGreeks.has(terms) ? [] : [...spotDifferences, timeDifference]),
      ];
    },
    collectGreeks(terms, [callSlopes, callPrices, ...replicates]) {
      const [, rho, ...slopes] = replicates.map(summarizeReplicates);
      const [delta, gamma, theta] = slopes.slice(parameterBumps.length);
      const callVega = getAtmCallVega(market, getAtmCall(terms).expiry, summarizeReplicates(callPrices).value);
      const vega = estimateRatio(
        replicates[0],
        callSlopes.map((slope) => slope / callVega),
      );
      const parameters = Object.fromEntries(parameterBumps.map(([name], i) => [name, slopes[i]]));
      return { delta, gamma, ...(vega && { vega }), theta, rho, parameters, ...knownGreeks.get(terms) };
    },
  };
}

/** The ratio of two means over the same replicates. Undefined unless the denominator's is positive. */
function estimateRatio(numerators: readonly number[], denominators: readonly number[]): Estimate | undefined {
  const denominator = summarizeReplicates(denominators).value;
  if (!(denominator > 0)) return undefined;
  const value = summarizeReplicates(numerators).value / denominator;
  const residuals = numerators.map((numerator, i) => (numerator - value * denominators[i]) / denominator);
  return { value, stdError: summarizeReplicates(residuals).stdError };
}

/** The largest size of whole Sobol sequences that has at most `fraction` of the paths, or else the smallest. */
function scaleSize(size: SampleSize, fraction: number): SampleSize {
  const pathCount = 2 ** Math.floor(Math.log2((fraction * countPaths(size)) / REPLICATE_COUNT));
  if (pathCount < TILE_SIZE) return { replicateCount: MIN_REPLICATE_COUNT, pathCount: TILE_SIZE };
  return { replicateCount: REPLICATE_COUNT, pathCount };
}

/** Three spots, `step` apart, whose middle is `center` steps from today's. They stay inside a continuous barrier. */
function getSpotStencil(
  terms: SimulatedTerms,
  spot: number,
  deviation: number,
  localVolScale = Infinity,
): { step: number; center: number } {
  const fraction =
    deviation * (terms.kind === 'european' || terms.kind === 'digital' ? SHORT_SPOT_BUMP : LONG_SPOT_BUMP);
  const maxFraction = Math.min(MAX_SPOT_BUMP, Math.max(LONG_SPOT_BUMP * localVolScale, MIN_LOCAL_VOL_BUMP));
  // Powers of two, so that the products of a book share few scenarios.
  const step = spot * 2 ** Math.round(Math.log2(Math.min(Math.max(fraction, MIN_SPOT_BUMP), maxFraction)));
  if (!isMonitoredContinuously(terms)) return { step, center: 0 };
  const distance = Math.abs(terms.barrier - spot);
  const shorterStep = [step, step / 2, step / 4].find((size) => size < distance);
  return { step: shorterStep ?? step / 4, center: shorterStep ? 0 : Math.sign(spot - terms.barrier) };
}

function getTimeBump({ simulator, context }: SampleSettings, { schemes }: PathTask): number {
  const firstStep = simulator.clock?.getCalendarTime(schemes[0].times[1]) ?? schemes[0].times[1];
  const firstExDate = context.market.cashDividends[0]?.time ?? Infinity;
  return Math.min(MAX_TIME_BUMP, TIME_BUMP_FRACTION * Math.min(firstStep, firstExDate));
}

function shiftRate(market: Market, shift: number): Market {
  const { times, integrals } = market.interestRate;
  return { ...market, interestRate: { times, integrals: integrals.map((integral, i) => integral + shift * times[i]) } };
}

/** The mean variance of the log spot at each node, roughly: it is from one tile, of a scramble that no seed changes. */
async function measureTotalVariances({ runTiles }: SampleSettings, paths: PathTask): Promise<Float64Array> {
  const intervalCount = paths.schemes.length;
  const payoffs = createPayoffTask([], { levelCount: 0, intervalCount, isVolLocal: 0, keepsPathValues: 0 });
  const totals = new Float64Array(intervalCount + 1);
  await runTiles({ paths, payoffs, jobs: Int32Array.of(1, 0), customTileCost: 1 }, (_first, _count, _sums, record) => {
    for (let node = 1; node <= intervalCount; node++) {
      const variances = selectNodeRows(record, intervalCount, 0, node).subarray(PATH_ROW.diffusionVariance * TILE_SIZE);
      totals[node] =
        totals[node - 1] + variances.subarray(0, TILE_SIZE).reduce((sum, value) => sum + value) / TILE_SIZE;
    }
    return undefined;
  });
  return totals;
}
