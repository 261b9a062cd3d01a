import {
  acceptAny,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  formatValue,
  optional,
  requireFields,
  requireNumber,
} from '@surr/kernel';
import type { Snapshot } from '@surr/market';
import { getModel, type ModelDefinition, type ModelSource, type ParamsOf } from '@surr/pricing';
import { describeRefineOptions, type RefineOptions } from '../chain/refine-options.ts';
import type { MarketWeights } from '../chain/residuals.ts';
import { describeSelection, type Selection } from '../chain/select-quotes.ts';

/** An index's options and its volatility index's, quoted at the same time. */
export interface JointMarkets<Quotes = Snapshot> {
  /** The options on the index. */
  readonly spx: Quotes;
  /** The options on its volatility index. */
  readonly vix: Quotes;
}

/** `expiries`, `deviations` and `weighting` select and weight the SPX quotes. By default `expiries` is 1, 2, 3 and 6 months. */
export interface JointOptions<Source>
  extends Selection,
    Pick<
      RefineOptions<ParamsOf<Source>>,
      'start' | 'fixed' | 'bounds' | 'prior' | 'seed' | 'signal' | 'stopSignal' | 'onProgress'
    > {
  /** A model with `dynamics` and `createVarianceLaw`. */
  readonly model: Source;
  /** The VIX expiries to fit, in the format of `expiries`. By default those nearest 1, 2 and 3 months. */
  readonly vixExpiries?: Selection['expiries'];
  /** The range of VIX strikes to fit, as ln(K / F) / (ATM vol x √T). By default -0.75 to 2.5. */
  readonly vixDeviations?: Selection['deviations'];
  /**
   * The multipliers of the three parts of the loss. By default each starts at 1, and that of a market which fits badly
   * while the other fits well rises by half, at most twice.
   */
  readonly weights?: MarketWeights;
  /** How many starts to try. By default the model's own, two for the quintic model; or 1, if `start` is given. */
  readonly starts?: number;
  /** The RMS error in vol allowed in the SPX repricing. By default 5e-4, within a limit on work that this option lifts. */
  readonly tolerance?: number;
}

/** Closing quotes may be stamped 16:00 in one file and 16:15 in the other. */
const MAX_MINUTES_APART = 15;

/** Between the first future and the last at-the-money vol. In a crash it reaches about 3. */
const MAX_LEVEL_RATIO = 6;

export function describeJointOptions(): FieldSchemas<JointOptions<unknown>> {
  const { start, fixed, bounds, prior, starts, seed, tolerance, signal, stopSignal, onProgress } =
    describeRefineOptions();
  const selection = describeSelection();
  const weight = optional(requireNumber(createIntervalRule(1e-6, 1e6)));
  return {
    model: acceptAny(),
    ...selection,
    vixExpiries: selection.expiries,
    vixDeviations: selection.deviations,
    weights: optional(requireFields<MarketWeights>({ spx: weight, vix: weight, futures: weight })),
    ...{ start, fixed, bounds, prior, starts, seed, tolerance, signal, stopSignal, onProgress },
  };
}

export function describeJointMarkets(): FieldSchemas<JointMarkets<unknown>> {
  return { spx: acceptAny(), vix: acceptAny() };
}

export function getJointModel<Source extends ModelSource>(source: Source): ModelDefinition<ParamsOf<Source>> {
  const model = getModel(source);
  if (model.dynamics && model.createVarianceLaw) return model;
  const reason = `must have dynamics and createVarianceLaw to be fitted to SPX and VIX, and ${model.name} lacks ${model.dynamics ? 'createVarianceLaw' : 'dynamics'}`;
  throw createInputError(TypeError, 'model', reason);
}

export function getMinutesApart(a: Snapshot, b: Snapshot): number {
  return Math.abs(Date.parse(a.valuation.instant) - Date.parse(b.valuation.instant)) / 60_000;
}

export function checkJointMarkets({ spx, vix }: JointMarkets): void {
  for (const [name, snapshot] of Object.entries({ spx, vix })) {
    if (!Array.isArray(snapshot?.expiries))
      throw createInputError(TypeError, name, `must come from readChain or readChains, got ${formatValue(snapshot)}`);
  }
  if (spx.kind === 'volatility') {
    const advice = vix.kind === 'volatility' ? '' : ': the two snapshots are swapped';
    const reason = `must be options on an asset, got options on the volatility index ${spx.underlying}${advice}`;
    throw createInputError(RangeError, 'spx', reason);
  }
  if (vix.kind !== 'volatility') {
    throw createInputError(
      RangeError,
      'vix',
      `must be options on a volatility index, got options on ${vix.underlying}`,
    );
  }
  // A file with no ticker gets its kind from the caller's name for it.
  const [level, impliedLevel] = [vix.expiries[0]?.forward, 100 * spx.expiries[spx.expiries.length - 1]?.atmVol];
  if (Math.abs(Math.log(level / impliedLevel)) > Math.log(MAX_LEVEL_RATIO)) {
    const reason = `must have futures near the at-the-money vol of spx, ${impliedLevel.toFixed(1)} points, got ${level.toFixed(1)}: the two snapshots may be swapped`;
    throw createInputError(RangeError, 'vix', reason);
  }
  if (!(getMinutesApart(spx, vix) <= MAX_MINUTES_APART)) {
    const reason = `must be quoted within ${MAX_MINUTES_APART} minutes of spx, at ${spx.valuation.instant}, got ${vix.valuation.instant}`;
    throw createInputError(RangeError, 'vix', reason);
  }
}
