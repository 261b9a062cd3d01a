// Exchange conventions for one listed option, for callers that have no quote file.
import type { Exercise } from './snapshot.ts';
import { formatInstant } from './time/clock.ts';
import { resolveSettlement } from './time/exchange.ts';
import { parseDay } from './time/stamps.ts';
import {
  createStockUnderlying,
  findBuiltInUnderlying,
  getDefaultSettlesAt,
  isMonthlyExpiryDay,
  normalizeTicker,
} from './underlyings.ts';

export interface RootDescription {
  /** In upper case, without a vendor's index prefix or suffix. */
  readonly root: string;
  /** The ticker and exercise style of the built-in underlying that has this root, if one does. */
  readonly ticker?: string;
  /** The exercise style of the built-in underlying that has this root. Absent if none does. */
  readonly exercise?: Exercise;
}

/** Looks up a ticker or a root, such as `^SPX` or `spxw`. */
export function describeRoot(name: string): RootDescription {
  const root = normalizeTicker(name);
  const underlying = findBuiltInUnderlying(root);
  return { root, ticker: underlying?.ticker, exercise: underlying?.exercise };
}

/**
 * The settlement time of options dated `date`, in the exchange's zone. Without a built-in `root`, a monthly expiry date
 * selects the monthly series. A `ticker` that is not built in is treated as a US stock.
 */
export function getSettlement(ticker: string, date: string, root = ''): string {
  const underlying = findBuiltInUnderlying(root) ?? findBuiltInUnderlying(ticker) ?? createStockUnderlying(ticker);
  const { exchange, roots } = underlying;
  const listedDay = parseDay(date);
  // Interactive Brokers dates a monthly that settles at the open by its last trading day.
  const isMorningMonthly = root === underlying.ticker && roots[root] === 'open';
  const day = isMorningMonthly && isMonthlyExpiryDay(underlying, listedDay + 1) ? listedDay + 1 : listedDay;
  const defaultTime = getDefaultSettlesAt(underlying, day);
  const { instant } = resolveSettlement(exchange, day, Object.hasOwn(roots, root) ? roots[root] : defaultTime);
  return formatInstant(instant, exchange.zone);
}
