import { withArena } from '@surr/kernel';
import type { ExpiryGroup } from '../../core/expiries.ts';
import { Status } from '../../core/status.ts';
import { createDistribution, type ModelPoint } from './distribution.ts';
import { hasSlowDecay, integrateTransform } from './fourier-integral.ts';
import { interpolateSmile } from './interpolation.ts';
import { planTiltedSeries, planUntiltedSeries } from './plan.ts';
import { createSolver, type Job, type Solver, sumSeries } from './series.ts';
import { countColumns, type Output } from './table.ts';

/** Column j of row i is at `j * status.length + i`. Rows whose status is not `ok` hold NaN. */
export interface Surface {
  readonly table: Float64Array;
  readonly status: Uint8Array;
  /** The nominal seconds that filling it took. */
  work: number;
}

/** With less variance than this, options have no time value. */
const MIN_TOTAL_VARIANCE = 1e-30;

/** Copies the rows that the solver has resolved, and returns the group's other contracts, if any. */
function storeRows(solver: Solver, group: ExpiryGroup, { table, status }: Surface): ExpiryGroup | undefined {
  const { rows } = group;
  const { columnCount, job } = solver;
  const [sums, errors] = [solver.table.array, solver.errors.array];
  let unresolvedCount = 0;
  for (let i = 0; i < rows.length; i++) {
    if (errors[i] <= job.tolerance && !Number.isNaN(sums[i])) {
      for (let j = 0; j < columnCount; j++) table[j * status.length + rows[i]] = sums[j * rows.length + i];
      status[rows[i]] = Status.ok;
    } else unresolvedCount++;
  }
  return unresolvedCount === 0 ? undefined : filterGroup(group, (i) => status[rows[i]] !== Status.ok);
}

function filterGroup({ expiry, rows, logMoneyness }: ExpiryGroup, isKept: (i: number) => boolean): ExpiryGroup {
  return { expiry, rows: rows.filter((_, i) => isKept(i)), logMoneyness: logMoneyness.filter((_, i) => isKept(i)) };
}

/** One series serves the whole expiry. Prices too small for it get tilted series, from the money outwards. */
function solveExpiry(solver: Solver, group: ExpiryGroup, surface: Surface): void {
  const { distribution, job } = solver;
  const { expiry } = group;
  const isSlow = hasSlowDecay(distribution, expiry);
  const solve = isSlow ? integrateTransform : sumSeries;
  if (isSlow || !interpolateSmile(solver, group)) {
    solve(solver, group, planUntiltedSeries(distribution, expiry, group.logMoneyness, job.getSeriesTolerance(group)));
  }
  const unresolved = storeRows(solver, group, surface);
  if (!unresolved) return;
  for (const isCall of [false, true]) {
    let wing: ExpiryGroup | undefined = filterGroup(unresolved, (i) => unresolved.logMoneyness[i] > 0 === isCall);
    while (wing && wing.rows.length > 0) {
      const focus: number = wing.logMoneyness.reduce((a, b) => (Math.abs(b) < Math.abs(a) ? b : a));
      solve(solver, wing, planTiltedSeries(distribution, expiry, wing.logMoneyness, focus));
      wing = storeRows(solver, wing, surface);
      if (wing?.logMoneyness.includes(focus)) break;
    }
  }
}

/**
 * Fills `surface`, and returns the expiries at which the model has no variance. Their contracts, and those that no
 * series resolves, are `undetermined`.
 */
export function solveSurface<Params>(
  point: ModelPoint<Params>,
  groups: readonly ExpiryGroup[],
  job: Job,
  surface: Surface,
): Set<number> {
  surface.table.fill(NaN);
  surface.status.fill(Status.undetermined);
  const maxStrikeCount = groups.reduce((count, { rows }) => Math.max(count, rows.length), 0);
  const degenerateExpiries = new Set<number>();
  withArena((arena) => {
    const distribution = createDistribution(point, job.output !== 'values', arena);
    const solver = createSolver(distribution, job, maxStrikeCount, arena);
    for (const group of groups) {
      if (distribution.getTotalVariance(group.expiry) >= MIN_TOTAL_VARIANCE) solveExpiry(solver, group, surface);
      else degenerateExpiries.add(group.expiry);
    }
    surface.work = solver.work;
  });
  return degenerateExpiries;
}

export function createSurface(rowCount: number, output: Output, parameterCount: number): Surface {
  return {
    table: new Float64Array(countColumns(output, parameterCount) * rowCount),
    status: new Uint8Array(rowCount),
    work: 0,
  };
}
