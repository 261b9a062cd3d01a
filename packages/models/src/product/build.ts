import { type Box, createDataset, fitNormalizer } from '@surr/data';
import {
  acceptAny,
  checkFields,
  createIntegerRule,
  createIntervalRule,
  createPacer,
  type FieldSchemas,
  optional,
  positive,
  requireFunction,
  requireNumber,
  requireSignal,
} from '@surr/kernel';
import { createNetwork, train } from '@surr/nn';
import { createScenarioPricer, type Product, type ProductScenario, type ProductSource } from '@surr/pricing';
import { computeLevelFeatures, createFeatureNormalizer, selectFeatureLevels } from './features.ts';
import { identifyInputs } from './files.ts';
import { checkVolShifts, createProductBox, createScenario, getCenter, type ProductDomain } from './inputs.ts';
import { sampleLabels } from './labels.ts';
import { measureProductError } from './measure.ts';
import { DEFAULT_TOLERANCE, planBuild } from './plan.ts';
import { ProductSurrogate } from './surrogate.ts';

export interface ProductBuildProgress {
  /** The phase that is running. */
  readonly phase: 'labelling' | 'training' | 'testing';
  /** The completed fraction of the phase. */
  readonly done: number;
}

export interface ProductSurrogateOptions<Name extends string = string> {
  /** The range of `spot`, and optionally of `time`, `volShift`, the product's terms and the model's parameters. */
  readonly domain: ProductDomain<Name>;
  /** The RMS error to aim for, as a share of the spot, or of the notional for a product that pays returns. 3e-4 by default. */
  readonly tolerance?: number;
  /** Bounds the simulation, in nominal seconds of one core. 30 by default. */
  readonly maxWork?: number;
  /** Chooses the points, the paths and the starting weights. 0 by default. */
  readonly seed?: number;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives the current stage of the work. */
  readonly onProgress?: (progress: ProductBuildProgress) => void;
}

/** It sets the features' deviations under a model whose vol cannot be scaled. */
const TYPICAL_VOL = 0.2;

function describeOptions(): FieldSchemas<ProductSurrogateOptions> {
  return {
    domain: acceptAny(),
    tolerance: optional(requireNumber(createIntervalRule(1e-5, 0.1))),
    maxWork: optional(requireNumber(positive)),
    seed: optional(requireNumber(createIntegerRule(0, 2 ** 31))),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

/** Three spots, at the earliest time and a high vol, where noise and bias are largest. */
function listPilots(box: Box, volSlope: number): ProductScenario[] {
  const getValue = (name: string, share: number): Record<string, number> => {
    const range = box.domain[name];
    return range ? { [name]: range[0] + share * (range[1] - range[0]) } : {};
  };
  const point = { ...getCenter(box), ...getValue('time', 0), ...getValue('volShift', 0.7) };
  return [0.2, 0.5, 0.8].map((share) => createScenario({ ...point, ...getValue('spot', share) }, volSlope));
}

/** Learns the value of `product` under a fit, or under a model in a market, over the scenarios of `domain`. */
export async function buildProductSurrogate<Name extends string>(
  fit: ProductSource,
  product: Product,
  options: ProductSurrogateOptions<Name>,
): Promise<ProductSurrogate<Name>> {
  const checked = checkFields('options', options as ProductSurrogateOptions, describeOptions);
  const { domain, tolerance = DEFAULT_TOLERANCE, maxWork = 30, seed = 0, signal, onProgress } = checked;
  const pricer = createScenarioPricer(fit, product);
  const box = createProductBox(domain, pricer);
  const learned = identifyInputs(pricer);
  const measuredSlope = await pricer.measureVolSlope(signal);
  checkVolShifts(box, measuredSlope);
  const volSlope = measuredSlope > 0 ? measuredSlope : TYPICAL_VOL;
  // Each end of each range is checked before the long work.
  for (const end of [0, 1]) {
    const corner = Object.fromEntries(box.names.map((name) => [name, box.domain[name][end] as number]));
    pricer.listLevels(createScenario(corner, volSlope).overrides, 0);
  }
  const levels = selectFeatureLevels(box, pricer, volSlope);
  const sampler = await pricer.createSampler(listPilots(box, volSlope), { tolerance, seed, signal });
  const source = { box, pricer, sampler, levels, volSlope, seed };
  const plan = planBuild(source, tolerance, maxWork);
  const pause = createPacer(signal);
  const createReporter = (phase: ProductBuildProgress['phase']) => (done: number) => {
    onProgress?.({ phase, done });
    return pause();
  };

  const { points, values } = await sampleLabels(source, plan.labels, createReporter('labelling'));
  const normalizers = { inputs: createFeatureNormalizer(box, levels), outputs: fitNormalizer('standard', values, 1) };
  const inputCount = normalizers.inputs.scale.length;
  const { network } = await train(
    createNetwork({ sizes: [inputCount, ...plan.hidden, 1], normalizers, seed }),
    createDataset({ inputCount, inputs: computeLevelFeatures(levels, points), outputs: values }),
    {
      steps: plan.trainingStepCount,
      seed,
      signal,
      onProgress: ({ done }) => onProgress?.({ phase: 'training', done }),
    },
  );
  const predictValues = (rows: Float64Array): Float64Array => network.predict(computeLevelFeatures(levels, rows));
  const error = await measureProductError(source, predictValues, plan.test, createReporter('testing'));
  const { lineCount, spotCount, pathCount } = plan.labels;
  const report = {
    tolerance,
    seed,
    labelCount: lineCount * spotCount,
    pathCount: sampler.stepCount && lineCount * pathCount,
  };
  return new ProductSurrogate({ box, network, error, pricer, levels, volSlope, learned, report });
}
