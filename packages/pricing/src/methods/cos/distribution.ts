// A characteristic function bound to its parameters: the COS method's only view of a model.
import { type Arena, type Block, createInputError } from '@surr/kernel';
import type {
  CompiledCharacteristicFunction,
  CumulantFunction,
  PlainCharacteristicFunction,
} from '../../core/characteristic-function.ts';
import { type Complex, scaleComplex, subtractComplex } from '../../core/complex.ts';
import { createLayout, getStepTimes } from '../../core/layout.ts';
import type { ModelDefinition } from '../../core/model.ts';
import type { Layout } from '../../core/parameter-vector.ts';
import { checkParams } from '../../core/parameters.ts';
import { writeTerms } from './terms.ts';

export interface Distribution {
  readonly parameterCount: number;
  /** ln E[(S / F)^power] outside (0, 1), or infinity if that moment does not exist. */
  getLogMoment(expiry: number, power: number): number;
  getTotalVariance(expiry: number): number;
  writeTerms(series: Block<Float64Array>, columnCount: number, scratch: Block<Float64Array>): void;
  /** Absent where only a kernel evaluates it. */
  createCumulantFunction?(expiry: number): CumulantFunction;
}

/** A model at valid parameters, with the layout in which its slopes are given. */
export interface ModelPoint<Params = unknown> {
  readonly model: ModelDefinition<Params>;
  readonly layout: Layout<Params>;
  readonly params: Params;
}

let fixedLayouts: WeakMap<object, Layout<unknown>> | undefined;

/** Checks `params`. The layout of a model without curves is cached, since it costs as much as a price. */
export function createModelPoint<Params>(model: ModelDefinition<Params>, params: Params): ModelPoint<Params> {
  const times = getStepTimes(model, checkParams(model, params));
  if (times.length > 0) return { model, params, layout: createLayout(model, times) };
  fixedLayouts ??= new WeakMap();
  return {
    model,
    params,
    layout: fixedLayouts.getOrInsertComputed(model, () => createLayout(model, [])) as Layout<Params>,
  };
}

export function createDistribution<Params>(point: ModelPoint<Params>, withSlopes: boolean, arena: Arena): Distribution {
  const { name, characteristicFunction } = point.model;
  if (!characteristicFunction) throw createInputError(TypeError, 'model', `${name} has no characteristic function`);
  return 'loadKernel' in characteristicFunction
    ? bindCompiled(characteristicFunction, point, withSlopes, arena)
    : bindPlain(characteristicFunction, point, withSlopes);
}

function bindCompiled<Params>(
  compiled: CompiledCharacteristicFunction<Params>,
  { layout, params: originalParams }: ModelPoint<Params>,
  withSlopes: boolean,
  arena: Arena,
): Distribution {
  const params = compiled.regularize?.(originalParams, withSlopes) ?? originalParams;
  const kernel = compiled.loadKernel();
  const vector = arena.f64(layout.toVector(params));
  return {
    parameterCount: vector.length,
    getLogMoment: (expiry, power) => compiled.getLogMoment(params, expiry, power),
    getTotalVariance: (expiry) => compiled.getTotalVariance(originalParams, expiry),
    writeTerms: (series, columnCount, scratch) => kernel(vector, series, columnCount, scratch),
  };
}

/** About the cube root of epsilon, which suits a central difference. */
const RELATIVE_STEP = 6e-6;

/** For each entry of the vector, the parameters on either side of it, inside its bounds. */
function createDifferenceStencils<Params>({ layout, params }: ModelPoint<Params>): [Params, Params, number][] {
  const vector = layout.toVector(params);
  return layout.parameters.map(({ bounds, start }, j) => {
    const value = vector[j];
    const step = RELATIVE_STEP * Math.max(Math.abs(value), 0.01 * (start[1] - start[0]));
    const [low, high] = [value - step, value + step].map((end) => (end < bounds[0] || end > bounds[1] ? value : end));
    const [below, above] = low < high ? [low, high] : [value - step, value + step];
    return [layout.toParams(vector.with(j, below)), layout.toParams(vector.with(j, above)), above - below];
  });
}

function bindPlain<Params>(
  plain: PlainCharacteristicFunction<Params>,
  point: ModelPoint<Params>,
  withSlopes: boolean,
): Distribution {
  const { model, layout, params } = point;
  const stencils = withSlopes ? createDifferenceStencils(point) : [];
  /** ψ(z) - z ψ(1), which makes the spot's mean the forward. */
  const removeDrift = (shiftedParams: Params, expiry: number): ((z: Complex) => Complex) => {
    const drift = plain.getCumulant(shiftedParams, expiry, { re: 1, im: 0 }).re;
    return (z) => subtractComplex(plain.getCumulant(shiftedParams, expiry, z), scaleComplex(drift, z));
  };
  const createCumulantFunction = (expiry: number): CumulantFunction => {
    const getValue = removeDrift(params, expiry);
    const slopeFunctions = stencils.map(([below, above, width]) => {
      const [getBelow, getAbove] = [removeDrift(below, expiry), removeDrift(above, expiry)];
      return (z: Complex) => scaleComplex(1 / width, subtractComplex(getAbove(z), getBelow(z)));
    });
    return (z) => ({ value: getValue(z), getSlopes: () => slopeFunctions.map((getSlope) => getSlope(z)) });
  };
  return {
    parameterCount: layout.parameters.length,
    createCumulantFunction,
    getLogMoment(expiry, power) {
      const [low, high] = plain.getMomentRange(params, expiry);
      const logMoment = power > low && power < high ? removeDrift(params, expiry)({ re: power, im: 0 }).re : Infinity;
      return Number.isNaN(logMoment) ? Infinity : logMoment;
    },
    getTotalVariance(expiry) {
      const [low, high] = plain.getMomentRange(params, expiry);
      // For a normal ln S, ψ(1/2) is minus an eighth of the variance.
      const variance = -8 * removeDrift(params, expiry)({ re: 0.5, im: 0 }).re;
      if (low < 0 && high > 1 && Number.isFinite(variance)) return variance;
      const reason = `must give ${model.name} finite moments from below 0 to above 1, got ${low} to ${high}`;
      throw createInputError(RangeError, 'params', reason);
    },
    writeTerms: (series, columnCount, scratch) =>
      writeTerms(series.array, columnCount, scratch.array, createCumulantFunction),
  };
}
