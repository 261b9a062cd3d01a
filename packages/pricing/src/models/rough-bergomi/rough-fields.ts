// The layout of the rough integrator's table: the model's fields, then the end weights if the state is kept, then each
// level's cells and convolution weights, from the finest level. If the state is kept, steps of no length fill a level's
// last group.

export const MODEL = {
  rho: 0,
  /** The steps of earlier intervals, whose Brownian increments are the state. */
  historyCount: 1,
  /** The end variance is exp(`endOffset` + the end weights against all increments + `endDeviation` x a normal). */
  endOffset: 2,
  endDeviation: 3,
  /** The rows between the states of two levels. */
  levelRowCount: 4,
  /** For each level: `ConditionalSpot.varianceSlope` over the root of the interval's variance. */
  varianceSlope: 5,
  size: 8,
};

/** One record per time step. The step's vol factor is exp(`logOffset` + its weights against the Brownian increments). */
export const CELL = {
  /** What gives the squared factor a mean of 1. */
  logOffset: 0,
  /** The step adds `loading` x factor x (increment - `ownDrift`) to the integral of vol against W. */
  loading: 1,
  ownDrift: 2,
  /** Per unit of squared factor: the step's variance, and the part of it that the line above carries. */
  varianceWeight: 3,
  explainedWeight: 4,
  size: 5,
};

/**
 * Steps whose convolutions share one pass over the increments. If the state is kept the grid is not
 * uniform, and each group has one weight for each increment and each of its steps.
 */
export const GROUP = [0, 1, 2, 3];

/**
 * On a uniform grid each step has a second record, after all of a level's cells. It describes the step given only the
 * sums of pairs of increments, which are the next coarser level's.
 */
export const MEAN_CELL = {
  logOffset: 0,
  ownDrift: 1,
  /** The mean of the squared factor, over the square of its mean. */
  convexity: 2,
  /** The weights of half a pair's sum and of half its difference, at a lag of as many steps as this step's index. */
  sumWeight: 3,
  differenceWeight: 4,
  size: 5,
};
