// The third stage of reading: records become columns of quotes.

import { adviseOption, composeMessage } from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import { type CellBatch, readNumberCell, readPercentCell } from '../records/cells.ts';
import type { Records } from '../records/read-records.ts';
import { createCellError, type Table } from '../records/table.ts';
import { createCachingSymbolParser } from '../symbols.ts';
import { type Entry, EntryInterner, type EntryLookup } from './entry-interner.ts';
import { type Field, parseOptionName, parseSign } from './fields.ts';
import type { Leg } from './layout.ts';
import { isOtherRow } from './other-rows.ts';
import {
  growColumns,
  type NumberField,
  PLAIN_FIELDS,
  type QuoteColumns,
  RATIO_FIELDS,
  truncateColumns,
} from './quote-columns.ts';
import { readSections, type Section, type SectionOptions } from './sections.ts';

/** A whole file in compact columns, with its text not yet interpreted. */
export interface Scan extends Pick<Section, 'layout' | 'sample' | 'isMatrix'> {
  /** Of the last batch, since the decimal mark may be detected late. */
  readonly table: Table;
  readonly sections: readonly Pick<Section, 'titles'>[];
  readonly sheets: readonly string[];
  readonly columns: QuoteColumns;
  readonly terms: readonly Entry[];
  readonly stamps: readonly Entry[];
  /** The fields with a percent sign in their name or cells. */
  readonly percentFields: ReadonlySet<Field>;
  /** The number of rows of futures, shares and totals. */
  readonly otherRowCount: number;
}

interface LegReader extends Leg {
  /** From the names of the columns, or else from a title. */
  readonly defaultSign: number;
  readonly getTermId: EntryLookup;
  readonly getStampId: EntryLookup;
}

const MAX_OPTION_COUNT = 20_000_000;
/** Unwritten pages take no physical memory, whereas each reallocation does. */
const GROWTH_FACTOR = 4;
const NUMERIC_SIGNS: Readonly<Record<string, number>> = { 1: 1, '-1': -1, true: 1, false: -1 };

export async function scanQuotes(source: Records, options: SectionOptions): Promise<Scan> {
  const scanner = new Scanner();
  for await (const [batch, section] of readSections(source, options)) scanner.addBatch(batch, section);
  return scanner.toScan();
}

class Scanner {
  readonly #terms = new EntryInterner('expiries', [
    'underlying',
    'root',
    'expiry',
    'years',
    'days',
    'exercise',
    'settlesAtOpen',
  ]);
  readonly #stamps = new EntryInterner('times', ['date', 'time', 'quoteTime', 'lastTrade', 'creationTime']);
  readonly #parseSymbol = createCachingSymbolParser(parseOptionName);
  readonly #percentFields = new Set<Field>();
  readonly #sections: Pick<Section, 'titles'>[] = [];
  /** The sheet of each combination of term, time and type. */
  readonly #sheetByKey = new Map<string, string>();
  #first!: Section;
  #table!: Table;
  #legs: LegReader[] = [];
  #numberFields: NumberField[] = [];
  #columns: QuoteColumns = {
    term: new Int32Array(),
    stamp: new Int32Array(),
    sign: new Int8Array(),
    strike: new Float64Array(),
  };
  #optionCount = 0;
  #otherRowCount = 0;

  addBatch(batch: CellBatch, section: Section): void {
    this.#table = batch.table;
    if (batch === section.sample) this.#startSection(section);
    const requiredLength = this.#optionCount + this.#legs.length * batch.rows.length;
    if (requiredLength > MAX_OPTION_COUNT)
      throw new FileError({ file: batch.table.file }, `it has more than the limit of ${MAX_OPTION_COUNT} options`);
    if (requiredLength > this.#columns.term.length)
      this.#columns = growColumns(this.#columns, Math.min(GROWTH_FACTOR * requiredLength, MAX_OPTION_COUNT));
    for (const leg of this.#legs) {
      const indices = this.#readContracts(batch, leg);
      for (const field of this.#numberFields) this.#readNumbers(batch, indices, field, leg.columns[field], section);
      if (batch.table.sheet !== undefined) this.#checkSheetsAreDisjoint(batch.table, indices.length);
      if (leg === this.#legs[0]) this.#otherRowCount += batch.rows.length - indices.length;
      this.#optionCount += indices.length;
    }
  }

  toScan(): Scan {
    if (this.#optionCount === 0) throw new FileError({ file: this.#table.file }, 'none of its rows is an option');
    return {
      ...this.#first,
      table: this.#table,
      sections: this.#sections,
      sheets: [...new Set(this.#sheetByKey.values())],
      columns: truncateColumns(this.#columns, this.#optionCount),
      terms: this.#terms.entries,
      stamps: this.#stamps.entries,
      percentFields: this.#percentFields,
      otherRowCount: this.#otherRowCount,
    };
  }

  #startSection(section: Section): void {
    const { layout, titles, sample } = section;
    const { file, keys } = sample.table;
    this.#first ??= section;
    this.#sections.push({ titles });
    const listQuoteFields = ({ legs: [{ columns }] }: Section['layout']): string =>
      (['bid', 'price', 'last', 'vol', 'moneyness'] as const).filter((field) => field in columns).join(' and ');
    if (listQuoteFields(layout) !== listQuoteFields(this.#first.layout)) {
      const problem = `one table has ${listQuoteFields(this.#first.layout)}, and another has ${listQuoteFields(layout)}`;
      throw new FileError(
        { file },
        sample.table.sheet ? composeMessage`${problem}; give ${adviseOption('sheet')}` : problem,
      );
    }
    for (const field of [...PLAIN_FIELDS, ...RATIO_FIELDS]) {
      const isPresent = layout.legs.every(({ columns }) => field in columns) || (field === 'spot' && titles.spot);
      if (keys[layout.legs[0].columns[field] ?? -1]?.includes('%')) this.#percentFields.add(field);
      if (!isPresent || this.#columns[field]) continue;
      this.#numberFields.push(field);
      this.#columns[field] = new Float64Array(this.#columns.term.length).fill(Number.NaN, 0, this.#optionCount);
    }
    const { titleTime, titleDate, titleTicker, titleSettlement } = titles;
    this.#legs = layout.legs.map((leg) => {
      const hasExpiry = ['symbol', 'expiry', 'years', 'days'].some((field) => field in leg.columns);
      const titleExpiry = hasExpiry ? undefined : (titles.titleExpiry ?? titleDate);
      return {
        ...leg,
        defaultSign: leg.sign || (titles.sign ?? 0),
        getTermId: this.#terms.createLookup(leg.columns, { titleExpiry, titleTicker, titleSettlement }),
        getStampId: this.#stamps.createLookup(leg.columns, {
          titleTime,
          titleDate: titleDate === titleExpiry ? undefined : titleDate,
        }),
      };
    });
  }

  /** Returns the indices of the rows that have an option. */
  #readContracts(batch: CellBatch, leg: LegReader): number[] {
    const { term, stamp, sign, strike } = this.#columns;
    const {
      symbol: symbolColumn = -1,
      type: typeColumn = -1,
      moneyness,
      strike: strikeColumn = moneyness ?? -1,
    } = leg.columns;
    const needsSymbol =
      symbolColumn >= 0 &&
      !(strikeColumn >= 0 && 'expiry' in leg.columns && (leg.sign ? 'underlying' in leg.columns : typeColumn >= 0));
    const readStrike =
      moneyness === undefined
        ? readNumberCell
        : (...cell: [CellBatch, number, number]) => readPercentCell(...cell, () => {});
    const indices: number[] = [];
    for (let i = 0; i < batch.rows.length; i++) {
      const cells = batch.rows[i];
      const symbol = symbolColumn < 0 ? undefined : this.#parseSymbol(String(cells[symbolColumn]));
      const columnStrike = strikeColumn < 0 ? Number.NaN : readStrike(batch, i, strikeColumn);
      const typeText = typeColumn < 0 ? '' : String(cells[typeColumn]);
      const columnSign =
        typeColumn < 0 ? leg.sign : parseSign(typeText) || this.#parseNumericSign(typeText, typeColumn);
      const row = this.#optionCount + indices.length;
      if (symbol) {
        sign[row] = symbol.isCall ? 1 : -1;
        strike[row] = symbol.strike;
        if (sign[row] === -columnSign && typeColumn < 0) throw createSymbolError(batch, i, leg);
        if (sign[row] === -columnSign)
          throw createCellError(
            batch,
            i,
            typeColumn,
            `disagrees with the type in the symbol, ${quoteText(String(cells[symbolColumn]))}`,
          );
        // A spreadsheet may have rounded the column to cents, and OptionMetrics writes thousandths.
        if (Math.abs(columnStrike - symbol.strike) > 0.01 && columnStrike / 1000 !== symbol.strike)
          throw createCellError(batch, i, strikeColumn, `disagrees with the strike in the symbol, ${symbol.strike}`);
      } else {
        const isValid = columnStrike > 0 && !needsSymbol && (columnSign !== 0 || typeColumn < 0);
        if ((!isValid || leg.sign !== 0) && isOtherRow(cells, leg, columnStrike, typeText)) continue;
        if (needsSymbol) throw createSymbolError(batch, i, leg);
        if (!(columnStrike > 0)) throw createCellError(batch, i, strikeColumn, 'is not a positive strike');
        if (!isValid) throw createCellError(batch, i, typeColumn, 'must be call, put, C or P');
        strike[row] = columnStrike;
        sign[row] = columnSign || leg.defaultSign;
      }
      term[row] = leg.getTermId(batch, i, symbol?.stem);
      stamp[row] = leg.getStampId(batch, i);
      indices.push(i);
    }
    return indices;
  }

  /** 1 and -1 are a call and a put. The meaning of 0 is known only under the name `is_call`. */
  #parseNumericSign(text: string, column: number): number {
    const key = text.trim().toLowerCase().replace(/\.0$/, '');
    const isFlag = this.#table.keys[column] === 'iscall';
    return isFlag && key === '0' ? -1 : isFlag || /1$/.test(key) ? Number(NUMERIC_SIGNS[key]) || 0 : 0;
  }

  #readNumbers(
    batch: CellBatch,
    indices: readonly number[],
    field: NumberField,
    column: number | undefined,
    { titles }: Section,
  ): void {
    const values = (this.#columns[field] as Float64Array).subarray(
      this.#optionCount,
      this.#optionCount + indices.length,
    );
    const onPercent = (): unknown => this.#percentFields.add(field);
    if (column === undefined) values.fill((field === 'spot' && titles.spot) || Number.NaN);
    else if ((RATIO_FIELDS as readonly Field[]).includes(field))
      for (let i = 0; i < values.length; i++) values[i] = readPercentCell(batch, indices[i], column, onPercent);
    else for (let i = 0; i < values.length; i++) values[i] = readNumberCell(batch, indices[i], column);
  }

  /** Sheets that share an expiry, a time and a type may be two underlyings, two days or two versions. */
  #checkSheetsAreDisjoint({ file, sheet = '' }: Table, count: number): void {
    const { term, stamp, sign } = this.#columns;
    for (let row = this.#optionCount; row < this.#optionCount + count; row++) {
      if (row > this.#optionCount && term[row] === term[row - 1] && stamp[row] === stamp[row - 1]) continue;
      const other = this.#sheetByKey.getOrInsert(`${term[row]} ${stamp[row]} ${sign[row]}`, sheet);
      if (other === sheet) continue;
      const advice = adviseOption('sheet', { choices: [other, sheet] });
      throw new FileError(
        { file },
        composeMessage`it has options of the same expiry and time as ${quoteText(other)}; give ${advice} as one of them`,
      );
    }
  }
}

function createSymbolError(batch: CellBatch, index: number, { sign, columns }: Leg): FileError {
  const [description, letter] = sign === 0 ? ['an option', 'C'] : sign > 0 ? ['a call', 'C'] : ['a put', 'P'];
  return createCellError(
    batch,
    index,
    columns.symbol as number,
    `is not the symbol of ${description}, like SPX240216${letter}04700000`,
  );
}
