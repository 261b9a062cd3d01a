import { readBook } from '@surr/market';
import { black76Price, createEngine, getModel, priceVixOptions } from '@surr/pricing';
import { expect, test } from 'vitest';
import { calibrateChain, calibrateSurface, canValueVix, explainPnl, valuePositions } from '../index.ts';
import { createModelSnapshot, readSyntheticChain } from './chain.test-support.ts';
import { createChainFit } from './chain-fit.ts';

const params = { v0: 0.03, kappa: 2, theta: 0.05, sigma: 0.5, rho: -0.7 };
const engine = createEngine('heston');
const report = await calibrateChain(await createModelSnapshot(engine, params, [0.1, 0.5, 1]), { engine });
const createFit = (changes) => createChainFit({ ...report, params, ...changes }, engine);
const fit = createFit();
const surface = await calibrateSurface(await readSyntheticChain());

// The March series settles on a Tuesday, 30 days before the Thursday that precedes Good Friday.
const book = {
  symbol: ['/VXH5', 'VIX   250318C00022000', 'VIXW  250226P00018000', 'SPXW  250321P04800000'],
  quantity: [2, -10, 30, 1],
};
const VIX_ROWS = [0, 1, 2];
const getYears = (instant) => (Date.parse(instant) - Date.parse(fit.valuation.instant)) / (365 * 86_400_000);
const contracts = {
  type: ['call', 'call', 'put'],
  strike: [1e-9, 22, 18],
  expiry: ['2025-03-18T09:30-04:00', '2025-03-18T09:30-04:00', '2025-02-26T09:30-05:00'].map(getYears),
};

async function computeModelPrices(modelParams) {
  const { prices } = await priceVixOptions({ model: 'heston', params: modelParams }, contracts);
  return prices.map((price, row) => price * (row === 0 ? 1 : fit.getDiscount(contracts.expiry[row])));
}

test("values VIX rows at the model's prices, and leaves the other rows as they are", async () => {
  const { today, multipliers, values, warningDetails } = await valuePositions(fit, book);
  const expected = await computeModelPrices(params);
  for (const row of VIX_ROWS) {
    expect(today.years[row]).toBeCloseTo(contracts.expiry[row], 12);
    expect(today.price[row]).toBeCloseTo(expected[row], 7);
    expect([today.delta[row], today.gamma[row], today.vanna[row], today.dividendRho[row]]).toEqual([0, 0, 0, 0]);
  }
  expect(today.forward[1]).toBe(today.price[0]);
  expect([today.vixDelta[0], today.vega[0], today.theta[0], today.rho[0], values[0]]).toEqual([1, 100, 0, 0, 0]);
  expect([...multipliers]).toEqual([1000, 100, 100, 100]);
  expect(warningDetails.map(({ code }) => code)).toContain('unfittedVix');
  expect(today.extrapolated.slice(0, 3)).toEqual([true, true, true]);
  const alone = await fit.value({ symbol: book.symbol[3] });
  for (const name of ['price', 'delta', 'vega', 'vixDelta']) expect(today[name][3]).toBe(alone[name][0]);
});

test('names a VIX row by its underlying, its root or its symbol', async () => {
  const terms = { type: 'put', strike: 18, expiry: '2025-02-26' };
  const [expected] = (await fit.value({ symbol: book.symbol[2] })).price;
  for (const names of [{ underlying: '^VIX' }, { root: 'VIXW' }, { underlying: 'VIX', root: 'VIXW' }]) {
    expect((await fit.value({ ...terms, ...names })).price[0]).toBe(expected);
  }
});

test.each([
  ['volShock', 'vega', 1e-4, 1],
  ['vixVolShock', 'vixVega', 1e-4, 1],
  ['rateShock', 'rho', 1e-4, 1],
  ['rollDays', 'theta', 1e-2, 1 / 365],
])('%s changes VIX rows as %s predicts', async (field, greek, shock, unit) => {
  const { totals, scenarios } = await valuePositions(fit, book, { scenarios: [{ [field]: shock }] });
  expect(scenarios[0].change / (totals[greek] * shock * unit)).toBeCloseTo(1, 2);
});

test("a vol shock moves the future by as many points, and keeps an option's own vol", async () => {
  const [today, shocked] = [await fit.value(book), await fit.value(book, { volShock: 0.1 })];
  expect(shocked.price[0]).toBeCloseTo(today.price[0] + 10, 10);
  const terms = { type: 'call', forward: today.price[0] + 10, strike: 22, expiry: today.years[1], vol: today.vol[1] };
  expect(shocked.price[1]).toBeCloseTo(today.discount[1] * black76Price(terms), 10);
  const [floored, settled] = [await fit.value(book, { volShock: -0.5 }), await fit.value(book, { rollDays: 90 })];
  expect(floored.volFloored[0]).toBe(true);
  expect(settled.price[2]).toBeCloseTo(Math.max(18 - today.forward[2], 0), 12);
  expect([settled.vega[0], settled.vixDelta[0]]).toEqual([0, 0]);
});

test("an expiry's vega bucket predicts a shock at that expiry alone", async () => {
  const expiries = [0.1, 0.2, 0.3];
  const scenarios = expiries.map((_, i) => ({
    volShocksByExpiry: expiries.map((expiry, j) => ({ expiry, shock: i === j ? 1e-6 : 0 })),
  }));
  const result = await valuePositions(fit, book, { scenarios, vegaBuckets: { expiries } });
  for (const [i, { change }] of result.scenarios.entries()) {
    expect((1e6 * change) / result.vegaBuckets.byExpiry[i]).toBeCloseTo(1, 3);
  }
});

test('a steeper skew raises the future, since the log contract holds more puts than calls', async () => {
  const [today, shocked] = [await fit.value(book), await fit.value(book, { skewShock: 0.01 })];
  expect(shocked.price[0] - today.price[0]).toBeGreaterThan(0.2);
  expect(shocked.price[0] - today.price[0]).toBeLessThan(2);
});

test("under the convention model, VIX follows the model's state", async () => {
  const getPrices = (shock) => computeModelPrices(getModel('heston').moveState(params, Math.log1p(shock)));
  const [down, middle, up, crash] = await Promise.all([-0.002, 0, 0.002, -0.1].map(getPrices));
  const today = await fit.value(book, { convention: 'model' });
  const shocked = await fit.value(book, { convention: 'model', spotShock: -0.1 });
  const bump = 0.002 * fit.spot;
  for (const row of VIX_ROWS) {
    expect(shocked.price[row]).toBeCloseTo(crash[row], 7);
    expect((2 * bump * today.delta[row]) / (up[row] - down[row])).toBeCloseTo(1, 2);
    expect((bump ** 2 * today.gamma[row]) / (up[row] - 2 * middle[row] + down[row])).toBeCloseTo(1, 1);
  }
});

test.each(['stickyStrike', 'model'])('explains the P&L of VIX rows under %s', async (convention) => {
  const after = createFit({
    params: { ...params, v0: 0.033, sigma: 0.52 },
    spot: 0.99 * report.spot,
    valuation: { ...report.valuation, instant: '2025-01-11T16:00:00-05:00' },
  });
  const { rows } = await explainPnl(fit, after, book, { convention });
  const [start, end] = [await fit.value(book), await after.value(book)];
  for (const row of VIX_ROWS) {
    const size = book.quantity[row] * (row === 0 ? 1000 : 100);
    expect(rows.pnl[row]).toBeCloseTo(size * (end.price[row] - start.price[row]), 6);
    expect(Math.abs(rows.residual[row] / rows.pnl[row])).toBeLessThan(0.005);
    expect(rows.delta[row] !== 0).toBe(convention === 'model');
  }
  expect(rows.vixVega[0]).toBeCloseTo(0, 8);
  if (convention === 'model') return;
  expect(rows.vega[0]).toBeCloseTo(rows.pnl[0], 8);
  expect(rows.vixVega[1] / (-1000 * start.vixVega[1] * (end.vol[1] - start.vol[1]))).toBeCloseTo(1, 0);
});

test('refuses what has no value, with the cause', async () => {
  expect([canValueVix(fit), canValueVix(surface)]).toEqual([true, false]);
  const mixed = { symbol: [book.symbol[3], book.symbol[0]] };
  await expect(surface.value(mixed)).rejects.toMatchObject({ field: 'symbol', index: 1, code: 'otherUnderlying' });
  await expect(surface.value(mixed)).rejects.toThrow('no distribution of VIX');
  await expect(explainPnl(fit, surface, mixed)).rejects.toMatchObject({ field: 'after' });
  await expect(fit.value({ symbol: 'VIX' })).rejects.toThrow('VIX itself is not traded');
  await expect(fit.value({ symbol: book.symbol[1], exercise: 'american' })).rejects.toThrow('must be european');
  await expect(fit.value({ symbol: book.symbol[3], underlying: 'VIX' })).rejects.toThrow('must agree');
  const ndxFit = createFit({ underlying: 'NDX' });
  await expect(ndxFit.value({ symbol: '/VXH5' })).rejects.toThrow("fit's underlying");
});

test('reads the rows of a list of underlyings', async () => {
  const file = new Blob(['Symbol,Quantity\n/VXH5,2\nAAPL,5\nVIXW  250226P00018000,30\n/ESH5,1\n']);
  const { contracts: read, skippedRows } = await readBook(file, { underlying: ['SPX', 'VIX'] });
  expect(skippedRows.map(({ label }) => label)).toEqual(['AAPL']);
  expect([...(await valuePositions(fit, read)).multipliers]).toEqual([1000, 100, 50]);
});
