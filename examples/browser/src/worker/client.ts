// The page's side of the worker.
import type { Problem, Progress, TaskContext, Tasks, WorkerRequest, WorkerResponse } from './worker.ts';

type Task = (input: never, context: TaskContext) => unknown;
type TaskOf<Module extends keyof Tasks, Name extends keyof Tasks[Module]> = Extract<Tasks[Module][Name], Task>;

const worker = new Worker(new URL('worker.ts', import.meta.url), { type: 'module' });
const responseHandlers = new Map<number, (response: WorkerResponse) => void>();
let workerProblem: Problem | undefined;
let nextId = 0;

worker.onmessage = ({ data }: MessageEvent<WorkerResponse>) => responseHandlers.get(data.id)?.(data);
worker.onerror = ({ message = 'it could not be loaded' }) => {
  workerProblem = { message: `The worker failed (${message}). Reload the page.` };
  for (const [id, handleResponse] of responseHandlers) handleResponse({ id, problem: workerProblem });
};

/** Runs a function that a `tasks.ts` exports. It rejects with a `Problem`, or at once with the reason of `signal`. */
export function runTask<Module extends keyof Tasks, Name extends keyof Tasks[Module] & string>(
  module: Module,
  name: Name,
  input: Parameters<TaskOf<Module, Name>>[0],
  { signal, reportProgress }: { signal?: AbortSignal; reportProgress?: (progress: Progress) => void } = {},
): Promise<Awaited<ReturnType<TaskOf<Module, Name>>>> {
  const id = nextId++;
  const { promise, resolve, reject } = Promise.withResolvers<Awaited<ReturnType<TaskOf<Module, Name>>>>();
  const cancelTask = (): void => {
    worker.postMessage({ id } satisfies WorkerRequest);
    reject(signal?.reason);
  };
  responseHandlers.set(id, ({ progress, problem, result }) => {
    if (progress) reportProgress?.(progress);
    else if (problem) reject(problem);
    else resolve(result as never);
  });
  signal?.addEventListener('abort', cancelTask);
  if (signal?.aborted || workerProblem) reject(signal?.reason ?? workerProblem);
  else worker.postMessage({ id, task: { module, name, input } } satisfies WorkerRequest);
  return promise.finally(() => {
    responseHandlers.delete(id);
    signal?.removeEventListener('abort', cancelTask);
  });
}
