import {
  blackScholesGreeks,
  createEngine,
  evaluateEngine,
  getModel,
  getModelVols,
  hestonEngine,
  hestonGreeks,
} from '@surr/pricing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CONVENTIONS, calibrateChain, calibrateSurface, GREEK_NAMES, loadFit, valuePositions } from '../index.ts';
import { readSyntheticChain } from './chain.test-support.ts';
import { solveLocalVolPut } from './risk.test-support.ts';
import { createStateMover } from './surface/state-dynamics.ts';

const snapshot = await readSyntheticChain();
const surface = await calibrateSurface(snapshot);
const heston = await calibrateChain(snapshot, { engine: hestonEngine });
const book = { type: ['put', 'call', 'put'], strike: [4700, 5100, 4400], expiry: [0.15, 0.4, 0.9] };

function getBlackScholesTerms({ years, forward, discount }, spot, row) {
  const rate = -Math.log(discount[row]) / years[row];
  const dividend = rate - Math.log(forward[row] / spot) / years[row];
  return { type: book.type[row], strike: book.strike[row], expiry: years[row], spot, rate, dividend };
}

test("by default the Greeks are Black and Scholes's at the contract's vol", async () => {
  const valuation = await surface.value(book);
  expect(valuation.convention).toBe('stickyStrike');
  for (const [row, vol] of valuation.vol.entries()) {
    const { theta, ...expected } = blackScholesGreeks({ ...getBlackScholesTerms(valuation, surface.spot, row), vol });
    for (const [name, value] of Object.entries({ ...expected, calendarTheta: theta })) {
      expect(valuation[name][row] / value).toBeCloseTo(1, 9);
    }
  }
});

test('a spot shock keeps the vol of the strike, or that of the moneyness', async () => {
  const { vol } = await surface.value(book);
  expect((await surface.value(book, { spotShock: -0.1 })).vol).toEqual(vol);
  const scaled = { ...book, strike: book.strike.map((strike) => 0.9 * strike) };
  const shocked = await surface.value(scaled, { spotShock: -0.1, convention: 'stickyMoneyness' });
  expect([...shocked.vol]).toEqual([...vol].map((value) => expect.closeTo(value, 12)));
});

describe.each(Object.entries({ surface, heston }))('under the %s fit', (_, fit) => {
  test.each(CONVENTIONS)('delta, gamma and vanna are the derivatives of %s shocks', async (convention) => {
    const mixedBook = { ...book, exercise: ['european', 'european', 'american'] };
    // The second point has other shocks too, and is far from the fit's spot.
    for (const shocks of [{ spot: fit.spot }, { spot: 0.97 * fit.spot, skewShock: 0.01, rollDays: 3 }]) {
      const step = 1e-3 * fit.spot;
      const valueAt = (move, volShock = 0) =>
        fit.value(mixedBook, { ...shocks, spot: shocks.spot + move, volShock, convention });
      const [down, base, up, volUp] = await Promise.all([valueAt(-step), valueAt(0), valueAt(step), valueAt(0, 1e-4)]);
      expect(base.convention).toBe(convention);
      for (const row of [0, 1, 2]) {
        expect((up.price[row] - down.price[row]) / (2 * step)).toBeCloseTo(base.delta[row], 3);
        expect((up.price[row] - 2 * base.price[row] + down.price[row]) / step ** 2 / base.gamma[row]).toBeCloseTo(
          1,
          1.5,
        );
        expect((volUp.delta[row] - base.delta[row]) / (volUp.vol[row] - base.vol[row])).toBeCloseTo(
          base.vanna[row],
          1.5,
        );
      }
    }
  });
});

test("a surface's own dynamics match an independent solution with local vol fixed in the spot", async () => {
  for (const [strike, expiry] of [
    [4900, 0.02],
    [4500, 0.5],
  ]) {
    const getPrice = solveLocalVolPut(surface, strike, expiry);
    const options = { convention: 'model', spotShocks: [-0.05, 0.02] };
    const { today, scenarios } = await valuePositions(surface, { type: 'put', strike, expiry }, options);
    const step = 0.01 * surface.spot * Math.sqrt(expiry);
    const [down, base, up] = [-step, 0, step].map((move) => getPrice(surface.spot + move));
    expect(today.delta[0]).toBeCloseTo((up - down) / (2 * step), 2.5);
    expect(today.gamma[0] / ((up - 2 * base + down) / step ** 2)).toBeCloseTo(1, 1.5);
    for (const { spotShock, change } of scenarios) {
      expect(change / (getPrice(surface.spot * (1 + spotShock)) - base)).toBeCloseTo(1, 2);
    }
  }
});

test("Heston's own delta is the hedge of minimum variance", async () => {
  const { rho, sigma } = heston.params;
  const valuation = await heston.value(book, { convention: 'model' });
  for (const [row, delta] of valuation.delta.entries()) {
    const greeks = hestonGreeks(heston.params, getBlackScholesTerms(valuation, heston.spot, row));
    const varianceSlope = greeks.vega / (2 * Math.sqrt(heston.params.v0));
    expect(delta).toBeCloseTo(greeks.delta + (rho * sigma * varianceSlope) / heston.spot, 4);
  }
});

// As the expiry and the vol of vol go to 0, the vol at the money moves by H + 3/2 times the skew for each unit of
// ln(spot), where H is the Hurst exponent: 1/2 for a Markov model.
test.each([
  ['bergomi', { omega: 1, kappa: 2, rho: -0.7 }, 2],
  ['bergomi2f', { omega: 1, theta: 0.3, kappa1: 4, kappa2: 0.3, rho12: 0.4, rho1: -0.7, rho2: -0.5 }, 2],
  ['rough-bergomi', { eta: 0.3, hurst: 0.2, rho: -0.7 }, 1.7],
])('%s has the skew stickiness ratio of theory', async (name, factors, expected) => {
  const model = getModel(name);
  const params = { ...factors, forwardVariance: 0.04 };
  const getVols = async (logReturn, logMoneyness) => {
    const contracts = { expiry: 0.02, moneyness: logMoneyness.map(Math.exp) };
    return (await getModelVols(model, model.moveState(params, logReturn), contracts, { paths: 8192 })).vols;
  };
  const [low, high] = await getVols(0, [-0.005, 0.005]);
  const [[down], [up]] = [await getVols(-0.005, [0]), await getVols(0.005, [0])];
  expect((up - down) / (high - low)).toBeCloseTo(expected, 1);
});

test("a user's dynamics imply the move of the state", async () => {
  const sabr = {
    name: 'lognormal-vol',
    parameters: { alpha: { description: 'the vol', range: { above: 0 }, start: [0.1, 0.3] } },
    dynamics: {
      getInitialState: ({ alpha }) => [alpha],
      getSpotCorrelations: () => [-0.6],
      advanceState: (_, state, [increment], timeStep) => state.fill(state[0] * Math.exp(increment - timeStep / 2)),
      getVariance: (_, [vol]) => vol * vol,
    },
  };
  const moveState = createStateMover(createEngine(sabr), { alpha: 0.2 });
  const options = { tolerance: 1e-3, commonRandomNumbers: true };
  const getVol = async (logReturn) =>
    (await evaluateEngine(...moveState(logReturn), { expiry: 0.01, moneyness: 1 }, options)).values[0];
  expect(((await getVol(0.001)) - (await getVol(-0.001))) / 0.002).toBeCloseTo(-0.6, 2);
});

test('a convention is refused if it is unknown, or if the model does not define it', async () => {
  await expect(surface.value(book, { convention: 'stickyDelta' })).rejects.toMatchObject({ field: 'convention' });
  const fit = await loadFit(JSON.stringify(heston), {
    engine: createEngine({ ...getModel('heston'), moveState: undefined, dynamics: undefined }),
  });
  await expect(fit.value(book, { convention: 'model' })).rejects.toThrow('defines no moveState');
});

test('any contract has a finite price and finite Greeks, under any convention and scenario', async () => {
  const drawDouble = (min, max) => fc.double({ min, max, noNaN: true });
  const shocks = fc.record(
    {
      spotShock: fc.constantFrom(-0.95, '300%'),
      weightedVolShock: drawDouble(-0.5, 0.5),
      skewShock: drawDouble(-0.1, 0.1),
      rateShock: drawDouble(-0.1, 0.1),
      rollDays: fc.constantFrom(0.01, 30, 5000),
      convention: fc.constantFrom(...CONVENTIONS),
    },
    { requiredKeys: [] },
  );
  const logStrikes = fc.array(fc.oneof(drawDouble(-1, 1), drawDouble(-40, 40)), { minLength: 4 });
  const expiries = fc.constantFrom(1e-12, 1e-5, 0.3, 100);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(surface, heston),
      logStrikes,
      expiries,
      shocks,
      async (fit, logs, expiry, options) => {
        const valuation = await fit.value(
          { type: 'put', strike: logs.map((x) => 4321 * Math.exp(x)), expiry },
          options,
        );
        expect(['price', ...GREEK_NAMES].filter((name) => !valuation[name].every(Number.isFinite))).toEqual([]);
      },
    ),
    { numRuns: 60 },
  );
});
