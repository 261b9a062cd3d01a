// Every call of surr runs here, off the page's thread. On a cross-origin isolated page, surr starts more threads.
import type { AdvisedOption } from '@surr/kernel';

/** Each module is loaded when one of its tasks is first run. */
const MODULES = {
  quotes: () => import('../quotes/tasks.ts'),
  fit: () => import('../fit/tasks.ts'),
  book: () => import('../book/tasks.ts'),
  exotic: () => import('../exotic/tasks.ts'),
};
const PROGRESS_INTERVAL_MS = 100;

export type Tasks = { [Name in keyof typeof MODULES]: Awaited<ReturnType<(typeof MODULES)[Name]>> };

export interface Progress {
  readonly text: string;
  /** From 0 to 1, if it is known. */
  readonly fraction?: number;
}

export interface TaskContext {
  readonly signal: AbortSignal;
  reportProgress(progress: Progress): void;
}

/** An error or a warning as data. `postMessage` would drop these fields from an `Error`. */
export interface Problem {
  readonly message: string;
  readonly advisedOptions?: readonly AdvisedOption[];
  readonly field?: string;
  readonly index?: number;
  readonly reason?: string;
}

/** A request with no `task` cancels the one of its `id`. */
export interface WorkerRequest {
  readonly id: number;
  readonly task?: { readonly module: keyof Tasks; readonly name: string; readonly input: unknown };
}

export interface WorkerResponse {
  readonly id: number;
  readonly progress?: Progress;
  readonly problem?: Problem;
  readonly result?: unknown;
}

const controllers = new Map<number, AbortController>();

self.onmessage = async ({ data: { id, task } }: MessageEvent<WorkerRequest>) => {
  if (!task) return controllers.get(id)?.abort();
  const controller = new AbortController();
  controllers.set(id, controller);
  const sendResponse = (response: Omit<WorkerResponse, 'id'>): void => postMessage({ id, ...response });
  let lastProgressTime = -Infinity;
  const reportProgress = (progress: Progress): void => {
    if (performance.now() - lastProgressTime < PROGRESS_INTERVAL_MS) return;
    lastProgressTime = performance.now();
    sendResponse({ progress });
  };
  try {
    const run = Reflect.get(await MODULES[task.module](), task.name);
    // Receives the queued messages first. While a slider is dragged, most tasks are cancelled before they start.
    await new Promise((resolve) => setTimeout(resolve));
    controller.signal.throwIfAborted();
    sendResponse({ result: await run(task.input, { signal: controller.signal, reportProgress }) });
  } catch (error) {
    const { message, advisedOptions, field, index, reason } = error as Problem;
    sendResponse({ problem: { message, advisedOptions, field, index, reason } });
  } finally {
    controllers.delete(id);
  }
};
