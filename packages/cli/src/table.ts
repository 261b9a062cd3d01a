import { escapeControlCharacters } from './output.ts';

export interface Column<Row> {
  readonly title: string;
  getCell(row: Row): string | number;
  /** Right by default, which suits numbers. */
  readonly align?: 'left';
}

/** Formats `rows` as padded columns under their titles, with control characters escaped. */
export function formatTable<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string {
  const padded = columns.map(({ title, getCell, align }) => {
    const texts = [title, ...rows.map((row) => escapeControlCharacters(String(getCell(row))))];
    const width = texts.reduce((maxWidth, text) => Math.max(maxWidth, text.length), 0);
    return texts.map((text) => (align === 'left' ? text.padEnd(width) : text.padStart(width)));
  });
  return padded[0]
    .map((_, line) =>
      padded
        .map((column) => column[line])
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
