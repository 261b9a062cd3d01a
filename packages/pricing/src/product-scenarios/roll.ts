// A model, a market and a product as they stand later, under another spot and vol. Every method prices them unchanged.

import { createInputError } from '@surr/kernel';
import type { Discretization } from '../core/integrator.ts';
import type { ModelDefinition } from '../core/model.ts';
import { listParameters } from '../core/parameters.ts';
import type { Steps } from '../core/steps.ts';
import type { ModelContext } from '../market/bump.ts';
import { getDividendValue, getForward, type Market } from '../market/market.ts';
import { integrateRate, type RateCurve } from '../market/rate-curve.ts';
import { shiftClock } from '../market/trading-clock.ts';
import { createSimulator } from '../methods/monte-carlo/integrators/simulator.ts';
import { listObservationTimes, type Terms } from '../products/terms.ts';

/** Years, or 3 s. Observations that have passed follow each other by this much, so they all see the scenario's spot. */
const MIN_INTERVAL = 1e-7;

/** Every time in `terms`, in order. */
export function listTermTimes(terms: Terms): number[] {
  return [...new Set([...listObservationTimes(terms), ...('expiry' in terms ? [terms.expiry] : [])])];
}

export function rollTerms(terms: Terms, elapsedTime: number): Terms {
  const times = new Map(
    listTermTimes(terms).map((time, i) => [time, Math.max(time - elapsedTime, (i + 1) * MIN_INTERVAL)]),
  );
  const rolled: Record<string, unknown> = { ...terms };
  for (const field of ['start', 'expiry', 'fixings', 'observations']) {
    const value = rolled[field];
    if (typeof value === 'number') rolled[field] = times.get(value);
    else if (Array.isArray(value)) rolled[field] = value.map((time) => times.get(time));
  }
  return rolled as unknown as Terms;
}

function rollRateCurve(curve: RateCurve, elapsedTime: number): RateCurve {
  const later = curve.times.filter((time) => time > elapsedTime + MIN_INTERVAL);
  const times = [elapsedTime, ...(later.length > 0 ? later : [elapsedTime + 1])];
  const integrals = times.map((time) => integrateRate(curve, time) - integrateRate(curve, elapsedTime));
  return { times: times.map((time) => time - elapsedTime), integrals };
}

/** Curves and ex-dates keep their calendar times. */
function rollMarket({ spot, interestRate, dividendYield, cashDividends }: Market, elapsedTime: number): Market {
  return {
    spot,
    interestRate: rollRateCurve(interestRate, elapsedTime),
    dividendYield: rollRateCurve(dividendYield, elapsedTime),
    cashDividends: cashDividends.flatMap(({ time, amount }) =>
      time > elapsedTime ? { time: time - elapsedTime, amount } : [],
    ),
  };
}

export function moveSpot(market: Market, spot: number): Market {
  const dividendValue = getDividendValue(market, Infinity);
  if (spot > dividendValue) return { ...market, spot };
  throw createInputError(
    RangeError,
    'spot',
    `must exceed the present value of the cash dividends, ${dividendValue}, got ${spot}`,
  );
}

/** Curves lose the steps that have ended, except their last. */
function rollParams({ model, params }: ModelContext, elapsedTime: number): unknown {
  const rolled = { ...(params as Record<string, unknown>) };
  for (const [name, { kind }] of listParameters(model)) {
    if (kind !== 'curve' || typeof rolled[name] !== 'object') continue;
    const { times, values } = rolled[name] as Steps;
    const remaining = Array.from(times, (time) => time - elapsedTime).filter((time) => time > MIN_INTERVAL);
    const knots = remaining.length > 0 ? remaining : [1];
    rolled[name] = { times: knots, values: Array.from(values).slice(-knots.length) };
  }
  return rolled;
}

/** `original` is the market in which a vol that depends on the spot was calibrated. */
function rollDiscretization(
  discretization: Discretization,
  original: Market,
  market: Market,
  elapsedTime: number,
): Discretization {
  const { clock } = discretization;
  const elapsedModelTime = clock?.getClockTime(elapsedTime) ?? elapsedTime;
  return {
    ...discretization,
    clock: clock && shiftClock(clock, elapsedTime, elapsedModelTime),
    createSchemes: (options) =>
      discretization.createSchemes({
        ...options,
        elapsedTime: (options.elapsedTime ?? 0) + elapsedModelTime,
        getLogForwardShift(time) {
          const remaining = Math.max(time - elapsedTime, 0);
          return (
            Math.log(getForward(market, remaining) / getForward(original, time)) +
            (options.getLogForwardShift?.(remaining) ?? 0)
          );
        },
      }),
  };
}

export function isVolLocal({ model, params }: ModelContext): boolean {
  return model.dynamics !== undefined && createSimulator(model, params).localVolScale !== undefined;
}

/** The model's state is unchanged, and a local vol stays fixed in the spot. */
export function rollContext(context: ModelContext, spot: number, elapsedTime: number, volScale: number): ModelContext {
  const { model } = context;
  const market = moveSpot(rollMarket(context.market, elapsedTime), spot);
  const params = rollParams(context, elapsedTime);
  if (!isVolLocal(context) && (volScale === 1 || model.scaleVol)) {
    return { model, params: volScale === 1 ? params : model.scaleVol?.(params, volScale), market };
  }
  // The parameters cannot express the scenario, so only the dynamics carry over.
  const { name, parameters } = model;
  const dynamics: ModelDefinition['dynamics'] = {
    integrator: createSimulator(model, params, volScale).integrator,
    discretize: (bumpedParams, scale) =>
      rollDiscretization(createSimulator(model, bumpedParams, volScale * scale), context.market, market, elapsedTime),
  };
  return { model: { name, parameters, dynamics }, params, market };
}
