import {
  acceptAny,
  checkFields,
  type FieldSchemas,
  finite,
  formatValue,
  nonNegative,
  optional,
  requireFunction,
  requireNumber,
  requireRecord,
} from '@surr/kernel';
import { createNamedLayout, type Evaluation, type Interval, type Layout } from '@surr/pricing';
import { checkInterval } from './fit/constraints.ts';
import type { Fit } from './fit/fit.ts';
import { describeFitOptions, type FitOptions, runMultistart } from './fit/multistart.ts';
import type { FreeParameter } from './fit/search-space.ts';

type Named<Name extends string, Value = number> = Readonly<Record<Name, Value>>;
type Awaitable<Value> = Value | PromiseLike<Value>;

export interface LeastSquaresOptions<Name extends string> extends FitOptions {
  /** Names the parameters. The size of each, or 1 for a zero, is also taken as its scale. */
  readonly start: Named<Name>;
  /** A NaN among them marks an infeasible point. */
  residuals(params: Named<NoInfer<Name>>): Awaitable<ArrayLike<number>>;
  /** The slopes of the residuals in each parameter. Without it they come from finite differences. */
  jacobian?(params: Named<NoInfer<Name>>): Awaitable<Named<NoInfer<Name>, ArrayLike<number>>>;
  /**
   * The search interval of each parameter. Unbounded by default. Further starts are drawn between finite bounds, and
   * otherwise within half the scale of `start`.
   */
  readonly bounds?: Partial<Named<NoInfer<Name>, Interval>>;
  /**
   * The relative rounding noise in the values that the residuals are computed from. By default, that of double
   * precision.
   */
  readonly noise?: number;
}

function describeOptions(): FieldSchemas<LeastSquaresOptions<string>> {
  return {
    start: requireRecord(requireNumber(finite)),
    residuals: requireFunction(),
    jacobian: optional(requireFunction()),
    bounds: acceptAny(),
    noise: optional(requireNumber(nonNegative)),
    ...describeFitOptions(),
  };
}

const TINY_START = 1e-6;
/** A fit that keeps this fraction of its first cost has stalled. */
const STALLED_COST_FRACTION = 0.999;

/** Minimises the sum of squares of any residual function. */
export async function leastSquares<Name extends string>(options: LeastSquaresOptions<Name>): Promise<Fit<Named<Name>>> {
  const { start, residuals, jacobian, bounds, noise } = checkFields('options', options, describeOptions);
  const names = Object.keys(start) as Name[];
  const createLayout = (minUnit: number): Layout<Named<Name>> =>
    createNamedLayout(names.map((name) => ({ name, ...getSearchRegion(name, start[name], minUnit, bounds?.[name]) })));
  const layout = createLayout(0);
  options.signal?.throwIfAborted();
  const residualCount = checkResiduals('residuals', await residuals(start)).length;
  const status = new Uint8Array(residualCount);

  async function evaluateVector(vector: Float64Array, computeJacobian: boolean): Promise<Evaluation> {
    const params = layout.toParams(vector);
    const values = new Float64Array(checkResiduals('residuals', await residuals(params), residualCount));
    if (!jacobian || !computeJacobian || !values.every(Number.isFinite)) return { values, status };
    const columns = await jacobian(params);
    const slopes = new Float64Array(names.length * residualCount);
    for (const [j, name] of names.entries()) {
      slopes.set(checkResiduals(`jacobian's ${name}`, columns?.[name], residualCount), j * residualCount);
    }
    return { values, status, jacobian: slopes };
  }

  const targets = { values: new Float64Array(residualCount) };
  const problem = {
    engine: { evaluate: evaluateVector, noise },
    layout,
    targets,
    defaultStartCount: 1,
    maxRedrawCount: 0,
  };
  const fit = await runMultistart(problem, options);
  const hasTinyStart = names.some((name) => start[name] !== 0 && Math.abs(start[name]) < TINY_START);
  if (!(hasTinyStart && fit.cost > STALLED_COST_FRACTION * fit.firstCost)) return fit;
  // Such a start may represent 0, and then does not indicate the scale.
  const rescaled = await runMultistart({ ...problem, layout: createLayout(1) }, options);
  return rescaled.cost < fit.cost ? rescaled : fit;
}

function getSearchRegion(
  name: string,
  start: number,
  minUnit: number,
  interval: Interval = [-Infinity, Infinity],
): Omit<FreeParameter, 'name' | 'index'> {
  const bounds = checkInterval(`bounds.${name}`, interval);
  const unit = Math.max(Math.abs(start), minUnit) || 1;
  const isBoxed = Number.isFinite(bounds[1] - bounds[0]);
  return { bounds, unit, start: isBoxed ? bounds : [start - unit / 2, start + unit / 2] };
}

function checkResiduals(name: string, values: ArrayLike<number>, residualCount?: number): ArrayLike<number> {
  if (typeof values?.length !== 'number' || typeof values[0] !== 'number') {
    throw new TypeError(`${name} must give an array of at least one number, got ${formatValue(values)}`);
  }
  if (values.length === (residualCount ?? values.length)) return values;
  throw new RangeError(
    `${name} must give ${residualCount} numbers, as the residuals did at the start, got ${values.length}`,
  );
}
