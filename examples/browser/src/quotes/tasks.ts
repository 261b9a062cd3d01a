// In the worker: reads quote files.
import { previewSheets, type ReadChainsOptions, readChains, type SheetPreview, type Snapshot } from '@surr/market';
import { formatCount } from '../ui/format.ts';
import { storedSnapshots } from '../worker/store.ts';
import type { TaskContext } from '../worker/worker.ts';

/** A snapshot without its quotes. */
export interface SnapshotSummary
  extends Pick<Snapshot, 'underlying' | 'valuation' | 'spot' | 'exercise' | 'origin' | 'warningDetails'> {
  readonly id: number;
  readonly fileName: string;
  readonly quoteCount: number;
  /** The continuous zero rate to the last expiry. */
  readonly rate: number;
}

const MAX_PREVIEW_SHEET_COUNT = 5;
const MAX_PREVIEW_COLUMN_COUNT = 100;
let nextId = 0;

export async function readQuotes(
  { file, options }: { file: File; options: ReadChainsOptions },
  { signal, reportProgress }: TaskContext,
): Promise<SnapshotSummary[]> {
  const summaries: SnapshotSummary[] = [];
  const reportCount = (count: number, noun: string): void =>
    reportProgress({ text: `Reading ${file.name}: ${formatCount(count, noun)}` });
  const onProgress = ({ rows }: { rows: number }): void => reportCount(rows, 'row');
  for await (const snapshot of readChains(file, { ...options, includeOrigin: true, signal, onProgress })) {
    const { underlying, valuation, spot, exercise, origin, warningDetails, expiries } = snapshot;
    const { discount, years } = expiries[expiries.length - 1];
    const id = nextId++;
    storedSnapshots.set(id, { snapshot });
    summaries.push({
      ...{ id, fileName: file.name, underlying, valuation, spot, exercise, origin, warningDetails },
      quoteCount: expiries.reduce((count, { quotes }) => count + quotes.strike.length, 0),
      rate: -Math.log(discount) / years,
    });
    reportCount(summaries.length, 'snapshot');
  }
  return summaries;
}

/** Releases every other snapshot, and its fit. */
export function retainSnapshots(ids: readonly number[]): void {
  const retainedIds = new Set(ids);
  for (const id of storedSnapshots.keys()) if (!retainedIds.has(id)) storedSnapshots.delete(id);
}

/** The leading rows of a file, and the labels in the row that has the most of them, which is probably the header. */
export async function previewFile(file: File): Promise<{ tables: SheetPreview[]; names: string[] }> {
  const tables = (await previewSheets(file))
    .slice(0, MAX_PREVIEW_SHEET_COUNT)
    .map(({ name, rows }) => ({ name, rows: rows.map((cells) => cells.slice(0, MAX_PREVIEW_COLUMN_COUNT)) }));
  const listLabels = (cells: readonly string[]): string[] => cells.filter((cell) => /^\p{L}/u.test(cell.trim()));
  const names = tables.flatMap(({ rows }) => rows.map(listLabels).sort((a, b) => b.length - a.length)[0] ?? []);
  return { tables, names: [...new Set(names)] };
}
