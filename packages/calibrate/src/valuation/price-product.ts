// Products under a fit: its dates, and its own vols for Europeans.
import { createInputError, isInputError, listWarnings } from '@surr/kernel';
import {
  type EuropeanMark,
  type EuropeanTerms,
  type Product,
  type ProductOptions,
  type ProductPrice,
  type ProductSetting,
  priceProductsIn,
} from '@surr/pricing';
import { createNameResolver } from './book-names.ts';
import { getCalendar, type Listings } from './calendar.ts';
import type { ValuationContext } from './context.ts';
import type { Convention } from './conventions.ts';
import { type RiskResult, valueBook } from './value-book.ts';

/** Its warnings are the fit's, and its `convention` is the one under which `fit.value` gives a European these Greeks. */
export interface FitProductPrice extends ProductPrice, RiskResult {
  /** Whether the last observation lies beyond the fitted expiries. */
  readonly extrapolated: boolean;
  /** The fit's residual. */
  readonly rmseBp: number;
}

/** One result for a product, and a list for a list. */
export type FitProductPrices<Products> = Products extends readonly unknown[] ? FitProductPrice[] : FitProductPrice;

function createProductCalendar(listings: Listings): Required<ProductSetting>['getCalendar'] {
  const calendar = getCalendar(listings);
  return (underlying) => {
    const { seriesRoot } = createNameResolver(listings, { underlying })(0, false);
    return (date, field, index) => {
      try {
        return calendar(date, seriesRoot);
      } catch (error) {
        throw isInputError(error) ? createInputError(RangeError, field, error.reason, index) : error;
      }
    };
  };
}

async function markEuropeans(
  context: ValuationContext,
  convention: Convention,
  options: readonly EuropeanTerms[],
  signal?: AbortSignal,
): Promise<EuropeanMark[]> {
  const book = {
    type: options.map(({ sign }) => (sign > 0 ? 'call' : 'put')),
    strike: options.map(({ strike }) => strike),
    expiry: options.map(({ expiry }) => expiry),
    exercise: 'european',
  } as const;
  const { price, delta, gamma, vega, theta, rho, volStdError } = await valueBook(context, book, { convention, signal });
  return options.map((_, row) => ({
    price: price[row],
    stdError: vega[row] * volStdError[row] || 0,
    ...(!context.simulatesEuropeanGreeks && {
      greeks: { delta: delta[row], gamma: gamma[row], vega: vega[row], theta: theta[row], rho: rho[row] },
    }),
  }));
}

/** The fit's model, market and dates. */
export function getProductSetting({ productModel, market, listings }: ValuationContext): ProductSetting {
  if (!productModel) {
    throw createInputError(
      TypeError,
      'fit',
      "must be of a ModelDefinition to price products, and its engine's has none",
    );
  }
  return { ...productModel, market, getCalendar: createProductCalendar(listings) };
}

export async function priceFitProducts<const Products extends Product | readonly Product[]>(
  context: ValuationContext,
  products: Products,
  options?: ProductOptions,
): Promise<FitProductPrices<Products>> {
  const { rmseBp } = context;
  const modelSetting = getProductSetting(context);
  // A product's delta holds a model's parameters fixed, or a local vol, which has none, fixed in the spot.
  const convention = Object.keys(modelSetting.model.parameters).length > 0 ? 'stickyMoneyness' : 'model';
  const setting: ProductSetting = {
    ...modelSetting,
    markEuropeans: (europeans, signal) => markEuropeans(context, convention, europeans, signal),
  };
  const warnings = listWarnings(context.warningDetails);
  const addFitFields = (result: ProductPrice): FitProductPrice => {
    const extrapolated = result.years > 0 && context.isExtrapolated(result.years, 0);
    return { ...result, extrapolated, convention, rmseBp, ...warnings };
  };
  const results: ProductPrice | ProductPrice[] = await priceProductsIn(setting, products, options);
  return (Array.isArray(results) ? results.map(addFitFields) : addFitFields(results)) as FitProductPrices<Products>;
}
