import {
  checkAndBroadcast,
  checkKeys,
  checkNumber,
  createInputError,
  createIntegerRule,
  positive,
  type Rule,
  requireFields,
  requireNumber,
  requireNumbers,
  type Schema,
  selectSchema,
} from '@surr/kernel';

/** A function of time: `values[i]` holds up to `times[i]`, and the last value also after it. */
export interface Steps {
  /** The increasing ends of the steps, in years. */
  readonly times: ArrayLike<number>;
  /** The value on each step. */
  readonly values: ArrayLike<number>;
}

export interface CheckedSteps extends Steps {
  readonly times: Float64Array;
  readonly values: Float64Array;
}

/** Checked copies of increasing, positive times and of one value for each. */
export function checkKnots(timesName: string, valuesName: string, knots: Steps, rule: Rule): CheckedSteps {
  const times = checkAndBroadcast(timesName, knots.times, 1, positive);
  const values = checkAndBroadcast(valuesName, knots.values, 1, rule);
  if (times.length === 0 || times.length !== values.length) {
    throw createInputError(
      RangeError,
      valuesName,
      `needs one value for each of ${timesName}, got ${values.length} for ${times.length}`,
    );
  }
  const unorderedIndex = times.findIndex((time, i) => i > 0 && time <= times[i - 1]);
  if (unorderedIndex >= 0)
    throw createInputError(
      RangeError,
      timesName,
      `must be after ${times[unorderedIndex - 1]}, got ${times[unorderedIndex]}`,
      unorderedIndex,
    );
  return { times, values };
}

/** A number, or `Steps`, whose values `rule` accepts. */
export function requireSteps(rule: Rule): Schema {
  const constant = requireNumber(rule);
  const steps = requireFields<Steps>({ times: requireNumbers(positive), values: requireNumbers(rule) });
  return selectSchema((value) => (typeof value === 'object' && value !== null ? steps : constant));
}

/** Each step takes a parameter in a fit, and up to four time steps in a simulation. */
const MAX_STEP_COUNT = 4000;

/** A number becomes a single step. */
export function checkSteps(name: string, steps: number | Steps, rule: Rule): CheckedSteps {
  if (typeof steps !== 'object')
    return { times: Float64Array.of(1), values: Float64Array.of(checkNumber(name, steps, rule)) };
  checkKeys(name, steps, ['times', 'values']);
  const curve = checkKnots(`${name}.times`, `${name}.values`, steps, rule);
  checkNumber(`the number of steps in ${name}`, curve.times.length, createIntegerRule(1, MAX_STEP_COUNT));
  return curve;
}

/** The value that holds at `time`. At a step it is the one that ends there. */
export function getStepValue<Value>(
  curve: { readonly times: ArrayLike<number>; readonly values: ArrayLike<Value> },
  time: number,
): Value {
  let [low, high] = [0, curve.times.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (curve.times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return curve.values[low];
}

/** The mean of `curve` up to each of `times`, from the one before. */
export function averageSteps(curve: Steps, times: readonly number[]): number[] {
  const last = curve.times.length - 1;
  let piece = 0;
  return times.map((end, i) => {
    const start = times[i - 1] ?? 0;
    let mean = 0;
    for (let from = start; from < end;) {
      const pieceEnd = piece < last ? curve.times[piece] : Infinity;
      const to = Math.min(pieceEnd, end);
      mean += curve.values[piece] * ((to - from) / (end - start));
      if (pieceEnd <= end) piece++;
      from = to;
    }
    return mean;
  });
}
