import { readChains } from '@surr/market';
import { black76Price } from '@surr/pricing';
import { describe, expect, test } from 'vitest';
import { calibrateSurface, loadFit } from '../../index.ts';
import { getRms, readSyntheticChain } from '../chain.test-support.ts';
import {
  createSnapshot,
  filterRows,
  getHestonVols,
  mapQuotes,
  measureArbitrage,
  scaleVols,
} from './surface.test-support.ts';

const chain = createSnapshot(await readSyntheticChain(), getHestonVols, 5e-4);
const cleanFit = await calibrateSurface(chain);
const { date, years, forward, discount, quotes } = chain.expiries[2];
const scaleRow = (row, factor) => scaleVols(chain, factor, (index, other) => index === 2 && other === row);
const setSpread = (row, bid, ask) =>
  mapQuotes(chain, (expiry, index) => {
    if (index !== 2) return expiry.quotes;
    return {
      ...quotes,
      vol: quotes.vol.with(row, (bid + ask) / 2),
      bidVol: quotes.bidVol.with(row, bid),
      askVol: quotes.askVol.with(row, ask),
    };
  });
const listVols = ({ expiries }) => expiries.flatMap(({ smile }) => smile.modelVol);

describe('exclusions and weights', () => {
  test('excluded quotes have no effect and are not reported', async () => {
    const exclude = [
      { expiry: date, strike: [quotes.strike[10], quotes.strike[14]] },
      { expiry: chain.expiries[4].years },
    ];
    const corrupted = scaleVols(chain, 3, (index, row) => index === 4 || (index === 2 && row >= 10 && row <= 14));
    const fit = await calibrateSurface(corrupted, { exclude });
    expect(fit).toEqual(await calibrateSurface(chain, { exclude }));
    expect(fit).toMatchObject({ quotes: cleanFit.quotes - 46, insideSpread: 1, curve: cleanFit.curve });
  });

  test('a weight decides which of two contradicting quotes is left outside', async () => {
    const snapshot = scaleRow(20, 1.03);
    const isOutside = async (weight) => {
      const fit = await calibrateSurface(snapshot, { weights: [{ expiry: date, strike: quotes.strike[20], weight }] });
      return fit.outsideQuotes.some(({ strike }) => strike === quotes.strike[20]);
    };
    expect([await isOutside(1), await isOutside(1000)]).toEqual([true, false]);
  });

  test('an unlisted expiry is refused, a missing strike gives a warning, and a past expiry selects nothing', async () => {
    await expect(calibrateSurface(chain, { exclude: [{ expiry: '2025-04-16' }] })).rejects.toThrow(
      `the nearest is ${date}`,
    );
    await expect(calibrateSurface(chain, { exclude: [{ strke: 1 }] })).rejects.toThrow('strike');
    await expect(calibrateSurface(chain, { exclude: [{}] })).rejects.toThrow('at least one quote');
    const { warningDetails } = await calibrateSurface(chain, { exclude: [{ expiry: '2024-12-20' }, { strike: 1 }] });
    expect(warningDetails).toContainEqual(expect.objectContaining({ code: 'unmatchedSelector', count: 1 }));
  });
});

describe('pins', () => {
  test.each([
    ['inside a spread', { expiry: date, strike: quotes.strike[20], vol: quotes.vol[20] + 3e-4 }],
    ['above the quotes', { expiry: date, moneyness: 0.99, vol: 0.2 }],
    ["below an earlier expiry's variance", { expiry: date, moneyness: 1, vol: 0.12 }],
    ['beyond the strikes', { expiry: date, moneyness: 0.5, vol: 0.45 }],
    ['between expiries', { expiry: 0.4, moneyness: 1, vol: 0.17 }],
    ['after the last expiry', { expiry: 3, moneyness: 0.9, vol: 0.25 }],
  ])('a pin %s holds, without arbitrage, in a saved surface', async (_, pin) => {
    const fit = await loadFit(JSON.stringify(await calibrateSurface(chain, { pins: [pin] })));
    const contract = {
      expiry: pin.expiry === date ? years : pin.expiry,
      moneyness: pin.moneyness ?? pin.strike / forward,
    };
    expect(fit.getVols(contract)[0]).toBeCloseTo(pin.vol, 8);
    expect(measureArbitrage(fit, 200)).toBeLessThan(1e-10);
    expect(fit.expiries.at(-1).insideSpread).toBe(1);
  });

  test('pins that are an arbitrage are refused', async () => {
    const pins = [0.2, 0.1].map((vol, i) => ({ expiry: chain.expiries[2 + i].date, moneyness: 1, vol }));
    await expect(calibrateSurface(chain, { pins })).rejects.toMatchObject({ field: 'pins' });
    await expect(calibrateSurface(chain, { pins: [{ expiry: date, vol: 0.2 }] })).rejects.toThrow(
      'one of strike and moneyness',
    );
  });
});

describe('contradictions', () => {
  const getPut = (snapshot, { years: expiry, strike, side }) => {
    const listed = snapshot.expiries.find((other) => other.years === expiry);
    const vol = listed.quotes[`${side}Vol`][listed.quotes.strike.indexOf(strike)];
    return black76Price({ type: 'put', forward, discount, strike, expiry, vol });
  };

  test('consistent quotes have none, and a locked one among them is met exactly', async () => {
    const locked = quotes.vol[12] + 3e-4;
    expect(await calibrateSurface(setSpread(12, locked, locked))).toMatchObject({
      insideSpread: 1,
      contradictions: [],
    });
  });

  test('a high bid is a butterfly with its neighbours, and a higher one a vertical spread', async () => {
    const [butterfly, vertical] = [scaleRow(20, 1.02), scaleRow(20, 1.12)];
    const [[first], [second]] = await Promise.all(
      [butterfly, vertical].map(async (snapshot) => (await calibrateSurface(snapshot)).contradictions),
    );
    expect(first).toMatchObject({
      kind: 'butterfly',
      legs: [20, 19, 21].map((row) => ({ date, strike: quotes.strike[row] })),
    });
    const [body, low, high] = first.legs.map((leg) => getPut(butterfly, leg));
    const fraction = (quotes.strike[20] - quotes.strike[19]) / (quotes.strike[21] - quotes.strike[19]);
    expect(first.amount).toBeCloseTo(body - (1 - fraction) * low - fraction * high, 8);
    expect(second).toMatchObject({ kind: 'vertical', legs: [20, 21].map((row) => ({ strike: quotes.strike[row] })) });
    expect(second.amount).toBeCloseTo(getPut(vertical, second.legs[0]) - getPut(vertical, second.legs[1]), 8);
  });

  test('a low ask is in every contradiction listed, and they are few', async () => {
    const { contradictions } = await calibrateSurface(scaleRow(20, 0.95));
    expect(contradictions).toHaveLength(2);
    for (const { legs } of contradictions)
      expect(legs).toContainEqual(expect.objectContaining({ strike: quotes.strike[20], side: 'ask' }));
  });

  test('an expiry above the next is a calendar arbitrage', async () => {
    const { contradictions } = await calibrateSurface(scaleVols(chain, 1.6, (index) => index === 2));
    const calendars = contradictions.filter(({ kind }) => kind === 'calendar');
    expect(calendars.length).toBeGreaterThan(20);
    for (const { legs } of calendars)
      expect(legs.slice(0, 2)).toMatchObject([{ date }, { date: chain.expiries[3].date }]);
  });

  test('a crossed quote is listed and moves nothing, whether it is in the snapshot or in the file', async () => {
    const fit = await calibrateSurface(setSpread(20, 0.4, 0.3));
    expect(fit.contradictions).toMatchObject([{ kind: 'crossed', legs: [{ date, strike: quotes.strike[20] }, {}] }]);
    expect(getRms(listVols(fit).map((vol, i) => vol - listVols(cleanFit)[i]))).toBeLessThan(1e-5);
    const rows = ['90,0.21,0.22', '95,0.3,0.2', '100,0.19,0.2'].map(
      (quote) => `100,SPX,2024-01-02,2024-06-21,put,${quote}`,
    );
    const text = ['spot,underlying,date,expiry,type,strike,bid_iv,ask_iv', ...rows].join('\n');
    const { value } = await readChains(new TextEncoder().encode(text), { rate: 0 }).next();
    expect((await calibrateSurface(value)).contradictions).toMatchObject([
      { kind: 'crossed', legs: [{ strike: 95 }, {}] },
    ]);
  });

  test('bids equal to their asks are mids, among which a mistyped one is found', async () => {
    const mids = mapQuotes(scaleRow(20, 1.1), ({ quotes }) => ({ ...quotes, bidVol: quotes.vol, askVol: quotes.vol }));
    const fit = await calibrateSurface(mids);
    expect([fit.insideSpread, fit.outsideQuotes]).toEqual([undefined, []]);
    expect(fit.contradictions.map(({ legs }) => legs[0].strike)).toEqual([quotes.strike[20]]);
  });
});

describe('warm starts', () => {
  test('the same snapshot gives the same surface, and reports progress', async () => {
    const progress = [];
    const fit = await calibrateSurface(chain, { warmStart: cleanFit, onProgress: (update) => progress.push(update) });
    expect(listVols(fit)).toEqual(listVols(cleanFit).map((vol) => expect.closeTo(vol, 10)));
    expect(progress).toEqual(chain.expiries.map((_, i) => ({ done: i + 1, count: chain.expiries.length })));
  });

  test.each([0.5, 1.02, 3])(
    'a surface with %f times the vols, on other strikes and expiries, leads inside every spread',
    async (factor) => {
      const earlier = mapQuotes(
        scaleVols(chain, factor, () => true),
        ({ quotes }, index) => filterRows(quotes, (row) => index % 2 === 1 && row % 3 === 0 && row > 8),
      );
      const fit = await calibrateSurface(chain, { warmStart: await calibrateSurface(earlier) });
      expect(fit.insideSpread).toBe(1);
      expect(fit.rmseBp).toBeLessThan(2);
    },
  );

  test('plain data, or a surface of another underlying, is refused', async () => {
    await expect(calibrateSurface(chain, { warmStart: { ...cleanFit } })).rejects.toThrow(
      'calibrateSurface or loadFit',
    );
    await expect(calibrateSurface({ ...chain, underlying: 'RUT' }, { warmStart: cleanFit })).rejects.toMatchObject({
      field: 'warmStart',
    });
  });
});
