import type { Dataset } from '@surr/data';
import { createManifest, type Manifest, type ShardRequest } from '@surr/data/files';
import {
  acceptAny,
  checkChoice,
  checkFields,
  checkKeys,
  createIntegerRule,
  DEVICES,
  type DeviceName,
  type FieldSchemas,
  optional,
  requireFunction,
  requireNumber,
  requireRecord,
  requireSignal,
} from '@surr/kernel';
import { ENGINE_VERSION, type ModelSource } from '@surr/pricing';
import { createMetadata, type DecodeOptions, readRecipe } from './files.ts';
import { checkLabellingDevice, generateLabels } from './labels.ts';
import { type Recipe, type RecipeOptions, resolveRecipe } from './recipe.ts';

/** A few seconds of one core, which bounds the work lost if a process is killed, and about 200 kB. */
const DEFAULT_SHARD_ROW_COUNT = 1000;

export interface ManifestOptions {
  /** The number of smiles in each shard. 1,000 by default. */
  readonly shardRows?: number;
  /** The device that computes the labels. `cpu` by default. */
  readonly device?: DeviceName;
}

/** Omits the settings that only training and testing read, so that one dataset serves every network. */
export function createSmileManifest(
  options: RecipeOptions,
  { shardRows = DEFAULT_SHARD_ROW_COUNT, device = 'cpu' }: ManifestOptions = {},
): Manifest {
  const recipe = resolveRecipe(options);
  const { hidden, steps, testRows, testPaths, rows, ...labelling } = recipe;
  return createManifest({
    rows,
    shardRows,
    device: checkLabellingDevice(recipe, device),
    engineVersion: ENGINE_VERSION,
    labels: createMetadata(labelling),
  });
}

/** The recipe of a manifest's labels, with the shipped settings for training and testing. */
export function readManifestRecipe({ labels, rows }: Manifest, model?: ModelSource): Recipe {
  return resolveRecipe({ ...readRecipe(labels, 'smile labels', model), rows });
}

function describeShardRequest(): FieldSchemas<ShardRequest> {
  return {
    manifest: requireRecord(acceptAny()),
    first: requireNumber(createIntegerRule(0)),
    rows: requireNumber(createIntegerRule(1)),
    signal: optional(requireSignal()),
    onRows: optional(requireFunction()),
  };
}

/** The `ShardLabeller` of smiles. */
export async function labelSmileShard(
  request: ShardRequest,
  options: DecodeOptions<ModelSource> = {},
): Promise<Dataset> {
  checkKeys('options', options, ['model']);
  const { manifest, first, rows, signal, onRows } = checkFields('request', request, describeShardRequest);
  const device = checkChoice("the manifest's device", manifest.device, DEVICES);
  if (manifest.engineVersion !== ENGINE_VERSION) {
    throw new RangeError(
      `The manifest is for engine version ${manifest.engineVersion}, and this release has version ${ENGINE_VERSION}. ` +
        'Run the same release of surr on every machine.',
    );
  }
  const onProgress = ({ done }: { done: number }): void => onRows?.(done);
  return (
    await generateLabels(readManifestRecipe(manifest, options.model), {
      first,
      count: rows,
      device,
      signal,
      onProgress,
    })
  ).dataset;
}
