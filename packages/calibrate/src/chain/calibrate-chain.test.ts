import { readChains } from '@surr/market';
import { loadSurrogate } from '@surr/models';
import { evaluateEngine, hestonEngine } from '@surr/pricing';
import { describe, expect, test } from 'vitest';
import { calibrateChain, calibrateSeries, historyRow } from '../index.ts';
import { createModelSnapshot, getRms, readSyntheticChain } from './chain.test-support.ts';

const engine = await loadSurrogate('bergomi');
const directory = process.env.SURR_TEST_DATA;
const getFitContracts = ({ expiries }) => ({
  expiry: expiries.flatMap(({ years, smile }) => smile.strike.map(() => years)),
  moneyness: expiries.flatMap(({ forward, smile }) => smile.strike.map((strike) => strike / forward)),
});

test('the synthetic chain recovers the parameters that priced it, and its 2 bp of noise', async () => {
  const fit = await calibrateChain(await readSyntheticChain(), { engine });
  expect(fit.params).toMatchObject({
    omega: expect.closeTo(4.5, 1),
    kappa: expect.closeTo(3.5, 1),
    rho: expect.closeTo(-0.72, 2),
  });
  expect(fit.derived.nu).toBeCloseTo(4.5 / Math.sqrt(7), 2);
  expect(fit.budget.modelMisfitBp).toBeGreaterThan(1.6);
  expect(fit.budget.modelMisfitBp).toBeLessThan(2.4);
  expect(fit.budget.engineNoiseBp).toBeLessThan(1);
  expect(fit.budget.insideSpread).toBeGreaterThan(0.95);
  expect(fit.minima).toMatchObject([{ starts: 8 }]);
  const residuals = fit.expiries.flatMap(({ smile }) => smile.vol.map((vol, i) => smile.modelVol[i] - vol));
  expect(residuals.length).toBe(fit.quotes);
  expect(1e4 * getRms(residuals)).toBeCloseTo(fit.rmseBp, 10);
});

test('options choose the quotes, the weights and the free parameters', async () => {
  const snapshot = await readSyntheticChain();
  const fit = await calibrateChain(snapshot, {
    engine,
    expiries: [1, '2025-07-18'],
    deviations: [-1, 1],
    weighting: 'vega',
    fixed: { kappa: 3 },
  });
  expect(fit.expiries.map(({ date }) => date)).toEqual(['2025-02-21', '2025-07-18']);
  const { years, forward, atmVol, quotes } = snapshot.expiries[0];
  const inRange = quotes.strike.filter((strike) => Math.abs(Math.log(strike / forward)) <= atmVol * Math.sqrt(years));
  expect(fit.expiries[0].smile.strike).toEqual(inRange);
  expect(fit.params.kappa).toBe(3);
  await expect(calibrateChain(snapshot, { engine, expiries: ['2025-07-19'] })).rejects.toThrow(
    'There are 2025-02-21, ',
  );
  await expect(calibrateChain(snapshot, { engine, deviations: [20, 30] })).rejects.toThrow('No expiry has 5 quotes');
  await expect(calibrateChain({ ...snapshot, kind: 'volatility' }, { engine })).rejects.toThrow('its own future');
});

test('a number of months far from every expiry is rejected, but the default suits any chain', async () => {
  const snapshot = await readSyntheticChain();
  const options = { engine: hestonEngine, starts: 1 };
  await expect(calibrateChain(snapshot, { ...options, expiries: [3, 30] })).rejects.toMatchObject({
    field: 'expiries',
    index: 1,
    message: expect.stringContaining('months near a well-quoted expiry, got 30'),
  });
  const short = { ...snapshot, expiries: snapshot.expiries.slice(0, 2) };
  await expect(calibrateChain(short, { ...options, expiries: [1, 12] })).rejects.toThrow('got 12');
  expect((await calibrateChain(short, options)).expiries).toHaveLength(2);
});

test('an unknown option is rejected with the nearest name, also before a series starts', async () => {
  const snapshot = await readSyntheticChain();
  await expect(calibrateChain(snapshot, { engine, fix: { kappa: 3 } })).rejects.toThrow('did you mean fixed?');
  await expect(calibrateSeries([snapshot], { engine, warmstart: true }).next()).rejects.toThrow('mean warmStart?');
});

test('a quote that fits badly is kept, and shows as the worst', async () => {
  const snapshot = structuredClone(await readSyntheticChain());
  const clean = await calibrateChain(snapshot, { engine });
  const { quotes } = snapshot.expiries[2];
  quotes.vol[quotes.moneyness.findIndex((moneyness) => moneyness > 0.9)] += 0.05;
  const fit = await calibrateChain(snapshot, { engine });
  expect(fit.quotes).toBe(clean.quotes);
  expect(fit.expiries[2].worstBp).toBeLessThan(-450);
});

test('the engine corrects a surrogate that is wrong', async () => {
  const skewed = {
    name: 'skewed',
    model: engine.model,
    reference: engine.reference,
    prepare(contracts) {
      const prepared = engine.prepare(contracts);
      return {
        noise: prepared.noise,
        evaluate(vector, computeJacobian) {
          const evaluation = prepared.evaluate(vector, computeJacobian);
          return {
            ...evaluation,
            values: evaluation.values.map((vol, i) => vol + 0.02 * (1 - contracts.moneyness[i])),
          };
        },
      };
    },
  };
  const [raw, corrected] = await Promise.all(
    [false, true].map(async (correct) => calibrateChain(await readSyntheticChain(), { engine: skewed, correct })),
  );
  expect(raw.rmseBp).toBeGreaterThan(15);
  expect(raw.surrogateRmseBp).toBeLessThan(raw.rmseBp / 2);
  expect(corrected.corrections).toBeGreaterThan(0);
  expect(corrected.rmseBp).toBeLessThan(2.6);
});

test.each([
  ['the optimum', { omega: 3, kappa: 3, rho: -0.99, forwardVariance: 0.04 }, [0.1, 0.5], 'beyond the domain'],
  ['an expiry', { omega: 3, kappa: 3, rho: -0.7, forwardVariance: 0.04 }, [0.25, 7], 'covers expiry'],
])('where %s lies outside the domain, the fit continues beyond it', async (_, truth, expiries, reason) => {
  const fit = await calibrateChain(await createModelSnapshot(engine.reference, truth, expiries), { engine });
  expect(fit.message).toContain(reason);
  expect(fit.surrogateRmseBp).toBeUndefined();
  expect(fit.params.rho).toBeCloseTo(truth.rho, 2);
  expect(fit.rmseBp).toBeLessThan(3);
});

describe('beyond the domain, the surrogate is extrapolated', () => {
  const truth = { omega: 3, kappa: 3, rho: -0.7, forwardVariance: 0.04 };
  /** Fits with a surrogate whose evaluations pass through `transform`, and counts the simulations. */
  async function countSimulations(transform) {
    let simulationCount = 0;
    const wrapEngine = (inner, transformEvaluation) => ({
      ...inner,
      prepare(contracts, options) {
        const prepared = inner.prepare(contracts, options);
        return {
          noise: prepared.noise,
          evaluate: async (...args) => transformEvaluation(await prepared.evaluate(...args)),
        };
      },
    });
    const reference = wrapEngine(engine.reference, (evaluation) => ++simulationCount && evaluation);
    const snapshot = await createModelSnapshot(engine.reference, truth, [0.25, 1, 7]);
    const fit = await calibrateChain(snapshot, { engine: { ...wrapEngine(engine, transform), reference } });
    expect(fit.params.rho).toBeCloseTo(truth.rho, 2);
    expect(fit.rmseBp).toBeLessThan(3);
    return simulationCount;
  }

  test('only while the reference engine agrees with it', async () => {
    const consistentCount = await countSimulations((evaluation) => evaluation);
    const inconsistentCount = await countSimulations(({ values, status, jacobian }) => ({
      status,
      values: values.map((vol) => vol + 0.01),
      jacobian: jacobian?.map((slope) => -slope),
    }));
    expect(consistentCount).toBeLessThan(inconsistentCount / 2);
  });
});

test('a fixed parameter that the model does not allow is named', async () => {
  await expect(calibrateChain(await readSyntheticChain(), { engine, fixed: { omega: -1 } })).rejects.toThrow(
    'omega must be',
  );
});

test('a flat chain has no vol of variance, and reports the other parameters as not identified', async () => {
  const flat = await createModelSnapshot(
    hestonEngine,
    { v0: 0.04, kappa: 1, theta: 0.04, sigma: 0, rho: 0 },
    [0.1, 0.5, 1],
  );
  const fit = await calibrateChain(flat, { engine });
  expect(fit.rmseBp).toBeLessThan(1.5);
  expect(fit.derived.nu * Math.abs(fit.params.rho)).toBeLessThan(0.01);
  expect(fit.message).toMatch(/Not identified: .*kappa/);
});

describe('a series', () => {
  const stampSnapshot = (snapshot, instant, overrides) => ({
    ...snapshot,
    valuation: { instant: `${instant}:00-05:00`, basis: 'stamp' },
    ...overrides,
  });
  const runSeries = (snapshots, options) =>
    Array.fromAsync(calibrateSeries(snapshots, { engine, tolerance: 5e-4, ...options }));

  test('reports an invalid snapshot and continues, and marks stale days and rolls', async () => {
    const snapshot = await readSyntheticChain();
    const unquoted = snapshot.expiries.map((expiry) => ({ ...expiry, years: 1e-4 }));
    const days = [{}, { expiries: unquoted }, { stale: true }, { expiries: snapshot.expiries.slice(1) }];
    const entries = await runSeries(
      days.map((overrides, i) => stampSnapshot(snapshot, `2025-01-1${i}T16:00`, overrides)),
      { warmStart: true },
    );
    expect(entries.map(historyRow)).toMatchObject([
      {
        status: 'converged',
        stale: false,
        rolled: false,
        forwardVariance0: expect.closeTo(0.024, 3),
        nu: expect.closeTo(1.7, 1),
      },
      { status: 'failed', message: expect.stringContaining('No expiry') },
      { status: 'converged', stale: true, rolled: false },
      { status: 'converged', rolled: true },
    ]);
    expect([0, 2].map((i) => entries[i].fit.minima[0].starts)).toEqual([8, 1]);
  });

  test.each([
    ['open', ['10T10:00', '13T11:00']],
    ['close', ['10T16:00', '13T15:00']],
    ['13:00', ['10T12:30', '13T11:00']],
  ])("takes each day's snapshot at %s", async (selector, expected) => {
    const snapshot = await readSyntheticChain();
    const snapshots = ['10T10:00', '10T12:30', '10T16:00', '13T11:00', '13T15:00'].map((time) =>
      stampSnapshot(snapshot, `2025-01-${time}`),
    );
    expect((await runSeries(snapshots, { at: selector })).map(({ fit }) => fit.valuation.instant.slice(8, 16))).toEqual(
      expected,
    );
  });

  test('of the snapshots valued at one close, takes the one stamped nearest to it', async () => {
    const close = stampSnapshot(await readSyntheticChain(), '2025-01-10T16:00');
    const stamps = ['16:16', '16:45'].map((time) => `2025-01-10T${time}:00-05:00`);
    const snapshots = stamps.map((stamp) => ({ ...close, valuation: { ...close.valuation, stamp } }));
    expect((await runSeries(snapshots, { at: 'close' })).map(({ fit }) => fit.valuation.stamp)).toEqual([stamps[0]]);
  });

  test("does not report an engine's error as an invalid snapshot", async () => {
    const broken = { ...hestonEngine, prepare: () => null.evaluate };
    await expect(runSeries([await readSyntheticChain()], { engine: broken })).rejects.toThrow(TypeError);
  });

  test("a holiday, which is valued at the close before it, does not replace that day's snapshot", async () => {
    const close = stampSnapshot(await readSyntheticChain(), '2025-01-17T16:00');
    const holiday = { ...close, stale: true, valuation: { ...close.valuation, stamp: '2025-01-20' } };
    expect((await runSeries([close, holiday], { at: 'close' })).map(({ stale }) => stale)).toEqual([false, true]);
  });

  test.skipIf(!directory)('runs through a real month', async () => {
    async function* readMonth() {
      for (const day of ['05-23', '05-24', '05-27', '05-28'])
        yield* readChains(`${directory}/market/panel-spx-2019-bidask/spx-2019-${day}.csv.gz`);
    }
    const entries = await runSeries(readMonth(), { warmStart: true });
    expect(entries.map(({ stale }) => stale)).toEqual([false, false, true, false]);
    for (const { fit } of entries) expect(fit.rmseBp).toBeLessThan(50);
  });
});

describe.skipIf(!directory).each([
  ['spx-2024-01-07-new-layout.csv.gz', 17.9, [4.43, 3.39, -0.691]],
  ['spx-2019-05-13-mid-layout.dat.gz', 37.8, [5.95, 6.6, -0.799]],
  ['spx-2020-03-22-mid-layout-crash.dat.gz', 147, [5.18, 3.2, -0.838]],
])('%s', (name, rmseBp, [omega, kappa, rho]) => {
  const readSnapshot = async () => (await readChains(`${directory}/market/cboe-quotedata/${name}`).next()).value;

  test('matches an independent fit, and an independent repricing', async () => {
    const fit = await calibrateChain(await readSnapshot(), { engine });
    expect(Math.abs(fit.rmseBp / rmseBp - 1)).toBeLessThan(0.02);
    expect(fit.params).toMatchObject({
      omega: expect.closeTo(omega, 1),
      kappa: expect.closeTo(kappa, 1),
      rho: expect.closeTo(rho, 2),
    });
    const { values } = await evaluateEngine(engine.reference, fit.params, getFitContracts(fit), {
      tolerance: 0.5e-4,
      seed: 77,
    });
    const market = fit.expiries.flatMap(({ smile }) => smile.vol);
    expect(Math.abs(1e4 * getRms(market.map((vol, i) => values[i] - vol)) - fit.rmseBp)).toBeLessThan(0.5);
  });

  test('is fitted better by two factors', async () => {
    const fit = await calibrateChain(await readSnapshot(), {
      engine: await loadSurrogate('bergomi2f'),
      tolerance: 3e-4,
    });
    expect(fit.rmseBp).toBeLessThan(0.95 * rmseBp);
  });
});
