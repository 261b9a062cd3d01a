// Every model can scale the spot's vol, but a vega is per unit of implied vol. So the derivative in that scale is divided by
// that of the at-the-money implied vol at the product's maturity, and an at-the-money European has Black's vega.
import { createAtmCall, getAtmCallVega } from '../market/atm-call.ts';
import { addEstimates, type Estimate } from '../market/bump.ts';
import { listObservationTimes, type Terms } from '../products/terms.ts';
import type { PricingRequest, ProductMethod, ProductSetting, UnitValue } from './types.ts';
import { valueTerms } from './value-terms.ts';

/** The ratio of two derivatives needs no more than this. */
const TOLERANCE = 1e-3;

/** By expiry, the derivative of the at-the-money implied vol in the scale of the spot's vol. NaN if there is none. */
export async function measureVolSlopes(
  { model, params, market }: ProductSetting,
  expiries: readonly number[],
  request: PricingRequest,
): Promise<Map<number, Estimate>> {
  const calls = expiries.map((expiry) => createAtmCall(market, expiry));
  // A formula cannot scale the vol without `scaleVol`, and the other methods can.
  const scalingMethod: ProductMethod = model.createSpotDiffusion ? 'finiteDifference' : 'monteCarlo';
  const callRequest = {
    ...request,
    tolerance: TOLERANCE,
    method: model.scaleVol ? undefined : scalingMethod,
    spots: [],
    onProgress: undefined,
    greeks: 'volScale' as const,
  };
  const callValues = await valueTerms({ model, params, market }, calls, callRequest);
  return new Map(
    calls.map(({ expiry }, i): [number, Estimate] => {
      const { price, sensitivities } = callValues[i];
      const blackVega = getAtmCallVega(market, expiry, price);
      const { value = NaN, stdError = NaN } = sensitivities.volScale ?? {};
      return [expiry, { value: value / blackVega, stdError: stdError / blackVega }];
    }),
  );
}

/** Replaces each value's `volScale` by `vega`. Monte Carlo gives `vega` itself, from its own paths. */
export async function addVegas(
  setting: ProductSetting,
  book: readonly Terms[],
  values: readonly UnitValue[],
  request: PricingRequest,
): Promise<UnitValue[]> {
  const getMaturity = (index: number): number => listObservationTimes(book[index]).at(-1) as number;
  const maturities = [...new Set(values.flatMap((value, i) => (value.sensitivities.volScale ? getMaturity(i) : [])))];
  const volSlopes = await measureVolSlopes(setting, maturities, request);
  return values.map((unitValue, i) => {
    const { volScale, ...sensitivities } = unitValue.sensitivities;
    const volSlope = volScale && volSlopes.get(getMaturity(i));
    if (!volSlope || !(volSlope.value > 0)) return { ...unitValue, sensitivities };
    const value = volScale.value / volSlope.value;
    const stdError = Math.hypot(volScale.stdError, value * volSlope.stdError) / volSlope.value;
    return {
      ...unitValue,
      sensitivities: { ...sensitivities, vega: addEstimates(sensitivities.vega, { value, stdError }) },
    };
  });
}
