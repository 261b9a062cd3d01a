import { checkFields } from '@surr/kernel';
import {
  describeOptionFields,
  fixPayment,
  getSign,
  type OptionFields,
  type ProductContext,
  type Remainder,
} from './fields.ts';
import { resolvePaymentLag, resolveTime, splitSchedule } from './schedule.ts';
import type { EuropeanTerms } from './terms.ts';

/** Pays the spot against the strike at `expiry`. */
export interface European extends OptionFields {
  readonly kind: 'european';
}

export type OptionTerms = Omit<EuropeanTerms, 'kind'> & { readonly paymentLag: number };

export function resolveOptionTerms(option: OptionFields, context: ProductContext): OptionTerms {
  return {
    sign: getSign(option.type),
    strike: option.strike,
    expiry: resolveTime(context, option.expiry, 'expiry'),
    paymentLag: resolvePaymentLag(context, option, option.expiry, 'expiry'),
  };
}

/** The spot at the expiry, if that is not in the future. */
export function getFinalLevel(option: OptionFields, expiry: number, context: ProductContext): number | undefined {
  return splitSchedule(context, [expiry], option.pastFixings).pastLevels[0];
}

/** The option itself, or its payoff once `finalLevel` is known. */
export function getEuropeanRemainder(option: OptionTerms, finalLevel: number | undefined): Remainder {
  const { sign, strike, expiry, paymentLag } = option;
  if (finalLevel === undefined) return { cashFlows: [], terms: { kind: 'european', sign, strike, expiry, paymentLag } };
  return fixPayment(expiry + paymentLag, Math.max(sign * (finalLevel - strike), 0));
}

export function resolveEuropean(product: European, context: ProductContext): Remainder {
  const option = resolveOptionTerms(checkFields('product', product, describeOptionFields), context);
  return getEuropeanRemainder(option, getFinalLevel(product, option.expiry, context));
}
