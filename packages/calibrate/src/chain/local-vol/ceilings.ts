// A slice that is inside its own spreads may still be above a later expiry's asks, which no later slice could repair.
import { getOutOfTheMoneyPrice } from '@surr/pricing';
import { CEILING_ROW } from './row-kinds.ts';
import { PIN_WEIGHT, type SliceQuotes } from './slice-quotes.ts';
import { type SliceTargets, TARGET_COLUMNS } from './targets.ts';

/** A value for each of `TARGET_COLUMNS`. */
type Ceiling = readonly [logMoneyness: number, center: number, halfWidth: number, weight: number, kind: number];

const LATER_EXPIRY_COUNT = 2;
/** A later expiry is ignored if more than this fraction of its asks are below the slice's bids. */
const MAX_CONFLICT_FRACTION = 0.1;
/** Up to a pin, the forward variance at its moneyness is at least this fraction of the pinned variance. */
const MIN_FORWARD_VARIANCE_RATIO = 0.1;
/** In log price. */
const PIN_HALF_WIDTH = 0.01;

/** The rows of `later` whose ask is below the slice's own. Beyond its quotes, the slice's nearest ask is its bound. */
function findQuoteCeilings({ logMoneyness, centers, halfWidths }: SliceTargets, later: SliceTargets): Ceiling[] {
  const last = logMoneyness.length - 1;
  const ceilings: Ceiling[] = [];
  let conflictCount = 0;
  let right = Math.min(1, last);
  for (let row = 0; row < later.quoteCount; row++) {
    const position = later.logMoneyness[row];
    while (right < last && logMoneyness[right] < position) right++;
    const left = Math.max(right - 1, 0);
    const isInRange = position > logMoneyness[0] && position < logMoneyness[last];
    const fraction = isInRange
      ? (position - logMoneyness[left]) / (logMoneyness[right] - logMoneyness[left])
      : Number(position > logMoneyness[0]);
    const center = centers[left] + fraction * (centers[right] - centers[left]);
    const halfWidth = halfWidths[left] + fraction * (halfWidths[right] - halfWidths[left]);
    const ask = later.centers[row] + later.halfWidths[row];
    if (isInRange && ask < center - halfWidth) conflictCount++;
    else if (ask < center + halfWidth) {
      ceilings.push([position, later.centers[row], later.halfWidths[row], later.weights[row], CEILING_ROW]);
    }
  }
  return conflictCount > MAX_CONFLICT_FRACTION * later.quoteCount ? [] : ceilings;
}

function listPinCeilings(expiry: number, { years, moneyness, vol, pinnedRows }: SliceQuotes): Ceiling[] {
  return pinnedRows.map((row) => {
    const position = Math.log(moneyness[row]);
    const totalVol = vol[row] * Math.sqrt(years - MIN_FORWARD_VARIANCE_RATIO * (years - expiry));
    const price = Math.max(getOutOfTheMoneyPrice(position, totalVol), Number.MIN_VALUE);
    return [position, Math.log(price), PIN_HALF_WIDTH, PIN_WEIGHT, CEILING_ROW];
  });
}

/** `allTargets[index]`, with further rows for the next expiries' asks that may bind it, and for every later pin. */
export function appendCeilings(
  allTargets: readonly SliceTargets[],
  index: number,
  pinned: readonly SliceQuotes[],
): SliceTargets {
  const targets = allTargets[index];
  const { expiry, quoteCount } = targets;
  const ceilings = ([] as Ceiling[]).concat(
    ...allTargets.slice(index + 1, index + 1 + LATER_EXPIRY_COUNT).map((later) => findQuoteCeilings(targets, later)),
    ...pinned.filter(({ years }) => years > expiry).map((later) => listPinCeilings(expiry, later)),
  );
  if (ceilings.length === 0) return targets;
  const rowCount = quoteCount + ceilings.length;
  const values = new Float64Array(TARGET_COLUMNS.length * rowCount);
  const [logMoneyness, centers, halfWidths, weights, kinds] = TARGET_COLUMNS.map((name, columnIndex) => {
    const column = values.subarray(columnIndex * rowCount, (columnIndex + 1) * rowCount);
    column.set(targets[name]);
    for (let i = 0; i < ceilings.length; i++) column[quoteCount + i] = ceilings[i][columnIndex];
    return column;
  });
  return { ...targets, logMoneyness, centers, halfWidths, weights, kinds };
}
