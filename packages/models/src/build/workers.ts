import { once, setMaxListeners } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { Box } from '@surr/data';
import { computeChecksum } from '@surr/data/files';
import {
  checkFields,
  checkValue,
  createIntegerRule,
  type FieldSchemas,
  optional,
  requireMatch,
  requireNumber,
  requireString,
} from '@surr/kernel';
import { INTERRUPTED, TIMED_OUT } from './call-timer.ts';
import { copyResult, type LabelContext, type Labeller, type LabellerSource, type Point } from './labeller.ts';

export interface WorkerOptions {
  /** The export that is the function. `default` by default. */
  readonly name?: string;
  /** The number of worker threads. One for each core by default. */
  readonly threads?: number;
}

function describeWorkerOptions(): FieldSchemas<WorkerOptions> {
  return { name: optional(requireString()), threads: optional(requireNumber(createIntegerRule(1, 1024))) };
}

/** A string, so that it needs no bundler support. A module that cannot be loaded ends the worker with its error. */
const WORKER_SOURCE = `
const { parentPort, workerData: { url, name } } = process.getBuiltinModule('node:worker_threads');
import(url).then(({ [name]: fn }) => {
  if (typeof fn !== 'function') throw new TypeError(url + ' must export a function as ' + name + ', got ' + typeof fn);
  parentPort.on('message', async (points) => {
    const outcomes = [];
    for (const point of points) {
      try {
        outcomes.push(structuredClone(await fn(point)));
      } catch (thrown) {
        outcomes.push(thrown instanceof Error ? thrown : new Error(String(thrown)));
      }
    }
    parentPort.postMessage(outcomes);
  });
  parentPort.postMessage('ready');
});`;

/** The number of chunks of a request for each thread, for load balancing. */
const CHUNKS_PER_THREAD = 8;
/** A worker that is blocked in native code cannot be terminated, and must not block the build. */
const TERMINATION_TIMEOUT_MS = 200;

interface WorkerThread {
  readonly worker: Worker;
  /** Resolves when the module is loaded, or when any worker has failed. */
  readonly ready: Promise<unknown>;
}

function startWorkers(url: string, name: string, threadCount: number): Labeller {
  const sourceHash = existsSync(new URL(url)) ? computeChecksum(readFileSync(new URL(url))) : undefined;
  const failure = new AbortController();
  setMaxListeners(0, failure.signal);
  const stoppedWorkers = new WeakSet<Worker>();
  const receiveMessage = (worker: Worker): Promise<unknown[][]> =>
    once(worker, 'message', { signal: failure.signal }).catch((error) =>
      Promise.reject(failure.signal.reason ?? error),
    );

  function startThread(): WorkerThread {
    const worker: Worker = new Worker(WORKER_SOURCE, { eval: true, workerData: { url, name } })
      .on('error', (error) => failure.abort(error))
      .on('exit', (code) => {
        if (!stoppedWorkers.has(worker)) failure.abort(new Error(`A worker that ran ${url} exited with code ${code}`));
      });
    return { worker, ready: Promise.allSettled([receiveMessage(worker)]) };
  }

  async function stopThread({ worker }: WorkerThread): Promise<void> {
    stoppedWorkers.add(worker);
    const timeout = new AbortController();
    await Promise.race([worker.terminate(), delay(TERMINATION_TIMEOUT_MS, undefined, { signal: timeout.signal })]);
    timeout.abort();
    worker.unref();
  }

  const threads = Array.from({ length: threadCount }, startThread);
  let hasTimedOut = false;

  /** A worker whose call is cancelled is replaced. After a timeout, each point is sent alone to find those that block. */
  async function labelChunk(index: number, points: Point[], { timer }: LabelContext): Promise<unknown[]> {
    const thread = threads[index];
    await (timer?.waitForCall(thread.ready, false) ?? thread.ready);
    failure.signal.throwIfAborted();
    if (timer?.isExpired) return points.map(() => INTERRUPTED);
    thread.worker.postMessage(points);
    const reply = receiveMessage(thread.worker);
    const result = await (timer?.waitForCall(reply) ?? reply);
    if (typeof result !== 'symbol') return result[0].map(copyResult);
    void stopThread(thread);
    threads[index] = startThread();
    hasTimedOut ||= result === TIMED_OUT;
    if (result === INTERRUPTED || points.length === 1) return points.map(() => result);
    const outcomes = [];
    for (const point of points) outcomes.push(...(await labelChunk(index, [point], { timer })));
    return outcomes;
  }

  async function labelPoints(box: Box, points: Float64Array, context: LabelContext): Promise<unknown[]> {
    const pointCount = points.length / box.names.length;
    const chunks: Promise<unknown[]>[] = [];
    let nextRow = 0;
    const dispatchChunks = async (_: WorkerThread, index: number): Promise<void> => {
      while (nextRow < pointCount) {
        const size = hasTimedOut ? 1 : Math.ceil(pointCount / (CHUNKS_PER_THREAD * threadCount));
        const chunk = Array.from({ length: Math.min(size, pointCount - nextRow) }, () => box.named(points, nextRow++));
        chunks.push(labelChunk(index, chunk, context));
        await chunks.at(-1);
      }
    };
    await Promise.all(threads.map(dispatchChunks));
    return (await Promise.all(chunks)).flat();
  }

  async function closeWorkers(): Promise<void> {
    failure.abort(new Error(`The workers that ran ${url} are closed`));
    await Promise.all(threads.map(stopThread));
  }

  return { concurrency: threadCount, sourceHash, labelPoints, close: closeWorkers };
}

/** A module's function, to be run on worker threads. A relative path starts from the working directory. */
export function onWorkers(module: string | URL, options: WorkerOptions = {}): LabellerSource {
  checkValue(
    'module',
    module,
    requireMatch('a path or a URL', (value) => typeof value === 'string' || value instanceof URL),
  );
  const { name = 'default', threads = availableParallelism() } = checkFields('options', options, describeWorkerOptions);
  const url = String(module).startsWith('file:') ? String(module) : pathToFileURL(String(module)).href;
  return { open: () => startWorkers(url, name, threads) };
}
