import {
  checkFields,
  createInputError,
  createIntegerRule,
  type FieldSchemas,
  finite,
  optional,
  positive,
  requireArray,
  requireChoice,
  requireFields,
  requireNumber,
  requireSignal,
  requireString,
} from '@surr/kernel';
import { DAY_COUNTS, type SwaptionSnapshot } from '@surr/market';
import {
  type Engine,
  type HullWhiteVol,
  hullWhiteSwaptionEngine,
  type SwaptionContracts,
  VOL_TYPES,
} from '@surr/pricing';
import { calibrate } from '../calibrate.ts';
import { type Fit, getOutcome } from '../fit/fit.ts';
import { requireMovePenalty } from '../fit/prior.ts';
import { BP, bootstrapCurve, createSwaptionFit, getVolFactor, type SwaptionFit } from './swaption-fit.ts';

export interface CalibrateSwaptionsOptions {
  /**
   * In years. σ is then piecewise constant, and fits each quoted swaption whose swap ends at this time exactly, as a
   * Bermudan of that end needs. κ still comes from all the quotes. By default σ is constant.
   */
  readonly coterminal?: number;
  /** An earlier fit, at whose κ the search starts. By default it runs 8 starts, as it does if that one fails. */
  readonly warmStart?: Pick<SwaptionFit, 'params'>;
  /**
   * Keeps κ near that of `warmStart`, as the `penalty` of a `prior`: in quoted vol, such as 0.001 for normal vols. No
   * penalty by default.
   */
  readonly movePenalty?: number;
  /** Parameters to hold. `sigma` cannot be held with `coterminal`. None by default. */
  readonly fixed?: {
    /** The fixed speed of mean reversion, per year. By default it is fitted. */
    readonly kappa?: number;
    /** The fixed absolute vol of the short rate, as a decimal. By default it is fitted. */
    readonly sigma?: number;
  };
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** In years: about a day. */
const END_TOLERANCE = 0.003;
/** In basis points. A larger residual means that the co-terminal quotes need a negative variance. */
const MAX_EXACT_RMSE_BP = 0.01;

export function describeSwaptionSnapshot(): FieldSchemas<SwaptionSnapshot> {
  const [positives, numbers] = [positive, finite].map((rule) => requireArray(requireNumber(rule)));
  return {
    date: optional(requireString()),
    volType: requireChoice(VOL_TYPES),
    dayCount: requireChoice(DAY_COUNTS),
    frequency: requireNumber(createIntegerRule(1, 12)),
    quotes: requireFields({ expiry: positives, tenor: positives, vol: positives }),
    parRates: requireFields({ tenors: positives, rates: numbers }),
  };
}

function describeOptions(): FieldSchemas<CalibrateSwaptionsOptions> {
  const parameter = optional(requireNumber(finite));
  return {
    coterminal: optional(requireNumber(positive)),
    warmStart: optional(requireFields({ params: requireFields({ kappa: requireNumber(finite) }, {}) }, {})),
    movePenalty: optional(requireMovePenalty()),
    fixed: optional(requireFields({ kappa: parameter, sigma: parameter })),
    signal: optional(requireSignal()),
  };
}

/** Fits Hull-White to one day's at-the-money swaption vols, with θ fitted to its par rates. */
export async function calibrateSwaptions(
  snapshot: SwaptionSnapshot,
  options: CalibrateSwaptionsOptions = {},
): Promise<SwaptionFit> {
  const { volType, frequency, quotes } = checkFields('snapshot', snapshot, describeSwaptionSnapshot);
  const { coterminal, warmStart, movePenalty, fixed, signal } = checkFields('options', options, describeOptions);
  if (coterminal !== undefined && fixed?.sigma !== undefined) {
    throw createInputError(RangeError, 'fixed.sigma', 'must be omitted with coterminal, which fits it');
  }
  if (movePenalty !== undefined && !warmStart) {
    throw createInputError(RangeError, 'movePenalty', 'must be given with warmStart, the fit to stay near');
  }
  const market = { curve: bootstrapCurve(snapshot), volType };
  const volFactor = getVolFactor(snapshot);
  const allQuotes = { ...quotes, frequency, vol: quotes.vol.map((vol) => vol * volFactor) };
  const start = warmStart && { kappa: warmStart.params.kappa };
  const prior = start && movePenalty ? { params: start, penalty: movePenalty * volFactor } : undefined;
  const constantOptions = { engine: hullWhiteSwaptionEngine(market), quotes: allQuotes, fixed, prior, signal };
  const warmFit = start && (await calibrate({ ...constantOptions, start }));
  const constantFit = warmFit?.stopReason === 'converged' ? warmFit : await calibrate(constantOptions);
  let fit: Fit<HullWhiteVol> = constantFit;
  let values = fit.values;
  const isFitted = coterminal === undefined ? quotes.vol.map(() => true) : findCoterminals(quotes, coterminal);

  if (coterminal !== undefined && constantFit.stopReason !== 'infeasible') {
    const [expiry, tenor, vol] = [allQuotes.expiry, allQuotes.tenor, allQuotes.vol].map((column) =>
      column.filter((_, row) => isFitted[row]),
    );
    const engine: Engine<HullWhiteVol, SwaptionContracts> = hullWhiteSwaptionEngine({
      ...market,
      sigmaTimes: [...new Set(expiry)].sort((a, b) => a - b),
    });
    const { kappa, sigma } = constantFit.params;
    fit = await calibrate({
      engine,
      quotes: { expiry, tenor, frequency, vol },
      fixed: { kappa },
      start: { sigma },
      signal,
    });
    const { vol: _, ...contracts } = allQuotes;
    const vector = engine.model.layout(contracts).toVector(fit.params);
    ({ values } = await engine.prepare(contracts).evaluate(vector, false));
  }
  if (!values.every(Number.isFinite)) throw new RangeError(`Hull-White cannot price these swaptions. ${fit.message}`);

  // κ comes from the first fit.
  const isSettled = getOutcome(constantFit) === 'converged';
  const { message } = isSettled ? fit : constantFit;
  const rmseBp = fit.rmse / volFactor / BP;
  const isSqueezed = coterminal !== undefined && rmseBp > MAX_EXACT_RMSE_BP;
  return createSwaptionFit({
    model: 'hull-white',
    ...snapshot,
    params: fit.params,
    stdErrors: constantFit.identifiability.stdErrors,
    stopReason: getOutcome(isSettled ? fit : constantFit),
    message: isSqueezed
      ? `${message} At this kappa no sigma fits every co-terminal swaption: their vols fall too fast with the expiry.`
      : message,
    ...(coterminal !== undefined && { coterminal }),
    modelVol: Array.from(values, (vol) => vol / volFactor),
    isFitted,
    rmseBp,
  });
}

function findCoterminals({ expiry, tenor }: SwaptionSnapshot['quotes'], coterminal: number): boolean[] {
  const ends = expiry.map((years, row) => years + tenor[row]);
  const isCoterminal = ends.map((end) => Math.abs(end - coterminal) < END_TOLERANCE);
  if (isCoterminal.includes(true)) return isCoterminal;
  const nearest = ends.reduce((best, end) => (Math.abs(end - coterminal) < Math.abs(best - coterminal) ? end : best));
  throw createInputError(
    RangeError,
    'coterminal',
    `must be the end of a quoted swaption's swap, such as ${Number(nearest.toFixed(3))}, got ${coterminal}`,
  );
}
