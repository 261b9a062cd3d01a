import type { OptionType } from '@surr/pricing';
import { memoize } from '../memoize.ts';
import { createCachingSymbolParser, type SymbolStem } from '../symbols.ts';
import { type Day, formatDay } from '../time/clock.ts';
import { parseStamp } from '../time/stamps.ts';
import { findBuiltInUnderlying, normalizeTicker } from '../underlyings.ts';
import { parseDescription } from './descriptions.ts';
import { createFuture, isFutureRoot, parseFutureCode } from './futures.ts';
import type { Instrument } from './instrument.ts';

/** `isFuture` is set where the row's type says so: `ES` alone is a stock. */
export type InstrumentParser = (name: string, isFuture?: boolean) => Instrument;

const US_OPTION_MULTIPLIER = 100;
const MAX_NAME_LENGTH = 100;
/** TradeStation's `SPXW 240315P4500`, with a strike in dollars. OptionMetrics has that form, in thousandths. */
const SPACED_SYMBOL = /^([A-Z]{1,6}\d?) \d{6}[CP](\d{1,5}(?:\.\d+)?)$/;
const DERIBIT_FUTURE = /^([A-Z_]+)-(?:PERPETUAL|(\d\d?[A-Z]{3}\d\d))$/;
/** Interactive Brokers writes a stock as `AAPL NASDAQ.NMS`. */
const VENUE_SUFFIX = / (?:NASDAQ(?:\.\w+)?|NYSE|ARCA|AMEX|BATS|SMART|CBOE|STOCK|SHARES)$/;

/**
 * Creates a parser of tickers, and of the symbols and descriptions of options and futures. Other text gives only a
 * `root`. `currentYear` is needed for the date of a future such as `ESH4`.
 */
export function createInstrumentParser(currentYear?: number): InstrumentParser {
  const parseSymbol = createCachingSymbolParser();
  const describeSeries = memoize((root: string) => ({ ...createTicker(root), multiplier: getOptionMultiplier(root) }));

  function createOption(root: string, day: Day, type: OptionType, strike: number, isSeriesRoot = true): Instrument {
    const { ticker, multiplier } = describeSeries(root);
    return { root, ticker, isSeriesRoot, type, strike, date: formatDay(day), multiplier };
  }

  const describeStem = memoize(({ root, expiry, venue }: SymbolStem) => ({
    ...createOption(root, expiry, 'call', 1),
    ...(venue !== 'us' && { multiplier: venue === 'deribit' ? 1 : Number.NaN }),
  }));

  function parseListedSymbol(text: string): Instrument | undefined {
    const symbol = parseSymbol(text);
    if (!symbol) return undefined;
    const { root, ticker, date, multiplier } = describeStem(symbol.stem);
    return {
      root,
      ticker,
      isSeriesRoot: true,
      type: symbol.isCall ? 'call' : 'put',
      strike: symbol.strike,
      date,
      multiplier,
    };
  }

  function parseAnySymbol(text: string): Instrument | undefined {
    const [, root, strikeText] = SPACED_SYMBOL.exec(text) ?? [];
    if (!root) return parseListedSymbol(text);
    const strike = Number(strikeText);
    const isInDollars = strike < 1000 || strike % 500 !== 0 || findBuiltInUnderlying(root)?.kind === 'index';
    if (isInDollars) return parseListedSymbol(text.replace(' ', ''));
    // A stock's 9000 could be either.
    return strike >= 10_000 ? parseListedSymbol(text) : undefined;
  }

  function parseWords(text: string): Instrument | undefined {
    const description = parseDescription(text);
    if (!description) return undefined;
    const { ticker, seriesRoot, day, type, strike } = description;
    if (!type) return createFuture(ticker, formatDay(day));
    const root = seriesRoot ?? normalizeTicker(ticker);
    return createOption(root, day, type, strike as number, seriesRoot !== undefined || createTicker(root).isSeriesRoot);
  }

  const parseName = memoize((name: string): Instrument => {
    if (name.length > MAX_NAME_LENGTH) return createTicker(name.trim().slice(0, MAX_NAME_LENGTH));
    const text = name.trim().toUpperCase().replace(/\s+/g, ' ');
    return (
      parseAnySymbol(text) ??
      parseFutureCode(text, currentYear) ??
      parseDeribitFuture(text) ??
      parseWords(text) ??
      createTicker(text.replace(VENUE_SUFFIX, ''))
    );
  });

  return (name, isFuture) => {
    // A book may have more OCC symbols than the cache holds, and they are as fast to parse as to look up.
    const instrument = (hasOccTail(name) && parseListedSymbol(name)) || parseName(name);
    return isFuture && !instrument.type && isFutureRoot(instrument.root) ? createFuture(instrument.root) : instrument;
  };
}

/** Whether the type is where an OCC symbol has it, before 8 digits. */
function hasOccTail(name: string): boolean {
  const type = name[name.length - 9];
  return (type === 'C' || type === 'P') && name[name.length - 8] <= '9' && name.length <= MAX_NAME_LENGTH;
}

function createTicker(name: string): Instrument {
  const root = normalizeTicker(name);
  const ticker = findBuiltInUnderlying(root)?.ticker ?? root;
  return { root, ticker, isSeriesRoot: root !== ticker };
}

/** As in quote files, a ticker that is not built in is a US stock. */
function getOptionMultiplier(root: string): number {
  const zone = findBuiltInUnderlying(root)?.exchange.zone;
  const isListedElsewhere = zone !== undefined && zone !== 'America/New_York';
  return isListedElsewhere || isFutureRoot(root) ? Number.NaN : US_OPTION_MULTIPLIER;
}

/** Deribit reports the size of a future in dollars, in contracts or in coins, so it has no default multiplier. */
function parseDeribitFuture(text: string): Instrument | undefined {
  const [, root, dateText] = DERIBIT_FUTURE.exec(text) ?? [];
  if (!root) return undefined;
  if (!dateText) return { ...createFuture(root), type: 'stock' };
  const day = parseStamp(dateText)?.day;
  return day === undefined ? undefined : createFuture(root, formatDay(day));
}
