// Finds the tables of quotes in a file, each with its layout and titles.
import { adviseOption, composeMessage } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import type { CellBatch } from '../records/cells.ts';
import { type TableKind, type TableSample, toColumnKey } from '../records/header.ts';
import { type Records, readRecords } from '../records/read-records.ts';
import type { ReadOptions } from '../records/table.ts';
import type { Cell, Projection } from '../tables/sheet.ts';
import { isKnownName, listNameReadings } from './column-names.ts';
import { checkColumnsAgree } from './conflicts.ts';
import { type Field, parseOptionName, parseSign } from './fields.ts';
import { findLayout, type Layout, type LayoutOptions } from './layout.ts';
import { findMatrix, mayHavePrices, unpivotMatrix } from './matrix.ts';
import { PLAIN_FIELDS, RATIO_FIELDS } from './quote-columns.ts';
import { isAnnotation, readTitles, type Titles } from './titles.ts';
import { OPTIONAL_TRAILING_COLUMNS } from './vendors.ts';

export interface SectionOptions extends ReadOptions, LayoutOptions {
  /** The caller's `type` and `volUnit` tell what an unlabelled matrix holds. */
  readonly type?: string;
  readonly volUnit?: string;
}

/** The rows under one header or title. */
export interface Section {
  /** Its first batch, which is empty for a footer. */
  readonly sample: CellBatch;
  readonly layout: Layout;
  readonly titles: Titles;
  readonly isMatrix: boolean;
}

const MAX_ROW_COUNT = 20_000_000;
const QUOTE_FIELDS = ['strike', 'moneyness', ...PLAIN_FIELDS, ...RATIO_FIELDS] as const;

export async function* readSections(source: Records, options: SectionOptions): AsyncGenerator<[CellBatch, Section]> {
  let section: Section | undefined;
  let current: CellBatch['table'] | undefined;
  let convertBatch = (batch: CellBatch): CellBatch => batch;
  let decimalMark: string | undefined;
  const getProjection = (): Projection | undefined => {
    if (!section || section.isMatrix || !decimalMark) return undefined;
    const { legs } = section.layout;
    const textColumns = legs.flatMap(({ columns }) => Object.values(columns));
    return {
      width: section.sample.table.keys.length,
      textColumns,
      numberColumns: listColumns(legs, QUOTE_FIELDS),
      decimalMark,
    };
  };
  for await (const batch of readRecords(source, { ...createQuoteTableKind(options), getProjection }, options)) {
    const { table } = batch;
    decimalMark = table.decimalMark;
    if (section && table.titles === current?.titles) {
      yield [convertBatch(batch), section];
      continue;
    }
    const titles = readTitles(table, table.sheet === current?.sheet ? section?.titles : undefined);
    if (section && table.names === current?.names) section = { ...section, titles, sample: convertBatch(batch) };
    else {
      const converter = createMatrixConverter(batch, options);
      convertBatch = converter ?? ((unchanged) => unchanged);
      const sample = convertBatch(batch);
      section = { sample, titles, layout: resolveLayout(sample, titles, options), isMatrix: converter !== undefined };
    }
    current = table;
    yield [section.sample, section];
  }
}

function listColumns(legs: Layout['legs'], fields: readonly Field[]): number[] {
  return legs.flatMap(({ columns }) => fields.flatMap((field) => columns[field] ?? []));
}

function createQuoteTableKind(options: LayoutOptions): TableKind {
  const mappedKeys = Object.values(options.columns).map(toColumnKey);
  const emptyLayout = findLayout({ names: [], rows: [] }, options);
  let probe = { names: [] as readonly string[], column: 0 };
  return {
    description: options.purpose === 'chain' ? 'an option chain' : 'a panel of implied vols',
    advice: composeMessage`; name yours with ${adviseOption('columns')}`,
    maxRowCount: MAX_ROW_COUNT,
    optionalTrailingColumns: OPTIONAL_TRAILING_COLUMNS,
    hasSubheaders: true,
    // A sheet with calls and puts side by side supersedes the sheets that it was merged from.
    rankTable: (sample) => findLayout(sample, options).legs.length,
    findMissingColumns: (names, sample = { names, rows: [] }) => {
      // Most rows that are tried have no known name.
      const { missing } =
        mappedKeys.length > 0 || sample.names.some(isKnownName) ? findLayout(sample, options) : emptyLayout;
      return missing.length > 0 && findMatrix(sample) ? [] : [...missing];
    },
    findNumericColumns: (names, sample = { names, rows: [] }) => {
      const { missing, legs } = findLayout(sample, options);
      if (missing.length > 0) return [...names.keys()];
      return listColumns(legs, [...QUOTE_FIELDS, 'expiry', 'years', 'days']);
    },
    // A label of a matrix has a digit.
    isUsedColumn: (name) =>
      isKnownName(name) || mappedKeys.includes(toColumnKey(name)) || /^\d|^inf|atm|index/i.test(name),
    isAnnotation: (cells, context) => {
      const { names } = context.table;
      if (names !== probe.names) {
        const { strike, moneyness, bid, price } = findLayout({ names, rows: [] }, options).legs[0].columns;
        probe = { names, column: strike ?? moneyness ?? bid ?? price ?? names.length - 1 };
      }
      return isAnnotation(cells, context, probe.column);
    },
  };
}

function createMatrixConverter(
  batch: CellBatch,
  options: SectionOptions,
): ((batch: CellBatch) => CellBatch) | undefined {
  const { file, names, titles, sheet = '' } = batch.table;
  const sample: TableSample = { names, rows: batch.rows };
  const matrix = findLayout(sample, options).missing.length > 0 ? findMatrix(sample) : undefined;
  if (!matrix) return undefined;
  const label = [sheet, names[0], ...titles.flat()].join(' ').replace(/(?:strike|spot|stock|underlying).price/gi, '');
  const isVol = options.volUnit !== undefined || /vol|\biv\b/i.test(label) || batch.rows[0].join().includes('%');
  const isPrice = !isVol && (/price|premium/i.test(label) || mayHavePrices(batch, matrix));
  if (isPrice && !/price|premium/i.test(label) && options.type === undefined) {
    const [volUnit, type] = [
      adviseOption('volUnit', { choices: ['decimal', 'percent'] }),
      adviseOption('type', { choices: ['call', 'put'] }),
    ];
    throw new FileError(
      { file },
      composeMessage`its matrix may hold vols or prices; give ${volUnit} for vols, or ${type} for prices`,
    );
  }
  return unpivotMatrix(batch, matrix, isPrice ? 'price' : 'vol');
}

function resolveLayout(batch: CellBatch, titles: Titles, options: LayoutOptions): Layout {
  const { file, names } = batch.table;
  // Of side-by-side options, the first symbol or type in a row is that of the first side.
  const hasRepeatedNames = new Set(names.map((name) => listNameReadings(name)[0].key)).size < names.length;
  const getSign = (cell: Cell, column: number): number => {
    const symbol = parseOptionName(String(cell));
    return symbol ? (symbol.isCall ? 1 : -1) : /type/i.test(names[column]) ? parseSign(String(cell)) : 0;
  };
  const firstSign = hasRepeatedNames
    ? batch.rows
        .values()
        .take(20)
        .flatMap((cells) => cells.values().map(getSign))
        .find(Boolean)
    : 0;
  const arePutsFirst = titles.arePutsFirst ?? firstSign === -1;
  const layout = findLayout({ names, rows: batch.rows }, { ...options, arePutsFirst });
  if (layout.missing.length > 0) throw new FileError({ file }, `it lacks a column for ${layout.missing.join(', ')}`);
  for (const leg of layout.legs) checkColumnsAgree(batch, leg);
  return layout;
}
