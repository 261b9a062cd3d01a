import type { SpotDiffusion } from '../../core/spot-diffusion.ts';
import { createTradingClock } from '../../market/trading-clock.ts';
import type { LocalVolSurface } from './surface.ts';

/** Local variance steps at each listed expiry, and between them it is smooth per unit of clock time. */
export function createLocalVolDiffusion(surface: LocalVolSurface): SpotDiffusion {
  const clock = surface.clock ?? createTradingClock();
  return {
    stepTimes: surface.expiries,
    getTotalVariance: (time) => surface.getVols(Float64Array.of(time), Float64Array.of(0))[0] ** 2 * time,
    getLocalVols(from, to, logMoneyness) {
      const [start, end] = [clock.getClockTime(from), clock.getClockTime(to)];
      const middle = clock.getCalendarTime(0.5 * (start + end));
      const scale = Math.sqrt((end - start) / ((to - from) * clock.getRate(middle)));
      const vols = surface.getLocalVols(new Float64Array(logMoneyness.length).fill(middle), logMoneyness);
      return vols.map((vol) => scale * vol);
    },
  };
}
