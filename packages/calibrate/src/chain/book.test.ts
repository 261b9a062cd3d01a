import { hestonEngine } from '@surr/pricing';
import { describe, expect, test } from 'vitest';
import { calibrateChain, valuePositions } from '../index.ts';
import { readFixture, readSyntheticChain } from './chain.test-support.ts';

const snapshot = await readSyntheticChain();
const calibrateHeston = (chain) => calibrateChain(chain, { engine: hestonEngine, starts: 1 });
const fit = await calibrateHeston(snapshot);
const put = { type: 'put', strike: 4800, expiry: '2025-03-21' };
const getYearsTo = (instant) => (Date.parse(instant) - Date.parse(fit.valuation.instant)) / (365 * 86_400_000);

describe('settlement', () => {
  test.each([
    [{}, '2025-03-21T09:30-04:00'],
    [{ underlying: '^SPX', symbol: 'spx', root: '' }, '2025-03-21T09:30-04:00'],
    [{ symbol: 'SPX   250321P04800000' }, '2025-03-21T09:30-04:00'],
    [{ symbol: 'SPX   250321P04800000', expiry: '2025-03-20' }, '2025-03-21T09:30-04:00'],
    [{ root: 'spxw', underlying: 'SPX' }, '2025-03-21T16:00-04:00'],
    [{ underlying: 'SPXW' }, '2025-03-21T16:00-04:00'],
    [{ symbol: 'SPXW' }, '2025-03-21T16:00-04:00'],
    [{ symbol: 'SPXW250321P04800000', underlying: 'SPX' }, '2025-03-21T16:00-04:00'],
    [{ expiry: '2025-03-10' }, '2025-03-10T16:00-04:00'],
    [{ expiry: '2025-11-28' }, '2025-11-28T13:00-05:00'],
    [{ expiry: '2027-12-17' }, '2027-12-17T09:30-05:00'],
  ])('of %o is at %s', async (fields, instant) => {
    expect((await fit.value({ ...put, ...fields })).years[0]).toBeCloseTo(getYearsTo(instant), 12);
  });

  test("under the caller's own conventions is at the chain's time of day", async () => {
    const conventions = { exercise: 'european', settlement: '11:00' };
    const custom = await calibrateHeston(await readFixture('chain-cash-dividend.csv', { conventions }));
    const { years } = await custom.value({ ...put, strike: 100, expiry: ['2024-02-16', '2024-02-09'] });
    expect(365 * (years[0] - years[1])).toBeCloseTo(7, 9);
  });

  test('is unknown under a fit with no date', async () => {
    const undated = await calibrateHeston(await readFixture('chain-years.csv'));
    await expect(undated.value({ type: 'call', strike: 100, expiry: [1, '2027-04-06'] })).rejects.toMatchObject({
      field: 'expiry',
      index: 1,
      reason: expect.stringContaining('the fit has no date'),
    });
  });
});

test.each([
  [{ underlying: ['SPX', 'SPXL'] }, 'underlying', "the fit's underlying"],
  [{ underlying: ['', 'NDX'] }, 'underlying', "the fit's underlying"],
  [{ root: ['SPXW', 'SPXW1'] }, 'root', "the fit's underlying"],
  [{ symbol: ['SPX', 'SPXL250321P04800000'] }, 'symbol', "the fit's underlying"],
  [{ symbol: ['', 'SPX250321C04800000'] }, 'symbol', "row's type"],
  [{ symbol: ['', 'SPX250321P04805000'] }, 'symbol', "row's strike"],
  [{ symbol: ['', 'SPXW250320P04800000'] }, 'symbol', "row's expiry"],
  [{ symbol: ['', 'SPXW250321P04800000'], root: 'SPX' }, 'symbol', "row's root"],
  [{ expiry: [1, ''] }, 'expiry', 'must be given'],
  [{ type: ['put', 'stock'], strike: [4800, 4800] }, 'strike', 'must be blank for a stock'],
  [{ symbol: ['', '/ESH5'] }, 'symbol', "row's type"],
  [{ expiry: [1, '2025-02-30'] }, 'expiry', 'a date like'],
  [{ expiry: [1, '2025-03-21T25:00Z'] }, 'expiry', 'a date like'],
  [{ expiry: [1, 20250321] }, 'expiry', 'between 0 and 100'],
  [{ exercise: ['american', 'bermudan'] }, 'exercise', 'european, american'],
  [{ quantity: [1, -1], side: 'buy' }, 'quantity', 'where side is buy'],
  [{ multiplier: [100, 0] }, 'multiplier', 'positive'],
])('%o is rejected with its field and index', async (fields, field, reason) => {
  const error = { field, index: 1, reason: expect.stringContaining(reason) };
  await expect(valuePositions(fit, { ...put, ...fields })).rejects.toMatchObject(error);
});

test('a chain with no roots still checks names, and one with no underlying gives a warning', async () => {
  const expiries = snapshot.expiries.map((expiry) => ({ ...expiry, root: '' }));
  const valueWithUnderlying = async (underlying) =>
    (await calibrateHeston({ ...snapshot, expiries, underlying })).value({ ...put, root: 'AAPL' });
  await expect(valueWithUnderlying('SPX')).rejects.toThrow("root must be of the fit's underlying (SPX)");
  expect((await valueWithUnderlying('unnamed')).warnings).toEqual([expect.stringContaining('names no underlying')]);
});

test('side and multiplier scale a position, and an id is accepted', async () => {
  const positions = {
    ...put,
    id: 7,
    quantity: [2, 2, -2, -2],
    side: ['buy', 'sell', 'short', 'sell'],
    multiplier: 100,
  };
  const { today, values, totals } = await valuePositions(fit, positions);
  expect([...values]).toEqual([200, -200, -200, -200].map((size) => size * today.price[0]));
  expect(totals.delta).toBeCloseTo(-400 * today.delta[0], 9);
});

test.each([{ settlement: 'PM' }, { tradingClass: 'SPXW' }])('%j is refused without a root', (extra) =>
  expect(valuePositions(fit, { ...put, ...extra })).rejects.toThrow('did you mean root?'),
);

test.each(['barrier', 'days', 'style', 'qty', 'B/S', 'Action', 'contractSize', 'quantities', 'spot', 'ticker'])(
  'a column named %s is rejected',
  (field) => expect(valuePositions(fit, { ...put, [field]: 30 })).rejects.toMatchObject({ field }),
);

test("a symbol alone gives a row its terms and its exchange's multiplier", async () => {
  const symbol = ['SPXW  250321P04800000', '/ESH5', 'SPX', 'SPXW 12/20/2024 4800.00 P'];
  const { today, multipliers, values } = await valuePositions(fit, { symbol, quantity: 2 });
  const [expectedPrice] = (await fit.value({ ...put, root: 'SPXW' })).price;
  expect(today.kind).toEqual(['option', 'future', 'stock', 'expired']);
  expect([...multipliers]).toEqual([100, 50, 1, 100]);
  expect([...values]).toEqual([200 * expectedPrice, 0, 2 * fit.spot, 0]);
  expect(today.price[1]).toBeCloseTo(fit.getForward(getYearsTo('2025-03-21T09:30-04:00')), 8);
  expect([...(await valuePositions(fit, { symbol, multiplier: 10 })).multipliers]).toEqual([10, 50, 1, 10]);
});

test('an option of unknown size is not added to a listed one', async () => {
  const book = { ...put, symbol: ['', 'SPXW  250321P04800000'] };
  await expect(valuePositions(fit, book)).rejects.toMatchObject({ field: 'multiplier', index: 0 });
  expect([...(await valuePositions(fit, { ...book, multiplier: 100 })).multipliers]).toEqual([100, 100]);
});

test.each([
  [{ symbol: ['SPX', 'SPXW'] }, 'type'],
  [{ symbol: ['SPX', '/ES'] }, 'expiry'],
  [{ symbol: ['SPX', 'SPX'], type: ['stock', 'put'], expiry: 1 }, 'strike'],
  [{ symbol: ['SPX', 'SPX 21MAR25'] }, 'multiplier'],
])('%o needs its %s', (book, field) => expect(valuePositions(fit, book)).rejects.toMatchObject({ field, index: 1 }));
