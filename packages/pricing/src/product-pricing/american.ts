// An American option as its European plus the premium of early exercise, which regression finds.
import { addEstimates, type ModelContext } from '../market/bump.ts';
import type { Market } from '../market/market.ts';
import { getInstantaneousRate, type RateCurve } from '../market/rate-curve.ts';
import { createTimeline, listExDates } from '../market/timeline.ts';
import type { Option } from '../methods/regression/exercise-dates.ts';
import { hasLocalVol, moveLocalVolModel } from '../methods/regression/moved-model.ts';
import { simulatePremium } from '../methods/regression/premium.ts';
import { planBumps, SIMULATION_BUMPS } from './differences.ts';
import { getMaxError } from './methods.ts';
import type { PricingRequest, UnitValue } from './types.ts';

/** Values a European under `context`. */
export type EuropeanPricer = (context: ModelContext, request: PricingRequest) => Promise<UnitValue>;

/** Of the tolerance. The rest is the premium's. */
const EUROPEAN_SHARE = 0.5;
/** A profile takes a regression for each spot, so it is no finer than this. */
const PROFILE_TOLERANCE = 1e-3;

/** Whether holding gains at all times: a call's strike earns interest and its share pays nothing, or the reverse for a put. */
export function isNeverExercisedEarly({ sign, expiry, paymentLag }: Option, market: Market): boolean {
  const hasSign = (curve: RateCurve, expectedSign: number): boolean =>
    [...curve.times.filter((time) => time < expiry + paymentLag), expiry + paymentLag].every(
      (time) => expectedSign * getInstantaneousRate(curve, time) >= -1e-12,
    );
  const hasDrop = listExDates(market, expiry).length > 0;
  return hasSign(market.interestRate, sign) && hasSign(market.dividendYield, -sign) && !(sign > 0 && hasDrop);
}

/** A model of plain dynamics scales its vol through a wrapper, with the factor as one more parameter. */
function addVolScaling(context: ModelContext): ModelContext {
  const { model } = context;
  const { dynamics } = model;
  if (model.scaleVol || !dynamics || !('getVariance' in dynamics)) return context;
  const factors = new WeakMap<object, number>();
  const scaleVol = (params: unknown, factor: number): unknown => {
    const copy = { ...(params as object) };
    factors.set(copy, factor);
    return copy;
  };
  const getVariance: typeof dynamics.getVariance = (params, state, time) =>
    (factors.get(params as object) ?? 1) ** 2 * dynamics.getVariance(params, state, time);
  return { ...context, model: { ...model, scaleVol, dynamics: { ...dynamics, getVariance } } };
}

async function valueAtSpot(
  context: ModelContext,
  option: Option,
  request: PricingRequest,
  valueEuropean: EuropeanPricer,
): Promise<UnitValue> {
  const { market } = context;
  const scalable = addVolScaling(context);
  const canScaleVol = Boolean(scalable.model.scaleVol) || hasLocalVol(context);
  const { bumps, summarize } = planBumps(scalable, option, request, SIMULATION_BUMPS, canScaleVol);
  const maxError = getMaxError(option, market.spot, request.tolerance);
  const premium = summarize(await simulatePremium(scalable, option, bumps, { ...request, maxError }));
  const european = await valueEuropean(context, { ...request, tolerance: EUROPEAN_SHARE * request.tolerance });
  // A simulated European has `vega` where the premium has `volScale`. `addVegas` sums the two.
  const names = Object.keys(european.sensitivities);
  if (european.sensitivities.vega && premium.sensitivities.volScale) names.push('volScale');
  const price = european.price + Math.max(premium.price, 0);
  const stdError = Math.hypot(european.stdError, premium.stdError);
  const common = { bias: Math.hypot(european.bias, premium.bias), method: 'regression', spotChanges: [] } as const;
  const delta = option.sign * createTimeline(market).getDiscount(option.paymentLag);
  const exerciseValue = delta * (market.spot - option.strike);
  const isHeld = price > exerciseValue;
  const getExerciseGreek = (name: string): number =>
    name === 'delta' ? delta : name === 'rho' ? -option.paymentLag * exerciseValue : 0;
  const sensitivities = names.map((name) => [
    name,
    isHeld
      ? addEstimates(european.sensitivities[name], premium.sensitivities[name])
      : { value: getExerciseGreek(name), stdError: 0 },
  ]);
  return {
    ...common,
    price: isHeld ? price : exerciseValue,
    stdError,
    sensitivities: Object.fromEntries(sensitivities),
  };
}

/** A policy holds only near the spot at which it was fitted, so each of the request's `spots` has its own. */
export async function valueByRegression(
  context: ModelContext,
  option: Option,
  request: PricingRequest,
  valueEuropean: EuropeanPricer,
): Promise<UnitValue> {
  const { params, market } = context;
  const base = await valueAtSpot(context, option, { ...request, spots: [] }, valueEuropean);
  const looseRequest = {
    ...request,
    spots: [],
    greeks: false,
    tolerance: Math.max(request.tolerance, PROFILE_TOLERANCE),
  };
  const values: UnitValue[] = [];
  for (const spot of request.spots.length > 0 ? [market.spot, ...request.spots] : []) {
    const moved = { market: { ...market, spot } };
    values.push(
      await valueAtSpot(
        { model: moveLocalVolModel(context, moved), params, ...moved },
        option,
        looseRequest,
        valueEuropean,
      ),
    );
  }
  const spotChanges = values.slice(1).map(({ price, stdError }) => ({ value: price - values[0].price, stdError }));
  return { ...base, spotChanges };
}
