import type { ModelSource } from './catalog.ts';
import { type PricingContext, resolveContext } from './pricing-context.ts';
import { type ProductPrices, priceProductsIn } from './product-pricing/price-products.ts';
import type { ProductOptions } from './product-pricing/types.ts';
import type { Product } from './products/product.ts';

/**
 * The present value of a product, or of each in a list, by the best method that the model's capabilities allow. The
 * products of a list that need a simulation share its paths.
 */
export async function priceProduct<Source extends ModelSource, const Products extends Product | readonly Product[]>(
  context: PricingContext<Source>,
  products: Products,
  options?: ProductOptions,
): Promise<ProductPrices<Products>> {
  return priceProductsIn(resolveContext(context), products, options);
}
