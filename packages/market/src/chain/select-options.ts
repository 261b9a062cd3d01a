// Applies the options `expiry` and `type`: each is the default for a file that has none, and otherwise a filter.
import type { OptionType } from '@surr/pricing';
import { FileError } from '../file-error.ts';
import { formatDay, isWeekend } from '../time/clock.ts';
import { checkStamp } from '../time/stamps.ts';
import { parseTenorYears } from '../time/tenors.ts';
import type { QuoteFile } from './quote-file.ts';
import { convertToListedExpiry, type ListedExpiry } from './terms.ts';

export function parseExpiryOption(expiry: string | number | Date): ListedExpiry {
  const years = typeof expiry === 'string' ? parseTenorYears(expiry) : expiry;
  return typeof years === 'number' && years > 0
    ? { years }
    : convertToListedExpiry(checkStamp('expiry', expiry as string | Date));
}

/** A monthly that is listed on a Saturday is named by its Friday. */
function formatExpiry(expiry: ListedExpiry | undefined): string {
  if (!expiry) return '';
  return 'years' in expiry
    ? `${Number(expiry.years.toPrecision(4))} years`
    : formatDay(isWeekend(expiry.day) && isWeekend(expiry.day + 1) ? expiry.day - 1 : expiry.day);
}

/** The indices of the selected options. */
export function selectRows(
  { name: file, terms, columns: { term, sign } }: QuoteFile,
  expiry?: ListedExpiry,
  type?: OptionType,
): Int32Array {
  let rows = new Int32Array(term.length);
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  if (expiry) {
    const [expected, listed] = [formatExpiry(expiry), terms.map((entry) => formatExpiry(entry.expiry))];
    rows = rows.filter((row) => listed[term[row]] === expected);
    if (rows.length === 0)
      throw new FileError(
        { file },
        `it has no expiry of ${expected}, but of ${[...new Set(listed)].slice(0, 10).join(', ')}`,
      );
  }
  if (type) {
    const expectedSign = type === 'call' ? 1 : -1;
    for (const row of rows) sign[row] ||= expectedSign;
    rows = rows.filter((row) => sign[row] === expectedSign);
    if (rows.length === 0) throw new FileError({ file }, `it has no ${type}s`);
  }
  return rows;
}
