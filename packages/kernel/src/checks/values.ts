import { createInputError, formatValue } from './input-error.ts';

/** A number that is broadcast to every element, or one number per element. */
export type Numbers = number | ArrayLike<number>;

/** What an argument must be. `accepts` is written so that NaN fails it. */
export interface Rule {
  /** The requirement as an error message states it, such as `a positive number`. */
  readonly text: string;
  /**
   * Whether it accepts every number between two that it accepts, so that an array's extremes decide. False by default.
   */
  readonly isInterval?: boolean;
  accepts(value: number): boolean;
}

export const finite: Rule = { text: 'finite', isInterval: true, accepts: (value) => Number.isFinite(value) };
export const positive: Rule = {
  text: 'positive and finite',
  isInterval: true,
  accepts: (value) => value > 0 && value < Infinity,
};
export const nonNegative: Rule = {
  text: 'finite and at least 0',
  isInterval: true,
  accepts: (value) => value >= 0 && value < Infinity,
};

/** Both bounds are inclusive. */
export function createIntervalRule(low: number, high: number): Rule {
  return { text: `between ${low} and ${high}`, isInterval: true, accepts: (value) => value >= low && value <= high };
}

/** Both bounds are inclusive. */
export function createIntegerRule(low: number, high: number = Number.MAX_SAFE_INTEGER): Rule {
  return {
    text: high === Number.MAX_SAFE_INTEGER ? `an integer of at least ${low}` : `an integer from ${low} to ${high}`,
    accepts: (value) => Number.isInteger(value) && value >= low && value <= high,
  };
}

/** Returns `value`, or throws naming the argument, the rule and the value. `index` is the value's row in a batch. */
export function checkNumber(name: string, value: unknown, rule: Rule, index?: number): number {
  const isNumber = typeof value === 'number';
  if (isNumber && rule.accepts(value)) return value;
  const reason = `must be ${isNumber ? rule.text : 'a number'}, got ${formatValue(value)}`;
  throw createInputError(isNumber ? RangeError : TypeError, name, reason, index);
}

function acceptsExtremes(values: Float64Array, rule: Rule): boolean {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) return false;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return rule.accepts(min) && rule.accepts(max);
}

/** The index of the first element that is not a number that `rule` accepts, or -1. */
export function findInvalidIndex(values: ArrayLike<unknown>, rule: Rule): number {
  if (rule.isInterval && values instanceof Float64Array && acceptsExtremes(values, rule)) return -1;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value !== 'number' || !rule.accepts(value)) return i;
  }
  return -1;
}

/** Checks a number or every element of an array; a failure names the index. */
export function checkNumbers(name: string, values: Numbers, rule: Rule): void {
  if (typeof values !== 'object' || values === null) {
    checkNumber(name, values, rule);
    return;
  }
  const index = findInvalidIndex(values, rule);
  if (index >= 0) checkNumber(name, values[index], rule, index);
}

/** Returns `value` if it is one of `choices`, or throws listing them. */
export function checkChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
  index?: number,
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw createInputError(RangeError, name, `must be one of ${choices.join(', ')}, got ${formatValue(value)}`, index);
}

/** The length that the arrays among `fields` share, or 1 if there are none. */
export function getBroadcastLength(fields: Readonly<Record<string, unknown>>): number {
  let first: string | undefined;
  let shared = 1;
  for (const [name, field] of Object.entries(fields)) {
    if (typeof field !== 'object' || field === null) continue;
    const { length } = field as ArrayLike<unknown>;
    if (typeof length !== 'number')
      throw createInputError(TypeError, name, 'must be a number or an array, got an object');
    if (first === undefined) [first, shared] = [name, length];
    else if (length !== shared)
      throw createInputError(RangeError, name, `has ${length} elements but ${first} has ${shared}`);
  }
  return shared;
}

/** A copy of `values`, with a number repeated `length` times. */
export function broadcastColumn(values: Numbers, length: number): Float64Array {
  return typeof values === 'number' ? new Float64Array(length).fill(values) : new Float64Array(values);
}

/** `broadcastColumn` of checked values. */
export function checkAndBroadcast(name: string, values: Numbers, length: number, rule: Rule): Float64Array {
  checkNumbers(name, values, rule);
  return broadcastColumn(values, length);
}
