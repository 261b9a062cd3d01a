import {
  acceptAny,
  checkFields,
  checkValue,
  createInputError,
  createIntegerRule,
  createIntervalRule,
  createWarning,
  type FieldSchemas,
  listWarnings,
  optional,
  requireFunction,
  requireMatch,
  requireNumber,
  requireSignal,
  type Schema,
} from '@surr/kernel';
import {
  checkLeverageModel,
  createEngine,
  type Engine,
  getModel,
  type LeverageEngine,
  type LocalVolSurface,
  loadLeverageEngine,
  type ModelDefinition,
  type ModelSource,
  type ParamsOf,
} from '@surr/pricing';
import { requireEngine } from '../../calibrate.ts';
import { getValuationContext } from '../../valuation/market-fit.ts';
import { calibrateChain } from '../calibrate-chain.ts';
import { requireSurfaceFit, type SurfaceFit } from '../local-vol/surface-fit.ts';
import { createLeverageFit, type LeverageFit } from './leverage-fit.ts';
import { completeParams, restoreSnapshot } from './model-params.ts';
import { type LeverageProgress, refineLeverage } from './refine-leverage.ts';

export interface LeverageOptions<Source extends ModelSource = ModelSource> {
  /** `heston`, `bergomi`, `bergomi2f`, `quintic`, or a definition with plain `dynamics`. */
  readonly model: Source;
  /**
   * The model's parameters, which need no `forwardVariance`. By default the model is first fitted to the surface's
   * quotes.
   */
  readonly params?: Partial<ParamsOf<Source>>;
  /** What fits the model if there are no `params`, such as a surrogate. By default the model's reference engine. */
  readonly engine?: Engine<ParamsOf<Source>>;
  /** The last time that a product may observe, in years up to 30. 2 by default. */
  readonly horizon?: number;
  /** Multiplies the vol of vol: 0 is the surface's local vol, and 1, the default, is the model's own. */
  readonly mixing?: number;
  /** The RMS error in vol that the check may show, from 1e-4 to 0.1. 5e-4 by default. */
  readonly tolerance?: number;
  /** Seeds the particles and the paths of the check. 0 by default. */
  readonly seed?: number;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Ends the fit with its best result so far, checked on fresh paths, and the `stopReason` `cancelled`. */
  readonly stopSignal?: AbortSignal;
  /** Receives the current stage of the work. */
  readonly onProgress?: (progress: LeverageProgress) => void;
}

const BP = 1e4;
/** In vol. The leverage corrects the model's vols, so a reference engine need only find its dynamics. */
const MODEL_TOLERANCE = 1e-3;
/** In years. */
const [MIN_HORIZON, MAX_HORIZON] = [1 / 365, 30];

export function describeLeverageSettings(): Record<'horizon' | 'mixing', Schema> {
  return {
    horizon: requireNumber(createIntervalRule(MIN_HORIZON, MAX_HORIZON)),
    mixing: requireNumber(createIntervalRule(0, 1)),
  };
}

function describeOptions(): FieldSchemas<LeverageOptions> {
  const { horizon, mixing } = describeLeverageSettings();
  return {
    model: acceptAny(),
    params: optional(requireMatch('an object', (params) => typeof params === 'object' && params !== null)),
    engine: optional(requireEngine()),
    horizon: optional(horizon),
    mixing: optional(mixing),
    tolerance: optional(requireNumber(createIntervalRule(1e-4, 0.1))),
    seed: optional(requireNumber(createIntegerRule(0))),
    signal: optional(requireSignal()),
    stopSignal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

export function loadSurfaceEngine(
  surface: SurfaceFit,
  model: ModelDefinition,
  params: unknown,
  mixing: number,
): Promise<LeverageEngine> {
  return loadLeverageEngine(getValuationContext(surface, 'surface').surface as LocalVolSurface, model, params, mixing);
}

/** Finds the function of spot and time by which a model's vol must be multiplied to reprice `surface`. */
export async function calibrateLeverage<const Source extends ModelSource>(
  surface: SurfaceFit,
  options: LeverageOptions<Source>,
): Promise<LeverageFit<ParamsOf<Source>>> {
  checkValue('surface', surface, requireSurfaceFit());
  const checked = checkFields<LeverageOptions>('options', options as LeverageOptions, describeOptions);
  const { horizon = 2, mixing = 1, tolerance = 5e-4, signal, stopSignal } = checked;
  const model = getModel(options.model) as ModelDefinition;
  checkLeverageModel(model);
  signal?.throwIfAborted();
  const params = completeParams(
    model,
    await selectParams(surface, model, options as LeverageOptions),
    surface,
    horizon,
  );
  const engine = await loadSurfaceEngine(surface, model, params, mixing);
  const vol = Math.SQRT1_2 * Math.hypot(...surface.getVols({ expiry: [horizon / 8, horizon], moneyness: 1 }));
  const calibration = await refineLeverage(engine, { ...checked, horizon, tolerance, vol });
  const { rmseBp, noiseBp } = calibration.check;
  const message =
    `Fresh paths miss the surface by ${rmseBp.toFixed(1)} bp RMS, with ${noiseBp.toFixed(1)} bp of noise, and the tolerance is ` +
    `${(BP * tolerance).toFixed(1)} bp. ${stopSignal?.aborted ? 'The fit was cancelled.' : 'The vol of vol may be too high for this surface.'}`;
  const warnings =
    rmseBp <= BP * tolerance ? [] : [createWarning('leverageAboveTolerance', message, { value: rmseBp / BP })];
  const fields = {
    model: model.name,
    params,
    mixing,
    horizon,
    ...calibration,
    ...(stopSignal?.aborted && { stopReason: 'cancelled' as const }),
    ...listWarnings([...surface.warningDetails, ...warnings]),
  };
  return createLeverageFit(surface, fields, engine) as LeverageFit<ParamsOf<Source>>;
}

async function selectParams(surface: SurfaceFit, model: ModelDefinition, options: LeverageOptions): Promise<object> {
  const { params, seed, signal, stopSignal, onProgress } = options;
  if (params && options.engine)
    throw createInputError(RangeError, 'engine', 'must be omitted with params, since no model is fitted');
  if (params) return params;
  const { engine = createEngine(options.model) } = options;
  if (engine.model.name !== model.name) {
    throw createInputError(
      RangeError,
      'engine',
      `must be of the model, ${model.name}, but it is of ${engine.model.name}`,
    );
  }
  const effort = options.engine ? {} : { tolerance: MODEL_TOLERANCE, correct: false };
  const fit = await calibrateChain(restoreSnapshot(surface), {
    engine,
    ...effort,
    seed,
    signal,
    stopSignal,
    onProgress: () => onProgress?.({ stage: 'model' }),
  });
  return fit.params as object;
}
