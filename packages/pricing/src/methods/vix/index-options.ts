// Futures and options on the root of a `VarianceLaw`. Along the first factor the index and the density are piecewise
// quadratics, whose product is integrated exactly on each side of a strike, so a payoff's kink costs no accuracy.
// Across the second factor the trapezoid rule converges quickly, since the first has smoothed the kink.
import { normalPdf } from '@surr/kernel';
import type { VarianceLaw } from '../../core/variance-law.ts';

/** Undiscounted, in the units of the index. */
export interface IndexOptionPrices {
  readonly future: number;
  readonly calls: Float64Array;
  readonly puts: Float64Array;
}

/** Points of the index for a vol of 1. */
const INDEX_SCALE = 100;

/** Of the first factor. A cell has a point at each end and one in the middle. */
const FIRST_POINT = -7;
const CELL_WIDTH = 0.25;
const CELL_COUNT = 60;
/** Of the second factor. */
const LINE_SPACING = 0.7;
const MAX_LINE_INDEX = 6;

/** `strikes` are ascending. */
export function priceIndexOptions(law: VarianceLaw, strikes: Float64Array): IndexOptionPrices {
  const points = new Float64Array(2 * CELL_COUNT + 1).map((_, i) => FIRST_POINT + (i * CELL_WIDTH) / 2);
  const densities = law.getDensities?.(points) ?? points.map(normalPdf);
  const accumulator = new PayoffAccumulator(strikes);
  const maxLineIndex = law.factorCount === 2 ? MAX_LINE_INDEX : 0;
  const lineWeights = Array.from({ length: 2 * maxLineIndex + 1 }, (_, i) =>
    normalPdf((i - maxLineIndex) * LINE_SPACING),
  );
  const weightSum = lineWeights.reduce((sum, weight) => sum + weight);
  for (const [i, weight] of lineWeights.entries()) {
    accumulator.addLine(law.getVariances(points, (i - maxLineIndex) * LINE_SPACING), densities, weight / weightSum);
  }
  return accumulator.getPrices();
}

/** A cell that lies wholly on one side of a strike enters its price through running sums, so it costs no time per strike. */
class PayoffAccumulator {
  private readonly strikes: Float64Array;
  /** Entry j has the probability and first moment of the cells that have exactly j strikes below them. */
  private readonly callSums: Float64Array;
  /** The same for the cells whose top has exactly j strikes below it. */
  private readonly putSums: Float64Array;
  /** From the cells that contain the strike. */
  private readonly calls: Float64Array;
  private readonly puts: Float64Array;
  private strikeIndex = 0;

  constructor(strikes: Float64Array) {
    this.strikes = strikes;
    this.callSums = new Float64Array(2 * strikes.length + 2);
    this.putSums = new Float64Array(2 * strikes.length + 2);
    this.calls = new Float64Array(strikes.length);
    this.puts = new Float64Array(strikes.length);
  }

  addLine(variances: ArrayLike<number>, densities: ArrayLike<number>, weight: number): void {
    const lowest = INDEX_SCALE * Math.sqrt(variances[0]);
    const scale = weight * CELL_WIDTH;
    let missingMass = weight;
    let start = lowest;
    for (let point = 0; point < 2 * CELL_COUNT; point += 2) {
      const middle = INDEX_SCALE * Math.sqrt(variances[point + 1]);
      const end = INDEX_SCALE * Math.sqrt(variances[point + 2]);
      const p0 = scale * densities[point];
      const p1 = scale * densities[point + 1];
      const p2 = scale * densities[point + 2];
      const mass = (p0 + 4 * p1 + p2) / 6;
      const moment =
        (start * (4 * p0 + 2 * p1 - p2) + middle * (2 * p0 + 16 * p1 + 2 * p2) + end * (4 * p2 + 2 * p1 - p0)) / 30;
      // The index is start + slope t + curvature t², for t from 0 to 1.
      const slope = 4 * middle - 3 * start - end;
      const curvature = end - start - slope;
      const extreme = slope * (slope + 2 * curvature) < 0 ? start - (slope * slope) / (4 * curvature) : start;
      const from = this.countStrikesBelow(Math.min(start, end, extreme));
      const to = this.countStrikesBelow(Math.max(start, end, extreme));
      this.addCell(from, to, mass, moment);
      for (let j = from; j < to; j++) {
        const call = integratePositivePart(start - this.strikes[j], slope, curvature, p0, p1, p2);
        this.calls[j] += call;
        this.puts[j] += call - (moment - this.strikes[j] * mass);
      }
      missingMass -= mass;
      start = end;
    }
    const atomIndex = this.countStrikesBelow(lowest);
    this.addCell(atomIndex, atomIndex, missingMass, missingMass * lowest);
  }

  getPrices(): IndexOptionPrices {
    const { strikes, callSums, putSums, calls, puts } = this;
    let [mass, moment] = [0, 0];
    for (let j = strikes.length - 1; j >= 0; j--) {
      mass += callSums[2 * j + 2];
      moment += callSums[2 * j + 3];
      calls[j] += moment - strikes[j] * mass;
    }
    const future = moment + callSums[1];
    [mass, moment] = [0, 0];
    for (let j = 0; j < strikes.length; j++) {
      mass += putSums[2 * j];
      moment += putSums[2 * j + 1];
      puts[j] += strikes[j] * mass - moment;
    }
    return { future, calls, puts };
  }

  private addCell(from: number, to: number, mass: number, moment: number): void {
    this.callSums[2 * from] += mass;
    this.callSums[2 * from + 1] += moment;
    this.putSums[2 * to] += mass;
    this.putSums[2 * to + 1] += moment;
  }

  /** Searches from the last answer, since successive levels are close. */
  private countStrikesBelow(level: number): number {
    const { strikes } = this;
    let index = this.strikeIndex;
    while (index < strikes.length && strikes[index] < level) index++;
    while (index > 0 && strikes[index - 1] >= level) index--;
    this.strikeIndex = index;
    return index;
  }
}

/** The integral from 0 to 1 of max(c + b t + a t², 0) times the quadratic through `p0`, `p1` and `p2`. It has a real root. */
function integratePositivePart(c: number, b: number, a: number, p0: number, p1: number, p2: number): number {
  const densitySlope = 4 * p1 - 3 * p0 - p2;
  const densityCurvature = p2 - p0 - densitySlope;
  // The antiderivative's coefficients, from t to t⁵.
  const c1 = c * p0;
  const c2 = (c * densitySlope + b * p0) / 2;
  const c3 = (c * densityCurvature + b * densitySlope + a * p0) / 3;
  const c4 = (b * densityCurvature + a * densitySlope) / 4;
  const c5 = (a * densityCurvature) / 5;
  // This form of the roots does not cancel. With a = 0 the first is infinite.
  const q = -0.5 * (b + (b < 0 ? -1 : 1) * Math.sqrt(Math.max(b * b - 4 * a * c, 0)));
  const t = clampToCell(q / a);
  const u = clampToCell(c / q);
  const betweenRoots =
    (t > u ? 1 : -1) *
    (t * (c1 + t * (c2 + t * (c3 + t * (c4 + t * c5)))) - u * (c1 + u * (c2 + u * (c3 + u * (c4 + u * c5)))));
  return a < 0 ? betweenRoots : c1 + c2 + c3 + c4 + c5 - betweenRoots;
}

function clampToCell(t: number): number {
  return t > 0 ? Math.min(t, 1) : 0;
}
