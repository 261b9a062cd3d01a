// A cubic B-spline through samples of a function along one input. The spline is monotone or convex if its control polygon
// is, which turns a property of the whole line into inequalities between a few dozen numbers.
import { createBox, type Range } from '@surr/data';

/** The spline errs by about (length of an interval)⁴ / 36 times the fourth derivative. */
export const INTERVAL_COUNT = 64;
export const SAMPLE_COUNT = INTERVAL_COUNT + 1;
export const CONTROL_COUNT = INTERVAL_COUNT + 3;
/** The samples that make one control value, and the control values that make one value of the spline. */
export const SUPPORT_SIZE = 4;

export interface LineSpline {
  /** Where the function is sampled, evenly on the range's scale. */
  readonly breakpoints: Float64Array;
  /** The abscissae of the control polygon. */
  readonly controlPositions: Float64Array;
  /** Control value j is `controlWeights[j]` times the samples from `firstSamples[j]`. This reproduces any cubic. */
  readonly firstSamples: readonly number[];
  readonly controlWeights: readonly (readonly number[])[];
  /** The first control value that affects `x`. */
  findFirstControl(x: number): number;
  /** The weights of the control values from `firstControl` in the derivative of this `order` at `x`. */
  computeBasis(firstControl: number, x: number, order: number): number[];
}

const PERMUTATIONS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];

/** A control value is the blossom, at its three inner knots, of the cubic through the samples at `nodes`. */
function computeBlossomWeights(nodes: readonly number[], knots: readonly number[]): number[] {
  return nodes.map((node, index) => {
    const others = nodes.toSpliced(index, 1);
    const terms = PERMUTATIONS.map((permutation) =>
      others.reduce((product, other, i) => (product * (knots[permutation[i]] - other)) / (node - other), 1),
    );
    return terms.reduce((sum, term) => sum + term) / terms.length;
  });
}

export function createLineSpline(range: Range): LineSpline {
  const unitPoints = Array.from({ length: SAMPLE_COUNT }, (_, index) => index / INTERVAL_COUNT);
  const breakpoints = createBox({ x: range }).fromUnit(unitPoints);
  const getKnot = (index: number): number => breakpoints[Math.min(Math.max(index, 0), INTERVAL_COUNT)];
  const innerKnots = Array.from({ length: CONTROL_COUNT }, (_, j) => [j - 2, j - 1, j].map(getKnot));
  const firstSamples = innerKnots.map((_, j) => Math.min(Math.max(j - 2, 0), SAMPLE_COUNT - SUPPORT_SIZE));
  return {
    breakpoints,
    controlPositions: Float64Array.from(innerKnots, ([a, b, c]) => (a + b + c) / 3),
    firstSamples,
    controlWeights: firstSamples.map((first, j) =>
      computeBlossomWeights(Array.from(breakpoints.subarray(first, first + SUPPORT_SIZE)), innerKnots[j]),
    ),
    findFirstControl: (x) =>
      Math.min(
        Math.max(
          breakpoints.findLastIndex((point) => point <= x),
          0,
        ),
        INTERVAL_COUNT - 1,
      ),
    // The Cox-de Boor recurrence, with its last `order` levels differentiated.
    computeBasis(firstControl, x, order) {
      const basis = [1, 0, 0, 0];
      for (let degree = 1; degree < SUPPORT_SIZE; degree++) {
        const isDifferentiated = degree + order >= SUPPORT_SIZE;
        for (let k = degree - 1; k >= 0; k--) {
          const [low, high] = [getKnot(firstControl + k + 1 - degree), getKnot(firstControl + k + 1)];
          const share = basis[k] / (high - low);
          basis[k + 1] += share * (isDifferentiated ? degree : x - low);
          basis[k] = share * (isDifferentiated ? -degree : high - x);
        }
      }
      return basis;
    },
  };
}
