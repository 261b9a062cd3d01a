import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import {
  computeVol,
  createCsvBlob,
  createSyntheticQuotes,
  DIVIDEND_YIELD,
  EXPIRIES,
  expectSyntheticMarket,
  STRIKES,
} from '../../fixtures/synthetic-quotes.ts';
import { RATE, SPOT } from '../../fixtures/synthetic-table.ts';
import { formatDay, readChains, readPanel } from '../index.ts';

const quotes = createSyntheticQuotes();
const calls = quotes.filter(({ type }) => type === 'call');
const readSnapshot = async (source, options) => (await Array.fromAsync(readChains(source, options)))[0];
const toUsDate = (iso) => iso.replace(/(....)-(..)-(..)/, '$2/$3/$1');
const toCompactDate = (iso) => iso.replaceAll('-', '');
const createJsonBlob = (value) => new Blob([JSON.stringify(value)]);
const toColumns = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
const createParquetBuffer = (rows) =>
  parquetWriteBuffer({
    columnData: Object.entries(toColumns(rows)).map(([name, data]) => ({ name, data })),
    rowGroupSize: 10,
  });
const plainRows = quotes.map(({ expiry, type, strike, bid, ask }) => ({
  date: '2024-01-05',
  expiry,
  type,
  strike,
  bid,
  ask,
}));

const createOptionMetricsRows = (scale) =>
  quotes.map((q) => ({
    secid: 108105,
    date: 20240105,
    exdate: toCompactDate(q.expiry),
    cp_flag: q.type[0],
    strike_price: scale * q.strike,
    best_bid: q.bid,
    best_offer: q.ask,
    impl_volatility: q.vol,
    close: SPOT,
  }));
const optionsDx = calls.map((call, i) => ({
  '[QUOTE_READTIME]': ' 2024-01-05 16:00',
  ' [UNDERLYING_LAST]': SPOT,
  ' [EXPIRE_DATE]': ` ${call.expiry}`,
  ' [C_BID]': call.bid,
  ' [C_ASK]': call.ask,
  ' [STRIKE]': call.strike,
  ' [P_BID]': quotes[2 * i + 1].bid,
  ' [P_ASK]': quotes[2 * i + 1].ask,
}));

describe('a synthetic market', () => {
  it.each([
    [
      'Cboe DataShop intervals',
      createCsvBlob(
        quotes.map((q) => ({
          underlying_symbol: '^SPX',
          quote_datetime: '2024-01-05 16:00:00',
          root: 'SPXW',
          expiration: q.expiry,
          strike: q.strike,
          option_type: q.type[0],
          close: 1,
          bid: q.bid,
          ask: q.ask,
        })),
      ),
    ],
    [
      'Cboe DataShop at the close',
      createCsvBlob(
        quotes.map((q) => ({
          quote_date: '2024-01-05',
          expiration: q.expiry,
          strike: q.strike,
          option_type: q.type,
          close: 1,
          bid_1545: 1,
          ask_1545: 2,
          bid_eod: q.bid,
          ask_eod: q.ask,
        })),
      ),
    ],
    [
      'Cboe JSON',
      createJsonBlob({
        timestamp: '2024-01-05 21:00:00',
        symbol: '_SPX',
        data: {
          symbol: '^SPX',
          current_price: SPOT,
          bid: 0,
          options: quotes.map(({ symbol, bid, ask }) => ({ option: symbol, bid, ask })),
        },
      }),
    ],
    ['OptionsDX', createCsvBlob(optionsDx), { underlying: 'spx' }],
    [
      'yfinance',
      createCsvBlob(
        quotes.map((q, i) => ({
          contractSymbol: q.symbol,
          lastTradeDate: i === 3 ? '2024-01-05 21:00:00+00:00' : '2023-12-29 15:01:02+00:00',
          strike: q.strike,
          lastPrice: 1,
          bid: q.bid,
          ask: q.ask,
        })),
      ),
    ],
    ['OptionMetrics', createCsvBlob(createOptionMetricsRows(1000))],
    ['OptionMetrics with its strikes divided', createCsvBlob(createOptionMetricsRows(1))],
    [
      'HistoricalOptionData, with short rows',
      new Blob([
        'underlying, exchange,optionroot,expiration,quotedate,bid,ask,optionalias,IVBid,IVAsk\n',
        ...quotes.map((q) => `SPX,*,${q.symbol},${toUsDate(q.expiry)},1/5/2024 04:00:00 PM,${q.bid},${q.ask}\n`),
      ]),
    ],
    [
      'prices, with days that give the date',
      quotes.map(({ expiry, years, type, strike, price }) => ({ expiry, dte: 365 * years, type, strike, price })),
    ],
    [
      'prices of calls, undated and untyped',
      calls.map(({ years, strike, price }) => ({ expiry: years, strike, price })),
      { spot: SPOT, rate: RATE, dividendYield: DIVIDEND_YIELD },
    ],
    [
      'vols in percent, with forwards',
      calls.map(({ years, strike, vol, forward }) => ({ days: 365 * years, strike, iv: 100 * vol, forward })),
    ],
    [
      'vols, with a spot and rates',
      createCsvBlob(
        calls.map(({ years, strike, vol }) => ({
          T: years,
          K: strike,
          Vol: `${100 * vol}%`,
          Spot: SPOT,
          'Rate (%)': 100 * RATE,
          q: DIVIDEND_YIELD,
        })),
      ),
    ],
    [
      "a user's own columns",
      createCsvBlob(
        quotes.map((q) => ({
          Tag: '05.01.2024',
          Verfall: q.expiry.split('-').reverse().join('.'),
          Art: q.type,
          Basis: q.strike,
          Kurs: String(q.price).replace('.', ','),
          Bid: 1,
          Ask: 2,
        })),
        ';',
      ),
      { columns: { date: 'Tag', expiry: 'Verfall', type: 'Art', strike: 'Basis', price: 'kurs' } },
    ],
    [
      'objects with Dates',
      plainRows.map((row) => ({ ...row, date: new Date(2024, 0, 5), expiry: new Date(row.expiry) })),
    ],
    ['columns in memory', { ...toColumns(plainRows), strike: Float64Array.from(plainRows, ({ strike }) => strike) }],
    ['a stream of objects', ReadableStream.from(plainRows)],
    ['JSON Lines, gzipped', gzipSync(plainRows.map((row) => JSON.stringify(row)).join('\r\n'))],
    ['JSON columns', createJsonBlob(toColumns(plainRows))],
    [
      'nested JSON',
      createJsonBlob({
        date: '2024-01-05',
        errors: [{ code: 0 }],
        chains: Object.keys(EXPIRIES).map((expiry) => ({
          expiry,
          rows: plainRows
            .filter((row) => row.expiry === expiry)
            .map(({ type, strike, bid, ask }) => ({ type, strike, quote: { bid, ask } })),
        })),
      }),
    ],
    [
      'Parquet',
      createParquetBuffer(
        plainRows.map((row) => ({ ...row, date: new Date('2024-01-05T21:00Z'), strike: BigInt(row.strike) })),
      ),
    ],
  ])('is recovered from %s', async (_, source, options = {}) =>
    expectSyntheticMarket(await readSnapshot(source, options)),
  );

  it("is recovered from Deribit's vols and deltas, on a Sunday", async () => {
    const expiries = { '23FEB24': 47 / 365, '27DEC24': 355 / 365 };
    const rows = createSyntheticQuotes(expiries).map(({ expiry, strike, type, vol, delta }) => ({
      date: '2024-01-07T08:00:00.000000',
      instrument_name: `SOL_USDC-${expiry}-${strike}-${type[0].toUpperCase()}`,
      ...{ delta, bid_iv: 100 * vol - 1, ask_iv: 100 * vol + 2, mark_iv: 100 * vol, mark_price: 0.01 },
    }));
    const snapshot = await readSnapshot(createCsvBlob(rows));
    expectSyntheticMarket(snapshot, Object.values(expiries));
    expect(snapshot).toMatchObject({ kind: 'crypto', valuation: { basis: 'stamp' }, warnings: [] });
    expect(snapshot.expiries[1]).toMatchObject({
      settlement: '2024-12-27T08:00:00+00:00',
      monthly: true,
      forwardBasis: 'delta',
      discount: 1,
    });
    expect(snapshot.expiries[1].quotes.bidVol[0]).toBeCloseTo(computeVol(STRIKES[0]) - 0.01, 12);
  });

  it('has no bid and ask vols where the file has one price', async () => {
    const { expiries } = await readSnapshot(
      quotes.map(({ years, type, strike, price }) => ({ years, type, strike, price })),
    );
    expect(Object.keys(expiries[0].quotes)).toEqual(['strike', 'moneyness', 'vol']);
  });

  it('is a panel, row for row', async () => {
    const panel = await readPanel(
      createCsvBlob(
        createOptionMetricsRows(1000).with(1, { ...createOptionMetricsRows(1000)[1], impl_volatility: '' }),
      ),
    );
    expect(Array.from(panel.date, formatDay)).toEqual(quotes.map(() => '2024-01-05'));
    expect(Array.from(panel.expiry, formatDay)).toEqual(quotes.map(({ expiry }) => expiry));
    expect([panel.type, [...panel.strike], [...panel.spot], [...panel.vol]]).toEqual([
      quotes.map(({ type }) => type),
      quotes.map(({ strike }) => strike),
      quotes.map(() => SPOT),
      quotes.map(({ vol }) => vol).with(1, Number.NaN),
    ]);
    await expect(readPanel(plainRows)).rejects.toThrow('it is not a panel of implied vols: it lacks the column vol');
  });
});

describe('an ambiguous or missing input', () => {
  const ambiguousDateRows = plainRows
    .filter(({ expiry }) => expiry === '2024-12-13')
    .map((row) => ({ ...row, date: '01/05/2024', expiry: '12/12/2024' }));
  const createVolRows = (vol) => STRIKES.map((strike) => ({ expiry: 0.5, strike, vol }));

  it.each([
    [ambiguousDateRows, 'row 1, column "date": "01/05/2024" may have the day or the month first'],
    [
      ambiguousDateRows
        .with(0, { ...ambiguousDateRows[0], date: '13/05/2024' })
        .with(1, { ...ambiguousDateRows[1], date: '05/13/2024' }),
      'does not have the month first',
    ],
    [createVolRows(3), 'may be decimals or percentages; give volUnit'],
    [createVolRows(0.2), 'vols alone give no forward; give spot'],
    [createVolRows(0.2).map((row) => ({ ...row, expiry: 30 })), '30 may not be in years'],
    [plainRows.map(({ date, ...row }) => row), 'give asOf'],
    [plainRows.filter(({ type }) => type === 'put'), 'give spot and rate'],
    [quotes.map(({ years, strike, price }) => ({ years, strike, price })), 'add a type column'],
    [createCsvBlob(plainRows.map((row) => ({ ...row, BID: 1 }))), 'two columns have this name'],
  ])('throws an error that names it (%#)', (source, message) => expect(readSnapshot(source)).rejects.toThrow(message));

  it('is taken from the options', async () => {
    expect((await readSnapshot(ambiguousDateRows, { dateOrder: 'dayFirst' })).valuation.stamp).toBe('2024-05-01');
    expect((await readSnapshot(ambiguousDateRows, { dateOrder: 'monthFirst' })).valuation.stamp).toBe('2024-01-05');
    expect(await readSnapshot(createVolRows(3), { volUnit: 'percent', spot: SPOT })).toMatchObject({
      expiries: [{ atmVol: 0.03, forward: SPOT }],
      warnings: [expect.stringContaining('at a rate of 0')],
    });
  });

  it('defaults to European if long-dated asks are below intrinsic value, and otherwise to American', async () => {
    const deepInTheMoneyRows = optionsDx
      .slice(-5)
      .map((row, i) => ({ ...row, ' [STRIKE]': 6000 + i, ' [C_BID]': 0, ' [P_BID]': 1100, ' [P_ASK]': 1110 }));
    expect((await readSnapshot(createCsvBlob([...optionsDx.slice(0, -2), ...deepInTheMoneyRows]))).exercise).toBe(
      'european',
    );
    expect(await readSnapshot(createCsvBlob(optionsDx))).toMatchObject({
      exercise: 'american',
      warnings: expect.arrayContaining([expect.stringContaining('assumed to be American')]),
    });
  });
});

it('refuses a gzip file that exceeds the expansion limit', async () => {
  const gzipBomb = gzipSync(`{"a":"${'0'.repeat(4e7)}`, { level: 4 });
  await expect(readSnapshot(gzipBomb)).rejects.toThrow('its gzip data expands more than the limit of 200 times');
});

it('reads concatenated files with repeated headers', async () => {
  const halves = await Promise.all(
    [plainRows.slice(0, 9), plainRows.slice(9)].map((rows) => new Response(createCsvBlob(rows)).text()),
  );
  expectSyntheticMarket(await readSnapshot(new Blob([halves.join('\n')])));
});

it('warns of an implausible spot even if the first expiry is too long for paritySpot', async () => {
  const longExpiryRows = plainRows.filter(({ expiry }) => EXPIRIES[expiry] > 0.2);
  const hasSpotWarning = async (spot) =>
    (await readSnapshot(longExpiryRows, { spot })).warnings.join().includes('that parity gives');
  expect([await hasSpotWarning(SPOT), await hasSpotWarning(SPOT / 10)]).toEqual([false, true]);
});
