import { checkFields, type FieldSchemas, optional, requireChoice } from '@surr/kernel';
import { type DiscountCurve, parSwapCurve, zeroRateCurve } from '@surr/pricing';
import { FileError } from '../file-error.ts';
import { PLAUSIBLE_RATES } from '../plausible-rates.ts';
import { type CellBatch, readNumberCell, readPercentCell } from '../records/cells.ts';
import type { Records } from '../records/read-records.ts';
import { createCellError } from '../records/table.ts';
import { parseTenorYears } from '../time/tenors.ts';
import type { DailyCurves } from './join.ts';
import { hasPublishedTenors, selectRateUnit } from './rate-unit.ts';
import { type DailyOptions, describeDailyOptions, findFirstColumn, readSmallTable } from './small-table.ts';

export interface RateOptions extends DailyOptions {
  /** The unit of the file's rates. By default it is inferred, and an ambiguous file is refused. */
  readonly rateUnit?: 'decimal' | 'percent';
}

function describeRateOptions(): FieldSchemas<RateOptions> {
  return { ...describeDailyOptions(), rateUnit: optional(requireChoice(['decimal', 'percent'])) };
}

interface Point {
  readonly index: number;
  readonly column: number;
  readonly years: number;
  readonly rate: number;
}

const TIME_KEYS = ['days', 'years', 'tenor', 'maturity', 'term'];
/** The Treasury quotes each bill twice, as in `4 WEEKS BANK DISCOUNT` and `4 WEEKS COUPON EQUIVALENT`. */
const BILL_DISCOUNT = /bank.?discount.*/i;
const RATE_KEYS = ['rate', 'zerorate', 'zero', 'rate%', 'zerorate%'];

/**
 * Reads continuous zero rates, one row per tenor, or the Treasury's par yields or bill rates, one column per tenor. Returns one curve
 * per day if there is a date column, and otherwise a single curve.
 */
export async function readRates(source: Records, options: RateOptions = {}): Promise<DiscountCurve | DailyCurves> {
  const { rateUnit } = checkFields('options', options, describeRateOptions);
  const kind = {
    description: 'a table of zero rates or Treasury yields',
    findMissingColumns: (keys: readonly string[]) =>
      findYieldColumns(keys).length > 0
        ? []
        : [
            ...(findFirstColumn(keys, TIME_KEYS) < 0 ? ['days (or years, or tenor)'] : []),
            ...(findFirstColumn(keys, RATE_KEYS) < 0 ? ['rate'] : []),
          ],
    findNumericColumns: (keys: readonly string[]) =>
      [...findYieldColumns(keys), findFirstColumn(keys, RATE_KEYS)].filter((column) => column >= 0),
  };
  const batch = await readSmallTable(
    source,
    { ...kind, getDateOrder: (keys) => (hasPublishedTenors(keys) ? 'monthFirst' : undefined) },
    options,
  );
  const { table, days } = batch;
  const isPar = findYieldColumns(table.keys).length > 0;
  let hasPercentSign = table.keys.some((key) => key.endsWith('%'));
  const readRate = (index: number, column: number): number =>
    readPercentCell(batch, index, column, () => (hasPercentSign = true));
  const rawPoints = (isPar ? readParPoints(batch, readRate) : readZeroPoints(batch, readRate)).filter(
    ({ rate }) => !Number.isNaN(rate),
  );
  if (rawPoints.length === 0) throw new FileError({ file: table.file }, 'it has no rates');

  const values = rawPoints.map(({ rate }) => rate);
  const unit = selectRateUnit(values, table, { days, isPar, hasPercentSign, rateUnit });
  const scale = unit === 'percent' ? 100 : 1;
  const byDay = Map.groupBy(rawPoints, ({ index }) => days?.[index] ?? 0);
  const buildCurve = (day: number): DiscountCurve => {
    const points = (byDay.get(day) as Point[]).sort((a, b) => a.years - b.years);
    for (const [i, { index, column, years, rate }] of points.entries()) {
      if (years === points[i - 1]?.years) throw createCellError(batch, index, column, 'is a second rate for its tenor');
      if (rate / scale < PLAUSIBLE_RATES.low || rate / scale > PLAUSIBLE_RATES.high)
        throw createCellError(batch, index, column, 'is not a plausible rate');
    }
    const [times, rates] = [points.map(({ years }) => years), points.map(({ rate }) => rate / scale)];
    // A bill's price is 1 - rate × days / 360.
    if (isPar && BILL_DISCOUNT.test(table.keys[points[0].column]))
      return zeroRateCurve({
        times,
        rates: rates.map((rate, i) => -Math.log(1 - (rate * times[i] * 365) / 360) / times[i]),
      });
    // A par yield is the semiannual coupon of a bond priced at par; under six months it is simple interest.
    return isPar ? parSwapCurve({ tenors: times, rates, frequency: 2 }) : zeroRateCurve({ times, rates });
  };
  if (!days) return buildCurve(0);
  const sorted = [...byDay.keys()].sort((a, b) => a - b);
  return { name: table.file, days: sorted, curves: sorted.map(buildCurve) };
}

function parseColumnTenor(name: string): number {
  return parseTenorYears(name.replace(BILL_DISCOUNT, '').replace(/coupon.?equiv.*/i, ''));
}

function findYieldColumns(keys: readonly string[]): number[] {
  const columns = [...keys.keys()].filter((column) => parseColumnTenor(keys[column]) > 0);
  const discountColumns = columns.filter((column) => BILL_DISCOUNT.test(keys[column]));
  return discountColumns.length > 0 ? discountColumns : columns;
}

function readParPoints({ table, rows }: CellBatch, readRate: (index: number, column: number) => number): Point[] {
  const tenors = findYieldColumns(table.keys).map((column) => ({
    column,
    years: parseColumnTenor(table.names[column]),
  }));
  return rows.flatMap((_, index) => tenors.map((tenor) => ({ ...tenor, index, rate: readRate(index, tenor.column) })));
}

function readZeroPoints(batch: CellBatch, readRate: (index: number, column: number) => number): Point[] {
  const { keys } = batch.table;
  const [timeColumn, column] = [findFirstColumn(keys, TIME_KEYS), findFirstColumn(keys, RATE_KEYS)];
  const unitsPerYear = { days: 365, years: 1 }[keys[timeColumn]];
  return batch.rows.map((cells, index) => {
    const years = unitsPerYear
      ? readNumberCell(batch, index, timeColumn) / unitsPerYear
      : parseTenorYears(String(cells[timeColumn]));
    if (years > 0) return { index, column, years, rate: readRate(index, column) };
    throw createCellError(
      batch,
      index,
      timeColumn,
      unitsPerYear ? 'must be positive' : 'needs a unit, like 3M, or a column named days or years',
    );
  });
}
