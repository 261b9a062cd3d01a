import { type RandomStream, randomStream, sampleUnitCube } from '@surr/data';
import { getCurveTimes } from '@surr/pricing';
import type { SmilePlan } from './recipe.ts';

/** One smile to price: its coordinates in the domain, and its network features. */
export interface SmileSample<Params> {
  readonly point: Readonly<Record<string, number>>;
  readonly params: Params;
  readonly features: Float64Array;
  readonly scale: number;
  /** For its Monte Carlo paths, so that the smiles' noises are independent. */
  readonly seed: number;
  /** Draws a replacement for this sample. */
  redraw(): SmileSample<Params>;
}

/** The probability that a coordinate lies on each of its two bounds. */
const BOUNDARY_PROBABILITY = { training: 0.02, test: 0.05 };
/** This share of the training smiles has the highest `oversampledTail` of several candidates. */
const TAIL_PROBABILITY = 0.25;
const TAIL_CANDIDATE_COUNT = 12;
const CHUNK_POINT_COUNT = 1024;
const MAX_REDRAW_COUNT = 1000;

/**
 * The smiles from index `first`. Each depends only on the recipe and its index. Test smiles are uniform over the box;
 * training smiles are denser near the boundary, where a network's error is largest, and where the smile changes
 * fastest.
 */
export function* drawSamples<Params>(
  plan: SmilePlan<Params>,
  split: 'training' | 'test',
  first: number,
): Generator<SmileSample<Params>, never> {
  const { recipe, features: smileFeatures, box } = plan;
  const dimensionCount = box.names.length;
  const cubeSeed = randomStream(recipe.seed, split).int32() >>> 0;
  const inverseRootIndices = (smileFeatures.inverseRootSampled ?? []).map((name) => box.names.indexOf(name));
  const tailIndex = box.names.indexOf(smileFeatures.oversampledTail ?? '');
  const warpCoordinate = (unit: number, i: number): number => {
    const clamped = Math.min(
      Math.max((unit - BOUNDARY_PROBABILITY[split]) / (1 - 2 * BOUNDARY_PROBABILITY[split]), 0),
      1,
    );
    if (split === 'test') return clamped;
    if (smileFeatures.oversampledLow.includes(box.names[i])) return clamped * (0.1 + 0.9 * clamped ** 2);
    const warped = (clamped + clamped ** 2 * (3 - 2 * clamped)) / 2;
    return smileFeatures.oversampledHigh?.includes(box.names[i]) ? 1 - (1 - warped) ** 1.6 : warped;
  };
  function drawSample(unit: Float64Array, random: RandomStream, redrawCount = 0): SmileSample<Params> {
    const redrawSample = (count: number): SmileSample<Params> =>
      drawSample(
        unit.map(() => random.uniform()),
        random,
        count,
      );
    const warped = unit.map(warpCoordinate);
    const values = box.fromUnit(warped);
    for (const i of inverseRootIndices) {
      const [low, high] = box.ranges[i];
      values[i] = ((1 - warped[i]) / Math.sqrt(low) + warped[i] / Math.sqrt(high)) ** -2;
    }
    const drawn = box.named(values);
    const isTailSample = tailIndex >= 0 && split === 'training' && random.uniform() < TAIL_PROBABILITY;
    const candidates = Array.from({ length: isTailSample ? TAIL_CANDIDATE_COUNT : 1 }, () => {
      const params = smileFeatures.createParams(drawn, random);
      const encoded = computeFeatures(plan, params, drawn.expiry);
      return { params, ...encoded, outsideIndex: plan.findOutsideIndex(encoded.coordinates) };
    });
    const { params, coordinates, features, scale, outsideIndex } = candidates.reduce((best, candidate) =>
      best.outsideIndex >= 0 ||
      (candidate.outsideIndex < 0 && candidate.coordinates[tailIndex] > best.coordinates[tailIndex])
        ? candidate
        : best,
    );
    if (outsideIndex < 0) {
      return {
        point: box.named(coordinates),
        params,
        features,
        scale,
        seed: random.int32() >>> 0,
        redraw: () => redrawSample(0),
      };
    }
    if (redrawCount < MAX_REDRAW_COUNT) return redrawSample(redrawCount + 1);
    throw new RangeError(`The domain's range of ${box.names[outsideIndex]} excludes nearly every sampled point`);
  }
  for (let start = first; ; start += CHUNK_POINT_COUNT) {
    const cube = sampleUnitCube(dimensionCount, CHUNK_POINT_COUNT, { seed: cubeSeed, first: start });
    for (let row = 0; row < CHUNK_POINT_COUNT; row++) {
      yield drawSample(
        cube.slice(row * dimensionCount, (row + 1) * dimensionCount),
        randomStream(recipe.seed, split, start + row),
      );
    }
  }
}

export function computeFeatures<Params>(
  { engine: { model }, features: smileFeatures, box }: SmilePlan<Params>,
  params: Params,
  expiry: number,
): { coordinates: Float64Array; features: Float64Array; scale: number } {
  const atmContract = { expiry, moneyness: 1 };
  const contracts = model.holding?.(params, atmContract) ?? atmContract;
  const slice = smileFeatures.createSlice(expiry, getCurveTimes(contracts, []));
  const coordinates = new Float64Array(box.names.length);
  const rows = new Float64Array((1 + slice.parameterCount) * (smileFeatures.featureCount + 1));
  slice.writeFeatures(model.layout(contracts).toVector(params), coordinates, rows, false);
  return {
    coordinates,
    features: rows.subarray(0, smileFeatures.featureCount),
    scale: Math.exp(rows[smileFeatures.featureCount]),
  };
}
