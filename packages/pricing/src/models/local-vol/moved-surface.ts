// The implied vols after a move in the spot, with local vol fixed in the spot. The slices' own splines cannot serve: they
// drive a few long implicit steps, and so differ from Dupire's local vol by enough to change gamma by a third.
import { withArena } from '@surr/kernel';
import { LOCAL_VOL_RANGES, type LocalVolParams, MAX_EXPIRY } from './slice.ts';
import { LocalVolStepper } from './stepper.ts';
import { createTabulatedSurface, type LocalVolSurface } from './surface.ts';

/** In years, about an hour. */
const FIRST_TIME = 1e-4;
/** Local vol is sampled once in each interval. One ends at most this many times later than it starts, on the clock. */
const MAX_INTERVAL_RATIO = 1.12;
const [FIRST_STEP_COUNT, STEP_COUNT] = [16, 4];

/** The ends of the intervals, which include the expiries at which local vol steps. */
function listIntervalEnds({ clock, expiries }: LocalVolSurface): number[] {
  const knots = [...new Set([Math.min(FIRST_TIME, expiries[0]), ...expiries, MAX_EXPIRY])];
  return knots.flatMap((end, i) => {
    if (i === 0) return end;
    const start = clock.getClockTime(knots[i - 1]);
    const ratio = clock.getClockTime(end) / start;
    const count = Math.ceil(Math.log(ratio) / Math.log(MAX_INTERVAL_RATIO));
    const getInnerEnd = (j: number): number => clock.getCalendarTime(start * ratio ** ((j + 1) / count));
    return [...Array.from({ length: count - 1 }, (_, j) => getInnerEnd(j)), end];
  });
}

/**
 * Solves Dupire's equation on the local vol of `surface`, read at ln(K / F) + `getLogShift(time)`: the logarithm of the
 * new forward over the old. With no shift it differs from `surface` by the scheme's error.
 */
export function createMovedSurface(
  surface: LocalVolSurface,
  { gridScale, clock: schedule }: Pick<LocalVolParams, 'gridScale' | 'clock'>,
  getLogShift: (time: number) => number,
): LocalVolSurface {
  const { clock, expiries } = surface;
  const ends = listIntervalEnds(surface);
  return withArena((arena) => {
    const scale = Math.max(gridScale * Math.sqrt(ends[0] / expiries[0]), LOCAL_VOL_RANGES.scale[0]);
    const stepper = new LocalVolStepper(arena, scale);
    for (const [index, end] of ends.entries()) {
      const [clockStart, clockEnd] = [stepper.expiry, end].map(clock.getClockTime);
      const time = clock.getCalendarTime((clockStart + clockEnd) / 2);
      const duration = (clockEnd - clockStart) / clock.getRate(time);
      const logShift = getLogShift(time);
      stepper.appendInterval(end, index === 0 ? FIRST_STEP_COUNT : STEP_COUNT, (logStrikes) => {
        const times = new Float64Array(logStrikes.length).fill(time);
        const levels = logStrikes.map((logStrike) => logStrike + logShift);
        return surface.getLocalVols(times, levels).map((vol) => vol * vol * duration);
      });
    }
    return createTabulatedSurface(stepper.finishTable(), schedule);
  });
}
