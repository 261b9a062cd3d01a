import {
  createIntegerRule,
  createPacer,
  type FieldSchemas,
  optional,
  requireBoolean,
  requireFunction,
  requireNumber,
  requireSignal,
} from '@surr/kernel';
import type { Layout, PreparedEngine } from '@surr/pricing';
import { levenbergMarquardt } from '../methods/levenberg-marquardt.ts';
import { createPoint, type Method, type Point, requireMethod } from '../methods/method.ts';
import { findBoundHeldCoordinates, snapToBounds } from './bounds.ts';
import type { Constraints } from './constraints.ts';
import { describeFit, type Fit, type TraceStep } from './fit.ts';
import { computeIdentifiability } from './identifiability.ts';
import type { Minimization } from './minimize.ts';
import { Objective, type Targets } from './objective.ts';
import { addReplacedErrors } from './replaced-errors.ts';
import {
  continueStarts,
  generateStarts,
  mergeOutcomes,
  runStarts,
  type StartOutcome,
  type StartsContext,
} from './run-starts.ts';
import type { Screening } from './screening.ts';
import { planSearch } from './search-layout.ts';

export interface FitProgress {
  /** The index of the current start, from 0. */
  readonly start: number;
  /** The total number of starts. */
  readonly starts: number;
  /** The number of steps tried from this start. */
  readonly iteration: number;
  /** The weighted RMS residual at the current point, in the unit of the quotes. */
  readonly rmse: number;
}

export interface FitOptions {
  /** The optimisation algorithm. `levenbergMarquardt()` by default. */
  readonly method?: Method;
  /**
   * The number of starts, at most 10,000. All but the first are drawn from the starting region. By default 8, or 1 if
   * `start` is given. A chain that is fitted by simulation takes the model's own count, which is usually 1.
   */
  readonly starts?: number;
  /** Seeds the starts, and the paths of a Monte Carlo engine. 0 by default. */
  readonly seed?: number;
  /** Keeps every point that the best start moved to. False by default. */
  readonly trace?: boolean;
  /** Aborts the fit, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Ends the fit with its best result so far, and the stop reason `cancelled`. */
  readonly stopSignal?: AbortSignal;
  onProgress?(progress: FitProgress): void;
}

export interface Problem<Params> {
  readonly engine: PreparedEngine;
  readonly layout: Layout<Params>;
  readonly targets: Targets;
  readonly defaultStartCount: number;
  /** How many more positions to draw while none has been feasible. */
  readonly maxRedrawCount: number;
  /** In nominal seconds. */
  readonly maxWork?: number;
  createScreening?(): Screening | undefined;
}

const MAX_START_COUNT = 10_000;
/** Of `maxWork`. */
const SCREENING_WORK_SHARE = 0.5;

export function describeFitOptions(): FieldSchemas<FitOptions> {
  return {
    method: optional(requireMethod()),
    starts: optional(requireNumber(createIntegerRule(1, MAX_START_COUNT))),
    seed: optional(requireNumber(createIntegerRule(0))),
    trace: optional(requireBoolean()),
    signal: optional(requireSignal()),
    stopSignal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

/** Runs every start to a minimum, or to one that an earlier start found, and reports on the best. */
export async function runMultistart<Params>(
  problem: Problem<Params>,
  options: FitOptions & Constraints<Params>,
): Promise<Fit<Params>> {
  const { engine, layout, targets, maxWork = Infinity } = problem;
  const { starts = problem.defaultStartCount, method = levenbergMarquardt() } = options;
  const { space, firstStarts } = planSearch(layout, options);
  const objective = new Objective(engine, space, targets);
  const getParams = (position: Float64Array): Params => layout.toParams(space.toVector(position));
  const getRmse = ({ cost, position }: Point): number =>
    Math.sqrt(Math.max(cost - objective.computePenalty(position), 0) / objective.totalWeight);

  const traces: TraceStep<Params>[][] = [];
  function observePoint(point: Point, iteration: number, index: number): void {
    const { position, cost, slope } = point;
    options.onProgress?.({ start: index, starts, iteration, rmse: getRmse(point) });
    if (!options.trace) return;
    const gradient = Object.fromEntries(space.free.map(({ name }, j) => [name, 2 * slope[j]]));
    traces[index] ??= [];
    traces[index].push({ iteration, params: getParams(position), cost, gradient });
  }
  const screening = starts > 1 && !options.trace && method.screening ? problem.createScreening?.() : undefined;
  const screeningObjective = screening && new Objective(screening.engine, space, screening.targets);
  const getWork = (): number => objective.work + (screeningObjective?.work ?? 0);
  const createContext = (workLimit: number): StartsContext => ({
    ...{ objective, method, pause: createPacer(options.signal) },
    findInterruption: () =>
      options.stopSignal?.aborted ? 'cancelled' : getWork() >= workLimit ? 'workLimit' : undefined,
    observe: options.trace || options.onProgress ? observePoint : undefined,
  });
  const context = createContext(maxWork);
  const runAllStarts = (startsContext: StartsContext): Promise<StartOutcome[]> =>
    runStarts(startsContext, generateStarts(space, firstStarts, starts, problem.maxRedrawCount, options.seed), starts);

  let ranked: StartOutcome[] = [];
  if (screeningObjective && method.screening) {
    const limited = createContext(SCREENING_WORK_SHARE * maxWork);
    const screened = await runAllStarts({ ...limited, objective: screeningObjective, method: method.screening });
    ranked = await continueStarts(context, screeningObjective, screened);
    if (ranked[0]) ranked[0] = { ...ranked[0], firstCost: await objective.computeCost(ranked[0].start, false) };
  }
  if (ranked.length === 0) ranked = await runAllStarts(context);

  const trace = traces[ranked[0]?.index] ?? [];
  if (ranked[0]?.stopReason === 'converged') {
    ranked[0] = { ...ranked[0], ...(await snapToBounds({ objective, method, pause: context.pause }, ranked[0])) };
  }
  const best = ranked[0] ?? createInfeasibleResult(firstStarts[0], objective);
  const { point, values } = best;
  const stopReason = options.stopSignal?.aborted && ranked.length > 0 ? 'cancelled' : best.stopReason;
  const vector = space.toVector(point.position);
  const heldCoordinates = await findBoundHeldCoordinates(objective, best);
  const identifiability = addReplacedErrors(
    layout,
    space,
    vector,
    computeIdentifiability(objective, point, heldCoordinates),
  );
  const detail = stopReason === 'infeasible' ? engine.explain?.(vector) : undefined;
  if (stopReason === 'undetermined') for (const { index } of space.free) vector[index] = Number.NaN;
  const residuals = values.slice();
  for (let i = 0; i < values.length; i++) residuals[i] -= targets.values[i];
  return {
    params: layout.toParams(vector),
    stopReason,
    message: describeFit(stopReason, identifiability, detail),
    cost: point.cost,
    firstCost: best.firstCost,
    rmse: getRmse(point),
    values,
    residuals,
    iterations: best.iterations,
    evaluations: objective.evaluationCount + (screeningObjective?.evaluationCount ?? 0),
    work: getWork(),
    identifiability,
    minima: mergeOutcomes(
      objective,
      ranked.filter((outcome) => outcome.stopReason === 'converged'),
    ).map(({ point, startCount }) => ({
      params: getParams(point.position),
      rmse: getRmse(point),
      starts: startCount,
    })),
    ...(options.trace && { trace }),
  };
}

function createInfeasibleResult(position: Float64Array, objective: Objective): Minimization {
  const point = { ...createPoint(position.length), position, cost: Number.NaN };
  return { point, values: objective.values, stopReason: 'infeasible', iterations: 0, firstCost: Number.NaN };
}
