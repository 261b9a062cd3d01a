import { createBox, sampleBox } from '@surr/data';
import { blackScholesGreeks, blackScholesPrice } from '@surr/pricing';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildSurrogate, decodeSurrogate } from '../../index.ts';
import { createShapedPredictor } from './shaped-predictor.ts';

const domain = { spot: [50, 200, 'log'], expiry: [0.1, 2], vol: [0.1, 0.6] } as const;
const fn = (point) => blackScholesPrice({ type: 'put', strike: 100, ...point });
const size = { rows: 2048, steps: 1500, hidden: [24, 24, 24] };
const box = createBox(domain);
const points = sampleBox(box, 600, { seed: 5 });
const columns = Object.fromEntries(box.names.map((name, i) => [name, points.filter((_, index) => index % 3 === i)]));
const countNegatives = (values) => values.filter((value) => value < 0).length;
const getRms = (values) => Math.hypot(...values) / Math.sqrt(values.length);

describe('a learned put', () => {
  let [plain, shaped] = [];
  beforeAll(async () => {
    plain = await buildSurrogate({ domain, fn, ...size, derivativeRows: 200 });
    const shape = { vol: 'increasing', spot: ['decreasing', 'convex'] } as const;
    shaped = await buildSurrogate({ domain, fn, ...size, bounds: [0, Infinity], shape });
  });

  test('has negative prices and gammas, unless it has bounds and a shape', () => {
    const [before, after] = [plain, shaped].map((surrogate) => surrogate.derivatives(columns));
    expect(Math.min(countNegatives(before.value), countNegatives(before.hessian.spot.spot))).toBeGreaterThan(10);
    expect(
      [after.value, after.gradient.spot.map((delta) => -delta), after.hessian.spot.spot].map(countNegatives),
    ).toEqual([0, 0, 0]);
    expect(shaped.error.rmse).toBeLessThan(1.2 * plain.error.rmse);
    expect(shaped.error.unconstrainedRmse).toBe(plain.error.rmse);
  });

  test('reports the properties that it does not guarantee', () => {
    const [vol, ...spot] = shaped.error.shape;
    expect(spot).toMatchObject(
      ['decreasing', 'convex'].map((property) => ({ property, isGuaranteed: true, violationShare: 0 })),
    );
    expect(vol).toMatchObject({ input: 'vol', isGuaranteed: false });
    expect(vol.violationShare).toBeCloseTo(countNegatives(shaped.derivatives(columns).gradient.vol) / 600, 1);
    expect(shaped.warningDetails).toMatchObject([{ code: 'shapeViolated', value: vol.violationShare }]);
  });

  test('has the derivatives of its own values', () => {
    const point = { spot: 93, expiry: 0.8, vol: 0.3 };
    const { gradient, hessian } = shaped.derivatives(point);
    for (const [name, value] of Object.entries(point)) {
      const [up, down] = [1.002, 0.998].map((factor) => shaped.derivatives({ ...point, [name]: factor * value }));
      expect((up.value - down.value) / (0.004 * value * gradient[name])).toBeCloseTo(1, 2);
      for (const other of box.names) {
        expect((up.gradient[other] - down.gradient[other]) / (0.004 * value * hessian[name][other])).toBeCloseTo(1, 1);
      }
    }
  });

  test('gives the same derivatives for a batch as for each of its points, also from its file', () => {
    for (const surrogate of [plain, shaped]) {
      const batch = decodeSurrogate(surrogate.encode()).derivatives(columns);
      for (const row of [0, 17, 599]) {
        const { value, gradient, hessian } = surrogate.derivatives(box.named(points, row));
        expect([batch.value[row], batch.gradient.vol[row], batch.hessian.spot.expiry[row]]).toEqual([
          value,
          gradient.vol,
          hessian.spot.expiry,
        ]);
      }
    }
  });

  test('measures the errors that its derivatives have against the formula', () => {
    const { gradient, hessian } = plain.derivatives(columns);
    const greeks = Array.from({ length: 600 }, (_, row) =>
      blackScholesGreeks({ type: 'put', strike: 100, ...box.named(points, row) }),
    );
    const measured = plain.error.derivatives;
    expect(measured.rows).toBe(200);
    for (const [name, values, { rmse, magnitude }] of [
      ['delta', gradient.spot, measured.gradient.spot],
      ['vega', gradient.vol, measured.gradient.vol],
      ['gamma', hessian.spot.spot, measured.hessian.spot.spot],
      ['vanna', hessian.spot.vol, measured.hessian.vol.spot],
    ]) {
      expect(Math.abs(Math.log(rmse / getRms(greeks.map((row, i) => values[i] - row[name])))), name).toBeLessThan(0.5);
      expect(Math.abs(Math.log(magnitude / getRms(greeks.map((row) => row[name])))), name).toBeLessThan(0.2);
    }
  });
});

test('any function gets the shape, and a cubic that has it is unchanged', () => {
  const line = createBox({ x: [1, 9, 'log'] });
  const grid = line.fromUnit(Array.from({ length: 301 }, (_, index) => index / 300));
  const project = (getValue, signs, bounds = [-Infinity, Infinity]) =>
    createShapedPredictor((xs) => ({ values: xs.map(getValue) }), {
      box: line,
      outputCount: 1,
      shape: { input: 0, ...signs },
      bounds,
    })(grid, 0).values;
  const sign = fc.constantFrom(-1, 0, 1);
  fc.assert(
    fc.property(
      sign,
      sign,
      fc.integer({ min: 1, max: 400 }),
      fc.integer({ min: -9, max: 9 }),
      (slopeSign, curvatureSign, frequency, tilt) => {
        const values = project(
          (x) => Math.sin(0.1 * frequency * x) + 0.1 * tilt * Math.abs(x - 4),
          { slopeSign, curvatureSign },
          [-1.2, 2],
        );
        const slopes = values.subarray(1).map((value, i) => (value - values[i]) / (grid[i + 1] - grid[i]));
        expect(values.every((value) => value >= -1.2 && value <= 2)).toBe(true);
        expect(Math.min(...slopes.map((slope) => slopeSign * slope))).toBeGreaterThan(-1e-10);
        expect(Math.min(...slopes.subarray(1).map((slope, i) => curvatureSign * (slope - slopes[i])))).toBeGreaterThan(
          -1e-10,
        );
      },
    ),
  );
  for (const [i, value] of project((x) => x ** 3, { slopeSign: 1, curvatureSign: 1 }).entries())
    expect(value).toBeCloseTo(grid[i] ** 3, 8);
});

test('a shape that the function lacks is a warning, and under a constraint none is guaranteed', async () => {
  const options = {
    domain: { x: [0, 3] },
    fn: ({ x }) => Math.sin(x),
    rows: 256,
    steps: 300,
    shape: { x: 'increasing' },
  };
  expect((await buildSurrogate(options)).warningDetails).toMatchObject([{ code: 'shapeMismatch' }]);
  const constrained = await buildSurrogate({ ...options, constraint: ({ x }) => x < 2.5, bounds: [0.5, 2] });
  expect(constrained.error.shape).toMatchObject([{ isGuaranteed: false, violationShare: expect.closeTo(0.37, 1) }]);
  expect(constrained.derivatives({ x: 0.1 })).toEqual({ value: 0.5, gradient: { x: 0 }, hessian: { x: { x: 0 } } });
});

test.each([
  [{ bounds: [1, 0] }, 'bounds must be [low, high]'],
  [{ bounds: [Number.NaN, 1] }, 'bounds must be [low, high]'],
  [{ shape: { spto: 'convex' } }, 'did you mean spot'],
  [{ shape: { spot: 'positive' } }, 'shape.spot must be'],
  [{ shape: { spot: ['convex', 'concave'] } }, 'shape.spot cannot be both convex and concave'],
  [{ fn: undefined, table: { inputs: {}, outputs: [] }, derivativeRows: 8 }, 'derivativeRows needs a function'],
])('%j is refused', async (change, message) => {
  await expect(buildSurrogate({ domain, fn, ...change })).rejects.toThrow(message);
});
