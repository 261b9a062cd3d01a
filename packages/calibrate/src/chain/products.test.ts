import { hestonEngine, type Product, priceProduct } from '@surr/pricing';
import { describe, expect, test } from 'vitest';
import { calibrateChain, calibrateSurface, loadFit } from '../index.ts';
import { readFixture, readSyntheticChain } from './chain.test-support.ts';

const snapshot = await readSyntheticChain();
const hestonFit = await calibrateChain(snapshot, { engine: hestonEngine });
const put = { type: 'put', strike: 4700, expiry: '2025-06-20' } as const;
const observations = ['2025-03-21', '2025-05-09', '2025-06-20'];
const knockOut = { kind: 'barrier', ...put, barrier: 4300, direction: 'down', knock: 'out', observations } as const;

describe.each([hestonFit, await calibrateSurface(snapshot)])('under a fit of $model', (fit) => {
  const tolerance = 1e-4 * fit.spot;

  test("a European has the price and the Greeks of fit.value, and the model's own methods agree", async () => {
    const { price, greeks, convention, method } = await fit.priceProduct(
      { kind: 'european', ...put },
      { greeks: true },
    );
    const expected = await fit.value(put, { convention });
    expect([price, method]).toEqual([expected.price[0], 'impliedVol']);
    for (const name of ['delta', 'gamma', 'vega', 'theta', 'rho'] as const)
      expect(greeks?.[name]).toBe(expected[name][0]);
    const byGrid = await fit.priceProduct({ kind: 'european', ...put }, { method: 'finiteDifference', greeks: true });
    expect(Math.abs(byGrid.price - price)).toBeLessThan(tolerance);
    expect(byGrid.greeks?.delta).toBeCloseTo(expected.delta[0], 1.5);
    const simulated = await fit.priceProduct({ kind: 'european', ...put }, { method: 'monteCarlo' });
    expect(Math.abs(simulated.price - price)).toBeLessThan(3 * tolerance);
  });

  test('a knock-in and a knock-out make the European, and a reloaded fit gives the same results', async () => {
    const book: Product[] = [
      knockOut,
      { ...knockOut, knock: 'in' },
      { kind: 'european', ...put },
      { kind: 'american', ...put },
    ];
    const results = await fit.priceProduct(book);
    const [out, knockIn, european, american] = results.map(({ price }) => price);
    expect(Math.abs(out + knockIn - european)).toBeLessThan(3 * tolerance);
    expect(american).toBeGreaterThan(european + tolerance);
    expect(await (await loadFit(JSON.stringify(fit))).priceProduct(book)).toEqual(results);
  });

  test('dates are refused by their field, and so is another underlying', async () => {
    const price = (fields: object): Promise<unknown> => fit.priceProduct({ ...knockOut, ...fields });
    await expect(price({ observations: ['2025-03-21', '2025-02-30'] })).rejects.toMatchObject({
      field: 'observations',
      index: 1,
    });
    await expect(price({ observations: ['2025-05-09', '2025-03-21'] })).rejects.toThrow('must be after "2025-05-09"');
    await expect(price({ observations: ['2024-12-02', '2025-03-21'] })).rejects.toMatchObject({ field: 'pastFixings' });
    await expect(price({ underlying: 'OTHER' })).rejects.toMatchObject({ field: 'underlying' });
  });
});

test("a fit prices as its model does in the fit's market, and says what it extrapolates", async () => {
  const product = { kind: 'forwardStart', type: 'call', strikeRatio: 1, start: 1, expiry: 5 } as const;
  const expected = await priceProduct({ model: 'heston', params: hestonFit.params, market: hestonFit.market }, product);
  expect(await hestonFit.priceProduct(product)).toMatchObject({ ...expected, extrapolated: true });
});

test("the spot drops by a fit's cash dividend on its ex-date", async () => {
  const options = {
    conventions: { exercise: 'european' },
    rate: 0.05,
    dividends: [{ date: '2024-05-10', amount: 4 }],
  } as const;
  const fit = await calibrateSurface(await readFixture('chain-cash-dividend.csv', options));
  const createClaim = (date: string): Product => ({
    kind: 'asian',
    type: 'call',
    strike: 0,
    fixings: [date],
    expiry: '2024-05-13',
  });
  const [before, after] = await fit.priceProduct(['2024-05-09', '2024-05-10'].map(createClaim));
  expect(before.price - after.price).toBeCloseTo(3.91, 1);
});
