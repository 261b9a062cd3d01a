// Heston's variance under leverage, in the kernel language. The state is the variance less `v0`.
import type { VarianceStepper } from '../../core/variance-process.ts';
import { drawVariance, MODEL, STEP } from './integrator.ts';

/** A step's constants are the integrator's table for an interval of that one step. */
export const HESTON_STEPPER: VarianceStepper = {
  stateIndices: [0],
  constantCount: MODEL.size + STEP.size,
  advanceState({ constants, state, getNormal }) {
    const step = constants.subarray(MODEL.size);
    const start = Math.max(constants[MODEL.initialVariance] + state[0], 0);
    const { next, mean, innovation } = drawVariance(constants, step, start, getNormal(1));
    state[0] = next - constants[MODEL.initialVariance];
    const inverseDeviation = step[STEP.inverseDeviation];
    const [variance, meanVariance] = [next, mean].map(
      (end) => inverseDeviation ** 2 * (step[STEP.endWeight] * (start + end) + step[STEP.integralOffset]),
    );
    const ownDeviation = Math.sqrt(variance * Math.max(1 - step[STEP.explainedFraction], 0));
    return {
      martingale: inverseDeviation * step[STEP.driveWeight] * innovation + ownDeviation * getNormal(0),
      variance,
      meanVariance,
      ownDeviation,
      volCovariance: 0.5 * inverseDeviation * constants[MODEL.varianceSlope],
    };
  },
  getEndVariance: ({ constants, state }) => Math.max(constants[MODEL.initialVariance] + state[0], 0),
};
