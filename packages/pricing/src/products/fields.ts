// The fields that several kinds of product share.
import {
  createIntervalRule,
  type FieldSchemas,
  finite,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireChoice,
  requireNumber,
  requireNumberArray,
  requireString,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import type { OptionType } from '../core/option-fields.ts';
import type { OptionSign, Terms } from './terms.ts';

/** Years from today, negative in the past. Under a fit, also a date such as `2025-06-20`, or an instant with its offset. */
export type Time = number | string;

export interface ProductFields {
  /** Your own label, which the result repeats. None by default. */
  readonly id?: string;
  /**
   * A fit refuses a product unless this is its ticker or one of its roots. A root says at what time a date is observed.
   * By default it is not checked.
   */
  readonly underlying?: string;
  /** Multiplies every payment, and is negative for a short position. 1 by default. */
  readonly notional?: number;
  /** Years from the time at which an amount is fixed to its payment, at most 1. 0 by default. */
  readonly paymentLag?: number;
  /**
   * The time of the last payment, in place of `paymentLag`. Earlier payments have the same lag. By default,
   * `paymentLag` after the last observation.
   */
  readonly payment?: Time;
  /**
   * The spot at each time of the product that has passed, in order. A time of 0 takes today's spot unless it has one
   * too. Required if a time has passed, unless the kind's summary of the past is given.
   */
  readonly pastFixings?: readonly number[];
}

export interface OptionFields extends ProductFields {
  /** Whether the option is a call or a put. */
  readonly type: OptionType;
  /** The strike, in the units of the spot. */
  readonly strike: number;
  /** The expiry: years from today or, under a fit, a date. */
  readonly expiry: Time;
}

/** An amount per unit of notional that is already fixed, and the time of its payment. */
export interface CashFlow {
  readonly time: number;
  readonly amount: number;
}

/** A product's value is that of its `cashFlows`, and of its `terms` if any payment is still uncertain. */
export interface Remainder {
  readonly cashFlows: readonly CashFlow[];
  readonly terms?: Terms;
}

/** What resolving a product needs to know of today. */
export interface ProductContext {
  readonly spot: number;
  /** Converts a date or an instant to years. Without it, times must be numbers. */
  readonly convertDate?: (date: string, field: string, index?: number) => number;
}

export const MAX_YEARS = 100;
const MAX_PAYMENT_LAG = 1;

export function requireTime(): Schema {
  const [years, date] = [requireNumber(createIntervalRule(-MAX_YEARS, MAX_YEARS)), requireString()];
  return selectSchema((value) => (typeof value === 'string' ? date : years));
}

export function requireTimes(): Schema {
  return requireArray(requireTime());
}

/** A relative move of a barrier. The limits refuse a percentage. */
export function requireBarrierShift(): Schema {
  return requireNumber(createIntervalRule(-0.5, 0.5));
}

export function describeProductFields(): FieldSchemas<ProductFields & { kind: string }> {
  return {
    kind: requireString(),
    id: optional(requireString()),
    underlying: optional(requireString()),
    notional: optional(requireNumber(finite)),
    paymentLag: optional(requireNumber(createIntervalRule(0, MAX_PAYMENT_LAG))),
    payment: optional(requireTime()),
    pastFixings: optional(requireNumberArray(positive)),
  };
}

export function describeOptionFields(): FieldSchemas<OptionFields & { kind: string }> {
  return {
    ...describeProductFields(),
    type: requireChoice(['call', 'put']),
    strike: requireNumber(nonNegative),
    expiry: requireTime(),
  };
}

export function getSign(type: OptionType): OptionSign {
  return type === 'call' ? 1 : -1;
}

/** What remains once `amount` is fixed: nothing, if its payment at `time` has passed. */
export function fixPayment(time: number, amount: number): Remainder {
  return { cashFlows: time >= 0 ? [{ time, amount }] : [] };
}
