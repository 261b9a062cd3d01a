import Papa from 'papaparse';
import { FileError } from '../file-error.ts';
import { parseRegularRows } from './csv-projection.ts';
import type { Row, Sheet, SheetRequest } from './sheet.ts';
import { peekFirst, readText } from './source.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** In characters. A block of this size is collected in the young generation. */
const BLOCK_LENGTH = 2 ** 16;
const MAX_ROW_LENGTH = 2 ** 20;
const PREVIEW_ROW_COUNT = 100;

/** Selects the delimiter under which the header is most complete, and of those the one that gives the most cells. */
export async function openCsv(bytes: AsyncIterable<Uint8Array>, request: SheetRequest): Promise<Sheet> {
  const [first, texts] = await peekFirst(readTextBlocks(readText(bytes, request.file)));
  let [delimiter, minMissingCount, maxCellCount] = [',', Infinity, 0];
  for (const candidate of DELIMITERS.filter((character) => first?.text.includes(character))) {
    const { data } = Papa.parse<string[]>(first?.text ?? '', {
      delimiter: candidate,
      newline: '\n',
      preview: PREVIEW_ROW_COUNT,
    });
    const [missingCount, cellCount] = [request.countMissingColumns(data), data.flat().length];
    if ((missingCount - minMissingCount || maxCellCount - cellCount) < 0)
      [delimiter, minMissingCount, maxCellCount] = [candidate, missingCount, cellCount];
    if (missingCount === 0) break;
  }
  const [firstBlock = [], blocks] = await peekFirst(parseBlocks(texts, delimiter, request));
  return { delimiter, firstBlock, blocks };
}

interface TextBlock {
  readonly text: string;
  readonly isLast: boolean;
}

async function* parseBlocks(
  texts: AsyncIterable<TextBlock>,
  delimiter: string,
  { file, getProjection }: SheetRequest,
): AsyncGenerator<Row[]> {
  let unparsed = '';
  let rowCount = 0;
  for await (const { text, isLast } of texts) {
    unparsed += text;
    const projection = getProjection();
    const { rows, cursor } = projection ? parseRegularRows(unparsed, delimiter, projection) : { rows: [], cursor: 0 };
    unparsed = unparsed.slice(cursor);
    rowCount += rows.length;
    // Papa's fastMode, which splits lines and then cells, is slower.
    const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(unparsed, 0, !isLast);
    unparsed = unparsed.slice(meta.cursor);

    // Errors in the incomplete last row are deferred to the next block.
    const quoteError = errors.find(({ row = 0 }) => row < data.length);
    if (quoteError || unparsed.length > MAX_ROW_LENGTH) {
      const problem = `${quoteError ? '' : 'the row is too long, or '}a quotation mark is not closed`;
      throw new FileError({ file, row: rowCount + 1 + (quoteError?.row ?? data.length) }, problem);
    }
    rowCount += data.length;
    if (rows.length + data.length > 0) yield data.length > 0 ? [...rows, ...data] : rows;
  }
}

/** Regroups text into blocks with line endings normalized to `\n`. */
async function* readTextBlocks(chunks: AsyncIterable<string>): AsyncGenerator<TextBlock> {
  const createBlock = (text: string, isLast: boolean): TextBlock => ({
    text: text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text,
    isLast,
  });
  let buffer = '';
  for await (const chunk of chunks) {
    buffer += chunk;
    if (buffer.length < BLOCK_LENGTH) continue;
    const end = buffer.endsWith('\r') ? buffer.length - 1 : buffer.length;
    yield createBlock(buffer.slice(0, end), false);
    buffer = buffer.slice(end);
  }
  yield createBlock(buffer, true);
}
