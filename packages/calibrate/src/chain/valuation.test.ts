import { loadSurrogate } from '@surr/models';
import { black76Price, hestonEngine, hestonGreeks } from '@surr/pricing';
import { describe, expect, test } from 'vitest';
import { calibrateChain, loadFit, valuePositions } from '../index.ts';
import { readSyntheticChain } from './chain.test-support.ts';

const snapshot = await readSyntheticChain();
const fit = await calibrateChain(snapshot, { engine: await loadSurrogate('bergomi') });
const book = {
  type: ['put', 'call', 'call', 'put'],
  strike: [4500, 5100, 4800, 5300],
  expiry: ['2025-03-21', '2025-05-09', 0.9, '2025-12-31T16:00-05:00'],
};

test("the fitted quotes are valued at their own forwards and the engine's vols", async () => {
  const { date, years, forward, discount, smile } = fit.expiries[3];
  const valuation = await fit.value({ type: 'put', strike: smile.strike, expiry: date });
  expect([valuation.years[0], valuation.forward[0], valuation.discount[0]]).toEqual(
    [years, forward, discount].map((x) => expect.closeTo(x, 9)),
  );
  for (const [i, vol] of smile.modelVol.entries()) expect(Math.abs(valuation.vol[i] - vol)).toBeLessThan(5e-4);
  expect(valuation.price[9]).toBeCloseTo(
    black76Price({ type: 'put', forward, discount, strike: smile.strike[9], expiry: years, vol: valuation.vol[9] }),
    8,
  );
  expect(valuation.extrapolated).not.toContain(true);
});

test('between and beyond the expiries, forwards and discounts follow the rates that made the chain', async () => {
  const { years, forward, discount } = await fit.value({ type: 'call', strike: 5000, expiry: [0.01, 0.4, 2] });
  for (const [i, time] of years.entries()) {
    expect(forward[i] / (5000 * Math.exp(0.03 * time))).toBeCloseTo(1, 3);
    expect(discount[i] / Math.exp(-0.045 * time)).toBeCloseTo(1, 2.5);
  }
});

test("with Heston, sticky moneyness gives the model's partial derivatives in the spot", async () => {
  const heston = await calibrateChain(snapshot, { engine: hestonEngine });
  const valuation = await heston.value(book, { convention: 'stickyMoneyness' });
  const spot = (await heston.value({ type: 'call', strike: 1, expiry: 0 })).forward[0];
  for (const [i, expiry] of valuation.years.entries()) {
    const rate = -Math.log(valuation.discount[i]) / expiry;
    const dividendYield = rate - Math.log(valuation.forward[i] / spot) / expiry;
    const expected = hestonGreeks(heston.params, {
      type: book.type[i],
      strike: book.strike[i],
      spot,
      expiry,
      rate,
      dividend: dividendYield,
    });
    for (const name of ['price', 'delta', 'gamma']) expect(valuation[name][i] / expected[name]).toBeCloseTo(1, 2);
  }
});

test('Greeks predict small shocks', async () => {
  const [base, up, down, volUp] = await Promise.all(
    [{}, { spotShock: 0.004 }, { spotShock: -0.004 }, { volShock: 1e-5 }].map((shock) => fit.value(book, shock)),
  );
  const move = 0.004 * 5000;
  for (let i = 0; i < 4; i++) {
    expect((up.price[i] - down.price[i]) / (2 * move) / base.delta[i]).toBeCloseTo(1, 2);
    expect((up.price[i] - 2 * base.price[i] + down.price[i]) / move ** 2 / base.gamma[i]).toBeCloseTo(1, 1.5);
    expect((volUp.price[i] - base.price[i]) / 1e-5 / base.vega[i]).toBeCloseTo(1, 3);
  }
});

test('each row reports which engine priced it, and whether it lies beyond the quotes', async () => {
  const valuation = await fit.value({
    type: 'put',
    strike: [4800, 4900, 3000, 5000, 5100],
    expiry: [0.3, 0.03, 0.2, 7, 0],
  });
  expect(valuation.engine).toEqual(['bergomi surrogate', 'bergomi surrogate', 'bergomi PDE', 'bergomi PDE', 'none']);
  expect(valuation.extrapolated).toEqual([false, true, true, true, true]);
  expect(valuation.volStdError[3]).toBeLessThan(1e-4);
  expect(valuation.price[4]).toBeCloseTo(100, -0.5);
});

test('a row has the same numbers alone as in any book', async () => {
  const rows = { type: 'put', strike: [4800, 3000, 100, 5200], expiry: [0.3, 0.2, 0.21, 0.3] };
  const jointResult = await fit.value(rows);
  const reopened = await loadFit(JSON.stringify(fit));
  for (const row of [3, 2, 1, 0]) {
    const separateResult = await reopened.value({ type: 'put', strike: rows.strike[row], expiry: rows.expiry[row] });
    for (const name of ['vol', 'price', 'delta', 'gamma', 'engine'])
      expect(separateResult[name][0]).toBe(jointResult[name][row]);
  }
});

describe('shocks', () => {
  test('move a strike that the engine cannot resolve', async () => {
    const far = { type: 'put', strike: 4000, expiry: 0.003 };
    const [base, shocked] = [await fit.value(far), await fit.value(far, { volShock: '150%' })];
    expect(base.engine).toEqual(['extrapolation']);
    expect(shocked.vol[0]).toBeCloseTo(base.vol[0] + 1.5, 12);
    const [forward, discount] = [base.forward[0], base.discount[0]];
    expect(shocked.price[0]).toBeGreaterThan(black76Price({ ...far, forward, discount, vol: 1.5 }));
  });

  test('floor a vol at 0, with a warning', async () => {
    const rows = { type: 'call', strike: [4000, 5200], expiry: 0.5 };
    const valuation = await fit.value(rows, { volShock: -0.2 });
    expect(valuation.volFloored).toEqual([false, true]);
    expect([valuation.vol[1], valuation.price[1], valuation.gamma[1]]).toEqual([0, 0, 0]);
    expect(valuation.warnings).toEqual([expect.stringContaining('floored at 0')]);
    const { scenarios, today, warnings } = await valuePositions(fit, rows, { volShocks: [-0.2] });
    expect([scenarios[0].volFloored, warnings, today.warnings]).toEqual([[false, true], valuation.warnings, []]);
  });

  test.each([
    [{ spotShock: 5 }, 'such as 0.05 for 5%'],
    [{ volShock: -1 }, 'such as 0.05 for 5%'],
    [{ spotShock: '-100%' }, 'above -100%'],
    [{ volShock: '5' }, "such as '5%'"],
    [{ spotShocks: [0.1] }, 'did you mean spotShock?'],
  ])('%o is rejected', (options, message) => expect(fit.value(book, options)).rejects.toThrow(message));

  test('in a grid are rejected with their index', async () => {
    const error = { field: 'volShocks', index: 1 };
    await expect(valuePositions(fit, book, { volShocks: [0, 5] })).rejects.toMatchObject(error);
    await expect(valuePositions(fit, book, { volShock: 0.1 })).rejects.toThrow('did you mean volShocks?');
  });
});

test('a grid of scenarios matches the shocks valued one by one', async () => {
  const shocks = { spotShocks: [0, -0.05], volShocks: [0, 0.02] };
  const expiring = { ...book, expiry: book.expiry.with(3, 0) };
  const { today, scenarios } = await valuePositions(fit, { ...expiring, quantity: -2 }, shocks);
  expect(scenarios).toHaveLength(3);
  for (const { changes, spotShock, volShock } of scenarios) {
    const { price } = await fit.value(expiring, { spotShock, volShock });
    for (const [i, change] of changes.entries()) expect(change).toBeCloseTo(-2 * (price[i] - today.price[i]), 8);
  }
});

test('a surrogate that is far from its engine does not value', async () => {
  const engine = await loadSurrogate('bergomi');
  const prepare = (contracts) => engine.prepare(contracts);
  const { name, model, reference } = engine;
  const prepareBiased = (contracts) => ({
    evaluate(vector) {
      const evaluation = prepare(contracts).evaluate(vector, false);
      return { ...evaluation, values: evaluation.values.map((vol) => vol + 0.01) };
    },
  });
  for (const fields of [{ prepare, error: { rmse: 0.0939 } }, { prepare: prepareBiased }]) {
    const opened = await loadFit(fit, { engine: { name, model, reference, ...fields } });
    const valuation = await opened.value({ type: 'put', strike: 4900, expiry: fit.expiries[0].date });
    expect(valuation.engine).toEqual(['bergomi PDE']);
    expect(valuation.warnings).toEqual([expect.stringMatching(/error of (939|9\d\.?\d?) bp.*not used to value/)]);
    expect(valuation.rmseBp).toBe(fit.rmseBp);
  }
});
