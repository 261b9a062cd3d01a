// A product surrogate's error, at points and on paths that training never saw.
import { sampleBox } from '@surr/data';
import { type Estimate, summarizeReplicates } from '@surr/pricing';
import { evaluateForm } from './features.ts';
import { createScenario } from './inputs.ts';
import type { LabelSource } from './labels.ts';

/** Shares of the notional, or of the spot times the notional for a product that pays as an option does. */
export interface RegionError {
  /** The number of test points in the region. */
  readonly pointCount: number;
  /** The RMS error of the value, including `labelNoise`. */
  readonly rmse: number;
  /** The maximum over the test points. The maximum over the whole region is larger. */
  readonly maxError: number;
  /** The RMS standard error of the prices that it was compared with. */
  readonly labelNoise: number;
  /** For a notional of one option, or for a note whose notional is today's spot. It is that of a secant over 1% of the spot. */
  readonly deltaRmse: number;
  /** The part of `deltaRmse` that is the noise of the engine's deltas. */
  readonly deltaNoise: number;
}

/** Over the whole domain, and by region. A region without test points is absent. */
export interface ProductSurrogateError extends RegionError {
  /** Within 2% of a barrier, a strike or a cliquet's limit. */
  readonly nearBarrier?: RegionError;
  /** In the week before an observation. */
  readonly nearObservation?: RegionError;
  /** At the points that are near neither a barrier nor an observation. */
  readonly elsewhere?: RegionError;
}

export interface TestPlan {
  readonly lineCount: number;
  readonly spotCount: number;
  /** For each replicate of each line. */
  readonly pathCount: number;
}

interface TestPoint {
  /** The surrogate's value and delta, less the engine's. */
  readonly value: Estimate;
  readonly delta: Estimate;
  readonly isNearBarrier: boolean;
  readonly isNearObservation: boolean;
}

export const TEST_REPLICATE_COUNT = 2;
const SPOT_BUMP = 0.005;
const [NEAR_LOG_DISTANCE, NEAR_TIME] = [0.02, 7 / 365];

function summarizeRegion(points: readonly TestPoint[]): RegionError {
  const getRms = (quantity: 'value' | 'delta', field: keyof Estimate): number =>
    Math.hypot(...points.map((point) => point[quantity][field])) / Math.sqrt(points.length);
  return {
    pointCount: points.length,
    rmse: getRms('value', 'value'),
    maxError: Math.max(...points.map(({ value }) => Math.abs(value.value))),
    labelNoise: getRms('value', 'stdError'),
    deltaRmse: getRms('delta', 'value'),
    deltaNoise: getRms('delta', 'stdError'),
  };
}

/** Each test point is the mean of two spots on the same paths, and their difference gives its delta. */
export async function measureProductError(
  { box, pricer, sampler, levels, volSlope, seed }: LabelSource,
  predictValues: (points: Float64Array) => Float64Array,
  { lineCount, spotCount, pathCount }: TestPlan,
  onLine: (fraction: number) => Promise<void> | undefined,
): Promise<ProductSurrogateError> {
  const [inputCount, spotIndex] = [box.names.length, box.names.indexOf('spot')];
  const lines = sampleBox(box, lineCount, { seed });
  const [low, high] = box.domain.spot;
  const results: TestPoint[] = [];
  for (let line = 0; line < lineCount; line++) {
    const point = lines.subarray(line * inputCount, (line + 1) * inputCount);
    const scenario = createScenario(box.named(point), volSlope);
    const centers = Array.from(
      { length: spotCount },
      (_, i) => low + (scenario.spot - low + i * (high - low)) / spotCount,
    );
    const spots = centers.flatMap((spot) => [spot * (1 - SPOT_BUMP), spot * (1 + SPOT_BUMP)]);
    const block = { seed: seed + 1 + line, firstPath: 0, pathCount, replicateCount: TEST_REPLICATE_COUNT };
    const prices: number[][] = [];
    for (const group of pricer.sharesPaths ? [spots] : spots.map((spot) => [spot])) {
      prices.push(...(await sampler.samplePrices(scenario, group, block)));
    }
    const predictions = predictValues(Float64Array.from(spots.flatMap((spot) => [...point.with(spotIndex, spot)])));
    const errors = prices.map((replicates, i) => replicates.map((price) => (predictions[i] - price) / pricer.scale));
    const isNearObservation = pricer.times.some((time) => time >= scenario.time && time < scenario.time + NEAR_TIME);
    for (const [i, spot] of centers.entries()) {
      const [down, up] = errors.slice(2 * i);
      const value = summarizeReplicates(down.map((error, j) => (error + up[j]) / 2));
      const delta = summarizeReplicates(
        down.map((error, j) => ((up[j] - error) * pricer.spot) / (2 * SPOT_BUMP * spot)),
      );
      const isNearBarrier = levels.some(
        ({ isProductLevel, denominator }) =>
          isProductLevel && Math.abs(Math.log(spot / evaluateForm(denominator, point, 0))) < NEAR_LOG_DISTANCE,
      );
      results.push({ value, delta, isNearBarrier, isNearObservation });
    }
    await onLine((line + 1) / lineCount);
  }
  const regions = {
    nearBarrier: results.filter((point) => point.isNearBarrier),
    nearObservation: results.filter((point) => point.isNearObservation),
    elsewhere: results.filter((point) => !point.isNearBarrier && !point.isNearObservation),
  };
  const summaries = Object.entries(regions).flatMap(([name, points]) =>
    points.length > 0 ? [[name, summarizeRegion(points)]] : [],
  );
  return { ...summarizeRegion(results), ...Object.fromEntries(summaries) };
}
