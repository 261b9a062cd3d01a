// Adds up the batches of a book, and formats the totals.
import type { BookValue, Convention, GreekName, Scenario, VegaGrid } from '@surr/calibrate';
import { type AnyFit, describeFitTime } from '../fit-input.ts';
import { type Column, formatTable } from '../table.ts';

export interface BookSummary {
  readonly convention: Convention;
  /** By kind of contract. */
  readonly rowCounts: Record<string, number>;
  /** By kind of contract, the first few distinct multipliers. */
  readonly multipliers: Record<string, number[]>;
  readonly totals: Record<'value' | GreekName, number>;
  readonly vegaBuckets: VegaGrid & {
    readonly vega: number[][];
    readonly byExpiry: number[];
    readonly byStrike: number[];
  };
  readonly scenarios: { readonly name: string; change: number; flooredRowCount: number }[];
}

const MAX_LISTED_MULTIPLIER_COUNT = 5;

/** A scenario that is given twice counts once. */
export function selectDistinctScenarios(scenarios: readonly Scenario[]): Scenario[] {
  const byName = new Map<string, Scenario>();
  for (const scenario of scenarios) {
    const first = byName.getOrInsert(scenario.name, scenario);
    if (first !== scenario && (first.definition.name ?? scenario.definition.name) !== undefined) {
      throw new Error(`two scenarios are named ${JSON.stringify(scenario.name)}`);
    }
  }
  return [...byName.values()];
}

export function createSummary({ convention, totals, vegaBuckets, scenarios }: BookValue): BookSummary {
  const createZeros = (values: readonly number[]): number[] => values.map(() => 0);
  const { vega, byExpiry, byStrike } = vegaBuckets;
  return {
    convention,
    rowCounts: {},
    multipliers: {},
    totals: Object.fromEntries(Object.keys(totals).map((name) => [name, 0])) as BookSummary['totals'],
    vegaBuckets: {
      ...vegaBuckets,
      vega: vega.map(createZeros),
      byExpiry: createZeros(byExpiry),
      byStrike: createZeros(byStrike),
    },
    scenarios: scenarios.map(({ name }) => ({ name, change: 0, flooredRowCount: 0 })),
  };
}

/** Adds each element or field of `terms` to that of `sums`. */
export function addTo<Sums extends object>(sums: Sums, terms: Readonly<Sums>): void {
  for (const [key, term] of Object.entries(terms)) (sums as Record<string, number>)[key] += term as number;
}

export function addToSummary(summary: BookSummary, bookValue: BookValue): void {
  const { today, multipliers, totals, vegaBuckets, scenarios } = bookValue;
  addTo(summary.totals, totals);
  addTo(summary.vegaBuckets.byExpiry, vegaBuckets.byExpiry);
  addTo(summary.vegaBuckets.byStrike, vegaBuckets.byStrike);
  for (const [index, vega] of vegaBuckets.vega.entries()) addTo(summary.vegaBuckets.vega[index], vega);
  for (const [index, { change, volFloored }] of scenarios.entries()) {
    summary.scenarios[index].change += change;
    if (volFloored.includes(true)) summary.scenarios[index].flooredRowCount += volFloored.filter(Boolean).length;
  }
  // Consecutive rows of one kind and multiplier are counted together.
  for (let start = 0, end = 0; start < multipliers.length; start = end) {
    const [kind, multiplier] = [today.kind[start], multipliers[start]];
    while (today.kind[end] === kind && multipliers[end] === multiplier) end++;
    summary.rowCounts[kind] = (summary.rowCounts[kind] ?? 0) + end - start;
    summary.multipliers[kind] ??= [];
    const listed = summary.multipliers[kind];
    if (listed.length < MAX_LISTED_MULTIPLIER_COUNT && !listed.includes(multiplier)) listed.push(multiplier);
  }
}

export function describeRows({ rowCounts, multipliers }: BookSummary): string {
  const describeKind = ([kind, count]: [string, number]): string =>
    kind === 'expired' ? `${count} expired` : `${count} ${kind} (multiplier ${multipliers[kind].join(', ')})`;
  return `rows: ${Object.entries(rowCounts).map(describeKind).join(', ')}`;
}

export function formatSummary(
  fit: AnyFit,
  { convention, totals, scenarios }: BookSummary,
  heldFixed: Readonly<Record<GreekName, string>>,
): string[] {
  const formatScenario = ({ name, change, flooredRowCount: count }: BookSummary['scenarios'][number]): string => {
    const floored = count > 0 ? ` (the vol is floored in ${count} row${count > 1 ? 's' : ''})` : '';
    return `  change at ${name}: ${change.toFixed(2)}${floored}`;
  };
  return [
    `Under ${fit.model} fitted to ${fit.underlying}${describeFitTime(fit)}, the book is worth ${totals.value.toFixed(2)}.`,
    `Its risk under the convention ${convention}:`,
    ...Object.entries(heldFixed)
      .filter(([greek]) => !greek.startsWith('vix') || totals[greek as GreekName] !== 0)
      .map(([greek, fixed]) => `  ${greek} ${formatGreek(totals[greek as GreekName])}, holding fixed ${fixed}`),
    ...scenarios.map(formatScenario),
    `The fit has a spot of ${fit.spot.toFixed(2)}, ${fit.exercise} exercise, and a residual of ${fit.rmseBp.toFixed(1)} bp of vol (RMS).`,
  ];
}

/** Six digits, and no exponent for a large total. */
function formatGreek(total: number): string {
  return Math.abs(total) >= 1e5 ? total.toFixed(0) : total.toPrecision(6);
}

export function formatVegaTable({ vegaBuckets }: BookSummary): string[] {
  const { expiries, moneyness, strikes, vega, byExpiry, byStrike } = vegaBuckets;
  const total = byExpiry.reduce((sum, value) => sum + value, 0);
  const labels = [...expiries.map((years) => years.toFixed(3)), 'Total'];
  const table = [...vega.map((row, index) => [...row, byExpiry[index]]), [...byStrike, total]];
  const columns: Column<number>[] = [
    { title: 'Years', getCell: (row) => labels[row], align: 'left' },
    ...[...(strikes ?? moneyness ?? []), 'Total'].map((title, column) => ({
      title: String(title),
      getCell: (row: number) => table[row][column].toFixed(2),
    })),
  ];
  return [
    `Vega per unit of vol, by expiry and ${strikes ? 'strike' : 'K / F'}:`,
    ...formatTable(columns, [...labels.keys()]).split('\n'),
  ];
}
