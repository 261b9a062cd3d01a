// Flattens nested JSON to one table. A sub-object's fields become columns such as `details.strike`. A row inherits the
// fields of its ancestors, and has the keys that lead to it in the columns `key.1`, `key.2` and so on.
import { FileError } from '../file-error.ts';
import { convertObjects, convertToRows, type Fields, listFieldNames, openKeyedSheet } from './in-memory.ts';
import type { Sheet, SheetRequest } from './sheet.ts';
import { checkSize, readText } from './source.ts';

interface NestedTable {
  readonly rows: readonly Fields[];
  /** The inherited fields. */
  readonly context: Fields;
  readonly missingCount: number;
}

/** JSON is parsed in memory, and takes about three times its size. */
const MAX_JSON_BYTES = 2 ** 28;
const MAX_DEPTH = 12;
/** Each row repeats the inherited fields, so that the table could be quadratic in the size of the file. */
const MAX_COLUMN_COUNT = 1000;
const [MAX_HEADER_COUNT, MAX_TEST_COUNT] = [1000, 10];
const SAMPLE_ROW_COUNT = 20;
/** In valid JSON, only a comma can separate two objects, so this indicates JSON Lines. */
const LINE_BREAK_BETWEEN_OBJECTS = /\}[^\S\n]*\n\s*\{/g;
/** Python's `json` module writes a missing number as a bare NaN. */
const PYTHON_NAN = /NaN(?=\s*[,}\]])/g;

export async function openJson(bytes: AsyncIterable<Uint8Array>, request: SheetRequest): Promise<Sheet> {
  const document = await parseJson(bytes, request);
  // A fit holds its quotes by expiry, which would be read as a chain for each expiry.
  if ([document].flat().some((item) => isObject(item) && item.format === 'surr-fit'))
    throw new FileError({ file: request.file }, 'it is a saved fit, and not a table of quotes or contracts');
  const found = findTables(document, {}, [], cacheHeaderTests(request));
  const complete = found.filter(({ missingCount }) => missingCount === 0);
  // If no table is complete, the closest gives the most useful error.
  const closest = found.sort((a, b) => a.missingCount - b.missingCount || b.rows.length - a.rows.length).slice(0, 1);
  const tables = complete.length > 0 ? removeExcerpts(complete) : closest;
  const names = listFieldNames(tables.flatMap(({ context, rows }) => [context, ...rows]));
  checkColumnCount(names.length, request);
  const objects = tables
    .values()
    .flatMap(({ context, rows }) => rows.values().map((row) => ({ __proto__: context, ...row })));
  return openKeyedSheet(convertObjects(objects, request, names));
}

/** A map by strike has a table for each option, with the same columns. An incomplete one is retried with other cells. */
function cacheHeaderTests(request: SheetRequest): SheetRequest {
  const results = new Map<string, number[]>();
  const countMissingColumns: SheetRequest['countMissingColumns'] = (rows) => {
    const counts = results.getOrInsert(rows[0].join(), []);
    if (results.size > MAX_HEADER_COUNT)
      throw new FileError({ file: request.file }, `it has more than the limit of ${MAX_HEADER_COUNT} kinds of table`);
    if (counts.at(-1) !== 0 && counts.length < MAX_TEST_COUNT) counts.push(request.countMissingColumns(rows, true));
    return counts[counts.length - 1];
  };
  return { ...request, countMissingColumns };
}

async function parseJson(bytes: AsyncIterable<Uint8Array>, { file, signal }: SheetRequest): Promise<unknown> {
  let text = '';
  for await (const chunk of readText(bytes, file)) {
    signal?.throwIfAborted();
    text += chunk;
    checkSize(text.length, MAX_JSON_BYTES, file, 'JSON');
  }
  try {
    const joined = text.replace(LINE_BREAK_BETWEEN_OBJECTS, '},{');
    return JSON.parse((joined === text ? text : `[${joined}]`).replace(PYTHON_NAN, 'null'));
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new FileError({ file }, `it is not valid JSON: ${cause.message}`, { cause });
  }
}

function checkColumnCount(count: number, { file }: SheetRequest): void {
  if (count > MAX_COLUMN_COUNT)
    throw new FileError({ file }, `it has more than the limit of ${MAX_COLUMN_COUNT} fields`);
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** An array, or a map whose keys are data: row numbers, strikes, dates or symbols. */
function isCollection(value: Fields): boolean {
  return Array.isArray(value) || Object.keys(value).every((key) => /^\d|\d\d/.test(key));
}

/** The outermost complete tables in `value`, and the incomplete ones that were tried. */
function findTables(
  value: unknown,
  inherited: Fields,
  path: string[],
  request: SheetRequest,
  depth = 0,
): NestedTable[] {
  if (!isObject(value)) return [];
  if (depth > MAX_DEPTH) throw new FileError({ file: request.file }, `it is nested over ${MAX_DEPTH} levels deep`);
  const isList = isCollection(value);
  const context = isList ? inherited : { ...inherited, ...flattenFields(value) };
  const keys = Object.fromEntries(path.map((key, i) => [`key.${i + 1}`, key]));
  checkColumnCount(Object.keys(context).length, request);
  const rows = isList && !isObject(Object.values(value)[0]) ? [] : listRows(value, `key.${path.length + 1}`);
  const tables: NestedTable[] = [];
  if (rows.length > 0) {
    const sample = rows.slice(0, SAMPLE_ROW_COUNT).map((row) => ({ ...context, ...keys, ...row }));
    const names = listFieldNames(sample);
    const missingCount = request.countMissingColumns([names, ...convertToRows(names, sample)]);
    tables.push({ rows, context: { ...context, ...keys }, missingCount });
    if (missingCount === 0) return tables;
  }
  const nested = Object.entries(value).flatMap(([key, child]) =>
    findTables(child, context, Array.isArray(value) ? path : [...path, key], request, depth + 1),
  );
  return [...tables, ...nested];
}

/** The rows of a collection of objects, of an object of columns, or of pandas' `{ columns, data }`. */
function listRows(value: Fields, keyName: string): Fields[] {
  const { columns: names, data } = Array.isArray(value) ? { columns: value[0], data: value.slice(1) } : value;
  if (Array.isArray(names) && Array.isArray(data) && data.every(Array.isArray))
    return data.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
  const children = Object.entries(value).filter((entry): entry is [string, Fields] => isObject(entry[1]));
  if (isCollection(value)) {
    const records = children.filter(([, child]) => !isCollection(child));
    return records.map(([key, child]) => flattenFields(child, Array.isArray(value) ? {} : { [keyName]: key }));
  }
  // pandas writes a column as a map by row number.
  const columns = children.filter(([, child]) => isCollection(child) && !Object.values(child).some(isObject));
  const indices = listFieldNames(columns.map(([, column]) => column));
  if (columns.length < 2 || columns.some(([, column]) => Object.keys(column).length < indices.length)) return [];
  return indices.map((index) => Object.fromEntries(columns.map(([name, column]) => [name, column[index]])));
}

/** Adds the scalar fields of `object` and of its sub-objects to `fields`. */
function flattenFields(object: Fields, fields: Fields = {}, prefix = '', depth = 0): Fields {
  for (const key in object) {
    const value = object[key];
    if (!isObject(value)) fields[prefix + key] = value;
    else if (depth < MAX_DEPTH && !isCollection(value)) flattenFields(value, fields, `${prefix}${key}.`, depth + 1);
  }
  return fields;
}

/** NSE repeats the nearest expiry's rows in another branch, which lacks their time. */
function removeExcerpts(tables: readonly NestedTable[]): readonly NestedTable[] {
  const countFields = ({ context }: NestedTable): number => Object.keys(context).length;
  const richest = tables.reduce((a, b) => (countFields(b) > countFields(a) ? b : a));
  if (tables.every((table) => countFields(table) === countFields(richest))) return tables;
  const rowTexts = new Set(richest.rows.map((row) => JSON.stringify(row)));
  return tables.filter((table) => table === richest || !table.rows.every((row) => rowTexts.has(JSON.stringify(row))));
}
