// How the spot grid's coordinate relates to the spot. A node's level is exp(coordinate).
import { getEscrowedSpot, type Timeline } from '../../market/timeline.ts';
import type { Claim } from './claims.ts';

/** `paidBy` is the time up to which cash dividends have gone ex: `time`, or an earlier one just before an ex-date. */
export interface Frame {
  /** The level at which the spot is its forward. Its growth is the drift on the grid. */
  getCenter(time: number, paidBy?: number): number;
  /** The spot is `scale` x level + `offset`. */
  getSpotMap(time: number, paidBy?: number): { readonly scale: number; readonly offset: number };
}

/** Levels are spots for a claim with fixed levels, and otherwise forwards to the maturity, which have no drift. */
export function createFrame({ times, hasFixedLevels, exercise }: Claim, timeline: Timeline): Frame {
  const getForward = (time: number, paidBy = time): number =>
    (timeline.spot - timeline.getDividendValue(paidBy)) * timeline.getGrowth(time);
  if (hasFixedLevels) return { getCenter: getForward, getSpotMap: () => ({ scale: 1, offset: 0 }) };
  const maturity = times[times.length - 1];
  const center = getForward(maturity);
  return {
    getCenter: () => center,
    getSpotMap(time, paidBy) {
      if (!exercise) return { scale: getForward(time, paidBy) / center, offset: 0 };
      const { scale, offset } = getEscrowedSpot(timeline, maturity, time, paidBy);
      return { scale: scale / center, offset };
    },
  };
}
