import type { VarianceStepper } from '../../core/variance-process.ts';
import { STORED_ROW_COUNT } from './integrator.ts';

/** The rows of a node: the variance there, and the part of the spot's next normal that the model's motions explain. */
export const STORED = { variance: 0, explainedNormal: 1 };

/** The variance is constant over each step. The one constant is the spot's correlation with its own motion. */
export const PLAIN_STEPPER: VarianceStepper = {
  stateIndices: [],
  constantCount: 1,
  advanceState({ constants, getNormal, getStored }) {
    const variance = getStored(STORED.variance);
    const vol = Math.sqrt(variance);
    const ownDeviation = vol * constants[0];
    const martingale = vol * getStored(STORED.explainedNormal) + ownDeviation * getNormal(0);
    return { martingale, variance, meanVariance: variance, ownDeviation, volCovariance: 0 };
  },
  getEndVariance: ({ getStored }) => getStored(STORED_ROW_COUNT + STORED.variance),
};
