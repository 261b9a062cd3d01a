import type { Engine, VolContracts } from '../../core/engine.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { createMonteCarloEngine } from '../../methods/monte-carlo/engine.ts';
import { getMonteCarloVols, type MonteCarloOptions, type MonteCarloVols } from '../../methods/monte-carlo/vols.ts';
import { checkForwardVariance, FORWARD_VARIANCE, scaleForwardVariance } from '../bergomi/forward-variance.ts';
import { moveForwardVariance } from '../bergomi/move-curve.ts';
import { createRoughBergomiFeatures } from './features.ts';
import { kernels, loadShaders } from './integrator.wasm.ts';
import type { RoughBergomiParams } from './params.ts';
import { discretizeRoughModel } from './rough-dynamics.ts';
import { createRoughVarianceLaw } from './variance-law.ts';

export const roughBergomiModel: ModelDefinition<RoughBergomiParams> = {
  name: 'rough-bergomi',
  description: 'lognormal forward variance driven by a fractional Brownian motion',
  parameters: {
    eta: {
      description: 'the rough vol of log variance',
      range: { min: 0 },
      bounds: [1e-3, 10],
      start: [1.5, 3],
      scale: 'log',
    },
    hurst: {
      description: 'the Hurst exponent',
      range: { min: 0.001, max: 0.5 },
      bounds: [0.01, 0.5],
      start: [0.08, 0.35],
    },
    rho: {
      description: 'the correlation of spot and variance',
      range: { min: -1, max: 1 },
      bounds: [-0.999, 0],
      start: [-0.9, -0.5],
    },
    forwardVariance: FORWARD_VARIANCE,
  },
  dynamics: {
    integrator: { kernels, loadShaders },
    discretize: ({ forwardVariance, ...model }) =>
      discretizeRoughModel({ ...model, curve: checkForwardVariance(forwardVariance) }),
  },
  scaleVol: scaleForwardVariance,
  moveState(params, logReturn) {
    const { eta, hurst, rho } = params;
    const scale = (eta * rho * Math.sqrt(2 * hurst)) / (hurst + 0.5);
    return moveForwardVariance(params, logReturn, (time) => scale * time ** (hurst + 0.5));
  },
  createVarianceLaw: createRoughVarianceLaw,
  createSmileFeatures: createRoughBergomiFeatures,
};

/** Implied vols of rough Bergomi, by Monte Carlo. */
export function roughBergomiVols(
  params: RoughBergomiParams,
  contracts: VolContracts,
  options?: MonteCarloOptions,
): Promise<MonteCarloVols> {
  return getMonteCarloVols(roughBergomiModel, params, contracts, options);
}

/** Implied vols of the rough model by Monte Carlo, for `calibrate`. */
export const roughBergomiEngine: Engine<RoughBergomiParams> = /* @__PURE__ */ createMonteCarloEngine(roughBergomiModel);
