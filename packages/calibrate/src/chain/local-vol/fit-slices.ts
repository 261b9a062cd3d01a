import { createPacer, withArena } from '@surr/kernel';
import { type LocalVolSlice, LocalVolStepper, type PriceTable } from '@surr/pricing';
import { appendCeilings } from './ceilings.ts';
import { fitSlice, MEAN_TURNING_POINT_COUNT, type SliceInitializer } from './fit-slice.ts';
import { clampToRange, estimateScale } from './layout.ts';
import type { SurfaceOptions } from './options.ts';
import type { SliceQuotes } from './slice-quotes.ts';
import { createTargets } from './targets.ts';

/** A slice may use the turning points that earlier ones did not, and one of each of this many later ones. */
const MAX_BORROWED_COUNT = 2;
const MAX_TURNING_POINT_COUNT = 7;
/** Local vol between the time levels has slightly more turning points than the coefficients do. */
const TURNING_POINT_MARGIN = 0.2;

/** Fits each expiry in turn, from the prices of the one before. */
export function fitSlices(
  sliceQuotes: readonly SliceQuotes[],
  initialize: SliceInitializer | undefined,
  { signal, onProgress }: SurfaceOptions,
): Promise<{ table: PriceTable; slices: LocalVolSlice[] }> {
  const pace = createPacer(signal);
  const targets = createTargets(sliceQuotes);
  const pinned = sliceQuotes.filter(({ pinnedRows }) => pinnedRows.length > 0);
  return withArena(async (arena) => {
    const stepper = new LocalVolStepper(arena, Math.min(...targets.map(estimateScale)));
    const slices: LocalVolSlice[] = [];
    let spareCount = 0;
    for (const index of targets.keys()) {
      await pace();
      spareCount += MEAN_TURNING_POINT_COUNT - TURNING_POINT_MARGIN;
      const allowedCount = spareCount + Math.min(targets.length - 1 - index, MAX_BORROWED_COUNT);
      const { slice, turningPointCount } = fitSlice(stepper, appendCeilings(targets, index, pinned), {
        previous: slices.at(-1),
        initialize,
        maxTurningPointCount: clampToRange(allowedCount, [MEAN_TURNING_POINT_COUNT, MAX_TURNING_POINT_COUNT]),
      });
      spareCount -= turningPointCount;
      slices.push(slice);
      onProgress?.({ done: slices.length, count: targets.length });
    }
    return { table: stepper.finishTable(), slices };
  });
}
