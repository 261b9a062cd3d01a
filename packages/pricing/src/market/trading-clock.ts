// Variance accrues uniformly in clock time, an increasing function of calendar time. A change of time keeps a surface
// free of arbitrage, and multiplies its local variance by the clock's rate. The rate is smooth on a scale that grows with
// the horizon, so that a PDE solver or a simulation that only samples local vol integrates it accurately.
import {
  createInputError,
  createIntervalRule,
  nonNegative,
  positive,
  requireArray,
  requireFields,
  requireNumber,
  requireNumberArray,
  type Schema,
} from '@surr/kernel';
import { findIntervalEnd } from './rate-curve.ts';

/** In calendar years from the valuation. */
export interface TimeSpan {
  /** The start of the interval. */
  readonly from: number;
  /** The end of the interval. */
  readonly to: number;
}

/** Plain data that determines a clock. */
export interface ClockSchedule {
  /** Weekends and holidays, disjoint and in order. After `CLOSURE_HORIZON` only their average counts. */
  readonly closures: readonly TimeSpan[];
  /** The rate during a closure, relative to that of a trading day. */
  readonly closedDayWeight: number;
  /** The listed expiries, increasing. The further apart they are, the more the closures between them are smoothed. */
  readonly expiries: readonly number[];
  /** Events at known times. Each adds `duration` years of clock time, in a smooth pulse. */
  readonly pulses: readonly (TimeSpan & { readonly duration: number })[];
  /** Events at an unknown time within a span. Each multiplies the rate there by `factor`. */
  readonly surges: readonly (TimeSpan & { readonly factor: number })[];
}

/** Both times are in years from the valuation. A year without events is about 1 in both. */
export interface TradingClock {
  /** Strictly increasing, and 0 at 0. */
  getClockTime(time: number): number;
  /** The inverse of `getClockTime`. */
  getCalendarTime(clockTime: number): number;
  /** The derivative of `getClockTime`. At a discontinuity it is the value from before. */
  getRate(time: number): number;
}

/** `clock` as seen `elapsedTime` calendar years later, when it shows `elapsedClockTime`. */
export function shiftClock(clock: TradingClock, elapsedTime: number, elapsedClockTime: number): TradingClock {
  return {
    getClockTime: (time) => clock.getClockTime(time + elapsedTime) - elapsedClockTime,
    getCalendarTime: (time) => clock.getCalendarTime(time + elapsedClockTime) - elapsedTime,
    getRate: (time) => clock.getRate(time + elapsedTime),
  };
}

/** A clock whose rate is linear between `times`, and 1 from the last but one. */
export interface ClockTable {
  readonly times: Float64Array;
  readonly clockTimes: Float64Array;
  /** The rate just after each time, and its slope. */
  readonly rates: Float64Array;
  readonly slopes: Float64Array;
}

export const CALENDAR_SCHEDULE: ClockSchedule = {
  closures: [],
  closedDayWeight: 1,
  expiries: [],
  pulses: [],
  surges: [],
};
/** In years. Beyond it a weekend moves an implied vol by under 0.2% of itself. */
const CLOSURE_HORIZON = 1;
const TRADING_DAY_FRACTION = 252 / 365;
/**
 * A closure's edge is smoothed on each side over a fraction of the gap between the listed expiries, since solvers divide
 * each gap into steps. That is kept within two fractions of the horizon. The minimum leaves Friday's close and Monday's
 * open unaffected.
 */
const GAP_FRACTION = 0.08;
const [MIN_HORIZON_FRACTION, MAX_HORIZON_FRACTION] = [0.025, 0.1];
const MIN_SMOOTHING_RADIUS = 8 / (24 * 365);
/** The time up to which a schedule needs closures. */
export const SCHEDULE_HORIZON: number = (1 + MAX_HORIZON_FRACTION) * CLOSURE_HORIZON;
const MAX_TIME = 200;
const KNOTS_PER_RADIUS = 6;
const PULSE_SEGMENT_COUNT = 16;

export function requireClockSchedule(): Schema {
  const time = requireNumber(createIntervalRule(-1, MAX_TIME));
  const span = { from: time, to: time };
  return requireFields<ClockSchedule>({
    closures: requireArray(requireFields(span)),
    closedDayWeight: requireNumber(createIntervalRule(0.01, 1)),
    expiries: requireNumberArray(positive),
    pulses: requireArray(
      requireFields({ ...span, from: requireNumber(nonNegative), duration: requireNumber(nonNegative) }),
    ),
    surges: requireArray(requireFields({ ...span, factor: requireNumber(createIntervalRule(1, 1e6)) })),
  });
}

function checkSpans({ closures, pulses, surges }: ClockSchedule): void {
  for (const [name, spans] of Object.entries({ closures, pulses, surges })) {
    const index = spans.findIndex(({ from, to }, i) => to <= from || (spans !== pulses && from < spans[i - 1]?.to));
    if (index >= 0) {
      throw createInputError(
        RangeError,
        `clock.${name}`,
        'must end after it starts, and start after the element before it',
        index,
      );
    }
  }
}

function getSmoothingRadius(expiries: readonly number[], time: number): number {
  const end = time > expiries[0] ? findIntervalEnd(expiries, time) : 0;
  const gap = time <= expiries[end] ? expiries[end] - (expiries[end - 1] ?? 0) : Infinity;
  return Math.max(
    Math.min(GAP_FRACTION * gap, MAX_HORIZON_FRACTION * time),
    MIN_HORIZON_FRACTION * time,
    MIN_SMOOTHING_RADIUS,
  );
}

/** The integral of the biweight kernel, which rises from 0 at -1 to 1 at 1. */
function computeSmoothStep(x: number): number {
  return Math.abs(x) >= 1 ? Number(x > 0) : 0.5 + (x * (15 - x * x * (10 - 3 * x * x))) / 16;
}

/** The rate without events at each of the increasing `times`. */
function computeBaseRates({ closures, closedDayWeight, expiries }: ClockSchedule, times: Float64Array): Float64Array {
  const openRate = 1 / (closedDayWeight + (1 - closedDayWeight) * TRADING_DAY_FRACTION);
  let first = 0;
  return times.map((time) => {
    if (closures.length === 0 || time >= CLOSURE_HORIZON) return 1;
    const radius = getSmoothingRadius(expiries, time);
    const earliest = (1 - MAX_HORIZON_FRACTION) * time - MIN_SMOOTHING_RADIUS;
    while (first < closures.length && closures[first].to < earliest) first++;
    let closedFraction = 0;
    for (let i = first; i < closures.length && closures[i].from < time + radius; i++) {
      const { from, to } = closures[i];
      closedFraction += computeSmoothStep((time - from) / radius) - computeSmoothStep((time - to) / radius);
    }
    return openRate * (1 - (1 - closedDayWeight) * closedFraction);
  });
}

/** A polyline through sin⁴, whose integral over `fraction` from 0 to 1 is 1. */
function computePulseShape(fraction: number): number {
  const index = Math.floor(fraction * PULSE_SEGMENT_COUNT);
  const [left, right] = [index, index + 1].map((i) => Math.sin((Math.PI * i) / PULSE_SEGMENT_COUNT) ** 4);
  return (8 / 3) * (left + (fraction * PULSE_SEGMENT_COUNT - index) * (right - left));
}

function listKnots({ closures, expiries, pulses, surges }: ClockSchedule): Float64Array {
  const knots = [0, CLOSURE_HORIZON, MAX_TIME + 1];
  for (let time = 0; closures.length > 0 && time < CLOSURE_HORIZON;) {
    knots.push(time);
    time += getSmoothingRadius(expiries, time) / KNOTS_PER_RADIUS;
  }
  for (const { from, to } of pulses) {
    for (let i = 0; i < PULSE_SEGMENT_COUNT; i++) knots.push(from + ((to - from) * i) / PULSE_SEGMENT_COUNT);
    knots.push(to);
  }
  for (const { from, to } of surges) knots.push(Math.max(from, 0), Math.max(to, 0));
  const sorted = new Float64Array(knots).sort();
  let count = 1;
  for (let i = 1; i < sorted.length; i++) if (sorted[i] > sorted[count - 1]) sorted[count++] = sorted[i];
  return sorted.subarray(0, count);
}

export function createClockTable(schedule: ClockSchedule): ClockTable {
  checkSpans(schedule);
  const times = listKnots(schedule);
  const baseRates = computeBaseRates(schedule, times);
  const pulseRates = new Float64Array(times.length);
  const factors = new Float64Array(times.length).fill(1);
  for (const { from, to, duration } of schedule.pulses) {
    for (let i = findIntervalEnd(times, from); times[i] < to; i++)
      pulseRates[i] += (duration / (to - from)) * computePulseShape((times[i] - from) / (to - from));
  }
  for (const { from, to, factor } of schedule.surges)
    factors.fill(factor, from > 0 ? findIntervalEnd(times, from) : 0, findIntervalEnd(times, to));
  const [clockTimes, rates, slopes] = [0, 1, 2].map(() => new Float64Array(times.length));
  for (let i = 0; i + 1 < times.length; i++) {
    const endRate = factors[i] * baseRates[i + 1] + pulseRates[i + 1];
    rates[i] = factors[i] * baseRates[i] + pulseRates[i];
    slopes[i] = (endRate - rates[i]) / (times[i + 1] - times[i]);
    clockTimes[i + 1] = clockTimes[i] + ((rates[i] + endRate) * (times[i + 1] - times[i])) / 2;
  }
  return { times, clockTimes, rates, slopes };
}

/** The clock at `time`, which lies in the table's segment `index`. */
export function evaluateClock(
  { times, clockTimes, rates, slopes }: ClockTable,
  index: number,
  time: number,
): { clockTime: number; rate: number } {
  const elapsed = time - times[index];
  const rate = rates[index] + elapsed * slopes[index];
  return { clockTime: clockTimes[index] + 0.5 * elapsed * (rates[index] + rate), rate };
}

export function wrapClockTable(table: ClockTable): TradingClock {
  const { times, clockTimes, rates, slopes } = table;
  return {
    getClockTime: (time) => evaluateClock(table, findIntervalEnd(times, time) - 1, time).clockTime,
    getCalendarTime(clockTime) {
      const index = findIntervalEnd(clockTimes, clockTime) - 1;
      const elapsed = clockTime - clockTimes[index];
      return times[index] + (2 * elapsed) / (rates[index] + Math.sqrt(rates[index] ** 2 + 2 * slopes[index] * elapsed));
    },
    getRate: (time) => evaluateClock(table, findIntervalEnd(times, time) - 1, time).rate,
  };
}

/** Without a schedule, clock time is calendar time. */
export function createTradingClock(schedule: ClockSchedule = CALENDAR_SCHEDULE): TradingClock {
  return wrapClockTable(createClockTable(schedule));
}
