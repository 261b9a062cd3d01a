import { createInputError } from '@surr/kernel';
import type { ConditionalVariance, LeverageCheck, LeverageEngine, Product, VolContracts } from '@surr/pricing';
import { createMarketFit, getValuationContext, resolveVolContracts } from '../../valuation/market-fit.ts';
import type { SurfaceFit, SurfaceReport } from '../local-vol/surface-fit.ts';
import { type ForwardSmile, type ForwardSmileOptions, priceForwardSmile } from './forward-smile.ts';
import { computeProductVega, type ProductVega, type ProductVegaOptions } from './product-vega.ts';

/** What a leverage function adds to its surface, as plain data. */
export interface LeverageFields<Params = unknown> extends Pick<SurfaceReport, 'warnings' | 'warningDetails'> {
  /** The name of the model whose variance the leverage multiplies. */
  readonly model: string;
  /** The model's parameters, before `mixing` is applied. */
  readonly params: Params;
  /** The factor that multiplies the vol of vol. */
  readonly mixing: number;
  /** The last time that a product may observe, in years. */
  readonly horizon: number;
  /** The number of particles that estimated the leverage. */
  readonly particleCount: number;
  /** Absent unless `stopSignal` ended the fit. */
  readonly stopReason?: 'cancelled';
  /** The surface's vols against those of fresh paths. */
  readonly check: LeverageCheck;
  /** The variance conditional on the spot, by which the local variance is divided. */
  readonly leverage: ConditionalVariance;
}

/** A stochastic-local vol model that reprices a surface. Its vols, its quotes and `value` are the surface's. */
export interface LeverageFit<Params = unknown> extends SurfaceFit, LeverageFields<Params> {
  /** L in dS / S = L √(v / E[v]) dB, at the time `expiry` up to the horizon, and the level `moneyness` of S / F. */
  getLeverage(contracts: Omit<VolContracts, 'curve'>): Float64Array;
  /** The implied vols of forward-start options, under this model and under local vol. */
  getForwardSmile(options?: ForwardSmileOptions): Promise<ForwardSmile>;
  /** A product's vega by bucket of the surface's implied vols. The leverage is calibrated again for each. */
  getProductVega(product: Product, options?: ProductVegaOptions): Promise<ProductVega>;
}

export function createLeverageFit<Params>(
  surface: SurfaceFit,
  fields: LeverageFields<Params>,
  engine: LeverageEngine,
): LeverageFit<Params> {
  const { horizon, leverage, warningDetails } = fields;
  const surfaceContext = getValuationContext(surface);
  const productModel = { model: engine.createModel(leverage), params: {} };
  const context = { ...surfaceContext, productModel, simulatesEuropeanGreeks: true, warningDetails };
  const { getVols, getLocalVols, getDensities } = surface;
  const members: Omit<LeverageFit, keyof SurfaceFit | keyof LeverageFields> = {
    getLeverage(contracts) {
      const [times, logMoneyness] = resolveVolContracts(contracts);
      const index = times.findIndex((time) => time > horizon);
      if (index < 0) return engine.getLeverage(leverage, times, logMoneyness);
      throw createInputError(
        RangeError,
        'expiry',
        `must be at most the horizon, ${horizon}, got ${times[index]}`,
        index,
      );
    },
    getForwardSmile: (options = {}) => priceForwardSmile(fit, surface, options),
    getProductVega: (product, options = {}) => computeProductVega(context, engine, horizon, product, options),
  };
  const ownMembers = { getVols, getLocalVols, getDensities, ...members };
  const fit = createMarketFit({ ...surface, ...fields }, context, ownMembers) as LeverageFit<Params>;
  return fit;
}
