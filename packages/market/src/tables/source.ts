import { formatValue } from '@surr/kernel';
import { FileError } from '../file-error.ts';

/** A file's contents, plain or gzipped. A string or a `file:` URL is a path, and needs Node. */
export type Source =
  string | URL | Uint8Array | ArrayBuffer | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** After decompression. */
export const MAX_BYTES = 4 * 2 ** 30;
/** Quote files compress 5 to 20 times. The ratio is checked after `MIN_EXPANSION_CHECK_BYTES` of output. */
const [MAX_EXPANSION_RATIO, MIN_EXPANSION_CHECK_BYTES] = [200, 2 ** 24];
const MAX_BUFFERED_BYTES = 2 ** 29;
const [CHUNK_BYTES, FILE_READ_BYTES] = [2 ** 16, 2 ** 20];
const GZIP_FIRST_BYTE = 0x1f;

const SYSTEM_ERROR_MESSAGES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory, not a file',
  EACCES: 'permission to read it is denied',
};

/** The source's name in messages. */
export function getSourceName(source: unknown): string {
  if (typeof source === 'string' || source instanceof URL) return String(source);
  return source instanceof File ? source.name : 'input';
}

/** The source as chunks of UTF-8 text. Ending the iteration early closes the source. */
export async function* readText(source: Source, file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decodeChunk = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      if (!(cause instanceof TypeError)) throw cause;
      throw new FileError({ file }, 'it is not UTF-8 text; from a spreadsheet, save it as "CSV UTF-8"', { cause });
    }
  };
  for await (const bytes of readDecompressedBytes(source, file)) yield decodeChunk(bytes);
  yield decodeChunk();
}

/** The source as chunks of decompressed bytes. */
export async function* readDecompressedBytes(source: Source, file: string): AsyncGenerator<Uint8Array> {
  const [first, chunks] = await peekFirst(readBytes(source, file));
  let size = 0;
  // No text begins with this control character.
  for await (const bytes of first?.[0] === GZIP_FIRST_BYTE ? decompressGzip(chunks, file) : chunks) {
    size += bytes.length;
    checkSize(size, MAX_BYTES, file);
    yield bytes;
  }
}

export function checkSize(bytes: number, limit: number, file: string, format = 'a file'): void {
  if (bytes > limit)
    throw new FileError({ file }, `it holds more than the limit of ${limit / 2 ** 20} MiB for ${format}`);
}

/** Throws if `size` bytes came from too few `compressedSize` bytes to be a table. */
export function checkExpansion(size: number, compressedSize: number, file: string, format: string): void {
  if (size > Math.max(MIN_EXPANSION_CHECK_BYTES, MAX_EXPANSION_RATIO * compressedSize))
    throw new FileError({ file }, `its ${format} data expands more than the limit of ${MAX_EXPANSION_RATIO} times`);
}

/** For formats whose index is at the end of the file. */
export async function concatenateChunks(
  bytes: AsyncIterable<Uint8Array>,
  { file, signal }: { readonly file: string; readonly signal?: AbortSignal },
  format: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    signal?.throwIfAborted();
    size += chunk.length;
    checkSize(size, MAX_BUFFERED_BYTES, file, format);
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks as Uint8Array<ArrayBuffer>[]).arrayBuffer());
}

/** Converts a library's error in `decode` to a `FileError`. */
export async function wrapDecodeErrors<Result>(
  file: string,
  format: string,
  decode: () => Result,
): Promise<Awaited<Result>> {
  try {
    return await decode();
  } catch (cause) {
    if (cause instanceof FileError) throw cause;
    throw new FileError({ file }, `its ${format} data is corrupt or truncated: ${(cause as Error)?.message}`, {
      cause,
    });
  }
}

/** Returns the first item, and an iterator over all items including the first. Closing it closes `items`. */
export async function peekFirst<Item>(items: AsyncIterable<Item>): Promise<[Item | undefined, AsyncGenerator<Item>]> {
  const iterator = items[Symbol.asyncIterator]();
  const first = await iterator.next();
  async function* iterateItems(): AsyncGenerator<Item> {
    try {
      yield first.value;
      for (let next = first; !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  // A generator runs its `finally` block only if it has been started.
  const generator = iterateItems();
  return [(await generator.next()).value, generator];
}

/** Non-empty chunks of at most `CHUNK_BYTES`: a larger one could expand 1000 times before any limit is checked. */
async function* readBytes(source: Source, file: string): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of openSource(source, file)) {
      if (!ArrayBuffer.isView(chunk)) throw new TypeError(`source must yield bytes, got a ${typeof chunk}`);
      for (let start = 0; start < chunk.length; start += CHUNK_BYTES) yield chunk.subarray(start, start + CHUNK_BYTES);
    }
  } catch (cause) {
    const problem = SYSTEM_ERROR_MESSAGES[(cause as { code: string })?.code];
    throw problem ? new FileError({ file }, problem, { cause }) : cause;
  }
}

function openSource(source: Source, file: string): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  if (typeof source === 'string' || source instanceof URL) return openPath(source, file);
  if (source instanceof ArrayBuffer) return [new Uint8Array(source)];
  if (ArrayBuffer.isView(source)) return [new Uint8Array(source.buffer, source.byteOffset, source.byteLength)];
  if (source instanceof Blob) {
    checkSize(source.size, MAX_BYTES, file);
    return source.stream();
  }
  if (Symbol.asyncIterator in Object(source)) return source as AsyncIterable<Uint8Array>;
  throw new TypeError(`source must be a path, bytes, a Blob or a stream, got ${formatValue(source)}`);
}

function openPath(path: string | URL, file: string): AsyncIterable<Uint8Array> {
  // Loaded at run time, so that a bundler sees no Node import.
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  if (!fs) throw new TypeError('source can be a path only in Node: pass a File, bytes or the body of a Response');
  if (String(path).includes('\n')) throw new TypeError('a string source is a path: pass text as new Blob([text])');
  checkSize(fs.statSync(path).size, MAX_BYTES, file);
  return fs.createReadStream(path, { highWaterMark: FILE_READ_BYTES });
}

async function* decompressGzip(chunks: AsyncGenerator<Uint8Array>, file: string): AsyncGenerator<Uint8Array> {
  let failure: unknown;
  let [compressedSize, size] = [0, 0];
  const compressed = new ReadableStream({
    pull: async (controller) => {
      const next = await chunks.next().catch((error) => {
        failure = error;
        throw error;
      });
      if (next.done) return controller.close();
      compressedSize += next.value.length;
      controller.enqueue(next.value);
    },
  });
  try {
    for await (const bytes of compressed.pipeThrough(new DecompressionStream('gzip'))) {
      size += bytes.length;
      checkExpansion(size, compressedSize, file, 'gzip');
      yield bytes;
    }
  } catch (cause) {
    throw (
      failure ??
      (cause instanceof FileError
        ? cause
        : new FileError({ file }, 'its gzip data is corrupt or truncated, or has trailing bytes', { cause }))
    );
  } finally {
    await chunks.return(undefined);
  }
}
