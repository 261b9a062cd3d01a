import { adviseOption, composeMessage, createWarning, type Warning } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import { formatInstant, type Instant, MINUTE_MS, toWallClock } from '../time/clock.ts';
import { type Exchange, findCloseOnOrBefore, isRegularHours, isTrading, isTradingDay } from '../time/exchange.ts';
import { convertStampToInstant, type Stamp } from '../time/stamps.ts';
import type { Underlying } from '../underlyings.ts';
import type { Field } from './fields.ts';
import type { QuoteFile } from './quote-file.ts';
import { sampleEvenly } from './sample.ts';

export interface ZoneOptions {
  readonly stampZone?: string;
  /** Whether the caller passed `asOf`, in which case an ambiguous zone is not an error. */
  readonly hasAsOf?: boolean;
}

type TimedStamp = Stamp & { readonly minutes: number };

/** The zone of a file's times, and the warnings for any assumption. */
interface ZoneChoice {
  readonly zone: string;
  readonly warnings: Warning[];
}

const MAX_SAMPLE_COUNT = 200;
/** A smaller sample of last trades may lie entirely in an overnight session. */
const MIN_TRADE_COUNT = 10;

/** Assigns a zone to each stamp that has a time, and truncates a timestamp that represents a date. */
export function resolveStamps(
  file: QuoteFile,
  stamps: readonly (Stamp | undefined)[],
  { exchange, kind }: Underlying,
  options: ZoneOptions,
): { stamps: (Stamp | undefined)[]; warnings: Warning[] } {
  const { vendor, tradeStamps, timeField = 'date', scan } = file;
  const timeColumnName = scan.sample.table.names[scan.layout.legs[0].columns[timeField as Field] ?? -1] ?? '';
  const timed = stamps.filter(hasTime);
  if (timed.length === 0) {
    return { stamps: stamps.map((stamp) => stamp && addQuoteTime(stamp, file, exchange)), warnings: [] };
  }
  // A date that was given the exchange's zone and then converted to UTC.
  const toExchangeClock = (stamp: TimedStamp) => toWallClock(getInstant(stamp, stamp.zone ?? 0), exchange.zone);
  if (kind !== 'crypto' && timed.every((stamp) => stamp.zone !== undefined && toExchangeClock(stamp).minutes === 0)) {
    return {
      stamps: stamps.map((stamp) => (hasTime(stamp) ? { day: toExchangeClock(stamp).day } : stamp)),
      warnings: [],
    };
  }

  const vendorZone = /utc|gmt/i.test(timeColumnName) ? 'UTC' : vendor.zones?.[timeField];
  const samples = sampleEvenly(tradeStamps ?? timed, MAX_SAMPLE_COUNT).filter(hasTime);
  const mayBeLocal = !vendorZone && exchange.zone !== 'UTC' && timed.every(({ isUnixTime }) => isUnixTime);
  let choice: ZoneChoice = { zone: options.stampZone ?? vendorZone ?? exchange.zone, warnings: [] };
  if (options.stampZone === undefined) {
    if (mayBeLocal) choice = inferUnixTimeZone(file, timed[0], samples, exchange, options);
    else if (tradeStamps) choice = { zone: inferTradeZone(samples, choice.zone, exchange), warnings: [] };
  }
  const addZone = (stamp: TimedStamp): Stamp => ({
    ...stamp,
    zone: (mayBeLocal ? undefined : stamp.zone) ?? choice.zone,
  });
  return { stamps: stamps.map((stamp) => (hasTime(stamp) ? addZone(stamp) : stamp)), warnings: choice.warnings };
}

function hasTime(stamp: Stamp | undefined): stamp is TimedStamp {
  return stamp?.minutes !== undefined;
}

function getInstant({ day, minutes }: TimedStamp, zone: string | number): Instant {
  return convertStampToInstant(day, minutes, zone);
}

function addQuoteTime(stamp: Stamp, { vendor: { minutesBeforeClose } }: QuoteFile, exchange: Exchange): Stamp {
  if (!minutesBeforeClose || !isTradingDay(exchange, stamp.day)) return stamp;
  const { zone } = exchange;
  return { ...toWallClock(findCloseOnOrBefore(exchange, stamp.day) - minutesBeforeClose * MINUTE_MS, zone), zone };
}

/** Selects UTC or the exchange's zone, whichever puts more of the last trades in a trading session. */
function inferTradeZone(samples: readonly TimedStamp[], defaultZone: string, exchange: Exchange): string {
  const isOpen = samples.length < MIN_TRADE_COUNT ? isTrading : isRegularHours;
  const countTradingSamples = (zone: string): number =>
    samples.filter((stamp) => isOpen(exchange, getInstant(stamp, zone))).length;
  const otherZone = defaultZone === 'UTC' ? exchange.zone : 'UTC';
  return countTradingSamples(otherZone) > countTradingSamples(defaultZone) ? otherZone : defaultZone;
}

/**
 * pandas serializes a naive time as if it were UTC, and a date as midnight UTC, so midnight expiries indicate that the
 * times may be local. Selects the zone that puts more of `samples` in regular hours.
 */
function inferUnixTimeZone(
  file: QuoteFile,
  first: TimedStamp,
  samples: readonly TimedStamp[],
  exchange: Exchange,
  { hasAsOf }: ZoneOptions,
): ZoneChoice {
  const zones = ['UTC', exchange.zone];
  const [utcCount, localCount] = zones.map(
    (zone) => samples.filter((stamp) => isRegularHours(exchange, getInstant(stamp, zone))).length,
  );
  const isUtc = utcCount > localCount || (localCount === 0 && !file.hasUnixMidnightExpiries);
  if (isUtc || hasAsOf) return { zone: 'UTC', warnings: [] };

  const [asUtc, asLocal] = zones.map((zone) => formatInstant(getInstant(first, zone), exchange.zone));
  const interpretations = `${asUtc} if it counts from UTC, and ${asLocal} if pandas wrote a time with no zone`;
  const advice = composeMessage`${adviseOption('stampZone', { choices: zones })} as UTC or ${exchange.zone}`;
  if (file.hasUnixMidnightExpiries && utcCount === localCount) {
    file.ambiguities.push(
      new FileError({ file: file.name }, composeMessage`its Unix time is ${interpretations}; give ${advice}`),
    );
  }
  const [zone, selectedName] = file.hasUnixMidnightExpiries ? [exchange.zone, 'second'] : ['UTC', 'first'];
  const message = composeMessage`The file's Unix time is ${interpretations}. The ${selectedName} was assumed; give ${advice} to override it.`;
  return { zone, warnings: [createWarning('assumedStampZone', message)] };
}
