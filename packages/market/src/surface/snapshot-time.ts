import type { Listing } from '../chain/listings.ts';
import type { SnapshotTime } from '../snapshot.ts';
import { formatDay, formatInstant, type Instant, isWeekend, toWallClock } from '../time/clock.ts';
import { findLastClose, isTrading, isTradingDay, resolveInstant } from '../time/exchange.ts';
import type { Stamp } from '../time/stamps.ts';

/** 2001-01-02, a placeholder for undated tables with expiries in years or days. */
const NOMINAL_DATE: Stamp = { day: 11_324 };

/** The valuation instant of the listing's quotes. */
export function resolveSnapshotTime({ file, stamp, underlying: { exchange } }: Listing, asOf?: Stamp): SnapshotTime {
  const formatExchangeTime = (instant: Instant): string => formatInstant(instant, exchange.zone);
  if (!stamp)
    return {
      instant: formatExchangeTime(resolveInstant(asOf ?? NOMINAL_DATE, exchange)),
      basis: asOf ? 'asOf' : 'nominal',
    };
  const stampInstant = resolveInstant(stamp, exchange);
  const stampText = stamp.minutes === undefined ? formatDay(stamp.day) : formatExchangeTime(stampInstant);
  const createSnapshotTime = (instant: Instant, basis: SnapshotTime['basis']): SnapshotTime => ({
    instant: formatExchangeTime(instant),
    basis,
    stamp: stampText,
  });
  if (asOf) return createSnapshotTime(resolveInstant(asOf, exchange), 'asOf');
  if (stamp.minutes === undefined)
    return createSnapshotTime(stampInstant, isTradingDay(exchange, stamp.day) ? 'close' : 'lastClose');
  const isTradeTime = file.timeField === 'lastTrade';
  if (isTrading(exchange, stampInstant)) return createSnapshotTime(stampInstant, isTradeTime ? 'lastTrade' : 'stamp');
  return createSnapshotTime(findLastClose(exchange, stampInstant), 'lastClose');
}

/** A weekend download with a time of day is the usual source of Friday's close, and is not stale. */
export function isStale({ stamp, underlying: { exchange } }: Listing, { basis }: SnapshotTime): boolean {
  if (!stamp || basis !== 'lastClose') return false;
  if (stamp.minutes === undefined) return true;
  const { day } = toWallClock(resolveInstant(stamp, exchange), exchange.zone);
  return !isTradingDay(exchange, day) && !isWeekend(day);
}
