// The second stage of reading: sheets become batches of records, each under the header of the expected kind of table.
import { adviseOption, composeMessage, createPacer } from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import { openSheets, type Records } from '../tables/open-sheets.ts';
import type { Cell, Sheet, SheetRequest } from '../tables/sheet.ts';
import { getSourceName } from '../tables/source.ts';
import type { CellBatch } from './cells.ts';
import { findHeader, type Header, isBlank, type TableKind } from './header.ts';
import { TableSplitter } from './split-tables.ts';
import type { ReadOptions, RowBatch } from './table.ts';

export type { Records };

interface HeadedSheet {
  readonly sheet: Sheet;
  readonly header: Header;
  /** The sheet's name in messages. */
  readonly file: string;
}

/** Streams the tables of `kind` in any supported format. Only the batch of a footer has no rows. */
export async function* readRecords(records: Records, kind: TableKind, options: ReadOptions): AsyncGenerator<CellBatch> {
  const { name: file = getSourceName(records), signal, onProgress } = options;
  let isInTable = false;
  const request: SheetRequest = {
    file,
    signal,
    countMissingColumns: (rows, isKeyed) => findHeader(rows, kind, isKeyed).missing.length,
    isUsedColumn: (name) => kind.isUsedColumn?.(name) ?? true,
    getProjection: () => (isInTable ? kind.getProjection?.() : undefined),
    checkRowCount: (count) => {
      if (count > kind.maxRowCount)
        throw new FileError({ file }, `it has more than the limit of ${kind.maxRowCount} rows`);
    },
  };
  const yieldIfDue = createPacer(signal);
  const sheets = await openSheets(records, request);
  let [rowCount, isEmpty] = [0, true];
  try {
    for (const { sheet, header, file: sheetFile } of selectSheets(sheets, kind, file, options.sheet)) {
      const splitter = new TableSplitter(sheet, header, kind, sheetFile);
      if (sheet.isKeyed) rowCount--;
      for await (const block of sheet.blocks) {
        await yieldIfDue();
        rowCount += block.length;
        request.checkRowCount(rowCount);
        const batches = splitter.splitBlock(block);
        onProgress?.({ rows: rowCount });
        isEmpty &&= batches.length === 0;
        isInTable = batches.at(-1)?.rows.at(-1) === block.at(-1);
        yield* batches;
      }
      if (!isEmpty) yield* splitter.listFooters();
    }
  } finally {
    for (const { blocks } of sheets) await (blocks as Partial<AsyncGenerator>).return?.(undefined);
  }
  if (isEmpty) throw new FileError({ file }, 'it has a header but no rows');
}

/** As `readRecords`, with every cell as text. */
export async function* readTable(records: Records, kind: TableKind, options: ReadOptions): AsyncGenerator<RowBatch> {
  const isText = (cell: Cell): boolean => typeof cell === 'string';
  for await (const batch of readRecords(records, kind, options)) {
    const { decimalMark = '.' } = batch.table;
    const formatCell = (cell: Cell): string =>
      typeof cell === 'string' ? cell : String(cell).replace('.', decimalMark);
    yield {
      ...batch,
      rows: batch.rows.map((cells) => (cells.every(isText) ? (cells as string[]) : cells.map(formatCell))),
    };
  }
}

/** The sheets that have a table of `kind`, of the highest rank. */
function selectSheets(
  sheets: readonly Sheet[],
  kind: TableKind,
  file: string,
  requested?: string | number,
): HeadedSheet[] {
  const throwSheetError = (problem: string, candidates: readonly Sheet[]): never => {
    const choices = candidates.map(({ name = '' }) => name);
    const list = choices.slice(0, 20).map(quoteText).join(', ');
    throw new FileError(
      { file },
      composeMessage`${problem}; give ${adviseOption('sheet', { choices })} as one of ${list}`,
    );
  };
  let candidates = sheets;
  if (requested !== undefined) {
    if (sheets[0]?.name === undefined)
      throw new FileError({ file }, composeMessage`it is not a workbook or an archive; omit ${adviseOption('sheet')}`);
    const key = String(requested).toLowerCase();
    const sheet = sheets.find(({ name }) => name?.toLowerCase() === key) ?? sheets[Number(requested) - 1];
    candidates = [sheet ?? throwSheetError(`it has no sheet ${quoteText(String(requested))}`, sheets)];
  }
  const headed = candidates
    .filter(({ firstBlock }) => !firstBlock.every((cells) => cells.every(isBlank)))
    .map((sheet) => ({
      sheet,
      header: findHeader(sheet.firstBlock, kind, sheet.isKeyed),
      file: sheets.length > 1 ? `${file}, sheet ${quoteText(sheet.name ?? '')}` : file,
    }))
    .sort((a, b) => a.header.missing.length - b.header.missing.length);
  if (headed.length === 0) throw new FileError({ file }, sheets[0]?.isKeyed ? 'it has no rows' : 'it is empty');
  const complete = headed.filter(({ header }) => header.missing.length === 0);
  if (complete.length === 0) throw createHeaderError(headed[0], kind);
  if (kind.readsEverySheet) return complete;
  if (complete.length === 1) return complete;
  const ranks = complete.map(
    ({ sheet, header }) => kind.rankTable?.({ names: header.names, rows: sheet.firstBlock.slice(header.end) }) ?? 0,
  );
  if (kind.isAnnotation) return complete.filter((_, i) => ranks[i] === Math.max(...ranks));
  return throwSheetError(
    `${complete.length} sheets have ${kind.description}`,
    complete.map(({ sheet }) => sheet),
  );
}

function createHeaderError({ sheet, header: { missing, start }, file }: HeadedSheet, kind: TableKind): FileError {
  const columns = `column${missing.length > 1 ? 's' : ''} ${[...new Set(missing)].join(', ')}`;
  const row = sheet.isKeyed || start < 0 ? undefined : start + 1;
  const subject = sheet.isKeyed ? 'it lacks' : row ? 'the header lacks' : 'no header names';
  return new FileError(
    { file, row },
    composeMessage`it is not ${kind.description}: ${subject} the ${columns}${kind.advice ?? ''}`,
  );
}
