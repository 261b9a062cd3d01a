import { Arena, type Block, checkValue, createInputError, mapColumns, withArena } from '@surr/kernel';
import {
  CALENDAR_SCHEDULE,
  type ClockSchedule,
  createClockTable,
  type TradingClock,
  wrapClockTable,
} from '../../market/trading-clock.ts';
import type { VolSurface } from '../../market/vol-surface.ts';
import { createStepTable, type PriceTable, packTable } from './price-table.ts';
import { LOCAL_VOL, type LocalVolParams, requireLocalVolParams } from './slice.ts';
import { LocalVolStepper } from './stepper.ts';
import { kernels } from './vols.wasm.ts';

/**
 * Its columns are unchecked: `expiry` is positive and at most 100 years, and `logMoneyness` is ln(K / F). Vols are
 * constant in the strike where that is beyond ±25. Times and vols are in calendar years.
 */
export interface LocalVolSurface extends VolSurface {
  /** The clock on which the variance accrues. */
  readonly clock: TradingClock;
  /** The slices' expiries, at which local vol steps. */
  readonly expiries: readonly number[];
  getVols(expiry: Float64Array, logMoneyness: Float64Array): Float64Array;
  /** Dupire's formula on the prices of `getVols`, by exact derivatives. */
  getLocalVols(expiry: Float64Array, logMoneyness: Float64Array): Float64Array;
  /** The density of S / F at the expiry. */
  getDensities(expiry: Float64Array, logMoneyness: Float64Array): Float64Array;
}

/**
 * Only the surface in use has its table in the kernels' memory. That memory is limited and unknown to the garbage
 * collector, while a series may keep thousands of surfaces.
 */
let resident: { readonly owner: object; readonly arena: Arena; readonly data: Block<Float64Array> } | undefined;

export function createLocalVolSurface(params: LocalVolParams): LocalVolSurface {
  const { gridScale, slices, clock } = checkValue('params', params, requireLocalVolParams());
  const unordered = slices.findIndex(({ expiry }, i) => expiry <= slices[i - 1]?.expiry);
  if (unordered >= 0) {
    throw createInputError(RangeError, 'params.slices', 'must expire after the element before it', unordered);
  }
  return withArena((arena) => {
    const stepper = new LocalVolStepper(arena, gridScale);
    for (const slice of slices) stepper.appendSlice(slice);
    return createTabulatedSurface(stepper.finishTable(), clock);
  });
}

export function createTabulatedSurface(
  table: PriceTable,
  schedule: ClockSchedule = CALENDAR_SCHEDULE,
): LocalVolSurface {
  const clockTable = createClockTable(schedule);
  const clock = wrapClockTable(clockTable);
  const steps = createStepTable(table, clock);

  function loadTable(): Block<Float64Array> {
    if (resident?.owner === steps) return resident.data;
    resident?.arena.free();
    resident = undefined;
    const arena = new Arena();
    resident = { owner: steps, arena, data: packTable(arena, table, clockTable, steps) };
    return resident.data;
  }

  const createColumnFunction =
    (name: 'computeVols' | 'computeLocalVols' | 'computeDensities') =>
    (expiry: Float64Array, logMoneyness: Float64Array): Float64Array => {
      const values = new Float64Array(expiry.length);
      mapColumns(kernels()[name], [expiry, logMoneyness], [values], loadTable());
      return values;
    };

  return {
    clock,
    expiries: table.intervals.slice(0, table.sliceCount).map(({ expiry }) => expiry),
    getVols: createColumnFunction('computeVols'),
    getLocalVols: createColumnFunction('computeLocalVols'),
    getDensities: createColumnFunction('computeDensities'),
    async getLocalSmiles(expiry, logMoneyness) {
      const [vol, slope, curvature, stdError] = [0, 1, 2, 3].map(() => new Float64Array(expiry.length));
      mapColumns(kernels().computeSmiles, [expiry, logMoneyness], [vol, slope, curvature], loadTable());
      const source = new Array<string>(expiry.length).fill(LOCAL_VOL);
      for (let row = 0; row < expiry.length; row++) if (!(expiry[row] > 0)) source[row] = 'none';
      return { vol, slope, curvature, stdError, source };
    },
  };
}
