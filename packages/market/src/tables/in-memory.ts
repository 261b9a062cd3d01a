import { formatValue } from '@surr/kernel';
import { FileError, quoteText } from '../file-error.ts';
import { MINUTE_MS } from '../time/clock.ts';
import type { Cell, Row, Sheet, SheetRequest } from './sheet.ts';
import { peekFirst } from './source.ts';

export type ColumnRecord = Readonly<Record<string, ArrayLike<unknown>>>;
export type Fields = Record<string, unknown>;

const BLOCK_ROW_COUNT = 1024;

export function isColumnRecord(value: unknown): value is ColumnRecord {
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return false;
  const columns = Object.values(value);
  return columns.length > 0 && columns.every((column) => Array.isArray(column) || ArrayBuffer.isView(column));
}

/** `blocks` begins with the row of column names. */
export async function openKeyedSheet(blocks: AsyncIterable<Row[]>): Promise<Sheet> {
  const [firstBlock = [], allBlocks] = await peekFirst(blocks);
  return { isKeyed: true, firstBlock, blocks: allBlocks };
}

/** The rows of consecutive parts of one table, under a row of `names`. A part may omit unused columns. */
export async function* transposeColumns(
  names: readonly string[],
  parts: Iterable<ColumnRecord> | AsyncIterable<ColumnRecord>,
  file: string,
): AsyncGenerator<Row[]> {
  let rows: Row[] = [names];
  for await (const part of parts) {
    const columns = names.map((name) => (Object.hasOwn(part, name) ? part[name] : undefined));
    const [length = 0, otherLength] = new Set(Object.values(part).map((column) => column.length));
    if (otherLength !== undefined)
      throw new FileError({ file }, `its columns differ in length: ${length} and ${otherLength}`);
    for (let i = 0; i < length; i++) {
      if (rows.push(columns.map((column) => toCell(column?.[i]))) < BLOCK_ROW_COUNT) continue;
      yield rows;
      rows = [];
    }
  }
  yield rows;
}

export function listFieldNames(objects: Iterable<Fields>): string[] {
  const names = new Set<string>();
  for (const object of objects) for (const name in object) names.add(name);
  return [...names];
}

export function convertToRows(names: readonly string[], objects: readonly Fields[]): Row[] {
  return objects.map((object) => names.map((name) => toCell(object[name])));
}

/**
 * The rows of `objects`, under a row of `knownNames` or else of the fields of the first `BLOCK_ROW_COUNT` objects. A used
 * field that first occurs after those is an error.
 */
export async function* convertObjects(
  objects: Iterable<unknown> | AsyncIterable<unknown>,
  { file, isUsedColumn }: SheetRequest,
  knownNames?: string[],
): AsyncGenerator<Row[]> {
  const pending: Fields[] = [];
  let names: string[] | undefined;
  const flushRows = (): Row[] => {
    const isFirst = names === undefined;
    const fieldNames = knownNames ?? listFieldNames(pending);
    const header = names ?? fieldNames;
    const lateName = knownNames ? undefined : fieldNames.find((name) => !header.includes(name) && isUsedColumn(name));
    if (lateName !== undefined) {
      const problem = `the field ${quoteText(lateName)} first occurs after ${BLOCK_ROW_COUNT} rows; give it in the first row too, if only as undefined`;
      throw new FileError({ file }, problem);
    }
    names = header;
    return [...(isFirst ? [header] : []), ...convertToRows(header, pending.splice(0))];
  };
  const appendObject = (object: unknown): boolean => {
    if (typeof object === 'object' && object !== null && !Array.isArray(object))
      return pending.push(object as Fields) === BLOCK_ROW_COUNT;
    throw new TypeError(`each row must be an object with a field for each column, got ${formatValue(object)}`);
  };
  // Awaiting each element of an array would dominate the run time.
  if (Symbol.iterator in objects) {
    for (const object of objects) if (appendObject(object)) yield flushRows();
  } else for await (const object of objects) if (appendObject(object)) yield flushRows();
  if (pending.length > 0) yield flushRows();
}

export function toCell(value: unknown): Cell {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : '';
  // Unix time in nanoseconds exceeds the precision of a number, but only the leading digits matter.
  if (typeof value === 'bigint') return Number(value);
  if (value === null || value === undefined) return '';
  if (!(value instanceof Date)) return typeof value === 'object' ? formatValue(value) : String(value);
  // `new Date(2024, 0, 5)` means a day, which in UTC may be the day before.
  const local = new Date(value.getTime() - value.getTimezoneOffset() * MINUTE_MS).toJSON();
  return local?.endsWith('T00:00:00.000Z') ? local.slice(0, 10) : (value.toJSON() ?? String(value));
}
