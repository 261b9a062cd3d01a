import { checkKeys } from '@surr/kernel';
import { createDataset, DATASET_ARRAYS, type Dataset, type DatasetFields } from '../dataset.ts';
import { decodeTensorFile, encodeTensorFile, type Tensor } from './safetensors.ts';

const FORMAT = { name: 'surr-dataset', version: 1 };

export interface DatasetFile<Metadata = unknown> {
  /** The decoded rows. */
  readonly dataset: Dataset;
  /** The value that was passed to `encodeDataset`. */
  readonly metadata: Metadata;
}

/** A dataset as a safetensors file, with JSON-serializable `metadata`. */
export function encodeDataset(dataset: Dataset, metadata?: unknown): Uint8Array {
  checkKeys('dataset', dataset, ['rows', 'inputCount', 'outputCount', ...DATASET_ARRAYS]);
  const { rows, inputCount, outputCount } = dataset;
  const tensors: Record<string, Tensor> = {};
  for (const name of DATASET_ARRAYS) {
    const values = dataset[name];
    if (!values) continue;
    const shape = name === 'derivatives' ? [rows, outputCount, inputCount] : [rows, values.length / rows];
    tensors[name] = { shape, values };
  }
  return encodeTensorFile(FORMAT, { description: metadata, tensors });
}

/** Decodes the output of `encodeDataset`, or throws a `FileFormatError` with the reason. */
export function decodeDataset<Metadata = unknown>(bytes: Uint8Array | ArrayBuffer): DatasetFile<Metadata> {
  const { description, tensors } = decodeTensorFile(FORMAT, bytes);
  const arrays = Object.fromEntries(DATASET_ARRAYS.map((name) => [name, tensors[name]?.values]));
  const dataset = createDataset({ ...arrays, inputCount: tensors.inputs?.shape[1] } as DatasetFields);
  return { dataset, metadata: description as Metadata };
}
