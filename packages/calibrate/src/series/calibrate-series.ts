import {
  checkFields,
  createInputError,
  createPacer,
  type FieldSchemas,
  optional,
  requireBoolean,
  requireChoice,
} from '@surr/kernel';
import type { Snapshot } from '@surr/market';
import { LOCAL_VOL, type ModelSource, type ParamsOf } from '@surr/pricing';
import { type ChainOptions, calibrateChain, describeChainOptions } from '../chain/calibrate-chain.ts';
import type { ChainFit } from '../chain/chain-fit.ts';
import { calibrateSurface } from '../chain/local-vol/calibrate-surface.ts';
import { describeSurfaceOptions, type SurfaceOptions } from '../chain/local-vol/options.ts';
import type { SurfaceFit } from '../chain/local-vol/surface-fit.ts';
import { requireMovePenalty } from '../fit/prior.ts';
import { calibrateJoint, type JointFit } from '../joint/calibrate-joint.ts';
import {
  describeJointMarkets,
  describeJointOptions,
  getMinutesApart,
  type JointMarkets,
  type JointOptions,
} from '../joint/joint-options.ts';
import { requireSelector, type SnapshotSelector, selectSnapshots } from './select-snapshots.ts';

/** What a series adds to the options of one fit. */
export interface SeriesSchedule {
  /** Which snapshots to fit. Default `all`. */
  readonly at?: SnapshotSelector;
  /** Starts each fit from the underlying's last one. For a model that is then the only start by default. Default false. */
  readonly warmStart?: boolean;
}

export interface ModelSeriesSchedule extends SeriesSchedule {
  /**
   * Keeps each fit near the underlying's last one, as the `penalty` of a `prior`: in vol, such as 0.002. Curves move
   * freely, since they follow the level of the market. No penalty by default.
   */
  readonly movePenalty?: number;
}

export interface SeriesOptions<Params> extends ChainOptions<Params>, ModelSeriesSchedule {}

export interface SurfaceSeriesOptions extends SurfaceOptions, SeriesSchedule {
  /** Selects `calibrateSurface`, in place of an `engine`. */
  readonly model: 'local-vol';
}

export interface JointSeriesOptions<Source> extends JointOptions<Source>, ModelSeriesSchedule {}

/** One snapshot's outcome: a fit, or the reason why there is none. */
export type SeriesOutcome<Fit> = {
  /** The snapshot that was fitted. */
  readonly snapshot: Snapshot;
  /** The market was closed that day, so the quotes are an earlier session's. */
  readonly stale: boolean;
} & (
  | {
      /** The fit to the snapshot. */
      readonly fit: Fit;
      /** The fitted expiries are not those of the fit before, so the parameters may jump for that reason alone. */
      readonly rolled: boolean;
      /** Absent, since the fit succeeded. */
      readonly error?: undefined;
    }
  | { readonly fit?: undefined; readonly rolled?: undefined; readonly error: Error }
);

export type SeriesEntry<Params> = SeriesOutcome<ChainFit<Params>>;

type Snapshots = Iterable<Snapshot> | AsyncIterable<Snapshot>;

function describeSchedule(): FieldSchemas<SeriesSchedule> {
  return {
    at: optional(requireSelector()),
    warmStart: optional(requireBoolean()),
  };
}

function describeModelSchedule(): FieldSchemas<ModelSeriesSchedule> {
  return { ...describeSchedule(), movePenalty: optional(requireMovePenalty()) };
}

function describeSeriesOptions(): FieldSchemas<SeriesOptions<unknown>> {
  return { ...describeChainOptions(), ...describeModelSchedule() };
}

function describeSurfaceSeriesOptions(): FieldSchemas<SurfaceSeriesOptions> {
  return { model: requireChoice([LOCAL_VOL]), ...describeSurfaceOptions(), ...describeSchedule() };
}

function describeJointSeriesOptions(): FieldSchemas<JointSeriesOptions<unknown>> {
  return { ...describeJointOptions(), ...describeModelSchedule() };
}

/** Fits a model or a surface to snapshots in the order given. One that fails is reported, and the series continues. */
export function calibrateSeries<Params>(
  snapshots: Snapshots,
  options: SeriesOptions<Params>,
): AsyncGenerator<SeriesEntry<Params>>;
export function calibrateSeries(
  snapshots: Snapshots,
  options: SurfaceSeriesOptions,
): AsyncGenerator<SeriesOutcome<SurfaceFit>>;
/** Fits each SPX snapshot together with the VIX snapshot nearest in time. The VIX snapshots are read first, and kept. */
export function calibrateSeries<Source extends ModelSource>(
  markets: JointMarkets<Snapshots>,
  options: JointSeriesOptions<Source>,
): AsyncGenerator<SeriesOutcome<JointFit<ParamsOf<Source>>>>;
export function calibrateSeries(
  snapshots: Snapshots | JointMarkets<Snapshots>,
  options: SeriesOptions<unknown> | SurfaceSeriesOptions | JointSeriesOptions<ModelSource>,
): AsyncGenerator<SeriesOutcome<ChainFit | SurfaceFit>> {
  return 'vix' in Object(snapshots)
    ? calibrateJointSeries(snapshots as JointMarkets<Snapshots>, options as JointSeriesOptions<ModelSource>)
    : calibrateChainSeries(snapshots as Snapshots, options as SeriesOptions<unknown> | SurfaceSeriesOptions);
}

async function* calibrateJointSeries(
  markets: JointMarkets<Snapshots>,
  seriesOptions: JointSeriesOptions<ModelSource>,
): AsyncGenerator<SeriesOutcome<JointFit>> {
  checkFields('markets', markets, describeJointMarkets);
  checkFields<JointSeriesOptions<unknown>>('options', seriesOptions, describeJointSeriesOptions);
  const { at: _at, warmStart: _warmStart, movePenalty: _movePenalty, ...options } = seriesOptions;
  const vixSnapshots = await Array.fromAsync(markets.vix);
  if (vixSnapshots.length === 0) throw createInputError(RangeError, 'vix', 'must have at least one snapshot');
  yield* fitSnapshots<JointFit>(markets.spx, seriesOptions, (spx, previous) => {
    const vix = vixSnapshots.reduce((a, b) => (getMinutesApart(spx, b) < getMinutesApart(spx, a) ? b : a));
    return calibrateJoint({ spx, vix }, { ...options, ...followPrevious(previous?.params as object, seriesOptions) });
  });
}

async function* calibrateChainSeries<Params>(
  snapshots: Snapshots,
  seriesOptions: SeriesOptions<Params> | SurfaceSeriesOptions,
): AsyncGenerator<SeriesOutcome<ChainFit<Params> | SurfaceFit>> {
  if (isSurfaceSeries(seriesOptions)) {
    const { model, at, warmStart, ...options } = checkFields('options', seriesOptions, describeSurfaceSeriesOptions);
    yield* fitSnapshots<SurfaceFit>(snapshots, seriesOptions, (snapshot, previous) =>
      calibrateSurface(snapshot, warmStart && previous ? { ...options, warmStart: previous } : options),
    );
  } else {
    const { at, warmStart, movePenalty, ...options } = checkFields('options', seriesOptions, describeSeriesOptions);
    yield* fitSnapshots<ChainFit<Params>>(snapshots, seriesOptions, (snapshot, previous) =>
      calibrateChain(snapshot, { ...options, ...followPrevious(previous?.params, { warmStart, movePenalty }) }),
    );
  }
}

/** The options by which a fit depends on the `params` of the one before, if there is one. */
function followPrevious<Params>(
  params: Params | undefined,
  { warmStart, movePenalty }: ModelSeriesSchedule,
): Pick<ChainOptions<Params>, 'start' | 'prior'> {
  if (params === undefined) return {};
  return {
    ...(warmStart && { start: params }),
    ...(movePenalty && { prior: { params: omitCurves(params), penalty: movePenalty } }),
  };
}

function omitCurves<Params>(params: Params): Partial<Params> {
  const isCurve = (value: unknown): boolean => typeof value === 'object' && !Array.isArray(value);
  return Object.fromEntries(Object.entries(params as object).filter(([, value]) => !isCurve(value))) as Partial<Params>;
}

function isSurfaceSeries(options: object): options is SurfaceSeriesOptions {
  return (options as Partial<SurfaceSeriesOptions>)?.model === LOCAL_VOL;
}

/** `fitSnapshot` also gets the last fit of the snapshot's underlying. */
async function* fitSnapshots<Fit extends Pick<SurfaceFit, 'expiries'>>(
  snapshots: Snapshots,
  { at = 'all', signal, stopSignal }: SeriesSchedule & Pick<ChainOptions<unknown>, 'signal' | 'stopSignal'>,
  fitSnapshot: (snapshot: Snapshot, previous: Fit | undefined) => Promise<Fit>,
): AsyncGenerator<SeriesOutcome<Fit>> {
  const latest = new Map<string, Fit>();
  const pace = createPacer(signal);
  const listDates = ({ expiries }: Fit): string => expiries.map(({ date }) => date).join();
  for await (const snapshot of selectSnapshots(snapshots, at)) {
    await pace();
    const stale = snapshot.stale === true;
    const previous = latest.get(snapshot.underlying);
    let entry: SeriesOutcome<Fit>;
    try {
      const fit = await fitSnapshot(snapshot, previous);
      entry = { snapshot, stale, fit, rolled: previous !== undefined && listDates(previous) !== listDates(fit) };
      latest.set(snapshot.underlying, fit);
    } catch (error) {
      signal?.throwIfAborted();
      // Quotes that admit no fit raise a RangeError. Anything else is an error in the call or in the engine.
      if (!(error instanceof RangeError)) throw error;
      entry = { snapshot, stale, error };
    }
    yield entry;
    if (stopSignal?.aborted) return;
  }
}
