import type { BookFile, Results } from '@surr/market';
import { GREEK_NAMES } from './greeks.ts';
import { canValueVix, type MarketFit } from './market-fit.ts';
import type { BookValue } from './value-positions.ts';

/**
 * The columns that `surr price` adds to the rows of a book, for `resultLines` in `@surr/market`. `book` is the file
 * that was valued: one with its own multipliers gets no such column.
 */
export function tabulateMarks(fit: MarketFit, book: Pick<BookFile, 'usedColumns'>, bookValue: BookValue): Results {
  const { today, convention, multipliers, values, scenarios } = bookValue;
  const { years, forward, discount, vol, volStdError, price, kind, engine, extrapolated } = today;
  const greekNames = GREEK_NAMES.filter((name) => !name.startsWith('vix') || canValueVix(fit));
  return {
    ...{ years, forward, discount, vol, volStdError, price },
    ...Object.fromEntries(greekNames.map((name) => [name, today[name]])),
    ...{ convention: new Array(values.length).fill(convention), kind, engine, extrapolated },
    ...(!book.usedColumns.some(({ field }) => field === 'multiplier') && { multiplier: multipliers }),
    value: values,
    ...Object.fromEntries(scenarios.map(({ name, changes }) => [`change at ${name}`, changes])),
  };
}
