import { checkChoice, createInputError, formatValue } from '@surr/kernel';
import { type American, resolveAmerican } from './american.ts';
import { type Asian, resolveAsian } from './asian.ts';
import { type Autocallable, resolveAutocallable } from './autocallable.ts';
import { type Barrier, resolveBarrier } from './barrier.ts';
import { type Cliquet, resolveCliquet } from './cliquet.ts';
import { type CustomProduct, resolveCustomProduct } from './custom.ts';
import { type Digital, resolveDigital } from './digital.ts';
import { type European, resolveEuropean } from './european.ts';
import type { ProductContext, Remainder } from './fields.ts';
import { type ForwardStart, resolveForwardStart } from './forward-start.ts';
import { resolveVarianceSwap, type VarianceSwap } from './variance-swap.ts';

/** A trade on one spot. It names no model, and unless it is `custom` it is plain data that survives JSON. */
export type Product =
  | European
  | American
  | Digital
  | Barrier
  | Asian
  | ForwardStart
  | Cliquet
  | Autocallable
  | VarianceSwap
  | CustomProduct;

export type ProductKind = Product['kind'];

/** Each checks its product's fields. */
const RESOLVERS: Record<ProductKind, (product: never, context: ProductContext) => Remainder> = {
  european: resolveEuropean,
  american: resolveAmerican,
  digital: resolveDigital,
  barrier: resolveBarrier,
  asian: resolveAsian,
  forwardStart: resolveForwardStart,
  cliquet: resolveCliquet,
  autocallable: resolveAutocallable,
  varianceSwap: resolveVarianceSwap,
  custom: resolveCustomProduct,
};

/** What remains of one unit of `product` today. Throws an `InputError` that names the field at fault. */
export function resolveProduct(product: Product, context: ProductContext): Remainder {
  if (typeof product !== 'object' || product === null || Array.isArray(product)) {
    throw createInputError(TypeError, 'product', `must be an object, got ${formatValue(product)}`);
  }
  const kind = checkChoice('kind', product.kind, Object.keys(RESOLVERS) as ProductKind[]);
  return RESOLVERS[kind](product as never, context);
}
