// The solver's time values, and their layout for the kernels. The steps of an interval are equally long in clock time.
import type { Arena, Block } from '@surr/kernel';
import type { ClockTable, TradingClock } from '../../market/trading-clock.ts';
import type { StrikeGrid } from '../../methods/finite-difference/strike-grid.ts';
import { createTimeIndex } from './time-index.ts';

export interface PriceTable {
  /** The strike nodes of every row. */
  readonly grid: StrikeGrid;
  /** The intervals after this many are extrapolated. */
  readonly sliceCount: number;
  /** Each interval's end, and a row of nodes for the end of each of its steps. */
  readonly intervals: readonly { readonly expiry: number; readonly levels: Float64Array }[];
}

/** The time steps after the first expiry. Step i goes from level i to level i + 1. */
export interface StepTable {
  /** The calendar time and the clock time of each level. */
  readonly times: Float64Array;
  readonly clockTimes: Float64Array;
  /** The offsets in `levels` of the steps before and after each one in its interval, or its own at an end. */
  readonly beforeOffsets: Float64Array;
  readonly afterOffsets: Float64Array;
}

/** What the kernels read, as views of one array. */
export interface PackedTable extends Pick<StrikeGrid, 'scale' | 'centerCell' | 'knots' | 'strikes'> {
  readonly nodeCount: number;
  /** From `createTimeIndex`. */
  readonly clockIndex: Float64Array;
  readonly stepIndex: Float64Array;
  readonly clock: ClockTable;
  readonly steps: StepTable;
  readonly levels: Float64Array;
}

/** Bounds the extrapolated clock rate, so that the table reaches the longest expiry on any clock. */
export const MIN_RECENT_RATE = 0.3;
const HEADER_LENGTH = 6;

/** The weight of the interval from `start` to `end` in a mean over about the latest half of the time. */
export function getRecencyWeight(start: number, end: number): number {
  return Math.min(2 * (1 - start / end), 1);
}

export function createStepTable({ grid, sliceCount, intervals }: PriceTable, clock: TradingClock): StepTable {
  const nodeCount = grid.strikes.length;
  const [times, clockTimes, beforeOffsets, afterOffsets]: number[][] = [[], [], [], []];
  let [start, clockStart, recentRate] = [0, 0, 0];
  for (const [index, { expiry, levels }] of intervals.entries()) {
    const isListed = index < sliceCount;
    // Dividing by the recent rate removes the latest events and closures from the extrapolated variance.
    const clockEnd = isListed
      ? clock.getClockTime(expiry)
      : clockStart + Math.max(recentRate, MIN_RECENT_RATE) * (expiry - start);
    if (isListed)
      recentRate += getRecencyWeight(start, expiry) * ((clockEnd - clockStart) / (expiry - start) - recentRate);
    const stepCount = levels.length / nodeCount;
    for (let step = 0; index > 0 && step < stepCount; step++) {
      const offset = beforeOffsets.length * nodeCount;
      beforeOffsets.push(step > 0 ? offset - nodeCount : offset);
      afterOffsets.push(step < stepCount - 1 ? offset + nodeCount : offset);
      if (step === 0) continue;
      const clockTime = clockStart + ((clockEnd - clockStart) * step) / stepCount;
      clockTimes.push(clockTime);
      times.push(clock.getCalendarTime(clockTime));
    }
    clockTimes.push(clockEnd);
    times.push(isListed ? expiry : clock.getCalendarTime(clockEnd));
    [start, clockStart] = [expiry, clockEnd];
  }
  return {
    times: new Float64Array(times),
    clockTimes: new Float64Array(clockTimes),
    beforeOffsets: new Float64Array(beforeOffsets),
    afterOffsets: new Float64Array(afterOffsets),
  };
}

export function packTable(
  arena: Arena,
  { grid, intervals }: PriceTable,
  clock: ClockTable,
  steps: StepTable,
): Block<Float64Array> {
  const nodeCount = grid.strikes.length;
  const indices = [clock.times, steps.times].map(createTimeIndex);
  const parts = [
    [grid.scale, grid.centerCell, nodeCount, clock.times.length, steps.times.length - 1, indices[0].length],
    ...indices,
    ...[clock.times, clock.clockTimes, clock.rates, clock.slopes],
    ...[steps.times, steps.clockTimes, steps.beforeOffsets, steps.afterOffsets],
    grid.strikes,
    ...intervals.map(({ levels }, index) => (index > 0 ? levels : levels.subarray(-nodeCount))),
    grid.knots,
  ];
  const block = arena.uninitialized<Float64Array>(
    Float64Array,
    parts.reduce((sum, { length }) => sum + length, 0),
  );
  let offset = 0;
  for (const part of parts) {
    block.array.set(part, offset);
    offset += part.length;
  }
  return block;
}

/** The inverse of `packTable`, for kernels. */
export function unpackTable(data: Float64Array): PackedTable {
  const nodeCount = data[2] | 0;
  const clockLength = data[3] | 0;
  const stepCount = data[4] | 0;
  const indexLength = data[5] | 0;
  const clockIndex = data.subarray(HEADER_LENGTH);
  const clock = clockIndex.subarray(2 * indexLength);
  const steps = clock.subarray(4 * clockLength);
  const strikes = steps.subarray(4 * stepCount + 2);
  return {
    scale: data[0],
    centerCell: data[1],
    nodeCount,
    clockIndex,
    stepIndex: clockIndex.subarray(indexLength),
    clock: {
      times: clock,
      clockTimes: clock.subarray(clockLength),
      rates: clock.subarray(2 * clockLength),
      slopes: clock.subarray(3 * clockLength),
    },
    steps: {
      times: steps,
      clockTimes: steps.subarray(stepCount + 1),
      beforeOffsets: steps.subarray(2 * stepCount + 2),
      afterOffsets: steps.subarray(3 * stepCount + 2),
    },
    strikes,
    levels: strikes.subarray(nodeCount),
    knots: strikes.subarray((stepCount + 2) * nodeCount),
  };
}
