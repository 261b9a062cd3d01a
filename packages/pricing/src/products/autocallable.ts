import {
  checkFields,
  createInputError,
  createIntegerRule,
  createIntervalRule,
  type FieldSchemas,
  optional,
  positive,
  requireBoolean,
  requireColumn,
  requireFields,
  requireMatch,
  requireNumber,
  selectSchema,
} from '@surr/kernel';
import {
  type CashFlow,
  describeProductFields,
  fixPayment,
  type ProductContext,
  type ProductFields,
  type Remainder,
  requireBarrierShift,
  requireTimes,
  type Time,
} from './fields.ts';
import { countPastTimes, MAX_TIME_COUNT, resolvePaymentLag, resolveTimes, splitSchedule } from './schedule.ts';
import type { AutocallableTerms } from './terms.ts';

/** One share of `initialLevel`, or one for each observation. `null` switches the barrier's payment off there. */
export type BarrierSchedule = number | readonly (number | null)[];

/** Relative moves of an autocallable's barriers, each 0 by default. */
export type BarrierShifts = Readonly<Partial<Record<'autocall' | 'coupon' | 'knockIn', number>>>;

/** A note that pays coupons, redeems early if the spot is high, and at maturity bears the spot's loss if it is low. */
export interface Autocallable extends ProductFields {
  readonly kind: 'autocallable';
  /** The increasing times at which the spot is observed. */
  readonly observations: readonly Time[];
  /** The note redeems at 1 if the spot is at or above this fraction of `initialLevel`. */
  readonly autocallBarrier: BarrierSchedule;
  /** The coupon is paid if the spot is at or above this fraction of `initialLevel`. `autocallBarrier` by default. */
  readonly couponBarrier?: BarrierSchedule;
  /** A share of the notional for each observation, not for a year. */
  readonly coupon: number | readonly number[];
  /** Whether a coupon that is paid includes all those that were missed. False by default. */
  readonly memory?: boolean;
  /** Under this share of `initialLevel` at the last observation, the note redeems at S / `initialLevel`. 0 by default. */
  readonly knockInBarrier?: number;
  /**
   * The level that the barriers are relative to, in the units of the spot. Today's spot by default, and required if the
   * note has a past.
   */
  readonly initialLevel?: number;
  /**
   * The number of coupons missed since the last one paid, in place of `pastFixings`. The note has not been called. By
   * default it follows from `pastFixings`.
   */
  readonly missedCoupons?: number;
  /** Future observations use each barrier x (1 + its shift). A number shifts all three. 0 by default. */
  readonly barrierShift?: number | BarrierShifts;
}

/** A larger share of `initialLevel` is a percentage, or a level. */
const MAX_BARRIER = 10;

function describeAutocallable(): FieldSchemas<Autocallable> {
  const share = requireNumber(createIntervalRule(0, MAX_BARRIER));
  const absent = requireMatch('null', () => true);
  const shares = requireColumn(selectSchema((value) => (value === null ? absent : share)));
  const schedule = selectSchema((value) => (value === null ? share : shares));
  const shift = optional(requireBarrierShift());
  const shifts = requireFields<BarrierShifts>({ autocall: shift, coupon: shift, knockIn: shift });
  return {
    ...describeProductFields(),
    observations: requireTimes(),
    autocallBarrier: schedule,
    couponBarrier: optional(schedule),
    coupon: requireColumn(requireNumber(createIntervalRule(0, 1))),
    memory: optional(requireBoolean()),
    knockInBarrier: optional(share),
    initialLevel: optional(requireNumber(positive)),
    missedCoupons: optional(requireNumber(createIntegerRule(0, MAX_TIME_COUNT))),
    barrierShift: optional(selectSchema((value) => (typeof value === 'object' ? shifts : shift))),
  };
}

/** A value for each of `count` observations. */
function expandSchedule(values: BarrierSchedule, count: number, field: string): number[] {
  if (typeof values === 'number') return new Array(count).fill(values);
  if (values.length === count) return Array.from(values, (value) => value ?? Infinity);
  const reason = `must have an element for each of the ${count} observations, got ${values.length}`;
  throw createInputError(RangeError, field, reason);
}

/** The whole schedule, with the contract's own barriers. */
function resolveSchedule(product: Autocallable, context: ProductContext): AutocallableTerms {
  const { autocallBarrier, couponBarrier = autocallBarrier, memory = false, missedCoupons = 0 } = product;
  const observations = resolveTimes(context, product.observations, 'observations');
  const pastCount = countPastTimes(observations);
  if (product.initialLevel === undefined && (pastCount > 0 || missedCoupons > 0)) {
    throw createInputError(TypeError, 'initialLevel', 'must be given for a note that has past observations');
  }
  if (missedCoupons > 0 && !memory) {
    throw createInputError(RangeError, 'missedCoupons', `must be 0 without memory, got ${missedCoupons}`);
  }
  if (pastCount > 0 && missedCoupons > pastCount) {
    const reason = `must be at most the ${pastCount} past observations, got ${missedCoupons}`;
    throw createInputError(RangeError, 'missedCoupons', reason);
  }
  const { initialLevel = context.spot, knockInBarrier = 0 } = product;
  const getLevels = (shares: BarrierSchedule, field: string): number[] =>
    expandSchedule(shares, observations.length, field).map((share) => share * initialLevel);
  const coupons = expandSchedule(product.coupon, observations.length, 'coupon');
  let missedAmount = 0;
  for (let i = pastCount - missedCoupons; i < pastCount; i++) missedAmount += coupons[Math.max(i, 0)];
  return {
    kind: 'autocallable',
    observations,
    autocallLevels: getLevels(autocallBarrier, 'autocallBarrier'),
    couponLevels: getLevels(couponBarrier, 'couponBarrier'),
    coupons,
    memory,
    missedAmount,
    knockInLevel: knockInBarrier * initialLevel,
    initialLevel,
  };
}

/** The amount that observation `index` fixes at a spot of `level`, and the state after it. */
export function observeAutocallable(
  terms: AutocallableTerms,
  index: number,
  level: number,
  missedAmount: number,
): { amount: number; missedAmount: number; isCalled: boolean } {
  const isCalled = level >= terms.autocallLevels[index];
  const isLast = index === terms.observations.length - 1;
  const redemption = isCalled ? 1 : !isLast ? 0 : level < terms.knockInLevel ? level / terms.initialLevel : 1;
  const due = missedAmount + terms.coupons[index];
  if (level >= terms.couponLevels[index]) return { amount: redemption + due, missedAmount: 0, isCalled };
  return { amount: redemption, missedAmount: terms.memory ? due : 0, isCalled };
}

/** The observations from `first`, with shifted barriers. */
function selectFuture(terms: AutocallableTerms, first: number, shift: number | BarrierShifts): AutocallableTerms {
  const getFactor = (name: keyof BarrierShifts): number => 1 + (typeof shift === 'number' ? shift : (shift[name] ?? 0));
  return {
    ...terms,
    observations: terms.observations.slice(first),
    autocallLevels: terms.autocallLevels.slice(first).map((level) => level * getFactor('autocall')),
    couponLevels: terms.couponLevels.slice(first).map((level) => level * getFactor('coupon')),
    coupons: terms.coupons.slice(first),
    knockInLevel: terms.knockInLevel * getFactor('knockIn'),
  };
}

export function resolveAutocallable(product: Autocallable, context: ProductContext): Remainder {
  const { pastFixings, missedCoupons, barrierShift = 0 } = checkFields('product', product, describeAutocallable);
  if (pastFixings && missedCoupons !== undefined) {
    throw createInputError(TypeError, 'missedCoupons', 'cannot be given with pastFixings');
  }
  const terms = resolveSchedule(product, context);
  const { observations } = terms;
  const paymentLag = resolvePaymentLag(context, product, product.observations[observations.length - 1], 'observations');
  let index = missedCoupons === undefined ? 0 : countPastTimes(observations);
  if (observations.slice(0, index).some((time) => time + paymentLag >= 0)) {
    const reason = 'must be given in place of missedCoupons, since the payment of a past observation is still due';
    throw createInputError(TypeError, 'pastFixings', reason);
  }
  const { pastLevels } = splitSchedule(context, observations.slice(index), pastFixings, '; or give missedCoupons');
  const cashFlows: CashFlow[] = [];
  let { missedAmount } = terms;
  for (const level of pastLevels) {
    const outcome = observeAutocallable(terms, index, level, missedAmount);
    cashFlows.push(...fixPayment(observations[index] + paymentLag, outcome.amount).cashFlows);
    if (outcome.isCalled || ++index === observations.length) return { cashFlows };
    missedAmount = outcome.missedAmount;
  }
  return { cashFlows, terms: { ...selectFuture(terms, index, barrierShift), missedAmount, paymentLag } };
}
