import { checkValue, requireFunction } from '@surr/kernel';
import { createDataset, type Dataset } from '../dataset.ts';
import { decodeDataset, encodeDataset } from '../files/dataset-file.ts';
import { FileFormatError } from '../files/safetensors.ts';
import { getShardRows, type Manifest } from './manifest.ts';

interface ProgressOptions {
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives the number of completed rows of the current shard. */
  readonly onRows?: (done: number) => void;
}

/** A request for `rows` rows of a manifest's dataset, starting at index `first`. */
export interface ShardRequest extends ProgressOptions {
  /** The manifest of the dataset. */
  readonly manifest: Manifest;
  /** The index of the first row. */
  readonly first: number;
  /** The number of rows to label. */
  readonly rows: number;
}

/** The result must depend only on the request. Throws if the manifest's device or engine version is not its own. */
export type ShardLabeller = (request: ShardRequest) => Dataset | Promise<Dataset>;

/** Generates the shards in `indices`, in any process and any order, and passes each to `save`. */
export type ShardMaker = (
  manifest: Manifest,
  indices: readonly number[],
  options: ProgressOptions & { save(index: number, bytes: Uint8Array): Promise<void> },
) => Promise<void>;

/** A valid file that belongs to another dataset. Unlike a damaged one, it must not be overwritten. */
export class ForeignShardError extends FileFormatError {}

export async function generateShard(
  label: ShardLabeller,
  manifest: Manifest,
  index: number,
  { signal, onRows }: ProgressOptions,
): Promise<Uint8Array> {
  signal?.throwIfAborted();
  const { first, rows } = getShardRows(manifest, index);
  const dataset = createDataset(await label({ manifest, first, rows, signal, onRows }));
  if (dataset.rows !== rows) throw new RangeError(`the labeller must give ${rows} rows, got ${dataset.rows}`);
  return encodeDataset(dataset, { manifest: manifest.id, index });
}

export function decodeShard(manifest: Manifest, index: number, bytes: Uint8Array): Dataset {
  const { dataset, metadata } = decodeDataset<{ manifest?: string; index?: number } | null>(bytes);
  if (metadata?.manifest !== manifest.id) throw new ForeignShardError('It belongs to another dataset');
  if (metadata.index !== index || dataset.rows !== getShardRows(manifest, index).rows) {
    throw new FileFormatError(`It holds ${dataset.rows} rows of shard ${metadata.index}, and is not shard ${index}`);
  }
  return dataset;
}

/** Generates the shards sequentially in the current process. */
export function inThisProcess(label: ShardLabeller): ShardMaker {
  checkValue('label', label, requireFunction());
  return async (manifest, indices, options) => {
    for (const index of indices) await options.save(index, await generateShard(label, manifest, index, options));
  };
}
