import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import {
  checkFields,
  checkNumber,
  checkValue,
  createIntegerRule,
  type FieldSchemas,
  optional,
  requireFields,
  requireFunction,
  requireNumber,
  requireSignal,
} from '@surr/kernel';
import { checkWritable, getTemporaryFileTarget, writeFileAtomically } from '../files/disk.ts';
import { formatShardName, MANIFEST_NAME } from './directory.ts';
import { checkManifest, getShardRows, type Manifest } from './manifest.ts';
import { claimDirectory, ignoreSupersededWrite, inspectShard, type ShardState } from './ownership.ts';
import { decodeShard, type ShardMaker } from './shard.ts';

export interface ShardOptions {
  /**
   * Takes only the shards whose index is `index` modulo `count`, so that `count` processes can share the work. All the
   * shards by default.
   */
  readonly part?: { readonly index: number; readonly count: number };
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Counts the rows of this part, including those of existing valid shards. */
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

/** Counts of this part's shards. */
export interface ShardSummary {
  /** The number of valid shards that already existed. */
  readonly kept: number;
  /** The number of shards that were generated. */
  readonly made: number;
  /** The number of generated shards that replaced a damaged file. */
  readonly repaired: number;
}

function describeShardOptions(): FieldSchemas<ShardOptions> {
  return {
    part: optional(
      requireFields({ index: requireNumber(createIntegerRule(0)), count: requireNumber(createIntegerRule(1)) }),
    ),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

/** Removes stale temporary files whose targets are complete. Other temporary files may still be in use. */
async function removeTemporaryFiles(directory: string, completeNames: ReadonlySet<string | undefined>): Promise<void> {
  for (const name of await readdir(directory)) {
    if (completeNames.has(getTemporaryFileTarget(name))) await rm(join(directory, name), { force: true });
  }
}

/**
 * Generates the shards that are missing from `directory` or damaged. Any number of processes with the same `manifest`
 * may write to a directory concurrently; one with a different manifest throws.
 */
export async function generateShards(
  directory: string,
  manifest: Manifest,
  make: ShardMaker,
  options: ShardOptions = {},
): Promise<ShardSummary> {
  const { part = { index: 0, count: 1 }, signal, onProgress } = checkFields('options', options, describeShardOptions);
  checkNumber('part.index', part.index, createIntegerRule(0, part.count - 1));
  checkValue('make', make, requireFunction());
  await claimDirectory(directory, checkManifest(manifest));

  const partIndices = Array.from({ length: manifest.shards }, (_, index) => index).filter(
    (index) => index % part.count === part.index,
  );
  const byState: Record<ShardState, number[]> = { valid: [], missing: [], damaged: [] };
  for (const index of partIndices) {
    signal?.throwIfAborted();
    byState[await inspectShard(directory, manifest, index)].push(index);
  }

  const pendingIndices = byState.damaged.concat(byState.missing);
  if (pendingIndices.length > 0) {
    await checkWritable(join(directory, formatShardName(pendingIndices[0])));
    const countRows = (indices: number[]): number =>
      indices.reduce((sum, i) => sum + getShardRows(manifest, i).rows, 0);
    const total = countRows(partIndices);
    let savedRowCount = countRows(byState.valid);
    const onRows = (rowCount: number): void => onProgress?.({ done: savedRowCount + rowCount, total });
    onRows(0);
    await make(manifest, pendingIndices, {
      signal,
      onRows,
      async save(index, bytes) {
        const { rows } = decodeShard(manifest, index, bytes);
        // The directory may have been emptied and reused while this shard was labelled.
        await claimDirectory(directory, manifest);
        await inspectShard(directory, manifest, index);
        const path = join(directory, formatShardName(index));
        await ignoreSupersededWrite(path, writeFileAtomically(path, bytes));
        savedRowCount += rows;
        onRows(0);
      },
    });
  }
  await removeTemporaryFiles(directory, new Set([MANIFEST_NAME, ...partIndices.map(formatShardName)]));
  return { kept: byState.valid.length, made: pendingIndices.length, repaired: byState.damaged.length };
}
