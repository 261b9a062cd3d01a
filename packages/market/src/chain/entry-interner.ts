import { FileError, type FileLocation, quoteText } from '../file-error.ts';
import type { CellBatch } from '../records/cells.ts';
import { type DecimalMark, explainNumberError, parseNumber } from '../records/numbers.ts';
import type { SymbolStem } from '../symbols.ts';
import type { Row } from '../tables/sheet.ts';
import type { Field } from './fields.ts';
import type { Columns } from './layout.ts';
import type { TitleTexts } from './titles.ts';

export type EntryField = Field | keyof TitleTexts;

/** A distinct combination of cells and titles, with the location of its first row. */
export interface Entry {
  readonly texts: Readonly<Partial<Record<EntryField, string>>>;
  readonly symbol?: SymbolStem;
  getLocation(field: EntryField): FileLocation;
}

export type EntryLookup = (batch: CellBatch, index: number, stem?: SymbolStem) => number;

export function readEntryNumber(entry: Entry, field: Field, decimalMark?: DecimalMark): number {
  const text = entry.texts[field] ?? '';
  const value = parseNumber(text, decimalMark);
  if (!Number.isNaN(value)) return value;
  throw new FileError(entry.getLocation(field), `${quoteText(text)} ${explainNumberError(text, decimalMark)}`);
}

/** A level for the symbol's stem, and one for each cell. */
type IdTree = Map<unknown, IdTree | number>;

const MAX_ENTRY_COUNT = 500_000;

/** Assigns an id to each distinct combination of cells in `fields`, so that it is stored and parsed only once. */
export class EntryInterner {
  readonly entries: Entry[] = [];
  readonly #ids = new Map<string, number>();
  readonly #description: string;
  readonly #fields: readonly Field[];

  constructor(description: string, fields: readonly Field[]) {
    this.#description = description;
    this.#fields = fields;
  }

  /** For the rows of one table. */
  createLookup(layout: Columns, titleTexts: TitleTexts): EntryLookup {
    const fields = this.#fields.filter((field) => field in layout);
    const columns = fields.map((field) => layout[field] as number);
    const ids: IdTree = new Map();
    let [latestRow, latestStem, latestId]: [Row | undefined, SymbolStem | undefined, number] = [
      undefined,
      undefined,
      0,
    ];
    return (batch, index, stem) => {
      const row = batch.rows[index];
      let isSame = latestRow !== undefined && stem === latestStem;
      for (let i = 0; isSame && i < columns.length; i++) isSame = row[columns[i]] === latestRow?.[columns[i]];
      latestRow = row;
      latestStem = stem;
      if (isSame) return latestId;
      let node = ids;
      let key: unknown = stem;
      for (const column of columns) {
        node = (node.get(key) ?? insertCopy(node, key, new Map())) as IdTree;
        key = row[column];
      }
      if (!node.has(key)) {
        const {
          table: { file, names },
          rowNumbers,
        } = batch;
        const texts = Object.fromEntries(
          fields.map((field, i) => [field, structuredClone(String(row[columns[i]]).trim())]),
        );
        const getLocation = createLocator(file, rowNumbers[index], names, layout);
        insertCopy(node, key, this.#addEntry({ texts: { ...titleTexts, ...texts }, symbol: stem, getLocation }));
      }
      latestId = node.get(key) as number;
      return latestId;
    };
  }

  #addEntry(entry: Entry): number {
    const id = this.#ids.getOrInsert(JSON.stringify([entry.symbol, entry.texts]), this.entries.length);
    if (id === MAX_ENTRY_COUNT)
      throw new FileError(
        entry.getLocation('strike'),
        `it has more than the limit of ${MAX_ENTRY_COUNT} distinct ${this.#description}`,
      );
    this.entries[id] ??= entry;
    return id;
  }
}

/** A cell is a slice, which would retain its whole block of the file, so a key that is text is copied. */
function insertCopy<Value extends IdTree | number>(node: IdTree, key: unknown, value: Value): Value {
  node.set(typeof key === 'string' ? structuredClone(key) : key, value);
  return value;
}

/** A function of its own, so that the closure does not retain the batch. */
function createLocator(file: string, row: number, names: readonly string[], columns: Columns): Entry['getLocation'] {
  return (field) => (field in columns ? { file, row, column: names[columns[field as Field] as number] } : { file });
}
