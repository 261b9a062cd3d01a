import type { VarianceLaw } from '../../core/variance-law.ts';
import { createGaussLegendreRule, type QuadratureRule } from '../../methods/quadrature/gauss-legendre.ts';
import { createLognormalLaw } from '../bergomi/variance-law.ts';
import type { RoughBergomiParams } from './params.ts';

const NODE_COUNT = 20;
/** As a fraction of the window: under the shortest lag, below which the kernel is smooth. */
const AGE_OFFSET = 1e-3;
let ageRule: QuadratureRule | undefined;

/** ln ξ(T + lag) loads on the Brownian increment of each age s by η √(2H) (s + lag)^(H - 1/2). The ages are spaced in ln(s). */
export function createRoughVarianceLaw(params: RoughBergomiParams, expiry: number, window: number): VarianceLaw {
  const { eta, hurst, forwardVariance } = params;
  ageRule ??= createGaussLegendreRule(NODE_COUNT);
  const { nodes, weights } = ageRule;
  const offset = AGE_OFFSET * window;
  const logRange = Math.log1p(expiry / offset);
  const ages = nodes.map((node) => offset * Math.expm1(node * logRange));
  const scales = ages.map((age, k) => eta * Math.sqrt(2 * hurst * weights[k] * logRange * (age + offset)));
  return createLognormalLaw(forwardVariance, expiry, window, (lag) =>
    ages.map((age, k) => scales[k] * (age + lag) ** (hurst - 0.5)),
  );
}
