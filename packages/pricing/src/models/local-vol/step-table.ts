// A surface's local vol at the points of each time step, for an integrator.
import type { GridOptions } from '../../core/integrator.ts';
import { LEVELS } from '../../methods/monte-carlo/batch.ts';
import { CENTER_POINT, POINT_COUNT, STEP } from '../../methods/monte-carlo/integrators/spot-table.ts';
import type { LocalVolSurface } from './surface.ts';

export type TabulatedSurface = Pick<LocalVolSurface, 'clock' | 'expiries' | 'getVols' | 'getLocalVols'>;

export interface LocalVolTable {
  readonly table: Float32Array;
  /** The start and end of each step of each level, in clock time since the surface's valuation. */
  readonly spans: readonly (readonly [from: number, to: number])[];
  /** `getPointScales` at each step's middle. */
  readonly pointScales: Float64Array;
  /** ln(K / F) on the surface, at each point of each step. */
  readonly logMoneyness: Float64Array;
}

/** Half of a step's points lie within this many ATM deviations of the forward. */
const SCALE_DEVIATION_COUNT = 2;
/** A spot that has moved is at most this many of a step's scales from the forward, so that it has points around it. */
const MAX_SHIFT_IN_SCALES = 4;
/** In years. A surface has no local vol at time 0 or before. */
const MIN_TIME = 1e-9;

export function getAtmDeviations(surface: TabulatedSurface, times: Float64Array): Float64Array {
  return surface.getVols(times, new Float64Array(times.length)).map((vol, i) => vol * Math.sqrt(times[i]));
}

/** `STEP.scale` at each calendar time, unless the spot has moved far. */
export function getPointScales(surface: TabulatedSurface, times: Float64Array): Float64Array {
  return getAtmDeviations(surface, times).map((deviation) => SCALE_DEVIATION_COUNT * deviation);
}

/** Each step takes the local vol at its middle. `times` are on the surface's clock. */
export function tabulateLocalVol(
  surface: TabulatedSurface,
  volScale: number,
  times: Float64Array,
  options: Pick<GridOptions, 'keepsState' | 'levelCount' | 'elapsedTime' | 'getLogForwardShift'>,
): LocalVolTable {
  const { keepsState, levelCount = 1, elapsedTime = 0, getLogForwardShift } = options;
  const { clock } = surface;
  const spans = (keepsState ? LEVELS.slice(0, levelCount) : LEVELS).flatMap((level) =>
    Array.from(
      { length: (times.length - 1) >> level },
      (_, j) => [times[j << level] + elapsedTime, times[(j + 1) << level] + elapsedTime] as const,
    ),
  );
  const steps = spans.map(([from, to]) => ({
    time: clock.getCalendarTime(Math.max((from + to) / 2, MIN_TIME)),
    deviation: Math.sqrt(Math.max(to - from, 1e-20)),
  }));
  const stepTimes = Float64Array.from(steps, ({ time }) => time);
  const shifts = stepTimes.map((time) => getLogForwardShift?.(time) ?? 0);
  const pointScales = getPointScales(surface, stepTimes);
  const scales = pointScales.map((scale, j) => Math.max(scale, Math.abs(shifts[j]) / MAX_SHIFT_IN_SCALES));
  const [expiry, logMoneyness] = [0, 1].map(() => new Float64Array(steps.length * POINT_COUNT));
  for (let j = 0; j < steps.length; j++) {
    for (let point = 0; point < POINT_COUNT; point++) {
      // The end points stand for infinity, and take the vol half a cell before it.
      const offset = point - CENTER_POINT;
      expiry[j * POINT_COUNT + point] = stepTimes[j];
      logMoneyness[j * POINT_COUNT + point] = (scales[j] * offset) / Math.max(CENTER_POINT - Math.abs(offset), 0.5);
    }
  }
  const vols = surface.getLocalVols(expiry, logMoneyness);
  const table = new Float32Array(steps.length * STEP.size);
  for (const [j, { time, deviation }] of steps.entries()) {
    const step = table.subarray(j * STEP.size);
    const factor = (volScale * deviation) / Math.sqrt(clock.getRate(time));
    step[STEP.scale] = scales[j];
    step[STEP.shift] = shifts[j];
    step[STEP.inverseDeviation] = 1 / deviation;
    for (let point = 0; point < POINT_COUNT; point++) {
      step[STEP.deviations + point] = factor * vols[j * POINT_COUNT + point];
    }
  }
  return { table, spans, pointScales, logMoneyness };
}
