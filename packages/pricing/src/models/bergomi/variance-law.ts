import { getStepValue } from '../../core/steps.ts';
import type { VarianceLaw } from '../../core/variance-law.ts';
import { createWindowRule, projectLoadings } from '../../methods/vix/gaussian-window.ts';
import { checkForwardVariance, type ForwardVariance } from './forward-variance.ts';

/**
 * The law of a mean of lognormal forward variances. `getLoadings` gives the logarithm of the one that is `lag` years after
 * the expiry, in terms of independent normals. Beyond two of them, each variance is replaced by its conditional mean.
 */
export function createLognormalLaw(
  forwardVariance: ForwardVariance,
  expiry: number,
  window: number,
  getLoadings: (lag: number) => number[],
): VarianceLaw {
  const curve = checkForwardVariance(forwardVariance);
  const { lags, weights } = createWindowRule(expiry, window, curve.times);
  const means = lags.map((lag, i) => weights[i] * getStepValue(curve, expiry + lag));
  const loadings = lags.map(getLoadings);
  const [first, second] = projectLoadings(loadings, means);
  // Entry point * lags.length + i is term i where the second factor is 0.
  let terms: Float64Array | undefined;
  let variances: Float64Array | undefined;
  const growths = new Float64Array(lags.length);
  return {
    factorCount: loadings[0].length > 1 ? 2 : 1,
    getVariances(points, secondFactor) {
      terms ??= tabulateTerms(means, first, points);
      variances ??= new Float64Array(points.length);
      for (let i = 0; i < growths.length; i++) growths[i] = Math.exp(second[i] * (secondFactor - second[i] / 2));
      for (let point = 0, entry = 0; point < points.length; point++) {
        let sum = 0;
        for (let i = 0; i < growths.length; i++) sum += growths[i] * terms[entry++];
        variances[point] = sum;
      }
      return variances;
    },
  };
}

/** A term grows by a fixed ratio from point to point. */
function tabulateTerms(means: readonly number[], loadings: readonly number[], points: Float64Array): Float64Array {
  const terms = new Float64Array(means.length * points.length);
  for (const [i, loading] of loadings.entries()) {
    const ratio = Math.exp(loading * (points[1] - points[0]));
    let term = means[i] * Math.exp(loading * (points[0] - loading / 2));
    for (let entry = i; entry < terms.length; entry += means.length, term *= ratio) terms[entry] = term;
  }
  return terms;
}
