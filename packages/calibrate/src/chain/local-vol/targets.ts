import { mapColumns } from '@surr/kernel';
import { findIntervalEnd, getOutOfTheMoneyPrice } from '@surr/pricing';
import { findCalendarConflicts } from './calendar-conflicts.ts';
import { EXACT_ROW } from './row-kinds.ts';
import type { SliceQuotes } from './slice-quotes.ts';
import { completeSpreads, computeLocalMedian, hasSpreads, MAX_RELATIVE_WIDTH } from './spreads.ts';
import { kernels } from './targets.wasm.ts';

export const TARGET_COLUMNS = ['logMoneyness', 'centers', 'halfWidths', 'weights', 'kinds'] as const;

/** One expiry's quotes, as intervals of the log of the out-of-the-money price on a forward of 1. */
export interface SliceTargets extends Readonly<Record<(typeof TARGET_COLUMNS)[number], Float64Array>> {
  readonly expiry: number;
  /** The expiry's own quotes come first, by increasing strike. Any further row is a ceiling. */
  readonly quoteCount: number;
  /** False if the widths are only estimates, so that a price just outside one is no error. */
  readonly hasSpreads: boolean;
  /** The mid vol near a ln(K / F), which one bad quote does not affect. */
  estimateVol(logMoneyness: number): number;
}

/** A quote that later expiries contradict is replaced by their vol, with a wide spread. */
export function createTargets(slices: readonly SliceQuotes[]): SliceTargets[] {
  const rowCount = slices.reduce((sum, { vol }) => sum + vol.length, 0);
  const [moneyness, lows, highs, logMoneyness, centers, halfWidths, weights, kinds] = Array.from(
    { length: 8 },
    () => new Float64Array(rowCount),
  );
  weights.fill(1);
  const exactCenters = new Map<number, number>();
  let end = 0;
  const allTargets = slices.map((quotes, index): SliceTargets => {
    const start = end;
    end += quotes.vol.length;
    const { years: expiry, pinnedRows } = quotes;
    const root = Math.sqrt(expiry);
    const { bidVol, askVol } = completeSpreads(quotes);
    const replacements = findCalendarConflicts(slices, index);
    const vol = replacements.size === 0 ? quotes.vol : quotes.vol.map((mid, row) => replacements.get(row) ?? mid);
    moneyness.set(quotes.moneyness, start);
    if (quotes.weight) weights.set(quotes.weight, start);
    for (let row = 0; row < vol.length; row++) {
      lows[start + row] = root * bidVol[row];
      highs[start + row] = root * askVol[row];
    }
    for (const [row, replacement] of replacements) {
      lows[start + row] = root * replacement * (1 - MAX_RELATIVE_WIDTH);
      highs[start + row] = root * replacement * (1 + MAX_RELATIVE_WIDTH);
    }
    const isQuoted = hasSpreads(quotes);
    const lockedRows =
      isQuoted && bidVol !== quotes.bidVol ? [...vol.keys()].filter((row) => bidVol[row] !== quotes.bidVol?.[row]) : [];
    for (const row of [...lockedRows, ...pinnedRows]) {
      if (replacements.has(row)) continue;
      const price = getOutOfTheMoneyPrice(Math.log(quotes.moneyness[row]), root * vol[row]);
      if (price > 0) exactCenters.set(start + row, Math.log(price));
    }
    const positions = logMoneyness.subarray(start, end);
    return {
      expiry,
      quoteCount: vol.length,
      hasSpreads: isQuoted,
      logMoneyness: positions,
      centers: centers.subarray(start, end),
      halfWidths: halfWidths.subarray(start, end),
      weights: weights.subarray(start, end),
      kinds: kinds.subarray(start, end),
      estimateVol: (position) => interpolateMedians(positions, vol, position),
    };
  });
  mapColumns(kernels().computeLogPriceIntervals, [moneyness, lows, highs], [logMoneyness, centers, halfWidths]);
  for (const [row, center] of exactCenters) [centers[row], kinds[row]] = [center, EXACT_ROW];
  return allTargets;
}

/** Linear between the medians of three values, and constant beyond the `positions`. */
function interpolateMedians(positions: Float64Array, values: readonly number[], position: number): number {
  if (values.length === 1) return values[0];
  const end = findIntervalEnd(positions, position);
  const fraction = Math.min(Math.max((position - positions[end - 1]) / (positions[end] - positions[end - 1]), 0), 1);
  return (1 - fraction) * computeLocalMedian(values, end - 1, 1) + fraction * computeLocalMedian(values, end, 1);
}
