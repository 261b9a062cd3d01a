// Each position's vega is split linearly between the two nearest expiries and the two nearest strikes of a grid. The
// weights add up to 1, and match the interpolation of `volShocksByExpiry`.
import {
  createInputError,
  optional,
  positive,
  requireArray,
  requireFields,
  requireNumberArray,
  type Schema,
} from '@surr/kernel';
import type { Listings } from './calendar.ts';
import { checkIncreasing, createRangeError, locateOnPillars, resolveExpiries } from './market-move.ts';
import { requireExpiry } from './scenario.ts';
import { listWindowEnds } from './vix-marks.ts';

const DEFAULT_EXPIRIES = [7 / 365, 1 / 12, 2 / 12, 0.25, 0.5, 1, 2, 5];
const DEFAULT_MONEYNESS = [0.5, 0.8, 0.9, 0.95, 1, 1.05, 1.1, 1.2, 1.5];
const MAX_PILLAR_COUNT = 1000;

/** The buckets' centres: from 1 to 1,000 increasing values in each list. */
export interface VegaBucketOptions {
  /** Years, dates or instants. By default a week, 1, 2, 3 and 6 months, and 1, 2 and 5 years. */
  readonly expiries?: readonly (number | string)[];
  /** The centres as strikes over the forward. By default 0.5, 0.8, 0.9, 0.95, 1, 1.05, 1.1, 1.2 and 1.5. */
  readonly moneyness?: readonly number[];
  /** Strikes in the units of the spot, in place of `moneyness`. None by default. */
  readonly strikes?: readonly number[];
}

/** It has `moneyness` or `strikes`, as the options do. */
export interface VegaGrid extends Omit<VegaBucketOptions, 'expiries'> {
  /** The centres of the expiry buckets, in years. */
  readonly expiries: readonly number[];
}

/** The positions' vega. Each of the three tables adds up to the book's. */
export interface VegaBuckets extends VegaGrid {
  /** The vega of each bucket, by expiry and then by strike. */
  readonly vega: readonly (readonly number[])[];
  /** The vega of each expiry, summed over the strikes. */
  readonly byExpiry: readonly number[];
  /** The vega of each strike, summed over the expiries. */
  readonly byStrike: readonly number[];
}

export function requireVegaBucketOptions(): Schema {
  return requireFields<VegaBucketOptions>({
    expiries: optional(requireArray(requireExpiry())),
    moneyness: optional(requireNumberArray(positive)),
    strikes: optional(requireNumberArray(positive)),
  });
}

/** `options` has passed its schema. */
export function resolveVegaGrid(listings: Listings, options: VegaBucketOptions = {}): VegaGrid {
  const { expiries = DEFAULT_EXPIRIES, moneyness, strikes } = options;
  if (moneyness && strikes) {
    throw createInputError(RangeError, 'vegaBuckets.strikes', 'must not be given together with moneyness');
  }
  const strikeField = strikes ? 'strikes' : 'moneyness';
  const levels = Array.from(strikes ?? moneyness ?? DEFAULT_MONEYNESS);
  for (const [field, { length }] of Object.entries({ expiries, [strikeField]: levels })) {
    if (length >= 1 && length <= MAX_PILLAR_COUNT) continue;
    const reason = `must have from 1 to ${MAX_PILLAR_COUNT} elements, got ${length}`;
    throw createInputError(RangeError, `vegaBuckets.${field}`, reason);
  }
  return {
    expiries: resolveExpiries(listings, 'vegaBuckets.expiries', expiries, createRangeError),
    [strikeField]: checkIncreasing(`vegaBuckets.${strikeField}`, levels, levels, createRangeError),
  };
}

type VegaRows = Readonly<
  Record<'size' | 'strike' | 'years' | 'forward' | 'vega', Float64Array> & { isVix: Uint8Array }
>;

export function computeVegaBuckets(grid: VegaGrid, rows: VegaRows, spot: number): VegaBuckets {
  const { size, strike, years, forward, vega, isVix } = rows;
  const { expiries, strikes, moneyness = [] } = grid;
  const levels = strikes ?? moneyness;
  const table = expiries.map(() => new Float64Array(levels.length));
  function addVega(expiry: number, level: number, amount: number): void {
    const expiryPosition = locateOnPillars(expiries, expiry);
    const strikePosition = locateOnPillars(levels, level);
    const laterVega = (expiryPosition - Math.floor(expiryPosition)) * amount;
    addToNeighbours(table[Math.floor(expiryPosition)], strikePosition, amount - laterVega);
    addToNeighbours(table[Math.ceil(expiryPosition)], strikePosition, laterVega);
  }
  for (let row = 0; row < size.length; row++) {
    const positionVega = size[row] * vega[row];
    if (positionVega === 0) continue;
    // A VIX row is a calendar spread at the money.
    if (!isVix[row]) addVega(years[row], strikes ? strike[row] : strike[row] / forward[row], positionVega);
    else
      for (const [end, weight] of listWindowEnds(years[row])) addVega(end, strikes ? spot : 1, weight * positionVega);
  }
  return summarizeVegaTable(
    grid,
    table.map((bucketRow) => Array.from(bucketRow)),
  );
}

export function summarizeVegaTable(grid: VegaGrid, table: readonly (readonly number[])[]): VegaBuckets {
  return {
    ...grid,
    vega: table,
    byExpiry: table.map((bucketRow) => bucketRow.reduce((sum, value) => sum + value, 0)),
    byStrike: table[0].map((_, i) => table.reduce((sum, bucketRow) => sum + bucketRow[i], 0)),
  };
}

function addToNeighbours(buckets: Float64Array, position: number, amount: number): void {
  const index = Math.floor(position);
  const upperAmount = (position - index) * amount;
  buckets[index] += amount - upperAmount;
  buckets[Math.ceil(position)] += upperAmount;
}
