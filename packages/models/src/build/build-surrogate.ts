import { createBox } from '@surr/data';
import { openDevice } from '@surr/nn';
import { type BuildReport, describeCoverage } from './build-report.ts';
import { CallTimer } from './call-timer.ts';
import { createStencils, getDefaultStencilCount, measureDerivatives } from './derivative-error.ts';
import { DEFAULT_ROW_COUNT, fitRows, type SurrogateFit } from './fit.ts';
import { describeFailures, type LabelledRows } from './labelled-rows.ts';
import type { Label } from './labeller.ts';
import { Labelling } from './labelling.ts';
import { type BuildOptions, checkBuildOptions, openLabeller } from './options.ts';
import { Surrogate } from './surrogate.ts';
import { type LabelTable, readTable } from './table.ts';

/** With `targetError`, the row count grows by this factor in each round. */
const ROW_GROWTH_FACTOR = 4;
const FIRST_ROUND_ROW_COUNT = DEFAULT_ROW_COUNT / ROW_GROWTH_FACTOR ** 2;
const LAST_ROUND_ROW_COUNT = DEFAULT_ROW_COUNT * ROW_GROWTH_FACTOR ** 2;
/** The approximate row count that one second of training can use. */
const ROWS_PER_SECOND = 5120;
/** A round whose error is above this fraction of the best so far is limited by label noise or single precision. */
const STALLED_ERROR_RATIO = 0.9;
/** Below this coverage the status is `partial`, or `targetMissed` if there is a target. */
const MIN_COVERED_FRACTION = 0.99;
/** The share of the remaining time that the differences of the function may take. */
const STENCIL_TIME_FRACTION = 0.1;

function getDefaultRowCount({ targetError, seconds }: BuildOptions): number {
  if (targetError !== undefined) return LAST_ROUND_ROW_COUNT;
  if (seconds === undefined) return DEFAULT_ROW_COUNT;
  return Math.min(Math.max(Math.round(ROWS_PER_SECOND * seconds), FIRST_ROUND_ROW_COUNT), LAST_ROUND_ROW_COUNT);
}

function listRoundSizes(maxRowCount: number, hasTarget: boolean): number[] {
  const sizes = [];
  for (let size = FIRST_ROUND_ROW_COUNT; hasTarget && size < maxRowCount; size *= ROW_GROWTH_FACTOR) sizes.push(size);
  return [...sizes, maxRowCount];
}

/** Labelling takes at most half of the remaining time. */
function getLabellingDeadline(deadline: number): number {
  return (performance.now() + deadline) / 2;
}

function classifyResult(
  { error, training, coveredFraction }: SurrogateFit,
  targetError: number | undefined,
  stopReason: string,
): Pick<BuildReport, 'status' | 'message'> {
  const errorText = `The RMSE is ${error.rmse.toPrecision(3)} on ${error.rows} test rows`;
  const coverageText = coveredFraction < 1 ? ` ${describeCoverage(coveredFraction)}` : '';
  const isPartial = coveredFraction < MIN_COVERED_FRACTION;
  if (targetError !== undefined && error.rmse <= targetError) {
    const message = `${errorText}, within the target of ${targetError}${isPartial ? ' only where there are labels' : ''}.`;
    return { status: isPartial ? 'targetMissed' : 'targetMet', message: message + coverageText };
  }
  if (training.stopReason === 'diverged') {
    return { status: 'diverged', message: `${errorText}. ${training.message}${coverageText}` };
  }
  if (targetError === undefined)
    return { status: isPartial ? 'partial' : 'completed', message: `${errorText}.${coverageText}` };
  return {
    status: 'targetMissed',
    message: `${errorText}, above the target of ${targetError}: ${stopReason}.${coverageText}`,
  };
}

interface LabelledStencils {
  readonly points: Float64Array;
  readonly outcomes: readonly unknown[];
}

async function labelStencils(
  labelling: Labelling,
  rowCount: number,
  { derivativeRows, seed = 0, constraint }: BuildOptions,
  deadline: number,
): Promise<LabelledStencils> {
  const { box } = labelling.rows;
  const points = createStencils(box, derivativeRows ?? getDefaultStencilCount(box, rowCount), seed, constraint);
  const now = performance.now();
  return { points, outcomes: await labelling.callFunction(points, now + STENCIL_TIME_FRACTION * (deadline - now)) };
}

async function buildInRounds(
  rows: LabelledRows,
  labelling: Labelling | undefined,
  options: BuildOptions,
  deadline: number,
): Promise<{ fit: SurrogateFit; report: BuildReport; stencils?: LabelledStencils }> {
  const { targetError, seed = 0, hidden, constraint, bounds, shape, device, signal, onProgress } = options;
  const maxRowCount = labelling
    ? (options.rows ?? getDefaultRowCount(options))
    : Math.min(options.rows ?? Infinity, rows.count);
  // With only a time limit, training takes all of the remaining time.
  const steps =
    options.steps ?? (deadline < Infinity && targetError === undefined ? Number.MAX_SAFE_INTEGER : undefined);
  let bestFit: SurrogateFit | undefined;
  let stencils: LabelledStencils | undefined;
  let [rowCount, trainSeconds, stopReason] = [0, 0, 'the row limit was reached'];
  for (const size of listRoundSizes(maxRowCount, targetError !== undefined)) {
    if (bestFit && size > rows.capacity) break;
    await labelling?.extendLabels(size, getLabellingDeadline(deadline), () =>
      onProgress?.({ phase: 'labelling', done: rows.count / size, rows: rows.count }),
    );
    rowCount = Math.min(size, rows.count);
    // Before training, which may take all of the remaining time.
    if (labelling && deadline < Infinity) stencils ??= await labelStencils(labelling, rowCount, options, deadline);
    const fit = await fitRows(rows, rowCount, {
      ...{ isTable: !labelling, constraint, bounds, shape, hidden, steps, seed, device, signal, deadline },
      onProgress: ({ done }) => onProgress?.({ phase: 'training', done, rows: rowCount }),
    });
    options.onTrained?.(fit.training);
    trainSeconds += fit.training.seconds;
    const isStalled = bestFit !== undefined && fit.error.rmse > STALLED_ERROR_RATIO * bestFit.error.rmse;
    if (!bestFit || fit.error.rmse < bestFit.error.rmse) bestFit = fit;
    const isPastDeadline = rowCount < size || performance.now() >= deadline;
    if (isPastDeadline || isStalled)
      stopReason = isPastDeadline
        ? 'the time limit was reached'
        : 'more rows no longer reduce the error, so the labels may be noisy';
    if (isPastDeadline || isStalled || bestFit.error.rmse <= (targetError ?? 0)) break;
  }
  if (labelling) stencils ??= await labelStencils(labelling, rowCount, options, deadline);
  const fit = bestFit as SurrogateFit;
  const { status, message } = classifyResult(fit, targetError, stopReason);
  const failedRows = rows.listFailedRows(rowCount).length;
  const failures = rows.summarizeFailures(rowCount);
  const failureText =
    failedRows > 0 ? ` Of ${rowCount} labels ${failedRows} were excluded: ${describeFailures(failures)}.` : '';
  const report = {
    status,
    message: message + failureText,
    coverage: fit.coveredFraction,
    rows: rowCount,
    reusedRows: labelling?.reusedRows.filter((row) => row < rowCount).length ?? 0,
    failedRows,
    failures,
    steps: fit.training.steps,
    seed,
    labelSeconds: labelling?.seconds ?? 0,
    trainSeconds,
  };
  return { fit, report, stencils };
}

/** Trains a surrogate of a function over a domain, and measures its error on held-out points. */
export async function buildSurrogate<Name extends string, Output extends Label = number>(
  options: BuildOptions<Name, Output>,
): Promise<Surrogate<Name, Output extends number ? number : Float64Array>> {
  const startTime = performance.now();
  checkBuildOptions(options);
  const box = createBox<string>(options.domain);
  await openDevice(options.device ?? 'cpu');
  const { fn, batchFn, concurrency, constraint, labels, signal, seconds, seed = 0 } = options;
  const deadline = startTime + 1e3 * (seconds ?? Infinity);
  const labeller = openLabeller(options);
  const timer = labeller && seconds ? new CallTimer(seconds) : undefined;
  try {
    const labelling = labeller && new Labelling(box, labeller, { seed, constraint, labels, signal, timer });
    await labelling?.restoreLabels(getLabellingDeadline(deadline));
    const rows = labelling?.rows ?? readTable(box, options.table as LabelTable, seed, constraint);
    const { fit, report, stencils } = await buildInRounds(rows, labelling, options, deadline);
    const { network, error, appliedShape, coverage } = fit;
    const original = { fn, batchFn, concurrency, constraint };
    const parts = { box, coverage, network, error, appliedShape, report, scalar: rows.scalar, original };
    const predicted = stencils && new Surrogate(parts).predict(stencils.points, 0).values;
    const derivatives = predicted && measureDerivatives(box, stencils.points, stencils.outcomes, predicted);
    return new Surrogate({ ...parts, error: derivatives ? { ...error, derivatives } : error });
  } finally {
    timer?.close();
    await labeller?.close?.();
  }
}
