import { join } from 'node:path';
import { checkFields, type FieldSchemas, optional, requireSignal } from '@surr/kernel';
import type { Dataset } from '../dataset.ts';
import { getErrorCode, readFileWith } from '../files/disk.ts';
import { FileFormatError } from '../files/safetensors.ts';
import { type DatasetParts, formatLayout } from '../parts.ts';
import { decodeManifest, type Manifest } from './manifest.ts';
import { decodeShard } from './shard.ts';

export const MANIFEST_NAME = 'manifest.json';

export function formatShardName(index: number): string {
  return `shard-${String(index).padStart(5, '0')}.safetensors`;
}

/** The index in a shard's file name, or undefined for any other name. */
export function parseShardName(name: string): number | undefined {
  const digits = /^shard-(\d{5})\.safetensors$/.exec(name)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Whether a directory of shards reserves this file name, for its manifest or a shard. */
export function isShardDirectoryEntry(name: string): boolean {
  return name === MANIFEST_NAME || parseShardName(name) !== undefined;
}

/** The manifest of a directory of shards, or undefined if there is none. */
export async function findManifest(directory: string): Promise<Manifest | undefined> {
  try {
    return await readFileWith(decodeManifest, join(directory, MANIFEST_NAME));
  } catch (error) {
    if (getErrorCode(error) === 'ENOENT') return undefined;
    if (getErrorCode(error) === 'ENOTDIR') throw new Error(`${directory} must be a directory, not a file`);
    throw error;
  }
}

async function readShard(directory: string, manifest: Manifest, index: number): Promise<Dataset> {
  const path = join(directory, formatShardName(index));
  try {
    return await readFileWith((bytes) => decodeShard(manifest, index, bytes), path);
  } catch (error) {
    const isMissing = getErrorCode(error) === 'ENOENT';
    if (!isMissing && !(error instanceof FileFormatError)) throw error;
    const reason = isMissing ? `${path} is missing` : (error as Error).message;
    throw new FileFormatError(`${reason}. Generating the dataset again redoes only the shards that need it.`);
  }
}

function describeOpenOptions(): FieldSchemas<{ signal?: AbortSignal }> {
  return { signal: optional(requireSignal()) };
}

/** A directory's shards, each read and checked on demand. Pass `dataset` to `train` or `joinParts`. */
export async function openShards(
  directory: string,
  options: {
    /** Aborts the call, which then rejects with the signal's reason. */
    readonly signal?: AbortSignal;
  } = {},
): Promise<{ manifest: Manifest; dataset: DatasetParts }> {
  const { signal } = checkFields('options', options, describeOpenOptions);
  const manifest = await findManifest(directory);
  if (!manifest) throw new FileFormatError(`${directory} is not a directory of shards: it has no ${MANIFEST_NAME}`);
  const parts = async function* (): AsyncIterable<Dataset> {
    let layout: string | undefined;
    for (let index = 0; index < manifest.shards; index++) {
      signal?.throwIfAborted();
      const shard = await readShard(directory, manifest, index);
      layout ??= formatLayout(shard);
      if (formatLayout(shard) !== layout) {
        const path = join(directory, formatShardName(index));
        throw new FileFormatError(`${path}: a row has ${formatLayout(shard)}, but in the first shard ${layout}`);
      }
      yield shard;
    }
  };
  return { manifest, dataset: { rows: manifest.rows, parts } };
}
