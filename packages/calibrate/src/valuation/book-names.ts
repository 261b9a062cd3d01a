// Matches the names in a book's rows to a fit's underlying.
import { createInputError, formatValue } from '@surr/kernel';
import { createInstrumentParser, type Instrument, type InstrumentParser, UNNAMED } from '@surr/market';
import type { Listings } from './calendar.ts';
import { getElement, getErrorIndex } from './columns.ts';

const VIX_TICKER = 'VIX';
const NAME_FIELDS = ['root', 'symbol', 'underlying'] as const;
type NameField = (typeof NAME_FIELDS)[number];
export type BookNames = { readonly [Field in NameField]?: string | readonly string[] };

/** What the names of one row state. */
export interface RowNames {
  /** Empty if they select no series. */
  seriesRoot: string;
  /** The name that states the most: a symbol rather than a ticker. Undefined if all are blank. */
  instrument: Instrument | undefined;
  field: NameField;
  /** Whether they name VIX, under a fit to its index. */
  isVix: boolean;
}

/** The ticker and the roots that the chain lists. Empty if it names no underlying. */
export function listRoots({ underlying, curve }: Listings): string[] {
  const roots = new Set([underlying, ...curve.flatMap(({ root }) => root.split('+'))]);
  return [...roots].filter((root) => root && root !== UNNAMED);
}

/** Whether the fit may be of the index that VIX is computed from. XSP is a tenth of it, with the same vols. */
export function isVixIndex(listings: Listings): boolean {
  const { ticker } = getInstrumentParser(listings)(listings.underlying);
  return ticker === 'SPX' || ticker === 'XSP' || listRoots(listings).length === 0;
}

/** A parser's cache serves every batch of a book. */
let parsers: WeakMap<Listings, InstrumentParser> | undefined;

function getInstrumentParser(listings: Listings): InstrumentParser {
  parsers ??= new WeakMap();
  return parsers.getOrInsertComputed(listings, ({ valuation }) =>
    createInstrumentParser(valuation.basis === 'nominal' ? undefined : Number(valuation.instant.slice(0, 4))),
  );
}

/** Creates a function from a row to its names. Each call overwrites the result of the last. */
export function createNameResolver(
  listings: Listings,
  book: BookNames,
  acceptsVix = false,
): (row: number, isFuture: boolean) => RowNames {
  const listedRoots = listRoots(listings);
  const parseInstrument = getInstrumentParser(listings);
  const fitTicker = parseInstrument(listings.underlying).ticker;
  const fields = NAME_FIELDS.filter((field) => book[field] !== undefined);
  const columns = fields.map((field) => book[field] as string | readonly string[]);
  const names: RowNames = { seriesRoot: '', instrument: undefined, field: 'symbol', isVix: false };

  return (row, isFuture) => {
    names.seriesRoot = '';
    names.instrument = undefined;
    names.isVix = false;
    for (let i = 0; i < fields.length; i++) {
      const [field, text] = [fields[i], getElement(columns[i], row)];
      const instrument = parseInstrument(text, isFuture || names.instrument?.type === 'future');
      const { root, ticker } = instrument;
      if (!root) continue;
      const isVix = acceptsVix && ticker === VIX_TICKER;
      if (names.instrument && isVix !== names.isVix) {
        const reason = `must agree with the row's ${names.field}, which is of ${names.instrument.ticker}, got ${formatValue(text)}`;
        throw createInputError(RangeError, field, reason, row);
      }
      names.isVix = isVix;
      if (!isVix && ticker !== fitTicker && listedRoots.length > 0 && !listedRoots.includes(root)) {
        const reason = `must be of the fit's underlying (${listedRoots.join(', ')}), got ${formatValue(text)}`;
        const error = createInputError(RangeError, field, reason, getErrorIndex(columns[i], row));
        throw Object.assign(error, { code: 'otherUnderlying' });
      }
      if (!names.instrument?.date && (instrument.type || !names.instrument)) {
        names.instrument = instrument;
        names.field = field;
      }
      // Any root of VIX selects its calendar.
      if (isVix && names.seriesRoot !== 'VIXW') names.seriesRoot = root === 'VIXW' ? root : VIX_TICKER;
      if (isVix || !isSeriesName(instrument, field, listedRoots, fitTicker)) continue;
      if (names.seriesRoot && names.seriesRoot !== root) {
        const reason = `must agree with the row's root, ${names.seriesRoot}, got ${formatValue(text)}`;
        throw createInputError(RangeError, field, reason, row);
      }
      names.seriesRoot = root;
    }
    return names;
  };
}

/** As a `root` or in an OCC symbol, SPX is the monthly series. Elsewhere it is the index, and selects none. */
function isSeriesName(instrument: Instrument, field: NameField, listedRoots: string[], fitTicker: string): boolean {
  const { root, ticker, type, isSeriesRoot } = instrument;
  if (type === 'future' || type === 'stock') return false;
  if (listedRoots.length === 0) return root !== ticker;
  return isSeriesRoot || field === 'root' || root !== fitTicker;
}
