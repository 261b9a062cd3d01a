import { checkKeys, checkNumber, createIntegerRule } from '@surr/kernel';
import { allocateDataset, createDataset, DATASET_ARRAYS, type Dataset } from './dataset.ts';

/** Labelled rows that are read a part at a time, so that no reader needs them all in memory. */
export interface DatasetParts {
  /** The number of rows. */
  readonly rows: number;
  /** Every call yields the same rows in the same order. */
  parts(): AsyncIterable<Dataset> | Iterable<Dataset>;
}

const MAX_PART_ROW_COUNT = 4096;

function createRowView(dataset: Dataset, start: number, end: number): Dataset {
  const view = { ...dataset, rows: end - start };
  for (const name of DATASET_ARRAYS) {
    const values = dataset[name];
    if (values) view[name] = values.subarray(...[start, end].map((row) => row * (values.length / dataset.rows)));
  }
  return view;
}

/** The rows, or only the first `limit` of them, as validated parts of at most 4,096 rows. Nothing is copied. */
export function inParts(
  data: Dataset | DatasetParts,
  options: {
    /** The number of rows to read. All of them by default. */
    readonly limit?: number;
  } = {},
): DatasetParts {
  checkKeys('options', options, ['limit']);
  const inMemoryDataset = 'parts' in data ? undefined : createDataset(data);
  const totalRowCount = checkNumber('rows', (inMemoryDataset ?? data).rows, createIntegerRule(1));
  const rowCount = checkNumber('limit', options.limit ?? totalRowCount, createIntegerRule(1, totalRowCount));
  async function* readParts(): AsyncIterable<Dataset> {
    let readRowCount = 0;
    for await (const fields of inMemoryDataset ? [inMemoryDataset] : (data as DatasetParts).parts()) {
      const part = inMemoryDataset ?? createDataset(fields);
      if (readRowCount + part.rows > totalRowCount)
        throw new RangeError(`parts must give ${totalRowCount} rows in all, got more`);
      const partRowCount = Math.min(part.rows, rowCount - readRowCount);
      for (let start = 0; start < partRowCount; start += MAX_PART_ROW_COUNT) {
        yield createRowView(part, start, Math.min(start + MAX_PART_ROW_COUNT, partRowCount));
      }
      readRowCount += part.rows;
      if (readRowCount >= rowCount && rowCount < totalRowCount) return;
    }
    if (readRowCount < totalRowCount)
      throw new RangeError(`parts must give ${totalRowCount} rows in all, got ${readRowCount}`);
  }
  return { rows: rowCount, parts: readParts };
}

export function formatLayout(dataset: Dataset): string {
  return DATASET_ARRAYS.flatMap((name) => {
    const values = dataset[name];
    return values ? [`${values.length / dataset.rows} ${name} of ${values.BYTES_PER_ELEMENT} bytes`] : [];
  }).join(', ');
}

/** Reads the parts into one dataset, which is allocated once. */
export async function joinParts(data: DatasetParts): Promise<Dataset> {
  let dataset: Dataset | undefined;
  let rowOffset = 0;
  for await (const part of inParts(data).parts()) {
    dataset ??= allocateDataset(part, data.rows);
    if (formatLayout(part) !== formatLayout(dataset)) {
      throw new RangeError(
        `row ${rowOffset} must have ${formatLayout(dataset)}, as the first does, got ${formatLayout(part)}`,
      );
    }
    for (const name of DATASET_ARRAYS) {
      const values = part[name];
      if (values) dataset[name]?.set(values, rowOffset * (values.length / part.rows));
    }
    rowOffset += part.rows;
  }
  return dataset as Dataset;
}
