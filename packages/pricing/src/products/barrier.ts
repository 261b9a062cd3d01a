import {
  checkFields,
  createInputError,
  type FieldSchemas,
  nonNegative,
  optional,
  positive,
  requireBoolean,
  requireChoice,
  requireMatch,
  requireNumber,
  selectSchema,
} from '@surr/kernel';
import { getEuropeanRemainder, getFinalLevel, resolveOptionTerms } from './european.ts';
import {
  describeOptionFields,
  fixPayment,
  type OptionFields,
  type ProductContext,
  type Remainder,
  requireBarrierShift,
  requireTimes,
  type Time,
} from './fields.ts';
import { countPastTimes, resolveLaterTime, resolveTimes, splitSchedule } from './schedule.ts';
import type { BarrierTerms } from './terms.ts';

/** A European option that starts or ends when the spot is observed at or beyond `barrier`. */
export interface Barrier extends OptionFields {
  readonly kind: 'barrier';
  /** The barrier's level, in the units of the spot. */
  readonly barrier: number;
  /** Whether the barrier is touched from below (`up`) or from above (`down`). */
  readonly direction: 'up' | 'down';
  /** Whether a touch starts the option (`in`) or ends it (`out`). */
  readonly knock: 'in' | 'out';
  /** The increasing times at which the barrier is observed, or `continuous`. */
  readonly observations: readonly Time[] | 'continuous';
  /** Fixed at the touch of a knock-out, and at the expiry of a knock-in that was never touched. 0 by default. */
  readonly rebate?: number;
  /**
   * Whether the barrier was touched before today, in place of `pastFixings`. The rebate for that touch has been paid.
   * By default it follows from `pastFixings`, and is false for a continuous barrier.
   */
  readonly touched?: boolean;
  /** Future observations use `barrier` x (1 + `barrierShift`), as a reserve for the gap at the barrier. 0 by default. */
  readonly barrierShift?: number;
}

/** What has been observed. `touchTime` is -∞ for a touch at an unknown time. */
interface BarrierState {
  readonly touchTime?: number;
  readonly finalLevel?: number;
  readonly observations: BarrierTerms['observations'];
}

function describeBarrier(): FieldSchemas<Barrier> {
  const times = requireTimes();
  const continuous = requireMatch("an array of times, or 'continuous'", (value) => value === 'continuous');
  return {
    ...describeOptionFields(),
    barrier: requireNumber(positive),
    direction: requireChoice(['up', 'down']),
    knock: requireChoice(['in', 'out']),
    observations: selectSchema((value) => (typeof value === 'object' ? times : continuous)),
    rebate: optional(requireNumber(nonNegative)),
    touched: optional(requireBoolean()),
    barrierShift: optional(requireBarrierShift()),
  };
}

export function isAtOrBeyond({ barrier, direction }: Pick<Barrier, 'barrier' | 'direction'>, level: number): boolean {
  return direction === 'up' ? level >= barrier : level <= barrier;
}

function observeContinuously(product: Barrier, expiry: number, context: ProductContext): BarrierState {
  const finalLevel = getFinalLevel(product, expiry, context);
  const isTouchedNow = isAtOrBeyond(product, finalLevel ?? context.spot);
  const touchTime = product.touched ? -Infinity : isTouchedNow ? Math.min(expiry, 0) : undefined;
  return { touchTime, finalLevel, observations: finalLevel === undefined ? 'continuous' : [] };
}

function observeDiscretely(product: Barrier, dates: readonly Time[], context: ProductContext): BarrierState {
  const { touched, pastFixings } = product;
  const observations = resolveTimes(context, dates, 'observations');
  const lastObservation = { description: 'the last observation', time: dates[dates.length - 1] };
  const expiry = resolveLaterTime(context, product.expiry, 'expiry', lastObservation);
  const isSummarized = touched !== undefined && pastFixings === undefined && expiry >= 0;
  const observed = observations.slice(isSummarized ? countPastTimes(observations) : 0);
  const times = observed.at(-1) === expiry ? observed : [...observed, expiry];
  const advice = touched === undefined ? '; or give touched' : '';
  const { pastLevels } = splitSchedule(context, times, pastFixings, advice);
  const touchTime = observed.find((_, i) => isAtOrBeyond(product, pastLevels[i]));
  const wasTouched = touchTime !== undefined && touchTime < 0;
  if (touched !== undefined && countPastTimes(observed) > 0 && touched !== wasTouched) {
    throw createInputError(RangeError, 'touched', `must agree with pastFixings, got ${touched}`);
  }
  return {
    touchTime: touched && !wasTouched ? -Infinity : touchTime,
    finalLevel: pastLevels[times.length - 1],
    observations: observed.slice(pastLevels.length),
  };
}

export function resolveBarrier(product: Barrier, context: ProductContext): Remainder {
  const { direction, knock, rebate = 0, barrierShift = 0 } = checkFields('product', product, describeBarrier);
  const { touchTime, finalLevel, observations } =
    product.observations === 'continuous'
      ? observeContinuously(product, resolveOptionTerms(product, context).expiry, context)
      : observeDiscretely(product, product.observations, context);
  const option = resolveOptionTerms(product, context);
  const shifted = { barrier: product.barrier * (1 + barrierShift), direction };
  const isBeyondShifted = observations === 'continuous' && isAtOrBeyond(shifted, context.spot);
  const isTouched = touchTime !== undefined || isBeyondShifted;
  if (!isTouched && observations.length > 0) {
    // An expiry that rounding puts before the last observation is that observation.
    const expiry = Math.max(option.expiry, observations === 'continuous' ? 0 : observations[observations.length - 1]);
    return { cashFlows: [], terms: { kind: 'barrier', ...option, expiry, ...shifted, knock, observations, rebate } };
  }
  if (isTouched === (knock === 'in')) return getEuropeanRemainder(option, finalLevel);
  return fixPayment((isTouched ? (touchTime ?? 0) : option.expiry) + option.paymentLag, rebate);
}
