import { blackScholesPrice } from '@surr/pricing';
import { expect, test } from 'vitest';
import { computeVix, readChains } from '../index.ts';

const readSnapshot = async (source, options) =>
  (await readChains(source, { underlying: 'SPX', ...options }).next()).value;
const MARKET = { asOf: '2024-01-03 16:00', rate: 0.04 };
const FLAT_EXPIRIES = { '2024-01-26': 23, '2024-01-31': 28, '2024-02-09': 37 };

/** At a flat vol of 20%, with no spread. `getBid` may replace a call's bid. */
function createRows(getBid = (_, price) => price) {
  return Object.entries(FLAT_EXPIRIES).flatMap(([expiry, days]) =>
    Array.from({ length: 321 }, (_, i) => 3200 + 10 * i).flatMap((strike) =>
      ['call', 'put'].map((type) => {
        const price = blackScholesPrice({ type, spot: 4700, strike, expiry: days / 365, rate: 0.04, vol: 0.2 });
        return { expiry, type, strike, bid: type === 'call' ? getBid(strike, price) : price, ask: price };
      }),
    ),
  );
}

test('a flat smile has its vol as the index, from prices or from vols, and Fridays are preferred', async () => {
  const snapshot = await readSnapshot(createRows(), MARKET);
  const { index, terms } = computeVix(snapshot);
  expect(index).toBeCloseTo(20, 2);
  expect(terms).toMatchObject([
    { date: '2024-01-26', weight: expect.closeTo(0.5, 12), centralStrike: 4710 },
    { date: '2024-02-09', weight: expect.closeTo(0.5, 12) },
  ]);
  const expiries = snapshot.expiries.map(({ varianceStrip, ...expiry }) => expiry);
  expect(computeVix({ ...snapshot, expiries }).index).toBeCloseTo(index, 5);
  expect(() => computeVix(snapshot, { days: 93 })).toThrow('each side of 93 days');
});

test('a wing ends only at two zero bids in a row', async () => {
  const zeroBids = [5200, 5220, 5240, 5250];
  const snapshot = await readSnapshot(
    createRows((strike, price) => (zeroBids.includes(strike) ? 0 : price)),
    MARKET,
  );
  expect(computeVix(snapshot).terms[0].strikes.slice(-3)).toEqual([5190, 5210, 5230]);
});

test.skipIf(!process.env.SURR_TEST_DATA)("the example of Cboe's white paper gives 13.68582", async () => {
  // The paper gives each term's minutes to settlement and its rate.
  const readTerm = (name, minutes, rate) =>
    readSnapshot(`${process.env.SURR_TEST_DATA}/market/spx-vix/white-paper-${name}-term.csv.gz`, {
      expiry: minutes / 525_600,
      rate,
    });
  const { index, terms } = computeVix([
    await readTerm('near', 35_924, 0.000305),
    await readTerm('next', 46_394, 0.000286),
  ]);
  expect(index).toBeCloseTo(13.68582, 5);
  expect(terms.map(({ strikes }) => [strikes[0], strikes.at(-1)])).toEqual([
    [1370, 2125],
    [1275, 2200],
  ]);
});
