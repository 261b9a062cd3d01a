import { loadSurrogate } from '@surr/models';
import { black76Price, black76Prices, evaluateEngine, hestonEngine, hestonVols } from '@surr/pricing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createModelSurface } from './model-surface.ts';
import { createPowerTail, evaluatePowerTail } from './power-tail.ts';
import { tabulateSurrogate } from './surrogate-table.ts';

const drawDouble = (min, max) => fc.double({ min, max, noNaN: true });
const heston = { v0: 0.03, kappa: 2, theta: 0.05, sigma: 0.7, rho: -0.7 };
const fittedExpiries = [0.1, 0.5, 1];

function getSmile(surface, expiry, logMoneyness) {
  return surface.getLocalSmiles(new Float64Array(logMoneyness.length).fill(expiry), Float64Array.from(logMoneyness));
}

/** Out-of-the-money prices must be convex in the strike, and fall away from the money. */
async function expectNoArbitrage(surface, expiry) {
  for (const [type, sign] of Object.entries({ put: -1, call: 1 })) {
    const logMoneyness = Array.from({ length: 400 }, (_, i) => sign * 0.2 * Math.sqrt(expiry) * Math.sinh(i / 90));
    const { vol } = await getSmile(surface, expiry, logMoneyness);
    expect(vol.every((value) => value > 0 && value < Infinity)).toBe(true);
    const strike = logMoneyness.map(Math.exp);
    const prices = black76Prices({ type, forward: 1, strike, expiry, vol });
    const slopes = prices.slice(1).map((price, i) => (prices[i] - price) / Math.abs(strike[i + 1] - strike[i]));
    expect(slopes.findIndex((slope, i) => slope < -1e-290 || slope > slopes[i - 1] + 1e-290)).toBe(-1);
  }
}

test("a tail's prices are a power of the strike, and its derivatives match differences", () => {
  fc.assert(
    fc.property(
      drawDouble(0.02, 1.5),
      drawDouble(1, 5),
      drawDouble(-0.05, 0.1),
      drawDouble(1.01, 3),
      (totalVol, depth, slope, ratio) => {
        const start = depth * totalVol;
        const tail = createPowerTail(start, totalVol, slope);
        expect(evaluatePowerTail(tail, start)).toMatchObject({
          value: expect.closeTo(totalVol, 11),
          slope: expect.closeTo(slope, 9),
        });
        const distance = ratio * start;
        const step = 1e-3 * totalVol;
        const [below, middle, above] = [-1, 0, 1].map((side) => evaluatePowerTail(tail, distance + side * step));
        const computePrice = (k, vol) =>
          black76Price({ type: 'call', forward: 1, strike: Math.exp(k), expiry: 1, vol });
        const logRatio = Math.log(computePrice(distance, middle.value) / computePrice(start, totalVol));
        expect(logRatio).toBeCloseTo(-tail.exponent * (distance - start), 7);
        expect(middle.slope).toBeCloseTo((above.value - below.value) / (2 * step), 6);
        expect(middle.curvature).toBeCloseTo((above.slope - below.slope) / (2 * step), 4);
      },
    ),
  );
});

test("Heston's surface matches its engine at any expiry, and has no arbitrage at any strike", async () => {
  const params = fc.record({
    v0: drawDouble(0.01, 0.2),
    kappa: drawDouble(0.5, 6),
    theta: drawDouble(0.02, 0.2),
    sigma: drawDouble(0.1, 1.5),
    rho: drawDouble(-0.9, 0.3),
  });
  await fc.assert(
    fc.asyncProperty(params, drawDouble(-9, 2), async (model, logExpiry) => {
      const expiry = Math.exp(logExpiry);
      const surface = createModelSurface(hestonEngine, model, fittedExpiries);
      const logMoneyness = [-3, -1, 0, 0.7, 2].map((deviation) => deviation * 0.2 * Math.sqrt(expiry));
      const { vol } = await getSmile(surface, expiry, logMoneyness);
      const { vols } = hestonVols(model, { expiry, moneyness: logMoneyness.map(Math.exp) });
      for (const [i, expected] of vols.entries()) expect(vol[i]).toBeCloseTo(expected, 5);
      await expectNoArbitrage(surface, expiry);
    }),
    { numRuns: 25 },
  );
});

test('the engine runs a bounded number of times, however many expiries are asked for', async () => {
  let callCount = 0;
  const prepare = (...args) => ++callCount && hestonEngine.prepare(...args);
  const surface = createModelSurface({ ...hestonEngine, prepare }, heston, fittedExpiries);
  const expiries = Float64Array.from({ length: 20_000 }, (_, i) => 0.1 + i / 20_000);
  const { vol } = await surface.getLocalSmiles(expiries, new Float64Array(20_000));
  expect(vol.every(Number.isFinite)).toBe(true);
  expect(callCount).toBeLessThan(100);
});

test('past the last expiry that an engine covers, the smile keeps its vol at each deviation', async () => {
  const prepare = (contracts) => {
    const prepared = hestonEngine.prepare(contracts);
    return { evaluate: (vector) => prepared.evaluate(contracts.expiry > 1 ? vector.map(() => -1) : vector, false) };
  };
  const surface = createModelSurface({ ...hestonEngine, prepare }, heston, fittedExpiries);
  const [last, beyond] = [await getSmile(surface, 1, [-0.1]), await getSmile(surface, 4, [-0.2])];
  expect(beyond.vol[0]).toBeCloseTo(last.vol[0], 10);
  expect(beyond.source).toEqual(['extrapolation']);
});

test('a surrogate, Monte Carlo and the tails join without arbitrage, and match their engines', async () => {
  const engine = await loadSurrogate('bergomi');
  const params = {
    omega: 4.5,
    kappa: 3.5,
    rho: -0.7,
    forwardVariance: { times: fittedExpiries, values: [0.02, 0.04, 0.03] },
  };
  const table = await tabulateSurrogate(engine, { params, expiries: fittedExpiries.map((years) => ({ years })) });
  const surface = createModelSurface(engine.reference, params, fittedExpiries, table);
  const [expiry, logMoneyness] = [0.13, [-0.1, 0, 0.05, -0.3, -5]];
  await expectNoArbitrage(surface, expiry);
  const { vol, source, stdError } = await getSmile(surface, expiry, logMoneyness);
  expect(source.slice(2)).toEqual(['bergomi surrogate', 'bergomi PDE', 'extrapolation']);
  const moneyness = logMoneyness.map(Math.exp);
  for (const [i, expected] of engine.vols(params, { expiry, moneyness: moneyness.slice(0, 3) }).entries()) {
    expect(vol[i]).toBeCloseTo(expected, 4);
  }
  const simulated = await evaluateEngine(engine.reference, params, { expiry, moneyness: moneyness[3] }, { seed: 9 });
  expect(stdError[3]).toBeLessThan(2e-4);
  expect(Math.abs(vol[3] - simulated.values[0])).toBeLessThan(2e-4);
});
