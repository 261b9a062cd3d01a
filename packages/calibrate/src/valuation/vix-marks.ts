// A VIX row is marked as an option on its own future, which the fit's model gives, so Black's formulas price it as they do
// any other row. This file has the future and the vol under a scenario.
import { createInputError } from '@surr/kernel';
import { priceVixOptions, VIX_WINDOW } from '@surr/pricing';
import { ContractKind } from './book.ts';
import type { Carry } from './carry.ts';
import type { Chunk } from './chunks.ts';
import type { ValuationContext } from './context.ts';
import type { Convention } from './conventions.ts';
import type { MarkedVols, MarketMove } from './market-move.ts';
import { replicateLogContract } from './variance-swap.ts';

/** A future moves by this many index points for each unit of forward vol. */
export const VIX_POINTS = 100;
/** In index points. Black's formulas need a positive forward. */
const MIN_FUTURE = 1e-6;

/** An element for each VIX row of a chunk. An option with no time value has a vol of 0. */
export type VixLevels = Readonly<Record<'future' | 'vol', Float64Array>>;

export interface VixMarker {
  /** The chunk's VIX rows. */
  readonly rows: readonly number[];
  /** After an immediate move to `spot`, before any vol shock. */
  getLevels(spot: number): Promise<VixLevels>;
  /** Overwrites the VIX rows of `vols`, and returns a copy of `carry`, which scenarios share, with theirs. */
  markRows(carry: Carry, vols: MarkedVols, move: MarketMove): Promise<Carry>;
}

/**
 * The two expiries whose implied vols set the forward vol of the window from `expiry`, each with the derivative of that
 * forward vol in its own, on a flat term structure. The two add up to 1.
 */
export function listWindowEnds(expiry: number): [expiry: number, weight: number][] {
  return [expiry, expiry + VIX_WINDOW].map((end, i) => [end, ((2 * i - 1) * end) / VIX_WINDOW]);
}

/** The change in the forward vol of the window from `expiry`, to first order in the shocks to implied vols. */
async function getForwardVolShift(
  { surface }: ValuationContext,
  { getVolShift, skewSlope }: MarketMove,
  expiry: number,
  signal?: AbortSignal,
): Promise<number> {
  let shift = 0;
  for (const [end, weight] of listWindowEnds(expiry)) {
    if (!getVolShift || weight === 0) continue;
    const skewShift = skewSlope && skewSlope * (await replicateLogContract(surface, end, signal)).meanLogMoneyness;
    shift += weight * (getVolShift(end) + skewShift);
  }
  return shift;
}

/** Undefined for a chunk with no VIX row. */
export function createVixMarker(
  context: ValuationContext,
  convention: Convention,
  chunk: Chunk,
): VixMarker | undefined {
  const { productModel, market } = context;
  if (!productModel || !chunk.isVix.includes(1)) return undefined;
  const { model, params } = productModel;
  if (convention === 'model' && !model.moveState) {
    const reason = `must be stickyStrike or stickyMoneyness for VIX rows, since ${model.name} defines no moveState, got 'model'`;
    throw createInputError(RangeError, 'convention', reason);
  }
  const { signal } = chunk;
  const rows = [...chunk.isVix.keys()].filter((row) => chunk.isVix[row]);
  const contracts = { expiry: rows.map((row) => chunk.expiry[row]), strike: rows.map((row) => chunk.strike[row]) };

  async function computeLevels(logReturn: number): Promise<VixLevels> {
    const movedParams = logReturn === 0 ? params : model.moveState?.(params, logReturn);
    const { futures, vols } = await priceVixOptions({ model, params: movedParams }, contracts, { signal });
    return { future: futures, vol: vols.map((vol) => vol || 0) };
  }

  // Consecutive scenarios often share a spot.
  let latest: { logReturn: number; levels: Promise<VixLevels> } | undefined;
  function getLevels(spot: number): Promise<VixLevels> {
    const logReturn = convention === 'model' ? Math.log(spot / market.spot) : 0;
    if (latest?.logReturn !== logReturn) latest = { logReturn, levels: computeLevels(logReturn) };
    return latest.levels;
  }

  async function markRows(carry: Carry, { vol, isFloored }: MarkedVols, move: MarketMove): Promise<Carry> {
    const levels = await getLevels(move.spot);
    const shifts = new Map<number, number>();
    for (const expiry of new Set(contracts.expiry)) {
      shifts.set(expiry, VIX_POINTS * (await getForwardVolShift(context, move, expiry, signal)));
      await chunk.pause();
    }
    const { expiry, rate } = carry;
    const [riskySpot, dividendYield] = [carry.riskySpot.slice(), carry.dividendYield.slice()];
    const escrow = carry.escrow.slice();
    for (const [i, row] of rows.entries()) {
      const future = levels.future[i] + (shifts.get(contracts.expiry[i]) as number);
      const hasVol = chunk.kind[row] === ContractKind.option && expiry[row] > 0;
      const shockedVol = hasVol ? levels.vol[i] + move.vixVolShock : Number.NaN;
      riskySpot[row] = Math.max(future, MIN_FUTURE);
      dividendYield[row] = rate[row];
      escrow[row] = 0;
      vol[row] = Math.max(shockedVol, 0);
      isFloored[row] = Number(future < 0 || shockedVol < 0);
    }
    return { ...carry, riskySpot, dividendYield, escrow };
  }
  return { rows, getLevels, markRows };
}
