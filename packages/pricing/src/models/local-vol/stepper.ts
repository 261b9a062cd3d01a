import { type Arena, type Block, checkNumber, createIntervalRule } from '@surr/kernel';
import { DupireSolver, MAX_PARAMETER_COUNT, type StrikeProbe } from '../../methods/finite-difference/dupire.ts';
import { clampLogMoneyness, createStrikeGrid, findCell } from '../../methods/finite-difference/strike-grid.ts';
import { getRecencyWeight, MIN_RECENT_RATE, type PriceTable } from './price-table.ts';
import {
  CUBIC_ORDER,
  getCoefficientPositions,
  LOCAL_VOL_RANGES,
  type LocalVolSlice,
  MAX_EXPIRY,
  type SliceLayout,
} from './slice.ts';
import { kernels } from './variances.wasm.ts';

/**
 * Beyond about `TAIL_START` x `gridScale`, the first slice has a total vol of at least `TAIL_SLOPE` x |ln(K / F)|. That
 * adds no measurable price, and keeps the farthest prices from underflowing, so that every strike has an implied vol.
 */
const [TAIL_START, TAIL_SLOPE] = [15, 0.1];
/** Derivatives cover at least this many multiples of a slice's `scale`. */
const MIN_DEVIATIONS = 3;
/** Past the last slice, each interval doubles the expiry in this many steps. */
const EXTRAPOLATION_STEP_COUNT = 8;

/** The next slice, while its coefficients are being chosen. */
export interface SliceProblem extends Omit<StrikeProbe, 'getPrices'> {
  /** The ln(K / F) at which each coefficient has its largest effect. */
  readonly positions: Float64Array;
  /** Out-of-the-money prices on a forward of 1, in a reused block. `buildNormalEquations` is at the last call's point. */
  computePrices(logVols: Float64Array): Block<Float64Array>;
  /** Appends the slice of the last `computePrices` call to the stepper, and returns it. */
  finish(): LocalVolSlice;
}

/** Builds a surface one slice after another. Calibration and loading share it, so their prices are identical. */
export class LocalVolStepper {
  /** The last slice's expiry. */
  expiry = 0;
  private readonly solver: DupireSolver;
  private readonly intervals: PriceTable['intervals'][number][] = [];
  /** Each node's variance, averaged over about the latest half of the time. */
  private readonly recentVariances: Float64Array;
  /** The current slice's spline. */
  private readonly logStrikes: Block<Float64Array>;
  private readonly indices: Block<Float64Array>;
  private readonly weights: Block<Float64Array>;
  private readonly logVols: Block<Float64Array>;

  constructor(arena: Arena, gridScale: number) {
    checkNumber('gridScale', gridScale, createIntervalRule(...LOCAL_VOL_RANGES.scale));
    const grid = createStrikeGrid(gridScale);
    const nodeCount = grid.strikes.length;
    this.solver = new DupireSolver(arena, grid);
    this.recentVariances = new Float64Array(nodeCount);
    this.logStrikes = arena.f64(grid.logStrikes);
    this.indices = arena.f64(nodeCount);
    this.weights = arena.f64(CUBIC_ORDER * nodeCount);
    this.logVols = arena.f64(MAX_PARAMETER_COUNT);
  }

  /** The mean log vol of the latest slices. There must be one. */
  getRecentLogVol(logMoneyness: number): number {
    const { recentVariances, solver } = this;
    const clamped = clampLogMoneyness(logMoneyness);
    const node = findCell(solver.grid, clamped) + 2;
    const left = solver.grid.logStrikes[node];
    const fraction = Math.min(Math.max((clamped - left) / (solver.grid.logStrikes[node + 1] - left), 0), 1);
    return Math.log((1 - fraction) * recentVariances[node] + fraction * recentVariances[node + 1]) / 2;
  }

  /** `coefficientCount` is a multiple of 4 up to 32. The problem is valid until another one is created or finished. */
  createProblem(arena: Arena, layout: SliceLayout, coefficientCount: number, logMoneyness: Float64Array): SliceProblem {
    const { solver, indices, weights } = this;
    const probe = solver.createProbe(arena, logMoneyness, coefficientCount, MIN_DEVIATIONS * layout.scale);
    this.locateNodes(layout, coefficientCount);
    kernels().differentiateVariances(indices.length, coefficientCount, indices, weights, solver.basis);
    return {
      positions: getCoefficientPositions(layout, coefficientCount),
      rowScales: probe.rowScales,
      residuals: probe.residuals,
      buildNormalEquations: probe.buildNormalEquations,
      computePrices: (logVols) => {
        this.solveSlice(layout, logVols);
        return probe.getPrices();
      },
      finish: () => {
        this.finishSlice(layout);
        return { ...layout, logVols: [...this.logVols.array.subarray(0, coefficientCount)] };
      },
    };
  }

  appendSlice(slice: LocalVolSlice): void {
    this.locateNodes(slice, slice.logVols.length);
    this.solveSlice(slice, slice.logVols);
    this.finishSlice(slice);
  }

  /** In place of a slice: `getVariances` gives the local variance at each node, integrated up to `expiry`. */
  appendInterval(expiry: number, stepCount: number, getVariances: (logStrikes: Float64Array) => Float64Array): void {
    const variances = getVariances(this.solver.grid.logStrikes).map((variance) => variance / stepCount);
    this.solver.variances.array.set(variances);
    this.solveInterval(stepCount);
    this.finishInterval(expiry);
  }

  /** Continues past `MAX_EXPIRY` with the mean variances of the latest slices. No slice may follow. */
  finishTable(): PriceTable {
    const { solver, recentVariances, intervals } = this;
    const sliceCount = intervals.length;
    const end = MAX_EXPIRY / MIN_RECENT_RATE + this.expiry;
    while (this.expiry < end) {
      const variances = solver.variances.array;
      const timeStep = this.expiry / EXTRAPOLATION_STEP_COUNT;
      for (let node = 0; node < variances.length; node++) variances[node] = recentVariances[node] * timeStep;
      solver.solveInterval(EXTRAPOLATION_STEP_COUNT);
      this.finishInterval(2 * this.expiry);
    }
    return { grid: solver.grid, sliceCount, intervals };
  }

  private locateNodes({ scale, from, to }: SliceLayout, coefficientCount: number): void {
    const { logStrikes, indices, weights } = this;
    kernels().locateNodes(indices.length, coefficientCount, scale, from, to, logStrikes, indices, weights);
  }

  private solveSlice({ expiry, stepCount }: SliceLayout, logVols: ArrayLike<number>): void {
    const { solver, indices, weights } = this;
    this.logVols.array.set(logVols);
    const timeStep = (expiry - this.expiry) / stepCount;
    kernels().computeVariances(indices.length, timeStep, indices, weights, this.logVols, solver.variances);
    this.solveInterval(stepCount);
  }

  private solveInterval(stepCount: number): void {
    const { solver } = this;
    if (this.expiry === 0) {
      const { logStrikes, scale } = solver.grid;
      const variances = solver.variances.array;
      for (let node = 0; node < variances.length; node++) {
        const square = logStrikes[node] ** 2;
        variances[node] += (TAIL_SLOPE * square) ** 2 / (square + (TAIL_START * scale) ** 2) / stepCount;
      }
    }
    solver.solveInterval(stepCount);
  }

  private finishSlice({ expiry }: SliceLayout): void {
    const { solver, recentVariances, indices, weights } = this;
    const weight = getRecencyWeight(this.expiry, expiry);
    kernels().computeVariances(indices.length, weight, indices, weights, this.logVols, solver.variances);
    const variances = solver.variances.array;
    for (let node = 0; node < variances.length; node++) {
      recentVariances[node] = (1 - weight) * recentVariances[node] + variances[node];
    }
    this.finishInterval(expiry);
  }

  private finishInterval(expiry: number): void {
    this.intervals.push({ expiry, levels: this.solver.getLevels().slice(this.indices.length) });
    this.solver.finishInterval();
    this.expiry = expiry;
  }
}
