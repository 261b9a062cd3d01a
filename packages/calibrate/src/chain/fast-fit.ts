// Chooses what a search runs on: the caller's engine, then a surrogate beyond its domain, then the reference engine.
import { type Engine, prepareEvaluation, type VolContracts } from '@surr/pricing';
import type { Fit } from '../fit/fit.ts';
import type { FitStages } from './fit-stages.ts';
import type { RefineOptions, Stage } from './refine-options.ts';
import { type Anchor, refineSimulatedFit, searchSimulatedStarts } from './simulated-fit.ts';

/** A fit, with the engine that gave it. */
export interface FastFit<Params> {
  /** The fit that is reported. */
  readonly fit: Fit<Params>;
  /** The engine that gave `fit`. */
  readonly engine: Engine<Params>;
  /** The search whose minima are reported. */
  readonly search: Fit<Params>;
  /** Why the caller's surrogate did not give the fit. Absent if it did, or if there was none. */
  readonly fallbackReason?: string;
  /** Whether this is only a start for `refineOnReference`. False by default. */
  readonly isCoarse?: boolean;
  /** Present if `engine` is a surrogate beyond its domain: the last fit inside it, or else the caller's start. */
  readonly retreat?: { readonly start: RefineOptions<Params>['start']; readonly rmse: number };
}

/** Of the whole work, for one search. An exact engine needs no repricing. */
const SHARE = { surrogate: 0.25, exact: 0.9, correction: 0.12 };

export async function searchStarts<Params>(
  stages: FitStages<Params>,
  options: RefineOptions<Params>,
): Promise<FastFit<Params>> {
  const { engine, start, starts } = options;
  if (!engine.reference) return fitReference(stages, {}, { start, starts }, 'fit');
  const fit = await stages.runSearch('fit', { engine, start, starts, share: SHARE.surrogate });
  return leaveDomain(stages, { fit, engine, search: fit }, start);
}

/** Refits with the engine's error at `current` removed, as `repriced` measures it. `move` is the RMS change in the vols. */
export async function correctFit<Params>(
  stages: FitStages<Params>,
  current: FastFit<Params>,
  repriced: Anchor,
): Promise<{ corrected: FastFit<Params>; move: number }> {
  const { engine, fit, search, fallbackReason } = current;
  if (engine.capabilities?.sampling) {
    const refined = await refineSimulatedFit(stages, 'correct', fit.params, repriced);
    const move = stages.measureDistance(refined.fit.values, repriced.values);
    return { corrected: { ...refined, search, fallbackReason }, move };
  }
  const targets = stages.market.map((vol, i) => vol - (repriced.values[i] - fit.values[i]));
  const refit = await stages.runSearch('correct', {
    engine,
    targets,
    start: fit.params,
    starts: 1,
    share: SHARE.correction,
  });
  const corrected = await leaveDomain(stages, { ...current, fit: refit }, fit.params, targets);
  return { corrected, move: stages.measureDistance(corrected.fit.values, fit.values) };
}

function isOutsideDomain({ stopReason }: Fit<unknown>): boolean {
  return stopReason === 'domainEdge' || stopReason === 'infeasible';
}

/** If the optimum or some quotes lie outside a surrogate's domain, continues without its domain check. */
async function leaveDomain<Params>(
  stages: FitStages<Params>,
  current: FastFit<Params>,
  firstStart: RefineOptions<Params>['start'],
  targets?: Float64Array,
): Promise<FastFit<Params>> {
  const { engine: surrogate, fit: inside } = current;
  if (!isOutsideDomain(inside)) return current;
  if (current.retreat) return fitReference(stages, current, { start: inside.params });
  if (!surrogate.reference) return current;
  const isInfeasible = inside.stopReason === 'infeasible';
  const fallbackReason = isInfeasible
    ? explainDomainError(surrogate, inside.params, stages.contracts)
    : `The best fit lies beyond the domain of the ${surrogate.name}.`;
  const retreat = isInfeasible ? { start: firstStart, rmse: Infinity } : { start: inside.params, rmse: inside.rmse };
  const { name, model, error } = surrogate;
  const engine: Engine<Params> = {
    name,
    model,
    error,
    prepare: (contracts) => surrogate.prepare(contracts, { extrapolate: true }),
  };
  const fit = await stages.runSearch('fit', {
    engine,
    targets,
    start: retreat.start,
    starts: 1,
    share: SHARE.surrogate,
  });
  const extrapolated = { fit, engine, search: fit, fallbackReason, retreat };
  if (fit.stopReason === 'infeasible' || fit.stopReason === 'undetermined')
    return fitReference(stages, extrapolated, { start: retreat.start });
  const isUsable =
    stages.reference.capabilities?.sampling && fit.stopReason !== 'domainEdge' && fit.stopReason !== 'stalled';
  return isUsable ? extrapolated : fitReference(stages, extrapolated, { start: fit.params });
}

/** A search on the reference engine, which is coarse if that simulates. */
export async function fitReference<Params>(
  stages: FitStages<Params>,
  { fallbackReason }: Pick<FastFit<Params>, 'fallbackReason'>,
  { start, starts }: Pick<RefineOptions<Params>, 'start' | 'starts'>,
  stage: Stage = 'fitOnEngine',
): Promise<FastFit<Params>> {
  const { reference } = stages;
  const isCoarse = reference.capabilities?.sampling;
  const { engine, fit } = isCoarse
    ? await searchSimulatedStarts(stages, stage, { start, starts })
    : {
        engine: reference,
        fit: await stages.runSearch(stage, { engine: reference, start, starts, share: SHARE.exact }),
      };
  return { fit, engine, search: fit, fallbackReason, isCoarse };
}

/** Continues a fit on a reference engine that simulates, from its repriced vols. */
export async function refineOnReference<Params>(
  stages: FitStages<Params>,
  { fit: { params }, fallbackReason }: FastFit<Params>,
  repriced: Anchor,
): Promise<FastFit<Params>> {
  const { engine, fit } = await refineSimulatedFit(stages, fallbackReason ? 'fitOnEngine' : 'fit', params, repriced);
  return { fit, engine, search: fit, fallbackReason };
}

function explainDomainError<Params>(engine: Engine<Params>, params: Params, contracts: VolContracts): string {
  const { prepared, vector } = prepareEvaluation(engine, params, contracts);
  return prepared.explain?.(vector) ?? `Some quotes lie outside the domain of the ${engine.name}.`;
}
