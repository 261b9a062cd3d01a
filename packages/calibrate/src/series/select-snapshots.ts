import { requireMatch, type Schema } from '@surr/kernel';
import type { Snapshot, SnapshotTime } from '@surr/market';
import { isDate } from '../valuation/calendar.ts';

/**
 * `all`; each day's `open`, `close`, or last snapshot by a time such as `15:45`; or one of those on one date, as
 * `2024-01-05 15:45`. A date alone is its close. Times are on the exchange's clock.
 */
export type SnapshotSelector = 'all' | 'open' | 'close' | `${string}:${string}` | `${number}-${string}`;

/** A snapshot, or a fit of one. */
export type TimedEntry = Pick<Snapshot, 'underlying' | 'valuation' | 'stale'>;

type Entries<Entry> = Iterable<Entry> | AsyncIterable<Entry>;

const SELECTOR = /^(?:(\d{4}-\d\d-\d\d)(?:$|[ T](?=.)))?(open|close|(?:[01]?\d|2[0-3]):[0-5]\d)?$/;

export function requireSelector(): Schema {
  return requireMatch('all, open, close, a time like 15:45, or a date like 2024-01-05 with or without one', (at) => {
    const [text, date] = (typeof at === 'string' && SELECTOR.exec(at)) || [];
    return at === 'all' || (Boolean(text) && (date === undefined || isDate(date)));
  });
}

/** The entries that `at` selects for each underlying. Without a date, `entries` must be in time order. */
export async function* selectSnapshots<Entry extends TimedEntry>(
  entries: Entries<Entry>,
  at: SnapshotSelector,
): AsyncGenerator<Entry> {
  if (at === 'all') return yield* entries;
  const [, date, time = 'close'] = SELECTOR.exec(at) as (string | undefined)[];
  const lastTime = time.includes(':') ? time.padStart(5, '0') : '24:00';
  const selected = new Map<string, Entry>();
  let day = '';
  for await (const entry of entries) {
    // Instants are on the exchange's clock, so their text gives the day and the time.
    const { instant, stamp } = entry.valuation;
    const [instantDay, stampDay] = [instant.slice(0, 10), stamp?.slice(0, 10)];
    if (!date && instantDay !== day) {
      yield* selected.values();
      selected.clear();
      day = instantDay;
    }
    if (date && instantDay !== date && !(entry.stale && stampDay === date)) continue;
    if (instant.slice(11, 16) > lastTime) continue;
    // A holiday is valued at the close before it, and must not replace that day's snapshot.
    const key = entry.stale && !date ? `${entry.underlying} ${stampDay}` : entry.underlying;
    const current = selected.get(key)?.valuation;
    if (!current || isPreferred(entry.valuation, current, time)) selected.set(key, entry);
  }
  yield* selected.values();
}

/** Snapshots stamped after the close are all valued at it, and the one stamped nearest to it is the close's. */
function isPreferred(candidate: SnapshotTime, current: SnapshotTime, time: string): boolean {
  if (candidate.instant !== current.instant) return candidate.instant < current.instant === (time === 'open');
  const getDelay = ({ instant, stamp = instant }: SnapshotTime): number =>
    Math.abs(Date.parse(stamp) - Date.parse(instant));
  return getDelay(candidate) < getDelay(current);
}
