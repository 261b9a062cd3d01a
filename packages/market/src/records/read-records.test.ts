import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FileError } from '../file-error.ts';
import { readTable } from './read-records.ts';

const kind = {
  description: 'a test table',
  maxRowCount: 100_000,
  findMissingColumns: (keys) => ['a', 'b'].filter((name) => !keys.includes(name)),
  findNumericColumns: (keys) => [...keys.keys()],
};

async function readRows(source, options = {}) {
  const rows = [];
  for await (const batch of readTable(source, kind, options)) rows.push(...batch.rows);
  return rows;
}

const encodeText = (text) => new TextEncoder().encode(text);

async function* streamChunks(bytes, size) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

describe('readTable', () => {
  it('returns the cells written, for any delimiter, line ending, chunk size and compression', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'xé驳😀,;"\n \t1'), maxLength: 30 });
    const rows = fc.array(
      fc.tuple(
        cell,
        cell.map((text) => `b${text}`),
      ),
      { minLength: 1, maxLength: 5 },
    );
    const dialect = fc.tuple(fc.constantFrom(',', ';', '\t'), fc.constantFrom('\n', '\r\n', '\r'));
    await fc.assert(
      fc.asyncProperty(
        rows,
        dialect,
        fc.integer({ min: 500, max: 90_000 }),
        fc.boolean(),
        async (distinctRows, [delimiter, end], size, isGzipped) => {
          const expectedRows = Array.from({ length: 8000 }, (_, i) => distinctRows[i % distinctRows.length]);
          const formatRow = (cells) =>
            cells.map((text) => (/[",;\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)).join(delimiter);
          const bytes = encodeText(
            `\ufeffA title${end}${end}${[['A', 'B '], ...expectedRows].map(formatRow).join(end)}`,
          );
          const actualRows = await readRows(streamChunks(isGzipped ? gzipSync(bytes) : bytes, size));
          expect(JSON.stringify(actualRows)).toBe(JSON.stringify(expectedRows));
        },
      ),
      { numRuns: 25 },
    );
  });

  it('returns rows or throws a FileError for any text', async () => {
    const randomText = fc.string({ unit: fc.constantFrom(...'ab,;"\n\r 1.\0'), maxLength: 40 });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom('', 'a,b\n'), randomText, async (head, text) => {
        const result = await readRows(encodeText(head + text)).catch((error) => error);
        expect(result instanceof FileError || result.length > 0).toBe(true);
      }),
      { numRuns: 300 },
    );
  });

  it('takes every kind of source', async () => {
    const bytes = encodeText('a,b\n1,2\n');
    const blob = new Blob([bytes]);
    for (const source of [
      bytes,
      bytes.buffer,
      blob,
      blob.stream(),
      Readable.from([bytes]),
      streamChunks(gzipSync(bytes), 1),
    ]) {
      expect(await readRows(source)).toEqual([['1', '2']]);
    }
    await expect(readRows(5)).rejects.toThrow('source must be a path, bytes, a Blob or a stream, got 5');
    await expect(readRows('a,b\n1,2')).rejects.toThrow('a string source is a path');
    await expect(readRows(new File([], 'mine.csv'))).rejects.toThrow('mine.csv: it is empty');
  });

  it.each([
    [encodeText(' \n'), 'input: it is empty'],
    [encodeText('a,b\n\n,\n'), 'it has a header but no rows'],
    [encodeText('x,y\n1,2'), 'it is not a test table: no header names the columns a, b'],
    [encodeText('title\na,y\n1,2'), 'row 2: it is not a test table: the header lacks the column b'],
    [encodeText('a,b\n\n1,2,3'), 'row 3: the header has 2 cells, but this row has 3'],
    [encodeText(`a,b\r\n${'1,2\r\n'.repeat(70_000)}1`), 'row 70002: the header has 2 cells, but this row has 1'],
    [encodeText('a,b\n1,2\n"3,4\n5,6'), 'row 3: a quotation mark is not closed'],
    [Buffer.from('a,b\né,1', 'latin1'), 'it is not UTF-8 text'],
    [gzipSync('a,b\n1,2\n').subarray(0, -5), 'its gzip data is corrupt or truncated'],
    [gzipSync(`a,b\n${'1'.repeat(2e6)}`), 'row 2: the row is too long'],
    [gzipSync(`a,b${'\n'.repeat(2e6)}`), 'more than the limit of 100000 rows'],
    ['no-such-file.csv', 'no-such-file.csv: there is no such file'],
    [import.meta.dirname, 'it is a directory'],
  ])('names the cause (%#)', (source, message) => expect(readRows(source)).rejects.toThrow(message));

  it('stops on abort, and closes its source', async () => {
    const controller = new AbortController();
    const source = Readable.from(streamChunks(encodeText(`a,b\n${'1,2\n'.repeat(90_000)}`), 1000));
    const options = { signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
    await expect(readRows(source, options)).rejects.toThrow('enough');
    expect(source.destroyed).toBe(true);
  });

  it('propagates an error from the source', async () => {
    async function* streamThenThrow() {
      yield gzipSync('a,b\n1,2\n').subarray(0, 12);
      throw new Error('connection lost');
    }
    await expect(readRows(streamThenThrow())).rejects.toThrow('connection lost');
  });
});
