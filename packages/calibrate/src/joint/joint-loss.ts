// The residuals whose squares a joint fit minimizes: one for each value, then the penalties on the parameters.
import { computeFractionInsideSpread } from '../calibrate.ts';
import type { MarketWeights } from '../chain/residuals.ts';
import { computeWeightedRms } from '../chain/weighted-rms.ts';
import { getMarketValues, type JointProblem, listCurveIndices } from './joint-problem.ts';

/** The RMS errors that each add 1 to the loss: in vol, and in index points. */
export const SPX_UNIT = 28e-4;
const FUTURES_UNIT = 0.08;
/** In vol: for a VIX quote with no bid or ask, and the lower limit for any. */
const DEFAULT_HALF_SPREAD = 0.015;
const MIN_HALF_SPREAD = 0.002;
/** The change in a curve's logarithm from one step to the next that adds 1 to the loss. */
const CURVE_UNIT = 0.8;
/** The distance from the starting region's center, in its widths, that adds 1. It determines what the quotes do not. */
const RIDGE_UNIT = 100;
/** A good fit of each market: in vol, and as a share of the quotes. `factor` multiplies the other's weight. */
const BALANCE = { spxRmse: 32e-4, insideSpread: 0.82, factor: 1.5 };
/** A VIX residual for each half spread of error: for plain squares, and near the mid for `getSpreadResidual`. */
const VIX_SLOPE = 0.5;
/** The weight of the error's cube, and the power that makes a large residual grow as the root of its error. */
const [CUBIC_WEIGHT, SATURATION] = [4, 0.42];

/** Of an error in half spreads: small inside the spread, steepest at its edge, and nearly flat far outside. */
function getSpreadResidual(error: number): [value: number, slope: number] {
  const cubic = VIX_SLOPE * (error + CUBIC_WEIGHT * error ** 3);
  const cubicSlope = VIX_SLOPE * (1 + 3 * CUBIC_WEIGHT * error ** 2);
  const square = (cubic / 2) ** 2;
  const damping = (1 + square) ** -SATURATION;
  return [cubic * damping, cubicSlope * damping * (1 - (2 * SATURATION * square) / (1 + square))];
}

interface PenaltyRow {
  readonly offset: number;
  /** Each multiplies a parameter, or its logarithm if that is its scale. */
  readonly terms: readonly (readonly [index: number, coefficient: number])[];
}

export class JointLoss {
  readonly residualCount: number;
  /** The market's values, less the search pricer's bias. */
  readonly targets: Float64Array;
  /** Whether VIX errors go through `getSpreadResidual`. Plain squares have fewer local minima, so they come first. */
  favorsSpread = false;

  readonly #problem: JointProblem<unknown>;
  #weights: Required<MarketWeights>;
  #multipliers: Float64Array;
  readonly #halfSpreads: Float64Array;
  readonly #penalties: readonly PenaltyRow[];

  constructor(problem: JointProblem<unknown>, weights: MarketWeights) {
    const { vol, bidVol, askVol } = problem.vix.columns;
    this.#problem = problem;
    this.targets = getMarketValues(problem);
    this.#halfSpreads = vol.map(
      (_, i) => Math.max((askVol[i] - bidVol[i]) / 2, MIN_HALF_SPREAD) || DEFAULT_HALF_SPREAD,
    );
    this.#weights = { spx: weights.spx ?? 1, vix: weights.vix ?? 1, futures: weights.futures ?? 1 };
    this.#multipliers = computeMultipliers(problem, this.#weights);
    this.#penalties = listPenalties(problem);
    this.residualCount = this.targets.length + this.#penalties.length;
  }

  get weights(): Required<MarketWeights> {
    return this.#weights;
  }

  /** Raises the weight of a market that is fitted worse than `BALANCE` says, if the other is fitted better. */
  balanceWeights(values: Float64Array, referenceVols: Float64Array): void {
    const { spx, vix } = this.#problem;
    const spxRmse = computeWeightedRms(spx.columns.vol.map((vol, i) => referenceVols[i] - vol || 0));
    const { bidVol, askVol } = vix.columns;
    const insideSpread = computeFractionInsideSpread(
      values.slice(referenceVols.length, -vix.slices.length),
      bidVol,
      askVol,
    );
    const isSpxFitted = spxRmse <= BALANCE.spxRmse;
    if (isSpxFitted === insideSpread >= BALANCE.insideSpread || bidVol.includes(Number.NaN)) return;
    const market = isSpxFitted ? 'vix' : 'spx';
    this.#weights = { ...this.#weights, [market]: BALANCE.factor * this.#weights[market] };
    this.#multipliers = computeMultipliers(this.#problem, this.#weights);
  }

  clearCorrection(): void {
    this.targets.set(this.#problem.spx.columns.vol);
  }

  /** Removes the search pricer's bias, as measured at one point. A quote with no reference vol keeps its target. */
  correctSpx(searchValues: Float64Array, referenceVols: Float64Array): void {
    for (const [i, vol] of this.#problem.spx.columns.vol.entries())
      this.targets[i] = vol - (referenceVols[i] - searchValues[i]) || this.targets[i];
  }

  /** `gains` has each residual's slope in its value. */
  computeResiduals(vector: Float64Array, values: Float64Array): { residuals: Float64Array; gains: Float64Array } {
    const residuals = new Float64Array(this.residualCount);
    const gains = this.#multipliers.slice();
    const firstVixRow = this.#problem.spx.columns.vol.length;
    for (let i = 0; i < values.length; i++) residuals[i] = gains[i] * (values[i] - this.targets[i]);
    for (const [row, halfSpread] of this.#halfSpreads.entries()) {
      const i = firstVixRow + row;
      const error = (values[i] - this.targets[i]) / halfSpread;
      const [value, slope] = this.favorsSpread ? getSpreadResidual(error) : [VIX_SLOPE * error, VIX_SLOPE];
      residuals[i] = gains[i] * value;
      gains[i] *= slope / halfSpread;
    }
    for (const [row, { offset, terms }] of this.#penalties.entries()) {
      residuals[values.length + row] = terms.reduce(
        (sum, [index, coefficient]) =>
          sum + coefficient * (this.#isLog(index) ? Math.log(vector[index]) : vector[index]),
        offset,
      );
    }
    return { residuals, gains };
  }

  /** Column-major, given the values' `slopes` in each parameter of `indices`. The other columns are 0. */
  computeJacobian(
    vector: Float64Array,
    gains: Float64Array,
    indices: readonly number[],
    slopes: readonly Float64Array[],
  ): Float64Array {
    const count = this.residualCount;
    const jacobian = new Float64Array(vector.length * count);
    for (const [j, index] of indices.entries()) {
      const column = slopes[j];
      for (let i = 0; i < gains.length; i++) jacobian[index * count + i] = gains[i] * column[i];
    }
    for (const [row, { terms }] of this.#penalties.entries()) {
      for (const [index, coefficient] of terms)
        jacobian[index * count + gains.length + row] = coefficient / (this.#isLog(index) ? vector[index] : 1);
    }
    return jacobian;
  }

  #isLog(index: number): boolean {
    return this.#problem.layout.parameters[index].scale === 'log';
  }
}

/** Each value's residual for one unit of error, where a VIX vol's unit is its half spread. */
function computeMultipliers({ spx, vix }: JointProblem<unknown>, weights: Required<MarketWeights>): Float64Array {
  return Float64Array.from([
    ...spx.columns.vol.map((_, i, { length }) => Math.sqrt((weights.spx * (spx.weight?.[i] ?? 1)) / length) / SPX_UNIT),
    ...vix.columns.vol.map((_, __, { length }) => Math.sqrt(weights.vix / length)),
    ...vix.slices.map(() => Math.sqrt(weights.futures / vix.slices.length) / FUTURES_UNIT),
  ]);
}

function listPenalties(problem: JointProblem<unknown>): PenaltyRow[] {
  const { parameters } = problem.layout;
  const ridge = parameters.map(({ start, scale }, index): PenaltyRow => {
    const [low, high] = scale === 'log' ? start.map(Math.log) : start;
    const coefficient = 1 / (RIDGE_UNIT * (high - low));
    return { offset: (-coefficient * (low + high)) / 2, terms: [[index, coefficient]] };
  });
  const roughness = listCurveIndices(problem).flatMap((indices) =>
    indices.slice(1).map((index): PenaltyRow => {
      const { start, scale } = parameters[index];
      const coefficient = 1 / (CURVE_UNIT * (scale === 'log' ? 1 : start[1] - start[0]));
      const terms = [[index, coefficient] as const, [index - 1, -coefficient] as const];
      return { offset: 0, terms };
    }),
  );
  return [...ridge, ...roughness];
}
