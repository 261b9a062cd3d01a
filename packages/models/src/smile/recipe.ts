import { type Box, createBox, type Domain, type Range } from '@surr/data';
import {
  acceptAny,
  checkFields,
  checkKeys,
  checkNumber,
  createIntegerRule,
  createIntervalRule,
  type FieldSchemas,
  optional,
  positive,
  requireNumber,
  requireNumberArray,
} from '@surr/kernel';
import {
  createEngine,
  type Engine,
  getModel,
  getSmileFeatures,
  type ModelDefinition,
  type ModelSource,
  type ParamsOf,
  type SmileFeatures,
  type TrainingSettings,
} from '@surr/pricing';
import { createDeviationAxis, type DeviationAxis } from './axis.ts';

/** The settings that reproduce a surrogate. */
export interface Recipe<Source extends ModelSource = ModelSource> extends TrainingSettings {
  /** A name from the catalog, or a model's definition. */
  readonly model: Source;
  /** The model's coordinates, and `deviation`: ln(K / F) over the model's own ATM vol x √T. */
  readonly domain: Domain;
}

/** A model and overrides of its default recipe. `domain` need only hold the ranges that change. */
export type RecipeOptions<Source extends ModelSource = ModelSource> = Pick<Recipe<Source>, 'model'> &
  Partial<Recipe<Source>>;

const DEFAULT_SETTINGS: TrainingSettings = {
  featureVersion: 1,
  paths: 8192,
  tolerance: 5e-4,
  hidden: [64, 64, 64, 64],
  testRows: 2000,
  testPaths: 2 ** 17,
  seed: 0,
  rows: 50_000,
  steps: 20_000,
};

/** Wider than -3 to 1.5, because a fit's own ATM vol is not the market's. */
const DEFAULT_DEVIATION_RANGE: Range = [-3.5, 1.75];

function describeRecipe(): FieldSchemas<RecipeOptions> {
  const rowCount = optional(requireNumber(createIntegerRule(20, 5_000_000)));
  const pathCount = optional(requireNumber(createIntegerRule(1, 2 ** 24)));
  return {
    model: acceptAny(),
    domain: acceptAny(),
    featureVersion: acceptAny(),
    ...{ rows: rowCount, testRows: rowCount, paths: pathCount, testPaths: pathCount },
    tolerance: optional(requireNumber(createIntervalRule(1e-5, 0.1))),
    hidden: optional(requireNumberArray(createIntegerRule(1, 1024))),
    steps: optional(requireNumber(createIntegerRule(1))),
    seed: optional(requireNumber(createIntegerRule(0))),
  };
}

/** Fills in the model's default settings, and checks the result. */
export function resolveRecipe<Source extends ModelSource>(options: RecipeOptions<Source>): Recipe<Source> {
  const { settings, domain } = getSmileFeatures(
    getModel<ModelSource>(checkFields('recipe', options, describeRecipe).model),
  );
  const defaults = {
    model: options.model,
    ...DEFAULT_SETTINGS,
    ...settings,
    domain: { ...domain, deviation: DEFAULT_DEVIATION_RANGE },
  };
  checkKeys('domain', options.domain ?? {}, Object.keys(defaults.domain));
  const overrides = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const recipe = { ...defaults, ...overrides, domain: createBox({ ...defaults.domain, ...options.domain }).domain };
  checkNumber('featureVersion', recipe.featureVersion, createIntegerRule(1, defaults.featureVersion));
  for (const [name, [low]] of Object.entries(recipe.domain)) {
    if (name === 'expiry' || name === 'meanVol') checkNumber(`the lower bound of domain.${name}`, low, positive);
  }
  checkNumber('the lower bound of domain.deviation', recipe.domain.deviation[0], createIntervalRule(-10, -0.1));
  checkNumber('the upper bound of domain.deviation', recipe.domain.deviation[1], createIntervalRule(0.1, 10));
  return recipe;
}

/** The relative tolerance that keeps a boundary point inside the domain despite rounding. */
const BOUNDARY_TOLERANCE = 1e-9;

/** A recipe and the objects derived from it. `box` is its domain without the deviation. */
export interface SmilePlan<Params> {
  readonly recipe: Recipe;
  readonly model: ModelDefinition<Params>;
  readonly engine: Engine<Params>;
  readonly features: SmileFeatures<Params>;
  readonly box: Box;
  readonly axis: DeviationAxis;
  /** The index of the first coordinate outside the box, or -1. */
  findOutsideIndex(coordinates: Float64Array): number;
}

export function createPlan<Source extends ModelSource>(recipe: Recipe<Source>): SmilePlan<ParamsOf<Source>> {
  const { deviation, ...coordinates } = recipe.domain;
  const model = getModel(recipe.model);
  const box = createBox(coordinates);
  const lowerBounds = Float64Array.from(box.ranges, ([low, high]) => low - BOUNDARY_TOLERANCE * (high - low));
  const upperBounds = Float64Array.from(box.ranges, ([low, high]) => high + BOUNDARY_TOLERANCE * (high - low));
  function findOutsideIndex(point: Float64Array): number {
    for (let i = 0; i < point.length; i++) if (!(point[i] >= lowerBounds[i] && point[i] <= upperBounds[i])) return i;
    return -1;
  }
  return {
    recipe,
    model,
    engine: createEngine(recipe.model),
    features: getSmileFeatures(model, recipe.featureVersion),
    box,
    axis: createDeviationAxis(deviation[0], deviation[1]),
    findOutsideIndex,
  };
}
