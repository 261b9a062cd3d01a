import { createInputError, formatValue } from '@surr/kernel';
import { type Expiry, getSettlement, type Snapshot } from '@surr/market';

export type ListedExpiry = Pick<Expiry, 'date' | 'root' | 'settlement' | 'monthly' | 'years' | 'forward' | 'discount'>;

export interface Listings extends Pick<Snapshot, 'underlying' | 'valuation'> {
  readonly curve: readonly ListedExpiry[];
}

const YEAR_MS = 365 * 86_400_000;
const DATE_OR_INSTANT = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** Actual/365. */
export function getYearsBetween(start: string, end: string): number {
  return (Date.parse(end) - Date.parse(start)) / YEAR_MS;
}

export function isDate(text: string): boolean {
  return text.length === 10 && isDateOrInstant(text);
}

export function isDateOrInstant(text: string): boolean {
  const date = DATE_OR_INSTANT.exec(text)?.[1];
  // Date.parse rolls February 30 over into March.
  return date !== undefined && !Number.isNaN(Date.parse(text)) && new Date(date).toJSON().startsWith(date);
}

/** Converts a date or an instant to years, which are negative if it has passed. `index` is its row, for an error. */
type Calendar = (expiry: string, root: string, index?: number) => number;

/** Bounds the cache of a book whose expiries are distinct instants. */
const MAX_CACHED_EXPIRY_COUNT = 50_000;
/** A calendar's cache serves every batch of a book: resolving one date takes as long as valuing many rows. */
let calendars: WeakMap<Listings, Calendar> | undefined;

export function getCalendar(listings: Listings): Calendar {
  calendars ??= new WeakMap();
  return calendars.getOrInsertComputed(listings, createCalendar);
}

export function createCalendar(listings: Listings): Calendar {
  const { underlying, valuation, curve } = listings;
  const settlesAsExchange = ({ date, root, settlement }: ListedExpiry): boolean =>
    getYearsBetween(settlement, getSettlement(underlying, date, root)) === 0;
  let followsExchange: boolean | undefined;

  /** As the chain lists it; else as the exchange does; else, under the caller's own conventions, as the nearest expiry. */
  function findSettlement(date: string, root: string): string {
    const hasRoot = (expiry: ListedExpiry): boolean => (expiry.root || underlying).split('+').includes(root);
    const onDate = curve.filter((expiry) => expiry.date === date && (!root || hasRoot(expiry)));
    if (onDate.length > 0) return (onDate.find(({ monthly }) => monthly) ?? onDate[0]).settlement;
    followsExchange ??= curve.some(settlesAsExchange);
    if (followsExchange || (root && !curve.some(hasRoot))) return getSettlement(underlying, date, root);
    const series = root ? curve.filter(hasRoot) : curve;
    const weeklies = series.filter(({ monthly }) => !monthly);
    const getGap = (expiry: ListedExpiry): number => Math.abs(getYearsBetween(expiry.date, date));
    const nearest = (weeklies.length > 0 ? weeklies : series).reduce((a, b) => (getGap(b) < getGap(a) ? b : a));
    return date + nearest.settlement.slice(10);
  }

  const yearsByRoot = new Map<string, Map<string, number>>();
  return (expiry, root, index) => {
    const yearsByExpiry = yearsByRoot.get(root) ?? yearsByRoot.getOrInsert(root, new Map());
    const cached = yearsByExpiry.get(expiry);
    if (cached !== undefined) return cached;
    if (!isDateOrInstant(expiry)) {
      const reason = `must be years, a date like 2024-03-15 or an instant with its offset, got ${formatValue(expiry)}`;
      throw createInputError(RangeError, 'expiry', reason, index);
    }
    if (valuation.basis === 'nominal') {
      const reason = `must be in years, since the fit has no date, got ${formatValue(expiry)}`;
      throw createInputError(RangeError, 'expiry', reason, index);
    }
    if (yearsByExpiry.size === MAX_CACHED_EXPIRY_COUNT) yearsByExpiry.clear();
    const settlement = expiry.includes('T') ? expiry : findSettlement(expiry, root);
    return yearsByExpiry.getOrInsert(expiry, getYearsBetween(valuation.instant, settlement));
  };
}
