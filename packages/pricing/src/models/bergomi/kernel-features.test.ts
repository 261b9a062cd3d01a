import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawNumber } from './arbitraries.test-support.ts';
import { CurveShape, countShapeFeatures } from './curve-shape.ts';
import { KERNEL_FEATURE_COUNT, KernelFeatures, RATE_OFFSET } from './kernel-features.ts';

const TIMES = [0.1, 0.25, 0.7, 1];
const COLUMN = countShapeFeatures();
const STRIDE = COLUMN + KERNEL_FEATURE_COUNT;
/** A rate, a loading and a correlation, and then the curve's values. */
const vectors = fc
  .tuple(drawNumber(2, 30), drawNumber(0.1, 2), drawNumber(0, 1), ...TIMES.map(() => drawNumber(0.01, 0.2)))
  .map((values) => Float64Array.from(values));
const createKernel = ([rate, loading, factorCorrelation]) => ({
  loadings: [1, loading],
  rates: [rate, 0.5],
  spotCorrelations: [-0.7, -0.4],
  factorCorrelation,
});

function computeRows(vector) {
  const shape = new CurveShape(1, TIMES);
  const rows = new Float64Array((1 + vector.length) * STRIDE);
  shape.writeFeatures(vector, 3, rows, 0, STRIDE);
  new KernelFeatures(shape, createKernel).writeFeatures(vector, 3, rows, COLUMN, STRIDE);
  return (row) => Array.from(rows.subarray(row * STRIDE + COLUMN, (row + 1) * STRIDE));
}

/** The features' definitions, by the midpoint rule. */
function integrateFeatures(vector, cellCount = 400) {
  const { loadings, spotCorrelations, factorCorrelation } = createKernel(vector);
  const rates = createKernel(vector).rates.map((rate) => rate + RATE_OFFSET);
  const times = Array.from({ length: cellCount }, (_, i) => (i + 0.5) / cellCount);
  const getMean = (values) => values.reduce((sum, value) => sum + value) / cellCount;
  const values = times.map((time) => vector[3 + TIMES.findIndex((end) => end > time)]);
  const squares = values.map((value) => value / getMean(values));
  const integrateFrom = (from, getValue) =>
    getMean(times.map((_, i) => (i < from ? 0 : getValue(i) / (i === from ? 2 : 1))));
  const [a, b] = rates.map((rate, f) =>
    times.map(
      (time, from) => loadings[f] * integrateFrom(from, (i) => squares[i] * Math.exp(-rate * (times[i] - time))),
    ),
  );
  const covariance = getMean(
    squares.map((square, i) => Math.sqrt(square) * (spotCorrelations[0] * a[i] + spotCorrelations[1] * b[i])),
  );
  const deviation = Math.sqrt(getMean(a.map((x, i) => x * x + b[i] ** 2 + 2 * factorCorrelation * x * b[i])));
  const getCovariance = (f, g, time) =>
    (loadings[f] * loadings[g] * -Math.expm1(-(rates[f] + rates[g]) * time)) / (rates[f] + rates[g]);
  const logVariances = times.map(
    (time) => getCovariance(0, 0, time) + getCovariance(1, 1, time) + 2 * factorCorrelation * getCovariance(0, 1, time),
  );
  return [
    covariance,
    deviation,
    Math.sqrt(getMean(squares.map((square, i) => square * logVariances[i]))),
    covariance / deviation,
  ];
}

test('the features equal their integrals by quadrature', () => {
  fc.assert(
    fc.property(vectors, (vector) => {
      expect(computeRows(vector)(0)).toEqual(integrateFeatures(vector).map((value) => expect.closeTo(value, 3)));
    }),
    { numRuns: 5 },
  );
});

test('the slopes equal central differences', () => {
  fc.assert(
    fc.property(vectors, (vector) => {
      for (const [j, value] of vector.entries()) {
        const [up, down] = [1e-6, -1e-6].map((step) => computeRows(vector.with(j, value + step))(0));
        expect(computeRows(vector)(1 + j)).toEqual(
          up.map((feature, k) => expect.closeTo((feature - down[k]) / 2e-6, 4)),
        );
      }
    }),
    { numRuns: 20 },
  );
});
