import { type Arena, type Block, computeMedian } from '@surr/kernel';
import type { SliceProblem } from '@surr/pricing';
import { kernels } from './loss.wasm.ts';
import { EXACT_ROW, MAX_EXACT_DISTANCE } from './row-kinds.ts';
import type { SliceTargets } from './targets.ts';

/** The strong term of the loss in loss.kernel.ts. Distances are in half-widths. */
export interface LossShape {
  /** The distances from the center at which it starts: for a quote with a spread, and for an exact row. */
  readonly hinge: number;
  readonly exactHinge: number;
  readonly weight: number;
  /** The excess beyond which it grows only logarithmically. */
  readonly scale: number;
}

/** For a start far from the quotes. With a hinge, a step would go only as far as the edge of each spread. */
export const CENTERING_SHAPE: LossShape = { hinge: 0, exactHinge: 0, weight: 1, scale: Infinity };
/** It keeps a margin from the bid and the ask, which suits the strikes between quotes too. */
export const SMOOTH_SHAPE: LossShape = { hinge: 0.7, exactHinge: 0.7, weight: 12, scale: 0.6 };
/** Each is nearer to a count of the quotes outside, and has more local minima. */
export const SHARP_SHAPES: readonly LossShape[] = [
  { hinge: 0.85, exactHinge: 0, weight: 100, scale: 0.2 },
  { hinge: 0.95, exactHinge: 0, weight: 800, scale: 0.07 },
  { hinge: 0.99, exactHinge: 0, weight: 8000, scale: 0.02 },
];
/** The weak term stays quadratic this many times further than the strong term of `SMOOTH_SHAPE`. */
const CENTER_SCALE = 3;
const MEDIAN_SAMPLE_COUNT = 16;

/** The loss of one slice's targets. Its fields and its problem's Gauss-Newton inputs are those of the last evaluation. */
export class QuoteLoss {
  value = 0;
  /** The total weight of the rows outside their spread. */
  outsideWeight = 0;
  /** The number of rows with a strong term. */
  activeCount = 0;
  readonly targets: SliceTargets;
  private readonly problem: SliceProblem;
  private readonly columns: Block<Float64Array>;
  private readonly distances: Block<Float64Array>;
  private readonly sums: Block<Float64Array>;

  constructor(arena: Arena, problem: SliceProblem, targets: SliceTargets) {
    const { centers, halfWidths, weights, kinds } = targets;
    this.targets = targets;
    this.problem = problem;
    this.columns = arena.uninitialized<Float64Array>(Float64Array, 4 * centers.length);
    for (const [i, column] of [centers, halfWidths, weights, kinds].entries())
      this.columns.array.set(column, i * centers.length);
    this.distances = arena.uninitialized<Float64Array>(Float64Array, centers.length);
    this.sums = arena.f64(3);
  }

  evaluate(prices: Block<Float64Array>, { hinge, exactHinge, weight, scale }: LossShape): void {
    const { columns, distances, problem, sums } = this;
    const { rowScales, residuals } = problem;
    const centerScale = CENTER_SCALE * Math.max(scale, SMOOTH_SHAPE.scale);
    kernels().evaluateLoss(
      distances.length,
      centerScale,
      hinge,
      exactHinge,
      weight,
      scale,
      columns,
      prices,
      distances,
      rowScales,
      residuals,
      sums,
    );
    this.value = sums.array[0];
    this.outsideWeight = sums.array[1];
    this.activeCount = sums.array[2];
  }

  /** Of about `MEDIAN_SAMPLE_COUNT` evenly spaced quotes. */
  getMedianDistance(): number {
    const { quoteCount } = this.targets;
    const distances = this.distances.array;
    const stride = Math.ceil(quoteCount / MEDIAN_SAMPLE_COUNT);
    const samples = new Float64Array(Math.ceil(quoteCount / stride));
    for (let i = 0; i < samples.length; i++) samples[i] = Math.abs(distances[i * stride]);
    return computeMedian(samples);
  }

  /**
   * Changes the Gauss-Newton model so that its step moves the exact rows that are near their centers onto them, with the
   * least change to the other rows. Returns the largest of their distances.
   */
  targetExactRows(rowWeight: number): number {
    const { kinds, halfWidths, centers, weights } = this.targets;
    const [distances, rowScales, residuals] = [
      this.distances.array,
      this.problem.rowScales.array,
      this.problem.residuals.array,
    ];
    let maxDistance = 0;
    residuals.fill(0);
    for (let row = 0; row < kinds.length; row++) {
      if (kinds[row] !== EXACT_ROW || Math.abs(distances[row]) > MAX_EXACT_DISTANCE) continue;
      const root = Math.sqrt(rowWeight * weights[row]);
      rowScales[row] = root / (halfWidths[row] * Math.exp(centers[row] + distances[row] * halfWidths[row]));
      residuals[row] = root * distances[row];
      maxDistance = Math.max(maxDistance, Math.abs(distances[row]));
    }
    return maxDistance;
  }
}
