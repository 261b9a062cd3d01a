import { createInputError } from '@surr/kernel';
import type { Snapshot } from '@surr/market';
import { findIntervalEnd, interpolateCoefficients } from '@surr/pricing';
import { getYearsBetween } from '../../valuation/calendar.ts';
import type { SliceInitializer } from './fit-slice.ts';
import { estimateLogForwardVol } from './layout.ts';
import type { SurfaceFit } from './surface-fit.ts';
import { EXPIRY_TOLERANCE } from './weigh-quotes.ts';

/**
 * Starts each slice from the earlier surface's slice for the same date. Its shape is kept in deviations, and its level
 * follows the forward vol at the money, so the strikes and the expiries may have changed.
 */
export function createWarmInitializer(
  { underlying, valuation, surface: { slices } }: SurfaceFit,
  snapshot: Snapshot,
): SliceInitializer {
  if (underlying !== snapshot.underlying) {
    throw createInputError(
      RangeError,
      'warmStart',
      `must be a surface of ${snapshot.underlying}, got one of ${underlying}`,
    );
  }
  const elapsed = getYearsBetween(valuation.instant, snapshot.valuation.instant);
  const times = [0, ...slices.map(({ expiry }) => expiry)];
  return (layout, positions, previous) => {
    // The first slice starts from the payoff, so it resembles no other.
    const index = previous ? findIntervalEnd(times, layout.expiry + elapsed - EXPIRY_TOLERANCE) - 1 : 0;
    const slice = slices[index];
    const level = estimateLogForwardVol(layout, previous) - estimateLogForwardVol(slice, slices[index - 1]);
    return positions.map((position) => level + interpolateCoefficients(slice, (position * slice.scale) / layout.scale));
  };
}
