// The layout of parameters in the vector that engines and optimisers exchange.
import { checkNumber, finite, positive } from '@surr/kernel';
import type { Model, VolContracts } from './engine.ts';
import { type ExpiryGroup, getAtmVol, groupByExpiry } from './expiries.ts';
import type { ModelDefinition } from './model.ts';
import type { Layout, Parameter } from './parameter-vector.ts';
import type { Interval } from './parameters.ts';
import { type AtmTermStructure, listParameters, type ParameterDefinition, type Parameterized } from './parameters.ts';
import { averageSteps, checkSteps, type Steps } from './steps.ts';

/** The layout of a model whose parameters are one number each. */
export function createNamedLayout<Name extends string>(
  parameters: readonly (Parameter & { readonly name: Name })[],
): Layout<Readonly<Record<Name, number>>> {
  return {
    parameters,
    toParams: (vector) =>
      Object.fromEntries(parameters.map(({ name }, j) => [name, vector[j]])) as Record<Name, number>,
    toVector: (params) => Float64Array.from(parameters, ({ name }) => checkNumber(name, params[name], finite)),
  };
}

/** The times up to which each value of a layout's curves holds. */
export function getCurveTimes({ curve }: VolContracts, groups: readonly ExpiryGroup[]): number[] {
  if (!curve) return groups.map(({ expiry }) => expiry);
  return Array.from(checkSteps('curve', { times: curve.times, values: curve.times }, positive).times);
}

function countEntries({ kind, length = 1 }: ParameterDefinition, times: readonly number[]): number {
  return kind === 'curve' ? times.length : length;
}

/** The length of the model's vector, when its curves step at `times`. */
export function countParameters(model: Parameterized<unknown>, times: readonly number[]): number {
  return listParameters(model).reduce((count, [, definition]) => count + countEntries(definition, times), 0);
}

function createEntries(
  name: string,
  definition: ParameterDefinition,
  times: readonly number[],
  quotes?: AtmTermStructure,
): Parameter[] {
  const { kind = 'number', range, bounds, start, scale, within } = definition;
  const starts = typeof start === 'function' ? start(quotes, times) : start;
  return Array.from({ length: countEntries(definition, times) }, (_, i) => ({
    name: kind === 'number' ? name : `${name}[${i}]`,
    bounds: bounds ?? [range.min ?? range.above ?? -Infinity, range.max ?? Infinity],
    start: (typeof starts[0] === 'number' ? starts : starts[i]) as Interval,
    scale,
    within,
    ...(definition.default !== undefined && { default: definition.default }),
  }));
}

/** The layout of any model. Its curves step at `times`, and `quotes` determine the starting region. */
export function createLayout<Params>(
  model: Parameterized<Params>,
  times: readonly number[],
  quotes?: AtmTermStructure,
): Layout<Params> {
  const parameters: Parameter[] = [];
  const fields = listParameters(model).map(([name, definition]) => {
    const from = parameters.length;
    return {
      name,
      kind: definition.kind,
      defaultValue: definition.default,
      from,
      to: parameters.push(...createEntries(name, definition, times, quotes)),
    };
  });
  return {
    parameters,
    toParams(vector) {
      const params: Record<string, unknown> = {};
      for (const { name, kind = 'number', from, to } of fields) {
        const values = kind === 'number' ? vector[from] : Array.from(vector.subarray(from, to));
        params[name] = kind === 'curve' ? { times: [...times], values } : values;
      }
      return params as Params;
    },
    toVector(params) {
      const vector = new Float64Array(parameters.length);
      for (const { name, kind = 'number', defaultValue, from, to } of fields) {
        const value = (params as Record<string, unknown>)[name] ?? defaultValue;
        if (kind === 'curve') vector.set(averageSteps(checkSteps(name, value as Steps, finite), times), from);
        else if (kind === 'number') vector[from] = checkNumber(name, value, finite);
        else
          for (let i = 0; i < to - from; i++) vector[from + i] = checkNumber(name, (value as number[])?.[i], finite, i);
      }
      return vector;
    },
  };
}

function listCurveNames(model: Parameterized<unknown>): string[] {
  return listParameters(model).flatMap(([name, { kind }]) => (kind === 'curve' ? name : []));
}

/** Every time at which one of the curves in `params` steps. */
export function getStepTimes<Params>(model: Parameterized<Params>, params: Params): number[] {
  const getTimes = (name: string): number[] => [...checkSteps(name, Reflect.get(params as object, name), finite).times];
  const givenNames = listCurveNames(model).filter(
    (name) =>
      Reflect.get(params as object, name) !== undefined || Reflect.get(model.parameters, name).default === undefined,
  );
  return [...new Set(givenNames.flatMap(getTimes))].sort((a, b) => a - b);
}

/** A definition as an engine of vols presents it. By default a curve has one value for each expiry of the contracts. */
export function createVolModel<Params>(definition: ModelDefinition<Params>): Model<Params> {
  const hasCurves = listCurveNames(definition).length > 0;
  return {
    name: definition.name,
    definition,
    derived: definition.derived,
    layout(contracts, targets) {
      const { groups = [] } = targets || (hasCurves && !contracts.curve) ? groupByExpiry(contracts) : {};
      const quotes = targets && {
        expiries: groups.map(({ expiry }) => expiry),
        vols: groups.map((group) => getAtmVol(group, targets)),
      };
      return createLayout(definition, hasCurves ? getCurveTimes(contracts, groups) : [], quotes);
    },
    holding: (params, contracts) =>
      hasCurves ? { ...contracts, curve: { times: getStepTimes(definition, params) } } : contracts,
  };
}
