// The rows of the arrays that step.kernel.ts reads. A weight multiplies the difference to the lower or the upper node.

/** An entry for each spot node: the weights of S² ∂²/∂S² / 2 and of S ∂/∂S, and the local vol. */
export const SPOT_ROW = { lowerCurvature: 0, upperCurvature: 1, lowerSlope: 2, upperSlope: 3, vol: 4, count: 5 };

/** An entry for each factor node: the weights of the factor's generator and of ρ vol(Y) ∂/∂Y, and the spot's vol. */
export const FACTOR_ROW = { lower: 0, upper: 1, lowerMixed: 2, upperMixed: 3, vol: 4, scratch: 5, count: 6 };

/** An entry for each pair of nodes. The jumps' last block adds its zeros past the end of `explicitChange`. */
export const WORK_ROW = { explicitChange: 0, change: 1, inverses: 2, lowers: 3, uppers: 4, count: 5 };

/** The rows of the jumps' matrix that are multiplied together. */
export const JUMP_BLOCK_SIZE = 6;
