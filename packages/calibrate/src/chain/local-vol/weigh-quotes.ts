import { createInputError, createWarning, formatValue, type Warning } from '@surr/kernel';
import type { Expiry, ExpiryQuotes, Snapshot } from '@surr/market';
import { findIntervalEnd } from '@surr/pricing';
import { getYearsBetween, isDate } from '../../valuation/calendar.ts';
import type { QuoteSelector, SurfaceOptions } from './options.ts';

export interface WeightedQuotes extends ExpiryQuotes {
  /** Positive. Absent if every quote has 1. */
  readonly weight?: readonly number[];
}

export interface WeightedExpiry extends Expiry {
  readonly quotes: WeightedQuotes;
}

/** In years, about a minute: two times that are nearer are the same expiry. */
export const EXPIRY_TOLERANCE = 2e-6;

/** The rows of each column for which `isKept` holds. */
export function filterRows<Quotes extends ExpiryQuotes>(quotes: Quotes, isKept: (row: number) => boolean): Quotes {
  const columns = Object.entries(quotes).map(([name, column]) => [
    name,
    column?.filter((_: number, row: number) => isKept(row)),
  ]);
  return Object.fromEntries(columns);
}

function selectExpiries(
  { expiries, valuation, underlying }: Snapshot,
  { expiry, root }: QuoteSelector,
  field: string,
): Expiry[] | undefined {
  const years = typeof expiry === 'string' ? getYearsBetween(valuation.instant, expiry) : expiry;
  const isOnDate = typeof expiry === 'string' && isDate(expiry);
  const dated = expiries.filter((listed) =>
    isOnDate ? listed.date === expiry : years === undefined || Math.abs(listed.years - years) <= EXPIRY_TOLERANCE,
  );
  if (dated.length > 0)
    return root === undefined ? dated : dated.filter((listed) => (listed.root || underlying).split('+').includes(root));
  // A series passes the same options to every snapshot.
  if (isOnDate ? expiry <= valuation.instant : Number(years) <= 0) return undefined;
  const getGap = (listed: Expiry): number => Math.abs(listed.years - Number(years));
  const nearest = expiries.reduce((a, b) => (getGap(b) < getGap(a) ? b : a));
  const reason = `must be a listed expiry, got ${formatValue(expiry)}: the nearest is ${nearest.date}, at ${nearest.years} years`;
  throw createInputError(RangeError, `${field}.expiry`, reason);
}

/** The expiries that have quotes left after `exclude`, with their `weights`. */
export function weighQuotes(
  snapshot: Snapshot,
  { exclude = [], weights = [] }: SurfaceOptions,
): { expiries: WeightedExpiry[]; warnings: Warning[] } {
  const columns = new Map<Expiry, number[]>();
  const unmatchedFields: string[] = [];
  const assignWeight = (selector: QuoteSelector, weight: number, field: string): void => {
    const { strike = [0, Infinity] } = selector;
    const [low, high] = typeof strike === 'number' ? [strike, strike] : strike;
    const selected = selectExpiries(snapshot, selector, field);
    let matchCount = 0;
    for (const expiry of selected ?? []) {
      const strikes = expiry.quotes.strike;
      const column = columns.getOrInsertComputed(expiry, () => strikes.map(() => 1));
      for (let row = findIntervalEnd(strikes, low) - 1; strikes[row] <= high; row++) {
        if (strikes[row] < low) continue;
        column[row] = weight;
        matchCount++;
      }
    }
    if (selected && matchCount === 0) unmatchedFields.push(field);
  };
  for (const [index, selector] of weights.entries()) assignWeight(selector, selector.weight, `weights[${index}]`);
  for (const [index, selector] of exclude.entries()) assignWeight(selector, 0, `exclude[${index}]`);

  const expiries = snapshot.expiries.map((expiry) => {
    const weight = columns.get(expiry);
    return weight ? { ...expiry, quotes: filterRows({ ...expiry.quotes, weight }, (row) => weight[row] > 0) } : expiry;
  });
  // A quote may be missing from one snapshot of a series, so this is no error.
  const count = unmatchedFields.length;
  const message = `${unmatchedFields[0]}${count > 1 ? ` and ${count - 1} more select` : ' selects'} no quote of the snapshot.`;
  return {
    expiries: expiries.filter(({ quotes }) => quotes.vol.length > 0),
    warnings: count > 0 ? [createWarning('unmatchedSelector', message, { count })] : [],
  };
}
