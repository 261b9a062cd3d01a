import { checkFields } from '@surr/kernel';
import { getEuropeanRemainder, getFinalLevel, resolveOptionTerms } from './european.ts';
import { describeOptionFields, type OptionFields, type ProductContext, type Remainder } from './fields.ts';

/** Pays the spot against the strike at a time up to `expiry` that the holder chooses. */
export interface American extends OptionFields {
  readonly kind: 'american';
}

export function resolveAmerican(product: American, context: ProductContext): Remainder {
  const option = resolveOptionTerms(checkFields('product', product, describeOptionFields), context);
  const finalLevel = getFinalLevel(product, option.expiry, context);
  if (finalLevel !== undefined) return getEuropeanRemainder(option, finalLevel);
  return { cashFlows: [], terms: { kind: 'american', ...option } };
}
