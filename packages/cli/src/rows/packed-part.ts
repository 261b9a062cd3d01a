// A part as a message to a thread. A structured clone of many short strings is slow, and so is JSON, which interns them.
import type { Results } from '@surr/market';
import type { RowPart } from './format-part.ts';

type Label = Results[string][number];

/** Each value, and the row after its last repetition. */
type Runs = [value: Label, end: number][];

export interface PackedPart extends Omit<RowPart['batch'], 'rows' | 'rowNumbers'> {
  /** Every cell, with no separators. */
  readonly text: string;
  /** For each row, its count of cells and then their lengths. */
  readonly lengths: Int32Array;
  readonly results: readonly [name: string, column: Results[string] | { readonly runs: Runs }][];
  readonly json: boolean;
}

function encodeRuns(column: Results[string]): Runs {
  const runs: Runs = [];
  for (let end = 1; end <= column.length; end++) {
    if (end === column.length || column[end] !== column[end - 1]) runs.push([column[end - 1], end]);
  }
  return runs;
}

function decodeRuns(runs: Runs): Label[] {
  const column: Label[] = [];
  for (const [value, end] of runs) while (column.length < end) column.push(value);
  return column;
}

export function packPart({ batch: { table, rows, columns, contracts }, results, json }: RowPart): PackedPart {
  const lengths = new Int32Array(rows.reduce((count, cells) => count + 1 + cells.length, 0));
  let [text, index] = ['', 0];
  for (const cells of rows) {
    lengths[index++] = cells.length;
    for (let column = 0; column < cells.length; column++) {
      text += cells[column];
      lengths[index++] = cells[column].length;
    }
  }
  const packedResults = Object.entries(results).map(([name, column]): PackedPart['results'][number] => [
    name,
    typeof column[0] === 'number' ? column : { runs: encodeRuns(column) },
  ]);
  return { table, columns, contracts: json ? contracts : {}, text, lengths, results: packedResults, json };
}

export function unpackPart({ text, lengths, results, json, ...batch }: PackedPart): RowPart {
  const rows: string[][] = [];
  for (let index = 0, start = 0; index < lengths.length;) {
    const cells = new Array<string>(lengths[index++]);
    for (let column = 0; column < cells.length; column++) {
      const end = start + lengths[index++];
      cells[column] = text.slice(start, end);
      start = end;
    }
    rows.push(cells);
  }
  const columns = results.map(([name, column]) => [name, 'runs' in column ? decodeRuns(column.runs) : column]);
  return { batch: { ...batch, rows, rowNumbers: [] }, results: Object.fromEntries(columns), json };
}
