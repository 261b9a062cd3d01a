import {
  acceptAny,
  broadcastColumn,
  checkAndBroadcast,
  checkDevice,
  checkFields,
  createInputError,
  DEVICES,
  type DeviceName,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  type Numbers,
  nonNegative,
  optional,
  positive,
  requireChoice,
  requireFields,
  requireMatch,
  requireNumber,
  requireNumbers,
  type Schema,
} from '@surr/kernel';
import { type Engine, requireMaxWork, type VolContracts } from '@surr/pricing';
import type { Constraints } from './fit/constraints.ts';
import type { Fit } from './fit/fit.ts';
import { describeFitOptions, type FitOptions, runMultistart } from './fit/multistart.ts';
import { createPenalty, type Prior, requirePrior } from './fit/prior.ts';
import { createScreening } from './fit/screening.ts';

/** The observed value of each contract. Give `vol` to an engine of vols, and `value` to any other. */
export interface Observations {
  /** The quoted implied vols, as decimals. Required for an engine of vols. */
  readonly vol?: Numbers;
  /** The quoted values, in the engine's unit. Required for any other engine. */
  readonly value?: Numbers;
  /** Multiplies each squared residual. 1 by default. */
  readonly weight?: Numbers;
  /** The bid vols, as decimals. With `askVol` they only measure the fit. NaN marks a missing bid. None by default. */
  readonly bidVol?: Numbers;
  /** The ask vols, as decimals. NaN marks a missing ask. None by default. */
  readonly askVol?: Numbers;
}

export interface CalibrateOptions<Params, Contracts = VolContracts> extends FitOptions, Constraints<NoInfer<Params>> {
  /** The reference engine or surrogate whose parameters are fitted. */
  readonly engine: Engine<Params, Contracts>;
  /** The engine's contracts, with the observed value of each. */
  readonly quotes: NoInfer<Contracts> & Observations;
  /** The RMS error accepted in the engine's values, in their unit. By default, the engine's own tolerance. */
  readonly tolerance?: number;
  /** Penalises moves from these parameters, such as the previous fit's. None by default. */
  readonly prior?: Prior<NoInfer<Params>>;
  /**
   * Ends the search with its best result once it has cost this many nominal seconds of one core. They are counted from
   * operations, so results do not depend on the machine. No limit by default.
   */
  readonly maxWork?: number;
  /** Where a Monte Carlo engine simulates. `cpu` by default. */
  readonly device?: DeviceName;
}

export interface Calibration<Params> extends Fit<Params> {
  /** The fraction of the values between bid and ask, if the quotes have both. */
  readonly insideSpread?: number;
}

const DEFAULT_START_COUNT = 8;
const MAX_REDRAW_COUNT = 64;
const anyNumber = { text: 'a number', accepts: (): boolean => true };

export function requireEngine(): Schema {
  return requireMatch(
    'an engine from createEngine, loadSurrogate or defineModel',
    (engine) => typeof (engine as Engine<unknown>)?.prepare === 'function',
  );
}

export function describeCalibrateOptions(): FieldSchemas<CalibrateOptions<unknown, unknown>> {
  // The other fields of `quotes` are the engine's contracts.
  const observations = {
    weight: optional(requireNumbers(nonNegative)),
    bidVol: optional(requireNumbers(anyNumber)),
    askVol: optional(requireNumbers(anyNumber)),
  };
  return {
    engine: requireEngine(),
    quotes: requireFields(observations, {}),
    fixed: acceptAny(),
    start: acceptAny(),
    bounds: acceptAny(),
    tolerance: optional(requireNumber(positive)),
    prior: optional(requirePrior()),
    maxWork: optional(requireMaxWork()),
    device: optional(requireChoice(DEVICES)),
    ...describeFitOptions(),
  };
}

export function checkEngineDevice(
  { name, capabilities }: Pick<Engine<never>, 'name' | 'capabilities'>,
  device?: DeviceName,
): DeviceName {
  const checked = checkDevice(device);
  if (checked === 'cpu' || capabilities?.devices?.includes(checked)) return checked;
  throw createInputError(
    RangeError,
    'device',
    `must be cpu for the ${name} engine, which simulates nothing, got "${device}"`,
  );
}

/** Fits an engine's parameters to quotes by weighted least squares, from 8 starts or from the caller's one. */
export async function calibrate<Params, Contracts = VolContracts>(
  options: CalibrateOptions<Params, Contracts>,
): Promise<Calibration<Params>> {
  const { engine, quotes, tolerance, seed, signal, prior, maxWork } = checkFields(
    'options',
    options,
    describeCalibrateOptions,
  );
  const device = checkEngineDevice(engine, options.device);
  const { vol, value, weight, bidVol, askVol, ...contractFields } = quotes;
  if ((vol === undefined) === (value === undefined))
    throw createInputError(TypeError, 'quotes', 'must have either vol or value');
  const quoteCount = getBroadcastLength(
    Object.fromEntries(Object.entries(quotes).filter(([, field]) => isColumn(field))),
  );
  if (quoteCount === 0) throw createInputError(RangeError, 'quotes', 'must hold at least one quote, got none');
  const targets =
    vol === undefined
      ? checkAndBroadcast('quotes.value', value as Numbers, quoteCount, finite)
      : checkAndBroadcast('quotes.vol', vol, quoteCount, positive);
  const rootWeights = weight === undefined ? undefined : broadcastColumn(weight, quoteCount);
  if (rootWeights?.every((entry) => entry === 0))
    throw createInputError(RangeError, 'quotes.weight', 'must not be 0 for every quote');
  const [bids, asks] = [bidVol, askVol].map((side) =>
    side === undefined ? undefined : broadcastColumn(side, quoteCount),
  );

  const contracts = contractFields as Contracts;
  const layout = engine.model.layout(contracts, targets);
  const penalty = prior && createPenalty(layout, options, prior);
  const weightedTargets = {
    values: targets,
    rootWeights: rootWeights?.map(Math.sqrt),
    engineError: engine.error?.rmse,
    penalty,
  };
  const fit = await runMultistart(
    {
      engine: engine.prepare(contracts, { tolerance, seed, device, signal, commonRandomNumbers: true }),
      layout,
      targets: weightedTargets,
      createScreening: () => createScreening(engine, contracts, weightedTargets, layout.parameters.length),
      defaultStartCount: options.start === undefined ? DEFAULT_START_COUNT : 1,
      maxRedrawCount: MAX_REDRAW_COUNT,
      maxWork,
    },
    options,
  );
  return { ...fit, ...(bids && asks && { insideSpread: computeFractionInsideSpread(fit.values, bids, asks) }) };
}

function isColumn(field: unknown): boolean {
  return Array.isArray(field) || ArrayBuffer.isView(field);
}

/** The bounds allow for rounding, so that a value can be inside a spread of no width. */
export function isInsideSpread(value: number, bid: number, ask: number): boolean {
  const tolerance = 1e-10 * Math.abs(value);
  return !(Number.isNaN(value) || value < bid - tolerance || value > ask + tolerance);
}

export function computeFractionInsideSpread(values: Float64Array, bids: Float64Array, asks: Float64Array): number {
  let insideCount = 0;
  for (let i = 0; i < values.length; i++) {
    if (isInsideSpread(values[i], bids[i], asks[i])) insideCount++;
  }
  return insideCount / values.length;
}
