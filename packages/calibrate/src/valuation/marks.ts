// The market and the vol of each contract under one scenario.

import { ContractKind } from './book.ts';
import { type BaseCarry, type Carry, computeCarry, moveCarry } from './carry.ts';
import type { Chunk } from './chunks.ts';
import { computeVolRatios } from './clock-decay.ts';
import type { ValuationContext } from './context.ts';
import { type ContractSmiles, type Convention, getContractSmiles } from './conventions.ts';
import type { MarkedVols, MarketMove } from './market-move.ts';
import { createVixMarker, type VixMarker } from './vix-marks.ts';

/** A chunk of contracts, with the expiries that remain after any roll. */
export interface Marks extends Chunk, Carry, MarkedVols {}

/** A chunk under one fit, ready for any number of scenarios. */
export interface Marker {
  readonly chunk: Chunk;
  readonly base: BaseCarry;
  /** `base`, with an expiry of 0 for each row that needs no vol from the surface. */
  readonly query: BaseCarry;
  getSmiles(spot: number): Promise<ContractSmiles>;
  markContracts(move: MarketMove): Promise<Marks>;
  /** Absent if the chunk has no VIX row. */
  readonly vix?: VixMarker;
}

/** `expiry` is from before the roll, and `remaining` from after it. `vol` has the clock's ratios, and is overwritten. */
function shockVols(
  expiry: Float64Array,
  remaining: Float64Array,
  smiles: ContractSmiles,
  { getVolShift, skewSlope }: MarketMove,
  vol: Float64Array,
): MarkedVols {
  const isFloored = new Uint8Array(expiry.length);
  for (let row = 0; row < expiry.length; row++) {
    let shocked = remaining[row] > 0 ? smiles.vol[row] : Number.NaN;
    if (getVolShift) shocked += getVolShift(expiry[row]) + skewSlope * smiles.logMoneyness[row];
    if (shocked < 0) isFloored[row] = 1;
    vol[row] *= Math.max(shocked, 0);
  }
  return { vol, isFloored };
}

export function createMarker(context: ValuationContext, convention: Convention, chunk: Chunk): Marker {
  const { market, surface } = context;
  const { kind, expiry, strike, isVix } = chunk;
  const vix = createVixMarker(context, convention, chunk);
  const base = computeCarry(market, expiry, strike);
  const query =
    vix || kind.includes(ContractKind.future)
      ? { ...base, expiry: expiry.map((time, row) => (kind[row] === ContractKind.option && !isVix[row] ? time : 0)) }
      : base;

  // Consecutive scenarios often share a spot.
  let latest: { spot: number; smiles: Promise<ContractSmiles> } | undefined;
  function getSmiles(movedSpot: number): Promise<ContractSmiles> {
    const spot = convention === 'stickyStrike' ? market.spot : movedSpot;
    if (latest?.spot !== spot)
      latest = { spot, smiles: getContractSmiles(context, convention, query, spot, chunk.signal) };
    return latest.smiles;
  }

  async function markContracts(move: MarketMove): Promise<Marks> {
    const carry = move.keepsCarry ? base : moveCarry(market, base, move);
    const volRatios = computeVolRatios(surface.clock, expiry, move.elapsed);
    const vols = shockVols(expiry, carry.expiry, await getSmiles(move.spot), move, volRatios);
    return { ...chunk, ...carry, ...vols, ...(await vix?.markRows(carry, vols, move)) };
  }
  return { chunk, base, query, getSmiles, markContracts, vix };
}
