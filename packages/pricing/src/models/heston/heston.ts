import type { Engine, VolContracts } from '../../core/engine.ts';
import type { ModelDefinition } from '../../core/model.ts';
import type { Batch, SpotOption } from '../../core/option-fields.ts';
import type { AtmTermStructure, Interval } from '../../core/parameters.ts';
import type { ImpliedVols } from '../../methods/black/batch.ts';
import { type CosGreeks, type CosOptions, getCosGreeks, getCosPrice, getCosPrices } from '../../methods/cos/prices.ts';
import { createCosEngine, getCosVols } from '../../methods/cos/vols.ts';
import { getHestonLogMoment, getHestonTotalVariance, type HestonParams } from './cumulant.ts';
import { discretizeHeston } from './discretization.ts';
import { createHestonFeatures } from './features.ts';
import { kernels as integratorKernels, loadShaders } from './integrator.wasm.ts';
import { getHestonJointCumulant } from './joint-cumulant.ts';
import { createHestonDiffusion } from './spot-diffusion.ts';
import { kernels } from './terms.wasm.ts';
import { createHestonVarianceLaw } from './variance-law.ts';

export type HestonPriceOptions = CosOptions;

export interface HestonGreeks extends CosGreeks<HestonParams> {
  /** The derivative in the initial vol, √v0. */
  readonly vega: number;
}

const VARIANCE_BOUNDS: Interval = [1e-6, 25];
/** Used when there are no quotes: vols from 5% to 60%. */
const DEFAULT_VARIANCE_START: Interval = [0.0025, 0.36];
/** The formulas divide by κ and σ. This replaces 0, and changes a price by less than its rounding. */
const MIN_POSITIVE_VALUE = 1e-16;
/** Slopes lose digits as κ + σ vanishes. This balances that loss against the shift. */
const MIN_SUM_FOR_SLOPES = 1e-8;

/** Within `factor` of the variance at the money of the quotes' expiry at `index`. */
function getVarianceStart(quotes: AtmTermStructure | undefined, index: number, factor: number): Interval {
  const vol = quotes?.vols.at(index);
  if (vol === undefined) return DEFAULT_VARIANCE_START;
  const center = Math.min(Math.max(vol ** 2, VARIANCE_BOUNDS[0] * factor), VARIANCE_BOUNDS[1] / factor);
  return [center / factor, center * factor];
}

export function regularizeHeston<Params extends HestonParams>(params: Params, withSlopes: boolean): Params {
  const sigma = Math.max(params.sigma, MIN_POSITIVE_VALUE);
  return {
    ...params,
    sigma,
    kappa: Math.max(params.kappa, MIN_POSITIVE_VALUE, withSlopes ? MIN_SUM_FOR_SLOPES - sigma : 0),
  };
}

export function getHestonVega({ v0 }: HestonParams, slopes: HestonParams): number {
  return 2 * Math.sqrt(v0) * slopes.v0;
}

/** The regression of the variance on ln(spot) has the slope ρσ at every level. */
export function moveHestonState<Params extends HestonParams>(params: Params, logReturn: number): Params {
  return { ...params, v0: Math.max(params.v0 + params.rho * params.sigma * logReturn, 0) };
}

export function scaleHestonVol<Params extends HestonParams>(params: Params, factor: number): Params {
  return { ...params, v0: params.v0 * factor ** 2, theta: params.theta * factor ** 2, sigma: params.sigma * factor };
}

export const hestonModel: ModelDefinition<HestonParams> = {
  name: 'heston',
  description: 'square-root stochastic variance',
  parameters: {
    v0: {
      description: "today's variance",
      range: { min: 0 },
      bounds: VARIANCE_BOUNDS,
      start: (quotes) => getVarianceStart(quotes, 0, 2),
      scale: 'log',
    },
    kappa: {
      description: 'the speed of mean reversion',
      range: { min: 0 },
      bounds: [1e-3, 200],
      start: [0.5, 8],
      scale: 'log',
    },
    theta: {
      description: 'the long-run variance',
      range: { min: 0 },
      bounds: VARIANCE_BOUNDS,
      start: (quotes) => getVarianceStart(quotes, -1, 3),
      scale: 'log',
    },
    sigma: { description: 'the vol of variance', range: { min: 0 }, bounds: [0, 25], start: [0.1, 1.5] },
    rho: {
      description: 'the correlation of spot and variance',
      range: { min: -1, max: 1 },
      bounds: [-0.999, 0.999],
      start: [-0.9, 0.1],
    },
  },
  characteristicFunction: {
    loadKernel: () => kernels().writeHestonTerms,
    getLogMoment: getHestonLogMoment,
    getTotalVariance: getHestonTotalVariance,
    regularize: regularizeHeston,
    getVega: getHestonVega,
    getJointCumulant: (params, times, powers) => getHestonJointCumulant(regularizeHeston(params, false), times, powers),
  },
  createSpotDiffusion: createHestonDiffusion,
  loadVarianceProcess: async (params, mixing) =>
    (await import('./variance-process.ts')).createHestonProcess(params, mixing),
  scaleVol: scaleHestonVol,
  moveState: moveHestonState,
  dynamics: { integrator: { kernels: integratorKernels, loadShaders }, discretize: discretizeHeston },
  createVarianceLaw: createHestonVarianceLaw,
  createSmileFeatures: createHestonFeatures,
};

/** Heston's implied vols, with their analytic Jacobian in v0, kappa, theta, sigma and rho. */
export const hestonEngine: Engine<HestonParams> = /* @__PURE__ */ createCosEngine(hestonModel);

/** The present value of a European option, in the units of `spot`. */
export function hestonPrice(params: HestonParams, option: SpotOption, options?: HestonPriceOptions): number {
  return getCosPrice(hestonModel, params, option, options);
}

/** Options that share an expiry share one characteristic function. */
export function hestonPrices(
  params: HestonParams,
  batch: Batch<SpotOption>,
  options?: HestonPriceOptions,
): Float64Array {
  return getCosPrices(hestonModel, params, batch, options);
}

/** The price, with its analytic derivatives in the spot and in each parameter. */
export function hestonGreeks(params: HestonParams, option: SpotOption, options?: HestonPriceOptions): HestonGreeks {
  return getCosGreeks(hestonModel, params, option, options) as HestonGreeks;
}

/** Implied vols, each within `tolerance` (1e-7 by default) however small its price, or NaN and a status. */
export function hestonVols(
  params: HestonParams,
  contracts: VolContracts,
  options?: {
    /** The absolute error accepted in each vol, from 1e-10 to 1. 1e-7 by default. */
    readonly tolerance?: number;
  },
): ImpliedVols {
  return getCosVols(hestonModel, params, contracts, options);
}
