// Runs the kernels of one cosine series.
import type { Arena, Block } from '@surr/kernel';
import type { ExpiryGroup } from '../../core/expiries.ts';
import { kernels } from './cosine.wasm.ts';
import type { Distribution } from './distribution.ts';
import type { Plan } from './plan.ts';
import { CHUNK_SIZE, countColumns, getScratchLength, type Output, SERIES } from './table.ts';

/** What to compute for each contract. */
export interface Job {
  readonly output: Output;
  /** Whether the table and `tolerance` are in implied vol. */
  readonly inVols: boolean;
  /** The error accepted in a value. For prices it is per unit of the forward. */
  readonly tolerance: number;
  readonly maxTermCount: number;
  /** The tolerance of the one series that should serve most of the group's strikes. */
  getSeriesTolerance(group: ExpiryGroup): number;
}

/**
 * A job with its kernel memory. `table` has a column for each output, of one entry for each strike of the last series.
 */
export interface Solver
  extends Record<'series' | 'logMoneyness' | 'table' | 'errors' | 'scratch', Block<Float64Array>> {
  readonly distribution: Distribution;
  readonly job: Job;
  readonly columnCount: number;
  /** The nominal seconds that its series have taken. */
  work: number;
}

/** About 100 ms of work for one series of a compiled model. */
export const MAX_TERM_COUNT = 2097152;
/** Replaces a tilt of 0. Its effect is below rounding, and it avoids a special case for the first term. */
const MIN_TILT = 1e-30;
/** Measured: planning a series, writing a term, and adding a term to one column of one strike. */
const SECONDS = { series: 2e-5, term: 5e-8, product: 6e-10 };

export function createSolver(distribution: Distribution, job: Job, maxStrikeCount: number, arena: Arena): Solver {
  const allocateBlock = (length: number): Block<Float64Array> =>
    arena.uninitialized<Float64Array>(Float64Array, length);
  const columnCount = countColumns(job.output, distribution.parameterCount);
  return {
    distribution,
    job,
    columnCount,
    work: 0,
    series: allocateBlock(SERIES.size),
    logMoneyness: allocateBlock(maxStrikeCount),
    table: allocateBlock(columnCount * maxStrikeCount),
    errors: allocateBlock(maxStrikeCount),
    scratch: allocateBlock(getScratchLength(columnCount)),
  };
}

/** Fills the solver's `table` and `errors`. */
export function sumSeries(solver: Solver, { expiry, logMoneyness }: Omit<ExpiryGroup, 'rows'>, plan: Plan): void {
  const { distribution, job, columnCount, series, table, errors, scratch } = solver;
  const { addChunk, finishSeries, convertToVols } = kernels();
  const strikeCount = logMoneyness.length;
  solver.logMoneyness.array.set(logMoneyness);
  const state = series.array.fill(0);
  state[SERIES.expiry] = expiry;
  state[SERIES.side] = plan.side;
  state[SERIES.tilt] = Math.max(plan.tilt, MIN_TILT);
  state[SERIES.shift] = plan.shift;
  state[SERIES.low] = plan.low;
  state[SERIES.high] = plan.high;
  state[SERIES.ceiling] = plan.ceiling;
  state[SERIES.tolerance] = plan.tolerance;
  state[SERIES.parameterCount] = distribution.parameterCount;
  do {
    distribution.writeTerms(series, columnCount, scratch);
    addChunk(series, columnCount, strikeCount, solver.logMoneyness, table, scratch);
  } while (state[SERIES.tail] > plan.tolerance / 3 && state[SERIES.firstTerm] + CHUNK_SIZE < job.maxTermCount);
  const termWork = SECONDS.term + SECONDS.product * strikeCount * (2 + columnCount);
  solver.work += SECONDS.series + (state[SERIES.firstTerm] + state[SERIES.chunkSize]) * termWork;
  finishSeries(series, columnCount, strikeCount, solver.logMoneyness, table, errors, scratch);
  if (job.inVols) convertToVols(expiry, columnCount, strikeCount, solver.logMoneyness, table, errors);
}
