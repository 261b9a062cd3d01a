// The columns of a book that identify the instrument.
import type { Instrument } from '../instruments/instrument.ts';
import type { InstrumentParser } from '../instruments/parse-instrument.ts';
import { isNullCell } from '../records/cells.ts';
import { createCellError, type RowBatch } from '../records/table.ts';
import { findBuiltInUnderlying } from '../underlyings.ts';
import { OPTION_DESCRIPTION } from './column-names.ts';
import type { Layout } from './layout.ts';
import { createConflictError } from './read-columns.ts';
import { isTicker } from './row-types.ts';

export const NAME_FIELDS = ['root', 'underlying', 'symbol'] as const;
type NameField = (typeof NAME_FIELDS)[number];

/** Each cell as written, blanks included, or the ticker of free text that is not a whole contract. */
export type InstrumentNames = { readonly [Field in NameField]?: readonly string[] };

/** A column of names, parsed. */
export interface NameColumn {
  readonly field: NameField;
  readonly column: number;
  readonly names: readonly string[];
  readonly instruments: readonly Instrument[];
}

/** A description counts as a symbol, and comes last. */
export function parseNameColumns(
  { rows }: RowBatch,
  { columns }: Layout,
  parseInstrument: InstrumentParser,
  isFuture: (index: number) => boolean,
): NameColumn[] {
  const hasOtherNames = NAME_FIELDS.some((field) => columns[field]);
  return ([...NAME_FIELDS, 'description'] as const).flatMap((field) =>
    (columns[field] ?? []).map((column) => {
      const names = new Array<string>(rows.length);
      const instruments = rows.map((cells, index) => {
        const text = cells[column].trim();
        const instrument = parseInstrument(text, isFuture(index));
        if (instrument.type) names[index] = text;
        else if (field === 'description' && hasOtherNames) names[index] = '';
        else if (OPTION_DESCRIPTION.test(text)) names[index] = text.split(' ')[0];
        // The description of a stock is the company's name.
        else if (field === 'description') names[index] = isTicker(text) ? text : '';
        else names[index] = isNullCell(text) ? '' : text;
        return names[index] === text ? instrument : parseInstrument(names[index]);
      });
      return { field: field === 'description' ? 'symbol' : field, column, names, instruments };
    }),
  );
}

/** Orders a row's names by how much they state. */
function getSpecificity({ root, type, date, isSeriesRoot }: Instrument): number {
  return root === '' ? 0 : 1 + Number(isSeriesRoot) + 2 * Number(type !== undefined) + 2 * Number(date !== undefined);
}

/** The column whose name states the most about row `index`: a symbol rather than a ticker. */
export function findPrimaryName(nameColumns: readonly NameColumn[], index: number): NameColumn | undefined {
  let primary: NameColumn | undefined = nameColumns[0];
  for (let i = 1; i < nameColumns.length; i++) {
    const candidate = nameColumns[i];
    if (getSpecificity(candidate.instruments[index]) > getSpecificity(primary.instruments[index])) primary = candidate;
  }
  return primary;
}

/** A description's date is not compared, since Interactive Brokers writes the last trading day there. */
function isCompatible(primary: Instrument, other: Instrument): boolean {
  if (other.root === '') return true;
  if (other.ticker !== primary.ticker && other.root !== primary.root) return false;
  if (other.isSeriesRoot && primary.isSeriesRoot && other.root !== primary.root) return false;
  if (other.type === undefined) return true;
  const hasOtherDate = other.isSeriesRoot && other.date !== primary.date;
  return other.type === primary.type && other.strike === primary.strike && !hasOtherDate;
}

/** One name for each field, in the rows `indices` of `batch`. The columns of one field must agree. */
export function mergeNames(
  batch: RowBatch,
  nameColumns: readonly NameColumn[],
  indices: readonly number[],
): InstrumentNames {
  const entries = [...Map.groupBy(nameColumns, ({ field }) => field)].map(([field, group]) => {
    const names = indices.map((index) => {
      const primary = findPrimaryName(group, index) as NameColumn;
      for (const other of group) {
        if (other === primary || isCompatible(primary.instruments[index], other.instruments[index])) continue;
        throw createConflictError(field, batch, index, [primary.column, other.column]);
      }
      return primary.names[index];
    });
    return [field, names];
  });
  return Object.fromEntries(entries);
}

/** The root determines the settlement time, so an AM or PM cell must agree with it. */
export function checkSettlements(
  batch: RowBatch,
  layout: Layout,
  { root, symbol, underlying }: InstrumentNames,
  parseInstrument: InstrumentParser,
): void {
  for (const column of layout.columns.settlement ?? []) {
    for (const [index, cells] of batch.rows.entries()) {
      const [, morning, afternoon] = /^\s*(?:(a\.?m|open)|(p\.?m|close))\b/i.exec(cells[column]) ?? [];
      if (!morning && !afternoon) continue;
      const instrument = parseInstrument(root?.[index] || symbol?.[index] || underlying?.[index] || '');
      const name = instrument.type === 'future' ? instrument.ticker : instrument.root;
      if (name && (findBuiltInUnderlying(name)?.roots[name] ?? 'close') === (morning ? 'open' : 'close')) continue;
      const problem = 'needs a root that settles then, as SPX does in the AM and SPXW in the PM';
      throw createCellError(batch, index, column, problem);
    }
  }
}
