import { integrateDecay } from '../../core/decay.ts';
import type { Engine, VolContracts } from '../../core/engine.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { createFactorEngine } from '../../methods/factor-pde/engine.ts';
import { getFactorVols } from '../../methods/factor-pde/vols.ts';
import type { MonteCarloOptions, MonteCarloVols } from '../../methods/monte-carlo/vols.ts';
import { createBergomiDiffusion } from './factor-diffusion.ts';
import { discretizeFactorModel, type FactorModel } from './factor-dynamics.ts';
import { createBergomiFeatures } from './features.ts';
import { checkForwardVariance, FORWARD_VARIANCE, scaleForwardVariance } from './forward-variance.ts';
import { kernels, loadShaders } from './integrator.wasm.ts';
import { moveForwardVariance } from './move-curve.ts';
import type { BergomiParams } from './params.ts';
import { createBergomiSpotDiffusion } from './spot-diffusion.ts';
import { createLognormalLaw } from './variance-law.ts';

function createFactorModel({ omega, kappa, rho }: BergomiParams): FactorModel {
  return { omega, factors: [{ kappa, mix: 1, along: 1, across: 0 }], along: rho, across: 0 };
}

export const bergomiModel: ModelDefinition<BergomiParams> = {
  name: 'bergomi',
  description: 'lognormal forward variance with one mean-reverting factor',
  parameters: {
    omega: {
      description: 'the vol of log variance',
      range: { min: 0 },
      bounds: [1e-3, 100],
      start: [1.5, 6],
      scale: 'log',
    },
    kappa: {
      description: 'the speed of mean reversion',
      range: { min: 0 },
      bounds: [1e-3, 500],
      start: [1, 10],
      scale: 'log',
    },
    rho: {
      description: 'the correlation of spot and variance',
      range: { min: -1, max: 1 },
      bounds: [-0.999, 0],
      start: [-0.9, -0.4],
    },
    forwardVariance: FORWARD_VARIANCE,
  },
  derived: ({ omega, kappa }) => ({ nu: omega / Math.sqrt(2 * kappa) }),
  dynamics: {
    integrator: { kernels, loadShaders },
    discretize: (params) =>
      discretizeFactorModel(createFactorModel(params), checkForwardVariance(params.forwardVariance)),
  },
  createFactorDiffusion: createBergomiDiffusion,
  createSpotDiffusion: createBergomiSpotDiffusion,
  async loadVarianceProcess(params, mixing) {
    const [{ createLognormalProcess }, leveraged] = await Promise.all([
      import('./variance-process.ts'),
      import('./leverage.wasm.ts'),
    ]);
    return createLognormalProcess(createFactorModel(params), mixing, leveraged);
  },
  scaleVol: scaleForwardVariance,
  moveState(params, logReturn) {
    const { omega, kappa, rho } = params;
    return moveForwardVariance(params, logReturn, (time) => omega * rho * integrateDecay(kappa, time));
  },
  createVarianceLaw({ omega, kappa, forwardVariance }, expiry, window) {
    const deviation = omega * Math.sqrt(integrateDecay(2 * kappa, expiry));
    return createLognormalLaw(forwardVariance, expiry, window, (lag) => [deviation * Math.exp(-kappa * lag)]);
  },
  createSmileFeatures: createBergomiFeatures,
};

/** Implied vols of one-factor Bergomi, from its PDE. `paths` or a `device` selects Monte Carlo. */
export function bergomiVols(
  params: BergomiParams,
  contracts: VolContracts,
  options?: MonteCarloOptions,
): Promise<MonteCarloVols> {
  return getFactorVols(bergomiModel, params, contracts, options);
}

/** Implied vols of the one-factor model, for `calibrate`. */
export const bergomiEngine: Engine<BergomiParams> = /* @__PURE__ */ createFactorEngine(bergomiModel);
