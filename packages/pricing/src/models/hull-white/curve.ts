import { checkKeys, checkNumber, createInputError, formatValue, nonNegative, type Rule } from '@surr/kernel';
import { checkKnots } from '../../core/steps.ts';
import { getDiscount } from '../../market/market.ts';
import { getInstantaneousRate } from '../../market/rate-curve.ts';

/** Times are in years from today, and rates are continuously compounded. */
export interface DiscountCurve {
  discount(time: number): number;
  /** The instantaneous forward rate. */
  forwardRate(time: number): number;
}

/** Rejects rates in percent, where a decimal is expected. */
export const decimalRate: Rule = { text: 'a decimal between -1 and 1', accepts: (rate) => Math.abs(rate) < 1 };

export function checkCurve(curve: DiscountCurve): DiscountCurve {
  if (typeof curve?.discount === 'function') return curve;
  throw createInputError(
    TypeError,
    'curve',
    `must be a discount curve, such as zeroRateCurve(0.03), got ${formatValue(curve)}`,
  );
}

/** `yields[i]` is -ln(discount) at `times[i]`. Both start at 0. It is linear between them and past the last. */
export function createFlatForwardCurve(times: readonly number[], yields: readonly number[]): DiscountCurve {
  const curve = { times, integrals: yields };
  return {
    discount: (time) => getDiscount({ interestRate: curve }, time),
    forwardRate: (time) => getInstantaneousRate(curve, checkNumber('time', time, nonNegative)),
  };
}

export interface ZeroRates {
  /** The increasing maturities, in years. */
  readonly times: ArrayLike<number>;
  /** The continuously compounded zero rate at each maturity, as a decimal. */
  readonly rates: ArrayLike<number>;
}

/** A flat curve, or one through these zero rates with flat forwards between them and beyond the last. */
export function zeroRateCurve(zeroRates: number | ZeroRates): DiscountCurve {
  if (typeof zeroRates !== 'object' || zeroRates === null) {
    return createFlatForwardCurve([0, 1], [0, checkNumber('rate', zeroRates, decimalRate)]);
  }
  checkKeys('zeroRates', zeroRates, ['times', 'rates']);
  const knots = { times: zeroRates.times, values: zeroRates.rates };
  const { times, values } = checkKnots('times', 'rates', knots, decimalRate);
  return createFlatForwardCurve([0, ...times], [0, ...values.map((rate, i) => rate * times[i])]);
}
