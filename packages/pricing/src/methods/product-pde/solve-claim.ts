import { withArena } from '@surr/kernel';
import type { SpotDiffusion } from '../../core/spot-diffusion.ts';
import type { Timeline } from '../../market/timeline.ts';
import { isAtOrBeyond } from '../../products/barrier.ts';
import type { Claim } from './claims.ts';
import { createFrame } from './frame.ts';
import type { Mesh } from './mesh.ts';
import { ValueGrid } from './value-grid.ts';

export interface ClaimProblem {
  readonly claim: Claim;
  readonly paymentLag: number;
  readonly mesh: Mesh;
  readonly diffusion: SpotDiffusion;
  readonly timeline: Timeline;
  /** The market whose forwards the local vol refers to. So it stays fixed in the spot when `timeline` is bumped. */
  readonly baseTimeline: Timeline;
  readonly volScale: number;
}

/**
 * The claim's value at `timeline.start`, which must be within the mesh's first step, as a function of the relative
 * spot. Without cash dividends it is that of any spot on the grid.
 */
export function solveClaim(problem: ClaimProblem, pause: () => unknown): Promise<(spotRatio: number) => number> {
  const { claim, paymentLag, mesh, diffusion, timeline, baseTimeline, volScale } = problem;
  const { barrier, exercise } = claim;
  const frame = createFrame(claim, timeline);
  const times = mesh.times.with(0, timeline.start);
  const getDiscount = (time: number): number => timeline.getDiscount(time + paymentLag);

  function getSpotVols(from: number, to: number): Float64Array {
    const middle = 0.5 * (from + to);
    const shift = Math.log(timeline.getForward(middle) / (frame.getCenter(middle) * baseTimeline.getForward(middle)));
    const logMoneyness = mesh.spotNodes.map((node) => node + shift);
    const vols = diffusion.getLocalVols?.(from, to, logMoneyness) ?? logMoneyness.fill(1);
    return volScale === 1 ? vols : vols.map((vol) => vol * volScale);
  }

  function applyExercise(grid: ValueGrid, time: number, paidBy: number, timeStep?: number): void {
    if (!exercise) return;
    const { scale, offset } = frame.getSpotMap(time, paidBy);
    const unit = exercise.sign * getDiscount(time);
    grid.applyExercise(unit * scale, unit * (offset - exercise.strike), timeStep);
  }

  return withArena(async (arena) => {
    const grid = new ValueGrid(claim, diffusion, mesh, arena);
    for (let step = times.length - 1, event = claim.times.length - 1; step > 0; step--) {
      const [from, to] = [times[step - 1], times[step]];
      if (to === claim.times[event]) {
        const { scale, offset } = frame.getSpotMap(to);
        const spots = grid.levels.map((level) => scale * level + offset);
        grid.applyObservation(claim.observe(event--, spots, getDiscount(to)));
      }
      const barrierValue = barrier && barrier.rebate * getDiscount(0.5 * (from + to));
      if (barrierValue !== undefined) grid.setBarrierValue(barrierValue);
      const endCenter = frame.getCenter(to, from);
      if (timeline.getDividendValue(to) > timeline.getDividendValue(from)) {
        if (claim.hasFixedLevels) grid.applyDrop(Math.log(frame.getCenter(to) / endCenter));
        if (barrierValue !== undefined) grid.setBarrierValue(barrierValue);
        applyExercise(grid, to, from);
      }
      const drift = Math.log(endCenter / frame.getCenter(from)) / (to - from);
      const factorVols = diffusion.factor?.getSpotVols(from, to, mesh.factorNodes, timeline.start);
      grid.advance(to - from, drift, getSpotVols(from, to), factorVols);
      applyExercise(grid, from, from, to - from);
      await pause();
    }
    if (barrier) grid.setBarrierValue(barrier.rebate * getDiscount(timeline.start));
    const getValue = grid.createInterpolant(diffusion.factor?.initial ?? 0, claim.missedAmount);
    return (spotRatio: number): number => {
      const level = spotRatio * frame.getCenter(timeline.start);
      if (barrier && isAtOrBeyond(barrier, level)) return barrier.rebate * getDiscount(timeline.start);
      if (!exercise) return getValue(level);
      const { scale, offset } = frame.getSpotMap(timeline.start);
      const payoff = exercise.sign * (scale * level + offset - exercise.strike);
      return Math.max(getValue(level), payoff * getDiscount(timeline.start));
    };
  });
}
