import {
  convertWallClockToInstant,
  type Day,
  findNextWeekday,
  formatDay,
  getDateParts,
  type Instant,
  MINUTE_MS,
  toDay,
  toWallClock,
  Weekday,
} from './clock.ts';
import { convertStampToInstant, type Stamp } from './stamps.ts';
import type { DayKind } from './us-calendar.ts';

/** Hours in which options trade. Times are minutes after midnight, and negative ones lie in the evening before. */
export interface Session {
  readonly on: readonly DayKind[];
  readonly from: number;
  readonly to: number;
  /** The first trading day that had this session, as `2015-03-09`. */
  readonly since?: string;
}

/** When an underlying's options trade and settle. */
export interface Exchange {
  /** An IANA time zone. */
  readonly zone: string;
  getDayKind(day: Day): DayKind;
  /** The underlying's own open and close. Its options may trade for longer. */
  readonly open: number;
  readonly close: { readonly full: number; readonly half: number };
  readonly sessions: readonly Session[];
}

/** A number is a time of day. */
export type SettlesAt = 'open' | 'close' | number;

export interface Settlement {
  readonly day: Day;
  readonly instant: Instant;
  /** Quotes from this instant on are expired. */
  readonly tradedUntil: Instant;
}

export const DAY_MINUTES = 1440;

export function isTrading(exchange: Exchange, instant: Instant): boolean {
  const { day, minutes } = toWallClock(instant, exchange.zone);
  const isInSession = (tradingDay: Day, time: number): boolean =>
    listSessions(exchange, tradingDay).some(({ from, to }) => time >= from && time <= to);
  return isInSession(day, minutes) || isInSession(day + 1, minutes - DAY_MINUTES);
}

/** From the open until the options stop, at most 15 minutes after the close. */
export function isRegularHours(exchange: Exchange, instant: Instant): boolean {
  const { day, minutes } = toWallClock(instant, exchange.zone);
  const close = isTradingDay(exchange, day) ? findCloseOnOrBefore(exchange, day) : -Infinity;
  return minutes >= exchange.open && instant <= close + 15 * MINUTE_MS;
}

function listSessions(exchange: Exchange, day: Day): Session[] {
  const [kind, date] = [exchange.getDayKind(day), formatDay(day)];
  return exchange.sessions.filter(({ on, since = '' }) => on.includes(kind) && date >= since);
}

export function isTradingDay(exchange: Exchange, day: Day): boolean {
  return exchange.getDayKind(day) in exchange.close;
}

/** The trading day on or before `day`. */
export function findLatestTradingDay(exchange: Exchange, day: Day): Day {
  return isTradingDay(exchange, day) ? day : findLatestTradingDay(exchange, day - 1);
}

/** The close of `day`, or of the trading day before if it has none. */
export function findCloseOnOrBefore(exchange: Exchange, day: Day): Instant {
  const tradingDay = findLatestTradingDay(exchange, day);
  return convertWallClockToInstant(
    tradingDay,
    exchange.close[exchange.getDayKind(tradingDay) as 'full' | 'half'],
    exchange.zone,
  );
}

/** A date alone means its close, and a time without a zone is in the exchange's zone. */
export function resolveInstant({ day, minutes, zone }: Stamp, exchange: Exchange): Instant {
  return minutes === undefined
    ? findCloseOnOrBefore(exchange, day)
    : convertStampToInstant(day, minutes, zone ?? exchange.zone);
}

export function findLastClose(exchange: Exchange, instant: Instant): Instant {
  const { day } = toWallClock(instant, exchange.zone);
  const close = findCloseOnOrBefore(exchange, day);
  return close <= instant ? close : findCloseOnOrBefore(exchange, day - 1);
}

/** An expiry dated on a Saturday, as monthlies were until 2015, or on a holiday, settles on the trading day before. */
export function resolveSettlement(exchange: Exchange, listedDay: Day, settlesAt: SettlesAt): Settlement {
  const day = findLatestTradingDay(exchange, listedDay);
  if (settlesAt !== 'open') {
    const instant =
      settlesAt === 'close'
        ? findCloseOnOrBefore(exchange, day)
        : convertWallClockToInstant(day, settlesAt, exchange.zone);
    return { day, instant, tradedUntil: instant };
  }
  const previousTradingDay = findLatestTradingDay(exchange, day - 1);
  const lastMinute = Math.max(...listSessions(exchange, previousTradingDay).map(({ to }) => to));
  const tradedUntil = convertWallClockToInstant(previousTradingDay, lastMinute + 1, exchange.zone);
  return { day, instant: convertWallClockToInstant(day, exchange.open, exchange.zone), tradedUntil };
}

/** The third Friday of the month of `day`, or the preceding trading day if that is a holiday. */
export function findMonthlyDay(exchange: Exchange, day: Day): Day {
  const { year, month } = getDateParts(day);
  return findLatestTradingDay(exchange, findNextWeekday(toDay(year, month, 15), Weekday.friday));
}

export function isMonthlyDay(exchange: Exchange, day: Day): boolean {
  return day === findMonthlyDay(exchange, day);
}
