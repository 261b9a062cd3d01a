// The backward equation of f = E[(S / F)^z | y] at z = 1/2 + iu, in the time to expiry τ:
//   ∂f/∂τ = generator f + z vol Σ correlation diffusion ∂f/∂y - (u² + 1/4) vol² f / 2,  f = 1 at τ = 0.
// The sum is over the factors. Terms with a derivative in the slow factor are explicit, and the others are implicit.
import { type Int, lanes, type Span } from '@surr/kernel';
import {
  addComplex,
  type Complex,
  invertComplex,
  multiplyComplex,
  scaleComplex,
  subtractComplex,
} from '../../core/complex.ts';
import { DIAGONAL_WEIGHT, HALF_BANDWIDTH, LANE_COUNT, LINE, NODE, SLOT, STAGE_COUNT, STEP, WEIGHTS } from './scheme.ts';

export const fused = true;

const DISTANCES = [1, 2, 3];
const COLUMNS = [0, 1, 2, 3, 4, 5, 6];

/** One frequency's grid. A point's index is its line times `lineStride`, plus its node. */
interface Grid {
  readonly nodes: Float64Array;
  readonly nodeCount: Int;
  readonly lines: Float64Array;
  readonly lineCount: Int;
  readonly lineStride: Int;
  readonly frequency: number;
  load(point: Int, slot: Int): Complex;
  store(point: Int, slot: Int, value: Complex): void;
}

/** The coefficients of one implicit stage. `step` is the time step times `DIAGONAL_WEIGHT`. */
interface Stage {
  readonly index: Int;
  readonly step: number;
  readonly volScale: number;
  readonly correlation: number;
  readonly identity: number;
  readonly weights: Float64Array;
}

/**
 * Writes f at `originIndex` of the middle line, for each frequency. The solution is multiplied by
 * exp(growthRates[i] ∫ variance dτ), which cancels most of its decay and so most of the time-step error. `scratch` must
 * be 0 in the rows that pad each line.
 */
export function solveBackward(
  span: Span,
  nodes: Float64Array,
  nodeCount: Int,
  originIndex: Int,
  correlation: number,
  lines: Float64Array,
  lineCount: Int,
  steps: Float64Array,
  stepCount: Int,
  weights: Float64Array,
  frequencies: Float64Array,
  growthRates: Float64Array,
  scratch: Float64Array,
  realParts: Float64Array,
  imaginaryParts: Float64Array,
): void {
  const lineStride = nodeCount + HALF_BANDWIDTH;
  const rowSize = 2 * SLOT.size * LANE_COUNT;
  const rows = scratch.subarray(span.from * 2 * SLOT.size * (lineCount * lineStride + HALF_BANDWIDTH) - span.from);
  for (const i of lanes(span.from, span.to)) {
    const getOffset = (point: Int, slot: Int): Int => (point + HALF_BANDWIDTH) * rowSize + 2 * LANE_COUNT * slot;
    const load = (point: Int, slot: Int): Complex => ({
      re: rows[i + getOffset(point, slot)],
      im: rows[i + (getOffset(point, slot) + LANE_COUNT)],
    });
    const store = (point: Int, slot: Int, { re, im }: Complex): void => {
      rows[i + getOffset(point, slot)] = re;
      rows[i + (getOffset(point, slot) + LANE_COUNT)] = im;
    };
    const grid = { nodes, nodeCount, lines, lineCount, lineStride, frequency: frequencies[i], load, store };
    for (let line = 0; line < lineCount; line++) {
      for (let node = 0; node < nodeCount; node++) store(line * lineStride + node, SLOT.stage, { re: 1, im: 0 });
    }

    for (let stepIndex = 0; stepIndex < stepCount; stepIndex++) {
      const record = steps.subarray(stepIndex * STEP.size);
      const step = DIAGONAL_WEIGHT * record[STEP.length];
      const identity = 1 - growthRates[i] * (step * record[STEP.variance]);
      for (let index = 0; index < STAGE_COUNT; index++) {
        if (lineCount > 1) computeSlowTerms(grid, index, record[STEP.length], record[STEP.volScales + index]);
        const stage = {
          index,
          step,
          volScale: record[STEP.volScales + 1 + index],
          correlation,
          identity,
          weights: weights.subarray(index * WEIGHTS.size),
        };
        for (let line = 0; line < lineCount; line++) solveLine(grid, line, stage);
      }
    }
    const result = load((lineCount >> 1) * lineStride + originIndex, SLOT.stage);
    realParts[i] = result.re;
    imaginaryParts[i] = result.im;
  }
}

function getLineRecord({ lines, lineCount }: Grid, line: Int): Float64Array {
  return lines.subarray(line * (LINE.rows + 2 * lineCount));
}

/** The solution at the step's start, which the first stage saves, plus the earlier stages' weighted terms. */
function computeRightSide({ lineCount, load, store }: Grid, point: Int, { index, weights }: Stage): Complex {
  if (index === 0) store(point, SLOT.solution, load(point, SLOT.stage));
  let sum = load(point, SLOT.solution);
  for (let k = 0; k < index; k++) {
    sum = addComplex(sum, scaleComplex(weights[WEIGHTS.increments + k], load(point, SLOT.increments + k)));
  }
  for (let k = 0; k < (lineCount > 1 ? index + 1 : 0); k++) {
    sum = addComplex(sum, scaleComplex(weights[WEIGHTS.slowTerms + k], load(point, SLOT.slowTerms + k)));
  }
  return sum;
}

/** Banded Gaussian elimination of (1 - step L) x = right-hand side. L is dissipative, so no pivoting is needed. */
function solveLine(grid: Grid, line: Int, stage: Stage): void {
  const { nodeCount, frequency, load, store } = grid;
  const { step } = stage;
  const volScale = stage.volScale * getLineRecord(grid, line)[LINE.shape];
  const correlationFactor = -step * volScale * stage.correlation;
  const decayFactor = 0.5 * (frequency * frequency + 0.25) * (step * volScale ** 2);
  const firstPoint = line * grid.lineStride;
  for (let node = 0; node < nodeCount; node++) {
    const record = grid.nodes.subarray(node * NODE.size);
    const point = firstPoint + node;
    let rightSide = computeRightSide(grid, point, stage);
    store(point, SLOT.increments + stage.index, rightSide);
    const loading = correlationFactor * record[NODE.shape];
    const imaginaryLoading = frequency * loading;
    const band = COLUMNS.map((column): Complex => {
      const slope = record[NODE.slope + column];
      const re = 0.5 * loading * slope - step * record[NODE.generator + column];
      const diagonal = column === HALF_BANDWIDTH ? re + stage.identity + decayFactor * record[NODE.shape] ** 2 : re;
      return { re: diagonal, im: imaginaryLoading * slope };
    });
    for (const column of [0, 1, 2]) {
      const pivotPoint = point + (column - HALF_BANDWIDTH);
      for (const distance of DISTANCES) {
        const upper = load(pivotPoint, SLOT.upper + distance - 1);
        band[column + distance] = subtractProduct(band[column + distance], band[column], upper);
      }
      rightSide = subtractProduct(rightSide, band[column], load(pivotPoint, SLOT.stage));
    }
    const inversePivot = invertComplex(band[HALF_BANDWIDTH]);
    for (const distance of DISTANCES) {
      store(point, SLOT.upper + distance - 1, multiplyComplex(band[HALF_BANDWIDTH + distance], inversePivot));
    }
    store(point, SLOT.stage, multiplyComplex(rightSide, inversePivot));
  }
  for (let point = firstPoint + nodeCount - 1; point >= firstPoint; point--) {
    let value = load(point, SLOT.stage);
    for (const distance of [3, 2, 1]) {
      value = subtractProduct(value, load(point, SLOT.upper + distance - 1), load(point + distance, SLOT.stage));
    }
    store(point, SLOT.stage, value);
    store(point, SLOT.increments + stage.index, subtractComplex(value, load(point, SLOT.increments + stage.index)));
  }
}

/** Stores the terms with a derivative in the slow factor, applied to the latest stage and multiplied by `timeStep`. */
function computeSlowTerms(grid: Grid, stageIndex: Int, timeStep: number, volScale: number): void {
  const { nodeCount, lineCount, lineStride, load, store } = grid;
  const target = SLOT.slowTerms + stageIndex;
  for (let line = 0; line < lineCount; line++) {
    const record = getLineRecord(grid, line);
    const firstPoint = line * lineStride;
    for (let node = 0; node < nodeCount; node++) {
      let generated = { re: 0, im: 0 };
      let slope = { re: 0, im: 0 };
      for (let other = 0; other < lineCount; other++) {
        const value = load(other * lineStride + node, SLOT.stage);
        generated = addComplex(generated, scaleComplex(record[LINE.rows + other], value));
        slope = addComplex(slope, scaleComplex(record[LINE.rows + lineCount + other], value));
      }
      const loading = volScale * record[LINE.spotLoading] * grid.nodes[node * NODE.size + NODE.shape];
      const spotTerm = multiplyComplex({ re: 0.5 * loading, im: grid.frequency * loading }, slope);
      store(firstPoint + node, target, addComplex(generated, spotTerm));
      store(firstPoint + node, SLOT.slowSlope, slope);
    }
    for (let node = 0; node < nodeCount; node++) {
      const point = firstPoint + node;
      let mixedSlope = { re: 0, im: 0 };
      for (const column of COLUMNS) {
        const weight = grid.nodes[node * NODE.size + NODE.slope + column];
        mixedSlope = addComplex(
          mixedSlope,
          scaleComplex(weight, load(point + (column - HALF_BANDWIDTH), SLOT.slowSlope)),
        );
      }
      const sum = addComplex(load(point, target), scaleComplex(record[LINE.factorCorrelation], mixedSlope));
      store(point, target, scaleComplex(timeStep, sum));
    }
  }
}

/** a - b c, as four fused operations. */
function subtractProduct(a: Complex, b: Complex, c: Complex): Complex {
  return { re: a.re - b.re * c.re + b.im * c.im, im: a.im - b.re * c.im - b.im * c.re };
}
