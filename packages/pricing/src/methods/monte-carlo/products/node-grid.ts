// The times at which paths are recorded for a list of products.
import type { Market } from '../../../market/market.ts';
import { isMonitoredContinuously, listNodeTimes } from './product.ts';
import type { SimulatedTerms } from './types.ts';

/** In years, about 0.03 seconds. Times that are closer share a node. */
const MIN_INTERVAL = 1e-9;
/** The fewest monitoring intervals between two expiries or ex-dates: the coarsest level takes every fourth. */
const MONITORING_MULTIPLE = 4;

export interface NodeGrid {
  /** Calendar years: the end of each interval. */
  readonly times: readonly number[];
  /** The times at which continuous barriers are checked, from 0. */
  readonly monitoringTimes: readonly number[];
  /** The node of an observation time. Node 0 is time 0. */
  readonly nodes: ReadonlyMap<number, number>;
}

/** Each continuous barrier is checked on about `monitoringCount` intervals or more. */
export function createNodeGrid(products: readonly SimulatedTerms[], market: Market, monitoringCount: number): NodeGrid {
  const monitoringTimes = listMonitoringTimes(products, market, monitoringCount);
  const allTimes = new Set(products.flatMap((terms) => listNodeTimes(terms, monitoringTimes)));
  const times: number[] = [];
  const nodes = new Map<number, number>();
  for (const time of Float64Array.from(allTimes).sort()) {
    if (time > 0 && !(time - times[times.length - 1] < MIN_INTERVAL)) times.push(time);
    nodes.set(time, times.length);
  }
  return { times, monitoringTimes, nodes };
}

function listMonitoringTimes(products: readonly SimulatedTerms[], { cashDividends }: Market, count: number): number[] {
  const expiries = Float64Array.from(products.filter(isMonitoredContinuously), ({ expiry }) => expiry).sort();
  const exDates = cashDividends.map(({ time }) => time).filter((time) => time < expiries[expiries.length - 1]);
  const times = [0];
  for (const to of Float64Array.from(new Set([...expiries, ...exDates])).sort()) {
    const from = times[times.length - 1];
    const nextExpiry = expiries.find((expiry) => expiry >= to) as number;
    const intervalCount = MONITORING_MULTIPLE * Math.ceil(((count / MONITORING_MULTIPLE) * (to - from)) / nextExpiry);
    for (let i = 1; i < intervalCount; i++) times.push(from + ((to - from) * i) / intervalCount);
    times.push(to);
  }
  return times;
}
