import { americanPrice, blackScholesPrice, hestonEngine } from '@surr/pricing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { calibrateChain, calibrateSurface, countScenarios, GREEK_NAMES, valuePositions } from '../index.ts';
import { readFixture, readSyntheticChain } from './chain.test-support.ts';

const surface = await calibrateSurface(await readSyntheticChain());
/** A spot of 100, a vol of 25%, a rate of 5% and one dividend. */
const stockFit = await calibrateChain(
  await readFixture('chain-cash-dividend.csv', {
    conventions: { exercise: 'european' },
    rate: 0.05,
    dividends: [{ date: '2024-05-10', amount: 4 }],
  }),
  { engine: hestonEngine },
);
const exDays = 365 * stockFit.dividends[0].time;
const book = {
  type: ['put', 'call', 'put'],
  strike: [4700, 5100, 4400],
  expiry: [0.15, 0.4, 0.9],
  quantity: [3, -2, 5],
};

test.each([
  ['rateShock', 'rho', 1e-4, 1],
  ['dividendYieldShock', 'dividendRho', 1e-4, 1],
  ['cashDividendShock', 'cashDividendRho', -0.05, 1],
  ['volShock', 'vega', 1e-4, 1],
  ['rollDays', 'theta', 0.2, 1 / 365],
  ['spotShock', 'delta', 1e-5, stockFit.spot],
])('a small %s changes every kind of row by its %s', async (field, greek, shock, unit) => {
  const rows = {
    type: ['put', 'call', 'put', 'call', 'future', 'stock', 'put'],
    strike: [95, 105, 105, 95, Number.NaN, Number.NaN, 100],
    expiry: [0.7, 0.2, 0.7, 0.7, 0.6, '', '2020-01-17'],
    exercise: ['european', 'european', 'american', 'american', '', '', ''],
  };
  const { today, scenarios } = await valuePositions(stockFit, rows, { scenarios: [{ [field]: shock }] });
  for (const [row, change] of scenarios[0].changes.entries()) {
    const expected = today[greek][row];
    expect(Math.abs(change / (shock * unit) - expected)).toBeLessThan(0.015 * Math.abs(expected) + 1e-9);
  }
});

test('hedges are linear, a future has no value, and an expired row has nothing', async () => {
  const rows = {
    type: ['stock', 'future', 'call'],
    strike: [Number.NaN, Number.NaN, 90],
    expiry: ['', 0.6, '2020-01-17'],
  };
  const { today, values, vegaBuckets, warningDetails } = await valuePositions(stockFit, { ...rows, quantity: 2 });
  expect(today).toMatchObject({ kind: ['stock', 'future', 'expired'], engine: ['none', 'none', 'none'] });
  expect([...today.price]).toEqual([stockFit.spot, expect.closeTo(stockFit.getForward(0.6), 10), 0]);
  expect([...values]).toEqual([2 * stockFit.spot, 0, 0]);
  expect(GREEK_NAMES.filter((name) => today[name][0] || today[name][2])).toEqual(['delta']);
  expect(vegaBuckets.byExpiry.some(Boolean)).toBe(false);
  expect(warningDetails.map(({ code }) => code)).toContain('expiredContract');
});

test('vol shocks add up, each with its shape', async () => {
  const rows = {
    type: 'put',
    strike: [0.1, 0.4, 0.9].map((expiry) => 0.9 * surface.getForward(expiry)),
    expiry: [0.1, 0.4, 0.9],
  };
  const byExpiry = [
    { expiry: 0.2, shock: 0.04 },
    { expiry: 0.6, shock: '2%' },
  ];
  const cases = [
    [{ volShocksByExpiry: byExpiry }, [0.04, 0.03, 0.02]],
    [{ weightedVolShock: 0.03, weightedVolExpiry: 0.1 }, [0.03, 0.015, 0.01]],
    [{ skewShock: 0.01 }, [0.01, 0.01, 0.01]],
  ];
  cases.push([Object.assign({ volShock: -0.01 }, ...cases.map(([shocks]) => shocks)), [0.07, 0.045, 0.03]]);
  const { vol } = await surface.value(rows);
  for (const [shocks, expected] of cases) {
    const shifts = (await surface.value(rows, shocks)).vol.map((value, row) => value - vol[row]);
    expect([...shifts]).toEqual(expected.map((shift) => expect.closeTo(shift, 12)));
  }
});

describe('a roll', () => {
  test('across an ex-date lowers the spot, pays the stock, and settles the options that expire', async () => {
    const rows = {
      type: ['stock', 'put', 'put', 'put'],
      strike: [Number.NaN, 103, 103, 103],
      expiry: ['', (exDays - 1) / 365, (exDays + 1) / 365, 0.7],
    };
    const rolled = await stockFit.value(rows, { rollDays: exDays + 5 });
    const { spot } = stockFit;
    const live = { type: 'put', strike: 103, spot: spot - 4, expiry: 0.7 - (exDays + 5) / 365, rate: 0.05, vol: 0.25 };
    expect([...rolled.price]).toEqual(
      [spot, 103 - spot, 107 - spot, blackScholesPrice(live)].map((x) => expect.closeTo(x, 1.7)),
    );
    expect([...rolled.delta.slice(0, 3)]).toEqual([1, 0, 0]);
    expect((await stockFit.value(rows, { rollDays: exDays + 5, spot: spot - 4 })).price).toEqual(rolled.price);
  });

  test('exercises an American call before the ex-date where that pays', async () => {
    const rows = { type: 'call', strike: [70, 100], expiry: 0.7, exercise: 'american' };
    const { today, scenarios } = await valuePositions(stockFit, rows, { scenarios: [{ rollDays: exDays + 1 }] });
    const held = { type: 'call', strike: 100, spot: 96, expiry: 0.7 - (exDays + 1) / 365, rate: 0.05, vol: 0.25 };
    expect(today.price[0] + scenarios[0].changes[0]).toBeCloseTo(stockFit.spot - 70, 10);
    expect(today.price[1] + scenarios[0].changes[1]).toBeCloseTo(americanPrice(held), 1.7);
  });

  test("removes less variance over a weekend, and a surface's theta follows it", async () => {
    const contract = { type: 'put', strike: 5000, expiry: 0.15 };
    const weekday = new Date(surface.valuation.instant).getUTCDay();
    const getDecay = async (rollDays) => {
      const [start, end] = await Promise.all(
        [0, 1].map((days) => surface.value(contract, { rollDays: rollDays + days })),
      );
      expect(start.theta[0] / 365 / (end.price[0] - start.price[0])).toBeCloseTo(1, 1.5);
      return start.vol[0] ** 2 * start.years[0] - end.vol[0] ** 2 * end.years[0];
    };
    const [saturday, tuesday] = [await getDecay((13 - weekday) % 7), await getDecay((9 - weekday) % 7)];
    expect(saturday).toBeGreaterThan(0);
    expect(saturday / tuesday).toBeLessThan(0.5);
  });

  test('to a date ends when its options settle', async () => {
    const { date } = surface.curve[1];
    const { years, price } = await surface.value(
      { type: 'put', strike: 5200, expiry: date },
      { rollTo: date, spot: 5000 },
    );
    expect([years[0], price[0]]).toEqual([0, 200]);
  });
});

test('a list and a grid survive JSON, and match their scenarios valued one by one', async () => {
  const options = {
    convention: 'stickyMoneyness',
    volShocks: [0, 0.02],
    grid: { spotShock: ['-10%', 0.05], rollDays: [1, 100] },
    scenarios: [{ name: 'crash', spot: 4000, weightedVolShock: 0.2, skewShock: 0.02, rateShock: '-1%' }],
  };
  const { today, scenarios, convention } = await valuePositions(surface, book, JSON.parse(JSON.stringify(options)));
  expect(scenarios.map(({ name }) => name)).toEqual([
    'spot +0% vol +2%',
    'spot -10% roll 1 day',
    'spot -10% roll 100 days',
    'spot +5% roll 1 day',
    'spot +5% roll 100 days',
    'crash',
  ]);
  expect(countScenarios(options)).toBe(6);
  for (const { definition, changes } of scenarios) {
    const { name: _, ...shocks } = definition;
    const { price } = await surface.value(book, { ...shocks, convention });
    expect([...changes]).toEqual(
      book.quantity.map((size, row) => expect.closeTo(size * (price[row] - today.price[row]), 9)),
    );
  }
});

test.each([
  [{ scenarios: [{}, { spot: 4000, spotShock: 0.1 }] }, { field: 'scenarios[1].spot' }],
  [{ scenarios: [{ volShift: 0.1 }] }, { field: 'scenarios[0].volShift' }],
  [{ scenarios: [{ weightedVolExpiry: 1 }] }, { field: 'scenarios[0].weightedVolExpiry' }],
  [{ scenarios: [{ rateShock: 5 }] }, { field: 'scenarios[0].rateShock' }],
  [{ scenarios: [{ cashDividendShock: '-101%' }] }, { field: 'scenarios[0].cashDividendShock' }],
  [{ grid: { rollTo: ['2026-01-02', '2020-01-02'] } }, { field: 'grid.rollTo', index: 1 }],
  [{ grid: { rollTo: ['tomorrow'] } }, { field: 'grid.rollTo', index: 0 }],
  [{ grid: { rollDays: Array(101).fill(1), spot: Array(100).fill(1) } }, { field: 'grid' }],
  [{ scenarios: [{ volShocksByExpiry: [1, '2025-03-21'].map((expiry) => ({ expiry, shock: 0 })) }] }, { index: 1 }],
  [{ vegaBuckets: { strikes: [5000, 4000] } }, { field: 'vegaBuckets.strikes', index: 1 }],
  [{ vegaBuckets: { expiries: [] } }, { field: 'vegaBuckets.expiries' }],
])('invalid options %# are refused with their field', (options, error) =>
  expect(valuePositions(surface, book, options)).rejects.toMatchObject(error),
);

test('vega buckets add up to the parallel vega, and predict a shock to one expiry', async () => {
  const drawPillars = (min, max) =>
    fc.uniqueArray(fc.integer({ min, max }), { minLength: 1 }).map((x) => x.sort((a, b) => a - b));
  await fc.assert(
    fc.asyncProperty(drawPillars(1, 500), drawPillars(4000, 5500), async (days, strikes) => {
      const expiries = days.map((dayCount) => dayCount / 365);
      const scenarios = expiries.map((pillar) => ({
        volShocksByExpiry: expiries.map((expiry) => ({ expiry, shock: expiry === pillar ? 1e-7 : 0 })),
      }));
      const result = await valuePositions(surface, book, { vegaBuckets: { expiries, strikes }, scenarios });
      const { vega, byExpiry, byStrike } = result.vegaBuckets;
      for (const buckets of [vega.flat(), byExpiry, byStrike]) {
        expect(buckets.reduce((sum, value) => sum + value)).toBeCloseTo(result.totals.vega, 8);
      }
      expect(result.scenarios.map(({ change }) => change / 1e-7)).toEqual(byExpiry.map((x) => expect.closeTo(x, 1)));
    }),
    { numRuns: 20 },
  );
  const atPillar = { type: 'put', strike: 0.9 * surface.getForward(0.5), expiry: 0.5 };
  const { vegaBuckets, totals } = await valuePositions(surface, atPillar);
  expect(vegaBuckets.vega[vegaBuckets.expiries.indexOf(0.5)][vegaBuckets.moneyness.indexOf(0.9)]).toBeCloseTo(
    totals.vega,
    8,
  );
});

test('a large book has the numbers of its rows, reports progress, and can be aborted', async () => {
  const rows = { type: 'put', strike: Float64Array.from({ length: 20_000 }, (_, i) => 4000 + i / 20), expiry: 0.3 };
  const progress = [];
  const result = await valuePositions(surface, rows, {
    spotShocks: [-0.1],
    onProgress: ({ done }) => progress.push(done),
  });
  const last = await valuePositions(surface, { ...rows, strike: rows.strike.at(-1) }, { spotShocks: [-0.1] });
  for (const name of GREEK_NAMES) expect(result.today[name].at(-1)).toBe(last.today[name][0]);
  expect(result.scenarios[0].changes.at(-1)).toBe(last.scenarios[0].change);
  expect(progress.at(-1)).toBe(20_000);
  const controller = new AbortController();
  const aborted = surface.value(rows, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(aborted).rejects.toMatchObject({ name: 'AbortError' });
});
