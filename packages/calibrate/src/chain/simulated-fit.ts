// Searches on a simulated model: a few steps from each start on few paths, and then to a minimum from a repriced point.
import type { Engine, Evaluation, SearchLayout } from '@surr/pricing';
import type { Fit } from '../fit/fit.ts';
import { createDifferencedEngine } from './differenced/differenced-engine.ts';
import type { FitStages } from './fit-stages.ts';
import type { RefineOptions, Stage } from './refine-options.ts';

/** The reference engine's vols at the start of a search, and their RMS error. */
export type Anchor = Pick<Evaluation, 'values' | 'error'>;

export interface SimulatedFit<Params> {
  readonly engine: Engine<Params>;
  readonly fit: Fit<Params>;
}

/** Shares of the whole work: for the search, and for pricing one vector at every expiry and at the probed ones. */
const LEVELS = {
  coarse: { share: 0.21, surface: { share: 0.002, maxPathCount: 2048 }, probes: { share: 0.0007, maxPathCount: 1024 } },
  fine: { share: 0.15, surface: { share: 0.008, maxPathCount: 16_384 }, probes: { share: 0.0015, maxPathCount: 2048 } },
};
const COARSE_STEPPING = { maxIterations: 10, tolerance: 1e-3 };
/** In vol: a refinement ends once no step is predicted to lower the residual by this. */
const MIN_GAIN = 5e-6;
/** In widths of the starting region. */
const ANCHORED_RADIUS = 0.2;

function createSearchEngine<Params>(
  { reference, constraints, nominalWork }: FitStages<Params>,
  level: (typeof LEVELS)['fine'],
  anchor?: Anchor,
): Engine<Params> {
  const [surface, probes] = [level.surface, level.probes].map(({ share, maxPathCount }) => ({
    maxWork: share * nominalWork,
    maxPathCount,
  }));
  return createDifferencedEngine(reference, {
    ...constraints,
    limits: { surface, probes },
    startValues: anchor?.values,
  });
}

/** By default from the caller's start, or else from the model's own. */
export async function searchSimulatedStarts<Params>(
  stages: FitStages<Params>,
  stage: Stage,
  { start, starts }: Pick<RefineOptions<Params>, 'start' | 'starts'>,
): Promise<SimulatedFit<Params>> {
  const engine = createSearchEngine(stages, LEVELS.coarse);
  const layout: Partial<SearchLayout<Params>> = engine.model.layout(stages.contracts);
  const fit = await stages.runSearch(stage, {
    engine,
    start,
    starts: starts ?? (start ? 1 : (layout.starts?.length ?? 1)),
    share: LEVELS.coarse.share,
    stepping: COARSE_STEPPING,
  });
  return { engine, fit };
}

/** Searches from `start`, where the search engine's error is removed by `anchor`. */
export async function refineSimulatedFit<Params>(
  stages: FitStages<Params>,
  stage: Stage,
  start: Params,
  anchor: Anchor,
): Promise<SimulatedFit<Params>> {
  const engine = createSearchEngine(stages, LEVELS.fine, anchor);
  const { values, error = 0 } = anchor;
  const rmse = stages.measureDistance(values, stages.market);
  // A move of half the anchor's noise is not worth a step.
  const minDecrease = values.length * (Math.max(2 * MIN_GAIN * rmse, (error / 2) ** 2) || 0);
  const stepping = { minDecrease, firstRadius: ANCHORED_RADIUS };
  return {
    engine,
    fit: await stages.runSearch(stage, { engine, start, starts: 1, share: LEVELS.fine.share, stepping }),
  };
}
