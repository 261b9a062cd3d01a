import { loadSurrogate } from '@surr/models';
import { bergomiEngine, createEngine, evaluateEngine, hestonEngine } from '@surr/pricing';
import { describe, expect, test } from 'vitest';
import { calibrateChain, calibrateSeries, historyRow, loadFit } from '../index.ts';
import { createModelSnapshot, getRms, readSyntheticChain } from './chain.test-support.ts';
import { createDifferencedEngine } from './differenced/differenced-engine.ts';

const snapshot = await readSyntheticChain();
const listCodes = ({ warningDetails }) => warningDetails.map(({ code }) => code);

test('a minimum on a bound is onBound, with a warning, in the fit, its history row and its saved form', async () => {
  const options = { engine: hestonEngine, bounds: { kappa: [0.1, 0.5] }, starts: 1 };
  const [entry] = await Array.fromAsync(calibrateSeries([snapshot], options));
  expect(entry.fit).toMatchObject({ stopReason: 'onBound', message: expect.stringContaining('On a bound: kappa') });
  expect(listCodes(entry.fit)).toContain('parameterOnBound');
  expect(historyRow(entry).status).toBe('onBound');
  expect(await loadFit(JSON.stringify(entry.fit))).toMatchObject({ stopReason: 'onBound' });
});

describe('movePenalty', () => {
  const truth = { v0: 0.03, kappa: 2, theta: 0.04, sigma: 0.6, rho: -0.7 };
  const fitDays = async (days, options) =>
    (await Array.fromAsync(calibrateSeries(days, { engine: hestonEngine, starts: 1, ...options }))).map(
      ({ fit }) => fit,
    );

  test('steadies what noisy quotes leave loose, at a small cost in the residual', async () => {
    const day = await createModelSnapshot(hestonEngine, truth, [0.25, 0.3]);
    const days = [0, 1, 2, 3].map((index) => ({
      ...day,
      expiries: day.expiries.map((expiry, e) => {
        const vol = expiry.quotes.vol.map((value, k) => value + 2e-3 * Math.sin((1 + index) * (3 + 7 * k + 40 * e)));
        return { ...expiry, quotes: { ...expiry.quotes, vol } };
      }),
    }));
    const [free, steady] = [await fitDays(days), await fitDays(days, { movePenalty: 0.002 })];
    const getMove = (fits) =>
      getRms(fits.slice(1).map(({ params }, i) => Math.log(params.kappa / fits[i].params.kappa)));
    expect(steady[0].params).toEqual(free[0].params);
    expect(getMove(steady)).toBeLessThan(getMove(free) / 2);
    for (const [i, { rmseBp }] of steady.entries()) expect(rmseBp).toBeLessThan(1.15 * free[i].rmseBp);
  });

  test('leaves the forward variance free to follow the market', async () => {
    const params = { omega: 3, kappa: 3, rho: -0.7 };
    const days = await Promise.all(
      [0.03, 0.06].map((forwardVariance) =>
        createModelSnapshot(bergomiEngine, { ...params, forwardVariance }, [0.1, 0.5]),
      ),
    );
    const [, fit] = await fitDays(days, { engine: await loadSurrogate('bergomi'), movePenalty: 0.1 });
    expect(fit.params.forwardVariance.values).toEqual([expect.closeTo(0.06, 3), expect.closeTo(0.06, 3)]);
  });
});

describe('stopSignal', () => {
  test('during the search gives the best point so far, repriced, and ends a series', async () => {
    const controller = new AbortController();
    const residuals = [];
    const onProgress = ({ stage, rmseBp }) => {
      if (stage === 'fit' && rmseBp && residuals.push(rmseBp) === 2) controller.abort();
    };
    const options = { engine: hestonEngine, stopSignal: controller.signal, onProgress };
    const entries = await Array.fromAsync(calibrateSeries([snapshot, snapshot], options));
    expect(entries).toMatchObject([{ fit: { stopReason: 'cancelled', rmseBp: expect.closeTo(residuals[1], 0) } }]);
    expect(residuals[1]).toBeLessThan(residuals[0]);
  });

  test('during a repricing that would take hours gives the fit with a rougher one', async () => {
    const controller = new AbortController();
    let reportCount = 0;
    const onProgress = ({ stage }) => stage === 'reprice' && ++reportCount === 3 && controller.abort();
    const engine = await loadSurrogate('rough-bergomi');
    const fit = await calibrateChain(snapshot, { engine, tolerance: 1e-6, stopSignal: controller.signal, onProgress });
    expect(fit.stopReason).toBe('cancelled');
    expect(listCodes(fit)).toEqual(expect.arrayContaining(['notConverged', 'repricingAboveTolerance']));
    expect(Math.abs(fit.rmseBp - fit.surrogateRmseBp)).toBeLessThan(2);
  });
});

test('maxWork ends a search with its best point, and says so', async () => {
  const fit = await calibrateChain(snapshot, { engine: createEngine('bates'), maxWork: 1e-3 });
  expect(fit).toMatchObject({ stopReason: 'workLimit', message: expect.stringContaining('maxWork') });
});

test('where a basis point is costly and the misfit is large, the tolerance is a hundredth of it, and is stated', async () => {
  const expiries = snapshot.expiries.map(({ quotes, ...expiry }) => ({
    ...expiry,
    quotes: { ...quotes, vol: quotes.vol.map((vol, k) => vol + (k % 2 === 0 ? 0.04 : -0.04)) },
  }));
  const fit = await calibrateChain(
    { ...snapshot, expiries },
    { engine: await loadSurrogate('rough-bergomi'), maxWork: 0.3 },
  );
  expect(1e4 * fit.tolerance).toBeCloseTo(fit.rmseBp / 100, 6);
  expect(fit.message).toContain('a hundredth of the residual');
  expect(fit.budget.engineNoiseBp).toBeLessThan(1e4 * fit.tolerance);
});

test.each([
  [3, 0.02],
  [10, 0.1],
])('on %i expiries the interpolated Jacobian is within %f of plain differences', async (expiryCount, maxError) => {
  const times = Array.from({ length: expiryCount }, (_, i) => 0.05 * 1.35 ** i);
  const deviations = [-2.5, -1.5, -0.5, 0, 0.5, 1];
  const contracts = {
    expiry: times.flatMap((time) => deviations.map(() => time)),
    moneyness: times.flatMap((time) => deviations.map((deviation) => Math.exp(0.2 * deviation * Math.sqrt(time)))),
  };
  const forwardVariance = { times, values: times.map((_, i) => 0.04 + 0.01 * Math.sin(i)) };
  const layout = bergomiEngine.model.layout(contracts);
  const vector = layout.toVector({ omega: 4, kappa: 4, rho: -0.7, forwardVariance });
  const unlimited = { maxWork: Infinity, maxPathCount: 8192 };
  const prepared = createDifferencedEngine(bergomiEngine, {
    limits: { surface: unlimited, probes: unlimited },
  }).prepare(contracts, {
    commonRandomNumbers: true,
  });
  const { values } = await prepared.evaluate(vector, false);
  const { jacobian } = await prepared.differentiate(vector, [...vector.keys()]);
  for (const j of [0, 1, 2, 3, 2 + expiryCount]) {
    const bumped = await evaluateEngine(bergomiEngine, layout.toParams(vector.with(j, 1.002 * vector[j])), contracts);
    const expected = Array.from(bumped.values, (vol, i) => (vol - values[i]) / (0.002 * vector[j]));
    const errors = expected.map((slope, i) => jacobian[j * values.length + i] - slope);
    expect(getRms(errors) / getRms(expected)).toBeLessThan(maxError);
  }
});
