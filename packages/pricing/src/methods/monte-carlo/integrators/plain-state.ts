/**
 * The rows of a tile's `state` under plain dynamics. JavaScript writes each level's `ConditionalSpot`, and the variance
 * at the interval's end, for the estimators' kernels to read. The model's own state on each level follows.
 */
export const PLAIN_ROW = { logForward: 0, totalVariance: 3, diffusionVariance: 6, endVariance: 9, modelState: 10 };
