import { createInputError } from '@surr/kernel';
import { integrateDecay } from '../../core/decay.ts';
import type { Engine, VolContracts } from '../../core/engine.ts';
import type { FactorDiffusion } from '../../core/factor-diffusion.ts';
import type { ModelDefinition } from '../../core/model.ts';
import type { Interval } from '../../core/parameters.ts';
import { createFactorEngine } from '../../methods/factor-pde/engine.ts';
import { getFactorVols } from '../../methods/factor-pde/vols.ts';
import type { MonteCarloOptions, MonteCarloVols } from '../../methods/monte-carlo/vols.ts';
import { factorCovariance } from '../../methods/vix/gaussian-window.ts';
import { createLognormalFactor, createLognormalScale } from '../bergomi/factor-diffusion.ts';
import { discretizeFactorModel, type FactorModel } from '../bergomi/factor-dynamics.ts';
import { checkForwardVariance, FORWARD_VARIANCE, scaleForwardVariance } from '../bergomi/forward-variance.ts';
import { moveForwardVariance } from '../bergomi/move-curve.ts';
import { createLognormalLaw } from '../bergomi/variance-law.ts';
import { createBergomi2fFeatures } from './features.ts';
import { kernels, loadShaders } from './integrator.wasm.ts';
import type { Bergomi2fParams } from './params.ts';

/** The values of rho2 that make a valid correlation matrix with the other two. */
function getRho2Range(rho12: number, rho1: number): Interval {
  const radius = Math.sqrt((1 - rho12 ** 2) * (1 - rho1 ** 2));
  return [rho12 * rho1 - radius, rho12 * rho1 + radius];
}

/** 1 / α: the standard deviation of the mix of the factors' Brownian motions, per unit of time. */
function getMixDeviation(theta: number, rho12: number): number {
  return Math.hypot(1 - theta + theta * rho12, theta * Math.sqrt(1 - rho12 ** 2));
}

function checkConstraints({ theta, rho12, rho1, rho2 }: Bergomi2fParams): void {
  const [min, max] = getRho2Range(rho12, rho1);
  if (rho2 < min - 1e-12 || rho2 > max + 1e-12) {
    const reason = `must be between ${min} and ${max} with rho12 ${rho12} and rho1 ${rho1}, got ${rho2}`;
    throw createInputError(RangeError, 'rho2', reason);
  }
  if (getMixDeviation(theta, rho12) < 1e-3) {
    throw createInputError(RangeError, 'theta', `${theta} and rho12 ${rho12} make the two factors cancel`);
  }
}

function createFactorModel({ omega, theta, kappa1, kappa2, rho12, rho1, rho2 }: Bergomi2fParams): FactorModel {
  // In a plane whose axes are the first factor's motion and the rest of the second's, Z points along (p, q).
  const orthogonalLoading = Math.sqrt(1 - rho12 ** 2);
  const alpha = 1 / getMixDeviation(theta, rho12);
  const [p, q] = [alpha * (1 - theta + theta * rho12), alpha * theta * orthogonalLoading];
  const rotateVector = (x: number, y: number): { along: number; across: number } => ({
    along: p * x + q * y,
    across: p * y - q * x,
  });
  return {
    omega,
    factors: [
      { kappa: kappa1, mix: alpha * (1 - theta), ...rotateVector(1, 0) },
      { kappa: kappa2, mix: alpha * theta, ...rotateVector(rho12, orthogonalLoading) },
    ],
    ...rotateVector(rho1, orthogonalLoading > 0 ? (rho2 - rho12 * rho1) / orthogonalLoading : 0),
  };
}

function createFactorDiffusion(params: Bergomi2fParams, expiry: number, tolerance: number): FactorDiffusion {
  const { omega, theta, kappa1, kappa2, rho12, rho1, rho2 } = params;
  const [omega1, omega2] = [1 - theta, theta].map((weight) => (omega * weight) / getMixDeviation(theta, rho12));
  const [fast, slow] = [
    createLognormalFactor(omega1, kappa1, rho1, expiry),
    createLognormalFactor(omega2, kappa2, rho2, expiry),
  ].sort((a, b) => b.reversionRate - a.reversionRate);
  const getLogVariance = (time: number): number =>
    omega1 ** 2 * integrateDecay(2 * kappa1, time) +
    omega2 ** 2 * integrateDecay(2 * kappa2, time) +
    2 * rho12 * omega1 * omega2 * integrateDecay(kappa1 + kappa2, time);
  const scale = createLognormalScale(params, getLogVariance, expiry, tolerance);
  if (fast.spread === 0 || slow.spread === 0) return { ...(slow.spread === 0 ? fast : slow), ...scale };
  return { ...fast, slowFactor: { ...slow, factorCorrelation: rho12 }, ...scale };
}

/** A fit keeps the first factor the faster, and both spot correlations at or below 0. */
export const bergomi2fModel: ModelDefinition<Bergomi2fParams> = {
  name: 'bergomi2f',
  description: 'lognormal forward variance with two mean-reverting factors',
  parameters: {
    omega: {
      description: 'the vol of log variance',
      range: { min: 0 },
      bounds: [1e-3, 100],
      start: [3, 9],
      scale: 'log',
    },
    theta: { description: "the second factor's weight", range: { min: 0, max: 1 }, bounds: [0, 1], start: [0.1, 0.4] },
    kappa1: {
      description: "the first factor's speed",
      range: { min: 0 },
      bounds: [1e-2, 100],
      start: [5, 25],
      scale: 'log',
    },
    kappa2: {
      description: "the second factor's speed",
      range: { min: 0 },
      bounds: [0, 1],
      start: [0.02, 0.2],
      within: ([, , kappa1]) => [0, kappa1],
    },
    rho12: {
      description: 'the correlation of the factors',
      range: { min: -1, max: 1 },
      bounds: [0, 0.99],
      start: [0.1, 0.7],
    },
    rho1: {
      description: 'the correlation of spot and the first factor',
      range: { min: -1, max: 1 },
      bounds: [-0.99, 0],
      start: [-0.85, -0.5],
    },
    rho2: {
      description: 'the correlation of spot and the second factor',
      range: { min: -1, max: 1 },
      bounds: [0, 1],
      start: [0.1, 0.5],
      within([, , , , rho12, rho1]) {
        const [min, max] = getRho2Range(rho12, rho1);
        return [Math.max(min, -0.999), Math.min(max, 0)];
      },
    },
    forwardVariance: FORWARD_VARIANCE,
  },
  checkConstraints,
  dynamics: {
    integrator: { kernels, loadShaders },
    discretize: (params) =>
      discretizeFactorModel(createFactorModel(params), checkForwardVariance(params.forwardVariance)),
  },
  createFactorDiffusion,
  async loadVarianceProcess(params, mixing) {
    const [{ createLognormalProcess }, leveraged] = await Promise.all([
      import('../bergomi/variance-process.ts'),
      import('./leverage.wasm.ts'),
    ]);
    return createLognormalProcess(createFactorModel(params), mixing, leveraged);
  },
  scaleVol: scaleForwardVariance,
  moveState(params, logReturn) {
    const { omega, theta, kappa1, kappa2, rho12, rho1, rho2 } = params;
    const integrateLoading = (time: number): number =>
      (omega * ((1 - theta) * rho1 * integrateDecay(kappa1, time) + theta * rho2 * integrateDecay(kappa2, time))) /
      getMixDeviation(theta, rho12);
    return moveForwardVariance(params, logReturn, integrateLoading);
  },
  createVarianceLaw({ omega, theta, kappa1, kappa2, rho12, forwardVariance }, expiry, window) {
    const [x, y] = factorCovariance(
      integrateDecay(2 * kappa1, expiry),
      rho12 * integrateDecay(kappa1 + kappa2, expiry),
      integrateDecay(2 * kappa2, expiry),
    );
    const scale = omega / getMixDeviation(theta, rho12);
    return createLognormalLaw(forwardVariance, expiry, window, (lag) =>
      [0, 1].map(
        (k) => scale * ((1 - theta) * Math.exp(-kappa1 * lag) * x[k] + theta * Math.exp(-kappa2 * lag) * y[k]),
      ),
    );
  },
  createSmileFeatures: createBergomi2fFeatures,
};

/** Implied vols of two-factor Bergomi, from its PDE. `paths` or a `device` selects Monte Carlo. */
export function bergomi2fVols(
  params: Bergomi2fParams,
  contracts: VolContracts,
  options?: MonteCarloOptions,
): Promise<MonteCarloVols> {
  return getFactorVols(bergomi2fModel, params, contracts, options);
}

/** Implied vols of the two-factor model, for `calibrate`. */
export const bergomi2fEngine: Engine<Bergomi2fParams> = /* @__PURE__ */ createFactorEngine(bergomi2fModel);
