import {
  checkFields,
  createInputError,
  createIntegerRule,
  createIntervalRule,
  createPacer,
  type FieldSchemas,
  isInputError,
  optional,
  positive,
  requireBoolean,
  requireChoice,
  requireFunction,
  requireNumber,
  requireNumberArray,
  requireSignal,
} from '@surr/kernel';
import { listParameterMoves } from '../core/parameter-moves.ts';
import { checkParams } from '../core/parameters.ts';
import type { Estimate } from '../market/bump.ts';
import { getDiscount, getDividendValue, type Market } from '../market/market.ts';
import { getInstantaneousRate } from '../market/rate-curve.ts';
import type { CashFlow, Remainder } from '../products/fields.ts';
import { type Product, resolveProduct } from '../products/product.ts';
import { listObservationTimes } from '../products/terms.ts';
import { getMaxError } from './methods.ts';
import { findOutcomes } from './outcomes.ts';
import {
  PRODUCT_METHODS,
  type PricingRequest,
  type ProductGreeks,
  type ProductOptions,
  type ProductPrice,
  type ProductSetting,
  type Sensitivities,
  SPOT_GREEK_NAMES,
  type UnitValue,
} from './types.ts';
import { valueTerms } from './value-terms.ts';
import { addVegas } from './vega.ts';

/** One result for a product, and a list for a list. */
export type ProductPrices<Products> = Products extends readonly unknown[] ? ProductPrice[] : ProductPrice;

const MAX_PRODUCT_COUNT = 100_000;
const MAX_SPOT_COUNT = 200;
const EXACT_ZERO: Estimate = { value: 0, stdError: 0 };

function describeOptions(): FieldSchemas<ProductOptions> {
  return {
    tolerance: optional(requireNumber(createIntervalRule(1e-12, 0.1))),
    seed: optional(requireNumber(createIntegerRule(0))),
    greeks: optional(requireBoolean()),
    method: optional(requireChoice(PRODUCT_METHODS)),
    spots: optional(requireNumberArray(positive)),
    outcomes: optional(requireBoolean()),
    device: optional(requireChoice(['cpu', 'webgpu'])),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

export function createRequest(options: ProductOptions, market: Market): PricingRequest {
  const {
    tolerance = 1e-4,
    seed = 0,
    greeks = false,
    device = 'cpu',
  } = checkFields('options', options, describeOptions);
  const { method, spots = [], signal, onProgress } = options;
  if (spots.length > MAX_SPOT_COUNT) {
    throw createInputError(RangeError, 'spots', `must have at most ${MAX_SPOT_COUNT} values, got ${spots.length}`);
  }
  const dividendValue = getDividendValue(market, Infinity);
  const index = Array.from(spots).findIndex((spot) => spot <= dividendValue);
  if (index >= 0) {
    const reason = `must exceed the present value of the cash dividends, ${dividendValue}, got ${spots[index]}`;
    throw createInputError(RangeError, 'spots', reason, index);
  }
  const reportProgress = onProgress && ((fraction: number): void => onProgress({ fraction }));
  const pause = createPacer(signal);
  return {
    tolerance,
    seed,
    greeks,
    device,
    method,
    spots: Array.from(spots),
    signal,
    onProgress: reportProgress,
    pause,
  };
}

/** In a list, an error's field starts with `products` and the product's index. */
export function resolveListedProduct(setting: ProductSetting, product: Product, index?: number): Remainder {
  try {
    const underlying = typeof product?.underlying === 'string' ? product.underlying : undefined;
    return resolveProduct(product, { spot: setting.market.spot, convertDate: setting.getCalendar?.(underlying) });
  } catch (error) {
    if (index === undefined || !isInputError(error)) throw error;
    const field = `products[${index}]${error.field === 'product' ? '' : `.${error.field}`}`;
    throw createInputError(error instanceof TypeError ? TypeError : RangeError, field, error.reason, error.index);
  }
}

/** The value of a product that has no uncertain payment, before its cash flows. */
function createZeroValue({ model, params }: ProductSetting, { spots }: PricingRequest): UnitValue {
  const names = [...SPOT_GREEK_NAMES, ...listParameterMoves(model, params).map(({ name }) => `slopes.${name}`)];
  const sensitivities = Object.fromEntries(names.map((name) => [name, EXACT_ZERO]));
  return { price: 0, stdError: 0, bias: 0, method: 'known', sensitivities, spotChanges: spots.map(() => EXACT_ZERO) };
}

function addCashFlows(value: UnitValue, cashFlows: readonly CashFlow[], market: Market): UnitValue {
  let [presentValue, rho] = [0, 0];
  for (const { time, amount } of cashFlows) {
    presentValue += amount * getDiscount(market, time);
    rho -= time * amount * getDiscount(market, time);
  }
  const changes: Record<string, number> = { rho, theta: getInstantaneousRate(market.interestRate, 0) * presentValue };
  const sensitivities = Object.entries(value.sensitivities).map(([name, estimate]) => [
    name,
    { ...estimate, value: estimate.value + (changes[name] ?? 0) },
  ]);
  return { ...value, price: value.price + presentValue, sensitivities: Object.fromEntries(sensitivities) };
}

function collectGreeks(sensitivities: Sensitivities, read: (estimate: Estimate) => number): ProductGreeks {
  const greeks = SPOT_GREEK_NAMES.flatMap((name) => (sensitivities[name] ? [[name, read(sensitivities[name])]] : []));
  const slopes = Object.entries(sensitivities).flatMap(([name, estimate]) =>
    name.startsWith('slopes.') ? [[name.slice('slopes.'.length), read(estimate)]] : [],
  );
  return { ...Object.fromEntries(greeks), slopes: Object.fromEntries(slopes) };
}

function scaleValue(
  { id, notional = 1 }: Product,
  value: UnitValue,
  request: PricingRequest,
): Omit<ProductPrice, 'converged' | 'years'> {
  // Adding 0 turns -0 into 0.
  const scale = (amount: number): number => notional * amount + 0;
  const scaleError = (error: number): number => Math.abs(notional) * error;
  const { spots } = request;
  return {
    ...(id !== undefined && { id }),
    price: scale(value.price),
    stdError: scaleError(value.stdError),
    bias: scaleError(value.bias),
    method: value.method,
    ...(request.greeks && {
      greeks: collectGreeks(value.sensitivities, (estimate) => scale(estimate.value)),
      greekStdErrors: collectGreeks(value.sensitivities, (estimate) => scaleError(estimate.stdError)),
    }),
    ...(spots.length > 0 && {
      profile: {
        spots,
        prices: value.spotChanges.map((change) => scale(value.price + change.value)),
        stdErrors: value.spotChanges.map((change) => scaleError(change.stdError)),
      },
    }),
  };
}

/** `priceProduct` in a setting that a fit has built. Every product is checked before any is priced. */
export async function priceProductsIn<const Products extends Product | readonly Product[]>(
  setting: ProductSetting,
  products: Products,
  options: ProductOptions = {},
): Promise<ProductPrices<Products>> {
  const { market } = setting;
  checkParams(setting.model, setting.params);
  const request = createRequest(options, market);
  const isList = Array.isArray(products);
  const list: readonly Product[] = isList ? products : [products as Product];
  if (list.length > MAX_PRODUCT_COUNT) {
    throw createInputError(
      RangeError,
      'products',
      `must have at most ${MAX_PRODUCT_COUNT} elements, got ${list.length}`,
    );
  }
  const remainders: Remainder[] = [];
  for (const [index, product] of list.entries()) {
    remainders.push(resolveListedProduct(setting, product, isList ? index : undefined));
    await request.pause();
  }
  const book = remainders.flatMap(({ terms }) => terms ?? []);
  const unscaled = await valueTerms(setting, book, request);
  const values = (request.greeks ? await addVegas(setting, book, unscaled, request) : unscaled).values();

  const results: ProductPrice[] = [];
  for (const [index, { terms, cashFlows }] of remainders.entries()) {
    const value = terms ? (values.next().value as UnitValue) : createZeroValue(setting, request);
    const converged =
      !terms || Math.hypot(value.stdError, value.bias) <= getMaxError(terms, market.spot, request.tolerance);
    const result = scaleValue(list[index], addCashFlows(value, cashFlows, market), request);
    const years = (terms && listObservationTimes(terms).at(-1)) ?? 0;
    const outcomes = options.outcomes && (terms ? await findOutcomes(setting, terms, value, request) : []);
    results.push({ ...result, converged, years, ...(outcomes && { outcomes }) });
    await request.pause();
  }
  return (isList ? results : results[0]) as ProductPrices<Products>;
}
