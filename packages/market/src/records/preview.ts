import { checkFields, type FieldSchemas } from '@surr/kernel';
import { openSheets, type Records } from '../tables/open-sheets.ts';
import { getSourceName } from '../tables/source.ts';
import { trimRow } from './header.ts';
import { describeReadOptions, type ReadOptions } from './table.ts';

/** The start of a file, of a workbook's sheet or of an archive's member. */
export interface SheetPreview {
  /** Of the sheet or the member. Absent in other formats. */
  readonly name?: string;
  /** The first 10 rows that are not blank, as text. Titles and headers are among them. */
  readonly rows: readonly (readonly string[])[];
}

type PreviewOptions = Pick<ReadOptions, 'name' | 'signal'>;

const PREVIEW_ROW_COUNT = 10;

function describeOptions(): FieldSchemas<PreviewOptions> {
  const { name, signal } = describeReadOptions();
  return { name, signal };
}

/** The leading rows of each sheet of a file in any supported format, so that a user can choose its `columns` or `sheet`. */
export async function previewSheets(source: Records, options: PreviewOptions = {}): Promise<SheetPreview[]> {
  const { name: file = getSourceName(source), signal } = checkFields('options', options, describeOptions);
  const sheets = await openSheets(source, {
    file,
    signal,
    // No reading is complete, so the delimiter with the most cells and the JSON table with the most rows are selected.
    countMissingColumns: () => 1,
    isUsedColumn: () => true,
    getProjection: () => undefined,
    checkRowCount: () => {},
  });
  for (const { blocks } of sheets) await (blocks as Partial<AsyncGenerator>).return?.(undefined);
  return sheets.map(({ name, firstBlock }) => {
    const rows = firstBlock.values().map(trimRow);
    return { name, rows: [...rows.filter((cells) => cells.length > 0).take(PREVIEW_ROW_COUNT)] };
  });
}
