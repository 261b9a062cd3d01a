// The time steps of a simulation that reads a surface's local vol.
import type { GridOptions } from '../../core/integrator.ts';
import { createTimeGrid } from '../../methods/monte-carlo/integrators/time-grid.ts';
import { getAtmDeviations, type TabulatedSurface } from './step-table.ts';

/** The bumps of Greeks are shorter than this, and keep the grid of the price. */
const MIN_WING_SHIFT = 0.01;
/**
 * A spot that has moved into the wing of a short smile meets a steep local vol. Its grid has further knots, which grow by
 * a factor from a fraction of the first expiry.
 */
const [WING_NODE_RATIO, WING_START_FRACTION] = [1.1, 0.02];

/** Local vol steps at each listed expiry. The times are on the surface's clock. */
export function listExpiryKnots({ clock, expiries }: TabulatedSurface): number[] {
  return expiries.map((expiry) => clock.getClockTime(expiry));
}

/** `allKnots` are increasing, and include those of the expiries. */
export function planLocalVolGrid(
  surface: TabulatedSurface,
  allKnots: readonly number[],
): { localVolScale: number; createGrid(start: number, end: number, options: GridOptions): Float64Array } {
  const [firstExpiry] = surface.expiries;
  const [localVolScale] = getAtmDeviations(surface, Float64Array.of(firstExpiry));
  return {
    localVolScale,
    createGrid(start, end, options) {
      const isInWing =
        Math.abs(options.getLogForwardShift?.(firstExpiry) ?? 0) > Math.max(localVolScale, MIN_WING_SHIFT);
      const wingTimes = isInWing ? listWingTimes(surface.clock.getClockTime(firstExpiry), end) : [];
      const knots = [...allKnots, ...wingTimes]
        .map((time) => time - (options.elapsedTime ?? 0))
        .filter((time) => time > start && time < end);
      return createTimeGrid([start, ...knots.sort((a, b) => a - b), end], options);
    },
  };
}

function listWingTimes(firstExpiry: number, end: number): number[] {
  const times: number[] = [];
  for (let time = WING_START_FRACTION * firstExpiry; time < end; time *= WING_NODE_RATIO) times.push(time);
  return times;
}
