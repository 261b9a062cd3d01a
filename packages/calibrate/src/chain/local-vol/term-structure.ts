// What the variance at the money between listed expiries says about closed days and events.
import { computeMedian } from '@surr/kernel';
import { type ClockSchedule, createTradingClock, type TimeSpan } from '@surr/pricing';

/** The time from one slice's expiry to the next. */
export interface VarianceInterval extends TimeSpan {
  /** The increase of total variance at the money, and the uncertainty that the spreads at both ends leave in it. */
  readonly variance: number;
  readonly uncertainty: number;
}

/** Near the median that the daily expiries of SPX imply. */
const DEFAULT_CLOSED_DAY_WEIGHT = 0.1;
const MIN_IMPLIED_WEIGHT = 0.05;
const DAY = 1 / 365;
/** In clock time. */
const TRADING_DAY = 1 / 252;
/** An interval holds an event if its variance rate exceeds its neighbours' by this factor: on both sides, or on its only one. */
const [MIN_PEAK_RATIO, MIN_EDGE_RATIO] = [1.25, 2];
/** An implied event has at least the variance of this many ordinary trading days. */
const MIN_EVENT_DAYS = 0.75;
const NEIGHBOUR_RADIUS = 2;

/** The weight that daily expiries imply: the median over the weekends that have a single trading day's interval beside them. */
export function estimateClosedDayWeight(intervals: readonly VarianceInterval[], closures: readonly TimeSpan[]): number {
  const isDaily = (interval?: VarianceInterval): interval is VarianceInterval =>
    Math.abs(Number(interval?.to) - Number(interval?.from) - DAY) < 0.05 * DAY;
  const weights = intervals.flatMap(({ from, to, variance }, index) => {
    const closure = closures.find((span) => span.from >= from && span.to <= to);
    const neighbours = [intervals[index - 1], intervals[index + 1]].filter(isDaily);
    const closedTime = closure ? closure.to - closure.from : 0;
    if (neighbours.length === 0 || Math.abs(to - from - closedTime - DAY) > 0.1 * DAY || !closure) return [];
    // The lower neighbour is the less likely to hold an event.
    return (variance / Math.min(...neighbours.map((other) => other.variance)) - 1) / (closedTime / DAY);
  });
  // One weekend alone may hold an event.
  if (weights.length < 2) return DEFAULT_CLOSED_DAY_WEIGHT;
  const weight = computeMedian(new Float64Array(weights));
  return weight > MIN_IMPLIED_WEIGHT ? Math.min(weight, 1) : MIN_IMPLIED_WEIGHT;
}

export interface IntervalAnalysis {
  /** The interval's length on the clock without events. */
  readonly duration: number;
  /** The variance that the nearest intervals without events imply for this one. NaN if there are none. */
  readonly ordinaryVariance: number;
  readonly hasImpliedEvent: boolean;
}

/** `eventVariances` are those of the given events in each interval: 0 if it has none, and NaN if a move is unknown. */
export function analyzeIntervals(
  intervals: readonly VarianceInterval[],
  eventVariances: readonly number[],
  schedule: ClockSchedule,
): IntervalAnalysis[] {
  const clock = createTradingClock(schedule);
  const durations = intervals.map(({ from, to }) => clock.getClockTime(to) - clock.getClockTime(from));
  // The clock is uniform within a day, while a few hours of a session may hold a whole day's variance.
  const day = schedule.closures.length > 0 ? TRADING_DAY : DAY;
  const isShort = intervals.map(({ from, to }) => to - from < 0.9 * DAY);
  const lengths = durations.map((duration, i) => (isShort[i] ? Math.max(duration, day) : duration));
  const rates = intervals.map(({ variance }, i) => (variance - eventVariances[i]) / lengths[i]);
  /** The rates of the nearest `count` intervals that `isUsable` accepts, before or after `index`. */
  const listRates = (index: number, direction: number, count: number, isUsable: (i: number) => boolean): number[] => {
    const found: number[] = [];
    for (let i = index + direction; i in rates && found.length < count; i += direction) {
      if (rates[i] > 0 && !isShort[i] && isUsable(i)) found.push(rates[i]);
    }
    return found;
  };
  const isPeak = rates.map((rate, index) => {
    const sides = [-1, 1]
      .map((direction) => listRates(index, direction, NEIGHBOUR_RADIUS, () => true))
      .filter(({ length }) => length > 0);
    const baseRate = Math.max(...sides.map((side) => Math.min(...side)));
    return (
      eventVariances[index] === 0 &&
      sides.length > 0 &&
      rate > (sides.length === 2 ? MIN_PEAK_RATIO : MIN_EDGE_RATIO) * baseRate
    );
  });
  return intervals.map(({ variance, uncertainty }, index) => {
    const nearest = [-1, 1].flatMap((direction) => listRates(index, direction, 1, (i) => !isPeak[i]));
    const rate = nearest.reduce((sum, value) => sum + value, 0) / nearest.length;
    const ordinaryVariance = rate * lengths[index];
    const isSignificant =
      variance - ordinaryVariance >
      Math.max(MIN_EVENT_DAYS * day * rate, uncertainty, (MIN_PEAK_RATIO - 1) * ordinaryVariance);
    return { duration: durations[index], ordinaryVariance, hasImpliedEvent: isPeak[index] && isSignificant };
  });
}
