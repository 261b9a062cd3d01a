// In the worker: fits snapshots, and describes the fits.
import { calibrateChain, calibrateLeverage, calibrateSurface, type LeverageFit, type Selection } from '@surr/calibrate';
import type { Snapshot } from '@surr/market';
import { selectEngine } from '@surr/models';
import { type Engine, hasVolEngine, listModels, type ModelName } from '@surr/pricing';
import { type Figure, fitFigures } from '@surr/report';
import { formatAmount, formatPercent } from '../ui/format.ts';
import { type Fit, getFit, getStoredSnapshot } from '../worker/store.ts';
import type { TaskContext } from '../worker/worker.ts';
import { createFitView, evaluateTrial, type FitView, type Trial } from './fit-view.ts';

export interface ModelChoice {
  readonly model: ModelName | 'local-vol';
  /** The quotes that a model is fitted to. A surface takes them all. */
  readonly selection?: Selection;
  /** Present for stochastic-local vol. */
  readonly leverage?: { readonly horizon?: number; readonly mixing?: number };
}

/** What the page needs of a fit. */
export interface FitSummary
  extends Pick<Fit, 'underlying' | 'valuation' | 'spot' | 'model' | 'rmseBp' | 'quotes' | 'warningDetails'> {
  readonly id: number;
  readonly insideSpread?: number;
  /** The error with which the leverage function reprices the surface. */
  readonly leverageRmseBp?: number;
  readonly expiries: readonly { readonly date: string; readonly years: number }[];
}

/** In nominal seconds of one core, for a model with no surrogate. The library sets no limit on a search that simulates. */
const SIMULATED_FIT_WORK = 20;
const STAGE_TEXTS = {
  fit: 'searching',
  fitOnEngine: 'searching on the reference engine',
  reprice: 'repricing',
  correct: 'correcting',
  model: 'fitting the model',
  particles: 'calibrating the leverage',
  check: 'checking the leverage',
};

const engines = new Map<string, Promise<Engine<unknown>>>();

/** The model's shipped surrogate if it has one, and otherwise its reference engine. */
function getEngine(model: string): Promise<Engine<unknown>> {
  return engines.getOrInsertComputed(model, () => selectEngine({ model: model as ModelName }));
}

export function listVolModels(): { name: string; description?: string; takesLeverage: boolean }[] {
  return listModels()
    .filter(hasVolEngine)
    .map(({ name, description, loadVarianceProcess }) => ({ name, description, takesLeverage: !!loadVarianceProcess }));
}

export async function fitSnapshot(
  { id, choice }: { id: number; choice: ModelChoice },
  context: TaskContext,
): Promise<FitSummary> {
  const stored = getStoredSnapshot(id);
  const fit = await calibrateSnapshot(stored.snapshot, choice, context);
  // A cancelled fit must not replace the one that was requested after it.
  context.signal.throwIfAborted();
  stored.fit = fit;
  const { underlying, valuation, spot, model, rmseBp, quotes, warningDetails } = fit;
  return {
    ...{ id, underlying, valuation, spot, model, rmseBp, quotes, warningDetails },
    insideSpread: ('surface' in fit ? fit : fit.budget).insideSpread,
    leverageRmseBp: (fit as Partial<LeverageFit>).check?.rmseBp,
    expiries: fit.expiries.map(({ date, years }) => ({ date, years })),
  };
}

async function calibrateSnapshot(
  snapshot: Snapshot,
  { model, selection, leverage }: ModelChoice,
  { signal, reportProgress }: TaskContext,
): Promise<Fit> {
  if (model === 'local-vol') return calibrateSurface(snapshot, { signal });
  const engine = await getEngine(model);
  const onProgress = (progress: { stage: keyof typeof STAGE_TEXTS; rmseBp?: number; fraction?: number }): void => {
    const { stage, rmseBp, fraction } = progress;
    const details = [rmseBp && `RMSE ${formatAmount(rmseBp, 1)} bp`, fraction && formatPercent(fraction, 0)];
    reportProgress({ text: [STAGE_TEXTS[stage], ...details.filter(Boolean)].join(', ') });
  };
  const maxWork = engine.capabilities?.sampling ? SIMULATED_FIT_WORK : undefined;
  const modelFit = await calibrateChain(snapshot, { ...selection, engine, maxWork, signal, onProgress });
  if (!leverage) return modelFit;
  const surface = await calibrateSurface(snapshot, { signal });
  return calibrateLeverage(surface, { model, params: modelFit.params as object, ...leverage, signal, onProgress });
}

export function viewFit(id: number): Promise<FitView> {
  return createFitView(getFit(id), getEngine);
}

export function tryParameters(
  { id, values }: { id: number; values: Record<string, number> },
  { signal }: TaskContext,
): Promise<Trial> {
  return evaluateTrial(getFit(id), getEngine, values, signal);
}

/** The residual and the parameters through time. */
export function createHistory(ids: readonly number[]): Figure[] {
  const entries = ids.map(getStoredSnapshot).map((stored) => ({ ...stored, stale: stored.snapshot.stale }));
  return fitFigures(entries).filter(({ kind }) => kind === 'chart');
}

/** A line of JSON for each fit, which `loadFit` and `surr price --fit` open. */
export function saveFits({ ids, name }: { ids: readonly number[]; name: string }): File {
  return new File(
    ids.map((id) => `${JSON.stringify(getFit(id))}\n`),
    name,
  );
}
