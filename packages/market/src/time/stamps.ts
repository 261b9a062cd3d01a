import { createInputError, formatValue } from '@surr/kernel';
import {
  convertWallClockToInstant,
  DAY_MS,
  type Day,
  type Instant,
  isTimeZone,
  MINUTE_MS,
  parseMonthName,
  toDay,
  toMinutes,
} from './clock.ts';

/** A date as written, with the time of day and the zone where they were written too. */
export interface Stamp {
  readonly day: Day;
  readonly minutes?: number;
  /** An IANA name, or minutes ahead of UTC. */
  readonly zone?: string | number;
  /** Set for Unix time in a unit under a second, which is also how pandas writes a time that has no zone. */
  readonly isUnixTime?: boolean;
}

/** Which part comes first in a date such as 01/02/2024 or 24-03-28. */
export type DateOrder = 'dayFirst' | 'monthFirst' | 'yearFirst';

/**
 * Some tools drop the space before the time, SAS writes a colon there, and Interactive Brokers a hyphen. Schwab's keys
 * end in the days to expiry.
 */
const TIME_SUFFIX = String.raw`(?:(?:[T:_-]|,?\s+(?:(?:at|@)\s+)?)?(?<time>\d\d?:.+)|:\d+)?$`;
const DATE_PATTERNS = [
  String.raw`^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<date>\d\d?)`,
  String.raw`^(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<date>\d\d)(?:\.0+)?`,
  String.raw`^(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.](?<year>\d{4}|\d\d(?!\d))`,
  String.raw`^(?:[a-z]{3,9},?\s+)?(?<month>[a-z]{3,9})\.?[-\s]+(?<date>\d\d?),?[-\s]+(?<year>\d{4})`,
  String.raw`^(?:[a-z]{3,9},?\s+)?(?<date>\d\d?)[-/\s]*(?<month>[a-z]{3,9}),?[-/\s]*(?<year>\d{4}|\d\d(?!\d))`,
].map((date) => new RegExp(date + TIME_SUFFIX, 'i'));
/** Unix time since 2001, in seconds or with three, six or nine more digits. */
const UNIX_TIME = /^([12]\d{9})(?:\.(\d+)|(\d{3}|\d{6}|\d{9})(?:\.0+)?)?$/;
/** As POSIX reads two-digit years. */
const MIN_TWO_DIGIT_YEAR = 1969;
const TIME = /^(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s*(?:([AP])\.?M\.?)?\s*(\S*)$/;
const OFFSET = /^(?:GMT|UTC)?([+-])([01]?\d):?([0-5]\d)?$/;

/** Cboe's site writes the downloader's zone: those nearby by name, and the rest as `GMT+9`. */
const ZONES: Readonly<Record<string, string | number>> = {
  ET: 'America/New_York',
  CT: 'America/Chicago',
  ...{ Z: 0, UTC: 0, GMT: 0, AST: -240, ADT: -180, EST: -300, EDT: -240, CST: -360, CDT: -300 },
  ...{ MST: -420, MDT: -360, PST: -480, PDT: -420, AKST: -540, AKDT: -480, HST: -600 },
  ...{ BST: 60, CET: 60, CEST: 120, EET: 120, EEST: 180, HKT: 480, JST: 540 },
  MET: 'Europe/Berlin',
};

/**
 * Reads ISO 8601, 20240105, Unix time, and dates with an English month, as `January 7, 2024 at 10:52 AM EST`. It reads
 * 01/02/2024 only in a given `order`.
 */
export function parseStamp(text: string, order?: DateOrder): Stamp | undefined {
  const trimmed = text.trim();
  const unix = UNIX_TIME.exec(trimmed);
  if (unix) {
    const instant = 1000 * Number(`${unix[1]}.${unix[2] ?? unix[3] ?? 0}`);
    return {
      day: Math.floor(instant / DAY_MS),
      minutes: (instant % DAY_MS) / MINUTE_MS,
      zone: 0,
      isUnixTime: unix[3] !== undefined,
    };
  }
  const parts = DATE_PATTERNS.find((pattern) => pattern.test(trimmed))?.exec(trimmed)?.groups;
  if (!parts || (parts.first && !order)) return undefined;
  const { year: yearText, month, date } = parts.first && order ? assignParts(parts, order) : parts;
  if (date.length > 2) return undefined;
  const year = Number(yearText);
  const fullYear = yearText.length > 2 ? year : MIN_TWO_DIGIT_YEAR + ((year + 2000 - MIN_TWO_DIGIT_YEAR) % 100);
  const day = toDay(fullYear, Number(month) || parseMonthName(month), Number(date));
  if (Number.isNaN(day)) return undefined;
  const time = parts.time ? parseTime(parts.time) : {};
  return time && { day, ...time };
}

function assignParts({ first, second, year: last }: Record<string, string>, order: DateOrder): Record<string, string> {
  if (order === 'yearFirst') return { year: first, month: second, date: last };
  return order === 'monthFirst'
    ? { year: last, month: first, date: second }
    : { year: last, month: second, date: first };
}

/** Reads `16:00`, `4:00:00 PM` and the like, with or without a zone. */
export function parseTime(text: string): { minutes: number; zone?: Stamp['zone'] } | undefined {
  const time = TIME.exec(text.trim().toUpperCase());
  if (!time) return undefined;
  const [, hour, minute, second = 0, meridiem, zoneName] = time;
  if (Number(hour) > (meridiem ? 12 : 23)) return undefined;
  const hours = meridiem ? (Number(hour) % 12) + (meridiem === 'P' ? 12 : 0) : Number(hour);
  const minutes = toMinutes(hours, Number(minute) + Number(second) / 60);
  if (zoneName === '') return { minutes };
  const zone =
    ZONES[zoneName] ??
    parseOffset(zoneName) ??
    (/^[A-Z]/.test(zoneName) && isTimeZone(zoneName) ? zoneName : undefined);
  return zone === undefined ? undefined : { minutes, zone };
}

/** Validates and parses a date or time argument. */
export function checkStamp(field: string, value: string | Date, index?: number): Stamp {
  if (typeof value !== 'string' && !(value instanceof Date)) {
    throw createInputError(TypeError, field, `must be a string or a Date, got ${formatValue(value)}`, index);
  }
  const text = typeof value === 'string' ? value : (value.toJSON() ?? String(value));
  const stamp = parseStamp(text);
  if (stamp) return stamp;
  const reason = `must be like 2024-01-05, 2024-01-05 16:00 or 2024-01-05T21:00Z, got ${formatValue(text)}`;
  throw createInputError(RangeError, field, reason, index);
}

/** A date such as `2024-01-05` as days since 1970-01-01. */
export function parseDay(date: string): Day {
  return checkStamp('date', date).day;
}

function parseOffset(text: string): number | undefined {
  const match = OFFSET.exec(text);
  return match ? (match[1] === '-' ? -1 : 1) * toMinutes(Number(match[2]), Number(match[3] ?? 0)) : undefined;
}

export function convertStampToInstant(day: Day, minutes: number, zone: string | number): Instant {
  return Math.round(
    typeof zone === 'string'
      ? convertWallClockToInstant(day, minutes, zone)
      : day * DAY_MS + (minutes - zone) * MINUTE_MS,
  );
}
