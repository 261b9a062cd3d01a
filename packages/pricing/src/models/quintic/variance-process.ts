import { positive } from '@surr/kernel';
import { integrateDecay } from '../../core/decay.ts';
import { checkSteps, getStepValue } from '../../core/steps.ts';
import type { VarianceProcess } from '../../core/variance-process.ts';
import { prependOwnCorrelation } from '../../methods/leverage/gaussian-step.ts';
import { discretizeQuintic } from './dynamics.ts';
import { kernels, loadShaders } from './leverage.wasm.ts';
import type { QuinticParams } from './params.ts';
import {
  DEGREE,
  getMixVariance,
  getSmoothedCoefficient,
  SQUARE_DEGREE,
  scalePolynomial,
  squarePolynomial,
} from './polynomial.ts';
import { CONSTANT, QUINTIC_STEPPER } from './variance-stepper.ts';

/** In years. At time 0 a polynomial without a constant term cannot be normalized. */
const MIN_TIME = 1e-9;

/** The coefficients in m of E[q(m + G)], where G is normal with mean 0. */
function smoothPolynomial(q: readonly number[], variance: number): number[] {
  const padded = Array.from({ length: SQUARE_DEGREE + 1 }, (_, power) => q[power] ?? 0);
  return q.map((_, power) => getSmoothedCoefficient(padded, variance, power));
}

/** `mixing` is the polynomial's weight in the vol, and a constant with the same RMS has the rest. */
export function createQuinticProcess(params: QuinticParams, mixing: number): VarianceProcess {
  const { kappa1, kappa2, theta, rho, alpha } = params;
  const scale = checkSteps('scale', params.scale ?? 1, positive);
  const spotCorrelations = prependOwnCorrelation([rho]);
  const createVolPolynomial = (time: number, multiplier: number): number[] => {
    const variance = getMixVariance(params, Math.max(time, MIN_TIME));
    const getRms = (q: readonly number[]): number =>
      Math.sqrt(getSmoothedCoefficient(squarePolynomial(q), variance, 0));
    const full = scalePolynomial(alpha, multiplier);
    const mixed = full.map((coefficient) => mixing * coefficient);
    mixed[0] += (1 - mixing) * getRms(full) * (Math.sign(smoothPolynomial(full, variance)[0]) || 1);
    const rms = getRms(mixed);
    return mixed.map((coefficient) => coefficient / rms);
  };
  return {
    stepper: QUINTIC_STEPPER,
    integrator: { kernels, loadShaders },
    advanceParticles: kernels().advanceParticles,
    spotCorrelations,
    errorOrders: [2, 2, 2],
    initialVariance: 1,
    // The polynomial's higher powers revert faster than the factors do.
    rate: 2 * Math.sign(mixing) * Math.max(kappa1, kappa2),
    knots: Array.from(scale.times.subarray(0, -1)),
    mayLoseForward: mixing > 0 && discretizeQuintic(params).mayLoseForward,
    writeConstants(constants, from, to) {
      const [timeStep, middle] = [to - from, (from + to) / 2];
      constants.set(spotCorrelations, CONSTANT.correlations);
      for (const [f, kappa] of [kappa1, kappa2].entries()) {
        const mix = f === 0 ? theta : 1 - theta;
        constants[CONSTANT.decay + f] = Math.exp(-kappa * timeStep);
        constants[CONSTANT.load + f] = Math.sqrt(integrateDecay(2 * kappa, timeStep));
        constants[CONSTANT.mix + f] = mix;
        constants[CONSTANT.middleMix + f] = mix * Math.exp((-kappa * timeStep) / 2);
      }
      const multiplier = getStepValue(scale, middle);
      const [vol, variance] = [createVolPolynomial(middle, multiplier), getMixVariance(params, timeStep / 2)];
      const meanVol = smoothPolynomial(vol, variance);
      constants.set(meanVol, CONSTANT.meanVol);
      for (let power = 1; power <= DEGREE; power++) constants[CONSTANT.meanSlope + power - 1] = power * meanVol[power];
      constants.set(smoothPolynomial(squarePolynomial(vol), variance), CONSTANT.meanSquare);
      constants.set(createVolPolynomial(to, multiplier), CONSTANT.endVol);
    },
  };
}
