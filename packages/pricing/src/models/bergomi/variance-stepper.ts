// Lognormal variance under leverage, in the kernel language. The state is the factors, and the mean variance is 1.
import type { VarianceStepper } from '../../core/variance-process.ts';
import { combineGaussianNoise } from '../../methods/leverage/gaussian-step.ts';

/** The fields of factor 1 follow those of factor 0. The motions are the spot's own, Z, and the one across Z. */
export const CONSTANT = {
  correlations: 0,
  decay: 3,
  alongLoad: 5,
  acrossLoad: 7,
  /** The logarithm of the RMS vol at the step's middle is linear in the factors at its start. */
  middleWeight: 9,
  middleOffset: 11,
  /** The mean and the standard deviation of that vol, over its RMS. */
  meanFraction: 12,
  deviationFraction: 13,
  /** So is the logarithm of the variance at the step's end, in the factors there. */
  endWeight: 14,
  endOffset: 16,
  size: 17,
};

/** `factors` is [0] or [0, 1]. */
export function createLognormalStepper(factors: number[]): VarianceStepper {
  const hasTwoFactors = factors.length === 2;
  const weighFactors = (constants: Float32Array, field: number, x: number[]): number =>
    hasTwoFactors ? constants[field] * x[0] + constants[field + 1] * x[1] : constants[field] * x[0];
  return {
    stateIndices: factors,
    constantCount: CONSTANT.size,
    advanceState({ constants, state, getNormal }) {
      const normals = factors.map((motion) => getNormal(1 + motion));
      const vol = Math.exp(weighFactors(constants, CONSTANT.middleWeight, state) + constants[CONSTANT.middleOffset]);
      for (const f of factors) {
        state[f] = constants[CONSTANT.decay + f] * state[f] + constants[CONSTANT.alongLoad + f] * normals[0];
        if (hasTwoFactors) state[f] += constants[CONSTANT.acrossLoad + f] * normals[1];
      }
      return combineGaussianNoise({
        meanVol: vol * constants[CONSTANT.meanFraction],
        volDeviation: vol * constants[CONSTANT.deviationFraction],
        volNormal: normals[0],
        volCorrelation: constants[CONSTANT.correlations + 1],
        explainedNormal: weighFactors(constants, CONSTANT.correlations + 1, normals),
        ownNormal: getNormal(0),
        ownCorrelation: constants[CONSTANT.correlations],
      });
    },
    getEndVariance: ({ constants, state }) =>
      Math.exp(weighFactors(constants, CONSTANT.endWeight, state) + constants[CONSTANT.endOffset]),
  };
}
