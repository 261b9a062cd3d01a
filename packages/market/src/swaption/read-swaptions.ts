import {
  adviseOption,
  checkFields,
  composeMessage,
  computeMedian,
  type FieldSchemas,
  optional,
  requireChoice,
  requireMatch,
} from '@surr/kernel';
import { VOL_TYPES, type VolType } from '@surr/pricing';
import { selectRateUnit } from '../daily/rate-unit.ts';
import { type DailyOptions, describeDailyOptions } from '../daily/small-table.ts';
import { FileError } from '../file-error.ts';
import { PLAUSIBLE_RATES } from '../plausible-rates.ts';
import { toColumnKey } from '../records/header.ts';
import type { Records } from '../records/read-records.ts';
import { createCellError } from '../records/table.ts';
import { formatDay } from '../time/clock.ts';
import { groupCellsByDay, LEG_TERM_KEYS, readTenorTable, type TenorTable, type TenorTableKind } from './tenor-table.ts';

/** The day counts of a swap's fixed leg. */
export const DAY_COUNTS = ['actual/360', 'actual/365', '30/360'] as const;
export type DayCount = (typeof DAY_COUNTS)[number];

/** One day's swaption vols and par swap rates, as decimals in the market's own day count. Times are in years. */
export interface SwaptionSnapshot {
  /** The date of the quotes, as `2024-01-05`. Absent if neither file has dates. */
  readonly date?: string;
  /** The convention in which the vols are quoted. */
  readonly volType: VolType;
  /** The day count of the swaps' fixed legs. */
  readonly dayCount: DayCount;
  /** Fixed payments a year. */
  readonly frequency: number;
  /** The at-the-money vols, ordered by expiry and tenor. */
  readonly quotes: Readonly<Record<'expiry' | 'tenor' | 'vol', readonly number[]>>;
  /** The par swap rate at each tenor. */
  readonly parRates: Readonly<Record<'tenors' | 'rates', readonly number[]>>;
}

export interface ReadSwaptionsOptions extends DailyOptions {
  /** Par swap rates by tenor, with or without dates. */
  readonly curve: Records;
  /** The convention of the file's vols. By default it is inferred from the file's name, titles or tickers. */
  readonly volType?: VolType;
  /**
   * The day count of the fixed legs. By default that in a column of the curve's file; else `actual/365` if the file
   * names SONIA or TONA; else `actual/360`, as for SOFR and €STR.
   */
  readonly dayCount?: DayCount;
  /** Fixed payments a year. By default those in a column of the curve's file, or else 1. */
  readonly frequency?: number;
  /** The unit of the file's rates. By default it is inferred, and an ambiguous file is refused. */
  readonly rateUnit?: 'decimal' | 'percent';
}

function describeOptions(): FieldSchemas<ReadSwaptionsOptions> {
  return {
    ...describeDailyOptions(),
    curve: requireMatch('a file of par swap rates', (curve) => curve !== undefined),
    volType: optional(requireChoice(VOL_TYPES)),
    dayCount: optional(requireChoice(DAY_COUNTS)),
    frequency: optional(requireChoice([1, 2, 4, 12])),
    rateUnit: optional(requireChoice(['decimal', 'percent'])),
  };
}

const VOL_KEYS: Readonly<Record<VolType, readonly string[]>> = {
  normal: ['normalvol'],
  lognormal: ['blackvol', 'lognormalvol'],
};

/** A table may have a column for each type of vol, and `volType` then selects one. */
function describeVolTable(volType: VolType | undefined): TenorTableKind {
  const typedKeys = (volType ? [volType] : VOL_TYPES).flatMap((type) => VOL_KEYS[type]);
  return {
    description: 'a table of swaption vols by expiry and tenor',
    axisCount: 2,
    valueName: volType ? `${volType} vol` : 'vol',
    valueKeys: [...typedKeys, 'vol', 'impliedvol', 'volatility', 'volbp', 'vol%', 'mid', 'value'],
  };
}

const CURVE_TABLE = {
  description: 'a table of par swap rates by tenor',
  axisCount: 1,
  valueName: 'rate',
  valueKeys: ['rate', 'parrate', 'swaprate', 'rate%', 'parrate%', 'swaprate%', 'mid', 'quote', 'value'],
};

/** By `toColumnKey` of a cell. */
const DAY_COUNT_BY_NAME: readonly (readonly [RegExp, DayCount])[] = [
  [/^a(ct|ctual)?360$/, 'actual/360'],
  [/^a(ct|ctual)?365(f|fixed)?$/, 'actual/365'],
  [/^30[eu]?360$/, '30/360'],
];
const FREQUENCY_BY_NAME: readonly (readonly [RegExp, number])[] = [
  [/^(1|a|1y|12m|annual(ly)?)$/, 1],
  [/^(2|s|6m|semi(annual(ly)?)?)$/, 2],
  [/^(4|q|3m|quarterly)$/, 4],
  [/^(12|m|1m|monthly)$/, 12],
];

/** Words in a file's name, titles and header. Bloomberg's tickers have SN for normal vols, and SV for lognormal ones. */
const VOL_TYPE_WORDS: Readonly<Record<VolType, RegExp>> = {
  normal: /(?<!log[\s_-]?)normal|bachelier|(?<![a-z])bps?(?![a-z])|\b[a-z]{2}sn\w*\d/i,
  lognormal: /log[\s_-]?normal|black|\b[a-z]{2}sv\w*\d/i,
};
/** The divisors that a median vol of up to each size has: a decimal, a percentage or basis points. */
const VOL_UNITS: Readonly<Record<VolType, readonly (readonly [maxMedian: number, divisor: number])[]>> = {
  normal: [
    [0.05, 1],
    [5, 100],
    [Infinity, 1e4],
  ],
  lognormal: [
    [3, 1],
    [Infinity, 100],
  ],
};

/** Reads at-the-money swaption vols, and joins each day's to its par swap rates. The earliest day is first. */
export async function readSwaptions(source: Records, options: ReadSwaptionsOptions): Promise<SwaptionSnapshot[]> {
  const { curve, dateOrder, signal } = checkFields('options', options, describeOptions);
  const volTable = orderAxes(await readTenorTable(source, describeVolTable(options.volType), options));
  const curveTable = await readTenorTable(curve, CURVE_TABLE, { dateOrder, signal });
  const volType = options.volType ?? inferVolType(volTable);
  const frequency = options.frequency ?? readLegTerm(curveTable, 'frequency', FREQUENCY_BY_NAME) ?? 1;
  const dayCount =
    options.dayCount ??
    readLegTerm(curveTable, 'dayCount', DAY_COUNT_BY_NAME) ??
    (/sonia|tona|bpsws|jyso/i.test(joinCaptions(curveTable)) ? 'actual/365' : 'actual/360');
  const median = computeMedian(volTable.cells.map(({ value }) => value));
  const volDivisor = volTable.hasPercentSign
    ? 100
    : (VOL_UNITS[volType].find(([maxMedian]) => median <= maxMedian)?.[1] as number);
  const rateDivisor = getRateDivisor(curveTable, options.rateUnit);
  checkValues(volTable, (vol) => vol > 0, 'is not a positive vol');
  checkValues(
    curveTable,
    (rate) => rate / rateDivisor >= PLAUSIBLE_RATES.low && rate / rateDivisor <= PLAUSIBLE_RATES.high,
    'is not a plausible rate',
  );

  const [volsByDay, ratesByDay] = [volTable, curveTable].map(groupCellsByDay);
  if (volsByDay.has(undefined) !== ratesByDay.has(undefined) && volsByDay.size * ratesByDay.size > 1) {
    const [undated, dated] = volsByDay.has(undefined) ? [volTable, curveTable] : [curveTable, volTable];
    throw new FileError(
      { file: undated.batch.table.file },
      `it has no dates, and ${dated.batch.table.file} has several`,
    );
  }
  const days = [...(volsByDay.has(undefined) ? ratesByDay : volsByDay).keys()].sort((a = 0, b = 0) => a - b);
  const snapshots = days.flatMap((day) => {
    const [vols, rates] = [volsByDay, ratesByDay].map((byDay) => byDay.get(day) ?? byDay.get(undefined));
    if (!vols || !rates) return [];
    return {
      ...(day !== undefined && { date: formatDay(day) }),
      ...{ volType, dayCount, frequency },
      quotes: {
        expiry: vols.map(({ tenors }) => tenors[0]),
        tenor: vols.map(({ tenors }) => tenors[1]),
        vol: vols.map(({ value }) => value / volDivisor),
      },
      parRates: { tenors: rates.map(({ tenors }) => tenors[0]), rates: rates.map(({ value }) => value / rateDivisor) },
    };
  });
  if (snapshots.length > 0) return snapshots;
  throw new FileError(
    { file: curveTable.batch.table.file },
    `it has none of the dates of ${volTable.batch.table.file}`,
  );
}

/**
 * Puts the option's expiry first. Only options run for under a year, which outweighs the captions: vendors call either
 * axis a maturity or a term. With no evidence the expiry is the first, as in "1Y x 5Y" and in the rows of a matrix.
 */
function orderAxes(table: TenorTable): TenorTable {
  const { axisNames, cells } = table;
  const getExpiryScore = (axis: number): number =>
    4 * Number(cells.some(({ tenors }) => tenors[axis] < 1)) +
    Number(/expir|option/i.test(axisNames[axis])) -
    Number(/tenor|swap|underlying/i.test(axisNames[axis]));
  if (getExpiryScore(0) >= getExpiryScore(1)) return table;
  return { ...table, cells: cells.map((cell) => ({ ...cell, tenors: cell.tenors.toReversed() })) };
}

function joinCaptions({ batch: { table } }: TenorTable): string {
  return [table.file.split(/[\\/]/).at(-1), ...table.titles, table.names, ...table.subheaders].flat().join(' ');
}

function inferVolType(table: TenorTable): VolType {
  const named = VOL_TYPES.filter((volType) => VOL_TYPE_WORDS[volType].test(joinCaptions(table)));
  if (named.length === 1) return named[0];
  throw new FileError(
    { file: table.batch.table.file },
    composeMessage`its vols may be normal or lognormal; give ${adviseOption('volType', { choices: VOL_TYPES })}`,
  );
}

/** The one value of a term of the fixed legs, if the curve has a column for it. */
function readLegTerm<Value>(
  { batch }: TenorTable,
  option: 'dayCount' | 'frequency',
  patterns: readonly (readonly [RegExp, Value])[],
): Value | undefined {
  const column = batch.table.keys.findIndex((key) => LEG_TERM_KEYS[option].test(key));
  if (column < 0) return undefined;
  const values = batch.rows.map(
    (cells) => patterns.find(([name]) => name.test(toColumnKey(String(cells[column]))))?.[1],
  );
  const index = values.findIndex((value) => value === undefined || value !== values[0]);
  if (index < 0) return values[0];
  const problem = values[index] === undefined ? 'is not supported' : "differs from the first row's";
  throw createCellError(batch, index, column, composeMessage`${problem}; give ${adviseOption(option)} for all tenors`);
}

function getRateDivisor(
  { batch, cells, hasPercentSign }: TenorTable,
  rateUnit: ReadSwaptionsOptions['rateUnit'],
): number {
  const days = cells[0].day === undefined ? undefined : cells.map(({ day }) => day as number);
  const unit = selectRateUnit(
    cells.map(({ value }) => value),
    batch.table,
    { days, isPar: true, hasPercentSign, rateUnit },
  );
  return unit === 'percent' ? 100 : 1;
}

function checkValues({ batch, cells }: TenorTable, isValid: (value: number) => boolean, problem: string): void {
  const invalid = cells.find(({ value }) => !isValid(value));
  if (invalid) throw createCellError(batch, invalid.index, invalid.column, problem);
}
