import { formatDay, toDay } from '../time/clock.ts';
import { findBuiltInUnderlying, isMonthlyExpiryDay, normalizeTicker } from '../underlyings.ts';
import type { Instrument } from './instrument.ts';

/** By root: the index that a future settles on, and its dollars a point. From the specifications of CME and Cboe. */
const INDEX_FUTURES: Readonly<Record<string, readonly [ticker: string, multiplier: number]>> = {
  ES: ['SPX', 50],
  MES: ['SPX', 5],
  SP: ['SPX', 250],
  NQ: ['NDX', 20],
  MNQ: ['NDX', 2],
  RTY: ['RUT', 50],
  M2K: ['RUT', 5],
  VX: ['VIX', 1000],
  VXM: ['VIX', 100],
};

const MONTH_CODES = 'FGHJKMNQUVXZ';
/** `/ESH4`, `ESH24`, `@ESH24`, `ESH4 Index`, `/ESH24:XCME` or `ESH24.CME`. */
const CONTRACT_CODE = /^([/@]?)([A-Z][A-Z\d]{0,3})([FGHJKMNQUVXZ])(\d\d?|20\d\d)(?: INDEX|[:.][A-Z]{3,4})?$/;
/** `/ES`, or Yahoo's `ES=F`. */
const ROOT_CODE = /^\/([A-Z][A-Z\d]{0,2}[A-Z])$|^([A-Z][A-Z\d]{0,3})=F$/;
/** A year of one digit is at most this many years before the current one. */
const MAX_PAST_YEAR_COUNT = 4;

export function isFutureRoot(root: string): boolean {
  return Object.hasOwn(INDEX_FUTURES, root);
}

/** `name` is the future's root, or the ticker that it settles on. */
export function createFuture(name: string, date?: string): Instrument {
  const root = normalizeTicker(name);
  const [ticker, multiplier] = isFutureRoot(root) ? INDEX_FUTURES[root] : [root, Number.NaN];
  return { root, ticker, isSeriesRoot: false, type: 'future', date, multiplier };
}

/** Parses an exchange's code in upper case. A year of one digit gives no date without `currentYear`. */
export function parseFutureCode(text: string, currentYear: number | undefined): Instrument | undefined {
  const rootMatch = ROOT_CODE.exec(text);
  if (rootMatch) return createFuture(rootMatch[1] ?? rootMatch[2]);
  const [, prefix, root, monthCode, yearDigits] = CONTRACT_CODE.exec(text) ?? [];
  // Without a prefix, `AMZN1` is the root of an adjusted option.
  if (!root || !(prefix || isFutureRoot(root))) return undefined;
  const year = resolveYear(yearDigits, currentYear);
  const month = MONTH_CODES.indexOf(monthCode) + 1;
  return createFuture(root, year === undefined ? undefined : findSettlementDate(root, year, month));
}

function resolveYear(digits: string, currentYear: number | undefined): number | undefined {
  if (digits.length > 1) return 2000 + (Number(digits) % 100);
  if (currentYear === undefined) return undefined;
  const minYear = currentYear - MAX_PAST_YEAR_COUNT;
  return minYear + ((Number(digits) + 10 - (minYear % 10)) % 10);
}

/** An index future settles with the monthly options on its index. */
function findSettlementDate(root: string, year: number, month: number): string | undefined {
  const underlying = isFutureRoot(root) && findBuiltInUnderlying(INDEX_FUTURES[root][0]);
  if (!underlying) return undefined;
  const days = Array.from({ length: 28 }, (_, index) => toDay(year, month, index + 1));
  const day = days.find((candidate) => isMonthlyExpiryDay(underlying, candidate));
  return day === undefined ? undefined : formatDay(day);
}
