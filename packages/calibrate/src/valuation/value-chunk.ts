// The prices and Greeks of one chunk of a book, under one scenario.
import type { CashDividend } from '@surr/pricing';
import { ContractKind, type Contracts } from './book.ts';
import { getRemainingTime } from './carry.ts';
import { computeVolDrifts, computeVolRatios } from './clock-decay.ts';
import type { ValuationContext } from './context.ts';
import { type Convention, getVolResponse, type VolResponse } from './conventions.ts';
import type { GreekColumns } from './greeks.ts';
import type { MarketMove } from './market-move.ts';
import type { Marker, Marks } from './marks.ts';
import { computeGreeks, computePrices, setLinearGreeks } from './price-contracts.ts';
import { restateVixGreeks, type VixGreeks } from './vix-greeks.ts';

export interface ChunkValuation {
  readonly marks: Marks;
  readonly greeks: GreekColumns;
  /** Absent under sticky strike. */
  readonly response?: VolResponse;
  /** Absent if the chunk has no VIX row. */
  readonly vix?: VixGreeks;
}

/**
 * Calls `exerciseRow` for each American call that is worth less than exercise just before the first ex-date of a roll.
 * `contracts` and `move.spot` are from before that date, and `prices` from after the roll.
 */
export function forEachEarlyExercise(
  { kind, sign, strike, expiry, isAmerican }: Contracts,
  move: { readonly spot: number; readonly elapsed: number; readonly cashDividends: readonly CashDividend[] },
  prices: Float64Array,
  exerciseRow: (row: number, payoff: number) => void,
): void {
  const exTime = move.cashDividends.find(({ amount }) => amount > 0)?.time ?? Infinity;
  if (exTime > move.elapsed) return;
  for (let row = 0; row < prices.length; row++) {
    const isExercisable =
      kind[row] === ContractKind.option && isAmerican[row] && sign[row] > 0 && expiry[row] >= exTime;
    if (isExercisable && move.spot - strike[row] > prices[row]) exerciseRow(row, move.spot - strike[row]);
  }
}

/** The prices of `valueChunk`, without the cost of the Greeks. */
export async function priceChunk(marker: Marker, move: MarketMove): Promise<{ marks: Marks; prices: Float64Array }> {
  const marks = await marker.markContracts(move);
  const prices = await computePrices(marks);
  forEachEarlyExercise(marker.chunk, move, prices, (row, payoff) => prices.fill(payoff, row, row + 1));
  return { marks, prices };
}

/** The chain rule, for a vol that moves with the spot. */
function addVolResponse(greeks: GreekColumns, vol: Float64Array, response: VolResponse, volRatios: Float64Array): void {
  const { delta, gamma, vega, vanna, volga } = greeks;
  for (let row = 0; row < vol.length; row++) {
    if (!(vol[row] > 0)) continue;
    const slope = volRatios[row] * response.slope[row];
    const curvature = volRatios[row] * response.curvature[row];
    delta[row] += vega[row] * slope;
    gamma[row] += (2 * vanna[row] + volga[row] * slope) * slope + vega[row] * curvature;
    vanna[row] += volga[row] * slope;
  }
}

export async function valueChunk(
  context: ValuationContext,
  convention: Convention,
  marker: Marker,
  move: MarketMove,
): Promise<ChunkValuation> {
  const { chunk, query } = marker;
  const { clock } = context.surface;
  const { spot, elapsed, skewSlope } = move;
  const marks = await marker.markContracts(move);
  const greeks = await computeGreeks(marks);
  const smiles = await marker.getSmiles(spot);
  const response = await getVolResponse(context, convention, query, spot, smiles, skewSlope, chunk.signal);
  const vix = marker.vix && (await restateVixGreeks(marker.vix, convention, spot, greeks));
  // The smile and the clock do not apply to a VIX option's vol.
  const vol = vix ? marks.vol.map((value, row) => (chunk.isVix[row] ? Number.NaN : value)) : marks.vol;
  if (response) addVolResponse(greeks, vol, response, computeVolRatios(clock, chunk.expiry, elapsed));
  if (clock) {
    const { theta, vega } = greeks;
    const drifts = computeVolDrifts(clock, chunk.expiry, elapsed);
    for (let row = 0; row < vol.length; row++) if (vol[row] > 0) theta[row] += vega[row] * vol[row] * drifts[row];
  }
  // A contract that settled before the end of the roll is cash, and an exercised call is the stock less the strike.
  for (let row = 0; elapsed > 0 && row < vol.length; row++) {
    const hasSettled = chunk.kind[row] !== ContractKind.stock && getRemainingTime(elapsed, chunk.expiry[row]) > 0;
    if (hasSettled) setLinearGreeks(greeks, row, greeks.price[row], 0);
  }
  forEachEarlyExercise(chunk, move, greeks.price, (row, payoff) => setLinearGreeks(greeks, row, payoff, 1));
  return { marks, greeks, response, vix };
}
