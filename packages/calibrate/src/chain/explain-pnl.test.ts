import { readdirSync } from 'node:fs';
import { readChains } from '@surr/market';
import { blackScholesPrice, createEngine } from '@surr/pricing';
import { expect, test } from 'vitest';
import { CONVENTIONS, calibrateChain, calibrateSurface, explainPnl, PNL_TERMS, valuePositions } from '../index.ts';
import { getRms } from './chain.test-support.ts';

const EXPIRIES = ['2024-04-19', '2024-06-21', '2024-12-20'];
const EX_DATE = '2024-03-12';
const START = { date: '2024-03-05', spot: 100, vol: 0.25, skew: 0, rate: 0.05, dividendYield: 0, amount: 2 };
const GREEK_TERMS = PNL_TERMS.slice(3, -1);

/** A stock's chain with exact prices, and its fit. */
async function createFit(
  changes = {},
  calibrate = (snapshot) => calibrateChain(snapshot, { engine: createEngine('black-scholes') }),
) {
  const { date, spot, vol, skew, rate, dividendYield, amount, underlying = 'XYZ' } = { ...START, ...changes };
  const getYears = (end) => (Date.parse(end) - Date.parse(date)) / (365 * 86_400_000);
  const dividends = date < EX_DATE ? [{ date: EX_DATE, amount }] : [];
  const riskySpot = spot - (dividends.length > 0 ? amount * Math.exp(-rate * getYears(EX_DATE)) : 0);
  const quotes = EXPIRIES.flatMap((expiry) =>
    Array.from({ length: 13 }, (_, i) => 85 + 2.5 * i).flatMap((strike) =>
      ['call', 'put'].map((type) => {
        const terms = { type, strike, spot: riskySpot, expiry: getYears(expiry), rate, dividend: dividendYield };
        const price = blackScholesPrice({ ...terms, vol: vol + skew * Math.log(strike / 100) });
        return { expiry, strike, type, bid: price - 0.002, ask: price + 0.002 };
      }),
    ),
  );
  const options = { underlying, asOf: `${date}T21:00Z`, spot, rate, dividends, conventions: { exercise: 'european' } };
  return calibrate((await readChains(quotes, options).next()).value);
}

const before = await createFit();
const book = {
  type: ['put', 'call', 'put', 'stock', 'future'],
  strike: [95, 110, 105, Number.NaN, Number.NaN],
  expiry: ['2024-06-21', '2024-12-20', '2024-12-20', '', '2024-06-21'],
  exercise: ['', '', 'american', '', ''],
  quantity: [10, -5, 4, 3, -1],
};

test.each([
  [{ spot: 102 }, ['delta', 'gamma']],
  [{ vol: 0.27 }, ['vega', 'volga']],
  [{ rate: 0.051 }, ['rho']],
  [{ dividendYield: 0.002 }, ['dividend']],
  [{ amount: 2.1 }, ['dividend']],
  [{ date: '2024-03-06' }, ['theta']],
  [{ date: '2024-03-13', spot: 98 }, ['theta']],
])('the change %o is explained by %o', async (changes, terms) => {
  const { rows } = await explainPnl(before, await createFit(changes), book);
  for (const [row, pnl] of rows.pnl.entries()) {
    const explained = terms.reduce((sum, name) => sum + rows[name][row], 0);
    const tolerance = 0.06 * Math.abs(pnl) + 1e-3;
    expect(Math.abs(pnl - explained)).toBeLessThan(tolerance);
    expect(Math.abs(rows.residual[row])).toBeLessThan(tolerance);
  }
});

test('under each convention the terms add up, and the residual is of third order', async () => {
  const [start, end] = await Promise.all(
    [{}, { date: '2024-03-06', spot: 98.5, vol: 0.258 }].map((changes) =>
      createFit({ ...changes, skew: -0.2 }, calibrateSurface),
    ),
  );
  const values = await Promise.all([start, end].map((fit) => valuePositions(fit, book)));
  for (const convention of CONVENTIONS) {
    const { rows, totals, ...result } = await explainPnl(start, end, book, { convention });
    expect(result).toMatchObject({ convention, elapsedYears: expect.closeTo(1 / 365, 12), spotMove: -1.5 });
    expect(rows.before).toEqual(values[0].values);
    expect([...rows.after.slice(0, 4)]).toEqual([...values[1].values.slice(0, 4)].map((x) => expect.closeTo(x, 8)));
    expect(GREEK_TERMS.reduce((sum, name) => sum + totals[name], totals.residual)).toBeCloseTo(totals.pnl, 10);
    expect(rows.delta[0]).toBeCloseTo(-15 * (await start.value(book, { convention })).delta[0], 10);
    expect(Math.abs(rows.residual[0] / rows.pnl[0])).toBeLessThan(0.01);
  }
});

test('a stock keeps its dividend, and an option that expires on the way gets its payoff', async () => {
  const rows = { type: ['stock', 'put', 'put'], strike: [Number.NaN, 104, 104], expiry: ['', '2024-03-08', 0] };
  const result = await explainPnl(before, await createFit({ date: '2024-03-13', spot: 99 }), rows);
  expect([result.spotMove, ...result.rows.after]).toEqual([1, 101, 3, 4]);
  expect(result.warningDetails.map(({ code }) => code)).toContain('assumedSettlement');
});

test('fits out of order or of two underlyings are refused, as is a time beside their dates', async () => {
  await expect(explainPnl(before, await createFit({ date: '2024-03-04' }), book)).rejects.toThrow(
    'must not be earlier',
  );
  await expect(explainPnl(before, await createFit({ underlying: 'ABC' }), book)).rejects.toThrow('same underlying');
  await expect(explainPnl(before, before, book, { elapsedDays: 1 })).rejects.toMatchObject({ field: 'elapsedDays' });
  await expect(explainPnl(before, {}, book)).rejects.toMatchObject({ field: 'after' });
});

const directory = process.env.SURR_TEST_DATA;
test.skipIf(!directory)("on consecutive days of SPX, the residual is under 3% of a put's P&L", async () => {
  const panel = `${directory}/market/panel-spx-2019-bidask`;
  const fits = [];
  for (const file of readdirSync(panel).sort().slice(4, 11)) {
    fits.push(await calibrateSurface((await readChains(`${panel}/${file}`).next()).value));
  }
  const put = { type: 'put', strike: 2850, expiry: '2019-06-21' };
  const days = await Promise.all(fits.slice(1).map(async (fit, i) => (await explainPnl(fits[i], fit, put)).totals));
  expect(getRms(days.map(({ residual }) => residual)) / getRms(days.map(({ pnl }) => pnl))).toBeLessThan(0.03);
});
