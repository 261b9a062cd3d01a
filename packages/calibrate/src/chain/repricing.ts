// Reprices a fit with the reference engine: first a pilot on a small share of the work, then if need be on all the rest.
import { type Evaluation, Status } from '@surr/pricing';
import { type FastFit, fitReference, refineOnReference } from './fast-fit.ts';
import { type FitStages, RESERVED_SHARE } from './fit-stages.ts';
import { DEFAULT_TOLERANCE } from './refine-options.ts';
import { computeWeightedRms } from './weighted-rms.ts';

export interface RepricedFit<Params> extends FastFit<Params> {
  /** The reference engine at the fitted parameters, on paths independent of the fit's. */
  readonly repriced: Evaluation;
  /** The RMS error in vol that the repricing was allowed. */
  readonly tolerance: number;
  /** Weighted, with the prior's penalty and without the repricing's error. Infinite if some quote has no vol. */
  readonly rmse: number;
  /** Whether the repricing met its tolerance, or had all the remaining work. */
  readonly isComplete: boolean;
}

/** Of the whole work. */
const PILOT_SHARE = 0.1;
/** By default the tolerance may be the residual over this, up to `MAX_TOLERANCE`. */
const MISFIT_TO_TOLERANCE = 100;
const MAX_TOLERANCE = 0.01;
/** Beyond its domain a surrogate is used while its error is under this in vol, or under this share of the residual. */
const MAX_DISAGREEMENT = { vol: 5e-4, share: 0.3 };

/** If the fit is coarse, or the pilot contradicts an extrapolated surrogate, the result is that of a fit on the reference engine. */
export async function runPilot<Params>(stages: FitStages<Params>, fast: FastFit<Params>): Promise<RepricedFit<Params>> {
  const { remainingWork, nominalWork, requestedTolerance = DEFAULT_TOLERANCE } = stages;
  // If no correction could follow, a pilot would only take work from the complete repricing.
  const isLast =
    remainingWork < (2 * PILOT_SHARE + RESERVED_SHARE) * nominalWork && !fast.isCoarse && !stages.isCancelled;
  const maxWork = isLast ? Math.max(remainingWork, RESERVED_SHARE * nominalWork) : PILOT_SHARE * nominalWork;
  const pilot = await repriceFit(stages, fast, requestedTolerance, maxWork);
  if (!pilot) return runPilot(stages, fast);
  if (isLast) return { ...pilot, isComplete: true };
  const { retreat, repriced, fit, rmse } = pilot;
  if (fast.isCoarse && !stages.isCancelled) return runPilot(stages, await refineOnReference(stages, pilot, repriced));
  if (!retreat || stages.isCancelled) return pilot;
  const allowed = Math.hypot(
    Math.max(MAX_DISAGREEMENT.vol, MAX_DISAGREEMENT.share * fit.rmse),
    2 * (repriced.error ?? 0),
  );
  // An engine whose pilot is far over its share could not take one step.
  const isTooCostly = (repriced.work ?? 0) > 2 * PILOT_SHARE * stages.maxWork && rmse < retreat.rmse;
  if (isTooCostly || stages.measureDistance(repriced.values, fit.values) <= allowed) return pilot;
  const refit =
    rmse < retreat.rmse
      ? refineOnReference(stages, pilot, repriced)
      : fitReference(stages, pilot, { start: retreat.start });
  return runPilot(stages, await refit);
}

/** Reprices a correction of `current` as well as `current` is, since a pilot's coarser grid would undo the correction. */
export async function repriceCorrection<Params>(
  stages: FitStages<Params>,
  current: RepricedFit<Params>,
  corrected: FastFit<Params>,
): Promise<RepricedFit<Params>> {
  // A fit that has just left a surrogate's domain needs the pilot's check.
  if (!current.isComplete || corrected.isCoarse || corrected.retreat !== current.retreat)
    return runPilot(stages, corrected);
  const next = await repriceFit(stages, corrected, current.tolerance, stages.remainingWork);
  return next ? { ...next, isComplete: true } : current;
}

export async function completeRepricing<Params>(
  stages: FitStages<Params>,
  pilot: RepricedFit<Params>,
): Promise<RepricedFit<Params>> {
  if (pilot.isComplete || stages.isCancelled) return pilot;
  // A correction that proved worse has had the work.
  if (stages.remainingWork < (pilot.repriced.work ?? 0) / 2 && pilot.rmse < Infinity)
    return { ...pilot, isComplete: true };
  const maxWork = Math.max(stages.remainingWork, RESERVED_SHARE * stages.nominalWork);
  return { ...((await repriceFit(stages, pilot, pilot.tolerance, maxWork)) ?? pilot), isComplete: true };
}

/** Whether a correction can be repriced as well as `current` is or will be. After a pilot it takes that repricing's place. */
export function canRepriceCorrection<Params>(
  stages: FitStages<Params>,
  { repriced: { work = 0 }, isComplete }: RepricedFit<Params>,
): boolean {
  return !isComplete || stages.remainingWork > 1.5 * work;
}

/** Undefined if it is cancelled. */
async function repriceFit<Params>(
  stages: FitStages<Params>,
  fast: FastFit<Params>,
  target: number,
  maxWork: number,
): Promise<RepricedFit<Params> | undefined> {
  const { params, stopReason, message, cost, rmse: fastRmse } = fast.fit;
  if (stopReason === 'infeasible' || stopReason === 'undetermined') throw new RangeError(message);
  const repriced = await stages.reprice(params, target, maxWork);
  if (!repriced) return undefined;
  const { values, status, error = 0 } = repriced;
  const { market } = stages;
  const hasVols = status.every((code) => code === Status.ok);
  // The weights have a mean of 1.
  const penalty = cost / market.length - fastRmse ** 2;
  const rmse = hasVols
    ? Math.sqrt(Math.max(stages.measureDistance(values, market) ** 2 + penalty - error ** 2, 0))
    : Infinity;
  const misfit = computeWeightedRms(values.map((vol, i) => vol - market[i] || 0));
  const scaled = Math.min(Math.max(misfit / MISFIT_TO_TOLERANCE, DEFAULT_TOLERANCE), MAX_TOLERANCE);
  const tolerance = stages.requestedTolerance ?? (error > DEFAULT_TOLERANCE ? scaled : DEFAULT_TOLERANCE);
  return { ...fast, repriced, tolerance, rmse, isComplete: hasVols && error <= tolerance };
}
