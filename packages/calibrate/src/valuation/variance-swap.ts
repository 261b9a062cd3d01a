// The variance that a log contract pays, from a surface's own vols. Replication by puts and calls equals the mean of the
// implied variance against the normal density of Black's d₂ (Gatheral, The Volatility Surface, chapter 11).
import {
  checkFields,
  createInputError,
  createPacer,
  type FieldSchemas,
  formatValue,
  normalPdf,
  optional,
  requireColumn,
  requireSignal,
} from '@surr/kernel';
import type { VolSurface } from '@surr/pricing';
import { MAX_EXPIRY } from './book.ts';
import { getCalendar } from './calendar.ts';
import { getErrorIndex } from './columns.ts';
import type { ValuationContext } from './context.ts';
import { requireExpiry } from './scenario.ts';

export interface VarianceSwaps {
  /** Years, a date or an instant; or a column of them. Each is after the fit's time, by at most 100 years. */
  readonly expiry: number | string | ArrayLike<number | string>;
}

export interface LogContract {
  /** The fair strike of a variance swap, as a vol. */
  readonly vol: number;
  /** The mean of ln(K / F), weighted by the vega of the replicating options. */
  readonly meanLogMoneyness: number;
}

/** The trapezoid rule in u, where ln(K / F) is sinh(u) deviations: it reaches fat tails with few nodes. */
const [NODE_SPACING, MAX_NODE_INDEX] = [1 / 16, 160];
/** Nodes beyond this size of ln(K / F) are omitted. */
const MAX_LOG_MONEYNESS = 300;

/** `expiry` is positive. */
export async function replicateLogContract(
  surface: VolSurface,
  expiry: number,
  signal?: AbortSignal,
): Promise<LogContract> {
  const rootTime = Math.sqrt(expiry);
  const atTheMoney = await surface.getLocalSmiles(Float64Array.of(expiry), new Float64Array(1), signal);
  const deviation = atTheMoney.vol[0] * rootTime;
  const halfCount = Math.min(Math.floor(Math.asinh(MAX_LOG_MONEYNESS / deviation) / NODE_SPACING), MAX_NODE_INDEX);
  const nodes = new Float64Array(2 * halfCount + 1).map(
    (_, i) => deviation * Math.sinh((i - halfCount) * NODE_SPACING),
  );
  const { vol, slope } = await surface.getLocalSmiles(new Float64Array(nodes.length).fill(expiry), nodes, signal);

  let [mass, variance, vega, vegaMoment] = [0, 0, 0, 0];
  for (let i = 0; i < nodes.length; i++) {
    const totalVol = vol[i] * rootTime;
    const nodeVega = normalPdf(nodes[i] / totalVol + totalVol / 2) * Math.hypot(deviation, nodes[i]);
    if (nodeVega === 0) continue;
    const probability = nodeVega * (1 / totalVol + (0.5 - nodes[i] / totalVol ** 2) * slope[i] * rootTime);
    mass += probability;
    variance += probability * vol[i] ** 2;
    vega += nodeVega;
    vegaMoment += nodeVega * nodes[i];
  }
  return { vol: Math.sqrt(variance / mass), meanLogMoneyness: vegaMoment / vega };
}

function describeSwaps(): FieldSchemas<VarianceSwaps> {
  return { expiry: requireColumn(requireExpiry()) };
}

function describeOptions(): FieldSchemas<{ signal?: AbortSignal }> {
  return { signal: optional(requireSignal()) };
}

export async function getVarianceSwapVols(
  { surface, listings }: ValuationContext,
  swaps: VarianceSwaps,
  options: { readonly signal?: AbortSignal } = {},
): Promise<Float64Array> {
  const { expiry } = checkFields('swaps', swaps, describeSwaps);
  const { signal } = checkFields('options', options, describeOptions);
  const expiries = Float64Array.from(typeof expiry === 'object' ? expiry : [expiry], (given, row) => {
    const index = getErrorIndex(expiry, row);
    const years = typeof given === 'number' ? given : getCalendar(listings)(given, '', index);
    if (years > 0 && years <= MAX_EXPIRY) return years;
    const reason = `must be after the fit's valuation time, by at most ${MAX_EXPIRY} years, got ${formatValue(given)}`;
    throw createInputError(RangeError, 'expiry', reason, index);
  });
  const pause = createPacer(signal);
  const vols = new Map<number, number>();
  for (const years of new Set(expiries)) {
    await pause();
    vols.set(years, (await replicateLogContract(surface, years, signal)).vol);
  }
  return expiries.map((years) => vols.get(years) as number);
}
