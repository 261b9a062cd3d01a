import { FileError } from '../file-error.ts';
import { openCsv } from './csv.ts';
import {
  type ColumnRecord,
  convertObjects,
  isColumnRecord,
  listFieldNames,
  openKeyedSheet,
  transposeColumns,
} from './in-memory.ts';
import type { Sheet, SheetRequest } from './sheet.ts';
import { peekFirst, readDecompressedBytes, type Source } from './source.ts';

/** A CSV, JSON, Parquet, .xlsx or .zip file; or a table in memory, with one object per row or one array per column. */
export type Records = Source | Iterable<object> | AsyncIterable<object> | ColumnRecord;

const HEAD_BYTES = 256;
/** A CSV header may start with a bracket too. */
const JSON_START = /^\s*(?:\{|\[\s*(?:[{[\]]|$))/;
const COMPOUND_FILE_START = [0xd0, 0xcf, 0x11, 0xe0];

export async function openSheets(records: Records, request: SheetRequest): Promise<Sheet[]> {
  if (isColumnRecord(records))
    return [await openKeyedSheet(transposeColumns(Object.keys(records), [records], request.file))];
  if (typeof records !== 'object' || records === null || ArrayBuffer.isView(records))
    return openFile(records as Source, request);
  if (Symbol.iterator in records) {
    const isList = Array.isArray(records) && records.every((row) => typeof row === 'object' && !Array.isArray(row));
    return [await openKeyedSheet(convertObjects(records, request, isList ? listFieldNames(records) : undefined))];
  }
  if (!(Symbol.asyncIterator in records)) return openFile(records as Source, request);
  const [first, items] = await peekFirst<unknown>(records as AsyncIterable<unknown>);
  if (typeof first === 'object' && !ArrayBuffer.isView(first))
    return [await openKeyedSheet(convertObjects(items, request))];
  return openFile(items as AsyncIterable<Uint8Array>, request);
}

/** Detects the format from the leading bytes, and loads only that format's module. */
async function openFile(source: Source, request: SheetRequest, isMember = false): Promise<Sheet[]> {
  const [head, bytes] = await peekFirst(joinLeadingChunks(readDecompressedBytes(source, request.file)));
  const start = new TextDecoder().decode(head?.subarray(0, HEAD_BYTES));
  if (COMPOUND_FILE_START.every((byte, i) => head?.[i] === byte)) {
    await bytes.return(undefined);
    throw new FileError(
      { file: request.file },
      'it is an .xls or encrypted workbook; save it as .xlsx with no password',
    );
  }
  if (start.startsWith('PK\x03\x04')) {
    const { openArchive } = await import('./archive.ts');
    return openArchive(bytes, request, isMember ? undefined : (...member) => openFile(...member, true));
  }
  if (start.startsWith('PAR1')) return [await (await import('./parquet.ts')).openParquet(bytes, request)];
  if (JSON_START.test(start)) return [await (await import('./json.ts')).openJson(bytes, request)];
  return [await openCsv(bytes, request)];
}

/** Joins the leading chunks up to `HEAD_BYTES`. */
async function* joinLeadingChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let head: number[] | undefined = [];
  for await (const chunk of chunks) {
    if (head && head.length + chunk.length < HEAD_BYTES) head.push(...chunk);
    else {
      yield head?.length ? Uint8Array.from([...head, ...chunk]) : chunk;
      head = undefined;
    }
  }
  if (head) yield Uint8Array.from(head);
}
