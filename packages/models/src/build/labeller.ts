import type { Box } from '@surr/data';
import { computeChecksum } from '@surr/data/files';
import { createInputError, createPacer, formatValue } from '@surr/kernel';
import { type CallTimer, INTERRUPTED, TIMED_OUT } from './call-timer.ts';

export type Point<Name extends string = string> = Readonly<Record<Name, number>>;
export type Label = number | ArrayLike<number>;

export type PointFunction<Name extends string, Output extends Label> = (point: Point<Name>) => Output | Promise<Output>;

/** Takes one array for each input, and returns the outputs of each point in turn. */
export type BatchFunction<Name extends string> = (
  columns: Readonly<Record<Name, Float64Array>>,
) => ArrayLike<number> | Promise<ArrayLike<number>>;

export interface LabelContext {
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Measures the calls and sets their timeout. If omitted, a call never times out. */
  readonly timer?: CallTimer;
}

/** A common interface to `fn`, `batchFn` and `onWorkers`. */
export interface Labeller {
  /** The number of points that it can label concurrently. */
  readonly concurrency: number;
  /** The hash of the function's source text, if it can be read. Absent if there is none. */
  readonly sourceHash?: string;
  /**
   * For each of `points`, which are row-major: what the function returned, an `Error` for what it threw, `TIMED_OUT` or
   * `INTERRUPTED`.
   */
  labelPoints(box: Box, points: Float64Array, context: LabelContext): Promise<unknown[]>;
  close?(): Promise<void>;
}

/** A labeller whose resources must be opened before use and closed afterwards. */
export interface LabellerSource {
  open(): Labeller;
}

export function isPending(result: unknown): result is PromiseLike<unknown> {
  return typeof (result as PromiseLike<unknown> | undefined)?.then === 'function';
}

function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** A copy, since a function may return the same array every time. */
export function copyResult(result: unknown): unknown {
  return Array.isArray(result) || ArrayBuffer.isView(result) ? Array.from(result as ArrayLike<unknown>) : result;
}

function hashSource(fn: object): string {
  return computeChecksum(new TextEncoder().encode(String(fn)));
}

export function createPointLabeller(fn: PointFunction<string, Label>, concurrency: number): Labeller {
  async function labelPoints(box: Box, points: Float64Array, { signal, timer }: LabelContext): Promise<unknown[]> {
    const outcomes = new Array<unknown>(points.length / box.names.length).fill(INTERRUPTED);
    const pace = createPacer(signal);
    let nextRow = 0;
    const labelRows = async (): Promise<void> => {
      while (nextRow < outcomes.length && !timer?.isExpired) {
        const row = nextRow++;
        const point = box.named(points, row);
        try {
          const result = fn(point);
          outcomes[row] = copyResult(isPending(result) ? await (timer?.waitForCall(result) ?? result) : result);
        } catch (thrown) {
          outcomes[row] = toError(thrown);
        }
        const pause = pace();
        if (pause) await pause;
      }
    };
    await Promise.all(Array.from({ length: concurrency }, labelRows));
    return outcomes;
  }
  return { concurrency, sourceHash: hashSource(fn), labelPoints };
}

export function createBatchLabeller(fn: BatchFunction<string>): Labeller {
  async function labelPoints(box: Box, points: Float64Array, context: LabelContext): Promise<unknown[]> {
    const { signal, timer } = context;
    signal?.throwIfAborted();
    const inputCount = box.names.length;
    const pointCount = points.length / inputCount;
    const columns = box.names.map((name, i) => [name, points.filter((_, offset) => offset % inputCount === i)]);
    let values: ArrayLike<number> | Error | typeof TIMED_OUT | typeof INTERRUPTED = INTERRUPTED;
    try {
      const result = timer?.isExpired ? INTERRUPTED : fn(Object.fromEntries(columns));
      values = isPending(result) ? await (timer?.waitForCall(result) ?? result) : result;
    } catch (thrown) {
      values = toError(thrown);
    }
    if (values === INTERRUPTED) return new Array(pointCount).fill(INTERRUPTED);
    if (values === TIMED_OUT || values instanceof Error) {
      if (pointCount === 1) return [values];
      // Bisection finds the failing points, so that the rest keep their labels.
      const middle = inputCount * (pointCount >> 1);
      const [first, second] = [points.subarray(0, middle), points.subarray(middle)];
      return [...(await labelPoints(box, first, context)), ...(await labelPoints(box, second, context))];
    }
    const outputCount = values?.length / pointCount;
    if (!Number.isInteger(outputCount) || outputCount === 0) {
      const reason = `must return as many numbers for each of its ${pointCount} points`;
      throw createInputError(TypeError, 'batchFn', `${reason}, got ${values?.length ?? formatValue(values)}`);
    }
    const outputs = Array.from(values);
    return Array.from({ length: pointCount }, (_, row) =>
      outputCount === 1 ? outputs[row] : outputs.slice(row * outputCount, (row + 1) * outputCount),
    );
  }
  return { concurrency: 1, sourceHash: hashSource(fn), labelPoints };
}

/** The numbers in an outcome, or the reason that it is not a valid label. `outputCount` is 0 until the first label is known. */
export function readOutcome(outcome: unknown, outputCount: number): number[] | string {
  if (outcome === TIMED_OUT) return 'timed out';
  if (outcome instanceof Error) return `threw ${outcome}`;
  const values: unknown[] = Array.isArray(outcome) ? outcome : [outcome];
  const invalidIndex = values.findIndex((value) => !Number.isFinite(value));
  if (invalidIndex >= 0) return `gave ${formatValue(values[invalidIndex])}`;
  if (values.length === 0) return 'gave an empty array';
  if (outputCount > 0 && values.length !== outputCount) return `gave ${values.length} outputs, not ${outputCount}`;
  return values as number[];
}

/** Settles as `promise` does, or rejects on an abort even if `promise` never settles. */
export function rejectOnAbort<Result>(promise: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const handleAbort = (): void => reject(signal?.reason);
    if (signal?.aborted) handleAbort();
    signal?.addEventListener('abort', handleAbort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', handleAbort));
  });
}
