// A contract's total variance decays on the fit's clock, so its implied vol, which is per calendar year, drifts.
import type { TradingClock } from '@surr/pricing';
import { getRemainingTime } from './carry.ts';
import { DAYS_PER_YEAR } from './scenario.ts';

/** Theta uses the clock's mean rate over this time, so that it counts an event that is due overnight. */
const THETA_HORIZON = 1 / DAYS_PER_YEAR;

/** Each implied vol after `elapsed` years over the vol now. It is 1 without a clock, and for a contract that expires. */
export function computeVolRatios(clock: TradingClock | undefined, expiry: Float64Array, elapsed: number): Float64Array {
  const ratios = new Float64Array(expiry.length).fill(1);
  if (!clock || elapsed === 0) return ratios;
  const elapsedClockTime = clock.getClockTime(elapsed);
  for (let row = 0; row < expiry.length; row++) {
    const remaining = getRemainingTime(expiry[row], elapsed);
    if (remaining === 0) continue;
    const varianceFraction = 1 - elapsedClockTime / clock.getClockTime(expiry[row]);
    ratios[row] = Math.sqrt((varianceFraction * expiry[row]) / remaining);
  }
  return ratios;
}

/** The rate of change of each ln(implied vol), per year, once `elapsed` years have passed. */
export function computeVolDrifts(clock: TradingClock, expiry: Float64Array, elapsed: number): Float64Array {
  const start = clock.getClockTime(elapsed);
  const clockRate = (clock.getClockTime(elapsed + THETA_HORIZON) - start) / THETA_HORIZON;
  const drifts = new Float64Array(expiry.length);
  for (let row = 0; row < expiry.length; row++) {
    // A contract that expires within the horizon loses all its variance on either clock.
    const remaining = expiry[row] - elapsed;
    if (remaining > THETA_HORIZON)
      drifts[row] = (1 / remaining - clockRate / (clock.getClockTime(expiry[row]) - start)) / 2;
  }
  return drifts;
}
