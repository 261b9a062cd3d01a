// The format is described in docs/file-formats.md.
import {
  acceptAny,
  checkFields,
  checkNumber,
  createIntegerRule,
  type FieldSchemas,
  formatValue,
  isInputError,
  requireNumber,
  requireString,
} from '@surr/kernel';
import { computeChecksum, FileFormatError } from '../files/safetensors.ts';

const FORMAT = { format: 'surr-shards', version: 1 } as const;
/** A shard is one Redis value, and a directory's listing is read into memory. */
const MAX_SHARD_ROW_COUNT = 100_000;
const MAX_SHARD_COUNT = 100_000;

/** Everything that a dataset's values depend on. */
export interface ManifestFields {
  /** The number of rows. */
  readonly rows: number;
  /** The row count of each shard but the last, which has the remainder. */
  readonly shardRows: number;
  /** The name of the device that computes the labels. */
  readonly device: string;
  /** The version of the labeller's numerical method. Increase it whenever the labels would change. */
  readonly engineVersion: number;
  /** The labeller's configuration: any JSON-serializable value. */
  readonly labels: unknown;
}

export interface Manifest extends ManifestFields {
  /** The name of the file format. */
  readonly format: typeof FORMAT.format;
  /** The version of the file format. */
  readonly version: typeof FORMAT.version;
  /** The number of shards. */
  readonly shards: number;
  /** The SHA-256 of the other fields. Every shard carries it. */
  readonly id: string;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON with sorted keys, so that equal values give equal text. */
function stringifySorted(value: unknown): string {
  return JSON.stringify(value, (_, inner) =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

function describeManifestFields(): FieldSchemas<Manifest> {
  return {
    rows: requireNumber(createIntegerRule(1, MAX_SHARD_COUNT * MAX_SHARD_ROW_COUNT)),
    // Its range depends on `rows`.
    shardRows: acceptAny(),
    device: requireString(),
    engineVersion: requireNumber(createIntegerRule(0)),
    labels: acceptAny(),
    // These are derived again, so that `createManifest({ ...manifest, rows })` works.
    ...{ format: acceptAny(), version: acceptAny(), shards: acceptAny(), id: acceptAny() },
  };
}

/** Describes a dataset. Its `id` is a checksum of the rest, and every shard carries it. */
export function createManifest(options: ManifestFields): Manifest {
  const {
    rows,
    shardRows,
    device,
    engineVersion,
    labels = null,
  } = checkFields('options', options, describeManifestFields);
  checkNumber('shardRows', shardRows, createIntegerRule(Math.ceil(rows / MAX_SHARD_COUNT), MAX_SHARD_ROW_COUNT));
  const fields = { ...FORMAT, rows, shardRows, shards: Math.ceil(rows / shardRows), device, engineVersion, labels };
  return { ...fields, id: computeChecksum(new TextEncoder().encode(stringifySorted(fields))) };
}

/** Checks a manifest that came from a file or a job. */
export function checkManifest(value: unknown): Manifest {
  const throwFormatError = (reason: string): never => {
    throw new FileFormatError(`Cannot read this as a ${FORMAT.format} manifest: ${reason}`);
  };
  if (!isRecord(value) || value.format !== FORMAT.format) return throwFormatError('it was not written by surr');
  if (value.version !== FORMAT.version) {
    throwFormatError(`this release reads version ${FORMAT.version}, and its version is ${formatValue(value.version)}`);
  }
  let manifest: Manifest;
  try {
    manifest = createManifest(value as unknown as ManifestFields);
  } catch (error) {
    if (!isInputError(error)) throw error;
    return throwFormatError(error.message);
  }
  return stringifySorted(manifest) === stringifySorted(value)
    ? manifest
    : throwFormatError('its id does not match, so it was altered');
}

export function encodeManifest(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

export function decodeManifest(bytes: Uint8Array): Manifest {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new FileFormatError(`Cannot read this as a ${FORMAT.format} manifest: it is not JSON`);
  }
  return checkManifest(value);
}

/** The first field in which two manifests differ, as text for an error message. */
export function describeFirstDifference(actual: unknown, expected: unknown, name = ''): string | undefined {
  if (stringifySorted(actual) === stringifySorted(expected)) return undefined;
  if (!isRecord(actual) || !isRecord(expected))
    return `${name} is ${stringifySorted(actual)}, not ${stringifySorted(expected)}`;
  return Object.keys({ ...expected, ...actual })
    .map((key) => describeFirstDifference(actual[key], expected[key], name ? `${name}.${key}` : key))
    .find(Boolean);
}

/** The index of a shard's first row, and its row count. */
export function getShardRows({ rows, shardRows, shards }: Manifest, index: number): { first: number; rows: number } {
  const first = shardRows * checkNumber("a shard's index", index, createIntegerRule(0, shards - 1));
  return { first, rows: Math.min(shardRows, rows - first) };
}
