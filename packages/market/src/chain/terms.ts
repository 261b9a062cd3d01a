import { adviseOption, composeMessage } from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import { isNullCell } from '../records/cells.ts';
import { parseNumber } from '../records/numbers.ts';
import type { Exercise } from '../snapshot.ts';
import type { Venue } from '../symbols.ts';
import type { Day, Instant } from '../time/clock.ts';
import { MIN_SERIAL_DATE } from '../time/dates.ts';
import type { SettlesAt } from '../time/exchange.ts';
import { convertStampToInstant, type Stamp } from '../time/stamps.ts';
import { parseTenorYears } from '../time/tenors.ts';
import { findBuiltInUnderlying, hasIndexMark, normalizeTicker } from '../underlyings.ts';
import { type Entry, type EntryField, readEntryNumber } from './entry-interner.ts';
import type { StampLookup } from './quote-times.ts';
import type { Scan } from './scan.ts';

/**
 * A day as listed, which may be the Saturday after settlement; or a span from the time of the quotes. An expiry written
 * with a time and a zone also has that `instant`, which may be on another day at the exchange. In UTC it is often only
 * a placeholder, so it is the settlement time only if `isSettlement`.
 */
export type ListedExpiry =
  { readonly day: Day; readonly instant?: Instant; readonly isSettlement?: boolean } | { readonly years: number };

/** The fields common to the options of one root and expiry. */
export interface Term {
  /** Empty if the file has no ticker. */
  readonly ticker: string;
  readonly root: string;
  readonly venue?: Venue;
  /** Whether the ticker has a vendor's index prefix or suffix. */
  readonly isIndex: boolean;
  /** Undefined if neither the file nor the caller gives one. */
  readonly expiry?: ListedExpiry;
  readonly exercise?: Exercise;
  readonly settlesAt?: SettlesAt;
}

export interface TermOptions {
  readonly underlying?: string;
  readonly listedExpiry?: ListedExpiry;
  readonly asOf?: unknown;
  readonly columns?: { readonly years?: string };
  readonly ambiguities: FileError[];
}

/** A time to expiry is in years up to this limit; or up to the second if all are integers, with no unit in their name. */
const [MAX_YEARS, MAX_INTEGER_YEARS] = [50, 5];
const SETTLEMENT_BY_LETTER = { 1: 'open', T: 'open', A: 'open', 0: 'close', F: 'close', P: 'close' } as const;

/** A spreadsheet's serial number, 20240216 and a Unix time are dates. */
export function isExpiryDate({ texts: { expiry }, symbol }: Entry, { table }: Scan): boolean {
  if (expiry === undefined || (symbol && isNullCell(expiry))) return false;
  return !(parseNumber(expiry, table.decimalMark ?? '.') < MIN_SERIAL_DATE || parseTenorYears(expiry) > 0);
}

export function convertToListedExpiry({ day, minutes, zone }: Stamp): ListedExpiry {
  if (!minutes || zone === undefined) return { day };
  return { day, instant: convertStampToInstant(day, minutes, zone), isSettlement: zone !== 0 };
}

export function readTerms(scan: Scan, getStamp: StampLookup, options: TermOptions): Term[] {
  // The caller's value replaces the only one that titles give, which may be a guess.
  const isOverridden = (field: EntryField, option: unknown): boolean =>
    option !== undefined && new Set(scan.terms.map(({ texts }) => texts[field])).size === 1;
  const [hasOwnExpiry, hasOwnTicker] = [
    !isOverridden('titleExpiry', options.listedExpiry),
    !isOverridden('titleTicker', options.underlying),
  ];
  const isDated = options.asOf !== undefined || scan.sections.some(({ titles }) => titles.titleTime);
  const stamps = scan.terms.map(
    (entry) => getStamp(entry, 'expiry') ?? (hasOwnExpiry ? getStamp(entry, 'titleExpiry') : undefined),
  );
  const spanFields = scan.terms.map(({ texts, symbol }, i) => {
    // Without the date of the quotes, only years give the time to an expiry date.
    if (stamps[i] || symbol) return 'years' in texts && !isDated ? 'years' : undefined;
    return (['expiry', 'years', 'days'] as const).find((field) => field in texts);
  });
  const spans = readSpans(scan, spanFields, options);
  return scan.terms.map((entry, i) => {
    const listed = stamps[i] ? convertToListedExpiry(stamps[i]) : options.listedExpiry;
    const dated = entry.symbol ? { day: entry.symbol.expiry } : listed;
    return { ...readNames(entry, scan, hasOwnTicker), expiry: spanFields[i] ? { years: spans[i] } : dated };
  });
}

/** The years to expiry of each term that has one of `fields`. */
function readSpans(
  { terms, table }: Scan,
  fields: readonly ('expiry' | 'years' | 'days' | undefined)[],
  { columns, ambiguities }: TermOptions,
): number[] {
  const values = terms.map((entry, i) => {
    const field = fields[i];
    return field && !(parseTenorYears(entry.texts[field] ?? '') > 0)
      ? readEntryNumber(entry, field, table.decimalMark)
      : Number.NaN;
  });
  const isNamedYears = ({ getLocation }: Entry): boolean =>
    Boolean(columns?.years) || /y(?:ea)?r/i.test(getLocation('years').column ?? '');
  const areIntegers = values.every((value) => !(value % 1));
  const index = values.findIndex(
    (value, i) =>
      fields[i] !== 'days' && value > (areIntegers && !isNamedYears(terms[i]) ? MAX_INTEGER_YEARS : MAX_YEARS),
  );
  if (index >= 0) {
    const location = terms[index].getLocation(fields[index] ?? 'expiry');
    const advice = composeMessage`write a date like 2024-02-16, or give the unit with ${adviseOption('columns', { keys: ['days', 'years'] })} days=${location.column ?? ''}, or years=`;
    ambiguities.push(new FileError(location, composeMessage`${values[index]} may not be in years; ${advice}`));
  }
  return terms.map((entry, i) => {
    const field = fields[i] ?? 'expiry';
    const years = Number.isNaN(values[i])
      ? parseTenorYears(entry.texts[field] ?? '')
      : values[i] / (field === 'days' || index >= 0 ? 365 : 1);
    if (Math.abs(years) > MAX_YEARS)
      throw new FileError(entry.getLocation(field), `${entry.texts[field]} is over ${MAX_YEARS} years from the quotes`);
    return years;
  });
}

function readNames({ texts, symbol, getLocation }: Entry, { layout: { vendor } }: Scan, hasOwnTicker: boolean): Term {
  const parseChoice = <Value>(
    field: EntryField,
    byLetter: Record<string, Value>,
    problem: string,
  ): Value | undefined => {
    const text = isNullCell(texts[field]) ? undefined : texts[field];
    const value = text ? byLetter[text[0].toUpperCase()] : undefined;
    if (text && value === undefined) throw new FileError(getLocation(field), `${quoteText(text)} ${problem}`);
    return value;
  };
  const root = symbol?.root ?? normalizeTicker(texts.root ?? '');
  const rawTicker = normalizeTicker(texts.underlying ?? '');
  // A digit marks a contract that a split or a merger has adjusted.
  const name =
    (vendor.tickers?.get(rawTicker) ?? rawTicker) ||
    root.replace(/\d$/, '') ||
    normalizeTicker((hasOwnTicker && texts.titleTicker) || '');
  const ticker = (findBuiltInUnderlying(name) ?? findBuiltInUnderlying(symbol?.root ?? ''))?.ticker ?? name;
  return {
    ticker,
    root: symbol?.isTicker && root === ticker ? '' : root || (name === ticker ? '' : name),
    venue: symbol?.venue ?? vendor.venue,
    isIndex: hasIndexMark(texts.underlying ?? ''),
    exercise: parseChoice<Exercise>('exercise', { A: 'american', E: 'european' }, 'must be American or European'),
    settlesAt: parseChoice<SettlesAt>(
      'settlesAtOpen' in texts ? 'settlesAtOpen' : 'titleSettlement',
      SETTLEMENT_BY_LETTER,
      'must be 1 or 0, or AM or PM',
    ),
  };
}
