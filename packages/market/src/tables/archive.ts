// Zip archives, and workbooks, which are zip archives of XML.
import { type FileEntry, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { FileError } from '../file-error.ts';
import { toCell } from './in-memory.ts';
import type { Cell, Sheet, SheetRequest } from './sheet.ts';
import { checkExpansion, checkSize, concatenateChunks, MAX_BYTES, wrapDecodeErrors } from './source.ts';

export type FileOpener = (bytes: AsyncIterable<Uint8Array>, request: SheetRequest) => Promise<Sheet[]>;

const MAX_MEMBER_COUNT = 1000;
/** A workbook is parsed in memory, and each sheet is padded to a rectangle. */
const [MAX_WORKBOOK_XML_BYTES, MAX_WORKBOOK_CELL_COUNT] = [2 ** 28, 20_000_000];
const DATA_MEMBER = /^(?!__MACOSX\/)(?:.*\/)?[^./][^/]*\.(?:csv|tsv|txt|dat|jsonl?|ndjson|parquet|xls[xm])(?:\.gz)?$/i;
const CELL_ADDRESS = /\sr\s*=\s*["']([A-Z]*)(\d+)/g;

/** `openMember` is absent for an archive inside another, which must be a workbook. */
export async function openArchive(
  chunks: AsyncIterable<Uint8Array>,
  request: SheetRequest,
  openMember?: FileOpener,
): Promise<Sheet[]> {
  const { file } = request;
  const bytes = await concatenateChunks(chunks, request, 'a zip archive');
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { checkCrc32: true, useWebWorkers: false });
  const entries: FileEntry[] = [];
  await wrapDecodeErrors(file, 'zip', async () => {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.encrypted) throw new FileError({ file }, 'it is encrypted');
      if (!entry.directory && entries.push(entry) > MAX_MEMBER_COUNT)
        throw new FileError({ file }, `it has more than the limit of ${MAX_MEMBER_COUNT} members`);
    }
  });
  // The reader fails on a member that exceeds its declared size.
  const size = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  checkExpansion(size, bytes.length, file, 'zip');
  const isWorkbook = entries.some(({ filename }) => filename === 'xl/workbook.xml');
  checkSize(
    size,
    isWorkbook ? MAX_WORKBOOK_XML_BYTES : MAX_BYTES,
    file,
    `${isWorkbook ? 'a workbook' : 'a file'}, decompressed`,
  );
  if (isWorkbook) return openWorkbook(bytes, entries, request);
  if (!openMember) throw new FileError({ file }, 'it is an archive inside an archive; extract it first');

  const sheets: Sheet[] = [];
  for (const entry of entries.filter(({ filename }) => DATA_MEMBER.test(filename))) {
    const { filename } = entry;
    const members = await openMember(readEntry(entry, file), { ...request, file: `${file}, ${filename}` });
    sheets.push(...members.map((sheet) => ({ ...sheet, name: sheet.name ? `${filename}/${sheet.name}` : filename })));
  }
  if (sheets.length === 0) throw new FileError({ file }, 'it has no CSV, JSON, Parquet or .xlsx member');
  return sheets;
}

async function* readEntry(entry: FileEntry, file: string): AsyncGenerator<Uint8Array> {
  let abort: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array>({
    start: (controller) => {
      abort = (error) => controller.error(error);
    },
  });
  // The stream ends only once the checksum is verified.
  entry
    .getData(writable, { preventClose: true })
    .then(() => writable.close())
    .catch((error) => abort(error));
  try {
    yield* readable;
  } catch (cause) {
    await wrapDecodeErrors(file, 'zip', () => Promise.reject(cause));
  }
}

async function openWorkbook(bytes: Uint8Array, entries: readonly FileEntry[], request: SheetRequest): Promise<Sheet[]> {
  const { file } = request;
  // This pass also verifies the checksums, which the workbook's parser does not.
  let cellCount = 0;
  for (const entry of entries.filter(({ filename }) => /\.(?:xml|rels)$/.test(filename))) {
    const xml = new TextDecoder().decode(await concatenateChunks(readEntry(entry, file), request, 'a workbook'));
    let [width, height] = [1, 0];
    for (const [, letters, row] of xml.matchAll(CELL_ADDRESS)) {
      width = Math.max(
        width,
        [...letters].reduce((index, letter) => 26 * index + letter.charCodeAt(0) - 64, 0),
      );
      height = Math.max(height, Number(row));
    }
    if (xml.includes('sheetData')) cellCount += width * height;
    if (cellCount > MAX_WORKBOOK_CELL_COUNT)
      throw new FileError({ file }, `its sheets span more than the limit of ${MAX_WORKBOOK_CELL_COUNT} cells`);
  }
  const { default: readWorkbook } = await import('read-excel-file/universal');
  const sheets = await wrapDecodeErrors(file, 'workbook', () => readWorkbook(bytes.buffer as ArrayBuffer));
  return sheets.map(({ sheet: name, data }) => {
    const rows = data.map((cells) =>
      cells.map((value) => (value instanceof Date ? formatWallClock(value) : toCell(value))),
    );
    return { name, firstBlock: rows, blocks: [rows] };
  });
}

/** A workbook's dates have no zone, and its times of day fall before 1905. Fractions of a second are rounding errors. */
function formatWallClock(date: Date): Cell {
  const [day = '', time] = new Date(Math.round(date.getTime() / 1000) * 1000).toJSON()?.slice(0, 19).split('T') ?? [];
  if (day < '1905') return time ?? '';
  return time === '00:00:00' ? day : `${day} ${time}`;
}
