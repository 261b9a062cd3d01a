import { checkFields, createInputError, type FieldSchemas, requireChoice, requireFunction } from '@surr/kernel';
import {
  describeProductFields,
  fixPayment,
  type ProductContext,
  type ProductFields,
  type Remainder,
  requireTimes,
  type Time,
} from './fields.ts';
import { resolvePaymentLag, resolveTimes, splitSchedule } from './schedule.ts';

/** Your own payoff. It runs as JavaScript on the paths of Monte Carlo, and cannot be saved as JSON. */
export interface CustomProduct extends ProductFields {
  readonly kind: 'custom';
  /** The increasing times at which the spot is observed. */
  readonly observations: readonly Time[];
  /** Whether it pays in the units of the `spot`, as an option does, or in shares of the `notional`. `tolerance` is a share of that. */
  readonly unit: 'spot' | 'notional';
  /**
   * The amount that is fixed at the last observation, or an amount for each observation. `spots` has the spot at each, past
   * fixings included, and is reused between calls.
   */
  getPayoff(spots: Float64Array): number | ArrayLike<number>;
}

function describeCustomProduct(): FieldSchemas<CustomProduct> {
  const unit = requireChoice(['spot', 'notional']);
  return { ...describeProductFields(), observations: requireTimes(), unit, getPayoff: requireFunction() };
}

/** The first `pastCount` amounts. They cannot depend on later spots, so any path gives them. */
function listPastAmounts(product: CustomProduct, spots: Float64Array, pastCount: number): number[] {
  if (pastCount === 0) return [];
  const payoff = product.getPayoff(spots.slice());
  const amounts = typeof payoff === 'number' ? Array.from(spots, () => 0).with(-1, payoff) : Array.from(payoff ?? []);
  const pastAmounts = amounts.slice(0, pastCount);
  if (amounts.length === spots.length && pastAmounts.every(Number.isFinite)) return pastAmounts;
  const reason = `must return a finite number, or one for each of the ${spots.length} observations, got ${payoff}`;
  throw createInputError(RangeError, 'getPayoff', reason);
}

export function resolveCustomProduct(product: CustomProduct, context: ProductContext): Remainder {
  const { observations, unit, pastFixings } = checkFields('product', product, describeCustomProduct);
  const times = resolveTimes(context, observations, 'observations');
  const paymentLag = resolvePaymentLag(context, product, observations[times.length - 1], 'observations');
  const { pastLevels, futureTimes } = splitSchedule(context, times, pastFixings);
  const pastCount = pastLevels.length;
  const spots = Float64Array.from(times, (_, i) => pastLevels[i] ?? context.spot);
  const cashFlows = listPastAmounts(product, spots, pastCount).flatMap(
    (amount, i) => fixPayment(times[i] + paymentLag, amount).cashFlows,
  );
  if (futureTimes.length === 0) return { cashFlows };
  const getSeasonedPayoff = (futureSpots: Float64Array): number | ArrayLike<number> => {
    spots.set(pastLevels);
    spots.set(futureSpots, pastCount);
    const payoff = product.getPayoff(spots);
    return typeof payoff === 'number' ? payoff : Array.prototype.slice.call(payoff, pastCount);
  };
  const getPayoff = pastCount === 0 ? product.getPayoff.bind(product) : getSeasonedPayoff;
  const errorScale = unit === 'spot' ? context.spot : 1;
  return { cashFlows, terms: { kind: 'custom', observations: futureTimes, paymentLag, errorScale, getPayoff } };
}
