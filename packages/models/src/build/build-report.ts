import { createWarning, type Warning } from '@surr/kernel';
import type { SurrogateError } from './fit.ts';
import type { LabelFailure } from './labelled-rows.ts';

/** How a surrogate was built. */
export interface BuildReport {
  /** A surrogate whose `coverage` is below 0.99 is `partial`, or `targetMissed` if there was a target. */
  readonly status: 'completed' | 'partial' | 'targetMet' | 'targetMissed' | 'diverged';
  /** The status, the error and any failed labels, as text. */
  readonly message: string;
  /** The fraction of the domain that has labels, and so values. Absent from files that did not record it. */
  readonly coverage?: number;
  /** The points labelled, those that failed and those reused included. */
  readonly rows: number;
  /** The number of points whose labels came from `labels`. */
  readonly reusedRows: number;
  /** The number of points that gave no label. */
  readonly failedRows: number;
  /** The failed points, grouped by reason. */
  readonly failures: readonly LabelFailure[];
  /** The number of training steps. */
  readonly steps: number;
  /** The seed of the build. */
  readonly seed: number;
  /** The time spent on labelling, in seconds. */
  readonly labelSeconds: number;
  /** The time spent on training, in seconds. */
  readonly trainSeconds: number;
}

/** A true shape lowers the error or leaves it, so an increase by this factor needs a warning. */
const MAX_SHAPE_ERROR_RATIO = 2;

/** They derive from the report and the error, so a saved surrogate has them too. */
export function collectBuildWarnings(
  { status, message, coverage = 1, rows, failedRows }: BuildReport,
  { rmse, unconstrainedRmse = rmse, shape = [] }: SurrogateError,
): Warning[] {
  const warnings: Warning[] = [];
  if (status === 'targetMissed') warnings.push(createWarning('targetMissed', message));
  if (status === 'diverged') warnings.push(createWarning('trainingDiverged', message));
  if (coverage < 1) warnings.push(createWarning('partialCoverage', describeCoverage(coverage), { value: coverage }));
  if (failedRows > 0) {
    warnings.push(
      createWarning('failedLabels', `Of ${rows} labels ${failedRows} were left out.`, { count: failedRows }),
    );
  }
  for (const { input, property, violationShare } of shape.filter((entry) => entry.violationShare > 0)) {
    const text = `The surrogate is not ${property} in ${input} at ${(100 * violationShare).toPrecision(2)}% of the test rows.`;
    warnings.push(createWarning('shapeViolated', text, { value: violationShare }));
  }
  if (rmse > MAX_SHAPE_ERROR_RATIO * unconstrainedRmse) {
    const text =
      `The bounds and the shape raise the RMSE from ${unconstrainedRmse.toPrecision(3)} to ${rmse.toPrecision(3)}. ` +
      'The function does not have them, or it has a kink that a guaranteed shape smooths.';
    warnings.push(createWarning('shapeMismatch', text, { value: rmse / unconstrainedRmse }));
  }
  return warnings;
}

export function describeCoverage(coverage: number): string {
  const percent = (Math.floor(1e3 * coverage) / 10).toFixed(1);
  return `The labels cover ${percent}% of the domain, and the surrogate rejects points elsewhere.`;
}
