import { acceptAny, checkFields, type FieldSchemas, requireArray, requireRecord } from '@surr/kernel';
import { describeTitles } from '../charts/schemas.ts';
import type { TableFigure } from '../report.ts';
import { formatNumber, type Titled } from '../text.ts';

type Cell = string | number | boolean | undefined;

interface TableFigureOptions extends Titled {
  /** The cells of each row, by column name. */
  readonly rows: readonly Record<string, Cell>[];
}

function describeTableFigureOptions(): FieldSchemas<TableFigureOptions> {
  return { ...describeTitles(), rows: requireArray(requireRecord(acceptAny())) };
}

/** A column for each key of the rows. Numbers get four digits; pass a string for any other form. */
export function tableFigure(options: TableFigureOptions): TableFigure {
  const { rows, ...titles } = checkFields('options', options, describeTableFigureOptions);
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const formatCell = (cell: Cell): string => (typeof cell === 'number' ? formatNumber(cell) : String(cell ?? ''));
  return {
    kind: 'table',
    ...titles,
    columns,
    rows: rows.map((row) => columns.map((column) => formatCell(row[column]))),
  };
}
