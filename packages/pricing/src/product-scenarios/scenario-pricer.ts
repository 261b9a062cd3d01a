// One product under one model, in any scenario: all that a learned pricer needs of the engine.
import { createInputError } from '@surr/kernel';
import type { ModelSource } from '../catalog.ts';
import { checkParams } from '../core/parameters.ts';
import type { ModelContext } from '../market/bump.ts';
import { getDiscount } from '../market/market.ts';
import { listExDates } from '../market/timeline.ts';
import { type PathBlock, priceOnPathBlock } from '../methods/monte-carlo/products/path-blocks.ts';
import { simulateProducts } from '../methods/monte-carlo/products/simulate-products.ts';
import type { SimulatedTerms } from '../methods/monte-carlo/products/types.ts';
import { type PricingContext, resolveContext } from '../pricing-context.ts';
import { getMaxError } from '../product-pricing/methods.ts';
import { createRequest, resolveListedProduct } from '../product-pricing/price-products.ts';
import type { ProductOptions, ProductSetting } from '../product-pricing/types.ts';
import { valueTerms } from '../product-pricing/value-terms.ts';
import { measureVolSlopes } from '../product-pricing/vega.ts';
import { isAtOrBeyond } from '../products/barrier.ts';
import type { Product } from '../products/product.ts';
import type { Terms } from '../products/terms.ts';
import { describeContext, describeProduct } from './identity.ts';
import { listValueLevels, type ValueLevel } from './levels.ts';
import { isVolLocal, listTermTimes, moveSpot, rollContext, rollTerms } from './roll.ts';

/** A fit, whose enumerable fields are plain data, or a model in a market. */
export type ProductSource = { getProductSetting(): ProductSetting } | PricingContext<ModelSource>;

/** What is fixed today stays fixed. The observations up to `time` are made at `spot`, and what they pay counts in the value. */
export interface ProductScenario {
  /** The spot in the scenario. */
  readonly spot: number;
  /** Years that pass, with the model's state unchanged. */
  readonly time: number;
  /** Multiplies the spot's instantaneous vol at all times. */
  readonly volScale: number;
  /** New values for numeric fields of the product, and for numeric parameters of the model. */
  readonly overrides: Readonly<Record<string, number>>;
}

/** For the whole notional. `delta` and `gamma` are there if `greeks` was set. */
export interface ScenarioPrice {
  /** The present value of the whole notional. */
  readonly price: number;
  /** The standard error of the estimate. It is 0 if nothing was simulated. */
  readonly stdError: number;
  /** The derivative of the price in the spot. */
  readonly delta?: number;
  /** The derivative of delta in the spot. */
  readonly gamma?: number;
}

/** Noisy prices on one time grid. */
export interface ScenarioSampler {
  /** The variance of a price times its path count, roughly, over the square of `scale`. 0 if the prices are not simulated. */
  readonly pathVariance: number;
  /** The time steps of one path. */
  readonly stepCount: number;
  /** For each of `spots`, which replace the scenario's, the price in each replicate. */
  samplePrices(scenario: ProductScenario, spots: readonly number[], block: PathBlock): Promise<number[][]>;
}

type SamplerOptions = Required<Pick<ProductOptions, 'tolerance' | 'seed'>> & Pick<ProductOptions, 'signal'>;

/** Fields that set a date, the size or the past, in which a value is not learned. */
const FIXED_FIELDS = ['expiry', 'start', 'payment', 'notional', 'missedCoupons'];

export class ScenarioPricer {
  /** Today's. */
  readonly spot: number;
  /** The amount of which a tolerance is a share: the notional, times the spot unless the product pays returns. */
  readonly scale: number;
  /** Years to each time of the product that remains. */
  readonly times: readonly number[];
  /** Years to each cash dividend within those. */
  readonly exDates: readonly number[];
  /** Whether one simulation prices many spots. */
  readonly sharesPaths: boolean;
  /** Whether the payoff runs as JavaScript. */
  readonly isCustom: boolean;
  private readonly source: ProductSource;
  private readonly setting: ProductSetting;
  private readonly product: Product;
  private readonly terms: Terms;

  /** @internal */
  constructor(source: ProductSource, product: Product) {
    this.source = source;
    this.setting =
      'getProductSetting' in Object(source)
        ? (source as { getProductSetting(): ProductSetting }).getProductSetting()
        : resolveContext(source as PricingContext<ModelSource>);
    checkParams(this.setting.model, this.setting.params);
    const { terms } = resolveListedProduct(this.setting, product);
    if (!terms) throw createInputError(RangeError, 'product', 'must have a payment that is still uncertain');
    if (product.notional === 0) throw createInputError(RangeError, 'notional', 'must not be 0');
    // A copy, since the caller may change the product later.
    this.product = product.kind === 'custom' ? { ...product } : structuredClone(product);
    this.terms = terms;
    this.spot = this.setting.market.spot;
    this.scale = Math.abs(product.notional ?? 1) * getMaxError(terms, this.spot, 1);
    this.times = listTermTimes(terms);
    this.exDates = listExDates(this.setting.market, this.times[this.times.length - 1]);
    this.sharesPaths = !isVolLocal(this.setting);
    this.isCustom = terms.kind === 'custom';
  }

  /** Plain data that differs for any other fit, and for any other product. */
  describeInputs(): { fit: object; product: object } {
    const fit = 'getProductSetting' in this.source ? this.source : describeContext(this.setting);
    return { fit, product: describeProduct(this.product, this.spot) };
  }

  /** Throws unless `name` may be a key of `overrides`. `field` names it in the error. */
  checkOverride(name: string, field: string): void {
    const names = Object.entries({ ...(this.setting.params as object), ...this.product }).flatMap(([key, value]) =>
      typeof value === 'number' && !FIXED_FIELDS.includes(key) ? key : [],
    );
    if (names.includes(name)) return;
    const reason = `must be spot, time, volShift or a number that the product or the model has (${names.join(', ')})`;
    throw createInputError(TypeError, field, reason);
  }

  listLevels(overrides: ProductScenario['overrides'], horizon: number): ValueLevel[] {
    const { terms } = resolveListedProduct(this.setting, this.applyOverrides(overrides).product);
    return terms ? listValueLevels(terms, horizon) : [];
  }

  /** The derivative in `volScale` of today's at-the-money implied vol at the maturity, or NaN. It is close to that vol. */
  async measureVolSlope(signal?: AbortSignal): Promise<number> {
    if (!this.setting.model.scaleVol && !this.setting.model.dynamics) return Number.NaN;
    const slopes = await measureVolSlopes(
      this.setting,
      this.times.slice(-1),
      createRequest({ signal }, this.setting.market),
    );
    return [...slopes.values()][0].value;
  }

  /** By the engine, with its error control. */
  async priceScenario(
    scenario: ProductScenario,
    options: Pick<ProductOptions, 'tolerance' | 'seed' | 'greeks' | 'signal'>,
  ): Promise<ScenarioPrice> {
    const { context, terms, cashValue } = this.resolveScenario(scenario);
    const { notional = 1 } = this.product;
    // A grid has no nodes beyond a continuous barrier, and none fine enough for an observation that is due now.
    const isTouched =
      terms?.kind === 'barrier' && terms.observations === 'continuous' && isAtOrBeyond(terms, scenario.spot);
    const method = (isTouched || scenario.time >= this.times[0]) && this.isSimulated() ? 'monteCarlo' : undefined;
    const request = createRequest({ ...options, method }, context.market);
    const [value] = await valueTerms(context, terms ? [terms] : [], request);
    const [delta, gamma] = ['delta', 'gamma'].map((name) => notional * (value?.sensitivities[name]?.value ?? 0));
    const price = notional * (cashValue + (value?.price ?? 0));
    return { price, stdError: Math.abs(notional) * (value?.stdError ?? 0), ...(options.greeks && { delta, gamma }) };
  }

  /** Takes the finest grid that the engine's error control chooses for any of `pilots`. */
  async createSampler(pilots: readonly ProductScenario[], options: SamplerOptions): Promise<ScenarioSampler> {
    const { notional = 1 } = this.product;
    let [pathVariance, stepCount] = [0, 0];
    const resolution = { stepCount: 0, monitoringCount: 0 };
    for (const { context, terms } of pilots.map((pilot) => this.resolveScenario(pilot))) {
      if (!terms || !this.isSimulated()) continue;
      const [result] = await simulateProducts(context, [terms as SimulatedTerms], { ...options, device: 'cpu' });
      pathVariance += (((notional * result.stdError) / this.scale) ** 2 * result.pathCount) / pilots.length;
      stepCount = Math.max(stepCount, result.stepCount);
      for (const field of ['stepCount', 'monitoringCount'] as const)
        resolution[field] = Math.max(resolution[field], result.resolution[field]);
    }
    const samplePrices: ScenarioSampler['samplePrices'] = async (scenario, spots, block) => {
      const { context, terms, cashValue } = this.resolveScenario({ ...scenario, spot: spots[0] });
      const markets = spots.map((spot) => moveSpot(context.market, spot));
      let prices = spots.map(() => [0]);
      if (terms && this.isSimulated()) {
        prices = await priceOnPathBlock(context, terms as SimulatedTerms, markets, block, {
          ...options,
          ...resolution,
        });
      } else if (terms) {
        const request = createRequest({ ...options, seed: block.seed + block.firstPath, spots }, context.market);
        const [{ price, spotChanges }] = await valueTerms(context, [terms], request);
        prices = spotChanges.map(({ value }) => [price + value]);
      }
      return prices.map((replicates) => replicates.map((price) => notional * (price + cashValue)));
    };
    return { pathVariance, stepCount, samplePrices };
  }

  private isSimulated(): boolean {
    return this.terms.kind !== 'american' && this.setting.model.dynamics !== undefined;
  }

  private applyOverrides(overrides: ProductScenario['overrides']): { product: Product; params: unknown } {
    const [product, params]: Record<string, unknown>[] = [{ ...this.product }, { ...(this.setting.params as object) }];
    for (const [name, value] of Object.entries(overrides)) (name in product ? product : params)[name] = value;
    return { product: product as unknown as Product, params: checkParams(this.setting.model, params) };
  }

  private resolveScenario({ spot, time, volScale, overrides }: ProductScenario): {
    context: ModelContext;
    terms?: Terms;
    cashValue: number;
  } {
    const { product, params } = this.applyOverrides(overrides);
    const { terms, cashFlows } = resolveListedProduct(this.setting, product);
    const context = rollContext({ ...this.setting, params }, spot, time, volScale);
    const cashValue = cashFlows.reduce(
      (sum, flow) => sum + flow.amount * getDiscount(context.market, Math.max(flow.time - time, 0)),
      0,
    );
    return { context, terms: terms && rollTerms(terms, time), cashValue };
  }
}

export function createScenarioPricer(source: ProductSource, product: Product): ScenarioPricer {
  return new ScenarioPricer(source, product);
}
