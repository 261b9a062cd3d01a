// The finite differences and the Runge-Kutta method, and the layout of the tables that the kernel reads.

/** Central differences of order 6: the weights of the neighbours at distances 1, 2 and 3. */
export const FIRST_DERIVATIVE_WEIGHTS = [3 / 4, -3 / 20, 1 / 60];
export const SECOND_DERIVATIVE_WEIGHTS = [3 / 2, -3 / 20, 1 / 90];
export const HALF_BANDWIDTH = 3;
export const BAND_SIZE = 2 * HALF_BANDWIDTH + 1;

/**
 * The L-stable SDIRK method of order 4 in Hairer and Wanner, Solving Ordinary Differential Equations II, IV.6. Its last
 * stage is the step's result. High frequencies and fast factors are stiff, and would oscillate under Crank-Nicolson.
 */
export const DIAGONAL_WEIGHT = 1 / 4;
export const STAGE_TIMES = [1 / 4, 3 / 4, 11 / 20, 1 / 2, 1];
export const STAGE_WEIGHTS = [
  [0, 0, 0, 0],
  [1 / 2, 0, 0, 0],
  [17 / 50, -1 / 25, 0, 0],
  [371 / 1360, -137 / 2720, 15 / 544, 0],
  [25 / 24, -49 / 48, 125 / 16, -85 / 12],
];
export const STAGE_COUNT = 5;

/**
 * The slow factor's terms are explicit, and each stage weights them as they are at the step's start and at the earlier
 * stages. The pair has order 3. The result gives no weight to the start, where a fast factor has not yet adjusted to a new
 * variance. The four free weights give the longest stable step under strong correlations; scheme.test.ts checks it.
 */
export const EXPLICIT_WEIGHTS = [
  [1 / 4, 0, 0, 0, 0],
  [-407 / 1080, 1217 / 1080, 0, 0, 0],
  [0.031, 0.49, 0.029, 0, 0],
  [0.0819315904139436, 0.4170684095860564, 0.039, -0.038, 0],
  [0, 59 / 48, -17 / 96, 225 / 32, -85 / 12],
];

/** A record for each node: its rows of the factor's generator and of diffusion x ∂/∂y, and its vol shape. */
export const NODE = { generator: 0, slope: BAND_SIZE, shape: 2 * BAND_SIZE, size: 2 * BAND_SIZE + 1 };

/**
 * A record for each line of nodes, at one value of the slow factor: its vol shape, that shape times its correlation with
 * the spot, and the factors' correlation. Its rows of the generator and of diffusion x ∂/∂y follow, with an entry a line.
 */
export const LINE = { shape: 0, spotLoading: 1, factorCorrelation: 2, rows: 3 };

/**
 * A record for each step, from the expiry back to 0: its length, the piece's variance, and the vol's scale at its start
 * and at each stage.
 */
export const STEP = { length: 0, variance: 1, volScales: 2, size: 3 + STAGE_COUNT };

/** The complex numbers of scratch at each node. */
export const SLOT = {
  solution: 0,
  stage: 1,
  upper: 2,
  increments: 2 + HALF_BANDWIDTH,
  slowSlope: 2 + HALF_BANDWIDTH + STAGE_COUNT,
  slowTerms: 3 + HALF_BANDWIDTH + STAGE_COUNT,
  size: 3 + HALF_BANDWIDTH + 2 * STAGE_COUNT,
};

/** A record for each stage: the weights of the earlier stages' increments, and of the slow factor's terms. */
export const WEIGHTS = { increments: 0, slowTerms: STAGE_COUNT - 1, size: 2 * STAGE_COUNT - 1 };

export function createWeightTable(): Float64Array {
  return Float64Array.from(
    STAGE_WEIGHTS.flatMap((weights, stage) => [
      ...weights.map((weight) => weight / DIAGONAL_WEIGHT),
      ...EXPLICIT_WEIGHTS[stage],
    ]),
  );
}

/** Frequencies that are solved side by side, in one vector. */
export const LANE_COUNT = 2;
