import { integrateDecay } from '../../core/decay.ts';
import type { Discretization, Scheme } from '../../core/integrator.ts';
import { LEVELS } from '../../methods/monte-carlo/batch.ts';
import { createTimeGrid } from '../../methods/monte-carlo/integrators/time-grid.ts';
import type { HestonParams } from './cumulant.ts';
import { getHestonTableSize, MODEL, STEP } from './integrator.ts';

/** The scheme matches two moments at any step, so a faster variance than this, per year, needs no more steps at first. */
const MAX_RATE = 64;

/** Per year: the rate at which the variance reverts and spreads, up to `expiry`. */
export function getVarianceRate({ v0, kappa, theta, sigma }: HestonParams, expiry: number): number {
  const meanVariance = theta + ((v0 - theta) * integrateDecay(kappa, expiry)) / expiry;
  return Math.min(2 * kappa + (2 * sigma ** 2) / meanVariance || 0, MAX_RATE);
}

export function discretizeHeston(params: HestonParams): Discretization {
  return {
    mayLoseForward: false,
    maxStepCount: 4096,
    estimateStepCount(expiry, tolerance) {
      return (8 + getVarianceRate(params, expiry) * expiry) * Math.sqrt(2e-4 / tolerance);
    },
    createSchemes: (options) =>
      options.times.map((end, i) => createScheme(params, createTimeGrid([options.times[i - 1] ?? 0, end], options))),
  };
}

export function createScheme({ v0, kappa, theta, sigma, rho }: HestonParams, times: Float64Array): Scheme {
  const stepCount = times.length - 1;
  const table = new Float32Array(getHestonTableSize());
  table[MODEL.initialVariance] = times[0] === 0 ? v0 : 0;
  table[MODEL.sigma] = sigma;
  table[MODEL.inverseSigma] = 1 / Math.max(sigma, 1e-10);
  table[MODEL.varianceSlope] = rho * sigma * (times[stepCount] - times[0]);
  for (const level of LEVELS) {
    const step = table.subarray(MODEL.size + level * STEP.size);
    const count = stepCount >> level;
    const timeStep = Math.max((times[stepCount] - times[0]) / count, 1e-20);
    const [decay, decayIntegral] = [Math.exp(-kappa * timeStep), integrateDecay(kappa, timeStep)];
    // The regression of a step's integral on its ends, as for an Ornstein-Uhlenbeck process: tanh(κ dt / 2) / κ.
    const endWeight = decayIntegral / (1 + decay);
    step[STEP.decay] = decay;
    step[STEP.meanOffset] = kappa * theta * decayIntegral;
    step[STEP.spreadSlope] = (decay * decayIntegral) / 2;
    step[STEP.spreadOffset] = (kappa * theta * decayIntegral ** 2) / 4;
    step[STEP.inverseDeviation] = 1 / Math.sqrt(timeStep);
    step[STEP.endWeight] = endWeight;
    step[STEP.integralOffset] = count * theta * Math.max(timeStep - 2 * endWeight, 0);
    step[STEP.driveWeight] = rho * (1 + kappa * endWeight);
    step[STEP.explainedFraction] = (rho ** 2 * 2 * endWeight) / timeStep;
  }
  // The order falls from 2 where the variance reaches 0, so the extrapolated one is conservative.
  return {
    times,
    motionCount: 1,
    spotCorrelations: [rho],
    stateRowCount: LEVELS.length,
    stepCost: 2,
    errorOrders: [2, 2, 1.5],
    table,
  };
}
