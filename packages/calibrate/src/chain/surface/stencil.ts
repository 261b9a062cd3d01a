// Lagrange interpolation in time between up to four smiles: of the square of their nodes' scale, which is about the
// total variance at the money, and of their shape at a fixed node. It runs for every row of a book, so it allocates
// nothing and its loops are unrolled.
import type { SmilePoint } from './smile.ts';
import { CELL_SIZE, POLYNOMIAL_SIZE, type SmileCells } from './smile-cells.ts';

export const STENCIL_SIZE = 4;
/** The time of a missing smile. Its factor in the others' weights is 1 to within rounding. */
const REMOTE_TIME = -1e30;

/** `logVol` is relative to the stencil's `scaleVol`. */
export type StencilPoint = { -readonly [Name in keyof SmilePoint]: number };

export function createPoint(): StencilPoint {
  return { logVol: Number.NaN, slope: Number.NaN, curvature: Number.NaN, stdError: Number.NaN };
}

/** The cells from `minNode` to `maxNode`, with the smiles' values of each coefficient side by side. */
function interleaveCells(smiles: readonly SmileCells[], minNode: number, maxNode: number): Float64Array {
  const length = (maxNode - minNode + 1) * CELL_SIZE;
  const table = new Float64Array(length * STENCIL_SIZE);
  for (const [j, { cells, firstNode }] of smiles.entries()) {
    const offset = (minNode - firstNode) * CELL_SIZE;
    for (let i = 0; i < length; i++) table[i * STENCIL_SIZE + j] = cells[offset + i];
  }
  return table;
}

/** Smiles that share their `step`. Call `moveTo`, and then `evaluate`. */
export class Stencil {
  /** At the current expiry: the nodes' scale, the same as a vol, and the range of ln(K / F) that every smile samples. */
  scale = Number.NaN;
  scaleVol = Number.NaN;
  low = Number.NaN;
  high = Number.NaN;
  private readonly weights = new Float64Array(STENCIL_SIZE);
  private readonly weightScales = new Float64Array(STENCIL_SIZE);
  private readonly variances = new Float64Array(STENCIL_SIZE);
  private readonly times = new Float64Array(STENCIL_SIZE).fill(REMOTE_TIME);
  private readonly table: Float64Array;
  private readonly isSingle: boolean;
  private readonly hasErrors: boolean;
  private readonly step: number;
  private readonly lowRatio: number;
  private readonly highRatio: number;
  /** The first nodes of the outermost cells that every smile has. */
  private readonly minNode: number;
  private readonly maxNode: number;

  constructor(smiles: readonly SmileCells[]) {
    this.times.set(smiles.map(({ expiry }) => expiry));
    for (const [j, { expiry, scale }] of smiles.entries()) {
      this.weightScales[j] = this.times.reduce(
        (product, time, i) => (i === j ? product : product / (expiry - time)),
        1,
      );
      this.variances[j] = scale * scale;
    }
    this.isSingle = smiles.length === 1;
    this.step = smiles[0].step;
    this.lowRatio = Math.max(...smiles.map(({ low, scale }) => low / scale));
    this.highRatio = Math.min(...smiles.map(({ high, scale }) => high / scale));
    this.minNode = Math.max(...smiles.map(({ firstNode }) => firstNode));
    this.maxNode = Math.min(...smiles.map(({ firstNode, cells }) => firstNode + cells.length / CELL_SIZE - 1));
    this.table = interleaveCells(smiles, this.minNode, this.maxNode);
    this.hasErrors = smiles.some(({ cells }) =>
      cells.some((value, i) => i % CELL_SIZE === POLYNOMIAL_SIZE && value > 0),
    );
  }

  moveTo(expiry: number): this {
    const { times, weights, weightScales, variances } = this;
    const gap0 = expiry - times[0];
    const gap1 = expiry - times[1];
    const gap2 = expiry - times[2];
    const gap3 = expiry - times[3];
    weights[0] = weightScales[0] * gap1 * gap2 * gap3;
    weights[1] = weightScales[1] * gap0 * gap2 * gap3;
    weights[2] = weightScales[2] * gap0 * gap1 * gap3;
    weights[3] = weightScales[3] * gap0 * gap1 * gap2;
    // A smile alone keeps its vol at each deviation.
    const variance = this.isSingle ? (variances[0] * expiry) / times[0] : this.sumWeighted(variances, 0);
    this.scale = Math.sqrt(variance);
    this.scaleVol = Math.sqrt(variance / expiry);
    this.low = this.lowRatio * this.scale;
    this.high = this.highRatio * this.scale;
    return this;
  }

  isSampled(logMoneyness: number): boolean {
    return logMoneyness >= this.low && logMoneyness <= this.high;
  }

  evaluate(logMoneyness: number, point: StencilPoint): void {
    const { table, scale, step } = this;
    const radius = Math.sqrt(scale * scale + logMoneyness * logMoneyness);
    // This asinh is faster than the built-in one, and has no branch on the sign.
    const sign = 1 - 2 * Number(logMoneyness < 0);
    const position = (sign / step) * Math.log((Math.abs(logMoneyness) + radius) / scale);
    const node = Math.min(Math.max(Math.floor(position) | 0, this.minNode | 0), this.maxNode | 0);
    const x = position - node;
    const cell = (node - this.minNode) * CELL_SIZE * STENCIL_SIZE;
    const c1 = this.sumWeighted(table, cell + STENCIL_SIZE);
    const c2 = this.sumWeighted(table, cell + 2 * STENCIL_SIZE);
    const c3 = this.sumWeighted(table, cell + 3 * STENCIL_SIZE);
    const c4 = this.sumWeighted(table, cell + 4 * STENCIL_SIZE);
    const c5 = this.sumWeighted(table, cell + 5 * STENCIL_SIZE);
    const positionSlope = 1 / (step * radius);
    const slope = (c1 + x * (2 * c2 + x * (3 * c3 + x * (4 * c4 + x * 5 * c5)))) * positionSlope;
    const nodeCurvature = 2 * c2 + x * (6 * c3 + x * (12 * c4 + x * 20 * c5));
    point.logVol = this.sumWeighted(table, cell) + x * (c1 + x * (c2 + x * (c3 + x * (c4 + x * c5))));
    point.slope = slope;
    point.curvature = (nodeCurvature - slope * logMoneyness * step * step) * positionSlope * positionSlope;
    point.stdError = this.hasErrors ? this.getStdError(cell + POLYNOMIAL_SIZE * STENCIL_SIZE, x) : 0;
  }

  private sumWeighted(values: Float64Array, offset: number): number {
    const { weights } = this;
    const first = weights[0] * values[offset] + weights[1] * values[offset + 1];
    return first + (weights[2] * values[offset + 2] + weights[3] * values[offset + 3]);
  }

  private getStdError(offset: number, x: number): number {
    const { table, weights } = this;
    let sum = 0;
    for (let j = 0; j < STENCIL_SIZE; j++)
      sum += (weights[j] * (table[offset + j] + x * table[offset + STENCIL_SIZE + j])) ** 2;
    return Math.sqrt(sum);
  }
}
