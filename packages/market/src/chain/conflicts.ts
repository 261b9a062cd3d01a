import { adviseOption, composeMessage } from '@surr/kernel';
import { quoteText } from '../file-error.ts';
import { type CellBatch, isNullCell } from '../records/cells.ts';
import { createCellError } from '../records/table.ts';
import { parseStamp } from '../time/stamps.ts';
import { listNameReadings } from './column-names.ts';
import { type Field, parseLooseNumber, parseSign } from './fields.ts';
import type { Leg } from './layout.ts';

type ConflictTest = (text: string, otherText: string) => boolean;

/** A time may be from the weekend after the date. */
function areDifferentDays(text: string, otherText: string, minDayCount: number): boolean {
  const [a, b] = [parseStamp(text), parseStamp(otherText)];
  return Boolean(a && b && Math.abs(a.day - b.day) >= (a.minutes || b.minutes ? 4 : minDayCount));
}

/** For the fields whose columns must agree under any name. Other names, such as `mid` and `mark`, have a precedence. */
const CONFLICT_TESTS: Partial<Record<Field, ConflictTest>> = {
  // A monthly was listed as expiring on the Saturday.
  expiry: (a, b) => areDifferentDays(a, b, 3),
  date: (a, b) => areDifferentDays(a, b, 1),
  type: (a, b) => parseSign(a) * parseSign(b) < 0,
  // OptionMetrics writes thousandths.
  strike: (a, b) =>
    [1, 1000, 0.001].every((scale) => Math.abs((scale * parseLooseNumber(a)) / parseLooseNumber(b) - 1) > 0.001),
};

/** Throws if two columns that could hold one field differ in the batch. */
export function checkColumnsAgree(batch: CellBatch, { columns, alternatives }: Leg): void {
  const { keys, names } = batch.table;
  for (const [field, column] of Object.entries(columns) as [Field, number][]) {
    for (const other of alternatives[field] ?? []) {
      if (keys[other] === 'key' || (keys[other].length === 1 && keys[other] !== keys[column])) continue;
      // No precedence decides between two columns of one name, or two that only match the field's pattern.
      const isTie =
        keys[other] === keys[column] || listNameReadings(names[column]).some(({ key }) => key === `~${field}`);
      const isConflict =
        isTie && (keys[other] === keys[column] || !(field in CONFLICT_TESTS)) && field !== 'symbol'
          ? (a: string, b: string) => a.trim() !== b.trim()
          : CONFLICT_TESTS[field];
      const index = batch.rows.findIndex(
        (cells) => !isNullCell(cells[other]) && isConflict?.(String(cells[column]), String(cells[other])),
      );
      if (index < 0) continue;
      const otherCell = `${quoteText(String(batch.rows[index][other]))} in column ${quoteText(names[other])}`;
      const advice =
        keys[other] === keys[column]
          ? 'two columns have this name; rename one'
          : composeMessage`either may be the ${field}; name the right one with ${adviseOption('columns', { keys: [field] })} ${field}=NAME`;
      throw createCellError(batch, index, column, composeMessage`differs from ${otherCell}: ${advice}`);
    }
  }
}
