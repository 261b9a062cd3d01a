// The density and local vol of a surface across one expiry's strikes.
import type { FittedExpiry, SurfaceFit } from '@surr/calibrate';
import type { SurfaceCurves } from '../fit-viewer.ts';

export const MAX_CURVE_POINT_COUNT = 121;
/** In ln(K / F) / (ATM vol √T). Local vol is not determined where there is almost no density. */
const DEVIATION_RANGE = [-5, 3];

/** The points are evenly spaced in ln(K / F), and rounded to keep a page small. */
export function sampleSurfaceCurves(fit: SurfaceFit, { years }: FittedExpiry, pointCount: number): SurfaceCurves {
  const totalVol = fit.getVols({ expiry: years, moneyness: 1 })[0] * Math.sqrt(years);
  const [low, high] = DEVIATION_RANGE;
  const moneyness = Array.from({ length: pointCount }, (_, i) =>
    Math.exp(totalVol * (low + ((high - low) * i) / (pointCount - 1))),
  );
  const contracts = { expiry: years, moneyness };
  const roundValues = (values: ArrayLike<number>): number[] =>
    Array.from(values, (value) => Number(value.toPrecision(6)));
  return {
    moneyness: roundValues(moneyness),
    density: roundValues(fit.getDensities(contracts)),
    localVol: roundValues(fit.getLocalVols(contracts)),
  };
}
