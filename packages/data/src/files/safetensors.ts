// The layout is described in docs/file-formats.md. Tensors are little-endian, as every WebAssembly host is in practice.
import { sha256 } from '@noble/hashes/sha2.js';
import {
  acceptAny,
  checkFields,
  createInputError,
  createIntegerRule,
  type FieldSchemas,
  formatValue,
  requireFields,
  requireMatch,
  requireNumber,
  requireNumberArray,
  requireRecord,
  requireString,
} from '@surr/kernel';

const DTYPES = { F64: Float64Array, F32: Float32Array, I32: Int32Array };
type Dtype = keyof typeof DTYPES;

export interface Tensor {
  /** The length of each dimension. */
  readonly shape: readonly number[];
  /** The elements, in row-major order. */
  readonly values: Float64Array | Float32Array | Int32Array;
}

export interface FileFormat {
  /** The name of the file format. */
  readonly name: string;
  /** The version of the file format. */
  readonly version: number;
}

export interface TensorFile {
  /** Any JSON-serializable value. */
  readonly description: unknown;
  /** The tensors by name. */
  readonly tensors: Readonly<Record<string, Tensor>>;
}

/** The bytes are not a complete, unmodified file of the expected format. The message gives the reason. */
export class FileFormatError extends Error {
  /** The name of the error's class. */
  override readonly name = 'FileFormatError';
}

interface TensorEntry {
  readonly dtype: Dtype;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

const LENGTH_BYTES = 8;
/** The checksum is the header's first field and covers every byte after itself, including the description. */
const HEADER_PREFIX = '{"__metadata__":{"sha256":"';
const CHECKSUM_START = LENGTH_BYTES + HEADER_PREFIX.length;
const CHECKSUM_DIGITS = 64;
const CHECKSUM_END = CHECKSUM_START + CHECKSUM_DIGITS;

function toBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** The SHA-256 of the arrays' bytes, in hexadecimal. */
export function computeChecksum(...arrays: readonly ArrayBufferView[]): string {
  return arrays
    .reduce((hash, array) => hash.update(toBytes(array)), sha256.create())
    .digest()
    .toHex();
}

function countElements(shape: readonly number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

function describeFormat(): FieldSchemas<FileFormat> {
  return { name: requireString(), version: requireNumber(createIntegerRule(0)) };
}

function describeTensorFile(): FieldSchemas<TensorFile> {
  const isTensorData = (value: unknown): boolean => Object.values(DTYPES).some((type) => value instanceof type);
  const tensor = requireFields<Tensor>({
    shape: requireNumberArray(createIntegerRule(0)),
    values: requireMatch('a Float64Array, a Float32Array or an Int32Array', isTensorData),
  });
  return { description: acceptAny(), tensors: requireRecord(tensor) };
}

/** A safetensors file that also holds its format, its version and a checksum. */
export function encodeTensorFile(format: FileFormat, file: TensorFile): Uint8Array {
  checkFields('format', format, describeFormat);
  const { description, tensors } = checkFields('file', file, describeTensorFile);
  // Wide elements first, which leaves every tensor aligned.
  const ordered = Object.entries(tensors).sort(
    ([, a], [, b]) => b.values.BYTES_PER_ELEMENT - a.values.BYTES_PER_ELEMENT,
  );
  let dataLength = 0;
  const entries = ordered.map(([name, { shape, values }]): [string, TensorEntry] => {
    if (countElements(shape) !== values.length) {
      throw new RangeError(
        `tensor ${name} of shape [${shape}] must have ${countElements(shape)} values, got ${values.length}`,
      );
    }
    const dtype = values instanceof Float64Array ? 'F64' : values instanceof Float32Array ? 'F32' : 'I32';
    dataLength += values.byteLength;
    return [name, { dtype, shape, data_offsets: [dataLength - values.byteLength, dataLength] }];
  });
  const metadata = {
    sha256: '0'.repeat(CHECKSUM_DIGITS),
    format: format.name,
    version: String(format.version),
    description: JSON.stringify(description ?? null),
  };
  // Joined as text, since an object would move a tensor named by a number in front of the checksum.
  const members = [['__metadata__', metadata], ...entries].map((pair) => pair.map((x) => JSON.stringify(x)).join(':'));
  const encoder = new TextEncoder();
  const header = encoder.encode(`{${members.join(',')}}`);
  const dataStart = LENGTH_BYTES + 8 * Math.ceil(header.length / 8);
  const bytes = new Uint8Array(dataStart + dataLength).fill(' '.charCodeAt(0), 0, dataStart);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(dataStart - LENGTH_BYTES), true);
  bytes.set(header, LENGTH_BYTES);
  ordered.forEach(([, { values }], i) => {
    bytes.set(toBytes(values), dataStart + entries[i][1].data_offsets[0]);
  });
  bytes.set(encoder.encode(computeChecksum(bytes.subarray(CHECKSUM_END))), CHECKSUM_START);
  return bytes;
}

function isTensorEntry(entry: TensorEntry): boolean {
  if (!Object.hasOwn(DTYPES, entry?.dtype) || !Array.isArray(entry.shape) || !Array.isArray(entry.data_offsets)) {
    return false;
  }
  const [start, end] = entry.data_offsets;
  const hasValidIntegers = [start, end, ...entry.shape].every((count) => Number.isSafeInteger(count) && count >= 0);
  return hasValidIntegers && end - start === countElements(entry.shape) * DTYPES[entry.dtype].BYTES_PER_ELEMENT;
}

/** Reads a file of exactly this format and version. The tensors are copies. */
export function decodeTensorFile(format: FileFormat, source: Uint8Array | ArrayBuffer): TensorFile {
  checkFields('format', format, describeFormat);
  if (!(source instanceof Uint8Array || source instanceof ArrayBuffer)) {
    throw createInputError(TypeError, 'bytes', `must be a Uint8Array or an ArrayBuffer, got ${formatValue(source)}`);
  }
  const bytes = source instanceof Uint8Array ? source : new Uint8Array(source);
  const throwFormatError = (reason: string): never => {
    throw new FileFormatError(`Cannot read this as a ${format.name} file: ${reason}`);
  };
  const decodeText = (start: number, end: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  const parseJson = (json: string): unknown => {
    try {
      return JSON.parse(json);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      return throwFormatError('its header is damaged');
    }
  };
  const checkMinLength = (length: number): void => {
    if (bytes.length < length) throwFormatError(`it is truncated, with ${bytes.length} of at least ${length} bytes`);
  };

  if (!HEADER_PREFIX.startsWith(decodeText(LENGTH_BYTES, CHECKSUM_START)))
    throwFormatError('it is not a safetensors file written by surr');
  checkMinLength(CHECKSUM_START);
  const dataStart = LENGTH_BYTES + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  checkMinLength(dataStart);
  const header = parseJson(decodeText(LENGTH_BYTES, dataStart)) as Record<string, TensorEntry>;
  const { __metadata__, ...entries } = header;
  const metadata = __metadata__ as unknown as Record<string, string>;
  if (!Object.values(entries).every(isTensorEntry)) throwFormatError('its header is damaged');
  for (const entry of Object.values(entries)) checkMinLength(dataStart + entry.data_offsets[1]);
  if (metadata.sha256 !== computeChecksum(bytes.subarray(CHECKSUM_END)))
    throwFormatError('its checksum does not match, so it was altered or damaged');
  if (metadata.format !== format.name) throwFormatError(`it is a ${metadata.format} file`);
  if (metadata.version !== String(format.version)) {
    const advice = Number(metadata.version) > format.version ? 'is newer: upgrade surr' : 'is no longer read';
    throwFormatError(
      `this release reads version ${format.version}, and the file's version ${metadata.version} ${advice}`,
    );
  }
  const tensors = Object.entries(entries).map(([name, { dtype, shape, data_offsets }]): [string, Tensor] => {
    const copy = new Uint8Array(bytes.subarray(dataStart + data_offsets[0], dataStart + data_offsets[1]));
    return [name, { shape, values: new DTYPES[dtype](copy.buffer) }];
  });
  return { description: parseJson(metadata.description), tensors: Object.fromEntries(tensors) };
}
