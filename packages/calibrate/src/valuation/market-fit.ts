import {
  broadcastColumn,
  checkAndBroadcast,
  createInputError,
  createIntervalRule,
  formatValue,
  getBroadcastLength,
  type WarningList,
} from '@surr/kernel';
import {
  checkVolContracts,
  getDiscount,
  getForward,
  type Market,
  type Product,
  type ProductOptions,
  type ProductSetting,
  type VolContracts,
} from '@surr/pricing';
import { type Book, explainMissingVixLaw, MAX_EXPIRY } from './book.ts';
import { isVixIndex } from './book-names.ts';
import type { ValuationContext } from './context.ts';
import { type FitProductPrices, getProductSetting, priceFitProducts } from './price-product.ts';
import { type Valuation, type ValueOptions, valueBook } from './value-book.ts';
import { getVarianceSwapVols, type VarianceSwaps } from './variance-swap.ts';

/** What every kind of fit saves. */
export interface MarketFitData extends WarningList {
  readonly format: 'surr-fit';
  /** The version of the file format. */
  readonly version: number;
  /** The ticker of the underlying. */
  readonly underlying: string;
  /** The spot of every valuation. */
  readonly spot: number;
  /** The unweighted RMS residual, in basis points of vol. */
  readonly rmseBp: number;
}

/**
 * A fit to one market, whether of a model or of a surface. Its enumerable fields are plain data, which `JSON.stringify`
 * saves for `loadFit`. Times are in years.
 */
export interface MarketFit extends MarketFitData {
  /** The spot, curves and cash dividends. */
  readonly market: Market;
  /** Vols, prices and Greeks. */
  value(book: Book, options?: ValueOptions): Promise<Valuation>;
  /** A product, or each of a list, under the fit's model, curves and cash dividends. Its times may be dates. */
  priceProduct<const Products extends Product | readonly Product[]>(
    products: Products,
    options?: ProductOptions,
  ): Promise<FitProductPrices<Products>>;
  /** The model, the market and the calendar of `priceProduct`, from which `buildProductSurrogate` learns. */
  getProductSetting(): ProductSetting;
  getForward(time: number): number;
  getDiscount(time: number): number;
  /** The implied vols that `value` uses. A fit that may have to simulate returns a promise. */
  getVols(contracts: Omit<VolContracts, 'curve'>): Float64Array | Promise<Float64Array>;
  /** The fair strikes of variance swaps from now, as vols, by replicating the log contract from the fit's own vols. */
  getVarianceSwapVols(
    swaps: VarianceSwaps,
    options?: {
      /** Aborts the call, which then rejects with the signal's reason. */
      readonly signal?: AbortSignal;
    },
  ): Promise<Float64Array>;
}

/** Registered, so that a fit from another copy of this package is accepted. */
const CONTEXT_KEY = 'surr.valuationContext';

/** Checks the argument of `getVols`, and returns its expiries and its ln(K / F). */
export function resolveVolContracts(contracts: VolContracts): [expiry: Float64Array, logMoneyness: Float64Array] {
  const { expiry, moneyness } = checkVolContracts(contracts);
  const count = getBroadcastLength({ expiry, moneyness });
  const expiries = checkAndBroadcast('expiry', expiry, count, createIntervalRule(0, MAX_EXPIRY));
  const logMoneyness = broadcastColumn(moneyness, count);
  for (let row = 0; row < count; row++) logMoneyness[row] = Math.log(logMoneyness[row]);
  return [expiries, logMoneyness];
}

/**
 * Adds the members of `MarketFit` to `data`, and `ownMembers`, which may replace them. They are not enumerable, so that
 * the fit prints and compares as data.
 */
export function createMarketFit<Data extends MarketFitData>(
  data: Data,
  context: ValuationContext,
  ownMembers: object = {},
): Data & MarketFit {
  const { market, surface } = context;
  const members: Omit<MarketFit, keyof MarketFitData> = {
    market,
    value: (book, options = {}) => valueBook(context, book, options),
    priceProduct: (products, options) => priceFitProducts(context, products, options),
    getProductSetting: () => getProductSetting(context),
    getForward: (time) => getForward(market, time),
    getDiscount: (time) => getDiscount(market, time),
    getVols: async (contracts) => (await surface.getLocalSmiles(...resolveVolContracts(contracts))).vol,
    getVarianceSwapVols: (swaps, options) => getVarianceSwapVols(context, swaps, options),
    ...ownMembers,
  };
  const fit = { ...data };
  for (const [key, value] of [...Object.entries(members), [Symbol.for(CONTEXT_KEY), context] as const]) {
    Object.defineProperty(fit, key, { value });
  }
  return fit as Data & MarketFit;
}

/** Whether books under the fit may hold VIX futures and options: it is of SPX, by a model with `createVarianceLaw`. */
export function canValueVix(fit: MarketFit): boolean {
  const context = getValuationContext(fit);
  return isVixIndex(context.listings) && !explainMissingVixLaw(context);
}

export function getValuationContext(fit: MarketFit, field = 'fit'): ValuationContext {
  const context = (fit as unknown as Record<symbol, ValuationContext> | undefined)?.[Symbol.for(CONTEXT_KEY)];
  if (context) return context;
  throw createInputError(
    TypeError,
    field,
    `must come from calibrateChain, calibrateSurface or loadFit, got ${formatValue(fit)}`,
  );
}
