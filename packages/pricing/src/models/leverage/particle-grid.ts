// The particles' time steps. Their density falls like 1 / √t, as the scale of the smile grows, down to a floor that the
// variance's rate sets.
import { type LeverageInputs, listLeverageKnots } from './schemes.ts';

/** The steps up to time t are this times √t, plus `STEPS_PER_RATE` x rate x t. */
const ROOT_TIME_STEP_COUNT = 100;
const STEPS_PER_RATE = 2;
/** The second term is at most this. */
const MAX_RATE_STEP_COUNT = 4096;
/** The ends of the intervals take the Sobol dimensions, and the motions of one interval are in memory. */
const INTERVAL_COUNT = 24;
/** In years. Knots that are closer share a node. */
const MIN_STEP = 1e-7;

/** 0.5 GB. */
const MAX_FLOAT_COUNT = 2 ** 27;

/** The nodes of each interval, up to the calendar time `horizon`, and the levels that the particles run on. */
export function planParticleGrids(
  inputs: LeverageInputs,
  horizon: number,
): { grids: Float64Array[]; levelCount: number } {
  // A first-order scheme runs on two levels, so that the result can be extrapolated in the step.
  const levelCount = inputs.process.errorOrders[0] === 1 ? 2 : 1;
  return { grids: createParticleGrids(inputs, inputs.surface.clock.getClockTime(horizon), levelCount), levelCount };
}

/** The largest power of two whose motions and state fit in memory. */
export function getMaxParticleCount(inputs: LeverageInputs, horizon: number): number {
  const { spotCorrelations, countStateRows } = inputs.process;
  const { grids } = planParticleGrids(inputs, horizon);
  const rowCount =
    (spotCorrelations.length + 1) * (grids.length + grids[0].length) + (countStateRows?.(grids[0].length) ?? 0);
  return 2 ** Math.floor(Math.log2(MAX_FLOAT_COUNT / rowCount));
}

/** Every knot is a node of the first `levelCount` levels, and the last of them has the standard density. */
function createParticleGrids(inputs: LeverageInputs, horizon: number, levelCount: number): Float64Array[] {
  const rateDensity = Math.min(STEPS_PER_RATE * inputs.process.rate, MAX_RATE_STEP_COUNT / horizon);
  const countSteps = (time: number): number => ROOT_TIME_STEP_COUNT * Math.sqrt(time) + rateDensity * time;
  const getTime = (count: number): number =>
    ((2 * count) / (ROOT_TIME_STEP_COUNT + Math.sqrt(ROOT_TIME_STEP_COUNT ** 2 + 4 * rateDensity * count))) ** 2;
  const nodes = [0];
  for (const knot of [...listLeverageKnots(inputs).filter((time) => time < horizon - MIN_STEP), horizon]) {
    const last = nodes[nodes.length - 1];
    if (knot < horizon && knot < last + MIN_STEP) continue;
    const [from, to] = [countSteps(last), countSteps(knot)];
    let count = Math.max(Math.round(to - from), 1) << (levelCount - 1);
    if (knot === horizon) count += -(nodes.length - 1 + count) & 3;
    for (let step = 1; step < count; step++) nodes.push(getTime(from + ((to - from) * step) / count));
    nodes.push(knot);
  }
  const stepCount = nodes.length - 1;
  const intervalStepCount = 4 * Math.ceil(stepCount / (4 * INTERVAL_COUNT));
  return Array.from({ length: Math.ceil(stepCount / intervalStepCount) }, (_, i) =>
    Float64Array.from(nodes.slice(i * intervalStepCount, (i + 1) * intervalStepCount + 1)),
  );
}
