// A table of numbers that are labelled by tenors, in any arrangement: the labels may be in the header, in the rows under
// it, or in columns, and there may be a row for each date.

import { type DailyOptions, findDateColumn, findFirstColumn, readSmallTable } from '../daily/small-table.ts';
import { FileError } from '../file-error.ts';
import { type CellBatch, readNumberCell, readPercentCell } from '../records/cells.ts';
import type { TableSample } from '../records/header.ts';
import { checkOtherColumns } from '../records/matrix-columns.ts';
import type { Records } from '../records/read-records.ts';
import { createCellError } from '../records/table.ts';
import type { Day } from '../time/clock.ts';
import { parseDates } from '../time/dates.ts';
import { parseTenorYears } from '../time/tenors.ts';

export interface TenorTableKind {
  readonly description: string;
  /** The number of tenors that label each value. */
  readonly axisCount: number;
  /** What the values are, in a message about a missing column. */
  readonly valueName: string;
  /** The names of the column of values, if the header has no tenors. */
  readonly valueKeys: readonly string[];
}

export interface TenorCell {
  readonly index: number;
  readonly column: number;
  readonly day: Day | undefined;
  /** In years, one for each of the table's axes. */
  readonly tenors: readonly number[];
  readonly value: number;
}

export interface TenorTable {
  readonly batch: CellBatch;
  /** The caption of each axis, in the order of a cell's `tenors`: the label columns, and then the header's rows. */
  readonly axisNames: readonly string[];
  /** Without the empty ones. */
  readonly cells: readonly TenorCell[];
  readonly hasPercentSign: boolean;
}

/** A column with such a name, and a header that starts with one, may have years with no unit. */
const TENOR_KEY = /expir|tenor|maturity|term|years/;
/** The columns that describe a swap's fixed leg. They label no axis, even if a cell is a tenor such as 6M. */
export const LEG_TERM_KEYS = {
  dayCount: /^(fixed(leg)?)?(daycount|dcc$)/,
  frequency: /^(fixed(leg)?)?(pay(ment)?)?freq/,
};
const UNSUPPORTED_KEY = /strike|offset|moneyness|shift/;

/** `5Y`, or a pair such as `1Mx5Y`, `1M 5Y` or `1y5y`. Empty for other text. */
function parseTenorLabel(label: string, allowsNumber: boolean): number[] {
  if (allowsNumber && Number(label) > 0) return [Number(label)];
  const [, ...pair] = /^\s*([\d.]+\s*[a-wyz]+)[\sx×*_/-]*([\d.]+\s*[a-z]+)\s*$/i.exec(label) ?? [];
  const tenors = (pair.length > 0 ? pair : [label]).map(parseTenorYears);
  return tenors.every((years) => years > 0) ? tenors : [];
}

function parseHeaderTenors(keys: readonly string[], names: readonly string[]): number[][] {
  return names.map((name) => parseTenorLabel(name, TENOR_KEY.test(keys[0])));
}

function findValueColumns(keys: readonly string[], names: readonly string[], { valueKeys }: TenorTableKind): number[] {
  const labelled = parseHeaderTenors(keys, names).flatMap((tenors, column) => (tenors.length > 0 ? column : []));
  return labelled.length > 1 ? labelled : [findFirstColumn(keys, valueKeys)].filter((column) => column >= 0);
}

export async function readTenorTable(
  source: Records,
  kind: TenorTableKind,
  options: DailyOptions,
): Promise<TenorTable> {
  const findMissingColumns = (keys: readonly string[], sample?: TableSample): string[] =>
    findValueColumns(keys, sample?.names ?? keys, kind).length > 0
      ? []
      : [`${kind.valueName} (or one for each tenor, such as 5Y)`];
  const batch = await readSmallTable(
    source,
    {
      ...kind,
      findMissingColumns,
      findNumericColumns: (keys) => [...keys.keys()].filter((column) => column !== findDateColumn(keys)),
    },
    options,
  );
  const { table, rows, rowNumbers } = batch;
  const { file, keys, names } = table;
  const unsupported = names.find((_, column) => UNSUPPORTED_KEY.test(keys[column]));
  if (unsupported) throw new FileError({ file, column: unsupported }, 'only quotes at the money can be read');

  const valueColumns = findValueColumns(keys, names, kind);
  const otherColumns = [...keys.keys()].filter(
    (column) =>
      !valueColumns.includes(column) &&
      column !== findDateColumn(keys) &&
      !Object.values(LEG_TERM_KEYS).some((pattern) => pattern.test(keys[column])),
  );
  const isDateColumn = (column: number): boolean =>
    /^\d+[-/. ]\w+[-/. ]\d+|^\d{5,8}$/.test(String(rows[0][column]).trim());
  // The header of a column of dates is often the caption of the header's own row.
  const dateColumn = batch.days ? undefined : otherColumns.find(isDateColumn);
  const listDateCells = (column: number) =>
    rows.map((row, i) => ({
      text: String(row[column]),
      location: { file, row: rowNumbers[i], column: names[column] },
    }));
  const days =
    dateColumn === undefined ? batch.days : parseDates(listDateCells(dateColumn), options).map(({ day }) => day);

  function readRowTenors(index: number, column: number): number[] {
    const tenors = parseTenorLabel(String(rows[index][column]), false);
    return tenors.length > 0 || !TENOR_KEY.test(keys[column]) ? tenors : [readNumberCell(batch, index, column)];
  }
  const labelColumns = otherColumns.filter((column) => column !== dateColumn && readRowTenors(0, column).length > 0);
  const headerRows = [names, ...table.subheaders]
    .map((labels) => ({ caption: labels[0], tenors: parseHeaderTenors(keys, labels) }))
    .filter(({ tenors }) => valueColumns.every((column) => tenors[column]?.length > 0));
  const axisNames = [
    ...labelColumns.flatMap((column) => readRowTenors(0, column).map(() => names[column])),
    ...headerRows.flatMap(({ caption, tenors }) =>
      tenors[valueColumns[0]].map(() => (labelColumns.includes(0) ? '' : caption)),
    ),
  ];
  if (axisNames.length !== kind.axisCount) {
    throw new FileError(
      { file },
      `it is not ${kind.description}: each value needs ${kind.axisCount} of the labels such as 5Y, and has ${axisNames.length}`,
    );
  }

  const unusedColumns = otherColumns.filter(
    (column) => column > 0 && column !== dateColumn && !labelColumns.includes(column),
  );
  if (valueColumns.length > 1) checkOtherColumns(batch, valueColumns, unusedColumns, 'tenor such as 5Y');

  let hasPercentSign = valueColumns.some((column) => keys[column].endsWith('%'));
  const cells = rows.flatMap((_, index) => {
    const rowTenors = labelColumns.flatMap((column) => {
      const tenors = readRowTenors(index, column);
      if (tenors[0] > 0 && tenors.length === readRowTenors(0, column).length) return tenors;
      throw createCellError(batch, index, column, 'is not a tenor, such as 6M or 5Y');
    });
    return valueColumns.flatMap((column) => {
      const value = readPercentCell(batch, index, column, () => (hasPercentSign = true));
      const tenors = [...rowTenors, ...headerRows.flatMap((header) => header.tenors[column])];
      return Number.isNaN(value) ? [] : { index, column, day: days?.[index], tenors, value };
    });
  });
  if (cells.length === 0) throw new FileError({ file }, 'it has no values');
  return { batch, axisNames, cells, hasPercentSign };
}

/** Each day's cells, ordered by their tenors. A table with no dates has the one key `undefined`. */
export function groupCellsByDay({ batch, cells }: TenorTable): Map<Day | undefined, TenorCell[]> {
  const compareTenors = (a: TenorCell, b: TenorCell): number =>
    a.tenors[0] - b.tenors[0] || a.tenors[1] - b.tenors[1] || 0;
  const groups = Map.groupBy(cells, ({ day }) => day);
  for (const group of groups.values()) {
    const repeated = group.sort(compareTenors).find((cell, i) => i > 0 && compareTenors(cell, group[i - 1]) === 0);
    if (repeated)
      throw createCellError(batch, repeated.index, repeated.column, 'is a second value for its date and tenors');
  }
  return groups;
}
