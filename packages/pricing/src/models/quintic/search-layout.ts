// A fit searches for p in the orthonormal Hermite polynomials of Z over its deviation, with a mean of 1. Those
// coefficients are of one size and keep their meaning when the speeds move, which `alpha` does not.
import type { Layout, Parameter, SearchLayout, SearchPurpose } from '../../core/parameter-vector.ts';
import type { QuinticParams } from './params.ts';
import { DEGREE, getMixVariance, scalePolynomial } from './polynomial.ts';

/** In years: the time at which the deviation of Z is taken. */
const HORIZON = 0.25;

/** Row n has the coefficients of Heₙ, lowest first. Its norm is √n!. */
const HERMITE_POLYNOMIALS = [[1], [0, 1], [-1, 0, 1], [0, -3, 0, 1], [3, 0, -6, 0, 1], [0, 15, 0, -10, 0, 1]];
const FACTORIALS = [1, 1, 2, 6, 24, 120];

/** Each replaces fields of the entry of that name. A positive leading coefficient keeps the spot a martingale. */
const ENTRIES: Readonly<Record<string, Partial<Parameter>>> = {
  kappa2: { bounds: [0.01, 60] },
  theta: { bounds: [0, 2], start: [0.6, 1.4] },
  'alpha[0]': { name: 'hermite[0]', default: 1 },
  'alpha[1]': { name: 'hermite[1]', bounds: [0, 20], start: [0.2, 1.2] },
  'alpha[2]': { name: 'hermite[2]', bounds: [-20, 20], start: [-0.4, 0.4] },
  'alpha[3]': { name: 'hermite[3]', bounds: [-20, 20], start: [0, 0.8] },
  'alpha[4]': { name: 'hermite[4]', bounds: [-20, 20], start: [-0.4, 0.2] },
  'alpha[5]': { name: 'hermite[5]', bounds: [0.002, 20], start: [0.05, 0.4] },
};

/** A joint search's time grid resolves no faster factor. */
const JOINT_ENTRIES: typeof ENTRIES = { kappa1: { bounds: [1, 60] } };

/** The usual minima: a fast factor plus a slow one, and a difference of two, whose kernel falls faster than either. */
const STARTS: SearchLayout<unknown>['starts'] = [
  { kappa1: 30, kappa2: 0.3, theta: 0.8, rho: -0.9 },
  { kappa1: 10, kappa2: 2, theta: 1.5, rho: -0.85 },
];

export function createQuinticSearchLayout(
  layout: Layout<QuinticParams>,
  purpose: SearchPurpose,
): SearchLayout<QuinticParams> {
  const isJoint = purpose === 'joint';
  // One chain does not determine the scales, which then keep their default.
  const scales = isJoint ? layout.parameters.filter(({ name }) => name.startsWith('scale')) : [];
  // A common factor of the scales is redundant with the polynomial, so the middle one stays at 1.
  const freeScales = new Set(scales.toSpliced(scales.length >> 1, 1));
  return {
    parameters: layout.parameters.map((parameter) => ({
      ...parameter,
      ...ENTRIES[parameter.name],
      ...(isJoint && JOINT_ENTRIES[parameter.name]),
      ...(freeScales.has(parameter) && { default: undefined }),
    })),
    starts: STARTS,
    toParams(vector) {
      const params = layout.toParams(vector);
      const monomials = new Array<number>(DEGREE + 1).fill(0);
      for (const [degree, row] of HERMITE_POLYNOMIALS.entries()) {
        const weight = params.alpha[degree] / Math.sqrt(FACTORIALS[degree]);
        for (const [power, coefficient] of row.entries()) monomials[power] += weight * coefficient;
      }
      return { ...params, alpha: scalePolynomial(monomials, getMixVariance(params, HORIZON) ** -0.5) };
    },
    toVector(params) {
      const vector = layout.toVector(params);
      const [firstAlpha, firstScale] = ['alpha[0]', 'scale[0]'].map((name) =>
        layout.parameters.findIndex((parameter) => parameter.name === name),
      );
      const heldScale = isJoint ? vector[firstScale + (scales.length >> 1)] : 1;
      for (let i = 0; i < scales.length; i++) vector[firstScale + i] /= heldScale;
      const weights = scalePolynomial(params.alpha, heldScale * Math.sqrt(getMixVariance(params, HORIZON)));
      // Back substitution: each polynomial is monic.
      for (let degree = DEGREE; degree > 0; degree--) {
        for (let power = 0; power < degree; power++)
          weights[power] -= weights[degree] * HERMITE_POLYNOMIALS[degree][power];
      }
      for (const [degree, weight] of weights.entries())
        vector[firstAlpha + degree] = (weight * Math.sqrt(FACTORIALS[degree])) / (weights[0] || Number.EPSILON);
      return vector;
    },
  };
}
