// A model in a market, as `priceProduct` and `simulatePaths` take it.
import {
  acceptAny,
  checkFields,
  createInputError,
  type FieldSchemas,
  finite,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireFields,
  requireNumber,
  requireNumberArray,
  selectSchema,
} from '@surr/kernel';
import { getModel, type ModelSource, type ParamsOf } from './catalog.ts';
import type { CashDividendOptions } from './core/contract-columns.ts';
import type { ModelDefinition } from './core/model.ts';
import type { ModelContext } from './market/bump.ts';
import { getDividendValue, type Market } from './market/market.ts';
import type { RateCurve } from './market/rate-curve.ts';

/** `rate` and the `dividend` yield are continuously compounded, and 0 by default. */
export interface FlatMarket extends CashDividendOptions {
  /** Today's price of the underlying. */
  readonly spot: number;
  /** The continuously compounded interest rate, as a decimal. 0 by default. */
  readonly rate?: number;
  /** The continuously compounded dividend yield, as a decimal. 0 by default. */
  readonly dividend?: number;
}

export interface PricingContext<Source extends ModelSource> {
  /** A name from the catalog, or a model's definition. */
  readonly model: Source;
  /** The model's parameters. */
  readonly params: ParamsOf<Source>;
  /** A spot with flat rates, or a market with curves. */
  readonly market: FlatMarket | Market;
}

function describeContext(): FieldSchemas<PricingContext<ModelSource>> {
  const [spot, rate] = [requireNumber(positive), optional(requireNumber(finite))];
  const curve = requireFields({ times: requireNumberArray(nonNegative), integrals: requireNumberArray(finite) });
  const cashDividends = requireArray(
    requireFields({ time: requireNumber(positive), amount: requireNumber(nonNegative) }),
  );
  const curved = requireFields<Market>({ spot, interestRate: curve, dividendYield: curve, cashDividends });
  const flat = requireFields<FlatMarket>({ spot, rate, dividend: rate, cashDividends: optional(cashDividends) });
  return {
    model: acceptAny(),
    params: acceptAny(),
    market: selectSchema((market) => ('interestRate' in Object(market) ? curved : flat)),
  };
}

function checkCurve(field: string, curve: RateCurve): RateCurve {
  const { times, integrals } = curve;
  const isIncreasing = times.length > 1 && times.every((time, i) => (i === 0 ? time === 0 : time > times[i - 1]));
  if (isIncreasing && integrals.length === times.length && integrals[0] === 0) return curve;
  throw createInputError(RangeError, field, 'must have increasing times from 0, and an integral from 0 for each');
}

function resolveMarket(input: FlatMarket | Market): Market {
  const createFlatCurve = (rate = 0): RateCurve => ({ times: [0, 1], integrals: [0, rate] });
  const isCurved = 'interestRate' in input;
  const market: Market = {
    spot: input.spot,
    interestRate: isCurved ? checkCurve('market.interestRate', input.interestRate) : createFlatCurve(input.rate),
    dividendYield: isCurved ? checkCurve('market.dividendYield', input.dividendYield) : createFlatCurve(input.dividend),
    cashDividends: input.cashDividends?.toSorted((a, b) => a.time - b.time) ?? [],
  };
  const dividendValue = getDividendValue(market, Infinity);
  if (dividendValue < market.spot) return market;
  const reason = `must have a present value below the spot, ${market.spot}, got ${dividendValue}`;
  throw createInputError(RangeError, 'market.cashDividends', reason);
}

/** The methods check the parameters. */
export function resolveContext(context: PricingContext<ModelSource>): ModelContext {
  const { model, params, market } = checkFields('context', context, describeContext);
  return { model: getModel(model) as ModelDefinition, params, market: resolveMarket(market) };
}
