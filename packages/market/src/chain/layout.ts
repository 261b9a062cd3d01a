// Assigns a table's columns to fields.
import { optional, requireFields, requireString, type Schema } from '@surr/kernel';
import type { TableSample } from '../records/header.ts';
import { listNameReadings, MATCH_KINDS } from './column-names.ts';
import {
  areCellsOfField,
  type ColumnMap,
  DEFAULT_NAMES,
  FIELDS,
  type Field,
  type FieldName,
  getSideField,
  LEG_FIELDS,
  type LegField,
  parseFieldNames,
} from './fields.ts';
import { detectVendor, type Vendor } from './vendors.ts';

/** Column indices. */
export type Columns = Partial<Record<Field, number>>;
/** The kind of column that the quotes are read from. */
export type Basis = 'spread' | 'price' | 'vol';
/** A chain is read from the first available of `QUOTE_SOURCES`, and a panel from its vols. */
export type Purpose = 'chain' | 'panel';

/** One of the options in a row. */
export interface Leg {
  /** 1 for calls, -1 for puts, and 0 if the names of the columns do not give the type. */
  readonly sign: number;
  readonly columns: Columns;
  /** The other columns that could hold each field. */
  readonly alternatives: Partial<Record<Field, number[]>>;
}

export interface Layout {
  readonly vendor: Vendor;
  readonly basis: Basis;
  readonly legs: readonly Leg[];
  /** The columns without which it is no table of quotes. */
  readonly missing: readonly string[];
}

export interface LayoutOptions {
  readonly purpose: Purpose;
  /** Overrides the vendor's column names, which override the default names. */
  readonly columns: ColumnMap;
  /** For side-by-side columns with the same names. */
  readonly arePutsFirst?: boolean;
}

/** The required and optional fields of each kind of quote, in order of precedence. */
const QUOTE_SOURCES: readonly { basis: Basis; required: LegField[]; extra?: LegField[] }[] = [
  { basis: 'spread', required: ['bid', 'ask'] },
  { basis: 'price', required: ['price'] },
  { basis: 'vol', required: ['vol'], extra: ['bidVol', 'askVol', 'delta', 'markPrice'] },
  { basis: 'vol', required: ['bidVol', 'askVol'], extra: ['delta'] },
  { basis: 'price', required: ['last'], extra: ['volume'] },
];
/** Each field is unused if the table has one of the others, unless the caller mapped only that field. */
const SUPERSEDING_FIELDS: readonly [Field, ...Field[]][] = [
  ['years', 'days'],
  ['quoteTime', 'date'],
  ['lastTrade', 'date'],
  ['moneyness', 'strike', 'symbol'],
  ['spotBid', 'spot'],
  ['spotAsk', 'spot'],
];
const MAX_SAMPLE_ROW_COUNT = 200;

export function requireColumnMap(): Schema {
  const fields = [...FIELDS, ...[1, -1].flatMap((sign) => LEG_FIELDS.map((field) => getSideField(sign, field)))];
  return requireFields(Object.fromEntries(fields.map((field) => [field, optional(requireString())])));
}

export function findLayout({ names, rows }: TableSample, options: LayoutOptions): Layout {
  const sample = { names, rows: rows.slice(0, MAX_SAMPLE_ROW_COUNT) };
  const listKeys = (name: string): string[] => listNameReadings(name).map(({ key }) => key);
  const markers =
    names.some((name) => /^ce[ ._]/i.test(name)) || sample.rows.some((cells) => cells.includes('CE')) ? ['=ce'] : [];
  const layout = findVendorLayout(sample, options, detectVendor([...names.flatMap(listKeys), ...markers]));
  // A file with quotes from two times of day has a vendor for each.
  const { bid = -1, ask = -1, vol = -1 } = layout.legs[0].columns;
  const vendor = detectVendor([bid, ask, vol].flatMap((column) => listKeys(names[column] ?? '')));
  return vendor && vendor !== layout.vendor ? findVendorLayout(sample, options, vendor) : layout;
}

function findVendorLayout(sample: TableSample, options: LayoutOptions, vendor: Vendor = { signatures: [] }): Layout {
  const { columns: mapped, purpose } = options;
  const assignLeg = createLegAssigner(sample, options, vendor);
  const [calls, puts, plain] = [1, -1, 0].map(assignLeg);
  const isMapped = (field: LegField): boolean => field in mapped || getSideField(1, field) in mapped;
  const selected = QUOTE_SOURCES.filter(({ required }) => purpose === 'chain' || required[0] === 'vol')
    .toSorted((a, b) => Number(b.required.some(isMapped)) - Number(a.required.some(isMapped)))
    .flatMap((source) => [[calls, puts], [plain], [calls], [puts]].map((legs) => ({ ...source, legs })))
    .find(({ required, legs }) => legs.every(({ columns }) => required.every((field) => field in columns)));
  const { basis = 'spread', required = [], extra = [], legs = [plain] } = selected ?? {};
  const retained: Field[] = ['symbol', ...required, ...extra];
  for (const { columns } of legs) {
    for (const field of LEG_FIELDS) if (!retained.includes(field)) delete columns[field];
    if (basis !== 'vol') delete columns.moneyness;
    if (legs.length > 1) delete columns.type;
    removeRedundantColumns(columns, mapped);
  }

  const hasField = (...fields: Field[]): boolean => fields.some((field) => field in legs[0].columns);
  const missing = [
    ...Object.values(mapped).filter((name) => name !== '' && findMappedColumns(sample.names, name).length === 0),
    ...(hasField('symbol', 'strike', 'moneyness') ? [] : ['strike']),
    ...(selected ? [] : [purpose === 'chain' ? 'bid and ask (or price, or vol)' : 'vol']),
  ];
  // Titles or an option may give the expiry, so it is listed only with another missing column.
  if (missing.length > 0 && !hasField('symbol', 'expiry', 'years', 'days')) missing.unshift('expiry');
  return { vendor, basis, legs, missing };
}

function findMappedColumns(names: readonly string[], mappedName: string): number[] {
  const [{ key }] = listNameReadings(mappedName);
  // `Bid.1` selects one column, and `Bid` all that repeat the name.
  if (/\.\d$|_[xy]$/.test(mappedName) && names.includes(mappedName)) return [names.indexOf(mappedName)];
  const listColumns = (readingCount: number): number[] =>
    [...names.keys()].filter((column) =>
      listNameReadings(names[column])
        .slice(0, readingCount)
        .some((reading) => reading.key === key),
    );
  return listColumns(1).length > 0 ? listColumns(1) : listColumns(Infinity);
}

/** Returns a function that assigns columns to the calls (1), to the puts (-1) or to a row's only option (0). */
function createLegAssigner(
  { names, rows }: TableSample,
  options: LayoutOptions,
  vendor: Vendor,
): (sign: number) => Leg {
  const { columns: mapped, arePutsFirst = false } = options;
  const mappedColumns = Object.values(mapped).flatMap((name) => (name ? findMappedColumns(names, name) : []));
  const readings = names.flatMap((name, column) => listNameReadings(name).map((reading) => ({ ...reading, column })));
  const readingsByKey = Map.groupBy(readings, ({ key }) => key);
  const vendorNames = Object.entries(vendor.columns ?? {}).flatMap(([field, keys]) =>
    parseFieldNames(field as Field, keys),
  );
  const presentNames = Map.groupBy(
    [...vendorNames, ...DEFAULT_NAMES.filter(({ key }) => !vendor.ignoredKeys?.includes(key))].filter(({ key }) =>
      readingsByKey.has(key),
    ),
    ({ field }) => field,
  );
  const fitsByName = new Map<string, boolean>();
  const isFitting = ({ field, key, isAmbiguous }: FieldName, column: number): boolean =>
    !isAmbiguous ||
    rows.length === 0 ||
    fitsByName.getOrInsertComputed(`${field} ${key} ${column}`, () =>
      areCellsOfField(
        field,
        key,
        rows.map((cells) => cells[column] ?? ''),
      ),
    );

  /** The columns of `field` in order of precedence, with those of one name in one group. */
  function listCandidates(field: Field, sign: number, assigned: Set<number>): number[][] {
    const isLegField = (LEG_FIELDS as Field[]).includes(field);
    // Calls and puts side by side repeat their names.
    const selectSide = (columns: number[]): number[] => {
      if (sign !== 0 && columns.length === 2) return [columns[Number(sign > 0 === arePutsFirst)]];
      return sign !== 0 && isLegField ? [] : columns;
    };
    const sideName = sign === 0 ? undefined : mapped[getSideField(sign, field)];
    if (sideName !== undefined || mapped[field] !== undefined) {
      const name = sideName ?? (mapped[field] as string);
      const columns = name === '' ? [] : findMappedColumns(names, name);
      return [sideName !== undefined && columns.length === 1 ? columns : selectSide(columns)];
    }
    if (vendor.columns?.[field] === '') return [];
    const byMatch = MATCH_KINDS.map((match) =>
      (presentNames.get(field) ?? []).flatMap((name) => {
        const { key } = name;
        const listColumns = (readingSign: number): number[] =>
          (readingsByKey.get(key) ?? [])
            .filter((reading) => reading.sign === readingSign && reading.match === match)
            .map(({ column }) => column)
            .filter((column) => !mappedColumns.includes(column) && !assigned.has(column) && isFitting(name, column));
        // A bare `side` is the type, and never a price.
        const shared = key === 'side' && isLegField ? [] : listColumns(0);
        const groups = [
          match === 'nested' && sign !== 0 && isLegField ? [] : selectSide(shared),
          sign === 0 ? [] : listColumns(sign),
        ];
        return isLegField ? groups.reverse() : groups;
      }),
    );
    return byMatch.find((groups) => groups.some((columns) => columns.length > 0)) ?? [];
  }

  const fields = FIELDS.filter((field) => presentNames.has(field) || Object.keys(mapped).length > 0);
  return (sign) => {
    const leg = { sign, columns: {} as Columns, alternatives: {} as Leg['alternatives'] };
    const assigned = new Set<number>();
    for (const field of fields) {
      const [column, ...others] = listCandidates(field, sign, assigned).flat();
      if (column === undefined) continue;
      leg.columns[field] = column;
      leg.alternatives[field] = others;
      // One column may be a time of day beside a date, or else the whole time.
      if (field !== 'quoteTime') assigned.add(column);
    }
    return leg;
  };
}

function removeRedundantColumns(columns: Columns, mapped: ColumnMap): void {
  const removeIfRedundant = ([field, ...others]: readonly Field[]): void => {
    if (others.some((other) => other in columns && (other in mapped || !(field in mapped)))) delete columns[field];
  };
  if ('years' in mapped || 'days' in mapped) removeIfRedundant(['expiry', 'years', 'days']);
  SUPERSEDING_FIELDS.forEach(removeIfRedundant);
  removeIfRedundant(['days', 'years']);
  // Beside an expiry date, a time to expiry is needed only if nothing gives the date of the quotes.
  if ('expiry' in columns || 'symbol' in columns)
    for (const field of ['years', 'days'] as const)
      removeIfRedundant([field, 'date', 'quoteTime', 'lastTrade', 'creationTime']);
  if ('date' in mapped) removeIfRedundant(['creationTime', 'date']);
  if (!('date' in columns)) delete columns.time;
}
