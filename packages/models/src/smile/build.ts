import { inParts } from '@surr/data';
import { type CorrectedError, fitPowerLaw, type PowerLaw } from '@surr/eval';
import {
  acceptAny,
  checkFields,
  checkNumbers,
  createIntegerRule,
  type FieldSchemas,
  optional,
  requireFunction,
  requireMatch,
  requireNumberArray,
} from '@surr/kernel';
import { openDevice } from '@surr/nn';
import type { ModelSource, ParamsOf } from '@surr/pricing';
import {
  type DeviceTaskOptions,
  describeDeviceTaskOptions,
  generateLabels,
  type SmileLabels,
  selectLabellingDevice,
} from './labels.ts';
import { generateTestSet, scoreSurrogate, type TestObserver, type TestSet } from './measure.ts';
import { createPlan, type Recipe, type RecipeOptions, resolveRecipe } from './recipe.ts';
import type { SmileError } from './smile-error.ts';
import { SmileSurrogate } from './surrogate.ts';
import { type TrainingObserver, trainNetwork } from './train.ts';

export interface SmileBuildOptions extends DeviceTaskOptions, TrainingObserver, TestObserver {}

function describeBuildOptions(): FieldSchemas<SmileBuildOptions> {
  return {
    ...describeDeviceTaskOptions(),
    onTrained: optional(requireFunction()),
    onTested: optional(requireFunction()),
  };
}

function describeLabels(): FieldSchemas<SmileLabels> {
  const object = requireMatch('an object', (value) => typeof value === 'object' && value !== null);
  return { recipe: object, dataset: object };
}

/** Labels, trains and measures: the whole of a recipe. */
export async function buildSmileSurrogate<Source extends ModelSource>(
  recipe: RecipeOptions<Source>,
  taskOptions: SmileBuildOptions = {},
): Promise<SmileSurrogate<ParamsOf<Source>>> {
  checkFields('options', taskOptions, describeBuildOptions);
  // Check the device first, so that an unavailable one fails before labelling.
  await openDevice(taskOptions.device ?? 'cpu');
  const labels = await generateLabels(recipe, toLabellingOptions(resolveRecipe(recipe), taskOptions));
  return (await trainSmileSurrogate(labels, taskOptions)) as SmileSurrogate<ParamsOf<Source>>;
}

/** Trains on the labels, and measures the result on held-out smiles. */
export async function trainSmileSurrogate(
  labels: SmileLabels,
  taskOptions: SmileBuildOptions = {},
): Promise<SmileSurrogate<unknown>> {
  checkFields('labels', labels, describeLabels);
  checkFields('options', taskOptions, describeBuildOptions);
  const unmeasured = await trainSurrogate(labels, taskOptions);
  const testSet = await generateTestSet(
    unmeasured,
    unmeasured.recipe,
    toLabellingOptions(unmeasured.recipe, taskOptions),
  );
  const error = scoreSurrogate(unmeasured, testSet, taskOptions);
  return new SmileSurrogate(createPlan(unmeasured.recipe), unmeasured.network, error);
}

export interface MeasureOptions extends DeviceTaskOptions, TestObserver {
  /** The number of test smiles. The recipe's `testRows` by default. */
  readonly testRows?: number;
  /** The number of paths for each simulated test smile. The recipe's `testPaths` by default. */
  readonly testPaths?: number;
  /** Seeds the test smiles and their paths. By default, a seed that the surrogate's own measurement did not use. */
  readonly seed?: number;
}

/** `resolveRecipe` checks the fields that override the recipe's. */
function describeMeasureOptions(): FieldSchemas<MeasureOptions> {
  const overrides = { testRows: acceptAny(), testPaths: acceptAny(), seed: acceptAny() };
  return { ...describeDeviceTaskOptions(), ...overrides, onTested: optional(requireFunction()) };
}

/** Measures a surrogate again, on newly sampled smiles. */
export async function measureSmileSurrogate<Params>(
  surrogate: SmileSurrogate<Params>,
  options: MeasureOptions = {},
): Promise<SmileError> {
  checkFields('options', options, describeMeasureOptions);
  const { recipe } = surrogate;
  const { testRows = recipe.testRows, testPaths = recipe.testPaths, seed = recipe.seed + 1 } = options;
  const testSet = await generateTestSet(surrogate, resolveRecipe({ ...recipe, testRows, testPaths, seed }), options);
  return scoreSurrogate(surrogate, testSet, options);
}

export interface ScalingLaw {
  /** The test error at each number of training rows. */
  readonly points: readonly (CorrectedError & { readonly rows: number })[];
  /** The power law through the errors that include the test labels' noise. */
  readonly raw: PowerLaw;
  /** The power law through the points whose error is distinguishable from the noise. Absent unless there are two. */
  readonly corrected?: PowerLaw;
}

interface ScalingOptions extends DeviceTaskOptions {
  /** The numbers of training rows, each at least 20. By default 1/64, 1/16, 1/4 and all of the dataset. */
  readonly rows?: readonly number[];
}

function describeScalingOptions(): FieldSchemas<ScalingOptions> {
  return { ...describeDeviceTaskOptions(), rows: optional(requireNumberArray(createIntegerRule(20))) };
}

/** Trains on growing subsets of the labels, each for the recipe's steps, and fits the error against the rows. */
export async function measureScaling(labels: SmileLabels, options: ScalingOptions = {}): Promise<ScalingLaw> {
  const { recipe, dataset } = checkFields('labels', labels, describeLabels);
  checkFields('options', options, describeScalingOptions);
  const { rows: sizes = [64, 16, 4, 1].map((divisor) => Math.ceil(dataset.rows / divisor)) } = options;
  checkNumbers('rows', sizes, createIntegerRule(20, dataset.rows));
  const points: ScalingLaw['points'][number][] = [];
  let testSet: TestSet<unknown> | undefined;
  // The largest first, since the best surrogate should set the test strikes.
  for (const rows of sizes.toSorted((a, b) => b - a)) {
    const surrogate = await trainSurrogate({ recipe, dataset: inParts(dataset, { limit: rows }) }, options);
    testSet ??= await generateTestSet(surrogate, recipe, toLabellingOptions(recipe, options));
    const { count, rawRmse, noise, rmse, interval, resolved } = scoreSurrogate(surrogate, testSet);
    points.unshift({ rows, count, rawRmse, noise, rmse, interval, resolved });
  }
  const fitErrorLaw = (selectedPoints: typeof points, field: 'rawRmse' | 'rmse'): PowerLaw =>
    fitPowerLaw(
      selectedPoints.map(({ rows }) => rows),
      selectedPoints.map((point) => point[field]),
    );
  const resolved = points.filter((point) => point.resolved);
  return {
    points,
    raw: fitErrorLaw(points, 'rawRmse'),
    ...(resolved.length > 1 && { corrected: fitErrorLaw(resolved, 'rmse') }),
  };
}

function toLabellingOptions(recipe: Recipe, { device, signal, onProgress }: DeviceTaskOptions): DeviceTaskOptions {
  return { device: selectLabellingDevice(recipe, device), signal, onProgress };
}

async function trainSurrogate(
  { recipe, dataset }: SmileLabels,
  taskOptions: DeviceTaskOptions,
): Promise<SmileSurrogate<unknown>> {
  const plan = createPlan(resolveRecipe({ ...recipe, rows: dataset.rows }));
  return new SmileSurrogate(plan, await trainNetwork(plan, dataset, taskOptions));
}
