import { type Block, factorCholesky, solveCholesky } from '@surr/kernel';
import type { Interval, SliceProblem } from '@surr/pricing';
import { clampToRange } from './layout.ts';
import { CENTERING_SHAPE, type LossShape, type QuoteLoss } from './loss.ts';
import { addPenalty, computePenalty, type Penalty } from './penalty.ts';

export interface Objective {
  readonly shape: LossShape;
  readonly penalty: Penalty;
}

export interface SearchOptions {
  /** The loss's scale starts near the quotes' median distance and shrinks, so that only a minority of them is ever treated as outliers. */
  readonly isAnnealed?: boolean;
  /** Ends the search after `stepCount` steps, at a point that need not be the minimum. */
  readonly isAcceptable?: (stepCount: number) => boolean;
}

/** For an annealed search, and for one that refines its result. */
const [MAX_ITERATION_COUNT, MAX_REFINEMENT_COUNT] = [60, 12];
const MAX_BACKTRACK_COUNT = 8;
/** The largest change of a coefficient in one iteration. */
const MAX_STEP = 1;
/** The search stops when a whole step's predicted and actual decreases are below this, per row and coefficient. */
const TOLERANCE = 5e-3;
/** Relative to the diagonal. It keeps the normal matrix positive definite in spite of rounding. */
const DAMPING = 1e-12;
/** Exact rows are moved to within this many half-widths of their centers, by steps that give them this weight. */
const [EXACT_TOLERANCE, EXACT_WEIGHT] = [1e-10, 1e7];
const MAX_PROJECTION_COUNT = 8;

/** Gauss-Newton with backtracking. Between calls, the problem's solution and the loss are those of `point`. */
export class SliceOptimizer {
  point: Float64Array;
  private readonly problem: SliceProblem;
  private readonly loss: QuoteLoss;
  /** Bounds every coefficient. */
  private readonly range: Interval;
  private prices: Block<Float64Array>;
  private shape?: LossShape;

  constructor(problem: SliceProblem, loss: QuoteLoss, range: Interval, start: Float64Array) {
    this.problem = problem;
    this.loss = loss;
    this.range = range;
    this.point = start;
    this.prices = problem.computePrices(start);
  }

  setPoint(point: Float64Array, shape: LossShape): void {
    if (point === this.point && shape === this.shape) return;
    this.shape = shape;
    if (point !== this.point) this.prices = this.problem.computePrices(point);
    this.point = point;
    this.loss.evaluate(this.prices, shape);
  }

  minimize({ shape: finalShape, penalty }: Objective, { isAnnealed, isAcceptable }: SearchOptions = {}): void {
    const { loss } = this;
    const tolerance = TOLERANCE * (loss.targets.centers.length + this.point.length);
    let shape = isAnnealed ? CENTERING_SHAPE : finalShape;
    this.setPoint(this.point, finalShape);
    if (isAcceptable?.(0)) return;
    for (let iteration = 0; iteration < (isAnnealed ? MAX_ITERATION_COUNT : MAX_REFINEMENT_COUNT); iteration++) {
      if (shape !== finalShape) {
        const scale = Math.min(shape.scale / 4, 2 * loss.getMedianDistance());
        shape = scale > finalShape.scale ? { ...CENTERING_SHAPE, scale } : finalShape;
        this.setPoint(this.point, shape);
      }
      const { point } = this;
      const { activeCount } = loss;
      const value = loss.value + computePenalty(penalty, point);
      const newton = this.solveStep(penalty, true);
      if (!newton) break;
      const { step, predictedDecrease } = newton;

      let maxChange = MAX_STEP;
      for (let i = 0; i < step.length; i++) maxChange = Math.max(maxChange, Math.abs(step[i]));
      let decrease = 0;
      let attemptCount = 0;
      for (let length = MAX_STEP / maxChange; attemptCount < MAX_BACKTRACK_COUNT && !(decrease > 0); length /= 3) {
        this.setPoint(this.subtractStep(point, step, length), shape);
        decrease = value - loss.value - computePenalty(penalty, this.point);
        attemptCount++;
      }
      if (!(decrease > 0)) this.setPoint(point, shape);
      // A row whose strong term has just ended held this step back, so the next may be large.
      const isWholeStep = attemptCount === 1 && maxChange === MAX_STEP && loss.activeCount >= activeCount;
      const isConverged = !(decrease > 0) || (isWholeStep && Math.max(decrease, predictedDecrease) < tolerance);
      if ((isConverged && shape === finalShape) || isAcceptable?.(iteration + 1)) break;
    }
  }

  /** Newton steps that remove the small errors that a finite weight leaves at the exact rows. */
  projectExactRows({ shape, penalty }: Objective): void {
    for (let count = 0; count < MAX_PROJECTION_COUNT; count++) {
      const { point, loss } = this;
      const { outsideWeight } = loss;
      const newton = loss.targetExactRows(EXACT_WEIGHT) > EXACT_TOLERANCE && this.solveStep(penalty, false);
      if (!newton) return;
      this.setPoint(this.subtractStep(point, newton.step, 1), shape);
      if (loss.outsideWeight <= outsideWeight) continue;
      this.setPoint(point, shape);
      return;
    }
  }

  private solveStep(
    penalty: Penalty,
    hasPenaltyGradient: boolean,
  ): { step: Float64Array; predictedDecrease: number } | undefined {
    const { point } = this;
    const size = point.length;
    const { normal, gradient } = this.problem.buildNormalEquations();
    addPenalty(penalty, point, normal, hasPenaltyGradient ? gradient : new Float64Array(size));
    for (let i = 0; i < size; i++) normal[i * size + i] *= 1 + DAMPING;
    if (!factorCholesky(normal, size)) return undefined;
    const step = gradient.slice();
    solveCholesky(normal, step);
    let predictedDecrease = 0;
    for (let i = 0; i < size; i++)
      predictedDecrease += gradient[i] * (point[i] - clampToRange(point[i] - step[i], this.range));
    return { step, predictedDecrease };
  }

  private subtractStep(point: Float64Array, step: Float64Array, length: number): Float64Array {
    const moved = new Float64Array(point.length);
    for (let i = 0; i < point.length; i++) moved[i] = clampToRange(point[i] - length * step[i], this.range);
    return moved;
  }
}
