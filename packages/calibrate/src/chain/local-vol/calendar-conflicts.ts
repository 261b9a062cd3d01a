// Expiries are fitted in order, and prices only rise with time. So quotes that are too high would hold every later
// expiry above its asks, unless they are found first.
import { findIntervalEnd } from '@surr/pricing';
import type { SliceQuotes } from './slice-quotes.ts';

/** A quote is compared with this many later expiries, at most. */
const MAX_LATER_COUNT = 4;

/** NaN beyond the quoted strikes. `end` is the first row from 1 that is not below `ratio`, or else the last. */
function interpolateColumn(
  { moneyness }: SliceQuotes,
  column: readonly number[],
  ratio: number,
  end = findIntervalEnd(moneyness, ratio),
): number {
  if (moneyness.length < 2 || ratio < moneyness[0] || ratio > moneyness[end]) return Number.NaN;
  const fraction = (ratio - moneyness[end - 1]) / (moneyness[end] - moneyness[end - 1]);
  return column[end - 1] + fraction * (column[end] - column[end - 1]);
}

/**
 * Finds the quotes of `slices[index]` whose bid has more total variance than the asks of the next two expiries that
 * quote its moneyness. One such expiry suffices if it has over twice as many quotes. Returns, by row, a later mid vol.
 * A quote whose weight the caller has raised is never overruled.
 */
export function findCalendarConflicts(slices: readonly SliceQuotes[], index: number): Map<number, number> {
  const { years, moneyness, weight, vol, bidVol: bids = vol } = slices[index];
  const laterSlices = slices.slice(index + 1, index + 1 + MAX_LATER_COUNT);
  const ends = laterSlices.map(() => 1);
  const replacements = new Map<number, number>();
  for (let row = 0; row < bids.length; row++) {
    if (weight && weight[row] > 1) continue;
    const ratio = moneyness[row];
    let voteCount = 0;
    let voter: SliceQuotes | undefined;
    for (let next = 0; next < laterSlices.length && voteCount < 2; next++) {
      const later = laterSlices[next];
      while (ends[next] < later.moneyness.length - 1 && later.moneyness[ends[next]] < ratio) ends[next]++;
      const ask = interpolateColumn(later, later.askVol ?? later.vol, ratio, ends[next]);
      if (ask * ask * later.years >= bids[row] * bids[row] * years) {
        voter = undefined;
        break;
      }
      if (Number.isNaN(ask)) continue;
      voter ??= later;
      voteCount++;
    }
    if (voter && (voteCount === 2 || voter.vol.length > 2 * bids.length)) {
      replacements.set(row, interpolateColumn(voter, voter.vol, ratio));
    }
  }
  return replacements;
}
