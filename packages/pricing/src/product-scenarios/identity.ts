// Plain data that tells one model in a market, or one product, from another.
import type { ModelContext } from '../market/bump.ts';
import type { Product } from '../products/product.ts';

const PROBE_PATH_COUNT = 64;
/** Fewer digits than runtimes agree on. */
const DIGIT_COUNT = 9;
/** In years. */
const PROBE_TIMES = [0.1, 1];

const roundProbe = (value: number): number => Number(value.toPrecision(DIGIT_COUNT));

/** A model's functions may hold what its parameters do not, as a local vol's hold its surface. Their variances stand for that. */
export function describeContext({ model, params, market }: ModelContext): object {
  const diffusion = model.createSpotDiffusion?.(params);
  const variances = diffusion && PROBE_TIMES.map((time) => roundProbe(diffusion.getTotalVariance(time)));
  return { model: model.name, params, market, variances };
}

/** Its fields but the `id`. A user's payoff is represented by its amounts on fixed paths around `spot`. */
export function describeProduct({ id: _id, ...product }: Product, spot: number): object {
  if (product.kind !== 'custom') return product;
  const amounts = Array.from({ length: PROBE_PATH_COUNT }, (_, path) => {
    const logRange = (0.7 * (path + 1)) / PROBE_PATH_COUNT;
    const spots = Float64Array.from(
      product.observations,
      (_, i) => spot * Math.exp(logRange * Math.sin((path + 1) ** 2 * (i + 1))),
    );
    const payoff = product.getPayoff(spots);
    return (typeof payoff === 'number' ? [payoff] : Array.from(payoff)).map(roundProbe);
  });
  return { ...product, getPayoff: amounts };
}
