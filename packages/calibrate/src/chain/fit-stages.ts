import type { DeviceName } from '@surr/kernel';
import { type Engine, type Evaluation, evaluateEngine, type VolContracts } from '@surr/pricing';
import { type CalibrateOptions, calibrate, checkEngineDevice } from '../calibrate.ts';
import { describeFit, type Fit } from '../fit/fit.ts';
import { runUntilStopped } from '../fit/stop-signal.ts';
import { createTrustRegionMethod, type TrustRegionOptions } from '../methods/levenberg-marquardt.ts';
import { DEFAULT_TOLERANCE, type RefineOptions, type Stage } from './refine-options.ts';
import type { SelectedQuotes } from './select-quotes.ts';
import { computeWeightedRms } from './weighted-rms.ts';

/** One search. `share` is that of the whole work that it may take. */
export interface SearchRequest<Params> extends Pick<CalibrateOptions<Params>, 'engine' | 'start' | 'starts'> {
  readonly share: number;
  /** The market's vols by default. */
  readonly targets?: Float64Array;
  /** For the default method. */
  readonly stepping?: TrustRegionOptions;
}

/** The default `maxWork`, up to the default count of expiries and beyond it. */
const DEFAULT_WORK = { maxExpiryCount: 6, forFew: 1.7, forMany: 5.4 };
/** Dynamics in JavaScript get this multiple, since a step costs 30 to 60 times a kernel's. */
const PLAIN_DYNAMICS_WORK_MULTIPLE = 12;
/** Of the whole work: what searches leave for the last repricing, and what a search gets even so. */
export const RESERVED_SHARE = 0.3;
const MIN_SEARCH_SHARE = 0.04;
/** Simulations use every core and other searches use one, so their seconds count this many times. */
const SERIAL_WORK_MULTIPLE = 2;
/** A Monte Carlo engine is fitted on few, fixed paths. The corrections remove the error that this leaves. */
const COARSE_TOLERANCE = 5e-4;
/** In shares of the cost. A step that gains less moves the vols by less than the engine's own error. */
const STEPPING = { exact: { tolerance: 1e-9 }, approximate: { tolerance: 4e-6, minProgress: 4e-4 } };

/** Runs the searches and the repricings of one chain, and accounts for their time and work. */
export class FitStages<Params> {
  readonly contracts: VolContracts;
  /** The quotes' vols. */
  readonly market: Float64Array;
  readonly requestedTolerance?: number;
  readonly reference: Engine<Params>;
  readonly device: DeviceName;
  readonly milliseconds: Record<Stage, number> = { fit: 0, fitOnEngine: 0, reprice: 0, correct: 0 };
  readonly maxWork: number;
  /** `maxWork` if that is finite, and otherwise its default: the scale of a pilot repricing. */
  readonly nominalWork: number;
  remainingWork: number;
  readonly #selected: SelectedQuotes;
  readonly #options: RefineOptions<Params>;
  #rmseBp?: number;
  #repricingCount = 0;

  constructor(selected: SelectedQuotes, options: RefineOptions<Params>) {
    const { engine, tolerance, starts, method } = options;
    const { expiry, moneyness } = selected.columns;
    this.#selected = selected;
    this.#options = options;
    this.contracts = { expiry, moneyness };
    this.market = selected.columns.vol;
    this.requestedTolerance = tolerance;
    this.reference = engine.reference ?? engine;
    this.device = checkEngineDevice(this.reference, options.device);
    const { dynamics } = this.reference.model.definition ?? {};
    const isSimulated = this.reference.capabilities?.sampling;
    const defaultWork =
      (selected.slices.length > DEFAULT_WORK.maxExpiryCount ? DEFAULT_WORK.forMany : DEFAULT_WORK.forFew) *
      (isSimulated && dynamics && !('integrator' in dynamics) ? PLAIN_DYNAMICS_WORK_MULTIPLE : 1);
    const isUnlimited = (tolerance ?? starts ?? method) !== undefined || this.device !== 'cpu';
    this.maxWork = options.maxWork ?? (isUnlimited ? Infinity : defaultWork);
    this.nominalWork = this.maxWork < Infinity ? this.maxWork : defaultWork;
    this.remainingWork = this.maxWork;
  }

  get isCancelled(): boolean {
    return this.#options.stopSignal?.aborted === true;
  }

  get constraints(): Pick<RefineOptions<Params>, 'fixed' | 'bounds'> {
    const { fixed, bounds } = this.#options;
    return { fixed, bounds };
  }

  /** The weighted RMS difference of two columns of vols. */
  measureDistance(a: Float64Array, b: Float64Array): number {
    return computeWeightedRms(
      a.map((vol, i) => vol - b[i]),
      this.#selected.weight,
    );
  }

  async runSearch(stage: Stage, { share, targets, stepping, ...request }: SearchRequest<Params>): Promise<Fit<Params>> {
    const { seed, fixed, bounds, prior, signal, stopSignal, tolerance = DEFAULT_TOLERANCE } = this.#options;
    const isSimulated = request.engine.capabilities?.sampling;
    const coarse = isSimulated && {
      tolerance: Math.max(COARSE_TOLERANCE, tolerance),
      device: this.device,
    };
    const isExact = request.engine.capabilities?.jacobian && !request.engine.reference;
    const { method = createTrustRegionMethod({ ...STEPPING[isExact ? 'exact' : 'approximate'], ...stepping }) } =
      this.#options;
    const multiple = isSimulated ? 1 : SERIAL_WORK_MULTIPLE;
    const reservedWork = this.reference.capabilities?.sampling ? RESERVED_SHARE * this.nominalWork : 0;
    const maxWork = Math.min(
      share * this.maxWork,
      Math.max(this.remainingWork - reservedWork, MIN_SEARCH_SHARE * this.maxWork),
    );
    let minRmse = Infinity;
    const fit = await this.#timeStage(stage, () =>
      calibrate({
        ...{ seed, fixed, bounds, prior, method, signal, stopSignal, ...coarse, ...request },
        quotes: { ...this.contracts, vol: targets ?? this.market, weight: this.#selected.weight },
        maxWork: maxWork / multiple,
        onProgress: ({ rmse }) => {
          minRmse = Math.min(minRmse, rmse);
          this.#rmseBp = 1e4 * minRmse;
          this.#reportProgress(stage);
        },
      }),
    );
    this.remainingWork -= multiple * fit.work;
    // The slopes have the noise of their paths, so near a minimum they predict a small decrease that no step finds.
    if (!(isSimulated && fit.stopReason === 'stalled')) return fit;
    return { ...fit, stopReason: 'converged', message: describeFit('converged', fit.identifiability) };
  }

  /** On fresh paths. Undefined if `stopSignal` interrupts it; once that is aborted, it no longer does. */
  async reprice(params: Params, tolerance: number, maxWork: number): Promise<Evaluation | undefined> {
    const { reference, device } = this;
    const { seed = 0 } = this.#options;
    const accuracy = reference.capabilities?.sampling && {
      ...{ tolerance, device, seed: seed + ++this.#repricingCount },
      // Work is counted for a CPU. Another device runs the expiries side by side, each to the tolerance.
      maxWork: device === 'cpu' || this.isCancelled ? maxWork : undefined,
      onProgress: () => this.#reportProgress('reprice'),
    };
    const repriced = await this.#timeStage('reprice', () =>
      runUntilStopped(this.#options, (signal) =>
        evaluateEngine(reference, params, this.contracts, accuracy ? { ...accuracy, signal } : {}),
      ),
    );
    this.remainingWork -= repriced?.work ?? 0;
    return repriced;
  }

  #reportProgress(stage: Stage): void {
    this.#options.onProgress?.({ stage, ...(this.#rmseBp !== undefined && { rmseBp: this.#rmseBp }) });
  }

  async #timeStage<Result>(stage: Stage, task: () => Promise<Result>): Promise<Result> {
    this.#reportProgress(stage);
    const startTime = performance.now();
    try {
      return await task();
    } finally {
      this.milliseconds[stage] += performance.now() - startTime;
    }
  }
}
