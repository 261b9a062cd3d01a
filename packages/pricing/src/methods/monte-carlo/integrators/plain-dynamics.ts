import { checkValue, createInputError, finite, requireNumberArray } from '@surr/kernel';
import type { PlainDynamics } from '../../../core/dynamics.ts';
import type { CompiledIntegrator, Discretization, GridOptions, Scheme } from '../../../core/integrator.ts';
import { listParameters, type Parameterized } from '../../../core/parameters.ts';
import { checkSteps, type Steps } from '../../../core/steps.ts';
import { createPlainIntegrator, getCheckedVariance, type PlainModel } from './plain-integrator.ts';
import { PLAIN_ROW } from './plain-state.ts';
import { createTimeGrid, mayOmitKnots } from './time-grid.ts';

/** Measured: a step in JavaScript takes about as long as this many Black prices in a kernel. */
const STEP_COST = 60;
/** In years. A step this short shows the direction in which the Brownian motions move the variance. */
const PROBE_TIME_STEP = 1e-4;

/** A time at which one of the model's curves steps. */
interface Knot {
  readonly time: number;
  readonly changesValue: boolean;
}

export function createPlainModel<Params>(
  dynamics: PlainDynamics<Params>,
  params: Params,
  volScale: number,
): PlainModel<Params> {
  const [initialState, correlations] = (['getInitialState', 'getSpotCorrelations'] as const).map((name) =>
    Float64Array.from(checkValue(`dynamics.${name}()`, dynamics[name](params), requireNumberArray(finite))),
  );
  if (correlations.length === 0 || Math.hypot(...correlations) > 1 + 1e-12) {
    const reason = `must have one or more values, whose squares sum to at most 1, got [${correlations.join(', ')}]`;
    throw createInputError(RangeError, 'dynamics.getSpotCorrelations()', reason);
  }
  return { dynamics, params, initialState, correlations, varianceScale: volScale ** 2 };
}

export function discretizePlainDynamics<Params>(
  definition: Parameterized<Params>,
  dynamics: PlainDynamics<Params>,
  params: Params,
  volScale: number,
): Discretization & { readonly integrator: CompiledIntegrator } {
  const model = createPlainModel(dynamics, params, volScale);
  const { initialState, correlations } = model;
  const knots = listKnots(definition, params);
  const createScheme = (start: number, end: number, options: GridOptions): Scheme => {
    const keepsAll = !mayOmitKnots(options, knots.length);
    const inner = knots.filter(({ time, changesValue }) => time > start && time < end && (keepsAll || changesValue));
    return {
      times: createTimeGrid([start, ...new Set(inner.map(({ time }) => time)), end], options),
      motionCount: correlations.length,
      spotCorrelations: [...correlations],
      stateRowCount: PLAIN_ROW.modelState + (options.levelCount ?? 1) * initialState.length,
      stepCost: STEP_COST,
      // The order after extrapolation is 2 for smooth dynamics, and lower where the variance reaches 0.
      errorOrders: [1, 1, 1.5],
      table: new Float32Array(0),
    };
  };
  return {
    integrator: createPlainIntegrator(model),
    mayLoseForward: hasPositiveSpotVolCorrelation(model),
    maxStepCount: 4096,
    estimateStepCount: (expiry, tolerance) => (16 + 32 * expiry) * Math.sqrt(1e-3 / tolerance),
    createSchemes: (options) => options.times.map((end, i) => createScheme(options.times[i - 1] ?? 0, end, options)),
  };
}

export function listKnots<Params>(definition: Parameterized<Params>, params: Params): Knot[] {
  const curves = listParameters(definition)
    .filter(([, { kind }]) => kind === 'curve')
    .map(([name]) => checkSteps(name, params[name as keyof Params] as number | Steps, finite));
  return curves
    .flatMap(({ times, values }) =>
      Array.from(times.subarray(0, -1), (time, i) => ({ time, changesValue: values[i] !== values[i + 1] })),
    )
    .sort((a, b) => a.time - b.time);
}

/** Whether the variance is higher after Brownian increments that raise the spot than after those that lower it. */
export function hasPositiveSpotVolCorrelation<Params>(model: PlainModel<Params>): boolean {
  const [afterRise, afterFall] = [1, -1].map((sign) => {
    const state = model.initialState.slice();
    const increments = model.correlations.map((correlation) => sign * correlation * Math.sqrt(PROBE_TIME_STEP));
    model.dynamics.advanceState(model.params, state, increments, PROBE_TIME_STEP, 0);
    return getCheckedVariance(model, state, PROBE_TIME_STEP);
  });
  return afterRise > afterFall * (1 + 1e-12);
}
