// Given X and Y at the expiry, a later Z is its conditional mean m plus an independent normal. So each forward variance
// is a polynomial of degree 10 in m, and their mean is a polynomial in two normals.
import { evaluateHorner, positive } from '@surr/kernel';
import { integrateDecay } from '../../core/decay.ts';
import { checkSteps, getStepValue } from '../../core/steps.ts';
import type { VarianceLaw } from '../../core/variance-law.ts';
import { createWindowRule, factorCovariance, projectLoadings } from '../../methods/vix/gaussian-window.ts';
import { checkForwardVariance } from '../bergomi/forward-variance.ts';
import type { QuinticParams } from './params.ts';
import {
  getMixVariance,
  getSmoothedCoefficient,
  SQUARE_DEGREE,
  scalePolynomial,
  squarePolynomial,
} from './polynomial.ts';

const SIZE = SQUARE_DEGREE + 1;

export function createQuinticVarianceLaw(params: QuinticParams, expiry: number, window: number): VarianceLaw {
  const { kappa1, kappa2, theta, alpha } = params;
  const [curve, scale] = [
    checkForwardVariance(params.forwardVariance),
    checkSteps('scale', params.scale ?? 1, positive),
  ];
  const { lags, weights } = createWindowRule(expiry, window, [...curve.times, ...scale.times]);
  const means = lags.map((lag, i) => weights[i] * getStepValue(curve, expiry + lag));
  const [x, y] = factorCovariance(
    integrateDecay(2 * kappa1, expiry),
    integrateDecay(kappa1 + kappa2, expiry),
    integrateDecay(2 * kappa2, expiry),
  );
  const loadings = lags.map((lag) => {
    const [xWeight, yWeight] = [theta * Math.exp(-kappa1 * lag), (1 - theta) * Math.exp(-kappa2 * lag)];
    return [xWeight * x[0] + yWeight * y[0], yWeight * y[1]];
  });
  // The lags whose Z is best known at the expiry move the index most.
  const influences = loadings.map(
    ([a, b], i) => means[i] * ((a * a + b * b) / getMixVariance(params, expiry + lags[i])) ** 2,
  );
  const [first, second] = projectLoadings(loadings, influences);

  // Entry i * SIZE + j is the coefficient of z₁^i z₂^j.
  const coefficients = new Float64Array(SIZE * SIZE);
  const squares = Array.from(scale.values, (value) => squarePolynomial(scalePolynomial(alpha, value)));
  const expansion = new Float64Array(SIZE + 1);
  for (const [node, lag] of lags.entries()) {
    const square = getStepValue({ times: scale.times, values: squares }, expiry + lag);
    const weight = means[node] / getSmoothedCoefficient(square, getMixVariance(params, expiry + lag), 0);
    const laterVariance = getMixVariance(params, lag);
    // The coefficients of m^power by the power of z₁, as a row of Pascal's triangle.
    expansion.fill(0)[0] = 1;
    for (let power = 0; power < SIZE; power++) {
      const coefficient = weight * getSmoothedCoefficient(square, laterVariance, power);
      for (let i = power; i >= 0; i--) {
        coefficients[i * SIZE + power - i] += coefficient * expansion[i];
        expansion[i + 1] += first[node] * expansion[i];
        expansion[i] *= second[node];
      }
    }
  }
  const line = new Float64Array(SIZE);
  let variances: Float64Array | undefined;
  return {
    factorCount: 2,
    getVariances(points, secondFactor) {
      for (let i = 0; i < SIZE; i++) line[i] = evaluateHorner(secondFactor, coefficients, i * SIZE, SQUARE_DEGREE - i);
      variances ??= new Float64Array(points.length);
      for (let point = 0; point < points.length; point++)
        variances[point] = evaluateHorner(points[point], line, 0, SQUARE_DEGREE);
      return variances;
    },
  };
}
