// One step of the modified Craig-Sneyd scheme (in 't Hout and Welfert, 2009) for ∂V/∂t = (A₀ + A₁ + A₂) V + source. A₁
// acts along the spot and A₂ along the factor, and both are implicit. A₀ has the mixed derivative and the jumps.
// Spot node i and factor node j are at `i * factorCount + j`. The first and last spot nodes keep their values.
import { type Int, lanes } from '@surr/kernel';
import { FACTOR_ROW, JUMP_BLOCK_SIZE, SPOT_ROW, WORK_ROW } from './rows.ts';

export const fused = true;

/** The least weight of the implicit terms that is stable for any correlation. */
const THETA = 1 / 3;

interface Operator {
  readonly spotCount: Int;
  readonly factorCount: Int;
  readonly spotRows: Float64Array;
  readonly factorRows: Float64Array;
  readonly drift: number;
  /** The jumps' matrix on the spot nodes, with rows of zeros up to a whole block. Without jumps it has no rows. */
  readonly jumps: Float64Array;
  readonly jumpRowCount: Int;
}

/** Without a factor there is one node, and vectors would only add work. */
function forEachFactorNode(factorCount: Int, visit: (j: Int) => void): void {
  if (factorCount === 1) visit(0);
  else for (const j of lanes(0, factorCount)) visit(j);
}

/** The weights in A₁ of the differences to the lower and the upper spot node. */
function getSpotWeights(operator: Operator, i: Int, j: Int): { lower: number; upper: number } {
  const { spotCount, factorCount, spotRows, factorRows, drift } = operator;
  const read = (row: number): number => spotRows[row * spotCount + i];
  const variance = (read(SPOT_ROW.vol) * factorRows[FACTOR_ROW.vol * factorCount + j]) ** 2;
  return {
    lower: variance * read(SPOT_ROW.lowerCurvature) + drift * read(SPOT_ROW.lowerSlope),
    upper: variance * read(SPOT_ROW.upperCurvature) + drift * read(SPOT_ROW.upperSlope),
  };
}

/** Adds `weight` A₁ `input` to `output`. */
function addSpotTerms(operator: Operator, weight: number, input: Float64Array, output: Float64Array): void {
  const { spotCount, factorCount } = operator;
  for (let i = 1; i < spotCount - 1; i++) {
    forEachFactorNode(factorCount, (j) => {
      const index = i * factorCount + j;
      const { lower, upper } = getSpotWeights(operator, i, j);
      const [below, here, above] = [input[index - factorCount], input[index], input[index + factorCount]];
      output[index] += weight * (lower * (below - here) + upper * (above - here));
    });
  }
}

/** Adds `weight` A₂ and `mixedWeight` times the mixed term. The entries beside a row have a weight of 0. */
function addFactorTerms(
  { spotCount, factorCount, spotRows, factorRows }: Operator,
  weight: number,
  mixedWeight: number,
  input: Float64Array,
  output: Float64Array,
): void {
  for (let i = 1; i < spotCount - 1; i++) {
    const [below, here, above] = [-1, 0, 1].map((offset) => input.subarray((i + offset) * factorCount));
    const [lowerSlope, upperSlope] = [SPOT_ROW.lowerSlope, SPOT_ROW.upperSlope].map(
      (row) => mixedWeight * spotRows[SPOT_ROW.vol * spotCount + i] * spotRows[row * spotCount + i],
    );
    for (const j of lanes(0, factorCount)) {
      const read = (row: number): number => factorRows[row * factorCount + j];
      const getSlope = (k: Int): number => lowerSlope * (below[k] - here[k]) + upperSlope * (above[k] - here[k]);
      const alongFactor =
        read(FACTOR_ROW.lower) * (here[j - 1] - here[j]) + read(FACTOR_ROW.upper) * (here[j + 1] - here[j]);
      const mixed =
        read(FACTOR_ROW.lowerMixed) * (getSlope(j - 1) - getSlope(j)) +
        read(FACTOR_ROW.upperMixed) * (getSlope(j + 1) - getSlope(j));
      output[i * factorCount + j] += read(FACTOR_ROW.vol) * mixed + weight * alongFactor;
    }
  }
}

/** Adds `weight` times the jumps' matrix times `input`. A block of rows shares each load of `input`. */
function addJumpTerms(operator: Operator, weight: number, input: Float64Array, output: Float64Array): void {
  const { spotCount, factorCount, jumps, jumpRowCount } = operator;
  for (let first = 0; first < jumpRowCount; first += JUMP_BLOCK_SIZE) {
    const rows = jumps.subarray(first * spotCount);
    for (const j of lanes(0, factorCount)) {
      const sums = [0, 0, 0, 0, 0, 0];
      for (let k = 0; k < spotCount; k++) {
        const value = input[k * factorCount + j];
        for (let row = 0; row < JUMP_BLOCK_SIZE; row++) sums[row] += rows[row * spotCount + k] * value;
      }
      for (let row = 0; row < JUMP_BLOCK_SIZE; row++) output[(first + row) * factorCount + j] += weight * sums[row];
    }
  }
}

/** The LU factors of I - `weight` A₁: the inverse pivots, and the multipliers of the two sweeps. The first row is 0. */
interface SpotFactors {
  readonly inverses: Float64Array;
  readonly lowers: Float64Array;
  readonly uppers: Float64Array;
}

function factorSpotMatrix(operator: Operator, weight: number, { inverses, lowers, uppers }: SpotFactors): void {
  const { spotCount, factorCount } = operator;
  for (let i = 1; i < spotCount - 1; i++) {
    forEachFactorNode(factorCount, (j) => {
      const index = i * factorCount + j;
      const { lower, upper } = getSpotWeights(operator, i, j);
      const inverse = 1 / (1 + weight * (upper + lower) - weight * lower * uppers[index - factorCount]);
      inverses[index] = inverse;
      lowers[index] = weight * lower * inverse;
      uppers[index] = weight * upper * inverse;
    });
  }
}

function solveAlongSpot(
  { spotCount, factorCount }: Operator,
  { inverses, lowers, uppers }: SpotFactors,
  input: Float64Array,
  output: Float64Array,
): void {
  for (let first = factorCount; first < (spotCount - 1) * factorCount; first += factorCount) {
    forEachFactorNode(factorCount, (j) => {
      output[first + j] = input[first + j] * inverses[first + j] + lowers[first + j] * output[first - factorCount + j];
    });
  }
  for (let first = (spotCount - 3) * factorCount; first > 0; first -= factorCount) {
    forEachFactorNode(factorCount, (j) => {
      output[first + j] += uppers[first + j] * output[first + factorCount + j];
    });
  }
}

/** `values` = (I - `weight` A₂)⁻¹ `values`. Every spot node has the same matrix, and their sweeps interleave. */
function solveAlongFactor(
  { spotCount, factorCount, factorRows }: Operator,
  weight: number,
  values: Float64Array,
): void {
  const [lowers, uppers, ratios] = [FACTOR_ROW.lower, FACTOR_ROW.upper, FACTOR_ROW.scratch].map((row) =>
    factorRows.subarray(row * factorCount),
  );
  const end = (spotCount - 1) * factorCount;
  let ratio = 0;
  for (let j = 0; j < factorCount; j++) {
    const lower = weight * lowers[j];
    const inverse = 1 / (1 + weight * uppers[j] + lower * (1 - ratio));
    ratio = weight * uppers[j] * inverse;
    ratios[j] = ratio;
    for (let k = factorCount + j; k < end; k += factorCount) values[k] = (values[k] + lower * values[k - 1]) * inverse;
  }
  for (let j = factorCount - 2; j >= 0; j--) {
    const upperRatio = ratios[j];
    for (let k = factorCount + j; k < end; k += factorCount) values[k] += upperRatio * values[k + 1];
  }
}

/** `values` and `work` need a finite entry before their first and after their last. `work` starts as zeros. */
export function advanceValues(
  spotCount: Int,
  factorCount: Int,
  jumpRowCount: Int,
  timeStep: number,
  drift: number,
  spotRows: Float64Array,
  factorRows: Float64Array,
  jumps: Float64Array,
  source: Float64Array,
  values: Float64Array,
  work: Float64Array,
): void {
  const operator = { spotCount, factorCount, spotRows, factorRows, drift, jumps, jumpRowCount };
  const size = spotCount * factorCount;
  const getWorkRow = (row: number): Float64Array => work.subarray(row * size);
  const [change, explicitChange] = [WORK_ROW.change, WORK_ROW.explicitChange].map(getWorkRow);
  const [inverses, lowers, uppers] = [WORK_ROW.inverses, WORK_ROW.lowers, WORK_ROW.uppers].map(getWorkRow);
  const factors = { inverses, lowers, uppers };
  factorSpotMatrix(operator, THETA * timeStep, factors);
  for (const k of lanes(0, size)) explicitChange[k] = timeStep * source[k];
  const runStage = (input: Float64Array, explicitWeight: number, implicitWeight: number): void => {
    addSpotTerms(operator, implicitWeight * timeStep, input, explicitChange);
    if (factorCount > 1)
      addFactorTerms(operator, implicitWeight * timeStep, explicitWeight * timeStep, input, explicitChange);
    addJumpTerms(operator, explicitWeight * timeStep, input, explicitChange);
    solveAlongSpot(operator, factors, explicitChange, change);
    if (factorCount > 1) solveAlongFactor(operator, THETA * timeStep, change);
  };
  runStage(values, 1, 1);
  runStage(change, 0.5, 0.5 - THETA);
  for (const k of lanes(0, size)) values[k] += change[k];
}

/** Ikonen and Toivanen's splitting: keeps `values` at or over `obstacle`, and updates the multiplier in `source`. */
export function applyObstacle(
  spotCount: Int,
  factorCount: Int,
  timeStep: number,
  obstacle: Float64Array,
  source: Float64Array,
  values: Float64Array,
): void {
  const inverseStep = 1 / timeStep;
  for (let i = 0; i < spotCount; i++) {
    forEachFactorNode(factorCount, (j) => {
      const index = i * factorCount + j;
      const held = values[index] - (i > 0 && i < spotCount - 1 ? timeStep * source[index] : 0);
      values[index] = Math.max(held, obstacle[i]);
      source[index] = Math.max(obstacle[i] - held, 0) * inverseStep;
    });
  }
}
