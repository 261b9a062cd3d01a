import { checkNumber, createIntegerRule } from '../checks/values.ts';
import { getHeap } from './memory.ts';
import { createWorkerSource, FIELD_COUNT, Field, MAX_SPIN_COUNT, SLOT_COUNT, Slot } from './worker.ts';

/** `count` items, handed out in spans of `grain`. */
export interface Work {
  /** The number of items. */
  readonly count: number;
  /** The number of items in each span. */
  readonly grain: number;
}

/** A parallel kernel: this thread's function, and where a worker finds the same one. */
export interface Entry {
  readonly run: (...args: number[]) => void;
  readonly code: number;
  readonly codeBytes: number;
  readonly pool: number;
  readonly index: number;
}

const MAX_THREAD_COUNT = 16;

let limit: number | undefined;
let requestedThreadCount = MAX_THREAD_COUNT;
let pool: Pool | undefined;
let workerSpanCount = 0;

/** The maximum number of threads that a kernel can run on here, the caller's included. It never changes. */
export function threadLimit(): number {
  if (limit === undefined) {
    const node = globalThis.process?.getBuiltinModule?.('node:os');
    // A page's main thread cannot block, so it is single-threaded; a worker of an isolated page may have more.
    const inWorker = 'DedicatedWorkerGlobalScope' in globalThis;
    const cores = node?.availableParallelism() ?? (inWorker ? navigator.hardwareConcurrency : 1);
    limit = getHeap().shared ? Math.min(cores, MAX_THREAD_COUNT) : 1;
  }
  return limit;
}

/** Uses at most `count` threads from now on. Results do not depend on it. */
export function setThreads(count: number): void {
  requestedThreadCount = checkNumber('count', count, createIntegerRule(1));
}

/**
 * The number of spans of work that threads other than the caller's have run so far. It stays 0 where workers cannot
 * start, as under a Content Security Policy without `worker-src blob:`.
 */
export function getWorkerSpanCount(): number {
  return workerSpanCount;
}

/**
 * Posts `work` to the workers. The returned function runs the remaining spans on this thread, and waits for the
 * workers.
 */
export function startWork(entry: Entry, { count, grain }: Work, args: readonly number[]): () => void {
  const spanCount = Math.ceil(count / grain);
  const runSpan = (span: number): void => entry.run(span * grain, Math.min((span + 1) * grain, count), 0, ...args);
  const threadCount = spanCount > 1 ? Math.min(spanCount, requestedThreadCount, threadLimit()) : 1;
  if (threadCount === 1) {
    return () => {
      for (let span = 0; span < spanCount; span++) runSpan(span);
    };
  }
  pool ??= new Pool();
  const activePool = pool;
  activePool.post(
    [entry.code, entry.codeBytes, entry.pool, entry.index, count, grain, spanCount, args.length],
    args,
    threadCount,
  );
  return () => activePool.finish(spanCount, runSpan);
}

class Pool {
  private readonly slots = new Int32Array(new SharedArrayBuffer(4 * SLOT_COUNT));
  private readonly job = new Float64Array(new SharedArrayBuffer(8 * FIELD_COUNT));
  private threadCount = 1;

  post(fields: readonly number[], args: readonly number[], threadCount: number): void {
    const { slots, job } = this;
    while (this.threadCount < threadCount)
      spawnWorker({ memory: getHeap().memory, slots, job, thread: this.threadCount++ });
    job.set(fields);
    job.set(args, Field.args);
    slots[Slot.threads] = Math.min(requestedThreadCount, this.threadCount);
    slots[Slot.done] = 0;
    Atomics.store(slots, Slot.tickets, job[Field.spans]);
    Atomics.add(slots, Slot.epoch, 1);
    Atomics.notify(slots, Slot.epoch);
  }

  finish(spanCount: number, runSpan: (span: number) => void): void {
    const { slots } = this;
    let cause: unknown;
    workerSpanCount += spanCount;
    for (
      let remaining = Atomics.sub(slots, Slot.tickets, 1);
      remaining > 0;
      remaining = Atomics.sub(slots, Slot.tickets, 1)
    ) {
      workerSpanCount--;
      try {
        runSpan(spanCount - remaining);
      } catch (error) {
        cause = error;
      }
      Atomics.add(slots, Slot.done, 1);
    }
    for (let spin = 0, done = Atomics.load(slots, Slot.done); done < spanCount; done = Atomics.load(slots, Slot.done)) {
      if (++spin > MAX_SPIN_COUNT) Atomics.wait(slots, Slot.done, done);
    }
    if (Atomics.exchange(slots, Slot.failed, 0) || cause) throw new Error('A kernel failed', { cause });
  }
}

/** A worker that cannot start, as under a strict permission policy, only leaves more spans to the caller. */
function spawnWorker(workerData: object): void {
  const node = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  try {
    if (node)
      new node.Worker(createWorkerSource(), { eval: true, execArgv: [], workerData }).on('error', () => {}).unref();
    else
      new Worker(URL.createObjectURL(new Blob([createWorkerSource()], { type: 'text/javascript' }))).postMessage(
        workerData,
      );
  } catch {}
}
