// An American option is its European, plus the premium of early exercise. With g(t) the discounted payoff before its floor
// at 0, which is linear in the spot, exercise at t gains g(t) - E[g(T)], and gives up the opposite option, max(-g(T), 0).
// The first is known at t and the second is rarely paid, so the premium has far less noise than the price.

import type { Market } from '../../market/market.ts';
import { getEscrowedSpot, listExDates, type Timeline } from '../../market/timeline.ts';
import type { AmericanTerms } from '../../products/terms.ts';

export type Option = AmericanTerms & { readonly paymentLag: number };

/** A discounted payoff before its floor: `slope` X + `intercept`, where X is the spot over its forward. */
export interface LinearPayoff {
  readonly slope: number;
  readonly intercept: number;
}

export interface ExerciseDates {
  /** From 0 to the expiry. */
  readonly times: readonly number[];
  /** Whether each is also among the dates of the coarse option, which has half as many. */
  readonly isCoarse: readonly boolean[];
}

const [MIN_DATE_COUNT, MAX_DATE_COUNT] = [32, 128];
/** Rate x expiry up to which the least count suffices. */
const BASE_INTEREST = 0.05;

/** Every ex-date is a date, since a call is exercised just before one and a put just after. */
export function listExerciseDates({ expiry }: Option, market: Market, timeline: Timeline): ExerciseDates {
  const [interest, carry] = [-Math.log(timeline.getDiscount(expiry)), Math.log(timeline.getGrowth(expiry))];
  const scale = Math.sqrt(Math.max(Math.abs(interest), Math.abs(interest - carry), BASE_INTEREST) / BASE_INTEREST);
  const dateCount = Math.min(MIN_DATE_COUNT * scale, MAX_DATE_COUNT);
  const times = [0];
  for (const end of new Set([...listExDates(market, expiry), expiry])) {
    const start = times[times.length - 1];
    const count = 2 * Math.ceil((0.5 * dateCount * (end - start)) / expiry);
    for (let k = 1; k < count; k++) times.push(start + ((end - start) * k) / count);
    times.push(end);
  }
  return { times, isCoarse: times.map((_, k) => k % 2 === 0) };
}

/** The payoff of exercise at each date, on the better side of any ex-date, and last that of the European. */
export function listPayoffs(option: Option, { times }: ExerciseDates, timeline: Timeline): LinearPayoff[] {
  const { sign, strike, expiry, paymentLag } = option;
  const getPayoff = (time: number, paidBy: number): LinearPayoff => {
    const { scale, offset } = getEscrowedSpot(timeline, expiry, time, paidBy);
    const unit = sign * timeline.getDiscount(time + paymentLag);
    return { slope: unit * scale, intercept: unit * (offset - strike) };
  };
  const payoffs = times.map((time, k) =>
    getPayoff(Math.max(time, timeline.start), sign > 0 ? (times[k - 1] ?? 0) : time),
  );
  return [...payoffs, getPayoff(expiry, expiry)];
}
