// Which products of a book share a grid. Each date takes four steps or more, so paths are worth sharing only among
// products that have dates in common, or few dates.
import { createInputError } from '@surr/kernel';
import { isMonitoredContinuously, listNodeTimes } from './product.ts';
import type { SimulatedTerms } from './types.ts';

/** Products that are simulated together, and the resolution of their grid. */
export interface Group {
  readonly indices: readonly number[];
  /** By default, the model's estimate. */
  readonly stepCount?: number;
  /** The intervals on which a continuous barrier is checked. */
  readonly monitoringCount: number;
}

/** With fewer, the coarsest level is too far from the limit to measure the bias. */
const INITIAL_MONITORING_COUNT = 32;
/** A group has at most this many dates, or twice those of its longest schedule. */
const MAX_DATE_COUNT = 256;

/** Throws if a product has more than `maxCount` dates, which is also the limit for a group. */
export function groupProducts(products: readonly SimulatedTerms[], maxCount: number, modelName: string): Group[] {
  // A continuous barrier adds four nodes or more.
  const schedules = products.map((terms) =>
    isMonitoredContinuously(terms)
      ? [0.25, 0.5, 0.75, 1].map((share) => share * terms.expiry)
      : listNodeTimes(terms, []),
  );
  const longest = schedules.find(({ length }) => length > maxCount);
  if (longest) {
    const reason = `must have at most ${maxCount} future observations under ${modelName}, got ${longest.length}`;
    throw createInputError(RangeError, 'product', reason);
  }
  const groups: number[][] = [];
  let [dates, maxLength] = [new Set<number>(), 0];
  const getHorizon = (index: number): number => schedules[index][schedules[index].length - 1];
  for (const index of products.map((_, i) => i).sort((a, b) => getHorizon(a) - getHorizon(b))) {
    const schedule = schedules[index];
    maxLength = Math.max(maxLength, schedule.length);
    for (const time of schedule) dates.add(time);
    if (groups.length === 0 || dates.size > Math.min(Math.max(MAX_DATE_COUNT, 2 * maxLength), maxCount)) {
      groups.push([]);
      [dates, maxLength] = [new Set(schedule), schedule.length];
    }
    groups[groups.length - 1].push(index);
  }
  return groups.map((indices) => ({ indices, monitoringCount: INITIAL_MONITORING_COUNT }));
}
