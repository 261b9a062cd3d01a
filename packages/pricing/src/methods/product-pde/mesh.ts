// Chooses the nodes in the spot, the factor and time for a claim.
import type { SpotDiffusion } from '../../core/spot-diffusion.ts';
import type { Market } from '../../market/market.ts';
import { createTimeline, listExDates } from '../../market/timeline.ts';
import type { Claim } from './claims.ts';
import { createFrame } from './frame.ts';
import { createNodes, type GridFocus, type GridShape } from './grid.ts';

export interface Mesh {
  /** The logarithms of the frame's levels. */
  readonly spotNodes: Float64Array;
  readonly factorNodes: Float64Array;
  /** Increasing from 0. They include the claim's times and the ex-dates. */
  readonly times: readonly number[];
}

export interface MeshSetting {
  readonly diffusion: SpotDiffusion;
  readonly market: Market;
  /** The least and the greatest move of ln(spot) that the mesh must serve. */
  readonly spotMoves: readonly [low: number, high: number];
}

/** The grid's half-width in standard deviations of ln S, which allows for fat tails, and its limits. */
const RANGE_DEVIATIONS = 20;
const [MIN_RANGE, MAX_RANGE] = [1e-3, 25];
const MIN_DEVIATION = 1e-5;
/** Each count is per unit of refinement. */
const FACTOR_CELL_COUNT = 6;
const STEP_COUNT = 6;
/** The fewest steps up to the first event. Its kinks are most of gamma, however little they add to the price's error. */
const FIRST_STEP_COUNT = 3;
/** Early exercise leaves an error of first order in the time step. With this many more steps the spot's error dominates. */
const EXERCISE_STEP_FACTOR = 4;
/** A curve with more steps than this is as good as smooth. */
const MAX_STEP_TIME_COUNT = 100;
/** As a fraction of the time to the first event. It contains theta's bump, which thus sees today's own coefficients. */
const FIRST_STEP = 2e-6;
/** A model's step within this fraction of an event, or of today, gets no node. */
const MIN_PIECE = 2e-3;
/** In years. After today or an event, the fraction is of at most this, since the shortest smiles shape gamma at any maturity. */
const MAX_PIECE_SPAN = 0.25;

function getTotalVariance({ getTotalVariance: getDiffusionVariance, jumps }: SpotDiffusion, time: number): number {
  return getDiffusionVariance(time) + (jumps ? jumps.intensity * time * (jumps.mean ** 2 + jumps.stdDev ** 2) : 0);
}

function createSpotShape(claim: Claim, { diffusion, market, spotMoves }: MeshSetting): GridShape {
  const { times, kinks, barrier, exercise } = claim;
  const frame = createFrame(claim, createTimeline(market));
  const maturity = times[times.length - 1];
  const getDeviation = (from: number, to: number): number =>
    Math.sqrt(
      Math.max(diffusion.getTotalVariance(to) - (from && diffusion.getTotalVariance(from)), MIN_DEVIATION ** 2),
    );
  const deviation = getDeviation(0, maturity);
  const { jumps } = diffusion;
  const jumpRange = jumps ? Math.abs(jumps.mean) + 5 * jumps.stdDev : 0;
  const spread = RANGE_DEVIATIONS * Math.sqrt(getTotalVariance(diffusion, maturity)) + jumpRange;
  const range = Math.min(Math.max(spread, MIN_RANGE), MAX_RANGE);
  const [start, end] = [0, maturity].map((time) => Math.log(frame.getCenter(time)));
  const [lowest, highest] = [Math.min(start, end) + spotMoves[0], Math.max(start, end) + spotMoves[1]];
  let [low, high] = [lowest - range, highest + range];
  const foci: GridFocus[] = kinks.map(({ level, index }) => ({
    center: Math.log(level / frame.getSpotMap(times[index]).scale),
    width: 0.5 * getDeviation(times[index - 1] ?? 0, times[index]),
  }));
  // A local vol varies on the scale of its shortest smile, and so does gamma.
  const firstStepTime = diffusion.getLocalVols && diffusion.stepTimes?.[0];
  if (firstStepTime && firstStepTime < maturity) {
    foci.push({ center: start, width: Math.max(getDeviation(0, firstStepTime), 0.02 * deviation) });
  }
  if (barrier) {
    const center = Math.log(barrier.barrier);
    if (barrier.direction === 'down') low = Math.max(center, low - range);
    else high = Math.min(center, high + range);
    foci.push({ center, width: 0.1 * deviation });
  }
  const isRelevant = ({ center }: GridFocus): boolean =>
    center >= Math.max(low, lowest - range / 2) && center <= Math.min(high, highest + range / 2);
  const pinned = exercise && foci[0].center > low && foci[0].center < high ? foci[0].center : undefined;
  const spotFocus = { center: start, width: Math.max(0.6 * deviation, Math.abs(end - start)) };
  return { low, high, foci: [spotFocus, ...foci.filter(isRelevant)], pinned };
}

/**
 * Going backwards from each event, steps grow linearly, which resolves the event's kink and damps it. They also end at
 * the model's own steps.
 */
function createTimes(
  events: readonly number[],
  diffusion: SpotDiffusion,
  baseCount: number,
  refinement: number,
): number[] {
  const maturity = events[events.length - 1];
  const allStepTimes = diffusion.stepTimes?.filter((time) => time < maturity) ?? [];
  const stepTimes = allStepTimes.length > MAX_STEP_TIME_COUNT ? [] : allStepTimes;
  const times = [0, FIRST_STEP * events[0]];
  for (const [index, end] of events.entries()) {
    const start = events[index - 1] ?? 0;
    const span = end - start;
    // Jumps are explicit, so a step must be short beside the mean time between them.
    const jumpCount = (diffusion.jumps?.intensity ?? 0) * span;
    const stepCount = Math.max(baseCount * Math.sqrt(span / maturity), jumpCount, index === 0 ? FIRST_STEP_COUNT : 0);
    const innerTimes = stepTimes.filter(
      (time) => time > start + MIN_PIECE * Math.min(span, MAX_PIECE_SPAN) && time < end - MIN_PIECE * span,
    );
    const ends = [start, ...innerTimes, end];
    for (let piece = 1; piece < ends.length; piece++) {
      const [from, to] = [piece - 1, piece].map((k) => Math.sqrt((end - ends[k]) / span));
      const count = refinement * Math.ceil(stepCount * (from - to));
      for (let k = 1; k < count; k++) times.push(end - span * (from + ((to - from) * k) / count) ** 2);
      times.push(ends[piece]);
    }
  }
  return times;
}

/** Every spacing is proportional to 1 / `refinement`, an integer. */
export function createMesh(claim: Claim, setting: MeshSetting, refinement: number): Mesh {
  const { diffusion, market } = setting;
  const maturity = claim.times[claim.times.length - 1];
  const exDates = claim.hasFixedLevels || claim.exercise ? listExDates(market, maturity) : [];
  const events = [...new Set([...claim.times, ...exDates])].sort((a, b) => a - b);
  const { factor } = diffusion;
  const cellCount = factor ? FACTOR_CELL_COUNT * refinement : 0;
  return {
    spotNodes: createNodes(createSpotShape(claim, setting), refinement),
    factorNodes: new Float64Array(cellCount + 1).map((_, j) => factor?.getNode(j / cellCount, maturity) ?? 0),
    times: createTimes(events, diffusion, STEP_COUNT * (claim.exercise ? EXERCISE_STEP_FACTOR : 1), refinement),
  };
}
