/** A continuously compounded rate that is constant between `times`, and keeps its last value after them. */
export interface RateCurve {
  /** Years, increasing from 0. There are at least two. */
  readonly times: readonly number[];
  /** The integral of the rate up to each time, from 0. For an interest rate it is -ln(discount). */
  readonly integrals: readonly number[];
}

type RateTable = Readonly<Record<keyof RateCurve, Float64Array>>;

/** The index, from 1, of the first of the increasing `times` that is not before `time`, or else of the last. */
export function findIntervalEnd(times: ArrayLike<number>, time: number): number {
  let end = 1;
  // The comparison is used as a number, since a branch on it is mispredicted half of the time.
  for (let count = times.length - 1; count > 1;) {
    const half = count >> 1;
    end += half & -+(times[end + half - 1] < time);
    count -= half;
  }
  return end;
}

let tables: WeakMap<RateCurve, RateTable> | undefined;

/** Typed copies. V8 does not optimise loads from frozen arrays, and one would slow every caller of `findIntervalEnd`. */
function getTable(curve: RateCurve): RateTable {
  tables ??= new WeakMap();
  return (
    tables.get(curve) ??
    tables.getOrInsert(curve, { times: Float64Array.from(curve.times), integrals: Float64Array.from(curve.integrals) })
  );
}

function getIntervalRate({ times, integrals }: RateTable, end: number): number {
  return (integrals[end] - integrals[end - 1]) / (times[end] - times[end - 1]);
}

function integrateTable(table: RateTable, time: number): number {
  const end = findIntervalEnd(table.times, time);
  return table.integrals[end - 1] + getIntervalRate(table, end) * (time - table.times[end - 1]);
}

export function getInstantaneousRate(curve: RateCurve, time: number): number {
  const table = getTable(curve);
  return getIntervalRate(table, findIntervalEnd(table.times, time));
}

/** The integral of the rate from 0 to `time`, in years. */
export function integrateRate(curve: RateCurve, time: number): number {
  return integrateTable(getTable(curve), time);
}

/** The mean rate from 0 to each of `times`, in years. It is 0 for a time of 0. */
export function getZeroRates(curve: RateCurve, times: Float64Array): Float64Array {
  const table = getTable(curve);
  const rates = new Float64Array(times.length);
  for (let i = 0; i < times.length; i++) if (times[i] > 0) rates[i] = integrateTable(table, times[i]) / times[i];
  return rates;
}
