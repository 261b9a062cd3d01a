import type { SeriesOptions, SeriesOutcome, SurfaceFit } from '@surr/calibrate';
import type { Snapshot } from '@surr/market';
import type { ModelName, ModelSource } from '@surr/pricing';
import type { ChainFlags } from './chain-input.ts';
import { checkDevice } from './device-option.ts';
import { type EngineFlags, openEngine } from './engines.ts';
import type { AnyFit } from './fit-input.ts';
import type { FitProgress } from './fit-progress.ts';
import { setFlagAlias } from './flag-names.ts';
import { DEFAULT_JOINT_MODEL, type JointFlags, readVixSnapshots } from './joint-calibration.ts';
import { addLeverage, type LeverageFlags } from './leverage-calibration.ts';
import { loadModel, loadOptionalModel, SURFACE_MODEL } from './model-input.ts';
import type { HistoryOutput, OutputFile } from './outputs/targets.ts';
import { getSurfaceOptions, type SurfaceFlags } from './surface-options.ts';

type Options = SeriesOptions<unknown>;
type SeriesFitter<Fit = AnyFit> = (
  snapshots: AsyncIterable<Snapshot>,
  signal?: AbortSignal,
) => AsyncIterable<SeriesOutcome<Fit>>;

export interface CalibrateFlags
  extends ChainFlags,
    EngineFlags,
    JointFlags,
    SurfaceFlags,
    LeverageFlags,
    Omit<Options, 'engine' | 'fixed'> {
  readonly fix?: Record<string, number>;
  readonly out?: OutputFile;
  readonly history?: HistoryOutput;
  readonly report?: OutputFile;
  readonly json?: boolean;
}

/** `onBadSnapshot` gets the errors of the file of `--vix` after which reading continues. */
export function createSeriesFitter(
  flags: CalibrateFlags,
  progress: FitProgress,
  onBadSnapshot: (error: Error) => void,
): Promise<SeriesFitter> {
  if (flags.vix) return createJointFitter(flags, progress, onBadSnapshot);
  return flags.model === SURFACE_MODEL ? createSurfaceFitter(flags) : createModelFitter(flags, progress);
}

async function createModelFitter(flags: CalibrateFlags, progress: FitProgress): Promise<SeriesFitter> {
  const model = await loadOptionalModel(flags);
  const [engine, { calibrateSeries }] = await Promise.all([
    openEngine(flags, model),
    import('@surr/calibrate'),
    checkDevice(flags.device),
  ]);
  const { fix: fixed, device, expiries, deviations, weighting, starts, seed, tolerance, correct } = flags;
  const { maxWork, at, warmStart, movePenalty } = flags;
  const { onProgress, stopSignal } = progress;
  const options = {
    ...{ engine, fixed, device, expiries, deviations, weighting, starts, seed, tolerance, maxWork, correct },
    ...{ warmStart, movePenalty, onProgress, stopSignal },
  };
  const fitSeries: SeriesFitter = flags.leverage
    ? await createLeverageFitter(flags, model ?? (engine.model.name as ModelName), options)
    : (snapshots, signal) => calibrateSeries(snapshots, { ...options, at, signal });
  return (snapshots, signal) => trackProgress(fitSeries(snapshots, signal), progress);
}

async function createJointFitter(
  flags: CalibrateFlags,
  progress: FitProgress,
  onBadSnapshot: (error: Error) => void,
): Promise<SeriesFitter> {
  const [model, { calibrateSeries }] = await Promise.all([
    loadModel(flags.model ?? DEFAULT_JOINT_MODEL),
    import('@surr/calibrate'),
  ]);
  const { fix: fixed, marketWeights: weights, expiries, deviations, weighting, vixExpiries, vixDeviations } = flags;
  const { starts, seed, tolerance, at, warmStart, movePenalty } = flags;
  const { onProgress, stopSignal } = progress;
  const options = {
    ...{ model, fixed, weights, expiries, deviations, weighting, vixExpiries, vixDeviations },
    ...{ starts, seed, tolerance, at, warmStart, movePenalty, onProgress, stopSignal },
  };
  setFlagAlias('weights', 'marketWeights');
  const vix = readVixSnapshots(flags, onBadSnapshot);
  return (spx, signal) => trackProgress(calibrateSeries({ spx, vix }, { ...options, signal }), progress);
}

async function* trackProgress<Outcome>(
  outcomes: AsyncIterable<Outcome>,
  progress: FitProgress,
): AsyncGenerator<Outcome> {
  for await (const outcome of outcomes) {
    progress.endFit();
    yield outcome;
  }
}

async function createLeverageFitter(
  flags: CalibrateFlags,
  model: ModelSource,
  options: Parameters<typeof addLeverage>[3],
): Promise<SeriesFitter> {
  const { checkLeverageModel, getModel } = await import('@surr/pricing');
  checkLeverageModel(getModel(model));
  const fitSurfaces = await createSurfaceFitter(flags);
  return (snapshots, signal) => addLeverage(fitSurfaces(snapshots, signal), model, flags, { ...options, signal });
}

async function createSurfaceFitter(flags: CalibrateFlags): Promise<SeriesFitter<SurfaceFit>> {
  const { at, warmStart } = flags;
  const { calibrateSeries } = await import('@surr/calibrate');
  return (snapshots, signal) => calibrateSeries(snapshots, { ...getSurfaceOptions(flags), at, warmStart, signal });
}
