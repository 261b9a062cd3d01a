// Prices options under any model, by the best method that its capabilities allow.
import {
  acceptAny,
  checkFields,
  checkValue,
  createInputError,
  type FieldSchemas,
  getBroadcastLength,
  optional,
  requireBoolean,
  requireNumberArray,
} from '@surr/kernel';
import { getModel, type ModelSource, type ParamsOf } from './catalog.ts';
import {
  type CashDividendOptions,
  type ContractColumns,
  checkContracts,
  describeCashDividendOptions,
} from './core/contract-columns.ts';
import type { ModelDefinition } from './core/model.ts';
import { checkParams, createRangeRule, listParameters } from './core/parameters.ts';
import { getCosGreekArrays, getCosPrices } from './methods/cos/prices.ts';
import { getFactorVols } from './methods/factor-pde/vols.ts';
import { getMonteCarloPrices } from './methods/monte-carlo/prices.ts';
import type { MonteCarloOptions } from './methods/monte-carlo/vols.ts';

/** A model with its parameters, and those options that its `PricingMethod` lists. */
export interface PricingModel<Source extends ModelSource = ModelSource>
  extends CashDividendOptions,
    Omit<MonteCarloOptions, 'paths' | 'maxWork'> {
  /** A name from the catalog, or a model's definition. */
  readonly model: Source;
  /**
   * The model's parameters. Required, unless a closed form takes them as columns of the contracts, as Black-Scholes
   * takes `vol`.
   */
  readonly params?: ParamsOf<Source>;
  /** Adds the Greeks to the result. False by default. */
  readonly greeks?: boolean;
}

/** A `price` column, and the method's others. A NaN stands for no value. */
export type PricedContracts = Readonly<Record<string, ArrayLike<number | string>>>;

export interface PricingMethod {
  /** The method that the model's capabilities select. */
  readonly name: 'closedForm' | 'cos' | 'monteCarlo';
  /** The fields of `PricingModel` that it takes, besides `model` and `params`. */
  readonly optionNames: readonly string[];
}

/** How `priceContracts` prices under `model`, or undefined if the model has no capability that prices options on a spot. */
export function getPricingMethod({
  closedForm,
  characteristicFunction,
  dynamics,
}: ModelDefinition): PricingMethod | undefined {
  if (closedForm) {
    const { getGreeks, supportsCashDividends } = closedForm;
    const optionNames = [getGreeks ? ['greeks'] : [], supportsCashDividends ? ['cashDividends'] : []].flat();
    return { name: 'closedForm', optionNames };
  }
  if (characteristicFunction) return { name: 'cos', optionNames: ['greeks'] };
  return dynamics && { name: 'monteCarlo', optionNames: ['tolerance', 'seed', 'device', 'signal', 'onProgress'] };
}

/** The methods check the values of the fields that are passed on to them. */
function describePricing(): FieldSchemas<PricingModel> {
  const [model, params, tolerance, seed, device, signal, onProgress] = Array.from({ length: 7 }, acceptAny);
  const greeks = optional(requireBoolean());
  return { model, params, greeks, tolerance, seed, device, signal, onProgress, ...describeCashDividendOptions() };
}

/** By a closed form if the model has one, else by the COS method, else by Monte Carlo. */
export async function priceContracts<Source extends ModelSource>(
  contracts: ContractColumns | ContractColumns<'vol'>,
  pricing: PricingModel<Source>,
): Promise<PricedContracts> {
  const model = getModel(pricing?.model) as ModelDefinition;
  const method = getPricingMethod(model);
  if (!method) {
    const reason = `must have a closed form, a characteristic function or dynamics, and ${model.name} has none`;
    throw createInputError(RangeError, 'model', reason);
  }
  const fields = checkContracts(contracts);
  const {
    model: _,
    params,
    greeks,
    cashDividends,
    ...simulation
  } = checkFields<PricingModel>('pricing', pricing, describePricing);
  for (const [name, value] of Object.entries({ greeks, cashDividends, ...simulation })) {
    if (value === undefined || method.optionNames.includes(name)) continue;
    throw createInputError(TypeError, name, `is not supported by the ${model.name} model`);
  }
  const { exercise } = contracts;
  const { closedForm } = model;
  const americanIndex = closedForm?.supportsAmerican ? -1 : (exercise?.indexOf('american') ?? -1);
  if (americanIndex >= 0) {
    const reason = `is american, which the ${model.name} model cannot price`;
    throw createInputError(RangeError, 'exercise', reason, americanIndex);
  }
  if (closedForm) {
    const columns = { ...fields, exercise, ...getParameterColumns(model, contracts, params) };
    return (
      (greeks && closedForm.getGreeks?.(columns, cashDividends)) || {
        price: closedForm.getPrices(columns, cashDividends),
      }
    );
  }
  if (method.name === 'monteCarlo') {
    return getMonteCarloPrices((smiles) => getFactorVols(model, params, smiles, simulation), fields, simulation);
  }
  return greeks ? getCosGreekArrays(model, params, fields) : { price: getCosPrices(model, params, fields) };
}

/** Each parameter comes from `params` or from a column of the contracts, and never from both. */
function getParameterColumns(
  model: ModelDefinition,
  contracts: ContractColumns,
  params: unknown,
): Record<string, Float64Array> {
  const values = params === undefined ? undefined : (checkParams(model, params) as Record<string, number>);
  const entries = listParameters(model).map(([name, { range }]) => {
    const column: unknown = Reflect.get(contracts, name);
    if (values && column !== undefined)
      throw createInputError(TypeError, name, 'is given both as a column and in params');
    if (values) return [name, new Float64Array(contracts.type.length).fill(values[name])];
    const checked = checkValue(name, column as Float64Array, requireNumberArray(createRangeRule(range)));
    getBroadcastLength({ type: contracts.type, [name]: checked });
    return [name, checked];
  });
  return Object.fromEntries(entries);
}
