import { type Arena, type Block, checkNumber, createIntegerRule, type Rule } from '@surr/kernel';
import { kernels } from './dupire.wasm.ts';
import { clampLogMoneyness, findCell, getIntrinsicValue, SPLINE_ORDER, type StrikeGrid } from './strike-grid.ts';

export const MAX_STEP_COUNT = 16;
export const MAX_PARAMETER_COUNT = 32;
const PARAMETER_COUNT_RULE: Rule = {
  text: 'a multiple of 4 from 4 to 32',
  accepts: (count) => count % 4 === 0 && count >= 4 && count <= MAX_PARAMETER_COUNT,
};
/** Derivatives are solved this many nodes beyond the range that matters. */
const MARGIN_NODE_COUNT = 10;

/** Out-of-the-money prices at fixed strikes, and their derivatives, at the solver's last level. */
export interface StrikeProbe {
  /** The block is reused. */
  getPrices(): Block<Float64Array>;
  /** Inputs of `buildNormalEquations`, with an element for each strike. */
  readonly rowScales: Block<Float64Array>;
  /** The input residual of each strike, for `buildNormalEquations`. */
  readonly residuals: Block<Float64Array>;
  /**
   * Returns the lower triangle of J'J, and J' `residuals`, in reused arrays. J is the Jacobian of the prices in the
   * parameters of `basis`, with each row multiplied by its scale.
   */
  buildNormalEquations(): { normal: Float64Array; gradient: Float64Array };
}

/** Solves Dupire's equation one interval of time after another, on a forward of 1. It starts from the payoff. */
export class DupireSolver {
  readonly grid: StrikeGrid;
  /** Input: each node's local variance times the time step. */
  readonly variances: Block<Float64Array>;
  /** Input: the derivative of each node's log variance in each parameter, row-major by node. */
  readonly basis: Block<Float64Array>;
  private readonly operator: Block<Float64Array>;
  private readonly factors: Block<Float64Array>;
  private readonly levels: Block<Float64Array>;
  private readonly derivatives: Block<Float64Array>;
  private readonly knots: Block<Float64Array>;
  private readonly strikes: Block<Float64Array>;
  private stepCount = 0;

  constructor(arena: Arena, grid: StrikeGrid) {
    const nodeCount = grid.strikes.length;
    this.grid = grid;
    this.variances = arena.f64(nodeCount);
    this.basis = arena.f64(nodeCount * MAX_PARAMETER_COUNT);
    this.operator = arena.f64(discretizeOperator(grid.strikes));
    this.knots = arena.f64(grid.knots);
    this.strikes = arena.f64(grid.strikes);
    this.factors = arena.f64(3 * nodeCount);
    this.levels = arena.f64((MAX_STEP_COUNT + 1) * nodeCount);
    this.derivatives = arena.f64(nodeCount * MAX_PARAMETER_COUNT);
  }

  /** Solves the current interval with `variances`, replacing any earlier solution of it. */
  solveInterval(stepCount: number): void {
    this.stepCount = checkNumber('stepCount', stepCount, createIntegerRule(1, MAX_STEP_COUNT));
    kernels().advanceLevels(this.variances.length, stepCount, this.operator, this.variances, this.factors, this.levels);
  }

  /** A view of the interval's time values: a row of nodes for its start, and one for each step. */
  getLevels(): Float64Array {
    return this.levels.array.subarray(0, (this.stepCount + 1) * this.variances.length);
  }

  /** Makes the end of the current interval the start of the next. */
  finishInterval(): void {
    const nodeCount = this.variances.length;
    this.levels.array.copyWithin(0, this.stepCount * nodeCount, (this.stepCount + 1) * nodeCount);
    this.stepCount = 0;
  }

  /**
   * `parameterCount` is a multiple of 4. Derivatives cover the strikes, and |ln(K / F)| up to `minRange`, since the
   * other nodes barely affect them.
   */
  createProbe(arena: Arena, logMoneyness: Float64Array, parameterCount: number, minRange: number): StrikeProbe {
    checkNumber('parameterCount', parameterCount, PARAMETER_COUNT_RULE);
    const { grid, factors, levels, basis, derivatives } = this;
    const { locateStrikes, interpolateLevel, differentiateLevels, projectDerivatives } = kernels();
    const [rowCount, nodeCount] = [logMoneyness.length, grid.strikes.length];
    let [low, high] = [-minRange, minRange];
    for (let row = 0; row < rowCount; row++) {
      low = Math.min(low, logMoneyness[row]);
      high = Math.max(high, logMoneyness[row]);
    }
    if (!(low === clampLogMoneyness(low) && high === clampLogMoneyness(high))) {
      throw new RangeError(`logMoneyness must be within the grid, got values from ${low} to ${high}`);
    }
    const from = Math.max(findCell(grid, low) - MARGIN_NODE_COUNT, 1);
    const to = Math.min(findCell(grid, high) + SPLINE_ORDER + MARGIN_NODE_COUNT, nodeCount - 1);
    const [cells, prices, rowScales, residuals, weights, jacobian, normal, gradient] = [
      ...[1, 1, 1, 1, SPLINE_ORDER + 1, parameterCount].map((columnCount) => columnCount * rowCount),
      parameterCount ** 2,
      parameterCount,
    ].map((length) => arena.uninitialized<Float64Array>(Float64Array, length));
    locateStrikes(
      rowCount,
      grid.scale,
      grid.centerCell,
      this.knots,
      this.strikes,
      arena.f64(logMoneyness),
      cells,
      weights,
    );

    return {
      rowScales,
      residuals,
      getPrices: () => {
        interpolateLevel(rowCount, this.stepCount * nodeCount, cells, weights, levels, prices);
        return prices;
      },
      buildNormalEquations: () => {
        differentiateLevels(nodeCount, this.stepCount, parameterCount, from, to, factors, levels, basis, derivatives);
        projectDerivatives(
          rowCount,
          parameterCount,
          cells,
          weights,
          rowScales,
          residuals,
          derivatives,
          jacobian,
          normal,
          gradient,
        );
        return { normal: normal.array, gradient: gradient.array };
      },
    };
  }
}

function discretizeOperator(strikes: Float64Array): Float64Array {
  const nodeCount = strikes.length;
  const operator = new Float64Array(3 * nodeCount);
  for (let i = 1; i < nodeCount - 1; i++) {
    const [below, strike, above] = [strikes[i - 1], strikes[i], strikes[i + 1]];
    const lower = strike ** 2 / ((strike - below) * (above - below));
    const upper = strike ** 2 / ((above - strike) * (above - below));
    operator[i] = lower;
    operator[nodeCount + i] = upper;
    operator[2 * nodeCount + i] = lower * getIntrinsicValue(strike, below) + upper * getIntrinsicValue(strike, above);
  }
  return operator;
}
