// The quintic model's variance under leverage, in the kernel language. The state is the factors, and the mean variance is 1.
import { evaluateHorner } from '@surr/kernel';
import type { VarianceStepper } from '../../core/variance-process.ts';
import { combineGaussianNoise } from '../../methods/leverage/gaussian-step.ts';
import { DEGREE, SQUARE_DEGREE } from './polynomial.ts';

/** The fields of factor 1 follow those of factor 0. */
export const CONSTANT = {
  correlations: 0,
  decay: 2,
  load: 4,
  /** The factors' weights in Z, and in its mean at the step's middle. */
  mix: 6,
  middleMix: 8,
  /** Polynomials in that mean: the means of the vol, of its slope and of its square at the middle. */
  meanVol: 10,
  meanSlope: 16,
  meanSquare: 21,
  /** The vol at the step's end, in Z. */
  endVol: 32,
  size: 38,
};

function weighFactors(constants: Float32Array, field: number, x: number[]): number {
  return constants[field] * x[0] + constants[field + 1] * x[1];
}

export const QUINTIC_STEPPER: VarianceStepper = {
  stateIndices: [0, 1],
  constantCount: CONSTANT.size,
  advanceState({ constants, state, getNormal }) {
    const z = weighFactors(constants, CONSTANT.middleMix, state);
    const meanVol = evaluateHorner(z, constants, CONSTANT.meanVol, DEGREE);
    const meanSquare = evaluateHorner(z, constants, CONSTANT.meanSquare, SQUARE_DEGREE);
    const deviation = Math.sqrt(Math.max(meanSquare - meanVol * meanVol, 0));
    const [normal, rho] = [getNormal(1), constants[CONSTANT.correlations + 1]];
    for (const f of [0, 1]) state[f] = constants[CONSTANT.decay + f] * state[f] + constants[CONSTANT.load + f] * normal;
    return combineGaussianNoise({
      meanVol,
      volDeviation: evaluateHorner(z, constants, CONSTANT.meanSlope, DEGREE - 1) < 0 ? -deviation : deviation,
      volNormal: normal,
      volCorrelation: rho,
      explainedNormal: rho * normal,
      ownNormal: getNormal(0),
      ownCorrelation: constants[CONSTANT.correlations],
    });
  },
  getEndVariance: ({ constants, state }) =>
    evaluateHorner(weighFactors(constants, CONSTANT.mix, state), constants, CONSTANT.endVol, DEGREE) ** 2,
};
