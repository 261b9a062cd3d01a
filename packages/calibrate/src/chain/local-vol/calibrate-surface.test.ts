import { readFileSync } from 'node:fs';
import { isInputError } from '@surr/kernel';
import { black76Price, hestonEngine } from '@surr/pricing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { calibrateSurface, loadFit, valuePositions } from '../../index.ts';
import { getRms, readFixture, readSyntheticChain } from '../chain.test-support.ts';
import {
  countTurningPoints,
  createSnapshot,
  filterRows,
  getHestonVols,
  listTimes,
  mapQuotes,
  measureArbitrage,
  measureOddRowsInside,
  measureRepricingBp,
  scaleVols,
} from './surface.test-support.ts';

const chain = await readSyntheticChain();
const hestonChain = createSnapshot(chain, getHestonVols, 5e-4);
const hestonFit = await calibrateSurface(hestonChain);

function expectValidSurface(fit) {
  expect(measureArbitrage(fit, 400)).toBeLessThan(1e-10);
  const moneyness = [1e-300, 1e-9, 0.01, 0.2, 0.5, 0.9, 1, 1.1, 2, 100, 1e9, 1e300];
  for (const expiry of [1e-12, ...listTimes(fit), 100]) {
    const vols = [...fit.getVols({ expiry, moneyness }), ...fit.getLocalVols({ expiry, moneyness })];
    expect(vols.filter((vol) => !(vol > 0 && vol < Infinity))).toEqual([]);
  }
}

describe('accuracy', () => {
  test("Heston's vols are matched inside a 5 bp half spread, also at strikes that were held out", async () => {
    expect(hestonFit).toMatchObject({ model: 'local-vol', insideSpread: 1, outsideQuotes: [] });
    expect(hestonFit.rmseBp).toBeLessThan(1);
    const evenRows = mapQuotes(hestonChain, ({ quotes }) => filterRows(quotes, (row) => row % 2 === 0));
    expect(measureOddRowsInside(await calibrateSurface(evenRows), hestonChain)).toBe(1);
  });

  test('mids with no spread are matched, and have no insideSpread', async () => {
    const fit = await calibrateSurface(createSnapshot(chain, getHestonVols));
    expect(fit.rmseBp).toBeLessThan(1);
    expect(fit.insideSpread).toBeUndefined();
    expect(fit.outsideQuotes).toEqual([]);
  });

  test('flat smiles give the forward vols as local vols', async () => {
    const getVariance = (time) => 0.04 * time + 0.02 * time ** 2;
    const fit = await calibrateSurface(
      createSnapshot(chain, (time, moneyness) => moneyness.map(() => Math.sqrt(getVariance(time) / time)), 1e-4),
      { closedDayWeight: 1 },
    );
    for (const [i, { years: end }] of fit.expiries.entries()) {
      const start = fit.expiries[i - 1]?.years ?? 0;
      const expected = Math.sqrt((getVariance(end) - getVariance(start)) / (end - start));
      const moneyness = [-1.5, 0, 1].map((deviation) => Math.exp(0.2 * deviation * Math.sqrt(end)));
      for (const vol of fit.getLocalVols({ expiry: (start + end) / 2, moneyness })) {
        expect(Math.abs(vol / expected - 1)).toBeLessThan(0.005);
      }
    }
  });

  test('local vol is smooth, and an independent solution of its Dupire equation reprices the surface', async () => {
    for (const fit of [hestonFit, await calibrateSurface(chain)]) {
      expect(countTurningPoints(fit)).toBeLessThanOrEqual(2);
      expect(measureRepricingBp(fit, 400, 48).worstTime).toBeLessThan(1);
    }
  });

  test("the wings are within Lee's bound", () => {
    for (const expiry of listTimes(hestonFit)) {
      for (const logMoneyness of [-100, -20, -5, 5, 20, 100]) {
        const [vol] = hestonFit.getVols({ expiry, moneyness: Math.exp(logMoneyness) });
        expect(vol ** 2 * expiry).toBeLessThan(2 * Math.abs(logMoneyness));
      }
    }
  });
});

describe('bad and sparse quotes', () => {
  test.each([
    [0, 20, 2],
    [0, 28, 0.5],
    [2, 0, 1.5],
    [2, 1, 0.7],
    [2, 28, 10],
    [2, 28, 1.03],
    [3, 40, 3],
    [chain.expiries.length - 1, 10, 1.2],
  ])('in expiry %i, row %i times %f is listed alone and does not move its neighbours', async (index, row, factor) => {
    const snapshot = scaleVols(hestonChain, factor, (i, j) => i === index && j === row);
    const { outsideQuotes, expiries } = await calibrateSurface(snapshot);
    const { date, quotes } = snapshot.expiries[index];
    expect(outsideQuotes).toMatchObject([{ date, strike: quotes.strike[row], bidVol: quotes.bidVol[row] }]);
    const moves = expiries[index].smile.modelVol.map((vol, i) => vol - hestonFit.expiries[index].smile.modelVol[i]);
    expect(getRms(moves.toSpliced(row, 1))).toBeLessThan(1e-4);
  });

  test.each([0.4, 2.5])(
    'a whole expiry times %f leaves the others inside their spread, with a warning',
    async (factor) => {
      const fit = await calibrateSurface(scaleVols(hestonChain, factor, (index) => index === 2));
      expect(new Set(fit.outsideQuotes.map(({ date }) => date))).toEqual(new Set([chain.expiries[2].date]));
      expect(fit.warningDetails).toContainEqual(expect.objectContaining({ code: 'quotesOutsideSpread' }));
      expectValidSurface(fit);
    },
  );

  test("an expiry with wide spreads stays below the next one's asks", async () => {
    const snapshot = mapQuotes(hestonChain, ({ quotes, years }, index) => {
      if (index !== 1) return quotes;
      // The mids have 10% more variance than the next expiry.
      const nextYears = chain.expiries[2].years;
      const vol = [...getHestonVols(nextYears, quotes.moneyness)].map(
        (next) => next * Math.sqrt((1.1 * nextYears) / years),
      );
      return { ...quotes, vol, bidVol: vol.map((mid) => 0.85 * mid), askVol: vol.map((mid) => 1.15 * mid) };
    });
    expect((await calibrateSurface(snapshot)).outsideQuotes).toEqual([]);
  });

  test.each([[[28]], [[3, 5]], [[0, 10, 20, 30, 40]]])('one expiry with rows %j', async (rows) => {
    const sparse = mapQuotes(hestonChain, ({ quotes }, index) =>
      filterRows(quotes, (row) => index === 1 && rows.includes(row)),
    );
    const fit = await calibrateSurface(sparse);
    expect(fit).toMatchObject({ quotes: rows.length, insideSpread: 1 });
    expectValidSurface(fit);
  });

  test('arbitrary quotes give finite vols, no arbitrage, and a fit that loads', async () => {
    const smile = fc.uniqueArray(fc.tuple(fc.integer({ min: -30, max: 20 }), fc.integer({ min: 5, max: 200 })), {
      maxLength: 12,
      minLength: 1,
      selector: ([position]) => position,
    });
    await fc.assert(
      fc.asyncProperty(fc.array(smile, { minLength: 1, maxLength: 4 }), async (smiles) => {
        const snapshot = mapQuotes({ ...chain, expiries: chain.expiries.slice(0, smiles.length) }, ({ forward }, i) => {
          const rows = smiles[i].toSorted((a, b) => a[0] - b[0]);
          const moneyness = rows.map(([position]) => Math.exp(position / 30));
          return {
            strike: moneyness.map((ratio) => ratio * forward),
            moneyness,
            vol: rows.map(([, vol]) => vol / 100),
          };
        });
        expectValidSurface(await loadFit(JSON.stringify(await calibrateSurface(snapshot))));
      }),
      { numRuns: 40 },
    );
  });

  test('unsupported options and invalid snapshots are refused', async () => {
    await expect(calibrateSurface(chain, { expiries: 'all' })).rejects.toThrow('expiries');
    await expect(calibrateSurface(chain, { signal: AbortSignal.abort() })).rejects.toThrow('abort');
    await expect(calibrateSurface({ ...chain, kind: 'volatility' })).rejects.toThrow('its own future');
    await expect(calibrateSurface({ ...chain, expiries: chain.expiries.toReversed() })).rejects.toThrow(
      'must expire after',
    );
    await expect(calibrateSurface(mapQuotes(chain, ({ quotes }) => filterRows(quotes, () => false)))).rejects.toThrow(
      'at least one quote',
    );
    await expect(
      calibrateSurface(scaleVols(chain, Number.NaN, (i, row) => i === 1 && row === 4)),
    ).rejects.toMatchObject({
      field: 'snapshot.expiries[1].quotes.vol',
      index: 4,
    });
    expect(() => hestonFit.getLocalVols({ expiry: -1, moneyness: 1 })).toThrow('expiry');
  });
});

describe('valuation', () => {
  test("prices are Black's at getVols, and delta and gamma are their derivatives", async () => {
    const book = { type: 'put', strike: [4850, 4000, 5400, 4500], expiry: [0.02, 0.3, 0.7, 3] };
    const [down, base, up] = await Promise.all(
      [-1e-4, 0, 1e-4].map((spotShock) => hestonFit.value(book, { spotShock })),
    );
    const step = 1e-4 * hestonFit.spot;
    for (const [row, strike] of book.strike.entries()) {
      const expiry = book.expiry[row];
      const [forward, discount] = [hestonFit.getForward(expiry), hestonFit.getDiscount(expiry)];
      const [vol] = hestonFit.getVols({ expiry, moneyness: strike / forward });
      expect(base.price[row]).toBeCloseTo(black76Price({ type: 'put', forward, strike, expiry, vol, discount }), 9);
      expect(base.delta[row]).toBeCloseTo((up.price[row] - down.price[row]) / (2 * step), 5);
      expect((up.price[row] - 2 * base.price[row] + down.price[row]) / step ** 2 / base.gamma[row]).toBeCloseTo(1, 3);
    }
    expect(base.engine).toEqual(Array(4).fill('local-vol'));
    expect(base.extrapolated).toEqual([true, false, false, true]);
    expect((await valuePositions(hestonFit, { ...book, quantity: 2 })).values[1]).toBe(2 * base.price[1]);
    expect(await hestonFit.value({ type: 'put', strike: 1e4, expiry: 0 })).toMatchObject({ engine: ['none'] });
  });

  test('a chain of American options with a cash dividend keeps both', async () => {
    const snapshot = await readFixture('chain-cash-dividend.csv', {
      conventions: { exercise: 'american' },
      rate: 0.05,
      dividends: [{ date: '2024-05-10', amount: 4 }],
    });
    const fit = await loadFit(JSON.stringify(await calibrateSurface(snapshot)));
    expect(fit).toMatchObject({ exercise: 'american', dividends: snapshot.dividends });
  });
});

describe('saved surfaces', () => {
  const text = readFileSync(new URL('../../../fixtures/fit-v2-local-vol.json', import.meta.url), 'utf8');
  const contracts = { expiry: [0.01, 0.2, 3], moneyness: [0.97, 0.8, 1.3] };

  test('a surface loads without loss', async () => {
    const loaded = await loadFit(JSON.stringify(hestonFit), { model: 'local-vol' });
    expect(loaded).toEqual(hestonFit);
    expect(loaded.getVols(contracts)).toEqual(hestonFit.getVols(contracts));
    expect(loaded.getLocalVols(contracts)).toEqual(hestonFit.getLocalVols(contracts));
  });

  test('the fixture gives the vols that it gave when it was saved', async () => {
    const loaded = await loadFit(text, { model: 'local-vol' });
    expect([...loaded.getVols(contracts), ...loaded.getLocalVols(contracts)]).toEqual(
      [0.1602394385, 0.2652544989, 0.1219810447, 0.1844791164, 0.4578673863, 0.1223365797].map((vol) =>
        expect.closeTo(vol, 8),
      ),
    );
  });

  test('an engine, another model or an edited slice is refused', async () => {
    await expect(loadFit(text, { engine: hestonEngine })).rejects.toMatchObject({ field: 'engine' });
    await expect(loadFit(text, { model: 'heston' })).rejects.toMatchObject({ field: 'model' });
    const saved = JSON.parse(text);
    saved.surface.slices[1].logVols[8] += 0.01;
    await expect(loadFit(saved)).rejects.toMatchObject({ field: 'fit.surface' });
  });

  test('with any one field corrupted, a surface is rejected with that reason, or gives finite prices', async () => {
    const listPaths = (value, path = []) =>
      Object.keys(typeof value === 'object' ? value : {})
        .slice(0, Array.isArray(value) ? 1 : undefined)
        .flatMap((key) => [[...path, key], ...listPaths(value[key], [...path, key])]);
    const { format, version, ...fields } = JSON.parse(text);
    for (const path of listPaths(fields)) {
      for (const replacement of [null, 'x', -1, [], undefined]) {
        const saved = JSON.parse(text);
        path.slice(0, -1).reduce((parent, key) => parent[key], saved)[path.at(-1)] = replacement;
        const outcome = await loadFit(JSON.stringify(saved))
          .then((loaded) => loaded.value({ type: 'put', strike: 4700, expiry: '2025-03-21' }))
          .catch((error) => error);
        expect(isInputError(outcome) || outcome.price?.every(Number.isFinite) || outcome, path.join('.')).toBe(true);
      }
    }
  });
});
