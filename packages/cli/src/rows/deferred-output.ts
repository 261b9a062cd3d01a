import { writeFileSync } from 'node:fs';
import { type FileHandle, mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printText } from '../output.ts';

/** Any further output goes to a temporary file, in blocks of this size. */
const MAX_BUFFERED_BYTE_COUNT = 2 ** 22;

/** Prints `chunks` once all have been produced, so that an error leaves standard output empty. */
export async function printWhenComplete(chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const buffered: Uint8Array[] = [];
  let bufferedByteCount = 0;
  let spool: FileHandle | undefined;
  try {
    for await (const chunk of chunks) {
      if (bufferedByteCount > MAX_BUFFERED_BYTE_COUNT) {
        spool ??= await openSpoolFile().catch(throwSpoolError);
        try {
          for (const bytes of buffered.splice(0)) writeFileSync(spool.fd, bytes);
        } catch (error) {
          throwSpoolError(error as Error);
        }
        bufferedByteCount = 0;
      }
      buffered.push(chunk);
      bufferedByteCount += chunk.length;
    }
    const block = Buffer.allocUnsafe(spool ? MAX_BUFFERED_BYTE_COUNT : 0);
    for (let position = 0; spool;) {
      const { bytesRead } = await spool.read({ buffer: block, position });
      if (bytesRead === 0) break;
      await printText(block.subarray(0, bytesRead));
      position += bytesRead;
    }
    for (const chunk of buffered) await printText(chunk);
  } finally {
    await spool?.close();
  }
}

/** The file is unlinked at once, so that no exit can leave it behind. */
async function openSpoolFile(): Promise<FileHandle> {
  const directory = await mkdtemp(join(tmpdir(), 'surr-'));
  try {
    return await open(join(directory, 'output'), 'w+');
  } finally {
    await rm(directory, { recursive: true });
  }
}

function throwSpoolError(cause: Error): never {
  const advice = 'set TMPDIR to a writable directory with enough free space';
  throw new Error(`the output cannot be buffered in ${tmpdir()} (${cause.message}); ${advice}`, { cause });
}
