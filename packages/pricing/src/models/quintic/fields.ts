// The layout of the quintic integrator's table.

export const MODEL = { rho: 0, theta: 1, kappa1: 2, kappa2: 3, endVol: 4, size: 10 };

const STEP_SIZE = 25;

/** One record for each step of each level. The polynomials are in Z, lowest power first. */
export const STEP = {
  /** The vol. */
  vol: 0,
  /** G - Δ vol' / 4 and G + Δ vol' / 4, where G is the vol's antiderivative and Δ the step. */
  endPotential: 6,
  startPotential: 13,
  halfStep: 20,
  /** For each factor, on the finest level only. */
  decay: 21,
  load: 23,
  size: STEP_SIZE,
};

/** Four fine steps have seven records: their own, then those of two double steps, then that of the whole. */
export const FIRST_RECORDS = [0, 4, 6];
export const BLOCK_SIZE = 7 * STEP_SIZE;
