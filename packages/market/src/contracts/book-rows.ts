// Separates a book's positions from its other rows, and determines the type of each.
import { adviseOption, composeMessage } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import type { Instrument, InstrumentType } from '../instruments/instrument.ts';
import type { InstrumentParser } from '../instruments/parse-instrument.ts';
import { memoize } from '../memoize.ts';
import { isNullCell } from '../records/cells.ts';
import { createCellError, formatRow, type RowBatch } from '../records/table.ts';
import { findPrimaryName, type InstrumentNames, mergeNames, type NameColumn, parseNameColumns } from './book-names.ts';
import { type ColumnField, OPTION_DESCRIPTION } from './column-names.ts';
import { isNumeric, isTotalLabel } from './fields.ts';
import { EXPIRY_FIELDS, type Layout, listSampleCells } from './layout.ts';
import { createConflictError, selectRows } from './read-columns.ts';
import { isTicker, matchRowType, type RowType } from './row-types.ts';

/** A row of the file that is not in the book. */
export interface SkippedRow {
  /** Counted from 1 at the top of the file. */
  readonly row: number;
  /** `text` has no quantity, as a heading does. `lot` is a tax lot of another row. `otherTable` is a trade, say. */
  readonly reason: 'cash' | 'total' | 'text' | 'lot' | 'otherUnderlying' | 'otherTable';
  /** Its ticker, its first cell or its table's title. */
  readonly label: string;
}

export interface RowFilter {
  /**
   * Skips the rows of any other underlying. A future on it, as ES is on SPX, is kept. A list, such as `['SPX', 'VIX']`,
   * keeps the rows of each. By default no row is skipped.
   */
  readonly underlying?: string | readonly string[];
  /** Called for each row that is skipped. */
  readonly onSkippedRow?: (row: SkippedRow) => void;
}

/** The positions of a batch. */
export interface PositionRows {
  readonly batch: RowBatch;
  readonly types: readonly InstrumentType[];
  /** The most specific name of each row. */
  readonly instruments: readonly (Instrument | undefined)[];
  readonly names: InstrumentNames;
}

/** Fidelity marks its money market funds with asterisks. */
const CASH_NAME =
  /\b(cash|money market|sweep|pending activity)\b|\*\*$|^([A-Z]{3}XX|USD|EUR|GBP|CHF|JPY|CAD|USD[CT])$/i;
const TOTAL_LABEL = /\b(sub-?)?totals?\b|^\s*(sum|net)\b/i;
const MAX_LABEL_LENGTH = 30;
const EMPTY_CELL = /^\s*-*\s*$/;
/** Text such as `Mar 450 put`, which shows that a row with only a ticker is not the stock. */
const OPTION_TEXT = /\d ?(call|put)\b|\b(call|put) \$?\d|\d ?[CP]$/i;
/** A more specific type wins: an option's asset class may be `Equity`. */
const SPECIFICITY: Readonly<Record<RowType, number>> = {
  '': 0,
  stock: 1,
  cash: 2,
  option: 3,
  future: 4,
  call: 4,
  put: 4,
};

function mentionsOption(text: string): boolean {
  return OPTION_TEXT.test(text.trim()) || OPTION_DESCRIPTION.test(text);
}

function listColumns({ columns }: Layout, ...fields: ColumnField[]): number[] {
  return fields.flatMap((field) => columns[field] ?? []);
}

export function createRowClassifier(
  firstBatch: RowBatch,
  layout: Layout,
  parseInstrument: InstrumentParser,
  { underlying, onSkippedRow }: RowFilter,
): (batch: RowBatch) => PositionRows {
  const typeColumns = listColumns(layout, 'type', 'assetClass');
  const [strikeColumns, expiryColumns] = [listColumns(layout, 'strike'), listColumns(layout, ...EXPIRY_FIELDS)];
  const [quantityColumn] = listColumns(layout, 'quantity');
  // A report of lots alone has no rows that add them up.
  const lotColumn = listColumns(layout, 'detail').find((column) =>
    listSampleCells(firstBatch, column).some((text) => /^summary$/i.test(text)),
  );
  const getRowType = memoize(matchRowType);
  const expected = underlying === undefined ? undefined : [underlying].flat().map((name) => parseInstrument(name));

  /** Undefined if a cell is not a type. */
  function readStatedType(batch: RowBatch, index: number): RowType | undefined {
    let [type, typeColumn]: [RowType, number] = ['', 0];
    for (const column of typeColumns) {
      const other = getRowType(batch.rows[index][column]);
      if (other === undefined) return undefined;
      if (other !== type && SPECIFICITY[other] === SPECIFICITY[type]) {
        throw createConflictError('type', batch, index, [typeColumn, column]);
      }
      if (SPECIFICITY[other] > SPECIFICITY[type]) [type, typeColumn] = [other, column];
    }
    return type;
  }

  /** For a row that is not a call or a put, by its type or its symbol. */
  function findNonPositionReason(cells: readonly string[], type: RowType | undefined, nameColumns: NameColumn[]) {
    const names = nameColumns.map(({ column }) => cells[column].trim()).filter((text) => !isNullCell(text));
    const tickers = names.filter(isTicker);
    // The description or the notes of a position may say "total" or "cash" too.
    const isIdentified = tickers.length > 0 || type === 'stock' || type === 'future';
    const labels = isIdentified
      ? [...(tickers.length > 0 ? tickers : names), ...typeColumns.map((column) => cells[column])]
      : cells;
    const hasStrike = strikeColumns.some((column) => isNumeric(cells[column]) && /[1-9]/.test(cells[column]));
    // A spreadsheet's total may add up the strikes too.
    if (hasStrike) return labels.some(isTotalLabel) ? 'total' : undefined;
    if (type === 'cash' || labels.some((text) => CASH_NAME.test(text.trim()))) return 'cash';
    if (labels.some((text) => TOTAL_LABEL.test(text) && text !== 'NET')) return 'total';
    const hasExpiry = expiryColumns.some((column) => /\d/.test(cells[column]));
    const isHeading =
      quantityColumn === undefined ? !type && tickers.length === 0 : EMPTY_CELL.test(cells[quantityColumn]);
    return isHeading && !hasExpiry ? 'text' : undefined;
  }

  /** A name that is not understood counts by its first word, so that it is refused and not skipped. */
  function isOtherUnderlying(nameColumns: readonly NameColumn[], index: number): boolean {
    if (!expected) return false;
    const named = nameColumns.map(({ instruments }) => instruments[index]).filter(({ root }) => root !== '');
    const isOf = ({ root, ticker, type }: Instrument, other: Instrument): boolean =>
      ticker === other.ticker ||
      root === other.root ||
      (!type &&
        parseInstrument(
          root
            .normalize('NFKC')
            .split(/[ _]|\d{6}/)[0]
            .replace(/^\W+|\W+$/g, ''),
        ).ticker === other.ticker);
    return named.length > 0 && !named.some((instrument) => expected.some((other) => isOf(instrument, other)));
  }

  function resolveType(batch: RowBatch, index: number, stated: RowType | undefined, name?: NameColumn): InstrumentType {
    const [cells, instrument] = [batch.rows[index], name?.instruments[index]];
    const advice =
      expected || !instrument?.root
        ? ''
        : composeMessage`; to skip other underlyings, give ${adviseOption('underlying')}`;
    if (stated === undefined || stated === 'cash') {
      const column = typeColumns.find((candidate) => getRowType(cells[candidate]) === stated) as number;
      throw createCellError(batch, index, column, composeMessage`must be call, put, stock or future${advice}`);
    }
    if (stated === 'future') return stated;
    if (instrument?.type) return instrument.type;
    const hasTerms = [...strikeColumns, ...expiryColumns].some((column) => /[1-9]/.test(cells[column]));
    const isOption = stated === 'option' || hasTerms || cells.some(mentionsOption);
    if (!isOption && (stated === 'stock' || isTicker(instrument?.root ?? ''))) return 'stock';
    if (stated === 'stock' && !hasTerms) return stated;
    const [typeColumn] = listColumns(layout, 'type');
    if (typeColumn !== undefined && (isOption || !instrument?.root)) {
      throw createCellError(batch, index, typeColumn, 'must be call or put in a row that has a strike or an expiry');
    }
    const problem = 'is not the symbol of an option or a future, like SPXW240315P04500000 or ESH24';
    if (name)
      throw createCellError(
        batch,
        index,
        name.column,
        composeMessage`${problem}, and no column holds the type${advice}`,
      );
    const location = { file: batch.table.file, row: batch.rowNumbers[index] };
    throw new FileError(location, `no column says whether ${formatRow(cells)} is a call or a put`);
  }

  return (batch) => {
    const { rows, rowNumbers } = batch;
    const statedTypes = rows.map((_, index) => readStatedType(batch, index));
    const nameColumns = parseNameColumns(batch, layout, parseInstrument, (index) => statedTypes[index] === 'future');
    const indices: number[] = [];
    const types: InstrumentType[] = [];
    const instruments: (Instrument | undefined)[] = [];
    for (let index = 0; index < rows.length; index++) {
      const [cells, stated] = [rows[index], statedTypes[index]];
      const name = findPrimaryName(nameColumns, index);
      const instrument = name?.instruments[index];
      const isOption = stated === 'call' || stated === 'put';
      let reason: SkippedRow['reason'] | undefined;
      if (lotColumn !== undefined && /^lot$/i.test(cells[lotColumn].trim())) reason = 'lot';
      else if (!isOption && !instrument?.type) reason = findNonPositionReason(cells, stated, nameColumns);
      if (!reason && isOtherUnderlying(nameColumns, index)) reason = 'otherUnderlying';
      if (reason) {
        const label =
          (['lot', 'otherUnderlying'].includes(reason) && instrument?.ticker) ||
          cells.find((text) => !isNullCell(text)) ||
          '';
        onSkippedRow?.({ row: rowNumbers[index], reason, label: label.trim().slice(0, MAX_LABEL_LENGTH) });
        continue;
      }
      indices.push(index);
      types.push(isOption ? stated : resolveType(batch, index, stated, name));
      instruments.push(instrument);
    }
    const names = mergeNames(batch, nameColumns, indices);
    return { batch: indices.length === rows.length ? batch : selectRows(batch, indices), types, instruments, names };
  };
}
