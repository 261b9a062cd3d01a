import { type FileMetaData, type ParquetReadOptions, parquetMetadata, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { formatDay } from '../time/clock.ts';
import { type ColumnRecord, openKeyedSheet, transposeColumns } from './in-memory.ts';
import { createTimeFormatter, createTimestampFormatter, readColumnZones } from './parquet-times.ts';
import type { Sheet, SheetRequest } from './sheet.ts';
import { checkSize, concatenateChunks, MAX_BYTES, wrapDecodeErrors } from './source.ts';

/** Row groups may be far larger, and decode into many times their size. */
const PART_ROW_COUNT = 2 ** 17;

/** Decodes the columns that are used, a part at a time. */
export async function openParquet(bytes: AsyncIterable<Uint8Array>, request: SheetRequest): Promise<Sheet> {
  const { buffer: file } = await concatenateChunks(bytes, request, 'Parquet');
  const decode = <Result>(read: () => Result) => wrapDecodeErrors(request.file, 'Parquet', read);
  const metadata = await decode(() => parquetMetadata(file));
  const sumGroups = (name: 'num_rows' | 'total_byte_size'): number =>
    metadata.row_groups.reduce((sum, group) => sum + Number(group[name]), 0);
  const rowCount = sumGroups('num_rows');
  request.checkRowCount(rowCount);
  checkSize(sumGroups('total_byte_size'), MAX_BYTES, request.file);
  const fields = await decode(() => parquetSchema(metadata).children.map(({ element }) => element));
  const usedFields = fields.filter(({ name }) => request.isUsedColumn(name));
  const zones = await decode(() => readColumnZones(metadata, usedFields));

  async function* readParts(): AsyncGenerator<ColumnRecord> {
    for (let rowStart = 0; rowStart < rowCount; rowStart += PART_ROW_COUNT) {
      const range = { file, metadata, rowStart, rowEnd: Math.min(rowStart + PART_ROW_COUNT, rowCount) };
      const part: [string, ArrayLike<unknown>][] = [];
      for (const field of usedFields) {
        request.signal?.throwIfAborted();
        part.push([field.name, await decode(() => readColumn(range, field, zones.get(field.name)))]);
      }
      yield Object.fromEntries(part);
    }
  }
  return openKeyedSheet(
    transposeColumns(
      fields.map(({ name }) => name),
      readParts(),
      request.file,
    ),
  );
}

async function readColumn(
  group: ParquetReadOptions & { rowStart: number; rowEnd: number },
  field: FileMetaData['schema'][number],
  zone?: string,
): Promise<ArrayLike<unknown>> {
  const { name, type } = field;
  const formatTimestamp = createTimestampFormatter(field, zone);
  const createTimestampParser = (perMillisecond: bigint) => (ticks: bigint) =>
    formatTimestamp(Number(ticks / perMillisecond));
  const length = group.rowEnd - group.rowStart;
  const values = type === 'DOUBLE' || type === 'FLOAT' ? new Float64Array(length) : new Array(length);
  await parquetRead({
    ...group,
    columns: [name],
    compressors,
    parsers: {
      timestampFromMilliseconds: createTimestampParser(1n),
      timestampFromMicroseconds: createTimestampParser(1000n),
      timestampFromNanoseconds: createTimestampParser(1_000_000n),
      dateFromDays: (days) => formatDay(days),
    },
    onChunk: ({ columnData, rowStart }) => {
      // A page may extend past the requested rows.
      const end = Math.min(rowStart + columnData.length, group.rowEnd);
      for (let row = Math.max(rowStart, group.rowStart); row < end; row++)
        values[row - group.rowStart] = columnData[row - rowStart] ?? Number.NaN;
    },
  });
  const formatTime = createTimeFormatter(field);
  return formatTime ? Array.from(values, formatTime) : values;
}
