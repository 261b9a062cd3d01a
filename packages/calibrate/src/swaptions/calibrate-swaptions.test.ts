import { readSwaptions } from '@surr/market';
import { hullWhiteSwaptionPrice, parSwapCurve, swaptionImpliedVol } from '@surr/pricing';
import { expect, test } from 'vitest';
import fixture from '../../fixtures/swaption-fit-v1.json' with { type: 'json' };
import { calibrateSwaptions, loadFit, loadSwaptionFit } from '../index.ts';

const resolveExample = (name) => new URL(`../../../../examples/data/synthetic-${name}.csv`, import.meta.url);
const [snapshot] = await readSwaptions(resolveExample('swaption-vols'), { curve: resolveExample('swap-rates') });
const fit = await calibrateSwaptions(snapshot, { coterminal: 10 });

test('quotes in actual/360 recover the piecewise model that made them', async () => {
  const { parRates } = snapshot;
  const curve = parSwapCurve({ ...parRates, rates: parRates.rates.map((rate) => (rate * 365) / 360) });
  const sigma = { times: [1, 3, 7], values: [0.012, 0.007, 0.01] };
  const [expiry, tenor] = [sigma.times, [9, 7, 3]];
  const vol = expiry.map((_, i) => {
    const swaption = { type: 'payer', expiry: expiry[i], tenor: tenor[i] };
    const price = hullWhiteSwaptionPrice({ kappa: 0.05, sigma, curve }, swaption);
    return (swaptionImpliedVol(curve, { ...swaption, price, volType: 'normal' }) * 360) / 365;
  });
  const { params } = await calibrateSwaptions(
    { ...snapshot, quotes: { expiry, tenor, vol } },
    { coterminal: 10, fixed: { kappa: 0.05 } },
  );
  expect(params.sigma).toEqual({ times: sigma.times, values: sigma.values.map((value) => expect.closeTo(value, 8)) });
});

test("a co-terminal European is worth Bachelier's price on its quote, and a Bermudan more", () => {
  const { expiry, tenor, vol } = snapshot.quotes;
  const quoted = vol.find((_, row) => expiry[row] === 2 && tenor[row] === 8);
  const annuity = [3, 4, 5, 6, 7, 8, 9, 10].reduce((sum, time) => sum + (365 / 360) * fit.curve.discount(time), 0);
  const { price, dv01, vega, forwardRate } = fit.value({
    type: 'payer',
    expiry: 2,
    tenor: 8,
    exercise: ['european', 'bermudan'],
    notional: 100,
  });
  expect(price[0]).toBeCloseTo((100 * annuity * quoted) / Math.sqrt(Math.PI), 6);
  expect(forwardRate[0]).toBeCloseTo((fit.curve.discount(2) - fit.curve.discount(10)) / annuity, 12);
  expect(price[1]).toBeGreaterThan(1.1 * price[0]);
  // At the money the delta is about a half, and the price is proportional to σ.
  expect(dv01[0] / (0.01 * annuity)).toBeCloseTo(0.5, 0.7);
  expect((vega[0] / price[0]) * (fit.params.sigma.values[0] / 1e-4)).toBeCloseTo(1, 1);
});

test('vols that no σ fits are reported', async () => {
  const quotes = { expiry: [1, 2], tenor: [9, 8], vol: [0.012, 0.004] };
  const { message, rmseBp } = await calibrateSwaptions(
    { ...snapshot, quotes },
    { coterminal: 10, fixed: { kappa: 0.02 } },
  );
  expect(message).toContain('no sigma fits');
  expect(rmseBp).toBeGreaterThan(10);
  await expect(calibrateSwaptions(snapshot, { coterminal: 50 })).rejects.toThrow('such as 20');
});

test('a saved fit opens whole, and an edited one is refused', async () => {
  expect(loadSwaptionFit(JSON.stringify(fit))).toEqual(fit);
  expect(loadSwaptionFit(fixture)).toEqual(fixture);
  expect(() => loadSwaptionFit({ ...fit, params: { ...fit.params, kappa: 0.1 } })).toThrow('fit.params must agree');
  await expect(loadFit(fixture)).rejects.toThrow('loadSwaptionFit');
});

test.skipIf(!process.env.SURR_TEST_DATA)('real SOFR co-terminals fit exactly', async () => {
  const directory = `${process.env.SURR_TEST_DATA}/market/swaption`;
  const curve = `${directory}/usd-sofr-swap-curve-converted.csv`;
  const snapshots = await readSwaptions(`${directory}/usd-sofr-atm-normal-vols-converted.csv.gz`, { curve });
  const latest = await calibrateSwaptions(snapshots.at(-1));
  // Vols fall by a third from 1 year to 30, which takes κ of about 0.03.
  expect(latest).toMatchObject({
    date: '2025-01-10',
    params: { kappa: expect.closeTo(0.03, 2), sigma: expect.closeTo(0.011, 3) },
  });
  expect(latest.rmseBp).toBeLessThan(6);
  for (const day of snapshots.filter((_, i) => i % 25 === 0)) {
    expect((await calibrateSwaptions(day, { coterminal: 10 })).rmseBp).toBeLessThan(1e-3);
  }
});

test('a warm start finds the same minimum, and movePenalty holds kappa back', async () => {
  const { params } = await calibrateSwaptions(snapshot);
  const warmStart = { params: { kappa: params.kappa + 0.1, sigma: 0.02 } };
  expect((await calibrateSwaptions(snapshot, { warmStart })).params.kappa).toBeCloseTo(params.kappa, 5);
  const held = await calibrateSwaptions(snapshot, { warmStart, movePenalty: 0.1 });
  expect(held.params.kappa).toBeCloseTo(warmStart.params.kappa, 2);
  await expect(calibrateSwaptions(snapshot, { movePenalty: 0.1 })).rejects.toMatchObject({ field: 'movePenalty' });
});

test('vols that rise faster than any kappa allows end on its bound', async () => {
  const quotes = { expiry: [1, 2, 3], tenor: [1, 2, 3], vol: [0.0002, 0.002, 0.02] };
  expect(await calibrateSwaptions({ ...snapshot, quotes })).toMatchObject({ stopReason: 'onBound' });
});
