// What `surr price` and `surr iv` print for a file of rows.
import type { ColumnUsage, ReadRows, Results } from '@surr/market';
import { escapeMultilineText, printDiagnostic } from './output.ts';
import { printWhenComplete } from './rows/deferred-output.ts';
import type { RowPart } from './rows/format-part.ts';

export interface OutputFlags {
  readonly json?: boolean;
  /** Computes the rows, but prints none. */
  readonly totals?: boolean;
}

/** Computes each batch, and then prints all the rows with their results. Returns the columns that the file has. */
export async function printResultRows<Batch extends ReadRows & ColumnUsage>(
  batches: Iterable<Batch> | AsyncIterable<Batch>,
  computeResults: (batch: Batch) => Promise<Results>,
  { json, totals }: OutputFlags,
): Promise<ColumnUsage> {
  const { locateRowError, resultHeader, splitResults } = await import('@surr/market');
  const { formatParts } = await import('./rows/format-pool.ts');
  // The first batch outlives a collection, from which V8 would allocate every later row in the old generation.
  process.getBuiltinModule('node:v8').setFlagsFromString('--no-allocation-site-pretenuring');
  let header = '';
  let usage: ColumnUsage | undefined;
  // The first batch fixes the decimal mark of the whole output.
  let table: Batch['table'] | undefined;

  async function* computeParts(): AsyncGenerator<RowPart> {
    for await (const batch of batches) {
      const results = await computeResults(batch).catch((error) => Promise.reject(locateRowError(batch, error)));
      usage ??= { usedColumns: batch.usedColumns, unusedColumns: batch.unusedColumns };
      if (totals) continue;
      if (!table && !json) header = `${escapeMultilineText(resultHeader(batch, results))}\n`;
      table ??= batch.table;
      for (const [part, partResults] of splitResults({ ...batch, table }, results)) {
        yield { batch: part, results: partResults, json: json === true };
      }
    }
  }

  async function* formatOutput(): AsyncGenerator<Uint8Array> {
    for await (const bytes of formatParts(computeParts())) {
      if (header) yield Buffer.from(header);
      header = '';
      yield bytes;
    }
  }

  await printWhenComplete(formatOutput());
  printDiagnostic(`note: ${formatUsage(usage as ColumnUsage)}`);
  return usage as ColumnUsage;
}

function formatUsage({ usedColumns, unusedColumns }: ColumnUsage): string {
  const used = usedColumns.map(({ name, field }) => (name.toLowerCase() === field ? name : `${name} (as ${field})`));
  const unused = unusedColumns.map((name) => name || '(unnamed)');
  return `columns used: ${used.join(', ') || 'none'}${unused.length > 0 ? `; not used: ${unused.join(', ')}` : ''}`;
}

export function hasField({ usedColumns }: ColumnUsage, name: string): boolean {
  return usedColumns.some(({ field }) => field === name);
}
