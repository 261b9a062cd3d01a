// Fits with a fast engine, then reprices with the reference engine and refits until the correction is within tolerance.
import type { DeviceName } from '@surr/kernel';
import type { Fit } from '../fit/fit.ts';
import { correctFit, searchStarts } from './fast-fit.ts';
import { FitStages } from './fit-stages.ts';
import { DEFAULT_TOLERANCE, type RefineOptions, type Stage } from './refine-options.ts';
import { canRepriceCorrection, completeRepricing, type RepricedFit, repriceCorrection, runPilot } from './repricing.ts';
import type { SelectedQuotes } from './select-quotes.ts';

interface CorrectedFit<Params> extends RepricedFit<Params> {
  /** The number of refits after a repricing. */
  readonly corrections: number;
  /** How far one more correction would move the vols, as an RMS, if that is significant. Otherwise 0. */
  readonly pendingMove: number;
}

export interface RefinedFit<Params> extends CorrectedFit<Params> {
  /** The device that ran the reference engine. */
  readonly device: DeviceName;
  /** Whether `stopSignal` ended the fit. */
  readonly isCancelled: boolean;
  /** Whether the default tolerance was raised in proportion to the residual. */
  readonly isToleranceScaled: boolean;
  /** The surrogate's vols at the fitted parameters. Absent unless the final fit lies inside its domain. */
  readonly surrogateVols?: Float64Array;
  /** The elapsed time of each stage, in milliseconds. */
  readonly milliseconds: Readonly<Record<Stage, number>>;
}

/** What a report reads of a fit. */
export interface ReportedFit<Params>
  extends Omit<RefinedFit<Params>, 'fit' | 'search' | 'engine' | 'rmse' | 'isComplete'> {
  /** The final fit. */
  readonly fit: Pick<Fit<Params>, 'params' | 'stopReason' | 'message' | 'identifiability'>;
  /** The multistart search whose minima are reported. */
  readonly search: Pick<Fit<Params>, 'minima'>;
}

const MAX_CORRECTION_COUNT = 4;
/** A correction below this multiple of the repricing's error would mostly fit that error. */
const NOISE_MULTIPLE = 1.6;
/** In vol. A correction that moves the vols by m lowers a residual r by about m² / 2r, and a smaller gain is not taken. */
const MIN_GAIN = 5e-6;

export async function refineFit<Params>(
  selected: SelectedQuotes,
  options: RefineOptions<Params>,
): Promise<RefinedFit<Params>> {
  const stages = new FitStages(selected, options);
  const pilot = await runPilot(stages, await searchStarts(stages, options));
  const isExact = pilot.engine === stages.reference && !pilot.engine.capabilities?.sampling;
  const corrected =
    isExact || options.correct === false
      ? { ...pilot, corrections: 0, pendingMove: 0 }
      : await applyCorrections(stages, pilot);
  const best = { ...corrected, ...(await completeRepricing(stages, corrected)) };
  if (best.rmse === Infinity) {
    throw new RangeError(
      `The ${stages.reference.name} engine cannot reprice every quote at the fit. Narrow the deviations.`,
    );
  }
  return {
    ...best,
    device: stages.device,
    isCancelled: stages.isCancelled,
    isToleranceScaled: options.tolerance === undefined && best.tolerance > DEFAULT_TOLERANCE,
    surrogateVols: best.engine.reference ? best.fit.values : undefined,
    milliseconds: stages.milliseconds,
  };
}

/** Large corrections come from pilots. The repricing is completed once they are within a pilot's error. */
async function applyCorrections<Params>(
  stages: FitStages<Params>,
  pilot: RepricedFit<Params>,
): Promise<CorrectedFit<Params>> {
  let [best, corrections, pendingMove] = [pilot, 0, 0];
  while (!stages.isCancelled) {
    if (best.rmse === Infinity) best = await completeRepricing(stages, best);
    const { engine, fit, repriced, tolerance, rmse } = best;
    const isTooCostly = engine.capabilities?.sampling && !canRepriceCorrection(stages, best);
    if (rmse === Infinity || isTooCostly) break;
    const { error = 0 } = repriced;
    const { corrected, move } = await correctFit(stages, best, repriced);
    const minMove = Math.min(
      Math.sqrt(2 * MIN_GAIN * Math.max(rmse, tolerance)),
      stages.requestedTolerance ?? Infinity,
    );
    pendingMove = move > Math.max(minMove, NOISE_MULTIPLE * error) ? move : 0;
    // A search on fixed paths can stall where the time grid changes, a step short of the minimum.
    const hasRecovered = fit.stopReason !== 'converged' && corrected.fit.stopReason === 'converged';
    if (pendingMove === 0 && !hasRecovered) {
      if (best.isComplete) break;
      best = await completeRepricing(stages, best);
      if (canRepriceCorrection(stages, best)) continue;
    }
    if (corrections === MAX_CORRECTION_COUNT || !canRepriceCorrection(stages, best) || stages.isCancelled) break;
    const next = await repriceCorrection(stages, best, corrected);
    // The figure's own noise is a small part of one quote's.
    if (next.rmse > rmse + Math.max(error, next.repriced.error ?? 0) / 2) break;
    [best, corrections, pendingMove] = [next, corrections + 1, 0];
  }
  return { ...best, corrections, pendingMove };
}
