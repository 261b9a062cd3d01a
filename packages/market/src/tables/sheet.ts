// The first stage of reading: every format becomes sheets of rows, in which no header has been located yet.

/** Text, or a number from a format that has them. An absent value is empty text. */
export type Cell = string | number;
export type Row = readonly Cell[];

/** A CSV, JSON or Parquet file, a workbook's sheet, or a member of a zip archive. */
export interface Sheet {
  /** Set for a sheet of a workbook or a member of an archive. */
  readonly name?: string;
  /** Set for CSV. */
  readonly delimiter?: string;
  /** Set if the format names its columns. The names are then the first row, which is not counted. */
  readonly isKeyed?: boolean;
  /** The first element of `blocks`. */
  readonly firstBlock: readonly Row[];
  /** Consecutive rows. */
  readonly blocks: Iterable<readonly Row[]> | AsyncIterable<readonly Row[]>;
}

/** The columns that a reader uses of the current table. A format may return the others empty. */
export interface Projection {
  readonly width: number;
  readonly textColumns: readonly number[];
  /** Their plain cells may be returned as numbers. */
  readonly numberColumns: readonly number[];
  readonly decimalMark: string;
}

/** What a format needs to know about the expected table. */
export interface SheetRequest {
  readonly file: string;
  readonly signal?: AbortSignal;
  /** The number of required columns that the best header in `rows` lacks. */
  countMissingColumns(rows: readonly Row[], isKeyed?: boolean): number;
  /** For formats that can skip columns. */
  isUsedColumn(name: string): boolean;
  /** Called before each block is parsed. */
  getProjection(): Projection | undefined;
  /** Throws if a table cannot have this many rows. */
  checkRowCount(rowCount: number): void;
}
