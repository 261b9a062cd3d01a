import {
  checkValue,
  createIntegerRule,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireChoice,
  requireNumber,
  requireString,
  type Schema,
} from '@surr/kernel';
import {
  checkLeverageModel,
  checkParams,
  getModel,
  getSavedModel,
  LOCAL_VOL,
  type ModelDefinition,
  type ModelSource,
} from '@surr/pricing';
import { getValuationContext } from '../../valuation/market-fit.ts';
import { describeLeverageSettings, loadSurfaceEngine } from '../leverage/calibrate-leverage.ts';
import { createLeverageFit, type LeverageFields, type LeverageFit } from '../leverage/leverage-fit.ts';
import { checkAgreement } from './consistency.ts';
import { loadSurface } from './load-surface.ts';
import { requireOpenObject } from './schema.ts';

/** In years. */
const ROUNDING = 1e-9;

function createLeverageSchema(): Schema {
  const errors = { rmseBp: requireNumber(nonNegative), noiseBp: requireNumber(nonNegative) };
  const expiries = requireArray(requireOpenObject({ years: requireNumber(positive), ...errors }));
  return requireOpenObject({
    model: requireString(),
    params: requireOpenObject({}),
    ...describeLeverageSettings(),
    particleCount: requireNumber(createIntegerRule(1)),
    stopReason: optional(requireChoice(['cancelled'])),
    check: requireOpenObject({ ...errors, expiries }),
  });
}

/** `source` is the caller's model, if any. No particle is simulated. */
export async function loadLeverage(saved: object, source?: ModelSource): Promise<LeverageFit> {
  checkValue('fit', saved, createLeverageSchema());
  const {
    model: name,
    params,
    mixing,
    horizon,
    particleCount,
    stopReason,
    check,
    leverage: table,
    ...surfaceFields
  } = saved as LeverageFields;
  const surface = loadSurface({ ...surfaceFields, model: LOCAL_VOL });
  const model = getModel(getSavedModel(name, source)) as ModelDefinition;
  checkLeverageModel(model);
  checkParams(model, params);
  const engine = await loadSurfaceEngine(surface, model, params, mixing);
  const leverage = engine.readTable('fit.leverage', table);
  const lastTime = getValuationContext(surface).surface.clock?.getCalendarTime(
    leverage.times[leverage.times.length - 1],
  );
  checkAgreement(Math.abs(Number(lastTime) - horizon) < ROUNDING, 'horizon', "the leverage's times");
  const { warnings, warningDetails } = surface;
  const fields = { model: name, params, mixing, horizon, particleCount, check, leverage, warnings, warningDetails };
  return createLeverageFit(surface, { ...fields, ...(stopReason && { stopReason }) }, engine);
}
