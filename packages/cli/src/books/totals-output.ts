import type { WarningList } from '@surr/kernel';
import { formatMessage } from '../flag-names.ts';
import { escapeControlCharacters, printDiagnostic, printJson, printLines } from '../output.ts';
import type { OutputFlags } from '../row-output.ts';

/** The distinct warnings of a book's batches, by message. */
export type WarningIndex = Map<string, WarningList['warningDetails'][number]>;

export function addWarnings(index: WarningIndex, { warningDetails }: WarningList): void {
  for (const warning of warningDetails) index.set(warning.message, warning);
}

/** Totals go to standard error after the rows. With `--totals` they are the result, as `lines` or as JSON of `data`. */
export async function printTotals(
  lines: readonly string[],
  data: object,
  warnings: WarningIndex,
  { totals, json }: OutputFlags,
): Promise<void> {
  if (!totals) lines.forEach(printDiagnostic);
  else if (json) await printJson({ ...data, warnings: [...warnings.keys()], warningDetails: [...warnings.values()] });
  else await printLines(...lines.map(escapeControlCharacters));
  for (const warning of warnings.values()) printDiagnostic(`warning: ${formatMessage(warning)}`);
}
