import type { LocalSmiles, VolSurface } from '@surr/pricing';
import type { SpotDynamics, ValuationContext } from './context.ts';

/** A surface holds up to about 3 MB. */
const MAX_CACHED_SURFACE_COUNT = 64;

/**
 * `moved` x (`fitted` / `unmoved`)^w. The method that solves a moved surface is not the fit's own, so this cancels their
 * difference in a small move. The power w falls from 1 to 0 as the move passes one deviation, where that difference,
 * which is large in far wings, no longer applies.
 */
function correctSmiles(
  [moved, fitted, unmoved]: readonly LocalSmiles[],
  expiry: Float64Array,
  logReturn: number,
): LocalSmiles {
  const [vol, slope, curvature] = [0, 1, 2].map(() => new Float64Array(expiry.length));
  const getLogSlope = (smiles: LocalSmiles, row: number): number => smiles.slope[row] / smiles.vol[row];
  const getLogCurvature = (smiles: LocalSmiles, row: number): number =>
    smiles.curvature[row] / smiles.vol[row] - getLogSlope(smiles, row) ** 2;
  for (let row = 0; row < expiry.length; row++) {
    const power = 1 / (1 + (logReturn ** 2 / (fitted.vol[row] ** 2 * expiry[row])) ** 2);
    const logSlope = getLogSlope(moved, row) + power * (getLogSlope(fitted, row) - getLogSlope(unmoved, row));
    const curvatureGap = getLogCurvature(fitted, row) - getLogCurvature(unmoved, row);
    vol[row] = moved.vol[row] * (fitted.vol[row] / unmoved.vol[row]) ** power;
    slope[row] = vol[row] * logSlope;
    curvature[row] = vol[row] * (getLogCurvature(moved, row) + power * curvatureGap + logSlope ** 2);
  }
  return { ...moved, vol, slope, curvature };
}

/** `solveSurface` gives the vols at any spot. The latest are cached, since every batch of a book asks for the same. */
export function createSpotDynamics(
  { market, surface }: Pick<ValuationContext, 'market' | 'surface'>,
  relativeBump: number,
  solveSurface: (spot: number) => VolSurface,
): SpotDynamics {
  const surfaces = new Map<number, VolSurface>();
  let unmoved: VolSurface | undefined;

  function getSurface(spot: number): VolSurface {
    if (spot === market.spot) return surface;
    unmoved ??= solveSurface(market.spot);
    const sources = [surfaces.getOrInsertComputed(spot, solveSurface), surface, unmoved];
    if (surfaces.size > MAX_CACHED_SURFACE_COUNT) surfaces.delete(surfaces.keys().next().value as number);
    return {
      async getLocalSmiles(expiry, logMoneyness, signal) {
        const smiles: LocalSmiles[] = [];
        for (const source of sources) smiles.push(await source.getLocalSmiles(expiry, logMoneyness, signal));
        return correctSmiles(smiles, expiry, Math.log(spot / market.spot));
      },
    };
  }
  return { relativeBump, getSurface };
}
