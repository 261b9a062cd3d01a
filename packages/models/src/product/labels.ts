// Training labels. A line is one scenario at several spots, priced on one block of paths: its noise is nearly the same at
// neighbouring spots, so it carries the slope in the spot as well as the value.
import { type Box, type RandomStream, randomStream } from '@surr/data';
import type { ScenarioPricer, ScenarioSampler } from '@surr/pricing';
import { evaluateForm, type FeatureLevel } from './features.ts';
import { createScenario } from './inputs.ts';

/** What labelling and testing share. */
export interface LabelSource {
  readonly box: Box;
  readonly pricer: ScenarioPricer;
  readonly sampler: ScenarioSampler;
  readonly levels: readonly FeatureLevel[];
  readonly volSlope: number;
  readonly seed: number;
}

export interface LabelPlan {
  /** A power of two. */
  readonly lineCount: number;
  readonly spotCount: number;
  /** For each line. */
  readonly pathCount: number;
}

/** The share of the spots that are drawn around a level, and their spread in deviations. */
const [LEVEL_SHARE, LEVEL_SPREAD] = [0.35, 1.2];
/** In the log spot, for a level that is observed now. */
const MIN_LEVEL_DEVIATION = 0.003;
/** Times are drawn towards the next observation: the share of the period that is left is raised to this power. */
const TIME_POWER = 1.5;
/** Spots extend beyond the domain by this share of the range, since a network's slope is worst at the edge of its data. */
const SPOT_MARGIN = 0.03;

/**
 * One random point in each of `cellCount` equal cells of the unit cube, in Z-order. Consecutive blocks of one Sobol sequence
 * then go to neighbouring cells, and their errors cancel as they do within one long block.
 */
function sampleCell(cell: number, cellCount: number, dimensionCount: number, random: RandomStream): number[] {
  const [lows, widths] = [0, 1].map((value) => new Array<number>(dimensionCount).fill(value));
  for (let bit = cellCount >> 1, i = 0; bit > 0 && dimensionCount > 0; bit >>= 1, i = (i + 1) % dimensionCount) {
    widths[i] /= 2;
    if (cell & bit) lows[i] += widths[i];
  }
  return lows.map((low, i) => low + widths[i] * random.uniform());
}

function concentrateTime(
  time: number,
  [low, high]: Box['ranges'][number],
  observationTimes: readonly number[],
): number {
  const next = observationTimes.findIndex((observation) => observation >= time);
  if (!(observationTimes[next] < high + (high - low) / 4)) return time;
  const [start, end] = [Math.max(observationTimes[next - 1] ?? low, low), Math.min(observationTimes[next], high)];
  return end > start ? end - (end - start) * ((end - time) / (end - start)) ** TIME_POWER : time;
}

function sampleSpots(
  { box, levels }: LabelSource,
  point: Float64Array,
  spotCount: number,
  random: RandomStream,
): number[] {
  const [low, high] = box.domain.spot;
  const [minSpot, maxSpot] = [
    Math.max(low - SPOT_MARGIN * (high - low), (1 - SPOT_MARGIN) * low),
    high + SPOT_MARGIN * (high - low),
  ];
  const spots: number[] = [];
  const productLevels = levels.filter(({ isProductLevel }) => isProductLevel);
  const levelSpotCount = productLevels.length > 0 ? Math.floor(LEVEL_SHARE * spotCount + random.uniform()) : 0;
  for (let i = 0; i < levelSpotCount; i++) {
    const { denominator, variance } = productLevels[random.below(productLevels.length)];
    const deviation = Math.sqrt(Math.max(evaluateForm(variance, point, 0), MIN_LEVEL_DEVIATION ** 2));
    const spot = evaluateForm(denominator, point, 0) * Math.exp(LEVEL_SPREAD * deviation * random.normal());
    if (spot > minSpot && spot < maxSpot) spots.push(spot);
  }
  const evenCount = spotCount - spots.length;
  for (let i = 0; i < evenCount; i++) spots.push(minSpot + ((maxSpot - minSpot) * (i + random.uniform())) / evenCount);
  return spots;
}

/** Row-major points, and a value for each. `onLine` gets the fraction that is done. */
export async function sampleLabels(
  source: LabelSource,
  { lineCount, spotCount, pathCount }: LabelPlan,
  onLine: (fraction: number) => Promise<void> | undefined,
): Promise<{ points: Float64Array; values: Float64Array }> {
  const { box, pricer, sampler, volSlope, seed } = source;
  const random = randomStream(seed, 'product labels');
  const inputCount = box.names.length;
  const [spotIndex, timeIndex] = ['spot', 'time'].map((name) => box.names.indexOf(name));
  const [points, values] = [inputCount, 1].map((width) => new Float64Array(lineCount * spotCount * width));
  for (let line = 0; line < lineCount; line++) {
    // A line of one spot is a point, whose spot is stratified with its other inputs.
    const cell = sampleCell(line, lineCount, inputCount - Number(spotCount > 1), random);
    const point = box.fromUnit(spotCount > 1 ? cell.toSpliced(spotIndex, 0, 0.5) : cell);
    if (timeIndex >= 0) point[timeIndex] = concentrateTime(point[timeIndex], box.ranges[timeIndex], pricer.times);
    const isStratified = spotCount === 1 && random.uniform() > LEVEL_SHARE;
    const spots = isStratified ? [point[spotIndex]] : sampleSpots(source, point, spotCount, random);
    const block = { seed, firstPath: line * pathCount, pathCount, replicateCount: 1 };
    const prices = await sampler.samplePrices(createScenario(box.named(point), volSlope), spots, block);
    for (const [i, spot] of spots.entries()) {
      points.set(point.with(spotIndex, spot), (line * spotCount + i) * inputCount);
      values[line * spotCount + i] = prices[i][0];
    }
    await onLine((line + 1) / lineCount);
  }
  return { points, values };
}
