import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import table from '../../../../../reference/hull-white-bermudan.json' with { type: 'json' };
import {
  hullWhiteBermudanPrice,
  hullWhiteBermudanPrices,
  hullWhiteBondPrice,
  hullWhiteCapPrice,
  hullWhiteSwaptionEngine,
  hullWhiteSwaptionPrice,
  zeroRateCurve,
} from '../../index.ts';

const curve = zeroRateCurve(table.zeroRates);
const createRange = (min, max) => fc.double({ min, max, noNaN: true });
const sigmas = fc.array(fc.oneof(fc.constant(0), createRange(0.001, 0.02)), { minLength: 3, maxLength: 3 });
const models = fc.record({
  kappa: createRange(-0.03, 2),
  sigma: sigmas.map((values) => ({ times: [1, 3, 6], values })),
  curve: fc.constant(curve),
});
const swaptions = fc.record(
  {
    type: fc.constantFrom('payer', 'receiver'),
    expiry: createRange(0, 5),
    tenor: fc.integer({ min: 1, max: 8 }),
    strike: createRange(-0.01, 0.08),
  },
  { noNullPrototype: true },
);

test.each(table.rows)(
  "a $type from $expiry years into $tenor matches QuantLib's",
  ({ kappa, sigma, price, ...terms }) => {
    expect(Math.abs(hullWhiteBermudanPrice({ kappa, sigma, curve }, terms) - price)).toBeLessThan(6e-7);
  },
);

test("with one exercise date it is Jamshidian's European", () => {
  fc.assert(
    fc.property(models, swaptions, (model, terms) => {
      const bermudan = hullWhiteBermudanPrice(model, { ...terms, exerciseInterval: terms.tenor });
      expect(bermudan).toBeCloseTo(hullWhiteSwaptionPrice(model, terms), 8);
    }),
  );
});

test('it lies between the dearest co-terminal European and the cap or floor', () => {
  fc.assert(
    fc.property(models, swaptions, (model, terms) => {
      const { type, expiry, tenor, strike } = terms;
      const europeans = Array.from({ length: tenor }, (_, year) =>
        hullWhiteSwaptionPrice(model, { ...terms, expiry: expiry + year, tenor: tenor - year }),
      );
      const cap = {
        type: type === 'payer' ? 'cap' : 'floor',
        start: expiry,
        maturity: expiry + tenor,
        strike,
        frequency: 1,
      };
      const bermudan = hullWhiteBermudanPrice(model, terms);
      // A step of σ = 0 leaves a kink in the continuation value, which the grid smooths.
      expect(bermudan).toBeGreaterThan(Math.max(...europeans) - 2e-5);
      expect(bermudan).toBeLessThan(hullWhiteCapPrice(model, cap) + 2e-5);
    }),
  );
});

test('a piecewise σ with θ given discounts as the integral of its variance says', () => {
  const [kappa, maturity, stepCount] = [0.2, 8, 8000];
  let variance = 0;
  for (let step = 0; step < stepCount; step++) {
    const time = ((step + 0.5) * maturity) / stepCount;
    variance +=
      (((time < 3 ? 0.02 : 0.005) * -Math.expm1(-kappa * (maturity - time))) / kappa) ** 2 * (maturity / stepCount);
  }
  const model = { kappa, sigma: { times: [3, 4], values: [0.02, 0.005] }, shortRate: 0.03, theta: 0.03 };
  expect(hullWhiteBondPrice(model, { maturity })).toBeCloseTo(Math.exp(-0.03 * maturity + variance / 2), 9);
});

test("the piecewise engine's Jacobian matches finite differences", async () => {
  const engine = hullWhiteSwaptionEngine({ curve, volType: 'normal', sigmaTimes: [1, 3, 5] });
  const prepared = engine.prepare({ expiry: [0.5, 1, 2, 7], tenor: 5 });
  const evaluateCopy = async (vector) => structuredClone(await prepared.evaluate(Float64Array.from(vector)));
  const vector = [0.05, 0.012, 0.008, 0.01];
  const { jacobian } = await evaluateCopy(vector);
  for (const index of vector.keys()) {
    const [up, down] = [
      await evaluateCopy(vector.with(index, vector[index] + 1e-6)),
      await evaluateCopy(vector.with(index, vector[index] - 1e-6)),
    ];
    for (let row = 0; row < 4; row++) {
      expect(jacobian[4 * index + row]).toBeCloseTo((up.values[row] - down.values[row]) / 2e-6, 6);
    }
  }
});

test('terms that would change the price are refused', () => {
  const [model, terms] = [
    { kappa: 0.03, sigma: 0.01, curve },
    { type: 'payer', expiry: 1, tenor: 5 },
  ];
  expect(() => hullWhiteBermudanPrice(model, { ...terms, exerciseDates: [1, 2] })).toThrow('exerciseDates');
  expect(() => hullWhiteBermudanPrices(model, { ...terms, exerciseInterval: [1, 0.5] })).toThrow(
    /exerciseInterval.*contract 1/,
  );
  expect(() => hullWhiteBermudanPrice({ ...model, sigma: 0.9 }, { ...terms, tenor: 30 })).toThrow('log deviation');
});
