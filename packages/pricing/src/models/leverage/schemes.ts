// The integrator's table: each step's local vol, which `applySlice` turns into leverage, and the variance's constants.
import type { GridOptions, Scheme } from '../../core/integrator.ts';
import type { VarianceProcess } from '../../core/variance-process.ts';
import { getStoredRow } from '../../methods/leverage/integrator.ts';
import { evaluateLogRatio } from '../../methods/leverage/regression.ts';
import { POINT_COUNT, STEP } from '../../methods/monte-carlo/integrators/spot-table.ts';
import { type LocalVolTable, type TabulatedSurface, tabulateLocalVol } from '../local-vol/step-table.ts';
import { listExpiryKnots } from '../local-vol/time-grid.ts';
import type { VarianceSlice } from './conditional-variance.ts';

/** A surface, and the variance that the leverage multiplies. The variance runs on the surface's clock. */
export interface LeverageInputs {
  readonly surface: TabulatedSurface;
  readonly process: VarianceProcess;
}

export interface LeverageScheme extends Scheme, Omit<LocalVolTable, 'table'> {}

/** The time of one step of one motion, relative to that of one Black price, in a kernel and in JavaScript. */
const [COMPILED_STEP_COST, PLAIN_STEP_COST] = [2, 30];
/** In years. A jump in the variance lies between two nodes this far on each side. */
const JUMP_RADIUS = 1e-6;

/** The clock times at which the leverage steps, in order. */
export function listLeverageKnots({ surface, process }: LeverageInputs): number[] {
  const jumps = process.knots.flatMap((time) => [time - JUMP_RADIUS, time + JUMP_RADIUS]);
  return [...new Set([...listExpiryKnots(surface), ...jumps])].sort((a, b) => a - b);
}

/** One scheme for each of `grids`. */
export function createLeverageSchemes(
  { surface, process }: LeverageInputs,
  grids: readonly Float64Array[],
  volScale: number,
  options: Pick<GridOptions, 'keepsState' | 'levelCount' | 'elapsedTime' | 'getLogForwardShift'>,
): LeverageScheme[] {
  const { stepper, spotCorrelations, errorOrders } = process;
  const maxStepCount = grids.reduce((max, { length }) => Math.max(max, length - 1), 0);
  const stateRowCount = process.countStateRows?.(maxStepCount) ?? getStoredRow(stepper.stateIndices.length, 0, 0);
  const stepCost = process.prepareLevel ? PLAIN_STEP_COST : COMPILED_STEP_COST;
  const common = { motionCount: spotCorrelations.length, spotCorrelations, stateRowCount, stepCost, errorOrders };
  const stepSize = getStepSize(process);
  return grids.map((times) => {
    const { table: localVols, spans, ...points } = tabulateLocalVol(surface, volScale, times, options);
    const table = new Float32Array(spans.length * stepSize);
    for (const [j, [from, to]] of spans.entries()) {
      table.set(localVols.subarray(j * STEP.size, (j + 1) * STEP.size), j * stepSize);
      process.writeConstants(table.subarray(j * stepSize + STEP.size, (j + 1) * stepSize), from, to);
    }
    return { ...common, times, table, spans, ...points };
  });
}

export function getStepSize({ stepper }: VarianceProcess): number {
  return STEP.size + stepper.constantCount;
}

/** Divides the local vol in `step`, which is that of the scheme's span `index`, by the root of E[v | S]. */
export function applySlice(
  step: Float32Array,
  { pointScales, logMoneyness }: LeverageScheme,
  index: number,
  { logMean, logRatios }: VarianceSlice,
): void {
  const deviations = step.subarray(STEP.deviations, STEP.size);
  for (let point = 0; point < POINT_COUNT; point++) {
    const logRatio = evaluateLogRatio(logRatios, pointScales[index], logMoneyness[index * POINT_COUNT + point]);
    deviations[point] *= Math.exp(-0.5 * (logMean + logRatio));
  }
  // Linear interpolation exceeds a curve by a twelfth of its second difference on average, which is 1 bp of an index's vol.
  for (let point = 1, before = deviations[0]; point < POINT_COUNT - 1; point++) {
    const value = deviations[point];
    deviations[point] = Math.max(value - (before - 2 * value + deviations[point + 1]) / 12, 0.5 * value);
    before = value;
  }
}
