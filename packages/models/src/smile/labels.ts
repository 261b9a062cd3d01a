import { createDataset, type Dataset, type DatasetParts } from '@surr/data';
import {
  acceptAny,
  checkDevice,
  checkFields,
  checkNumber,
  computeChebyshevCoefficients,
  createInputError,
  createIntegerRule,
  createPacer,
  DEVICES,
  type DeviceName,
  evaluateChebyshev,
  type FieldSchemas,
  optional,
  requireChoice,
  requireFunction,
  requireNumber,
  requireSignal,
  runConcurrently,
} from '@surr/kernel';
import { createEngine, getModel, getModelVols, type ModelDefinition } from '@surr/pricing';
import { NODE_COUNT, stretchDeviation } from './axis.ts';
import { createPlan, type Recipe, type RecipeOptions, resolveRecipe, type SmilePlan } from './recipe.ts';
import { drawSamples, type SmileSample } from './sample.ts';

/** The inputs are features, and the outputs are ln(vol / scale) at the nodes, with standard errors. */
export interface SmileLabels<Data = Dataset | DatasetParts> {
  /** The settings that reproduce the labels and the network. */
  readonly recipe: Recipe;
  /** The labelled rows. */
  readonly dataset: Data;
}

export interface TaskOptions {
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives the running stage, and its completed and total counts. */
  readonly onProgress?: (progress: { readonly stage: string; readonly done: number; readonly total: number }) => void;
}

export interface DeviceTaskOptions extends TaskOptions {
  /** The device that simulates and trains. `cpu` by default. */
  readonly device?: DeviceName;
}

export interface GenerateOptions extends DeviceTaskOptions {
  /** The index of the first row, to label a part of the sequence. 0 by default. */
  readonly first?: number;
  /** The number of rows to label. The recipe's `rows` by default. */
  readonly count?: number;
}

export function describeTaskOptions(): FieldSchemas<TaskOptions> {
  return { signal: optional(requireSignal()), onProgress: optional(requireFunction()) };
}

export function describeDeviceTaskOptions(): FieldSchemas<DeviceTaskOptions> {
  return { ...describeTaskOptions(), device: optional(requireChoice(DEVICES)) };
}

function describeGenerateOptions(): FieldSchemas<GenerateOptions> {
  return { ...describeDeviceTaskOptions(), first: optional(requireNumber(createIntegerRule(0))), count: acceptAny() };
}

const PILOT_PATH_COUNT = 2048;
const PILOT_TOLERANCE = 5e-3;
const MAX_PATH_COUNT = 2 ** 22;
const MAX_REPLACEMENT_COUNT = 1;
/** In nominal seconds. A PDE stops refining at a few times the cost of the paths that it replaces. */
const PDE_WORK_PER_PATH = 3e-5;

function isDeviceSupported(recipe: Recipe, device: DeviceName): boolean {
  return device === 'cpu' || Boolean(createEngine(recipe.model).capabilities?.devices?.includes(checkDevice(device)));
}

/** `device` if the model's engine runs there, and otherwise the CPU. A PDE's labels have no noise, so they stay on the CPU. */
export function selectLabellingDevice(recipe: Recipe, device: DeviceName = 'cpu'): DeviceName {
  return isDeviceSupported(recipe, device) && !getModel(recipe.model).createFactorDiffusion ? device : 'cpu';
}

export function checkLabellingDevice(recipe: Recipe, device: DeviceName = 'cpu'): DeviceName {
  if (isDeviceSupported(recipe, device)) return device;
  throw createInputError(
    RangeError,
    'device',
    `must be one that the ${getModel(recipe.model).name} engine runs on, such as cpu, got "${device}"`,
  );
}

/** Labels the recipe's training smiles with its model's engine. */
export async function generateLabels(
  options: RecipeOptions,
  taskOptions: GenerateOptions = {},
): Promise<SmileLabels<Dataset>> {
  const {
    first = 0,
    count,
    device: requested,
    signal,
    onProgress,
  } = checkFields('options', taskOptions, describeGenerateOptions);
  const recipe = resolveRecipe(options);
  const plan = createPlan(recipe);
  const device = checkLabellingDevice(recipe, requested);
  const { featureCount } = plan.features;
  const rowCount = checkNumber('count', count ?? recipe.rows, createIntegerRule(1, recipe.rows));
  const inputs = new Float32Array(rowCount * featureCount);
  const [outputs, stdErrors] = [new Float32Array(rowCount * NODE_COUNT), new Float32Array(rowCount * NODE_COUNT)];
  const samples = drawSamples(plan, 'training', first);
  const pause = createPacer(signal);
  let doneCount = 0;
  await runConcurrently(device, rowCount, async (row) => {
    const { sample, result: label } = await priceWithReplacement(samples.next().value, (candidate) =>
      labelAtNodes(plan, candidate, { device, signal }),
    );
    inputs.set(sample.features, row * featureCount);
    outputs.set(label.logVols, row * NODE_COUNT);
    stdErrors.set(label.stdErrors, row * NODE_COUNT);
    onProgress?.({ stage: 'Labelling', done: ++doneCount, total: rowCount });
    await pause();
  });
  return { recipe, dataset: createDataset({ inputCount: featureCount, inputs, outputs, stdErrors }) };
}

class UnresolvedError extends RangeError {}

/**
 * Prices a sample, or a replacement for it. In rare corners of a domain the far calls are nearly worthless, and one
 * such smile must not abort a long job. Two consecutive failures mean that the domain is too wide.
 */
export async function priceWithReplacement<Params, Result>(
  first: SmileSample<Params>,
  priceSample: (sample: SmileSample<Params>) => Promise<Result>,
): Promise<{ sample: SmileSample<Params>; result: Result; replacementCount: number }> {
  for (let sample = first, replacementCount = 0; ; sample = sample.redraw(), replacementCount++) {
    try {
      return { sample, result: await priceSample(sample), replacementCount };
    } catch (error) {
      if (!(error instanceof UnresolvedError) || replacementCount === MAX_REPLACEMENT_COUNT) throw error;
    }
  }
}

/** The engine's vols at `moneyness`. Where it simulates, the path count increases until every vol is finite. */
export async function computeFiniteVols<Params>(
  { model, recipe }: SmilePlan<Params>,
  { params, point, scale, seed }: SmileSample<Params>,
  moneyness: ArrayLike<number>,
  { paths, tolerance = recipe.tolerance, device, signal }: DeviceTaskOptions & { paths: number; tolerance?: number },
): Promise<Record<'vols' | 'stdErrors', Float64Array>> {
  const contracts = { expiry: point.expiry, moneyness };
  const options = { seed, device, signal, tolerance: Math.max(tolerance * scale, 1e-6) };
  // Without dynamics the PDE leaves unresolved strikes to the loop below, which limits the paths.
  const solved =
    model.createFactorDiffusion && device === 'cpu'
      ? await getModelVols<ModelDefinition>({ ...model, dynamics: undefined }, params, contracts, {
          ...options,
          maxWork: PDE_WORK_PER_PATH * paths,
        })
      : undefined;
  if (solved?.vols.every(Number.isFinite)) return solved;
  for (let pathCount = paths; ; pathCount *= 4) {
    const labels = await getModelVols<ModelDefinition>(model, params, contracts, { ...options, paths: pathCount });
    for (const [i, vol] of solved?.vols.entries() ?? []) {
      if (Number.isFinite(vol)) [labels.vols[i], labels.stdErrors[i]] = [vol, 0];
    }
    if (labels.vols.every(Number.isFinite)) return labels;
    if (pathCount >= MAX_PATH_COUNT) {
      throw new UnresolvedError(
        `The engine has no vol for some strike at ${JSON.stringify(point)}. Narrow the domain.`,
      );
    }
  }
}

/**
 * The nodes depend on the ATM vol, so a pilot run estimates them, and the smile is then interpolated at the true nodes.
 */
async function labelAtNodes<Params>(
  plan: SmilePlan<Params>,
  sample: SmileSample<Params>,
  taskOptions: DeviceTaskOptions,
): Promise<{ logVols: Float64Array; stdErrors: Float64Array }> {
  const { axis, model, recipe } = plan;
  const pilotOptions = {
    paths: PILOT_PATH_COUNT,
    tolerance: Math.max(10 * recipe.tolerance, PILOT_TOLERANCE),
    ...taskOptions,
  };
  // A few paths cost less than the coarsest grids of a PDE.
  const pilotPlan = { ...plan, model: model.dynamics ? { ...model, createFactorDiffusion: undefined } : model };
  const pilot = await computeFiniteVols(pilotPlan, { ...sample, seed: sample.seed + 1 }, [1], pilotOptions);
  const totalVol = pilot.vols[0] * Math.sqrt(sample.point.expiry);
  const moneyness = axis.deviations.map((deviation) => Math.exp(deviation * totalVol));
  const { vols, stdErrors } = await computeFiniteVols(plan, sample, moneyness, { paths: recipe.paths, ...taskOptions });

  const series = computeChebyshevCoefficients(vols.map((vol) => Math.log(vol / sample.scale)));
  const interpolateLogVol = (deviation: number): number =>
    evaluateChebyshev(series, stretchDeviation(deviation).value, axis.low, axis.high);
  const atmVolRatio = (sample.scale * Math.exp(interpolateLogVol(0))) / pilot.vols[0];
  return {
    logVols: axis.deviations.map((deviation) => interpolateLogVol(deviation * atmVolRatio)),
    stdErrors: stdErrors.map((error, node) => error / vols[node]),
  };
}
