// In the worker: a fit's figures, its surface on a grid, and its vols at other parameters.
import type { ChainFit } from '@surr/calibrate';
import { type Engine, evaluateEngine, type Layout, type Parameter } from '@surr/pricing';
import { type Figure, type FitViewer, fitFigures } from '@surr/report';
import type { Fit } from '../worker/store.ts';
import type { Points, SurfaceMesh } from './surface-canvas.ts';

export interface SliderDefinition {
  readonly name: string;
  readonly description: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
}

export interface FitView {
  readonly viewer: FitViewer;
  readonly details: readonly Figure[];
  readonly mesh: SurfaceMesh;
  /** At the points of the mesh, by label. The first is the implied vol. */
  readonly surfaces: Readonly<Record<string, Float64Array>>;
  readonly sliders: readonly SliderDefinition[];
}

/** A model's vols at the sliders' parameters. A contract that has none is NaN. */
export interface Trial {
  readonly surface: Float64Array;
  readonly smiles: readonly number[][];
  /** Over the quotes that have a vol. */
  readonly rmseBp: number;
  readonly unpricedCount: number;
}

type EngineLoader = (model: string) => Promise<Engine<unknown>>;

const [ROW_COUNT, COLUMN_COUNT] = [16, 25];
/** In ln(K / F) / (ATM vol √T): the range that a model is fitted to. */
const [MIN_DEVIATION, MAX_DEVIATION] = [-3, 1.5];
/** More dots would hide the surface. */
const MAX_DOT_COUNT = 1000;
/** A simulation for a slider's frame is coarse, short, and on the same paths as the frame before. */
const TRIAL_OPTIONS = { tolerance: 1e-3, maxWork: 0.15, commonRandomNumbers: true };

export async function createFitView(fit: Fit, loadEngine: EngineLoader): Promise<FitView> {
  const [viewer, ...details] = fitFigures([fit]) as [FitViewer, ...Figure[]];
  const grid = createGrid(fit);
  const view = { viewer, details, mesh: { grid, columnCount: COLUMN_COUNT, dots: selectDots(fit) } };
  if ('surface' in fit) {
    return {
      ...view,
      surfaces: { 'Implied vol': fit.getVols(grid), 'Local vol': fit.getLocalVols(grid) },
      sliders: [],
    };
  }
  const { surface } = await evaluateTrial(fit, loadEngine, {});
  return { ...view, surfaces: { 'Implied vol': surface }, sliders: listSliders(fit, await loadEngine(fit.model)) };
}

/** `values` replace the fitted parameters of the same name. */
export async function evaluateTrial(
  fit: Fit,
  loadEngine: EngineLoader,
  values: Readonly<Record<string, number>>,
  signal?: AbortSignal,
): Promise<Trial> {
  const engine = await loadEngine(fit.model);
  const [quotes, grid] = [collectQuotes(fit), createGrid(fit)];
  const layout = getLayout(fit, engine);
  const vector = layout.toVector((fit as ChainFit).params);
  const params = layout.toParams(vector.map((value, i) => values[layout.parameters[i].name] ?? value));
  const contracts = { expiry: [...quotes.expiry, ...grid.expiry], moneyness: [...quotes.moneyness, ...grid.moneyness] };
  const vols = await computeVols(engine, params, contracts, signal);
  const residuals = quotes.vol.map((vol, i) => vols[i] - vol).filter(Number.isFinite);
  let end = 0;
  return {
    surface: vols.slice(quotes.vol.length),
    smiles: fit.expiries.map(({ quotes: quoteCount }) => {
      end += quoteCount;
      return [...vols.subarray(end - quoteCount, end)];
    }),
    rmseBp: 1e4 * Math.sqrt(residuals.reduce((sum, residual) => sum + residual ** 2, 0) / residuals.length),
    unpricedCount: quotes.vol.length - residuals.length,
  };
}

/** By `engine`, and by its reference engine outside a surrogate's domain. */
async function computeVols(
  engine: Engine<unknown>,
  params: unknown,
  { expiry, moneyness }: Points,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const vols = (
    await evaluateEngine(engine, params, { expiry, moneyness }, { ...TRIAL_OPTIONS, signal })
  ).values.slice();
  const rows = [...vols.keys()].filter((row) => Number.isNaN(vols[row]));
  if (!engine.reference || rows.length === 0) return vols;
  const outside = { expiry: rows.map((row) => expiry[row]), moneyness: rows.map((row) => moneyness[row]) };
  const referenceVols = await computeVols(engine.reference, params, outside, signal);
  for (const [i, row] of rows.entries()) vols[row] = referenceVols[i];
  return vols;
}

function getLayout(fit: Fit, engine: Engine<unknown>): Layout<unknown> {
  const { expiry, moneyness, vol } = collectQuotes(fit);
  return engine.model.layout({ expiry, moneyness }, Float64Array.from(vol));
}

/** One for each number that the fit determined, other than those of a curve. */
function listSliders(fit: ChainFit, engine: Engine<unknown>): SliderDefinition[] {
  const layout = getLayout(fit, engine);
  const vector = layout.toVector(fit.params);
  return layout.parameters.flatMap((parameter, i) => {
    const { name } = parameter;
    const { kind, description } = Reflect.get(engine.model.definition?.parameters ?? {}, name.split('[')[0]);
    if (kind === 'curve' || parameter.default !== undefined) return [];
    return { name, description, value: vector[i], ...getSliderRange(parameter, vector, i) };
  });
}

/**
 * All the valid values of a correlation, a weight, or a parameter that the others constrain. For any other, the starting
 * region and the fitted value, with that region's width on each side.
 */
function getSliderRange(
  { bounds, start, within }: Parameter,
  vector: Float64Array,
  index: number,
): { min: number; max: number } {
  const [min, max] = within?.(vector.subarray(0, index)) ?? bounds;
  const margin = within || max - min <= 2 ? Infinity : start[1] - start[0];
  return {
    min: Math.max(min, Math.min(start[0], vector[index]) - margin),
    max: Math.min(max, Math.max(start[1], vector[index]) + margin),
  };
}

function collectQuotes({ expiries }: Fit): SurfaceMesh['dots'] {
  return {
    expiry: expiries.flatMap(({ years, smile }) => smile.strike.map(() => years)),
    moneyness: expiries.flatMap(({ forward, smile }) => smile.strike.map((strike) => strike / forward)),
    vol: expiries.flatMap(({ smile }) => smile.vol),
  };
}

/** The vol nearest the forward, at the middle expiry. */
function getTypicalVol({ expiries }: Fit): number {
  const { forward, smile } = expiries[expiries.length >> 1];
  return smile.vol.at(smile.strike.findIndex((strike) => strike >= forward)) as number;
}

/** Rows of strikes that widen with √T, as the quotes do, from the first expiry to the last. */
function createGrid(fit: Fit): Points {
  const createLinearRange = (from: number, to: number, count: number): number[] =>
    Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
  const lastRoot = Math.sqrt(fit.expiries[fit.expiries.length - 1].years);
  const roots = createLinearRange(Math.min(Math.sqrt(fit.expiries[0].years), 0.7 * lastRoot), lastRoot, ROW_COUNT);
  const deviations = createLinearRange(MIN_DEVIATION, MAX_DEVIATION, COLUMN_COUNT);
  const vol = getTypicalVol(fit);
  return {
    expiry: roots.flatMap((root) => deviations.map(() => root ** 2)),
    moneyness: roots.flatMap((root) => deviations.map((deviation) => Math.exp(deviation * vol * root))),
  };
}

/** Evenly spaced quotes among those that lie over the grid. */
function selectDots(fit: Fit): SurfaceMesh['dots'] {
  const { expiry, moneyness, vol } = collectQuotes(fit);
  const typicalVol = getTypicalVol(fit);
  const rows = [...vol.keys()].filter((row) => {
    const deviation = Math.log(moneyness[row]) / (typicalVol * Math.sqrt(expiry[row]));
    return deviation >= MIN_DEVIATION && deviation <= MAX_DEVIATION;
  });
  const stride = Math.ceil(rows.length / MAX_DOT_COUNT);
  const selectRows = (column: number[]): number[] => rows.filter((_, i) => i % stride === 0).map((row) => column[row]);
  return { expiry: selectRows(expiry), moneyness: selectRows(moneyness), vol: selectRows(vol) };
}
