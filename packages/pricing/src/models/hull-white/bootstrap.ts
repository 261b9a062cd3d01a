import { checkKeys, createInputError } from '@surr/kernel';
import { checkKnots } from '../../core/steps.ts';
import { createFlatForwardCurve, type DiscountCurve, decimalRate } from './curve.ts';
import { createFixedLeg } from './swap.ts';

const MAX_NEWTON_STEP_COUNT = 50;

export interface ParSwapRates {
  /** The lengths of swaps that start today, in years. */
  readonly tenors: ArrayLike<number>;
  /** Simple rates on actual/365. Multiply an actual/360 quote by 365 / 360. */
  readonly rates: ArrayLike<number>;
  /** Fixed payments a year: 1 by default. */
  readonly frequency?: number;
}

/** The curve with flat forwards between the tenors on which each swap is worth nothing. */
export function parSwapCurve(parRates: ParSwapRates): DiscountCurve {
  checkKeys('parRates', parRates, ['tenors', 'rates', 'frequency']);
  const { tenors, rates, frequency = 1 } = parRates;
  const quotes = checkKnots('tenors', 'rates', { times: tenors, values: rates }, decimalRate);
  const [times, yields] = [[0], [0]];
  quotes.times.forEach((tenor, i) => {
    const rate = quotes.values[i];
    const leg = createFixedLeg(tenor, frequency);
    times.push(tenor);
    yields.push(yields[i]);
    // Newton's method on the newest yield, until the fixed leg and the notional are worth par.
    for (let step = 0; step < MAX_NEWTON_STEP_COUNT; step++) {
      const partialCurve = createFlatForwardCurve(times, yields);
      let [residual, slope] = [-1, 0];
      leg.times.forEach((time, k) => {
        const value = (rate * leg.accruals[k] + Number(time === tenor)) * partialCurve.discount(time);
        residual += value;
        slope += (value * Math.max(time - times[i], 0)) / (tenor - times[i]);
      });
      yields[i + 1] += residual / slope;
      if (Math.abs(residual / slope) < 1e-10) return;
    }
    throw createInputError(
      RangeError,
      'rates',
      `must leave a positive discount factor after the rates before it, got ${rate}`,
      i,
    );
  });
  return createFlatForwardCurve(times, yields);
}
