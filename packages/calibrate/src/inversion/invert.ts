import { type Box, createBox } from '@surr/data';
import {
  acceptAny,
  checkAndBroadcast,
  checkChoice,
  checkFields,
  checkKeys,
  checkNumber,
  createInputError,
  createIntervalRule,
  createPacer,
  type FieldSchemas,
  finite,
  formatValue,
  getBroadcastLength,
  type Numbers,
  positive,
  requireColumn,
  requireNumbers,
  requireString,
} from '@surr/kernel';
import type { Differentiable, Interval } from '@surr/pricing';
import { checkInterval } from '../fit/constraints.ts';
import { describeFitOptions } from '../fit/multistart.ts';
import { SearchSpace } from '../fit/search-space.ts';
import { levenbergMarquardt } from '../methods/levenberg-marquardt.ts';
import type { Method } from '../methods/method.ts';
import { type Classification, classifyResult, type InversionStatus } from './classify.ts';
import { type Batch, createSearch, type Search, solveBatch } from './solve-batch.ts';

type Named<Name extends string, Value> = Readonly<Record<Name, Value>>;

export interface InvertOptions<Input extends string, Unknown extends Input> {
  /** The name of the unknown input, or the names of several. */
  readonly solveFor: Unknown | readonly Unknown[];
  /** The other inputs: a number for all problems, or one for each. Required unless every input is unknown. */
  readonly given?: Named<Exclude<Input, NoInfer<Unknown>>, Numbers>;
  /** One value for each problem. For a function of several outputs, a row of them for each. */
  readonly target: Numbers;
  /**
   * The initial values. By default a search starts in the middle of the bounds, and retries near each end if it fails.
   */
  readonly start?: Partial<Named<NoInfer<Unknown>, Numbers>>;
  /** Inside the function's domain, which is the default. */
  readonly bounds?: Partial<Named<NoInfer<Unknown>, Interval>>;
  /** The largest error accepted in each unknown. The default is 2% of its range in the function's domain. */
  readonly accuracy?: Partial<Named<NoInfer<Unknown>, number>>;
  /**
   * The optimisation algorithm. By default `levenbergMarquardt()`, which for one unknown is a safeguarded Newton's
   * method.
   */
  readonly method?: Method;
  /** Adds `traces`, the steps of each search. False by default. */
  readonly trace?: boolean;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  onProgress?(progress: { readonly done: number; readonly count: number }): void;
}

export interface InversionStep<Unknown extends string> {
  /** The number of steps tried before this point. */
  readonly iteration: number;
  /** The unknowns at this point. */
  readonly params: Named<Unknown, number>;
  /** The sum over the outputs of the squared residual. */
  readonly cost: number;
}

/** Each array has one entry for each problem. */
export interface Inversion<Unknown extends string> {
  /** NaN where the status is not `ok`. */
  readonly solution: Named<Unknown, Float64Array>;
  /** How far the solution may be from the truth, given the function's measured error and its slope there. */
  readonly errors: Named<Unknown, Float64Array>;
  /** The outcome of each search. */
  readonly status: readonly InversionStatus[];
  /** The number of steps of each search. */
  readonly iterations: Int32Array;
  /** The steps of each search. Present with `trace: true`. */
  readonly traces?: readonly (readonly InversionStep<Unknown>[])[];
}

function describeOptions(): FieldSchemas<InvertOptions<string, string>> {
  const { method, trace, signal, onProgress } = describeFitOptions();
  return {
    solveFor: requireColumn(requireString()),
    given: acceptAny(),
    target: requireNumbers(finite),
    start: acceptAny(),
    bounds: acceptAny(),
    accuracy: acceptAny(),
    method,
    trace,
    signal,
    onProgress,
  };
}

const DEFAULT_ACCURACY = 0.02;
/** Shares of the way from the lower bounds to the upper. */
const START_SHARES = [0.5, 0.95, 0.05];
/** A function with values on part of its domain only may have none at `STARTS`. This many more starts look for that part. */
const FALLBACK_START_COUNT = 64;
/** Problems in flight at once. It bounds the memory, and the time between two looks at the signal. */
const CHUNK_SIZE = 1024;

function listFallbackStarts(): number[] {
  return Array.from({ length: FALLBACK_START_COUNT }, (_, i) => (i + 0.5) / FALLBACK_START_COUNT);
}

/** Solves for some inputs of a function, such as a surrogate, so that its outputs meet the targets. */
export async function invert<Input extends string, Unknown extends Input>(
  fn: Differentiable<Input>,
  options: InvertOptions<Input, Unknown>,
): Promise<Inversion<Unknown>> {
  if (typeof fn?.linearize !== 'function') {
    throw createInputError(
      TypeError,
      'fn',
      `must have a domain and linearize, as a surrogate does, got ${formatValue(fn)}`,
    );
  }
  const { method = levenbergMarquardt() } = checkFields('options', options, describeOptions);
  const box = createBox(fn.domain);
  const names = [...new Set([options.solveFor].flat())].map(
    (name) => checkChoice('solveFor', name, box.names) as Unknown,
  );
  if (names.length === 0) throw createInputError(RangeError, 'solveFor', 'must name at least one input, got none');
  for (const setting of ['start', 'bounds', 'accuracy'] as const) checkKeys(setting, options[setting] ?? {}, names);
  checkKeys(
    'given',
    options.given ?? {},
    box.names.filter((name) => !names.includes(name as Unknown)),
  );
  const { batch, count } = createBatch(fn, box, names, options);
  const { space } = batch;
  const accuracy = names.map((name) => {
    const [low, high] = box.domain[name];
    return checkNumber(`accuracy.${name}`, options.accuracy?.[name] ?? DEFAULT_ACCURACY * (high - low), positive);
  });
  const given = names.map((name, a) => {
    const start = options.start?.[name];
    return start === undefined
      ? undefined
      : checkAndBroadcast(`start.${name}`, start, count, createIntervalRule(...space.free[a].bounds));
  });
  function getStart(problem: number, share: number): Float64Array {
    const position = space.getStart(share);
    return options.start
      ? space.toPosition(space.toVector(position).map((x, a) => given[a]?.[problem] ?? x))
      : position;
  }

  const mapUnknowns = <Value>(entry: (a: number) => Value): Named<Unknown, Value> =>
    Object.fromEntries(names.map((name, a) => [name, entry(a)])) as Named<Unknown, Value>;
  const [solution, errors] = [0, 1].map(() => mapUnknowns(() => new Float64Array(count)));
  const status = new Array<InversionStatus>(count);
  const iterations = new Int32Array(count);
  const traces: InversionStep<Unknown>[][] = [];
  const steps = new Map<Search, InversionStep<Unknown>[]>();

  function recordStep(search: Search): void {
    const unknowns = space.toVector(search.point.position);
    if (!steps.has(search)) steps.set(search, []);
    steps
      .get(search)
      ?.push({ iteration: search.iterations, params: mapUnknowns((a) => unknowns[a]), cost: search.point.cost });
  }

  function recordResult(search: Search, classification: Classification): void {
    const { problem } = search;
    const unknowns = space.toVector(search.point.position);
    names.forEach((name, a) => {
      solution[name][problem] = classification.status === 'ok' ? unknowns[a] : Number.NaN;
      errors[name][problem] = classification.errors[a];
    });
    status[problem] = classification.status;
    iterations[problem] = search.iterations;
    if (options.trace) traces[problem] = steps.get(search) ?? [];
  }

  const context = { method, pause: createPacer(options.signal), observe: options.trace ? recordStep : undefined };
  const minCosts = new Float64Array(count).fill(Infinity);
  for (let first = 0; first < count; first += CHUNK_SIZE) {
    let unsolved = Array.from({ length: Math.min(CHUNK_SIZE, count - first) }, (_, i) => first + i);
    for (const share of options.start ? START_SHARES.slice(0, 1) : [...START_SHARES, ...listFallbackStarts()]) {
      if (!START_SHARES.includes(share)) unsolved = unsolved.filter((problem) => status[problem] === 'outsideDomain');
      if (unsolved.length === 0) break;
      const searches = unsolved.map((problem) => createSearch(batch, method, problem, getStart(problem, share)));
      await solveBatch(batch, searches, context);
      for (const search of searches) {
        const classification = classifyResult(batch, search, accuracy);
        if (classification.status === 'ok' || classification.cost <= minCosts[search.problem])
          recordResult(search, classification);
        minCosts[search.problem] = Math.min(minCosts[search.problem], classification.cost);
      }
      unsolved = unsolved.filter((problem) => status[problem] !== 'ok');
    }
    options.onProgress?.({ done: Math.min(first + CHUNK_SIZE, count), count });
  }
  return { solution, errors, status, iterations, ...(options.trace && { traces }) };
}

function createBatch(
  fn: Differentiable,
  box: Box,
  names: readonly string[],
  options: Pick<InvertOptions<string, never>, 'given' | 'target' | 'start' | 'bounds'>,
): { batch: Batch; count: number } {
  const { given = {}, target, start, bounds } = options;
  const free = names.map((name, index) => {
    const [low, high, scale] = box.domain[name];
    const interval = checkInterval(`bounds.${name}`, (bounds as Named<string, Interval>)?.[name] ?? [low, high]);
    for (const end of interval) checkNumber(`bounds.${name}`, end, createIntervalRule(low, high));
    return { name, index, bounds: interval, start: interval, scale };
  });
  const width = box.names.length;
  const outputCount = fn.linearize(box.fromUnit(box.names.map(() => 0.5))).values.length;
  const rows = checkAndBroadcast('target', target, outputCount, finite);
  if (rows.length % outputCount !== 0) {
    throw createInputError(
      RangeError,
      'target',
      `must hold ${outputCount} values for each problem, got ${rows.length} in all`,
    );
  }
  const isShared = typeof target === 'number' || (outputCount > 1 && rows.length === outputCount);
  const count = getBroadcastLength({
    ...start,
    ...given,
    target: isShared ? 0 : { length: rows.length / outputCount },
  });
  const inputs = new Float64Array(count * width);
  box.names.forEach((name, inputIndex) => {
    if (names.includes(name)) return;
    const column = checkAndBroadcast(`given.${name}`, given[name], count, finite);
    for (let i = 0; i < count; i++) inputs[i * width + inputIndex] = column[i];
  });
  const targets = new Float64Array(count * outputCount).map((_, at) => rows[at % rows.length]);
  const space = new SearchSpace(free, new Float64Array(names.length));
  return {
    batch: {
      fn,
      box,
      space,
      unknownIndices: names.map((name) => box.names.indexOf(name)),
      outputCount,
      inputs,
      targets,
    },
    count,
  };
}
