// Reprices the surface on fresh paths, with the engine that prices products.
import type { ModelDefinition } from '../../core/model.ts';
import { summarizeReplicates } from '../../market/bump.ts';
import { createMarket } from '../../market/market.ts';
import { getTotalVega } from '../../methods/black/formula.ts';
import { getImpliedTotalVol } from '../../methods/black/implied.ts';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { getRichardsonWeights } from '../../methods/monte-carlo/error-control/extrapolation.ts';
import { createSimulator } from '../../methods/monte-carlo/integrators/simulator.ts';
import { BASE_SCENARIO } from '../../methods/monte-carlo/products/differences.ts';
import { createEvaluation } from '../../methods/monte-carlo/products/evaluation.ts';
import { createNodeGrid } from '../../methods/monte-carlo/products/node-grid.ts';
import { REPLICATE_COUNT } from '../../methods/monte-carlo/products/price-control.ts';
import {
  createScenarioTask,
  EMPTY_SIZE,
  extendSample,
  listReplicateMeans,
} from '../../methods/monte-carlo/products/sample.ts';
import { loadTileRunner } from '../../methods/monte-carlo/products/tile-runner.ts';
import { getAtmDeviations, type TabulatedSurface } from '../local-vol/step-table.ts';

/** In basis points of vol. */
export interface CheckErrors {
  /** The RMS of the simulated vols less the surface's. It includes the noise. */
  readonly rmseBp: number;
  /** The RMS of their standard errors. */
  readonly noiseBp: number;
}

export interface CheckedExpiry extends CheckErrors {
  /** The time to expiry, in years. */
  readonly years: number;
  /** At each of `deviations`, the simulated vol less the surface's. */
  readonly errorsBp: readonly number[];
}

export interface LeverageCheck extends CheckErrors {
  /** The number of paths of the check. */
  readonly pathCount: number;
  /** The strikes, as ln(K / F) / (ATM vol x √T). */
  readonly deviations: readonly number[];
  /** The errors at each checked expiry. */
  readonly expiries: readonly CheckedExpiry[];
}

export interface CheckOptions {
  /** The last time to check, in years. */
  readonly horizon: number;
  /** Rounded up to whole tiles in each replicate. */
  readonly pathCount: number;
  /** Seeds the paths. */
  readonly seed: number;
  pause(fraction: number): Promise<void> | undefined;
}

const DEVIATIONS = [-2.5, -2, -1.5, -1, -0.5, 0, 0.5, 1];
/** In years. Those well before the horizon are checked, and then the horizon. */
const EXPIRIES = [1 / 12, 2 / 12, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 7, 10, 15, 20];
/** The error in vol that the time steps may have. */
const VOL_TOLERANCE = 2e-4;
const LEVEL_COUNT = 2;
const BP = 1e4;

function getRms(values: readonly number[]): number {
  return Math.hypot(...values) / Math.sqrt(values.length);
}

export async function checkLeverage(
  surface: TabulatedSurface,
  model: ModelDefinition<Record<string, never>>,
  { horizon, pathCount, seed, pause }: CheckOptions,
): Promise<LeverageCheck> {
  const expiries = [...EXPIRIES.filter((expiry) => expiry < 0.9 * horizon), horizon];
  const atmDeviations = getAtmDeviations(surface, Float64Array.from(expiries));
  const options = expiries.flatMap((expiry, i) =>
    DEVIATIONS.map((deviation) => {
      const strike = Math.exp(deviation * atmDeviations[i]);
      return { kind: 'european', sign: deviation < 0 ? -1 : 1, strike, expiry, paymentLag: 0 } as const;
    }),
  );
  const market = createMarket({ spot: 1, times: [horizon], forwards: [1], discounts: [1] });
  const simulator = createSimulator(model, {});
  const size = {
    replicateCount: REPLICATE_COUNT,
    pathCount: TILE_SIZE * Math.ceil(pathCount / (REPLICATE_COUNT * TILE_SIZE)),
  };
  const totalCount = size.replicateCount * size.pathCount;
  let doneCount = 0;
  const settings = {
    context: { model: model as ModelDefinition, params: {}, market },
    simulator,
    grid: createNodeGrid(options, market, 0),
    stepCount: Math.min(simulator.estimateStepCount(horizon, VOL_TOLERANCE), simulator.maxStepCount),
    volTolerance: VOL_TOLERANCE,
    tailSign: 0,
    seed,
    runTiles: await loadTileRunner('cpu'),
    pause(count: number) {
      doneCount += count;
      return pause(doneCount / totalCount);
    },
  };
  const paths = createScenarioTask(settings, BASE_SCENARIO, LEVEL_COUNT);
  const evaluations = options.map((terms) => createEvaluation(terms, settings.grid, market));
  await extendSample(settings, paths, evaluations, { from: EMPTY_SIZE, to: size, levelCount: LEVEL_COUNT });

  const { extrapolation } = getRichardsonWeights(paths.schemes[0].errorOrders);
  const logStrikes = Float64Array.from(options, ({ strike }) => Math.log(strike));
  const vols = surface.getVols(
    Float64Array.from(options, ({ expiry }) => expiry),
    logStrikes,
  );
  const errors = options.map(({ expiry }, row) => {
    const { value, stdError } = summarizeReplicates(listReplicateMeans(evaluations[row], extrapolation));
    const root = Math.sqrt(expiry);
    const vol = value > 0 ? getImpliedTotalVol(logStrikes[row], value) / root : 0;
    return {
      error: BP * (vol - vols[row]),
      noise: (BP * stdError) / (root * getTotalVega(logStrikes[row], vols[row] * root)),
    };
  });
  const summarizeErrors = (rows: typeof errors): CheckErrors => ({
    rmseBp: getRms(rows.map(({ error }) => error)),
    noiseBp: getRms(rows.map(({ noise }) => noise)),
  });
  return {
    ...summarizeErrors(errors),
    pathCount: totalCount,
    deviations: DEVIATIONS,
    expiries: expiries.map((years, i) => {
      const rows = errors.slice(i * DEVIATIONS.length, (i + 1) * DEVIATIONS.length);
      return { years, ...summarizeErrors(rows), errorsBp: rows.map(({ error }) => error) };
    }),
  };
}
