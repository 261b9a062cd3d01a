// Formats a long output on other threads. Writing a row's numbers takes longer than reading and valuing it.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { formatPart, type RowPart } from './format-part.ts';
import { packPart } from './packed-part.ts';

/** A shorter output is formatted before a thread could start. */
const MIN_THREADED_BYTE_COUNT = 2 ** 23;
/** With this many, the main thread is the bottleneck. */
const MAX_WORKER_COUNT = 3;
const MAX_QUEUED_PART_COUNT = 24;
/** The build puts every file in one directory. */
const WORKER_PATH = import.meta.url.endsWith('.ts') ? '../format-worker.ts' : './format-worker.js';

interface Formatter {
  readonly worker: Worker;
  readonly pending: PromiseWithResolvers<Uint8Array>[];
}

function startFormatter(): Formatter {
  const worker = new Worker(new URL(WORKER_PATH, import.meta.url), {
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
  });
  const pending: Formatter['pending'] = [];
  worker.on('message', (bytes) => pending.shift()?.resolve(bytes));
  worker.on('error', (error) => {
    for (const { reject } of pending) reject(error);
  });
  return { worker, pending };
}

function submitPart({ worker, pending }: Formatter, part: RowPart): Promise<Uint8Array> {
  worker.postMessage(packPart(part));
  const task = Promise.withResolvers<Uint8Array>();
  pending.push(task);
  // A failure is reported when its turn comes.
  task.promise.catch(() => {});
  return task.promise;
}

/** Yields the bytes of each part, in order. */
export async function* formatParts(parts: AsyncIterable<RowPart>): AsyncGenerator<Uint8Array> {
  const workerCount = Math.min(MAX_WORKER_COUNT, availableParallelism() - 1);
  const formatters: Formatter[] = [];
  const queue: Promise<Uint8Array>[] = [];
  let [byteCount, partCount] = [0, 0];
  try {
    for await (const part of parts) {
      if (byteCount < MIN_THREADED_BYTE_COUNT || workerCount === 0) {
        const bytes = formatPart(part);
        byteCount += bytes.length;
        yield bytes;
        continue;
      }
      const index = partCount++ % workerCount;
      formatters[index] ??= startFormatter();
      if (queue.push(submitPart(formatters[index], part)) > MAX_QUEUED_PART_COUNT)
        yield queue.shift() as Promise<Uint8Array>;
    }
    yield* queue;
  } finally {
    await Promise.all(formatters.map(({ worker }) => worker.terminate()));
  }
}
