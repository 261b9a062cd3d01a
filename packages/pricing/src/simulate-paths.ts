import type { ModelSource } from './catalog.ts';
import { getForward } from './market/market.ts';
import { type PathBatch, type PathOptions, streamPaths } from './methods/monte-carlo/paths.ts';
import { type PricingContext, resolveContext } from './pricing-context.ts';

/** Risk-neutral paths of the spot and its variance at `times`, in batches. Memory does not grow with `pathCount`. */
export function simulatePaths<Source extends ModelSource>(
  context: PricingContext<Source>,
  options: PathOptions,
): AsyncGenerator<PathBatch, void> {
  const { model, params, market } = resolveContext(context);
  return streamPaths(model, params, (time) => getForward(market, time), options);
}
