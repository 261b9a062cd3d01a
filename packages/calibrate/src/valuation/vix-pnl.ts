import type { Marks } from './marks.ts';
import type { ChunkValuation } from './value-chunk.ts';
import type { VixGreeks } from './vix-greeks.ts';

const MARKET_TERMS = ['delta', 'gamma', 'vega', 'vanna', 'volga'] as const;
type Terms = Readonly<Record<(typeof MARKET_TERMS)[number] | 'charm' | 'veta' | 'dividend' | 'vixVega', Float64Array>>;

/**
 * Regroups the P&L of VIX rows, which `terms` has as an expansion in their own futures and vols, and keeps its sum. The
 * future's move is a move in forward vol, but for the part that the convention ties to the spot. `vixVega` takes all that
 * involves the option's own vol.
 */
export function regroupVixTerms(
  terms: Terms,
  rows: readonly number[],
  { own, futureResponse }: VixGreeks,
  { marks: start, greeks }: ChunkValuation,
  end: Marks,
  spotMove: number,
): void {
  const sumMarketTerms = (row: number): number => MARKET_TERMS.reduce((sum, name) => sum + terms[name][row], 0);
  for (const [i, row] of rows.entries()) {
    const explained = sumMarketTerms(row);
    terms.dividend[row] = 0;
    if (explained === 0) continue;
    const tiedMove = (futureResponse.slope[i] + (futureResponse.curvature[i] * spotMove) / 2) * spotMove;
    const futureMove = end.riskySpot[row] - start.riskySpot[row] - tiedMove;
    terms.delta[row] = greeks.delta[row] * spotMove;
    terms.gamma[row] = (greeks.gamma[row] * spotMove * spotMove) / 2;
    terms.vega[row] = own.delta[row] * futureMove;
    terms.volga[row] = (own.gamma[row] * futureMove * futureMove) / 2;
    terms.vanna[row] = own.gamma[row] * tiedMove * futureMove;
    terms.vixVega[row] = explained - sumMarketTerms(row);
    // The cross term of time with the future is one of time with vol.
    terms.veta[row] += terms.charm[row];
    terms.charm[row] = 0;
  }
}
