// A few particles with a huge variance dominate E[v | x] in the tails, so one time's estimate is mostly too low there, and
// its inverse, the leverage, too high on average. The tails change slowly in deviations, so nearby times share their bins.
import { BIN, BIN_COUNT } from './particle-step.ts';

/** The window's half-width, over its time. */
const MAX_WINDOW_FRACTION = 0.3;
/** The window opens between these distances from the forward, in x / (scale + |x|): 0.9 and 2.4 deviations. */
const [INNER_POSITION, OUTER_POSITION] = [0.3, 0.55];

/** For each of the increasing `times`, its bins with those of a window around it. The first time has none. */
export function poolBins(times: readonly number[], history: readonly Float64Array[]): Float64Array[] {
  const pooled = history.map((bins) => bins.slice());
  const last = times.length - 1;
  // Each node stands for the time between the middles of its steps.
  const cellEnds = Float64Array.from(times, (time, node) => (time + times[Math.min(node + 1, last)]) / 2);
  const integrals = new Float64Array(times.length);
  for (let field = 0; field < BIN_COUNT * BIN.size; field++) {
    const position = Math.abs((2 * Math.floor(field / BIN.size) + 1) / BIN_COUNT - 1);
    const fraction = MAX_WINDOW_FRACTION * Math.min((position - INNER_POSITION) / (OUTER_POSITION - INNER_POSITION), 1);
    if (fraction <= 0) continue;
    for (let node = 1; node <= last; node++) {
      integrals[node] = integrals[node - 1] + history[node][field] * (cellEnds[node] - cellEnds[node - 1]);
    }
    for (let node = 1, first = 1, end = 1; node <= last; node++) {
      while (times[first] < (1 - fraction) * times[node]) first++;
      while (end < last && times[end + 1] <= (1 + fraction) * times[node]) end++;
      pooled[node][field] = (integrals[end] - integrals[first - 1]) / (cellEnds[end] - cellEnds[first - 1]);
    }
  }
  return pooled;
}
