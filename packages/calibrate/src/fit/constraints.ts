import {
  checkKeys,
  checkNumber,
  createInputError,
  createIntervalRule,
  finite,
  formatValue,
  type Rule,
} from '@surr/kernel';
import type { Interval, Layout, Parameter } from '@surr/pricing';
import { SearchSpace } from './search-space.ts';

/** Values by field, as the model's parameters hold them, or by entry, such as `forwardVariance[2]`. */
export type Settings<Params> = Partial<Params> | Readonly<Record<string, number>>;

/** What a caller may change about a model's layout. */
export interface Constraints<Params> {
  /** Parameters to hold at these values. None by default. */
  readonly fixed?: Settings<Params>;
  /** The first initial point. By default, each parameter starts at the centre of its starting region. */
  readonly start?: Settings<Params>;
  /** The search intervals, by field or by entry. By default, the model's bounds. */
  readonly bounds?: Readonly<Record<string, Interval | undefined>>;
}

/** The space to search, and the first position in it. Errors in `start` call it `startName`. */
export function createConstrainedSpace<Params>(
  layout: Layout<Params>,
  { fixed: requested = {}, start, bounds = {} }: Constraints<Params>,
  startName = 'start',
): { space: SearchSpace; first: Float64Array } {
  for (const [argument, settings] of Object.entries({ fixed: requested, [startName]: start ?? {}, bounds })) {
    checkNames(argument, settings, layout.parameters);
  }
  const defaults = layout.parameters
    .filter(
      (parameter) =>
        parameter.default !== undefined &&
        (getSetting(requested, parameter) ?? getSetting(bounds, parameter)) === undefined,
    )
    .map((parameter) => [parameter.name, parameter.default]);
  const fixed: Settings<Params> = { ...Object.fromEntries(defaults), ...requested };
  const allParameters = layout.parameters.map((parameter, index) => ({
    ...applyBounds(parameter, getSetting(bounds, parameter) as Interval | undefined),
    index,
  }));
  const free = allParameters.filter((parameter) => getSetting(fixed, parameter) === undefined);

  let fixedVector: Float64Array = new Float64Array(allParameters.length);
  if (free.length < allParameters.length) {
    const fullSpace = new SearchSpace(allParameters, fixedVector);
    fixedVector = applySettings(layout, fullSpace.toVector(fullSpace.getStart(0.5)), 'fixed', fixed, () => finite);
  }
  const space = new SearchSpace(free, fixedVector);
  if (start === undefined) return { space, first: space.getStart(0.5) };
  const getStartRule = (index: number): Rule => {
    const { within, bounds } = allParameters[index];
    return free.includes(allParameters[index]) && !within ? createIntervalRule(...bounds) : finite;
  };
  const vector = applySettings(layout, space.toVector(space.getStart(0.5)), startName, start, getStartRule);
  for (const parameter of allParameters)
    if (!free.includes(parameter)) vector[parameter.index] = fixedVector[parameter.index];
  return { space, first: space.toPosition(vector) };
}

export function getFieldName(name: string): string {
  return name.split('[')[0];
}

export function getSetting(settings: object, { name }: Parameter): unknown {
  const byName = settings as Record<string, unknown>;
  return byName[name] ?? byName[getFieldName(name)];
}

function checkNames(argument: string, settings: object, parameters: readonly Parameter[]): void {
  const fields = new Set(parameters.map(({ name }) => getFieldName(name)));
  const entries = parameters.map(({ name }) => name).filter((name) => name in Object(settings));
  checkKeys(argument, settings, [...fields, ...entries]);
}

/** `base` with the entries that `settings` name replaced. */
function applySettings<Params>(
  layout: Layout<Params>,
  base: Float64Array,
  argument: string,
  settings: object,
  getRule: (index: number) => Rule,
): Float64Array {
  // Only the model knows where a field that is no number, such as a curve, lies in its vector.
  const structured = Object.entries(settings).filter(([, value]) => typeof value === 'object');
  const structuredVector =
    structured.length > 0 ? layout.toVector({ ...layout.toParams(base), ...Object.fromEntries(structured) }) : base;
  return base.map((entry, index) => {
    const parameter = layout.parameters[index];
    const setting = getSetting(settings, parameter);
    if (setting === undefined) return entry;
    const value = typeof setting === 'object' ? structuredVector[index] : setting;
    return checkNumber(`${argument}.${parameter.name}`, value, getRule(index));
  });
}

export function checkInterval(name: string, interval: Interval): Interval {
  if (!Array.isArray(interval) || interval.length !== 2) {
    throw createInputError(TypeError, name, `must be [low, high], got ${formatValue(interval)}`);
  }
  const low = checkNumber(name, interval[0], { text: 'below Infinity', accepts: (end) => end < Infinity }, 0);
  return [low, checkNumber(name, interval[1], { text: `above ${low}`, accepts: (end) => end > low }, 1)];
}

function intersectIntervals(a: Interval, b: Interval): Interval {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}

/** A parameter under the caller's bounds. */
function applyBounds(parameter: Parameter, given: Interval | undefined): Parameter {
  if (given === undefined) return parameter;
  const bounds = checkInterval(`bounds.${parameter.name}`, given);
  const within = parameter.within?.bind(parameter);
  if (within) return { ...parameter, within: (earlier) => intersectIntervals(within(earlier), bounds) };

  let start = intersectIntervals(parameter.start, bounds);
  if (start[0] >= start[1]) {
    // The starting region slides to just inside the nearer bound.
    const width = parameter.start[1] - parameter.start[0];
    const near = parameter.start[0] >= bounds[1] ? bounds[1] : bounds[0];
    start = intersectIntervals([near - width, near + width], bounds);
  }
  return { ...parameter, bounds, start, scale: bounds[0] > 0 ? parameter.scale : 'linear' };
}
