import { joinBatches, type RowBatch } from '../records/table.ts';

export const MAX_STREAMED_ROW_COUNT = 20_000_000;
/** For a file that is held in memory whole. */
export const MAX_SINGLE_BATCH_ROW_COUNT = 1_100_000;

/** A reader's batch holds about 64 kB of text, so this bounds the memory of wide rows. */
const MAX_JOINED_BATCH_COUNT = 64;

/** Joins consecutive batches until they hold `minRowCount` rows or 4 MB of text. With `Infinity`, joins them all. */
export async function* joinToRowCount(batches: AsyncIterable<RowBatch>, minRowCount: number): AsyncGenerator<RowBatch> {
  const pending: RowBatch[] = [];
  let missingRowCount = minRowCount;
  for await (const batch of batches) {
    pending.push(batch);
    missingRowCount -= batch.rows.length;
    if (missingRowCount > 0 && (pending.length < MAX_JOINED_BATCH_COUNT || minRowCount === Infinity)) continue;
    missingRowCount = minRowCount;
    yield pending.length === 1 ? (pending.pop() as RowBatch) : joinBatches(pending.splice(0));
  }
  if (pending.length > 0) yield joinBatches(pending.splice(0));
}

type Columns = Readonly<Record<string, ArrayLike<unknown> | undefined>>;

/** Rows `start` to `end` of each column, which is an array or a typed array. */
export function sliceColumns<Sliced extends Columns>(columns: Sliced, start: number, end: number): Sliced {
  const entries = Object.entries(columns).map(([name, column]) => [name, (column as unknown[])?.slice(start, end)]);
  return Object.fromEntries(entries);
}

/** Consecutive parts of `batch` with at most `rowCount` rows, each with the index of its first row. */
export function* splitBatch<Batch extends RowBatch & { readonly contracts: Columns }>(
  batch: Batch,
  rowCount: number,
): Generator<[part: Batch, start: number]> {
  const { rows, rowNumbers, contracts } = batch;
  if (rows.length <= rowCount) return yield [batch, 0];
  for (let start = 0; start < rows.length; start += rowCount) {
    const end = start + rowCount;
    const part = { ...sliceColumns({ rows, rowNumbers }, start, end), contracts: sliceColumns(contracts, start, end) };
    yield [{ ...batch, ...part }, start];
  }
}
