import { describe, expect, it } from 'vitest';
import {
  computeForward,
  computeVol,
  createCsvBlob,
  createSyntheticQuotes,
  DIVIDEND_YIELD,
  EXPIRIES,
  expectSyntheticMarket,
  STRIKES,
} from '../../fixtures/synthetic-quotes.ts';
import { RATE, SPOT } from '../../fixtures/synthetic-table.ts';
import { readChains } from '../index.ts';

const readSnapshots = (source, options = {}) => Array.fromAsync(readChains(source, options));
const readSnapshot = async (source, options = {}) => (await readSnapshots(source, options))[0];
const createTextBlob = (...lines) => new Blob([lines.flat(9).join('\n')]);
const createJsonBlob = (value) => new Blob([JSON.stringify(value)]);
const getFixtureUrl = (name) => new URL(`../../fixtures/quotes/${name}`, import.meta.url);

const quotes = createSyntheticQuotes();
const expiries = Object.keys(EXPIRIES);
const pairs = quotes.flatMap((call, i) => (i % 2 === 0 ? { ...call, call, put: quotes[i + 1] } : []));
const selectExpiry = (rows, expiry) => rows.filter((row) => row.expiry === expiry);
const mapEntries = (keys, getValue) => Object.fromEntries(keys.map((key) => [key, getValue(key)]));
const findPair = (expiry, strike) => selectExpiry(pairs, expiry).find((pair) => pair.strike === strike);
const getSpread = ({ bid, ask }) => ({ bid, ask });
const formatSpread = ({ bid, ask }) => `${bid},${ask}`;
const formatPair = ({ call, put, strike }) => `${formatSpread(call)},${strike},${formatSpread(put)}`;
const CLOSE_SECONDS = Date.parse('2024-01-05T21:00Z') / 1000;

describe('the case files', () => {
  const nifty = { asOf: '2024-01-02', expiry: '2024-01-25', underlying: 'NIFTY' };
  const [india, newYork] = ['2024-01-02T15:30:00+05:30', '2024-01-02T16:00:00-05:00'];
  it.each([
    ['option-chain-ED-NIFTY-25-Jan-2024.csv', nifty, india, [20088.4], [0.15], {}],
    ['nse-api.json', {}, india, [20088.4], [0.15], { spot: 20000, dropped: { inTheMoney: 9 } }],
    ['nse-bhavcopy.csv', {}, india, [20088.4], [0.15], { dropped: { notTraded: 12 } }],
    ['fidelity-repeated-names.csv', {}, newYork, [100], [0.2], { spot: 100, underlying: 'XYZ' }],
    ['thinkorswim-sections.csv', {}, newYork, [100, 100], [0.2, 0.2], { spot: 100, underlying: 'XYZ' }],
    ['polygon-snapshot.json', {}, newYork, [100], [0.2], { spot: 100, exercise: 'american' }],
    ['vol-matrix.csv', { spot: 100, rate: 0 }, newYork, [100, 100, 100], [0.2, 0.21, 0.22], {}],
    ['chain.xlsx', {}, newYork, [100.8], [0.2], {}],
  ])('read %s', async (name, options, instant, forwards, vols, fields) => {
    expect(await readSnapshots(getFixtureUrl(name), options)).toMatchObject([
      {
        ...fields,
        valuation: { instant },
        expiries: forwards.map((forward, i) => ({
          forward: expect.closeTo(forward, 1),
          atmVol: expect.closeTo(vols[i], 3),
        })),
      },
    ]);
  });

  it('take prices for calls despite one stale price', async () => {
    const options = { columns: { days: 'Expiry' }, spot: 100, rate: 0 };
    const { expiries } = await readSnapshot(getFixtureUrl('calls-with-one-stale-price.csv'), options);
    expect(expiries[0].atmVol).toBeCloseTo(0.2, 3);
  });
});

describe('the synthetic market is recovered from', () => {
  it.each([
    [
      'repeated names with the puts first',
      createTextBlob(
        'As of 2024-01-05',
        ',Puts,,,Calls,',
        'Expiry,Bid,Ask,Strike,Bid,Ask',
        pairs.map((pair) => `${pair.expiry},${formatPair({ ...pair, call: pair.put, put: pair.call })}`),
      ),
    ],
    [
      'a header with merged cells',
      createTextBlob(
        'Date,Expiry,Calls,,Strike,Puts,',
        ',,Bid,Ask,,Bid,Ask',
        pairs.map((pair) => `2024-01-05,${pair.expiry},${formatPair(pair)}`),
      ),
    ],
    [
      "pandas' levels of column names",
      createTextBlob(
        ',,,ask,ask,bid,bid',
        ',,,call,put,call,put',
        'date,expiry,strike,,,,',
        pairs.map(({ expiry, strike, call, put }) =>
          ['2024-01-05', expiry, strike, call.ask, put.ask, call.bid, put.bid].join(),
        ),
      ),
    ],
    [
      'titled sections between other tables',
      createTextBlob(
        'Stock quote and option quote for SPX on 1/5/24 16:00:00',
        '',
        'UNDERLYING',
        'LAST,LX,BID,ASK',
        `"${SPOT}",P,1,2`,
        ['23 FEB 24', '13 DEC 24'].map((title, i) => [
          '',
          `${title}  (49)  100 (Weeklys)`,
          ',,BID,ASK,Strike,BID,ASK,BX,AX,,',
          selectExpiry(pairs, expiries[i]).map((pair) => `,,${formatPair(pair)},C,C,,`),
        ]),
        '',
        "Today's Statistics",
        'Name,Calls,Puts,Total,Ratio,Mean,Low,High,Last',
        'Volume,1,2,3,4,5,6,7,8',
      ),
      { spot: SPOT, underlying: 'SPX' },
    ],
    [
      'sections by expiry and type, padded by a spreadsheet, with the time in a footer',
      createTextBlob(
        expiries.map((expiry) => [
          `Expiration: ${expiry},,`,
          ['call', 'put'].map((type) => [
            `${type}s,,`,
            'Strike,Bid,Ask',
            selectExpiry(pairs, expiry).map((pair) => `${pair.strike},${formatSpread(pair[type])}`),
          ]),
        ]),
        'Downloaded as of 2024-01-05 03:00pm CST,,',
      ),
    ],
    [
      "Bloomberg's descriptions under a repeated title",
      createTextBlob(
        'Date: 2024-01-05',
        'Strike,Ticker,Bid,Ask,Strike,Ticker,Bid,Ask',
        ['02/23/24', '12/13/24'].map((date, i) => [
          `${date} (49d); CSize 100,,,,${date} (49d); CSize 100,,,`,
          selectExpiry(pairs, expiries[i]).map(
            ({ strike, call, put }) =>
              `${strike},SPX ${date} C${strike},${formatSpread(call)},${strike},SPX ${date} P${strike},${formatSpread(put)}`,
          ),
        ]),
      ),
      { underlying: 'SPX' },
    ],
    [
      "Barchart's symbols",
      createCsvBlob(
        quotes.map(({ expiry, strike, type, bid, ask }) => ({
          Symbol: `$SPX|${expiry.replaceAll('-', '')}|${strike}.00W${type[0].toUpperCase()}`,
          'Price~': SPOT,
          Bid: bid,
          Ask: ask,
          Time: '2024-01-05',
        })),
      ),
      { underlying: 'SPX', spot: SPOT },
    ],
    [
      "Interactive Brokers' expiries",
      quotes.map(({ expiry, strike, type, bid, ask }, i) => ({
        symbol: 'SPX',
        lastTradeDateOrContractMonth: `${expiry.replaceAll('-', '')} 15:00:00 US/Central`,
        right: type[0],
        strike,
        bid,
        ask,
        time: new Date(1000 * (CLOSE_SECONDS - 300 * i)).toISOString(),
      })),
      { underlying: 'SPX' },
    ],
    [
      'names that only match patterns, among futures',
      createCsvBlob(
        [{ expiry: expiries[0], type: 'FUT', strike: 0, price: SPOT }, ...quotes].map(
          ({ expiry, type, strike, price }) => ({
            'Scraped At (UTC)': '2024-01-05 21:00',
            'Option Expiry': expiry,
            'Type of option': type,
            Strikes: strike,
            'Mkt Price ($)': price,
            'Price of Underlying': SPOT,
          }),
        ),
      ),
      { spot: SPOT },
    ],
    [
      "Tradier's times of trades and quotes",
      quotes.map(({ symbol, bid, ask }) => ({
        symbol,
        bid,
        ask,
        trade_date: 1.7e12,
        bid_date: 0,
        ask_date: 1000 * CLOSE_SECONDS,
      })),
    ],
    [
      "ThetaData's units",
      quotes.map(({ expiry, type, strike, price }) => ({
        date: 20240105,
        ms_of_day: 57_600_000,
        expiry,
        right: type,
        strike: 1000 * strike,
        price,
      })),
    ],
    [
      'serial dates',
      quotes.map(({ years, type, strike, price }) => ({
        date: 45296,
        expiry: 45296 + Math.round(365 * years),
        type,
        strike,
        price,
      })),
    ],
    [
      'JSON maps by type, expiry and strike',
      createJsonBlob({
        timestamp: CLOSE_SECONDS,
        underlying: { symbol: '$SPX', last: SPOT, bid: 1, ask: 2 },
        ...mapEntries(['callExpDateMap', 'putExpDateMap'], (name) =>
          Object.fromEntries(
            expiries.map((expiry) => [
              `${expiry}:49`,
              mapEntries(STRIKES, (strike) => [getSpread(findPair(expiry, strike)[name.split('E')[0]])]),
            ]),
          ),
        ),
      }),
      { spot: SPOT, underlying: 'SPX' },
    ],
    [
      'JSON maps of calls beside puts',
      createJsonBlob({
        date: '2024-01-05',
        data: mapEntries(expiries, (expiry) =>
          mapEntries(STRIKES, (strike) => {
            const { call, put } = findPair(expiry, strike);
            return { call_options: { market_data: getSpread(call) }, put_options: { market_data: getSpread(put) } };
          }),
        ),
      }),
    ],
    [
      'a JSON map by symbol',
      createJsonBlob({
        snapshots: Object.fromEntries(
          quotes.map(({ symbol, bid, ask }) => [
            symbol,
            {
              latestQuote: { ap: ask, bp: bid, t: '2024-01-05T21:00:00Z' },
              latestTrade: { p: 1, t: '2024-01-02T15:00:00Z' },
            },
          ]),
        ),
      }),
    ],
    [
      "Yahoo's JSON",
      createJsonBlob({
        optionChain: {
          result: [
            {
              underlyingSymbol: '^SPX',
              strikes: STRIKES,
              quote: { symbol: '^SPX', regularMarketPrice: SPOT, regularMarketTime: CLOSE_SECONDS, bid: 1, ask: 2 },
              options: expiries.map((expiry) => ({
                expirationDate: Date.parse(expiry) / 1000,
                ...mapEntries(['calls', 'puts'], (name) =>
                  selectExpiry(pairs, expiry)
                    .map((pair) => pair[name.slice(0, -1)])
                    .map(({ symbol, strike, bid, ask }) => ({ contractSymbol: symbol, strike, bid, ask })),
                ),
              })),
            },
          ],
        },
      }),
      { spot: SPOT },
    ],
    [
      'JSON columns beside a status',
      createJsonBlob({
        s: 'ok',
        optionSymbol: quotes.map(({ symbol }) => symbol),
        updated: quotes.map(() => CLOSE_SECONDS),
        ...mapEntries(['bid', 'ask'], (name) => quotes.map((quote) => quote[name])),
      }),
    ],
  ])('%s', async (_, source, fields = {}) => {
    const snapshots = await readSnapshots(source);
    expect(snapshots).toMatchObject([{ ...fields, valuation: { instant: '2024-01-05T16:00:00-05:00' } }]);
    expectSyntheticMarket(snapshots[0]);
  });
});

it('converts prices in coins at the forward', async () => {
  const rows = createSyntheticQuotes({ '23FEB24': 49 / 365 }).map(
    ({ expiry, strike, type, price, forward, years }) => ({
      instrument_name: `ETH-${expiry}-${strike}-${type[0].toUpperCase()}`,
      mark_price: (price * Math.exp(RATE * years)) / forward,
      underlying_price: forward,
      creation_timestamp: Date.parse('2024-01-05T08:00Z'),
    }),
  );
  const future = { ...rows[0], instrument_name: 'ETH-PERPETUAL', mark_price: SPOT };
  expectSyntheticMarket(await readSnapshot([future, ...rows]), [49 / 365]);
});

describe('a matrix', () => {
  const market = { spot: SPOT, rate: RATE, dividendYield: DIVIDEND_YIELD };
  const createMatrix = (corner, rowLabels, columnLabels, getValue) =>
    createTextBlob(
      [corner, ...columnLabels].join(),
      rowLabels.map((label, i) => [label, ...columnLabels.map((_, j) => getValue(i, j))].join()),
    );
  const years = Object.values(EXPIRIES);
  const getVol = (i) => computeVol(STRIKES[i]);

  it.each([
    ['years', years, {}],
    ['tenors', ['49D', '49W'], {}],
    ['dates', expiries, { asOf: '2024-01-05' }],
  ])('is read either way round, by %s', async (_, labels, options) => {
    for (const matrix of [
      createMatrix('', STRIKES, labels, getVol),
      createMatrix('Strike', labels, STRIKES, (_, j) => `${100 * getVol(j)}%`),
    ]) {
      expectSyntheticMarket(await readSnapshot(matrix, { ...market, ...options }));
    }
  });

  it('by moneyness needs its base, unless the forward is the spot', async () => {
    const matrix = createMatrix('Tenor', ['6M', '1Y'], ['90%', 'ATM', '110%'], (i, j) => 22 + i - j);
    const readStrikes = async (options) =>
      (await readSnapshot(matrix, { spot: 200, ...options })).expiries[1].quotes.strike;
    expect(await readStrikes({})).toEqual([180, 200, 220]);
    await expect(readStrikes({ rate: 0.05 })).rejects.toThrow(
      /the spot, 200, or to the forward, 205.063; give moneynessBase/,
    );
    expect(await readStrikes({ rate: 0.05, moneynessBase: 'spot' })).toEqual([180, 200, 220]);
    expect((await readStrikes({ rate: 0.05, moneynessBase: 'forward' }))[1]).toBeCloseTo(200 * Math.exp(0.05), 9);
  });

  it.each([
    [
      ['Date: 2024-01-04', 'Vols (2024-01-05)', 'K,1M,2M'],
      'its titles have the dates 2024-01-04 and 2024-01-05; give asOf',
    ],
    [['K,1M,2M,3X'], '"22" is under "3X", which is no strike or expiry'],
    [['K,1M,2M,inf'], '"22" is under "inf", which is no strike or expiry'],
    [['K,ON,1M,2M'], '"20" is under "ON", which is no strike or expiry'],
    [['K,1M,2M,1M'], 'two columns of its matrix have this label'],
  ])('is refused if a label is doubtful (%#)', (lines, message) => {
    const row = [4500, 20, 21, 22].slice(0, lines.at(-1).split(',').length);
    return expect(readSnapshot(createTextBlob(lines, row.join()), market)).rejects.toThrow(message);
  });

  it('is refused if a doubtful column starts with an empty cell, and accepts notes and counts', async () => {
    const readMatrix = (name, cell) =>
      readSnapshot(
        createTextBlob(
          `K,1M,2M,${name}`,
          STRIKES.map((strike, i) => `${strike},20,21,${i ? cell : ''}`),
        ),
        market,
      );
    await expect(readMatrix('inf', 22)).rejects.toThrow('row 3');
    expect((await readMatrix('Comment', 'checked')).expiries).toHaveLength(2);
    expect((await readMatrix('Trades', 900)).expiries).toHaveLength(2);
  });

  it('of prices is not taken for vols', async () => {
    const matrix = createMatrix('K', STRIKES, years, (i, j) => findPair(expiries[j], STRIKES[i]).call.price);
    await expect(readSnapshot(matrix, market)).rejects.toThrow('give volUnit for vols, or type for prices');
    expectSyntheticMarket(await readSnapshot(matrix, { ...market, type: 'call' }));
  });
});

describe('an error', () => {
  const listAdvice = (source, options = {}) =>
    readSnapshot(source, options).catch((error) => error.advisedOptions.map(({ name }) => name));
  const outOfTheMoney = selectExpiry(quotes, expiries[1]).filter(
    ({ type, strike }) => (type === 'call') === strike > SPOT,
  );

  it('lists every missing input, and the options that it names suffice', async () => {
    const rows = [{ strike: 4675, price: findPair(expiries[1], 4675).put.price }];
    expect(await listAdvice(rows)).toEqual(['asOf', 'expiry', 'type', 'columns', 'spot', 'rate']);
    const options = {
      asOf: '2024-01-05',
      expiry: expiries[1],
      type: 'put',
      spot: computeForward(343 / 365) * Math.exp((-RATE * 343) / 365),
      rate: RATE,
    };
    expect((await readSnapshot(rows, options)).expiries[0].atmVol).toBeCloseTo(computeVol(4675), 8);
  });

  it('lists ambiguities with missing inputs', async () => {
    expect(await listAdvice([{ date: '01/02/2024', expiry: '03/04/2024', strike: 100, vol: 3 }])).toEqual([
      'volUnit',
      'dateOrder',
      'spot',
    ]);
  });

  it('asks for the unit of whole times to expiry', () =>
    expect(readSnapshot([{ T: 30, strike: 1, vol: 0.2, forward: 1 }])).rejects.toThrow('30 may not be in years'));

  it('does not advise a type for a file that has both', async () => {
    expect(await listAdvice(quotes.map(({ years, strike, price }) => ({ years, strike, price })))).toEqual(['columns']);
    expect(
      await listAdvice(
        outOfTheMoney.map(({ years, strike, price }) => ({ years, strike, price })),
        { spot: SPOT, rate: 0 },
      ),
    ).toContain('columns');
  });

  it.each([
    [{ date: '2024-01-05', quote_date: '2024-01-04' }, '"2024-01-04" differs from "2024-01-05" in column "date"'],
    [{ stock_px: 1, und_price: 2 }, '"1" differs from "2" in column "und_price": either may be the spot'],
    [{ symbol: 'SPXW240223P04000000' }, '"call" disagrees with the type in the symbol'],
  ])('names both of two readings (%#)', (fields, message) =>
    expect(
      readSnapshot(quotes.map(({ expiry, type, strike, price }) => ({ expiry, type, strike, price, ...fields }))),
    ).rejects.toThrow(message),
  );

  it('is not avoided by a blank line above a bad row', () =>
    expect(
      readSnapshot(createTextBlob('T,Bid,Ask,Strike,Bid,Ask', `1,${formatPair(pairs[0])}`, '', '1,2,3,x,4,5')),
    ).rejects.toThrow('row 4, column "Strike"'));
});

it('selects an expiry and a type, and reports where each input came from', async () => {
  const rows = quotes.map(({ expiry, type, strike, price }) => ({
    day: 1,
    Date: '2024-01-05',
    expiry,
    type,
    K: strike,
    price,
    S0: SPOT,
  }));
  const options = { expiry: expiries[1], type: 'put', rate: RATE, dividendYield: DIVIDEND_YIELD, includeOrigin: true };
  const snapshot = await readSnapshot(rows, options);
  expectSyntheticMarket(snapshot, [EXPIRIES['2024-12-13']]);
  expect(snapshot.origin).toMatchObject({
    time: { source: 'column', name: 'Date' },
    spot: { source: 'column', name: 'S0' },
    rate: { source: 'option', name: 'rate' },
    columns: expect.arrayContaining([{ field: 'strike', name: 'K', number: 5 }]),
  });
  await expect(readSnapshot(rows, { expiry: '2024-03-15' })).rejects.toThrow(
    'no expiry of 2024-03-15, but of 2024-02-23, 2024-12-13',
  );
});

it.each([
  ['VIX', '2024-06-18', '2024-06-18T09:30:00-04:00', true],
  ['VIX', '2024-06-26', '2024-06-26T09:30:00-04:00', false],
  ['VIX', '2025-03-18', '2025-03-18T09:30:00-04:00', true],
  ['^STOXX50E', '2025-04-18', '2025-04-17T12:00:00+02:00', true],
  ['ODAX', '2024-12-27', '2024-12-27T13:00:00+01:00', false],
  ['UKX', '2024-08-26', '2024-08-23T10:15:00+01:00', false],
  ['NIFTY', '2024-04-11', '2024-04-10T15:30:00+05:30', false],
  ['NIFTY', '2024-04-25', '2024-04-25T15:30:00+05:30', true],
  ['ABC', '20240315 12:00:00 US/Eastern', '2024-03-15T12:00:00-04:00', true],
])('%s dated %s settles at %s', async (underlying, expiry, settlement, monthly) => {
  const { expiries } = await readSnapshot([
    { date: '2024-01-05', underlying, expiry, strike: 1, vol: 0.2, forward: 1 },
  ]);
  expect(expiries).toMatchObject([{ settlement, monthly }]);
});
