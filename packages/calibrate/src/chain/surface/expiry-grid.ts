// Smiles are sampled on a grid of expiries that depends on the fit alone. So a contract's vol does not depend on the
// rest of its book, and the work is bounded however many expiries the book has.

import { findIntervalEnd } from '@surr/pricing';
import { MAX_EXPIRY } from '../../valuation/book.ts';
import { STENCIL_SIZE } from './stencil.ts';

/** About half a minute. */
const MIN_EXPIRY = 1e-6;
/** Between fitted expiries, one interval for each step of this size in ln(expiry), until there are three. */
const SHORT_LOG_STEP = 0.03;

/** Increasing expiries that include the fitted ones, with at least `nodesPerDoubling` in each factor of two. */
export function createExpiryGrid(fittedExpiries: readonly number[], nodesPerDoubling: number): number[] {
  const ends = [
    Math.min(MIN_EXPIRY, fittedExpiries[0] / 2),
    ...fittedExpiries,
    Math.max(MAX_EXPIRY, 2 * fittedExpiries[fittedExpiries.length - 1]),
  ];
  return ends.flatMap((start, i) => {
    if (i === ends.length - 1) return start;
    const logRatio = Math.log(ends[i + 1] / start);
    const length = Math.ceil(
      Math.max((nodesPerDoubling * logRatio) / Math.LN2, Math.min(logRatio / SHORT_LOG_STEP, STENCIL_SIZE - 1)),
    );
    return Array.from({ length }, (_, j) => start * Math.exp((j * logRatio) / length));
  });
}

/**
 * The indices of the grid's expiries that interpolate to `expiry`. They never straddle a fitted expiry, where a model's
 * forward variance may jump. Beyond the grid it is the nearest end alone.
 */
export function selectStencil(grid: Float64Array, fittedExpiries: ReadonlySet<number>, expiry: number): number[] {
  let last = findIntervalEnd(grid, expiry);
  let first = last - 1;
  if (expiry >= grid[last]) return [last];
  if (expiry <= grid[first]) return [first];
  for (let pass = 0; pass < STENCIL_SIZE - 2; pass++) {
    if (last - first + 1 < STENCIL_SIZE && first > 0 && !fittedExpiries.has(grid[first])) first--;
    if (last - first + 1 < STENCIL_SIZE && last < grid.length - 1 && !fittedExpiries.has(grid[last])) last++;
  }
  const indices = [];
  for (let index = first; index <= last; index++) indices.push(index);
  return indices;
}
