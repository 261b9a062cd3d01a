// Reads the strike, expiry and size of each position, from its cells or else from its symbol.
import { adviseOption, composeMessage } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import { memoize } from '../memoize.ts';
import { isNullCell } from '../records/cells.ts';
import type { RowBatch } from '../records/table.ts';
import { formatDay } from '../time/clock.ts';
import { parseStamp } from '../time/stamps.ts';
import type { PositionRows } from './book-rows.ts';
import type { ExpiryReader } from './expiries.ts';
import { hasTenorUnit, isNumeric, parseSide } from './fields.ts';
import type { Layout } from './layout.ts';
import { type PositionSizes, readNumbers, readQuantities, readSparse, readWords } from './read-columns.ts';

const [ONE, NINE] = [49, 57];
/** Fidelity's `Type` is one of these, or Short. */
const ACCOUNT_TYPE = /^\s*(cash|margin|financing)\s*$/i;
/** A hedge's quantity may carry its own sign, beside options that have a side. */
const HEDGE_WITHOUT_SIDE = /^\s*(cash|margin|financing|stock|shares?|futures?|-*)\s*$/i;

/** Whether a cell is neither null nor the 0 that brokers write for a stock's strike. */
function hasValue(text: string): boolean {
  const first = text.charCodeAt(0);
  return (first >= ONE && first <= NINE) || !(isNullCell(text) || /^\s*\$?0([.,]0+)?\s*$/.test(text));
}

function isOption({ types }: PositionRows, index: number): boolean {
  return types[index] === 'call' || types[index] === 'put';
}

function throwMissingColumn({ table, rowNumbers }: RowBatch, index: number, field: string): never {
  throw new FileError({ file: table.file, row: rowNumbers[index] }, `no column or symbol holds the ${field}`);
}

function toFloat64Array(values: ArrayLike<number>): Float64Array {
  return values instanceof Float64Array ? values : Float64Array.from(values);
}

/** NaN for a stock or a future. */
export function readStrikes(positions: PositionRows, layout: Layout): Float64Array {
  const { batch, instruments } = positions;
  const [column] = layout.columns.strike ?? [];
  const needsCell = (index: number): boolean => isOption(positions, index) && instruments[index]?.strike === undefined;
  const isPresent = (index: number): boolean => needsCell(index) || hasValue(batch.rows[index][column]);
  const strikes =
    column === undefined
      ? new Float64Array(batch.rows.length).fill(Number.NaN)
      : toFloat64Array(readSparse(batch, isPresent, (part) => readNumbers('strike', part, layout), Number.NaN) ?? []);
  for (let index = 0; index < strikes.length; index++) {
    if (!Number.isNaN(strikes[index])) continue;
    if (needsCell(index)) throwMissingColumn(batch, index, 'strike');
    strikes[index] = instruments[index]?.strike ?? Number.NaN;
  }
  return strikes;
}

/** The dates that a cell stands for under any order of day, month and year. Undefined if it names only a month. */
const listPossibleDates = memoize((text: string): string[] | undefined => {
  const stamps = (['monthFirst', 'dayFirst', 'yearFirst'] as const).flatMap((order) => parseStamp(text, order) ?? []);
  const isSpan = (isNumeric(text) && !/^20\d{4}$/.test(text)) || hasTenorUnit(text);
  if (stamps.length === 0 && !isSpan && /^\s*([a-z]{3,9}[ '-]*(20)?\d\d|20\d{4})\s*$/i.test(text)) return undefined;
  return stamps.flatMap(({ day, minutes }) => (minutes ? [] : formatDay(day)));
});

/** Blank for a stock, and for a future whose symbol needs the valuation date. */
export function readExpiries(positions: PositionRows, reader: ExpiryReader | undefined): ArrayLike<number | string> {
  const { batch, types, instruments } = positions;
  const needsCell = (index: number): boolean => types[index] !== 'stock' && !instruments[index]?.type;
  // A symbol that agrees with its cell also settles the order of that cell's day and month.
  const isPresent = (index: number): boolean => {
    if (needsCell(index)) return true;
    const [text, date] = [batch.rows[index][reader?.column ?? 0], instruments[index]?.date];
    if (!hasValue(text)) return false;
    const dates = listPossibleDates(text);
    return date === undefined ? dates !== undefined : dates?.includes(date) === false;
  };
  const cells = reader && readSparse(batch, isPresent, reader.read, '');
  if (cells instanceof Float64Array) return cells;
  return types.map((_, index) => {
    if (!cells && needsCell(index)) throwMissingColumn(batch, index, 'expiry');
    const expiry = cells?.[index] ?? '';
    return expiry === '' ? (instruments[index]?.date ?? '') : expiry;
  });
}

/** Creates a reader of sizes. A multiplier is NaN where the default applies. `givenMultiplier` is for every option. */
export function createSizeReader(
  layout: Layout,
  givenMultiplier: number | undefined,
): (positions: PositionRows) => PositionSizes {
  const [sideColumn] = layout.columns.side ?? [];
  const [multiplierColumn] = layout.columns.multiplier ?? [];
  let [firstUnsizedRow, firstSizedRow]: (number | undefined)[] = [];

  function readMultipliers({ batch, types, instruments }: PositionRows): Float64Array | undefined {
    if (givenMultiplier !== undefined) {
      const isSized = (index: number): boolean =>
        types[index] === 'stock' || (types[index] === 'future' && Boolean(instruments[index]?.multiplier));
      return new Float64Array(types.length).map((_, index) => (isSized(index) ? Number.NaN : givenMultiplier));
    }
    if (multiplierColumn === undefined) return undefined;
    const isPresent = (index: number): boolean => !isNullCell(batch.rows[index][multiplierColumn]);
    const values = readSparse(batch, isPresent, (part) => readNumbers('multiplier', part, layout), Number.NaN);
    return toFloat64Array(values ?? []);
  }

  /** Contracts counted as one unit each would be added to shares, or to contracts of a known size. */
  function checkUnits({ batch, types, instruments }: PositionRows, multipliers: Float64Array | undefined): void {
    for (let index = 0; index < types.length; index++) {
      const isSized = types[index] === 'stock' || multipliers?.[index] || instruments[index]?.multiplier !== undefined;
      if (isSized) firstSizedRow ??= batch.rowNumbers[index];
      else firstUnsizedRow ??= batch.rowNumbers[index];
    }
    if (firstUnsizedRow === undefined || firstSizedRow === undefined) return;
    const advice = composeMessage`add a multiplier column, or give ${adviseOption('multiplier')}, such as 100`;
    throw new FileError(
      { file: batch.table.file, row: firstUnsizedRow },
      composeMessage`the contract has no multiplier, so it cannot be added to row ${firstSizedRow}; ${multiplierColumn === undefined ? advice : 'fill in its cell'}`,
    );
  }

  return (positions) => {
    const { batch } = positions;
    const hasSide = (index: number): boolean =>
      !(isOption(positions, index) ? ACCOUNT_TYPE : HEDGE_WITHOUT_SIDE).test(batch.rows[index][sideColumn]);
    const readSides = (part: RowBatch) => readWords('side', part, layout, parseSide);
    const sides = sideColumn === undefined ? undefined : readSparse(batch, hasSide, readSides, '' as const);
    const [quantity, multiplier] = [readQuantities(batch, layout, sides), readMultipliers(positions)];
    checkUnits(positions, multiplier);
    return { ...(quantity && { quantity }), ...(multiplier && { multiplier }) };
  };
}
