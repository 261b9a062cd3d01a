import { expect, test } from 'vitest';
import { addComplex, getSquaredModulus, invertComplex, multiplyComplex, scaleComplex } from '../../core/complex.ts';
import { DIAGONAL_WEIGHT, EXPLICIT_WEIGHTS, STAGE_WEIGHTS } from './scheme.ts';

const ONE = { re: 1, im: 0 };

/** One step of y' = (explicit + implicit) y from y = 1. */
function computeGrowth(explicit, implicit) {
  const inverse = invertComplex(addComplex(ONE, scaleComplex(-DIAGONAL_WEIGHT, implicit)));
  const values = [ONE];
  for (const [stage, weights] of EXPLICIT_WEIGHTS.entries()) {
    const terms = values.map((value, k) => {
      const implicitWeight = STAGE_WEIGHTS[stage][k - 1] ?? 0;
      return multiplyComplex(
        addComplex(scaleComplex(weights[k], explicit), scaleComplex(implicitWeight, implicit)),
        value,
      );
    });
    values.push(multiplyComplex(terms.reduce(addComplex, ONE), inverse));
  }
  return values.at(-1);
}

test.each([
  [0, -1, 4],
  [-1, 0, 3],
  [-0.7, -0.4, 3],
  [0.5, -1.5, 3],
])('with an explicit rate of %f and an implicit one of %f, the order is %i', (explicit, implicit, order) => {
  const [coarse, fine] = [0.02, 0.01].map(
    (step) =>
      computeGrowth({ re: explicit * step, im: 0 }, { re: implicit * step, im: 0 }).re -
      Math.exp((explicit + implicit) * step),
  );
  expect(Math.log2(coarse / fine)).toBeCloseTo(order + 1, 0);
});

test.each([
  [0, 0, 1],
  [0.5, 0.5, 0.8],
  [0.99, 0.8, 0.8],
])('with correlations %f, %f and %f, a slow mode that decays by e^-1.5 in a step is stable', (rho12, rho1, rho2) => {
  const slow = 1.5;
  const rates = [0, ...Array.from({ length: 40 }, (_, i) => 0.02 * 1.5 ** i)];
  let maxGrowth = 0;
  for (const [fast, spot, sign] of rates.flatMap((a) => rates.flatMap((b) => [1, -1].map((sign) => [a, b, sign])))) {
    const explicit = { re: -slow - 2 * sign * rho12 * Math.sqrt(slow * fast), im: 2 * rho2 * Math.sqrt(slow * spot) };
    const implicit = { re: -fast - spot, im: 2 * sign * rho1 * Math.sqrt(fast * spot) };
    maxGrowth = Math.max(maxGrowth, Math.sqrt(getSquaredModulus(computeGrowth(explicit, implicit))));
  }
  expect(maxGrowth).toBeLessThan(1.05);
});
