import {
  acceptAny,
  checkFields,
  checkNumber,
  checkNumbers,
  createInputError,
  type FieldSchemas,
  optional,
  positive,
  requireBoolean,
  requireFields,
  requireFunction,
  requireRecord,
  requireString,
  selectSchema,
} from '@surr/kernel';
import type { CharacteristicFunction, PlainCharacteristicFunction } from './characteristic-function.ts';
import type { ClosedForm } from './closed-form.ts';
import type { Dynamics, PlainDynamics } from './dynamics.ts';
import type { FactorDiffusion } from './factor-diffusion.ts';
import type { Layout, SearchLayout, SearchPurpose } from './parameter-vector.ts';
import { createRangeRule, listParameters, type Parameterized, requireParameterDefinition } from './parameters.ts';
import type { SmileFeatures } from './smile-features.ts';
import type { SpotDiffusion } from './spot-diffusion.ts';
import type { VarianceLaw } from './variance-law.ts';
import type { VarianceProcess } from './variance-process.ts';

/**
 * The complete description of a model: plain data and functions. Validation, engines, the command line's options, saved
 * fits and surrogate recipes derive from it. The capabilities are optional, and methods ask for them, never for a name.
 */
export interface ModelDefinition<Params = unknown> extends Parameterized<Params> {
  /** A noun phrase, for help text. None by default. */
  readonly description?: string;
  /** Combinations of the parameters that quotes determine better than the parameters themselves. */
  derived?(params: Params): Readonly<Record<string, number>>;

  /** Prices by formula, which `priceContracts` prefers. None by default. */
  readonly closedForm?: ClosedForm<Params>;
  /** Gives prices and vols by the COS method. None by default. */
  readonly characteristicFunction?: CharacteristicFunction<Params>;
  /** Gives prices, vols and paths by Monte Carlo. None by default. */
  readonly dynamics?: Dynamics<Params>;
  /** For the factor PDE, which then gives the implied vols. Monte Carlo on `dynamics` prices what it cannot resolve. */
  createFactorDiffusion?(params: Params, expiry: number, tolerance: number): FactorDiffusion;
  /**
   * The parameters after an immediate move in ln(spot), with the state moved by its regression on the spot. It serves
   * the `model` convention of a fit's risk. Plain `dynamics` imply it.
   */
  moveState?(params: Params, logReturn: number): Params;
  /** For VIX futures and options: the mean forward variance over `window` years from `expiry`, as it is known then. */
  createVarianceLaw?(params: Params, expiry: number, window: number): VarianceLaw;
  /** For a fit by simulation: better-scaled coordinates than those of `layout`, which has the model's own. */
  createSearchLayout?(layout: Layout<Params>, purpose: SearchPurpose): SearchLayout<Params>;
  /** For finite differences, which price products in a Markov model with at most one factor besides the spot. */
  createSpotDiffusion?(params: Params): SpotDiffusion;
  /**
   * For a leverage function, which needs a Markov variance and no jumps. `mixing` multiplies the vol of vol. Plain
   * `dynamics` imply it.
   */
  loadVarianceProcess?(params: Params, mixing: number): Promise<VarianceProcess>;
  /** The parameters under which the spot's instantaneous vol is `factor` times as large. A product's vega may need it. */
  scaleVol?(params: Params, factor: number): Params;
  /** The scale-free inputs of a surrogate. Without them it learns from the parameters and the expiry. */
  createSmileFeatures?(version?: number): SmileFeatures<Params>;
}

function describeModel(): FieldSchemas<ModelDefinition> {
  const plain = requireFields<PlainCharacteristicFunction<unknown>>({
    getCumulant: requireFunction(),
    getMomentRange: requireFunction(),
    getJointCumulant: optional(requireFunction()),
  });
  const plainDynamics = requireFields<PlainDynamics<unknown>>({
    getInitialState: requireFunction(),
    getSpotCorrelations: requireFunction(),
    advanceState: requireFunction(),
    getVariance: requireFunction(),
  });
  return {
    name: requireString(),
    description: optional(requireString()),
    parameters: requireRecord(requireParameterDefinition()),
    checkConstraints: optional(requireFunction()),
    derived: optional(requireFunction()),
    closedForm: optional(
      requireFields<ClosedForm<unknown>>({
        getPrices: requireFunction(),
        getGreeks: optional(requireFunction()),
        getLognormalVol: optional(requireFunction()),
        getPreciseAmericanPrice: optional(requireFunction()),
        supportsAmerican: optional(requireBoolean()),
        supportsCashDividends: optional(requireBoolean()),
      }),
    ),
    characteristicFunction: optional(selectSchema((value) => ('loadKernel' in Object(value) ? acceptAny() : plain))),
    dynamics: optional(selectSchema((value) => ('integrator' in Object(value) ? acceptAny() : plainDynamics))),
    createFactorDiffusion: optional(requireFunction()),
    moveState: optional(requireFunction()),
    createVarianceLaw: optional(requireFunction()),
    createSearchLayout: optional(requireFunction()),
    createSpotDiffusion: optional(requireFunction()),
    loadVarianceProcess: optional(requireFunction()),
    scaleVol: optional(requireFunction()),
    createSmileFeatures: optional(requireFunction()),
  };
}

/** Returns `model`, or throws an `InputError` that names the field of the definition that is wrong. */
export function checkModel<Params>(model: ModelDefinition<Params>): ModelDefinition<Params> {
  checkFields<ModelDefinition>('model', model, describeModel);
  checkStartingRegion(model);
  return model;
}

function checkStartingRegion(model: ModelDefinition): void {
  for (const [name, { kind, length, range, start, bounds, scale, within }] of listParameters(model)) {
    const field = `parameters.${name}`;
    if ((kind === 'array') !== (length !== undefined)) {
      throw createInputError(TypeError, `${field}.length`, "must be given if and only if kind is 'array'");
    }
    if (model.closedForm && kind !== undefined && kind !== 'number') {
      throw createInputError(
        TypeError,
        `${field}.kind`,
        `must be 'number' in a model with a closedForm, got '${kind}'`,
      );
    }
    // With `within`, the bounds and the start are fractions of another interval.
    if (!within && typeof start !== 'function') checkNumbers(`${field}.start`, start, createRangeRule(range));
    if (scale === 'log') checkNumber(`${field}.bounds`, bounds?.[0] ?? range.min ?? range.above, positive, 0);
  }
}
