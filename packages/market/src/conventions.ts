import {
  acceptAny,
  createInputError,
  formatValue,
  optional,
  requireArray,
  requireChoice,
  requireFields,
  requireString,
  type Schema,
} from '@surr/kernel';
import type { ExchangeCalendar, Exercise, UnderlyingKind } from './snapshot.ts';
import { type Day, formatDay, isTimeZone, isWeekend } from './time/clock.ts';
import type { Exchange } from './time/exchange.ts';
import { checkStamp, parseTime } from './time/stamps.ts';
import type { DayKind } from './time/us-calendar.ts';
import type { Underlying } from './underlyings.ts';

/** How an underlying's options trade. Each field overrides the built-in or assumed value. Times are like `17:30`. */
export interface Conventions extends ExchangeCalendar {
  /** The class of the underlying. By default it follows from the ticker. */
  readonly kind?: UnderlyingKind;
  /** The exercise style. By default it follows from the ticker and the file. */
  readonly exercise?: Exercise;
  /** The settlement time of every expiry: `open`, `close` or a time. By default it follows from the option's root. */
  readonly settlement?: string;
}

export function requireConventions(): Schema {
  const optionalString = optional(requireString());
  return requireFields<Conventions>({
    kind: optional(requireChoice(['index', 'stock', 'volatility', 'crypto', 'unknown'])),
    exercise: optional(requireChoice(['european', 'american'])),
    zone: optionalString,
    open: optionalString,
    close: optionalString,
    holidays: optional(requireArray(acceptAny())),
    settlement: optionalString,
  });
}

/** The given fields that define the exchange's calendar, or undefined if there are none. */
export function selectCalendar({ zone, open, close, holidays }: Conventions): ExchangeCalendar | undefined {
  const dates = holidays?.map((date, i) => formatDay(checkStamp('conventions.holidays', date, i).day));
  const fields = Object.entries({ zone, open, close, holidays: dates }).filter(([, value]) => value !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

/** Parses conventions that match `requireConventions`, and returns a function that applies them to an underlying. */
export function createConventionsApplier(conventions: Conventions): (underlying: Underlying) => Underlying {
  const { kind, exercise, zone, settlement } = conventions;
  const [open, close] = (['open', 'close'] as const).map((name) => checkTime(name, conventions[name]));
  if (zone !== undefined) checkZone('conventions.zone', zone);
  if ((open === undefined) !== (close === undefined) || (zone !== undefined && open === undefined)) {
    throw createInputError(TypeError, 'conventions', 'must give open and close together, and both with a zone');
  }
  const hours = open === undefined || close === undefined ? {} : createHours(open, close);
  const holidays = new Set(conventions.holidays?.map((date, i) => checkStamp('conventions.holidays', date, i).day));
  const changes: Partial<Underlying> = {
    ...(kind !== undefined && { kind }),
    ...(exercise !== undefined && { exercise, isAssumed: false }),
    settlesAt: settlement === 'open' || settlement === 'close' ? settlement : checkTime('settlement', settlement),
  };
  return ({ exchange, ...underlying }) => {
    const getDefaultDayKind = zone === undefined ? exchange.getDayKind : classifyWeekday;
    const getDayKind = (day: Day): DayKind => (holidays.has(day) ? 'closed' : getDefaultDayKind(day));
    return { ...underlying, ...changes, exchange: { ...exchange, zone: zone ?? exchange.zone, getDayKind, ...hours } };
  };
}

function createHours(open: number, close: number): Pick<Exchange, 'open' | 'close' | 'sessions'> {
  if (open >= close) throw createInputError(RangeError, 'conventions.open', 'must be before close');
  return { open, close: { full: close, half: close }, sessions: [{ on: ['full', 'half'], from: open, to: close }] };
}

function classifyWeekday(day: Day): DayKind {
  return isWeekend(day) ? 'closed' : 'full';
}

function checkTime(name: string, optionalString: string | undefined): number | undefined {
  if (optionalString === undefined) return undefined;
  const time = parseTime(optionalString);
  if (time && time.zone === undefined) return time.minutes;
  throw createInputError(
    RangeError,
    `conventions.${name}`,
    `must be a time of day like 17:30, got ${formatValue(optionalString)}`,
  );
}

export function checkZone(name: string, zone: string): void {
  if (!isTimeZone(zone))
    throw createInputError(RangeError, name, `must be an IANA time zone like Europe/Berlin, got ${formatValue(zone)}`);
}
