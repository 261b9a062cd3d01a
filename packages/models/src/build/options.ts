import type { Domain } from '@surr/data';
import {
  acceptAny,
  checkFields,
  checkNumber,
  createInputError,
  createIntegerRule,
  DEVICES,
  type DeviceName,
  type FieldSchemas,
  optional,
  positive,
  requireChoice,
  requireFields,
  requireFunction,
  requireMatch,
  requireNumber,
  requireNumberArray,
  requireRecord,
  requireSignal,
} from '@surr/kernel';
import type { TrainResult } from '@surr/nn';
import type { Constraint } from './design.ts';
import {
  type BatchFunction,
  createBatchLabeller,
  createPointLabeller,
  type Label,
  type Labeller,
  type LabellerSource,
  type PointFunction,
} from './labeller.ts';
import type { LabelStore } from './labelling.ts';
import { describeShapeOptions, resolveShapes, type ShapeOptions } from './shape/shape.ts';
import { describeTable, type LabelTable } from './table.ts';

export interface FunctionOptions<Name extends string, Output extends Label> {
  /**
   * The function to learn, synchronous or not, or `onWorkers(module)` of `@surr/models/node`. Required unless `batchFn`
   * or `table` is given.
   */
  readonly fn?: PointFunction<Name, Output> | LabellerSource;
  /**
   * Takes an array for each input, and returns each point's outputs in turn. Required unless `fn` or `table` is given.
   */
  readonly batchFn?: BatchFunction<Name>;
  /** The calls of an asynchronous `fn` that may be pending at once. 8 by default. */
  readonly concurrency?: number;
  /** Restricts the domain to the points where it returns true. The whole box by default. */
  readonly constraint?: Constraint<Name>;
}

export interface BuildProgress {
  /** The phase that is running. */
  readonly phase: 'labelling' | 'training';
  /** The completed fraction of this phase. A target error repeats both phases. */
  readonly done: number;
  /** The number of rows in the current round. */
  readonly rows: number;
}

/** Give one of `fn`, `batchFn` and `table`. */
export interface BuildOptions<Name extends string = string, Output extends Label = Label>
  extends FunctionOptions<NoInfer<Name>, Output>,
    ShapeOptions<NoInfer<Name>> {
  /** The range of each input, as `[low, high]` or `[low, high, 'log']`. */
  readonly domain: Domain<Name>;
  /** Rows that are already labelled. Required unless `fn` or `batchFn` is given. */
  readonly table?: LabelTable<NoInfer<Name>>;
  /** Keeps the labels, so that a later build computes only those that it lacks. By default they are not kept. */
  readonly labels?: LabelStore;
  /** The maximum number of points to label. 40,960 by default; with `targetError`, 655,360; with `table`, all rows. */
  readonly rows?: number;
  /**
   * The points at which the errors of the derivatives are measured, by differences of the function. By default up to
   * 128, as far as an eighth more calls allow.
   */
  readonly derivativeRows?: number;
  /**
   * The time budget in seconds, of which labelling takes half at most. It also times out hanging calls. The result is
   * then not reproducible. No limit by default.
   */
  readonly seconds?: number;
  /**
   * Adds rows in rounds until the measured RMSE, in the unit of the outputs, is at most this value. By default there is
   * one round.
   */
  readonly targetError?: number;
  /** The widths of the hidden layers. By default they grow with the rows. */
  readonly hidden?: readonly number[];
  /** The number of training steps. By default it grows with the rows. */
  readonly steps?: number;
  /** Seeds the points, the initial weights and the batches. 0 by default. */
  readonly seed?: number;
  /** The device to train on, `cpu` by default. The surrogate always runs on the CPU. */
  readonly device?: DeviceName;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives the current stage of the work. */
  readonly onProgress?: (progress: BuildProgress) => void;
  /** Receives each round's run, with its history of losses. */
  readonly onTrained?: (result: TrainResult) => void;
}

const MAX_ROW_COUNT = 2 ** 22;
const MAX_DERIVATIVE_ROW_COUNT = 4096;
const MAX_INPUT_COUNT = 64;

function hasMethod(value: unknown, name: string): boolean {
  return typeof (value as Record<string, unknown> | null)?.[name] === 'function';
}

export function describeFunctionOptions(): FieldSchemas<FunctionOptions<string, Label>> {
  const isFunction = (value: unknown): boolean => typeof value === 'function' || hasMethod(value, 'open');
  return {
    fn: optional(requireMatch('a function, or onWorkers(path) of @surr/models/node', isFunction)),
    batchFn: optional(requireFunction()),
    concurrency: optional(requireNumber(createIntegerRule(1, 1024))),
    constraint: optional(requireFunction()),
  };
}

function describeBuildOptions(): FieldSchemas<BuildOptions> {
  const isStore = (value: unknown): boolean => hasMethod(value, 'read') && hasMethod(value, 'write');
  return {
    ...describeFunctionOptions(),
    ...describeShapeOptions(),
    domain: requireRecord(acceptAny()),
    table: optional(requireFields(describeTable())),
    labels: optional(requireMatch('a store, such as labelFile(path) of @surr/models/node', isStore)),
    rows: optional(requireNumber(createIntegerRule(32, MAX_ROW_COUNT))),
    derivativeRows: optional(requireNumber(createIntegerRule(0, MAX_DERIVATIVE_ROW_COUNT))),
    seconds: optional(requireNumber(positive)),
    targetError: optional(requireNumber(positive)),
    hidden: optional(requireNumberArray(createIntegerRule(1, 1024))),
    steps: optional(requireNumber(createIntegerRule(1))),
    seed: optional(requireNumber(createIntegerRule(0))),
    device: optional(requireChoice(DEVICES)),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
    onTrained: optional(requireFunction()),
  };
}

export function openLabeller({ fn, batchFn, concurrency = 8 }: FunctionOptions<string, Label>): Labeller | undefined {
  if (typeof fn === 'function') return createPointLabeller(fn, concurrency);
  return fn?.open() ?? (batchFn && createBatchLabeller(batchFn));
}

/** Everything is checked before the first label, since labels may take hours. */
export function checkBuildOptions(options: BuildOptions): void {
  const { domain, labels, table } = checkFields('options', options, describeBuildOptions);
  const sources = (['fn', 'batchFn', 'table'] as const).filter((name) => options[name] !== undefined);
  if (sources.length !== 1) {
    const reason = `needs one of fn, batchFn and table, got ${sources.join(' and ') || 'none'}`;
    throw createInputError(TypeError, 'options', reason);
  }
  checkNumber("the domain's number of ranges", Object.keys(domain).length, createIntegerRule(1, MAX_INPUT_COUNT));
  resolveShapes(Object.keys(domain), options);
  if (table && options.derivativeRows) {
    throw createInputError(
      TypeError,
      'derivativeRows',
      'needs a function to take differences of, so it cannot be combined with table',
    );
  }
  if (labels && table)
    throw createInputError(
      TypeError,
      'labels',
      'stores the results of a function, so it cannot be combined with table',
    );
}
