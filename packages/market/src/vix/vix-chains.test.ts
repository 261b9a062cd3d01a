import { black76Price } from '@surr/pricing';
import { expect, test } from 'vitest';
import { readChains } from '../index.ts';

const [QUOTE_TIME, SPOT, RATE] = ['2024-01-05T16:00:00-05:00', 13.35, 0.053];
/** Steep contango. The June series settles on a Tuesday, since its Wednesday is a holiday. */
const SERIES = [
  { root: 'VIXW', settlement: '2024-01-10T09:30:00-05:00', future: 13.9 },
  { root: 'VIX', settlement: '2024-01-17T09:30:00-05:00', future: 14.3 },
  { root: 'VIX', settlement: '2024-02-14T09:30:00-05:00', future: 15.6 },
  { root: 'VIX', settlement: '2024-03-20T09:30:00-04:00', future: 16.5 },
  { root: 'VIX', settlement: '2024-06-18T09:30:00-04:00', future: 18.1 },
];
const STRIKES = [10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 22, 25, 30, 35, 40, 50, 60, 80, 100];
const getVol = (strike, future) => 0.8 + 0.5 * Math.log(strike / future);

/** Each has a call and a put, with bids and asks rounded outwards to ticks of 0.05. */
const PAIRS = SERIES.flatMap(({ root, settlement, future }) =>
  STRIKES.map((strike) => {
    const expiry = (Date.parse(settlement) - Date.parse(QUOTE_TIME)) / (365 * 86_400_000);
    const date = settlement.slice(0, 10);
    const [call, put] = ['call', 'put'].map((type) => {
      const undiscounted = black76Price({ type, forward: future, strike, expiry, vol: getVol(strike, future) });
      const ticks = 20 * Math.exp(-RATE * expiry) * undiscounted;
      const letter = type[0].toUpperCase();
      const symbol = `${root}${date.slice(2).replaceAll('-', '')}${letter}${String(1000 * strike).padStart(8, '0')}`;
      const halfSpread = 0.01 * ticks;
      return { letter, symbol, quote: `${Math.floor(ticks - halfSpread) / 20},${Math.ceil(ticks + halfSpread) / 20}` };
    });
    return { root, date, strike, call, put };
  }),
);

const QUOTE_TABLE = [
  `Cboe Volatility Index,Last: ${SPOT},Change: -0.78`,
  '"Date: January 5, 2024 at 4:00 PM EST"',
  'Expiration Date,Calls,Bid,Ask,Strike,Puts,Bid,Ask',
  ...PAIRS.map(({ date, strike, call, put }) => [date, call.symbol, call.quote, strike, put.symbol, put.quote].join()),
];
const formatDataShop = (types) => [
  'underlying_symbol,quote_datetime,root,expiration,strike,option_type,bid,ask,active_underlying_price',
  ...PAIRS.flatMap((pair) =>
    types.map((type) =>
      ['^VIX,2024-01-05 16:00:00', pair.root, pair.date, pair.strike, pair[type].letter, pair[type].quote, SPOT].join(),
    ),
  ),
];
const readSnapshot = async (lines, options) => (await readChains(new Blob([lines.join('\n')]), options).next()).value;

test.each([
  ['quote table', QUOTE_TABLE],
  ['DataShop file', formatDataShop(['call', 'put'])],
])("takes each expiry's future by parity from a Cboe %s of VIX prices", async (_, lines) => {
  const { underlying, kind, exercise, spot, paritySpot, expiries, warnings } = await readSnapshot(lines);
  expect([underlying, kind, exercise, spot, paritySpot]).toEqual(['VIX', 'volatility', 'european', SPOT, undefined]);
  expect(warnings).toEqual([]);
  expect(expiries).toMatchObject(SERIES.map(({ root, settlement }) => ({ root, settlement, monthly: root === 'VIX' })));
  for (const [index, { forward, forwardBasis, atmVol }] of expiries.entries()) {
    expect(forwardBasis).toBe('parity');
    expect(Math.abs(forward - SERIES[index].future)).toBeLessThan(0.02);
    expect(Math.abs(atmVol - 0.8)).toBeLessThan(0.02);
  }
});

test('never derives a forward from the spot VIX', async () => {
  await expect(readSnapshot(formatDataShop(['call']), { rate: RATE })).rejects.toThrow("each expiry's future");
});
