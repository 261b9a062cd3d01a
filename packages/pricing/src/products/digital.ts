import { checkFields } from '@surr/kernel';
import { getFinalLevel, resolveOptionTerms } from './european.ts';
import { describeOptionFields, fixPayment, type OptionFields, type ProductContext, type Remainder } from './fields.ts';

/** Pays the notional if the spot at `expiry` is over the strike, for a call, or under it, for a put. */
export interface Digital extends OptionFields {
  readonly kind: 'digital';
}

export function resolveDigital(product: Digital, context: ProductContext): Remainder {
  const option = resolveOptionTerms(checkFields('product', product, describeOptionFields), context);
  const { sign, strike, expiry, paymentLag } = option;
  // The spot is positive, so a strike of 0 fixes the payoff.
  const finalLevel = getFinalLevel(product, expiry, context) ?? (strike === 0 ? context.spot : undefined);
  if (finalLevel === undefined) return { cashFlows: [], terms: { kind: 'digital', ...option } };
  return fixPayment(expiry + paymentLag, sign * (finalLevel - strike) > 0 ? 1 : 0);
}
