import { type ReadRows, type Results, resultLines, resultRecords } from '@surr/market';
import { escapeMultilineText, formatJsonLine } from '../output.ts';

/** Consecutive rows with their results. */
export interface RowPart {
  readonly batch: ReadRows;
  readonly results: Results;
  readonly json: boolean;
}

/** The part's lines as UTF-8, each with its line break. */
export function formatPart({ batch, results, json }: RowPart): Uint8Array<ArrayBuffer> {
  const text = json
    ? resultRecords(batch, results).map(formatJsonLine).join('\n')
    : escapeMultilineText(resultLines(batch, results).join('\n'));
  return new TextEncoder().encode(`${text}\n`);
}
