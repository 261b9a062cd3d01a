// Prices on a forward of 1, as a quintic B-spline in the strike. The finite-difference values are its coefficients, at
// the Greville abscissae. Such a spline reproduces linear functions, is convex if its coefficients are, and increases
// with each of them. So coefficients free of static arbitrage give prices free of it at every strike.

/** The number of basis functions that are nonzero at a strike. */
export const SPLINE_ORDER = 6;
/** The grid covers |ln(K / F)| up to this. */
export const MAX_LOG_MONEYNESS = 25;
/** The spacing of the knots in asinh(ln(K / F) / scale). */
const KNOT_STEP = 0.06;
/** Nodes between `MAX_LOG_MONEYNESS` and the absorbing boundary. */
const MARGIN_NODE_COUNT = 8;

export interface StrikeGrid {
  /** Knots are evenly spaced within this |ln(K / F)|, and geometrically beyond it. */
  readonly scale: number;
  /** The cell that starts at the forward. A cell has the index of its first node. */
  readonly centerCell: number;
  /** The strike of each node. */
  readonly strikes: Float64Array;
  /** The logarithm of each of `strikes`. */
  readonly logStrikes: Float64Array;
  /** Node i's basis function is nonzero from `knots[i]` to `knots[i + SPLINE_ORDER]`. */
  readonly knots: Float64Array;
}

export function createStrikeGrid(scale: number): StrikeGrid {
  const center = Math.ceil(Math.asinh(MAX_LOG_MONEYNESS / scale) / KNOT_STEP) + MARGIN_NODE_COUNT;
  const nodeCount = 2 * center + 1;
  const knots = new Float64Array(nodeCount + SPLINE_ORDER).map((_, i) =>
    Math.exp(scale * Math.sinh((i - SPLINE_ORDER / 2 - center) * KNOT_STEP)),
  );
  const strikes = new Float64Array(nodeCount).map((_, node) => {
    let sum = 0;
    for (let i = 1; i < SPLINE_ORDER; i++) sum += knots[node + i];
    return sum / (SPLINE_ORDER - 1);
  });
  const centerCell = center - SPLINE_ORDER / 2 + 1;
  return { scale, centerCell, strikes, logStrikes: strikes.map(Math.log), knots };
}

/** Faster than `Math.asinh`, and as accurate in absolute terms. */
export function computeAsinh(x: number): number {
  const magnitude = Math.log(Math.abs(x) + Math.sqrt(x * x + 1));
  return x < 0 ? -magnitude : magnitude;
}

export function clampLogMoneyness(logMoneyness: number): number {
  return Math.min(Math.max(logMoneyness, -MAX_LOG_MONEYNESS), MAX_LOG_MONEYNESS);
}

/** The cell that contains ln(K / F), which must be within `MAX_LOG_MONEYNESS`. */
export function findCell(
  { scale, centerCell }: Pick<StrikeGrid, 'scale' | 'centerCell'>,
  logMoneyness: number,
): number {
  return Math.floor(computeAsinh(logMoneyness / scale) / KNOT_STEP) + centerCell;
}

/** A cell's basis functions at a strike K, with K ∂/∂K and K² ∂²/∂K² of them. A kernel computes only those that it uses. */
export function evaluateBasis(
  knots: Float64Array,
  cell: number,
  strike: number,
): Record<'weights' | 'slopes' | 'curvatures', number[]> {
  /** One step of the Cox-de Boor recurrence, or of that for the derivative. */
  const raiseDegree = (values: number[], degree: number, isDerivative: boolean): number[] => {
    const raised = [0, 0, 0, 0, 0, 0];
    for (let i = 0; i < degree; i++) {
      const start = knots.subarray(SPLINE_ORDER + i - degree)[cell];
      const end = knots.subarray(SPLINE_ORDER + i)[cell];
      const term = values[i] / (end - start);
      raised[i] += (isDerivative ? -degree * strike : end - strike) * term;
      raised[i + 1] = (isDerivative ? degree * strike : strike - start) * term;
    }
    return raised;
  };
  const cubic = raiseDegree(raiseDegree(raiseDegree([1], 1, false), 2, false), 3, false);
  const quartic = raiseDegree(cubic, 4, false);
  return {
    weights: raiseDegree(quartic, 5, false),
    slopes: raiseDegree(quartic, 5, true),
    curvatures: raiseDegree(raiseDegree(cubic, 4, true), 5, true),
  };
}

/**
 * The intrinsic value at `nodeStrike` of the option type that is out of the money at `strike`. Nodes hold time values,
 * which keeps the relative accuracy in both wings, so a spline's coefficient is the sum of the two.
 */
export function getIntrinsicValue(strike: number, nodeStrike: number): number {
  return Math.max(strike < 1 ? nodeStrike - 1 : 1 - nodeStrike, 0);
}
