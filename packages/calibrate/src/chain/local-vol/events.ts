// The slices fix the variance between listed expiries. The clock then distributes it within each interval.
import { createInputError, createWarning, type Warning } from '@surr/kernel';
import { createTradingCalendar, type Snapshot, type TradingCalendar } from '@surr/market';
import {
  type ClockSchedule,
  createTabulatedSurface,
  createTradingClock,
  findIntervalEnd,
  LOCAL_VOL_RANGES,
  type PriceTable,
  SCHEDULE_HORIZON,
  type TimeSpan,
} from '@surr/pricing';
import type { ScheduledEvent, SurfaceOptions } from './options.ts';
import type { SliceQuotes } from './slice-quotes.ts';
import { analyzeIntervals, estimateClosedDayWeight, type VarianceInterval } from './term-structure.ts';
import { EXPIRY_TOLERANCE } from './weigh-quotes.ts';

/** Variance beyond that of ordinary days, which accrues between `from` and `to` in years. */
export interface SurfaceEvent extends TimeSpan {
  /** The session by whose close it has happened. For an `implied` event, that is the first expiry that includes it. */
  readonly date: string;
  /** The standard deviation of the jump's log return. */
  readonly move: number;
  /** The date and the move were `given`; it was `dated`, and the term structure implied its move; or that `implied` both. */
  readonly basis: 'given' | 'dated' | 'implied';
}

interface LocatedEvent extends TimeSpan {
  readonly date: string;
  readonly move?: number;
  /** In `events`, and in the intervals. After the last expiry, the latter is their count. */
  readonly index: number;
  readonly intervalIndex: number;
}

/** Events take at most this fraction of their interval's variance. */
const MAX_EVENT_SHARE = 0.95;
const MAX_SURGE_FACTOR = 1000;
/** The extrapolated variance rate is measured up to this multiple of the last expiry. */
const EXTRAPOLATION_RATIO = 1.25;
/** Rounding may leave an interval no variance at all. */
const MIN_VARIANCE = 1e-12;

/** An event accrues over the day up to the next close, within the interval between listed expiries that contains it. */
function locateEvents(
  events: readonly ScheduledEvent[],
  calendar: TradingCalendar,
  times: readonly number[],
  isUndated: boolean,
): LocatedEvent[] {
  const bounds = [...times, Infinity];
  return events.flatMap(({ date: given, move }, index) => {
    if (isUndated && typeof given === 'string') {
      throw createInputError(
        RangeError,
        `events[${index}].date`,
        `must be in years, since the snapshot has no date, got ${given}`,
      );
    }
    const { time, close, date } = calendar.findNextClose(given, `events[${index}].date`);
    if (time <= EXPIRY_TOLERANCE || time > LOCAL_VOL_RANGES.expiry[1]) return [];
    const end = findIntervalEnd(bounds, time - EXPIRY_TOLERANCE);
    const to = Math.min(close, bounds[end]);
    return { date, move, index, intervalIndex: end - 1, from: Math.max(to - 1 / 365, bounds[end - 1]), to };
  });
}

function measureVariances(table: PriceTable, times: readonly number[], schedule?: ClockSchedule): Float64Array {
  const expiries = new Float64Array(times);
  return createTabulatedSurface(table, schedule)
    .getVols(expiries, new Float64Array(times.length))
    .map((vol, i) => vol * vol * times[i]);
}

/** Half the spread of the total variance at the money. */
function measureUncertainty({ years, moneyness, vol, bidVol = vol, askVol = vol }: SliceQuotes): number {
  const row = Math.min(findIntervalEnd(moneyness, 1), vol.length - 1);
  return ((askVol[row] ** 2 - bidVol[row] ** 2) * years) / 2;
}

export function fitClock(
  snapshot: Snapshot,
  slices: readonly SliceQuotes[],
  table: PriceTable,
  options: SurfaceOptions,
): { clock: ClockSchedule; events: SurfaceEvent[]; warnings: Warning[] } {
  const calendar = createTradingCalendar(snapshot);
  const times = [0, ...slices.map(({ years }) => years)];
  const [variances, uncertainties] = [measureVariances(table, times), [0, ...slices.map(measureUncertainty)]];
  const intervals = slices.map(
    (_, i): VarianceInterval => ({
      from: times[i],
      to: times[i + 1],
      variance: Math.max(variances[i + 1] - variances[i], MIN_VARIANCE),
      uncertainty: Math.hypot(uncertainties[i], uncertainties[i + 1]),
    }),
  );
  const closures = calendar.listClosures(SCHEDULE_HORIZON);
  const { closedDayWeight = estimateClosedDayWeight(intervals, closures) } = options;
  const [pulses, surges]: [ClockSchedule['pulses'][number][], ClockSchedule['surges'][number][]] = [[], []];
  const clock = { closures, closedDayWeight, expiries: times.slice(1), pulses, surges };
  const located = locateEvents(options.events ?? [], calendar, times, snapshot.valuation.basis === 'nominal');
  const groups = Map.groupBy(located, ({ intervalIndex }) => intervalIndex);
  const analyses = analyzeIntervals(
    intervals,
    intervals.map((_, i) => sumVariances(groups.get(i) ?? [], Number.NaN)),
    clock,
  );

  const events: SurfaceEvent[] = [];
  const warnings: Warning[] = [];
  const addPulse = ({ date, from, to, move: given }: LocatedEvent, move: number, rate: number): void => {
    events.push({ date, from, to, move, basis: given === undefined ? 'dated' : 'given' });
    pulses.push({ from, to, duration: (move * move) / rate });
  };
  for (const [index, { from, to, variance }] of intervals.entries()) {
    const { duration, ordinaryVariance, hasImpliedEvent } = analyses[index];
    if (hasImpliedEvent) {
      events.push({
        date: calendar.findNextClose(to, 'expiry').date,
        from,
        to,
        move: Math.sqrt(variance - ordinaryVariance),
        basis: 'implied',
      });
      surges.push({ from, to, factor: Math.min(variance / ordinaryVariance, MAX_SURGE_FACTOR) });
    }
    const group = groups.get(index);
    if (!group) continue;
    const [givenVariance, unknown] = [sumVariances(group, 0), group.filter(({ move }) => move === undefined)];
    if (unknown.length > 0 && Number.isNaN(ordinaryVariance)) throw createMissingMoveError(unknown[0]);
    const unknownVariance = unknown.length > 0 ? Math.max(variance - ordinaryVariance - givenVariance, 0) : 0;
    const share = (givenVariance + unknownVariance) / variance;
    const scale = Math.sqrt(Math.min(MAX_EVENT_SHARE / share, 1));
    const rate = (variance * (1 - Math.min(share, MAX_EVENT_SHARE))) / duration;
    for (const event of group)
      addPulse(event, scale * (event.move ?? Math.sqrt(unknownVariance / unknown.length)), rate);
    if (givenVariance > MAX_EVENT_SHARE * variance) {
      const message = `The move on ${group[0].date} has more variance than the quotes leave for it, and was reduced to ${(100 * scale).toFixed(0)}% of its size.`;
      warnings.push(createWarning('eventMoveReduced', message, { value: scale }));
    }
  }

  const lateEvents = groups.get(intervals.length) ?? [];
  if (lateEvents.length > 0) {
    const span = [1, EXTRAPOLATION_RATIO].map((ratio) => ratio * times[times.length - 1]);
    const [start, end] = measureVariances(table, span, clock);
    const [clockStart, clockEnd] = span.map(createTradingClock(clock).getClockTime);
    const datedMoves = events.filter(({ basis }) => basis !== 'implied').map(({ move }) => move);
    for (const event of lateEvents) {
      const move = event.move ?? datedMoves.at(-1);
      if (move === undefined) throw createMissingMoveError(event);
      addPulse(event, move, Math.max(end - start, MIN_VARIANCE) / (clockEnd - clockStart));
    }
  }
  return { clock, events: events.sort((a, b) => a.to - b.to), warnings };
}

function sumVariances(events: readonly LocatedEvent[], defaultMove: number): number {
  return events.reduce((sum, { move = defaultMove }) => sum + move * move, 0);
}

function createMissingMoveError({ index, date }: LocatedEvent): Error {
  return createInputError(
    RangeError,
    `events[${index}].move`,
    `must be given, since the listed expiries do not imply the move on ${date}`,
  );
}
