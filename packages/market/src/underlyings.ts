import type { Exercise, UnderlyingKind } from './snapshot.ts';
import { type Day, getDateParts, isWeekend, toMinutes, Weekday } from './time/clock.ts';
import {
  DAY_MINUTES,
  type Exchange,
  findLatestTradingDay,
  findMonthlyDay,
  type Session,
  type SettlesAt,
} from './time/exchange.ts';
import { getEurexDayKind, getEuronextDayKind, getIndiaDayKind, getLondonDayKind } from './time/other-calendars.ts';
import { getUsDayKind } from './time/us-calendar.ts';

export interface Underlying {
  /** Also the root of its monthly series. */
  readonly ticker: string;
  readonly kind: UnderlyingKind;
  readonly exercise: Exercise;
  readonly roots: Readonly<Record<string, SettlesAt>>;
  readonly exchange: Exchange;
  /** From `conventions.settlement`, for every expiry. */
  readonly settlesAt?: SettlesAt;
  /** Set if it is neither built in nor given an exercise style by the caller. */
  readonly isAssumed?: boolean;
}

const OPEN = toMinutes(9, 30);
const OVERNIGHT_OPEN = toMinutes(20, 15) - toMinutes(24);

/** Overnight sessions are extended to the open: in the short pause before it, the quotes are only minutes old. */
function createOvernightSessions(since: string): Session[] {
  return [
    { on: ['full', 'half'], from: OVERNIGHT_OPEN, to: OPEN, since },
    {
      on: ['holiday'],
      from: OVERNIGHT_OPEN,
      to: toMinutes(11, 30),
      since: since > '2022-05-30' ? since : '2022-05-30',
    },
    { on: ['full'], from: toMinutes(16, 15), to: toMinutes(17), since: since > '2022-04-25' ? since : '2022-04-25' },
  ];
}

/** Options on indices and on the major ETFs trade for 15 minutes after the close, and those on stocks do not. */
function createUsExchange(minutesAfterClose: 0 | 15, ...extraSessions: Session[]): Exchange {
  return {
    zone: 'America/New_York',
    getDayKind: getUsDayKind,
    open: OPEN,
    close: { full: toMinutes(16), half: toMinutes(13) },
    sessions: [
      { on: ['full'], from: OPEN, to: toMinutes(16, minutesAfterClose) },
      { on: ['half'], from: OPEN, to: toMinutes(13, minutesAfterClose) },
      ...extraSessions,
    ],
  };
}

/** Deribit never closes. Its settlement time, 08:00 UTC, is used as the close. */
const DERIBIT: Exchange = {
  zone: 'UTC',
  getDayKind: () => 'full',
  open: toMinutes(8),
  close: { full: toMinutes(8), half: toMinutes(8) },
  sessions: [{ on: ['full'], from: 0, to: DAY_MINUTES }],
};

/** Times are minutes after midnight. */
function createExchange(
  zone: string,
  getDayKind: Exchange['getDayKind'],
  open: number,
  full: number,
  half = full,
): Exchange {
  const sessions: Session[] = [
    { on: ['full'], from: open, to: full },
    { on: ['half'], from: open, to: half },
  ];
  return { zone, getDayKind, open, close: { full, half }, sessions };
}

const EUREX = createExchange('Europe/Berlin', getEurexDayKind, toMinutes(9), toMinutes(17, 30));
const EURONEXT = createExchange('Europe/Paris', getEuronextDayKind, toMinutes(9), toMinutes(17, 30), toMinutes(14, 5));
const LONDON = createExchange('Europe/London', getLondonDayKind, toMinutes(8), toMinutes(16, 30), toMinutes(12, 30));
const INDIA = createExchange('Asia/Kolkata', getIndiaDayKind, toMinutes(9, 15), toMinutes(15, 30));

/** India's options on stocks are European too. */
export function createIndiaUnderlying(ticker: string, kind: UnderlyingKind = 'stock'): Underlying {
  return { ticker, kind, exercise: 'european', roots: { [ticker]: 'close' }, exchange: INDIA };
}

function createIndexUnderlying(roots: Underlying['roots'], ...extraSessions: Session[]): Underlying {
  const [ticker] = Object.keys(roots);
  return { ticker, kind: 'index', exercise: 'european', roots, exchange: createUsExchange(15, ...extraSessions) };
}

export function createStockUnderlying(ticker: string, minutesAfterClose: 0 | 15 = 0): Underlying {
  return {
    ticker,
    kind: 'stock',
    exercise: 'american',
    roots: { [ticker]: 'close' },
    exchange: createUsExchange(minutesAfterClose),
  };
}

export function createCryptoUnderlying(ticker: string): Underlying {
  return { ticker, kind: 'crypto', exercise: 'european', roots: { [ticker]: 'close' }, exchange: DERIBIT };
}

const EXTENDED_SESSIONS: Session[] = [
  { on: ['full', 'half'], from: toMinutes(3), to: OPEN, since: '2015-03-09' },
  ...createOvernightSessions('2021-11-22'),
];

const UNDERLYINGS: readonly Underlying[] = [
  createIndexUnderlying({ SPX: 'open', SPXW: 'close', SPXQ: 'close', SPXPM: 'close' }, ...EXTENDED_SESSIONS),
  createIndexUnderlying({ XSP: 'close' }, ...createOvernightSessions('2022-12-12')),
  createIndexUnderlying({ RUT: 'open', RUTW: 'close', RUTQ: 'close' }, ...createOvernightSessions('2026-02-09')),
  createIndexUnderlying({ MRUT: 'close' }),
  createIndexUnderlying({ NDX: 'open', NDXP: 'close' }),
  createIndexUnderlying({ XND: 'close' }),
  createIndexUnderlying({ DJX: 'open', DJXW: 'close' }),
  createIndexUnderlying({ XEO: 'close' }),
  { ...createIndexUnderlying({ OEX: 'close' }), exercise: 'american' },
  { ...createIndexUnderlying({ VIX: 'open', VIXW: 'open' }, ...EXTENDED_SESSIONS), kind: 'volatility' },
  ...['SPY', 'QQQ', 'IWM', 'DIA'].map((ticker) => createStockUnderlying(ticker, 15)),
  ...['BTC', 'ETH'].map(createCryptoUnderlying),
  { ...createIndexUnderlying({ SX5E: toMinutes(12) }), exchange: EUREX },
  { ...createIndexUnderlying({ DAX: toMinutes(13) }), exchange: EUREX },
  { ...createIndexUnderlying({ SMI: toMinutes(9) }), exchange: EUREX },
  ...['CAC', 'AEX'].map((ticker) => ({ ...createIndexUnderlying({ [ticker]: toMinutes(16) }), exchange: EURONEXT })),
  { ...createIndexUnderlying({ UKX: toMinutes(10, 15) }), exchange: LONDON },
  ...['NIFTY', 'BANKNIFTY', 'FINNIFTY', 'MIDCPNIFTY', 'NIFTYNXT50', 'SENSEX', 'BANKEX'].map((ticker) =>
    createIndiaUnderlying(ticker, 'index'),
  ),
];

/** The built-in underlying with this ticker or root. */
export function findBuiltInUnderlying(root: string): Underlying | undefined {
  return UNDERLYINGS.find(({ roots }) => Object.hasOwn(roots, root));
}

/** As in Yahoo's `^NDX`, TD Ameritrade's `$SPX.X`, Polygon's `I:SPX`, Bloomberg's `SPX Index` and EODHD's `GSPC.INDX`. */
const INDEX_MARK = /^\^|^I:|(?<=^\$.+)\.X$|\s+INDEX$|\.INDX$/;
/** As in Cboe's `_SPX`, Schwab's `$SPX`, Reuters' `.SPX`, TradingView's `CBOE:SPX` and Bloomberg's `SPY US Equity`. */
const OTHER_MARK = /^[$_.]|^(?:CBOE|NASDAQ|NYSE|AMEX|SP|NSE|BSE|EUREX):|\s+US(?:\s+EQUITY)?$/g;
/** The names of indices at Yahoo, Google, Interactive Brokers and the exchanges. */
const TICKER_ALIASES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ...{ GSPC: 'SPX', INX: 'SPX', OESX: 'SX5E', ESTX50: 'SX5E', STOXX50E: 'SX5E', ODAX: 'DAX', GDAXI: 'DAX' },
    ...{ OSMI: 'SMI', SSMI: 'SMI', CAC40: 'CAC', FCHI: 'CAC', FTSE: 'UKX' },
    ...{ NSEI: 'NIFTY', NIFTY50: 'NIFTY', 'NIFTY 50': 'NIFTY', NSEBANK: 'BANKNIFTY', 'NIFTY BANK': 'BANKNIFTY' },
  }),
);

/** Removes vendor prefixes and suffixes, and the `.0` that pandas adds to a numeric id in a column with nulls. */
export function normalizeTicker(name: string): string {
  const upper = name.trim().toUpperCase();
  const ticker = upper
    .replace(INDEX_MARK, '')
    .replace(OTHER_MARK, '')
    .replace(/^(\d+)[.,]0+$/, '$1');
  return TICKER_ALIASES.get(ticker) ?? ticker;
}

export function hasIndexMark(name: string): boolean {
  return INDEX_MARK.test(name.trim().toUpperCase());
}

/** Whether the month's standard series settles on this day. */
export function isMonthlyExpiryDay({ kind, exchange }: Underlying, day: Day): boolean {
  if (kind === 'crypto')
    return getDateParts(day).weekday === Weekday.friday && getDateParts(day + 7).month !== getDateParts(day).month;
  // India's is the month's last, on a weekday that has changed several times. A holiday moves it to the day before.
  if (exchange.zone === INDIA.zone) {
    const lastDay = findLatestTradingDay(exchange, day + 1) === day ? day + 1 : day;
    return getDateParts((isWeekend(lastDay) ? day : lastDay) + 7).month !== getDateParts(day).month;
  }
  // VIX settles 30 days before the SPX options that it is computed from, or on the trading day before that.
  const offset = kind === 'volatility' ? 30 : 0;
  return day === findLatestTradingDay(exchange, findMonthlyDay(exchange, day + offset) - offset);
}

/** The settlement time of options with no root. Only a US index's monthly series differs from its others. */
export function getDefaultSettlesAt(underlying: Underlying, listedDay: Day): SettlesAt {
  const { ticker, kind, roots, exchange } = underlying;
  const isMonthly = isMonthlyExpiryDay(underlying, findLatestTradingDay(exchange, listedDay));
  return roots[ticker] === 'open' && kind !== 'volatility' && !isMonthly ? 'close' : roots[ticker];
}
