import { composeMessage, type FieldSchemas, type Message, optional, requireChoice } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import type { Records } from '../records/read-records.ts';
import { describeReadOptions, type ReadOptions } from '../records/table.ts';
import { type DateOptions, describeDateOptions, parseDates } from '../time/dates.ts';
import type { Stamp } from '../time/stamps.ts';
import type { Entry, EntryField } from './entry-interner.ts';
import type { ColumnMap } from './fields.ts';
import { type Basis, type Purpose, requireColumnMap } from './layout.ts';
import type { QuoteColumns } from './quote-columns.ts';
import { listTimeCells, type QuoteTimes, readQuoteTimes, type StampLookup } from './quote-times.ts';
import { type Scan, scanQuotes } from './scan.ts';
import { isExpiryDate, readTerms, type Term, type TermOptions } from './terms.ts';
import { inferVolUnit, normalizeUnits } from './units.ts';
import type { Vendor, VolUnit } from './vendors.ts';

export interface QuoteFileOptions extends ReadOptions, DateOptions {
  /**
   * Custom column names, such as `{ strike: 'K', vol: 'Sigma' }`. An empty name ignores the field. By default the
   * columns are recognised by their headers.
   */
  readonly columns?: ColumnMap;
  /** The unit of the file's vols. By default it is inferred, and an ambiguous file is refused. */
  readonly volUnit?: VolUnit;
}

export function describeQuoteFileOptions(): FieldSchemas<QuoteFileOptions> {
  return {
    ...describeReadOptions(),
    ...describeDateOptions(),
    columns: optional(requireColumnMap()),
    volUnit: optional(requireChoice(['decimal', 'percent'])),
  };
}

/** The parsed contents of a file, in normalized units, with no quote filtered out. */
export interface QuoteFile extends QuoteTimes {
  readonly name: string;
  readonly scan: Scan;
  readonly vendor: Vendor;
  readonly basis: Basis;
  readonly columns: QuoteColumns;
  readonly terms: readonly Term[];
  /** Whether its expiries are written as pandas writes dates in JSON. */
  readonly hasUnixMidnightExpiries: boolean;
  /** The errors that an option resolves. If there are any, the contents are provisional, and serve to find the others. */
  readonly ambiguities: FileError[];
}

export async function readQuoteFile(
  source: Records,
  purpose: Purpose,
  options: QuoteFileOptions & Omit<TermOptions, 'ambiguities'> & { readonly type?: string },
): Promise<QuoteFile> {
  const mapped = Object.entries(options.columns ?? {}).filter(([, name]) => name !== undefined);
  const scan = await scanQuotes(source, { ...options, purpose, columns: Object.fromEntries(mapped) });
  const { vendor, basis } = scan.layout;
  const ambiguities: FileError[] = [];
  normalizeUnits(scan, options.volUnit ?? inferVolUnit(scan, ambiguities));
  const getStamp = parseDateCells(scan, options, ambiguities);
  const terms = readTerms(scan, getStamp, { ...options, ambiguities });
  return {
    ...{ name: scan.table.file, scan, vendor, basis, columns: scan.columns, terms, ambiguities },
    hasUnixMidnightExpiries: scan.terms
      .map((entry) => getStamp(entry, 'expiry'))
      .every((stamp) => stamp?.isUnixTime && stamp.minutes === 0),
    ...readQuoteTimes(scan, getStamp, terms),
  };
}

/** Throws one error that lists the file's ambiguities and the `missing` inputs, if there are any. */
export function checkIsComplete(
  { name: file, ambiguities }: QuoteFile,
  missing: readonly (Message | false | undefined)[],
): void {
  const errors = [...ambiguities, ...missing.flatMap((problem) => (problem ? new FileError({ file }, problem) : []))];
  if (errors.length === 0) return;
  if (errors.length === 1) throw errors[0];
  const list = errors
    .map((error, i) => composeMessage`(${i + 1}) ${error.describeWithinFile()}`)
    .reduce((a, b) => composeMessage`${a}. ${b}`);
  throw new FileError({ file }, composeMessage`it needs more input: ${list}`);
}

function parseDateCells(scan: Scan, { dateOrder }: DateOptions, ambiguities: FileError[]): StampLookup {
  const sources: { entry: Entry; field: EntryField }[] = [
    ...scan.terms.filter((entry) => isExpiryDate(entry, scan)).map((entry) => ({ entry, field: 'expiry' as const })),
    ...scan.terms.filter(({ texts }) => texts.titleExpiry).map((entry) => ({ entry, field: 'titleExpiry' as const })),
    ...listTimeCells(scan),
  ];
  const cells = sources.map(({ entry, field }) => ({
    text: entry.texts[field] ?? '',
    location: entry.getLocation(field),
    knownDay: entry.symbol?.expiry,
  }));
  const stamps = parseDates(cells, { dateOrder, defaultOrder: scan.layout.vendor.dateOrder, ambiguities });
  const byField = new Map<EntryField, Map<Entry, Stamp>>();
  for (const [i, { entry, field }] of sources.entries())
    byField.getOrInsertComputed(field, () => new Map()).set(entry, stamps[i]);
  return (entry, field) => byField.get(field)?.get(entry);
}
