import type { Box } from '@surr/data';
import { createInputError, createPacer } from '@surr/kernel';
import { type CallTimer, TIMED_OUT, takeFinishedOutcomes } from './call-timer.ts';
import { type Constraint, createDesign } from './design.ts';
import { describeFailures, LabelledRows } from './labelled-rows.ts';
import { type Labeller, rejectOnAbort } from './labeller.ts';
import { verifyLabels } from './verify-labels.ts';

/** Persists labels between runs, such as `labelFile(path)` of `@surr/models/node`. */
export interface LabelStore {
  /** The result of `decode` on the stored bytes, or undefined if there are none yet. */
  read<Content>(decode: (bytes: Uint8Array) => Content): Promise<Content | undefined>;
  write(bytes: Uint8Array): Promise<void>;
}

export interface LabellingOptions {
  readonly seed: number;
  readonly constraint?: Constraint;
  readonly labels?: LabelStore;
  readonly signal?: AbortSignal;
  readonly timer?: CallTimer;
}

/** Requests grow until one takes this long, which keeps progress, deadlines and saves prompt. */
const TARGET_REQUEST_MS = 100;
const MAX_REQUEST_SIZE = 16_384;
const SAVE_INTERVAL_MS = 10_000;
/** A function that fails on this many points before its first label aborts the build. */
const MAX_INITIAL_FAILURE_COUNT = 1024;

/** Labels the design's points in order, continuing from those in the store. Deadlines are by `performance.now()`. */
export class Labelling {
  rows: LabelledRows;
  /** The indices of the rows whose labels came from the store. */
  reusedRows: readonly number[] = [];
  seconds = 0;
  private readonly labeller: Labeller;
  private readonly options: LabellingOptions;
  private readonly readNextPoints: (count: number) => Float64Array;
  /** The rows that failed in an earlier build and have not been tried in this one. */
  private retryRows: number[] = [];
  private hasUnsavedChanges = false;
  private saveTime = performance.now();

  constructor(box: Box, labeller: Labeller, options: LabellingOptions) {
    this.rows = new LabelledRows(box);
    this.rows.sourceHash = labeller.sourceHash;
    this.labeller = labeller;
    this.options = options;
    this.readNextPoints = createDesign(box, options.seed, options.constraint);
  }

  /** Reads the store, and throws if its labels are for other points or another function. */
  async restoreLabels(deadline: number): Promise<void> {
    const stored = await this.options.labels?.read((bytes) => LabelledRows.decode(this.rows.box, bytes));
    if (!stored) return;
    // Runtimes may round a log range's powers differently.
    const isDifferent = (value: number, i: number): boolean =>
      Math.abs(value - stored.inputs[i]) > 1e-14 * Math.abs(value);
    if (this.readNextPoints(stored.count).some(isDifferent)) {
      throw createInputError(
        RangeError,
        'labels',
        'must be for this seed and constraint, but were saved at other points',
      );
    }
    this.rows = stored;
    this.reusedRows = stored.labelled.slice();
    this.retryRows = stored.listFailedRows();
    const { sourceHash } = this.labeller;
    const isEdited = stored.sourceHash !== undefined && stored.sourceHash !== sourceHash;
    const labelRows = (rows: readonly number[]): Promise<unknown[]> =>
      this.callFunction(stored.getPoints(rows), deadline);
    await verifyLabels(stored, labelRows, isEdited);
    stored.sourceHash = sourceHash;
    this.hasUnsavedChanges = isEdited;
  }

  /** Labels until there are `rowCount` rows or the clock passes `deadline`. The labels are saved on failure too. */
  async extendLabels(rowCount: number, deadline: number, onProgress: () => void): Promise<void> {
    const { rows } = this;
    const inputCount = rows.box.names.length;
    try {
      // Retries get half of the time, so that points that always time out leave some for new points.
      await this.retryFailures(rowCount, (performance.now() + deadline) / 2);
      const requests = this.labelInRequests(rowCount - rows.count, deadline, (_, size) => this.readNextPoints(size));
      for await (const { points, outcomes } of requests) {
        for (const [i, outcome] of outcomes.entries())
          rows.addRow(points.subarray(i * inputCount, (i + 1) * inputCount), outcome);
        rows.checkCapacity(rowCount);
        if (rows.labelled.length === 0 && rows.count >= Math.min(rowCount, MAX_INITIAL_FAILURE_COUNT)) {
          const failures = describeFailures(rows.summarizeFailures());
          const cause = outcomes.find((outcome) => outcome instanceof Error);
          throw new Error(`The function must give finite numbers, but of ${rows.count} calls ${failures}`, { cause });
        }
        await this.recordChange();
        onProgress();
      }
    } finally {
      await this.saveLabels();
    }
  }

  /** The outcomes at row-major points, which are not stored. At `deadline` there may be fewer outcomes than points. */
  async callFunction(points: Float64Array, deadline: number): Promise<unknown[]> {
    const inputCount = this.rows.box.names.length;
    const requests = this.labelInRequests(points.length / inputCount, deadline, (first, size) =>
      points.slice(first * inputCount, (first + size) * inputCount),
    );
    return (await Array.fromAsync(requests)).flatMap(({ outcomes }) => outcomes);
  }

  private async retryFailures(rowCount: number, deadline: number): Promise<void> {
    const selected = this.retryRows.filter((row) => row < rowCount);
    this.retryRows = this.retryRows.slice(selected.length);
    let index = 0;
    for await (const outcomes of this.relabelRows(selected, deadline)) {
      for (const outcome of outcomes) this.rows.setOutcome(selected[index++], outcome);
      await this.recordChange();
    }
  }

  private async *relabelRows(rows: readonly number[], deadline: number): AsyncGenerator<unknown[]> {
    const getPoints = (first: number, size: number): Float64Array =>
      this.rows.getPoints(rows.slice(first, first + size));
    for await (const { outcomes } of this.labelInRequests(rows.length, deadline, getPoints)) yield outcomes;
  }

  /** Labels `count` points in requests of growing size. At `deadline` the last may have fewer outcomes than points. */
  private async *labelInRequests(
    count: number,
    deadline: number,
    getPoints: (first: number, size: number) => Float64Array,
  ): AsyncGenerator<{ points: Float64Array; outcomes: unknown[] }> {
    const { signal, timer } = this.options;
    const pace = createPacer(signal);
    if (timer) timer.deadline = deadline;
    for (let first = 0, size = this.labeller.concurrency; first < count && !timer?.isExpired; await pace()) {
      signal?.throwIfAborted();
      const startTime = performance.now();
      const points = getPoints(first, Math.min(size, count - first));
      const request = this.labeller.labelPoints(this.rows.box, points, { signal, timer });
      const outcomes = takeFinishedOutcomes(await rejectOnAbort(request, signal));
      const durationMs = performance.now() - startTime;
      this.seconds += durationMs / 1e3;
      first += size;
      // A timeout delays its whole request, so larger requests overlap more of them.
      if (durationMs < TARGET_REQUEST_MS || outcomes.includes(TIMED_OUT)) size = Math.min(2 * size, MAX_REQUEST_SIZE);
      yield { points, outcomes };
    }
  }

  private async recordChange(): Promise<void> {
    this.hasUnsavedChanges = true;
    if (performance.now() - this.saveTime > SAVE_INTERVAL_MS) await this.saveLabels();
  }

  private async saveLabels(): Promise<void> {
    if (this.rows.labelled.length === 0 || !this.hasUnsavedChanges) return;
    await this.options.labels?.write(this.rows.encode());
    this.hasUnsavedChanges = false;
    this.saveTime = performance.now();
  }
}
