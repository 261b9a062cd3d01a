// An exchange's calendar in years from a snapshot's valuation, for the trading clock.
import type { TimeSpan } from '@surr/pricing';
import { createConventionsApplier } from './conventions.ts';
import type { Snapshot } from './snapshot.ts';
import { convertWallClockToInstant, type Day, formatDay, formatInstant, toWallClock, YEAR_MS } from './time/clock.ts';
import { type Exchange, findCloseOnOrBefore, isTradingDay } from './time/exchange.ts';
import { checkStamp, convertStampToInstant } from './time/stamps.ts';
import {
  createCryptoUnderlying,
  createIndiaUnderlying,
  createStockUnderlying,
  findBuiltInUnderlying,
} from './underlyings.ts';

export interface TradingCalendar {
  /** The runs of days with no session, from midnight to midnight, that overlap the next `horizon` years. */
  listClosures(horizon: number): TimeSpan[];
  /**
   * A time in years, and the first close that is not before it, with that close's date. A date alone means that close.
   * `field` and `index` name `time` in an error.
   */
  findNextClose(time: string | number, field: string, index?: number): { time: number; close: number; date: string };
}

/** A snapshot's instant is on its exchange's clock, which identifies the exchange of a ticker that is listed on several. */
function findExchange({ underlying, kind, valuation, calendar = {} }: Snapshot): Exchange {
  const applyCalendar = createConventionsApplier(calendar);
  const exchanges = [findBuiltInUnderlying, createStockUnderlying, createIndiaUnderlying, createCryptoUnderlying]
    .flatMap((describe) => describe(underlying) ?? [])
    .map((candidate) => applyCalendar(candidate).exchange);
  const instant = Date.parse(valuation.instant);
  const exchange = exchanges.find(({ zone }) => formatInstant(instant, zone) === valuation.instant) ?? exchanges[0];
  return kind === 'crypto' || valuation.basis === 'nominal' ? { ...exchange, getDayKind: () => 'full' } : exchange;
}

/** Coins trade every day. So does an undated table, whose dates are arbitrary. */
export function createTradingCalendar(snapshot: Snapshot): TradingCalendar {
  const { valuation } = snapshot;
  const exchange = findExchange(snapshot);
  const { zone } = exchange;
  const isUndated = valuation.basis === 'nominal';
  const now = Date.parse(valuation.instant);
  const toYears = (instant: number): number => (instant - now) / YEAR_MS;
  const getStart = (day: Day): number => toYears(convertWallClockToInstant(day, 0, zone));
  return {
    listClosures(horizon) {
      const closures: TimeSpan[] = [];
      const today = toWallClock(now, zone).day;
      for (let day = today - 2; day <= today + 365 * horizon; day++) {
        if (isTradingDay(exchange, day)) continue;
        const from = getStart(day);
        while (!isTradingDay(exchange, day)) day++;
        closures.push({ from, to: getStart(day) });
      }
      return closures;
    },
    findNextClose(time, field, index) {
      const stamp = typeof time === 'string' ? checkStamp(field, time, index) : undefined;
      const instant = stamp
        ? convertStampToInstant(stamp.day, stamp.minutes ?? 0, stamp.zone ?? zone)
        : now + YEAR_MS * Number(time);
      let { day } = toWallClock(instant, zone);
      if (isUndated) return { time: Number(time), close: Number(time), date: formatDay(day) };
      while (findCloseOnOrBefore(exchange, day) < Math.round(instant)) day++;
      const close = toYears(findCloseOnOrBefore(exchange, day));
      return {
        time: stamp && stamp.minutes === undefined ? close : Math.min(toYears(instant), close),
        close,
        date: formatDay(day),
      };
    },
  };
}
