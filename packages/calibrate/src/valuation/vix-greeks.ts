// Restates the Greeks of VIX rows, from their own futures and vols to the fit's spot and vols, so that totals add up.
import type { Convention, VolResponse } from './conventions.ts';
import { GREEK_NAMES, type GreekColumns } from './greeks.ts';
import { allocateColumns } from './result-columns.ts';
import { VIX_POINTS, type VixLevels, type VixMarker } from './vix-marks.ts';

const RELATIVE_SPOT_BUMP = 1e-3;

export interface VixGreeks {
  /** By row of the chunk: Black's Greeks in the row's own future and vol. */
  readonly own: GreekColumns;
  /** By VIX row: the derivatives of its future in the spot. */
  readonly futureResponse: VolResponse;
}

/** Central differences in the spot, which are 0 unless the convention is `model`. */
async function getResponses(
  marker: VixMarker,
  convention: Convention,
  spot: number,
): Promise<Record<keyof VixLevels, VolResponse>> {
  const [future, vol] = [0, 1].map(() => allocateColumns(['slope', 'curvature'], marker.rows.length));
  const responses = { future, vol };
  if (convention !== 'model') return responses;
  const bump = RELATIVE_SPOT_BUMP * spot;
  const [middle, down, up] = await Promise.all([spot, spot - bump, spot + bump].map(marker.getLevels));
  for (const name of ['future', 'vol'] as const) {
    for (let i = 0; i < marker.rows.length; i++) {
      responses[name].slope[i] = (up[name][i] - down[name][i]) / (2 * bump);
      responses[name].curvature[i] = (up[name][i] - 2 * middle[name][i] + down[name][i]) / (bump * bump);
    }
  }
  return responses;
}

/** Overwrites the VIX rows of `greeks`, which are Black's on the future, by the chain rule. */
export async function restateVixGreeks(
  marker: VixMarker,
  convention: Convention,
  spot: number,
  greeks: GreekColumns,
): Promise<VixGreeks> {
  const { future, vol } = await getResponses(marker, convention, spot);
  const own = allocateColumns(['price', ...GREEK_NAMES], greeks.price.length);
  for (const [i, row] of marker.rows.entries()) {
    // The future is marked with a yield equal to the rate, so the two move together.
    greeks.rho[row] += greeks.dividendRho[row];
    greeks.dividendRho[row] = 0;
    for (const name of GREEK_NAMES) own[name][row] = greeks[name][row];
    const [delta, gamma, vega] = [own.delta[row], own.gamma[row], own.vega[row]];
    // An option at the money at expiry has an infinite gamma, whose product with a slope of 0 is 0.
    const deltaSlope = gamma * future.slope[i] + own.vanna[row] * vol.slope[i] || 0;
    const vegaSlope = own.vanna[row] * future.slope[i] + own.volga[row] * vol.slope[i] || 0;
    greeks.vixDelta[row] = delta;
    greeks.vixVega[row] = vega;
    greeks.vega[row] = VIX_POINTS * delta;
    greeks.volga[row] = VIX_POINTS ** 2 * gamma;
    greeks.vanna[row] = VIX_POINTS * deltaSlope;
    greeks.delta[row] = delta * future.slope[i] + vega * vol.slope[i] || 0;
    greeks.gamma[row] =
      deltaSlope * future.slope[i] + vegaSlope * vol.slope[i] + delta * future.curvature[i] + vega * vol.curvature[i];
  }
  return { own, futureResponse: future };
}
