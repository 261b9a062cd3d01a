import { readChains } from '@surr/market';
import { expect, test } from 'vitest';
import { calibrateSurface } from '../../index.ts';
import {
  countTurningPoints,
  filterRows,
  mapQuotes,
  measureArbitrage,
  measureOddRowsInside,
  measureOmittedExpiry,
  measureRepricingBp,
} from './surface.test-support.ts';

const directory = process.env.SURR_TEST_DATA;

test.skipIf(!directory).each([
  ['cboe-quotedata/spx-2024-01-07-new-layout.csv.gz', 0.995, 0.985],
  ['cboe-quotedata/spx-2020-03-22-mid-layout-crash.dat.gz', 0.995, 0.985],
  ['cboe-quotedata/spx-2019-05-13-mid-layout.dat.gz', 0.995, 0.985],
  ['cboe-json/rut-2023-09-21.json.gz', 0.995, 0.985],
  ['yahoo/spx-2026-01-30.csv.gz', 0.995, 0.985],
  ['deribit/btc-2026-01-23-hourly-iv-only.csv.gz', 0.99, 0.9],
  ['optionsdx/aapl-2016-01-stripped.csv.gz', 0.98, 0.88],
])('%s is inside its spread, smooth and free of arbitrage', async (file, minInside, minHeldOut) => {
  const { value: snapshot } = await readChains(`${directory}/market/${file}`).next();
  const fit = await calibrateSurface(snapshot);
  const evenRows = mapQuotes(snapshot, ({ quotes }) => filterRows(quotes, (row) => row % 2 === 0));
  expect(fit.insideSpread).toBeGreaterThanOrEqual(minInside);
  expect(measureOddRowsInside(await calibrateSurface(evenRows), snapshot)).toBeGreaterThanOrEqual(minHeldOut);
  expect(measureArbitrage(fit, 400)).toBeLessThan(1e-10);
  expect(countTurningPoints(fit)).toBeLessThanOrEqual(2);
  expect(measureRepricingBp(fit).rms).toBeLessThan(2);
});

test.skipIf(!directory)('the clock predicts a Monday of SPX, and the week of earnings of AAPL', async () => {
  const { value: spx } = await readChains(`${directory}/market/cboe-quotedata/spx-2024-01-07-new-layout.csv.gz`).next();
  expect(await measureOmittedExpiry(spx, '2024-01-22')).toBeLessThan(5);
  const snapshots = await Array.fromAsync(readChains(`${directory}/market/optionsdx/aapl-2016-01-stripped.csv.gz`));
  expect(
    await measureOmittedExpiry(snapshots[10], '2016-01-29', { events: [{ date: '2016-01-26 16:30' }] }),
  ).toBeLessThan(100);
  const { events } = await calibrateSurface(snapshots[14]);
  expect(events[0]).toMatchObject({ date: '2016-01-29', move: expect.closeTo(0.068, 2) });
});
