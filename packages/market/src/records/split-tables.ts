import { FileError } from '../file-error.ts';
import type { Row, Sheet } from '../tables/sheet.ts';
import type { CellBatch } from './cells.ts';
import { type Header, isBlank, isLabelRow, matchHeader, type TableKind, toColumnKey, trimRow } from './header.ts';
import { type DecimalMark, detectDecimalMark } from './numbers.ts';
import { formatRow, type Table } from './table.ts';

/** Splits the rows of a sheet into tables. It skips blank rows, and the header that concatenated files repeat. */
export class TableSplitter {
  readonly #kind: TableKind;
  readonly #context: { table: Table; annotations: string[][]; isAfterBlank: boolean };
  /** The index of the next row, from the start of the next block. */
  #index = 0;
  /** The number of the next block's first row. */
  #rowNumber: number;
  /** Whether the current table has been yielded. If not, the next one inherits its titles. */
  #hasRows = true;

  constructor({ name, delimiter, isKeyed, firstBlock }: Sheet, header: Header, kind: TableKind, file: string) {
    this.#kind = isKeyed ? { ...kind, isAnnotation: undefined } : kind;
    const table = { file, sheet: name, delimiter: delimiter ?? ',', decimalMark: isKeyed ? '.' : undefined } as Table;
    const annotations = firstBlock
      .slice(0, header.start)
      .map(trimRow)
      .filter((cells) => cells.length > 0);
    this.#context = { table, annotations, isAfterBlank: false };
    this.#startTable(header, firstBlock);
    this.#index = header.end;
    this.#rowNumber = isKeyed ? 0 : 1;
  }

  splitBlock(block: readonly Row[]): CellBatch[] {
    const [kind, context] = [this.#kind, this.#context];
    const batches: CellBatch[] = [];
    let rows: Row[] = [];
    let rowNumbers: number[] = [];
    const flushRows = (): void => {
      if (rows.length === 0) return;
      if (!context.table.decimalMark) context.table = { ...context.table, decimalMark: this.#findDecimalMark(rows) };
      batches.push({ table: context.table, rows, rowNumbers });
      [rows, rowNumbers, this.#hasRows] = [[], [], true];
    };
    for (let i = this.#index; i < block.length; i++) {
      const cells = block[i];
      const { names } = context.table;
      // A blank cell never starts with a printable ASCII character.
      const first = typeof cells[0] === 'string' ? cells[0].charCodeAt(0) : 0;
      if (!(first > 32 && first < 127) && cells.every(isBlank)) context.isAfterBlank = true;
      else if (cells[0] === names[0] && names.every((name, column) => name === String(cells[column]).trim())) {
        context.isAfterBlank = false;
        if (context.annotations.length === 0) continue;
        flushRows();
        this.#startTable();
      } else if (kind.isAnnotation?.(cells, context)) {
        flushRows();
        const header = isLabelRow(cells) ? matchHeader(block, i, kind) : undefined;
        if (header?.missing.length === 0) {
          this.#startTable(header, block);
          i = header.end - 1;
        } else context.annotations.push(trimRow(cells));
      } else {
        if (context.annotations.length > 0) this.#startTable();
        context.isAfterBlank = false;
        rows.push(cells.length === names.length ? cells : this.#fitWidth(cells, this.#rowNumber + i));
        rowNumbers.push(this.#rowNumber + i);
      }
    }
    flushRows();
    this.#index = 0;
    this.#rowNumber += block.length;
    return batches;
  }

  /** A batch with no rows, whose titles are the annotations after the last table, if there are any. */
  listFooters(): CellBatch[] {
    const { table, annotations } = this.#context;
    return annotations.length > 0 ? [{ table: { ...table, titles: annotations }, rows: [], rowNumbers: [] }] : [];
  }

  /** With no `header`, the new table has the columns of the previous one. */
  #startTable(header?: Header, block: readonly Row[] = []): void {
    const context = this.#context;
    const columns = header && {
      names: header.names,
      keys: header.names.map(toColumnKey),
      subheaders: block.slice(header.start + 1, header.end).map(trimRow),
    };
    const titles = this.#hasRows ? context.annotations : [...context.table.titles, ...context.annotations];
    context.table = { ...context.table, ...columns, titles };
    this.#hasRows = false;
    context.annotations = [];
    context.isAfterBlank = false;
  }

  /** Throws for a row of the wrong width, since its cells may be in the wrong columns. */
  #fitWidth(cells: Row, row: number): Row {
    const { file, keys } = this.#context.table;
    const minWidth = keys.findLastIndex((key) => !this.#kind.optionalTrailingColumns?.includes(key)) + 1;
    if (cells.length >= minWidth && cells.slice(keys.length).every(isBlank)) return keys.map((_, i) => cells[i] ?? '');
    const problem = `the header has ${keys.length} cells, but this row has ${cells.length}: ${formatRow(cells)}`;
    throw new FileError({ file, row }, problem);
  }

  #findDecimalMark(rows: readonly Row[]): DecimalMark | undefined {
    const { names, keys, delimiter } = this.#context.table;
    const columns = this.#kind.findNumericColumns(keys, { names, rows });
    let hasComma = false;
    for (const cells of rows) {
      for (const text of columns.map((column) => cells[column]).filter((cell) => typeof cell === 'string')) {
        const mark = detectDecimalMark(text);
        if (mark) return mark;
        hasComma ||= text.includes(',');
      }
    }
    // With a comma delimiter, 1.234 is a decimal; only a quoted "1,234" is ambiguous.
    return delimiter === ',' && !hasComma ? '.' : undefined;
  }
}
