import { correctForNoise, errorsByBucket } from '@surr/eval';
import { createPacer, runConcurrently } from '@surr/kernel';
import { checkLabellingDevice, computeFiniteVols, type DeviceTaskOptions, priceWithReplacement } from './labels.ts';
import { createPlan, type Recipe, type SmilePlan } from './recipe.ts';
import { drawSamples } from './sample.ts';
import type { SmileError } from './smile-error.ts';
import type { SmileSurrogate } from './surrogate.ts';

/** Smiles with the engine's vols, which any surrogate on the same domain can be scored against. */
export interface TestSet<Params> {
  readonly smiles: readonly {
    readonly point: Readonly<Record<string, number>>;
    readonly params: Params;
    readonly moneyness: Float64Array;
    readonly deviations: Float64Array;
    readonly vols: Float64Array;
    readonly stdErrors: Float64Array;
  }[];
  readonly unresolved: number;
}

/** A row for each strike of each test smile. `labels` are the engine's vols, and `groups` are the smiles' indices. */
export type TestPoints = Readonly<
  Record<'predicted' | 'labels' | 'stdErrors' | 'groups' | 'moneyness' | 'deviation' | 'expiry', readonly number[]>
>;

export interface TestObserver {
  /** Receives the points that the error is measured on. */
  readonly onTested?: (points: TestPoints) => void;
}

const STRIKE_COUNT = 10;
/** The strikes cover this fraction of the domain's deviations: by default, -3 to 1.5. */
const TESTED_FRACTION = 6 / 7;

/** Prices held-out smiles with the engine, on a finer grid than the labels had. */
export async function generateTestSet<Params>(
  surrogate: SmileSurrogate<Params>,
  recipe: Recipe,
  { device: requestedDevice, signal, onProgress }: DeviceTaskOptions,
): Promise<TestSet<Params>> {
  const plan = createPlan(recipe) as SmilePlan<Params>;
  const [low, high] = recipe.domain.deviation;
  const deviations = Float64Array.from(
    { length: STRIKE_COUNT },
    (_, i) => TESTED_FRACTION * (low + ((high - low) * i) / (STRIKE_COUNT - 1)),
  );
  const samples = drawSamples(plan, 'test', 0);
  const pause = createPacer(signal);
  const smiles: TestSet<Params>['smiles'][number][] = [];
  const device = checkLabellingDevice(recipe, requestedDevice);
  const accuracy = { paths: recipe.testPaths, tolerance: recipe.tolerance / 2, device, signal };
  let [doneCount, unresolved] = [0, 0];
  await runConcurrently(device, recipe.testRows, async (row) => {
    const { result, replacementCount } = await priceWithReplacement(samples.next().value, async (sample) => {
      const { point, params } = sample;
      const [atmVol] = surrogate.vols(params, { expiry: point.expiry, moneyness: 1 });
      const moneyness = deviations.map((deviation) => Math.exp(deviation * atmVol * Math.sqrt(point.expiry)));
      const { vols, stdErrors } = await computeFiniteVols(plan, sample, moneyness, accuracy);
      return { point, params, moneyness, deviations, vols, stdErrors };
    });
    smiles[row] = result;
    unresolved += replacementCount;
    onProgress?.({ stage: 'Testing', done: ++doneCount, total: recipe.testRows });
    await pause();
  });
  return { smiles, unresolved };
}

function computeRms(rows: readonly number[][]): number {
  const values = rows.flat();
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}

export function scoreSurrogate<Params>(
  surrogate: SmileSurrogate<Params>,
  { smiles, unresolved }: TestSet<Params>,
  { onTested }: TestObserver = {},
): SmileError {
  type TestSmile = (typeof smiles)[number];
  const buildColumn = (getValues: (smile: TestSmile, index: number) => ArrayLike<number> | number): number[] =>
    smiles.flatMap((smile, index) => {
      const values = getValues(smile, index);
      return typeof values === 'number' ? new Array<number>(STRIKE_COUNT).fill(values) : Array.from(values);
    });
  const data = {
    predicted: buildColumn(({ params, point, moneyness }) =>
      surrogate.vols(params, { expiry: point.expiry, moneyness }),
    ),
    labels: buildColumn(({ vols }) => vols),
    stdErrors: buildColumn(({ stdErrors }) => stdErrors),
    groups: buildColumn((_, index) => index),
  };
  onTested?.({
    ...data,
    moneyness: buildColumn(({ moneyness }) => moneyness),
    deviation: buildColumn(({ deviations }) => deviations),
    expiry: buildColumn(({ point }) => point.expiry),
  });
  const absoluteErrors = Float64Array.from(data.predicted, (vol, i) => Math.abs(vol - data.labels[i])).sort();
  const getQuantile = (fraction: number): number => absoluteErrors[Math.ceil(fraction * absoluteErrors.length) - 1];
  const spacing = smiles[0].deviations[1] - smiles[0].deviations[0];
  const differentiate = (values: number[]): number[] =>
    values.slice(1).map((value, i) => (value - values[i]) / spacing);
  const skewErrors = smiles.map(({ vols }, index) =>
    differentiate(Array.from(vols, (vol, i) => data.predicted[index * STRIKE_COUNT + i] - vol)),
  );
  const bucketEntries = Object.entries(surrogate.domain).map(([name, [low, high, scale]]) => {
    const boundaries = [1 / 3, 2 / 3].map((fraction) =>
      scale === 'log' ? low * (high / low) ** fraction : low + (high - low) * fraction,
    );
    const keys = buildColumn(({ point, deviations }) => point[name] ?? deviations);
    const buckets = errorsByBucket(data, keys, boundaries);
    return [
      name,
      buckets.map((bucket) => ({ ...bucket, from: Math.max(bucket.from, low), to: Math.min(bucket.to, high) })),
    ];
  });
  return {
    ...correctForNoise(data),
    smiles: smiles.length,
    unresolved,
    median: getQuantile(0.5),
    percentile99: getQuantile(0.99),
    worst: getQuantile(1),
    skewRmse: computeRms(skewErrors),
    curvatureRmse: computeRms(skewErrors.map(differentiate)),
    by: Object.fromEntries(bucketEntries),
  };
}
