import { createWarning, listWarnings, type WarningList } from '@surr/kernel';
import { describeRoot, UNNAMED } from '@surr/market';
import { collectConvergenceWarnings } from '../fit-warnings.ts';
import { DEFAULT_TOLERANCE } from '../refine-options.ts';
import type { ChainReport } from '../report.ts';
import { selectSpot } from '../spot.ts';

type AddedFields = 'spot' | 'exercise' | 'dividends' | 'tolerance' | keyof WarningList;
type ReportVersion1 = Omit<ChainReport<unknown>, AddedFields> & { readonly spot?: number };

/** Version 1 saved the file's own spot, and no exercise style, dividends or warnings. */
export function migrateVersion1({ spot: quotedSpot, ...saved }: ReportVersion1): ChainReport<unknown> {
  const { underlying, curve } = saved;
  const builtInExercise = describeRoot(underlying).exercise;
  // The reader's own assumption for a ticker that is not built in.
  const exercise = builtInExercise ?? (underlying === UNNAMED ? 'european' : 'american');
  const migrationWarning =
    `The fit was saved in version 1, which holds no exercise style or cash dividends: its options are taken as ${exercise}, ` +
    'and its dividends as a yield. Calibrate it again to keep them.';
  return {
    ...saved,
    spot: selectSpot({ curve, dividends: [] }, quotedSpot),
    ...(quotedSpot !== undefined && { quotedSpot }),
    exercise,
    dividends: [],
    tolerance: DEFAULT_TOLERANCE,
    ...listWarnings([
      ...collectConvergenceWarnings(saved),
      ...(builtInExercise === 'european' ? [] : [createWarning('migratedFit', migrationWarning)]),
    ]),
  };
}
