import { withArena } from '@surr/kernel';
import type { LocalVolSlice, LocalVolStepper, SliceLayout } from '@surr/pricing';
import { clampToRange, designSlice, estimatePrior } from './layout.ts';
import { QuoteLoss, SHARP_SHAPES, SMOOTH_SHAPE } from './loss.ts';
import { type Objective, SliceOptimizer } from './minimize-loss.ts';
import { createPenalty } from './penalty.ts';
import { EXACT_ROW } from './row-kinds.ts';
import type { SliceTargets } from './targets.ts';

/** Returns a slice's initial coefficients, given the ln(K / F) at which each has its largest effect. */
export type SliceInitializer = (layout: SliceLayout, positions: Float64Array, previous?: SliceLayout) => Float64Array;

export interface SliceContext {
  readonly previous?: SliceLayout;
  /** For a warm start. */
  readonly initialize?: SliceInitializer;
  /** The slice may have this many turning points, where they keep more quotes inside their spread. */
  readonly maxTurningPointCount: number;
}

/** The most turning points that local vol should have on average, within this range of deviations. */
export const MEAN_TURNING_POINT_COUNT = 2;
const SMOOTH_DEVIATIONS = [-3.1, 1.6];
/** Multiples of the curvature's weight. */
const LARGER_SMOOTHINGS = [8, 64, 512];
/** Smoothing may multiply the quotes outside their spread by this, if the slice has too many turning points. */
const MAX_OUTSIDE_RATIO = 2;
/** Per quote: the loss at about half a half-width from the center. Below it a warm start needs no step. */
const MAX_UNMOVED_LOSS = 0.06;

/** Fits the slice after the stepper's last, and appends it. */
export function fitSlice(
  stepper: LocalVolStepper,
  targets: SliceTargets,
  { previous, initialize, maxTurningPointCount }: SliceContext,
): { slice: LocalVolSlice; turningPointCount: number } {
  const design = designSlice(targets, previous);
  const { layout, range } = design;
  return withArena((arena) => {
    const problem = stepper.createProblem(arena, layout, design.coefficientCount, targets.logMoneyness);
    const { positions } = problem;
    const prior = estimatePrior(stepper, targets, design, positions, previous);
    const start = initialize?.(layout, positions, previous).map((logVol) => clampToRange(logVol, range)) ?? prior;
    const loss = new QuoteLoss(arena, problem, targets);
    const optimizer = new SliceOptimizer(problem, loss, range, start);
    const getTurningPointCount = (): number => countTurningPoints(optimizer.point, positions, layout.scale);
    const isInside = (): boolean => loss.outsideWeight === 0;

    // A warm start is already smooth, so it moves only until it is inside every spread.
    const isNearEnough = (stepCount: number): boolean =>
      isInside() && (stepCount > 0 || loss.value < MAX_UNMOVED_LOSS * targets.quoteCount);
    let objective: Objective = { shape: SMOOTH_SHAPE, penalty: createPenalty(prior, design, 1) };
    optimizer.minimize(objective, { isAnnealed: true, isAcceptable: initialize && isNearEnough });
    let { point } = optimizer;

    const { outsideWeight } = loss;
    for (const smoothing of LARGER_SMOOTHINGS) {
      const count = getTurningPointCount();
      if (count <= (point === start ? maxTurningPointCount : MEAN_TURNING_POINT_COUNT)) break;
      const smoother = { ...objective, penalty: createPenalty(prior, design, smoothing) };
      optimizer.minimize(smoother);
      if (loss.outsideWeight > (count > maxTurningPointCount ? MAX_OUTSIDE_RATIO : 1) * outsideWeight) break;
      [objective, point] = [smoother, optimizer.point];
    }
    optimizer.setPoint(point, objective.shape);

    const hasExactRows = targets.kinds.includes(EXACT_ROW);
    const turningPointLimit = Math.max(getTurningPointCount(), maxTurningPointCount);
    let minOutsideWeight = targets.hasSpreads || hasExactRows ? loss.outsideWeight : 0;
    for (const shape of SHARP_SHAPES) {
      if (minOutsideWeight === 0) break;
      const sharper = { ...objective, shape };
      optimizer.minimize(sharper, { isAcceptable: isInside });
      if (loss.outsideWeight >= minOutsideWeight || getTurningPointCount() > turningPointLimit) continue;
      [objective, point, minOutsideWeight] = [sharper, optimizer.point, loss.outsideWeight];
    }
    optimizer.setPoint(point, objective.shape);

    if (hasExactRows) optimizer.projectExactRows(objective);
    return { slice: problem.finish(), turningPointCount: getTurningPointCount() };
  });
}

function countTurningPoints(logVols: Float64Array, positions: Float64Array, scale: number): number {
  const [low, high] = SMOOTH_DEVIATIONS;
  let count = 0;
  for (let i = 1; i + 1 < logVols.length; i++) {
    const isInRange = positions[i] > low * scale && positions[i] < high * scale;
    if (isInRange && (logVols[i] - logVols[i - 1]) * (logVols[i + 1] - logVols[i]) < 0) count++;
  }
  return count;
}
