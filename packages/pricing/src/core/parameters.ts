// A model's parameters: their definitions, and the check that follows from them.
import {
  checkFields,
  createIntegerRule,
  createIntervalRule,
  type FieldSchemas,
  finite,
  nonNegative,
  optional,
  positive,
  type Rule,
  requireChoice,
  requireFields,
  requireFunction,
  requireMatch,
  requireNumber,
  requireNumberArray,
  requireString,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import { requireSteps } from './steps.ts';

export type Interval = readonly [low: number, high: number];

/** Finite numbers from `min` to `max`. `above` is a lower limit that is itself excluded. */
export interface ValidRange {
  /** The inclusive lower limit. No limit by default. */
  readonly min?: number;
  /** The exclusive lower limit. No limit by default. */
  readonly above?: number;
  /** The inclusive upper limit. No limit by default. */
  readonly max?: number;
}

/** The quotes' vols nearest the money, from the earliest expiry. */
export interface AtmTermStructure {
  /** The increasing times to expiry, in years. */
  readonly expiries: readonly number[];
  /** The implied vol at each expiry, as a decimal. */
  readonly vols: readonly number[];
}

export interface ParameterDefinition {
  /** A noun phrase, for help text and reports. */
  readonly description: string;
  /**
   * `number` by default. A `curve` is a number or `{ times, values }`, and a fit gives it one value for each expiry.
   * An `array` has `length` numbers.
   */
  readonly kind?: 'number' | 'curve' | 'array';
  /** The number of elements. Required if `kind` is `array`, and refused otherwise. */
  readonly length?: number;
  /**
   * Makes a number or a curve optional. A fit holds it at this value, unless `bounds` or `fixed` names it. If omitted,
   * the parameter is required.
   */
  readonly default?: number;
  /** The values that the model accepts, for each of the parameter's numbers. */
  readonly range: ValidRange;
  /** The interval that a fit searches. By default, `range`. */
  readonly bounds?: Interval;
  /**
   * The interval from which a fit draws initial points. A function gets the quotes, if there are any, and a curve's
   * times; it may return an interval for each of the parameter's numbers.
   */
  readonly start:
    | Interval
    | ((quotes: AtmTermStructure | undefined, times: readonly number[]) => Interval | readonly Interval[]);
  /** `log` searches in the logarithm, and needs positive bounds. `linear` by default. */
  readonly scale?: 'linear' | 'log';
  /** For a search interval that depends on the numbers before it. `bounds` are stretched onto it. */
  within?(precedingValues: Float64Array): Interval;
}

/** In the order of the model's parameter vector. */
export type ParameterDefinitions<Params> = { readonly [Name in keyof Params]-?: ParameterDefinition };

/** What `checkParams` needs of a model. */
export interface Parameterized<Params> {
  /** The model's name. */
  readonly name: string;
  /** The definition of each parameter, by name. */
  readonly parameters: ParameterDefinitions<Params>;
  /** Throws an `InputError` if values that are each in range are invalid together. */
  checkConstraints?(params: Params): void;
}

export function requireParameterDefinition(): Schema {
  const limit = optional(requireNumber({ text: 'a number', accepts: (value) => !Number.isNaN(value) }));
  const isInterval = (value: unknown): boolean => Array.isArray(value) && value.length === 2 && value[0] < value[1];
  return requireFields<ParameterDefinition>({
    description: requireString(),
    kind: optional(requireChoice(['number', 'curve', 'array'])),
    length: optional(requireNumber(createIntegerRule(1))),
    default: optional(requireNumber(finite)),
    range: requireFields<ValidRange>({ min: limit, above: limit, max: limit }),
    bounds: optional(requireMatch('[low, high]', isInterval)),
    start: requireMatch('[low, high] or a function', (value) => typeof value === 'function' || isInterval(value)),
    scale: optional(requireChoice(['linear', 'log'])),
    within: optional(requireFunction()),
  });
}

export function listParameters(model: Parameterized<unknown>): [name: string, definition: ParameterDefinition][] {
  return Object.entries(model.parameters);
}

export function createRangeRule({ min = -Infinity, above = -Infinity, max = Infinity }: ValidRange): Rule {
  if (above === -Infinity && Number.isFinite(max - min)) return createIntervalRule(min, max);
  if (max === Infinity && Math.max(min, above) === 0) return above === 0 ? positive : nonNegative;
  const limits = Object.entries({ 'at least': min, above, 'at most': max }).filter(([, end]) => Number.isFinite(end));
  return {
    text: [finite.text, ...limits.map((limit) => limit.join(' '))].join(' and '),
    accepts: (value) => Number.isFinite(value) && value >= min && value > above && value <= max,
  };
}

function createSchema({ kind, length, range }: ParameterDefinition): Schema {
  const rule = createRangeRule(range);
  if (kind === 'curve') return requireSteps(rule);
  if (kind !== 'array') return requireNumber(rule);
  const [numbers, wrongLength] = [requireNumberArray(rule), requireMatch(`an array of ${length} numbers`, () => false)];
  return selectSchema((value) => ((value as ArrayLike<number>)?.length === length ? numbers : wrongLength));
}

export function describeParams<Params>(model: Parameterized<Params>): FieldSchemas<Params> {
  const fields = listParameters(model).map(([name, definition]) => [
    name,
    definition.default === undefined ? createSchema(definition) : optional(createSchema(definition)),
  ]);
  return Object.fromEntries(fields);
}

let schemaFactories: WeakMap<object, () => FieldSchemas<unknown>> | undefined;

/** Returns `params`, or throws an `InputError` that names the parameter that is unknown, missing or invalid. */
export function checkParams<Params>(model: Parameterized<Params>, params: Params): Params {
  schemaFactories ??= new WeakMap();
  checkFields<unknown>(
    'params',
    params,
    schemaFactories.getOrInsertComputed(model, () => () => describeParams(model)),
  );
  model.checkConstraints?.(params);
  return params;
}
