// The change in a product's price between models that share one time grid, on common random numbers.
import { createInputError } from '@surr/kernel';
import type { ModelDefinition } from '../core/model.ts';
import type { Estimate } from '../market/bump.ts';
import { simulateProducts } from '../methods/monte-carlo/products/simulate-products.ts';
import type { SimulationOptions } from '../methods/monte-carlo/products/types.ts';
import type { Product } from '../products/product.ts';
import { listObservationTimes } from '../products/terms.ts';
import { resolveListedProduct } from './price-products.ts';
import type { ProductSetting } from './types.ts';

export interface SimulatedProduct {
  /** To the last observation. 0 if nothing is uncertain. */
  readonly years: number;
  /** For the whole notional: the price under each of `others`, less that under `base`. The options are not checked. */
  simulateChanges(
    base: ModelDefinition,
    others: readonly ModelDefinition[],
    options: Pick<SimulationOptions, 'tolerance' | 'seed' | 'device' | 'signal' | 'onProgress'>,
  ): Promise<readonly Estimate[]>;
}

/** Checks `product`, and refuses an American option, which has no payoff on a path. */
export function prepareSimulatedProduct(setting: ProductSetting, product: Product): SimulatedProduct {
  const { terms } = resolveListedProduct(setting, product);
  if (terms?.kind === 'american') {
    throw createInputError(RangeError, 'kind', 'must be that of a product without early exercise, got "american"');
  }
  const { notional = 1 } = product;
  return {
    years: (terms && listObservationTimes(terms).at(-1)) ?? 0,
    async simulateChanges(base, others, options) {
      if (!terms) return others.map(() => ({ value: 0, stdError: 0 }));
      const scenarios = others.map((model) => ({ model }));
      const context = { model: base, params: setting.params, market: setting.market };
      const [{ scenarioChanges }] = await simulateProducts(context, [terms], { ...options, scenarios });
      return scenarioChanges.map(({ value, stdError }) => ({
        value: notional * value,
        stdError: Math.abs(notional) * stdError,
      }));
    },
  };
}
