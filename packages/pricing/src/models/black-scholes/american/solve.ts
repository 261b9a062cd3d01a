// Chooses a method for each option, and runs it.
import { priceOnSpot } from '../../../methods/black/prices.wasm.ts';
import { solveByBoundary } from './boundary.ts';
import { GREEK_SCHEMES, PRICE_SCHEMES, selectSchemeIndex } from './boundary-scheme.ts';
import {
  getExerciseValue,
  getMaxExerciseGain,
  hasCashDividend,
  type OptionColumns,
  VALUE_NAMES,
  type ValueColumns,
} from './columns.ts';
import { solveOnLattices } from './lattice.ts';
import { solveAtZeroVol } from './limits.ts';

/** Under this vol x √expiry, the price is within 4e-8 of the spot of its limit at a vol of 0. */
export const MIN_TOTAL_VOL = 1e-7;
/** Of the strike. A smaller bound on the premium is rounding, as when a yield of 0 is computed from a forward. */
const MIN_RELATIVE_PREMIUM = 1e-14;
/** Rows in one kernel call, which bounds the scratch memory. */
const CHUNK_SIZE = 32_768;

/** Whether early exercise never pays, so that the option is worth its European price. */
export function isEuropean(options: OptionColumns, row: number): boolean {
  if (options.expiry[row] === 0) return true;
  const maxPremium = getMaxExerciseGain(options, row) * options.expiry[row];
  return maxPremium < MIN_RELATIVE_PREMIUM && (options.sign[row] < 0 || !hasCashDividend(options, row));
}

/** The fields of the European options on the escrowed spot. */
export function toEuropeanBatch({ sign, escrowedSpot, strike, expiry, vol, rate, dividendYield }: OptionColumns) {
  const type = Array.from(sign, (value) => (value > 0 ? 'call' : 'put'));
  return { type, fields: { spot: escrowedSpot, strike, expiry, vol, rate, dividend: dividendYield } };
}

export function priceEuropeans({
  sign,
  escrowedSpot,
  strike,
  expiry,
  vol,
  rate,
  dividendYield,
}: OptionColumns): Float64Array {
  const prices = new Float64Array(sign.length);
  for (let row = 0; row < prices.length; row++) {
    prices[row] = priceOnSpot(
      sign[row],
      escrowedSpot[row],
      strike[row],
      expiry[row],
      vol[row],
      rate[row],
      dividendYield[row],
    );
  }
  return prices;
}

/**
 * The values of the options in `rows`, as their methods give them; other rows get 0. With `base`, whose bumps they
 * are, it uses the finer settings of Greeks and the discretization that suits `base`.
 */
export function solveOptions(options: OptionColumns, rows: readonly number[], base?: OptionColumns): ValueColumns {
  const [price, delta, gamma] = VALUE_NAMES.map(() => new Float64Array(options.sign.length));
  const values = { price, delta, gamma };
  for (let from = 0; from < rows.length; from += CHUNK_SIZE) {
    solveChunk(options, rows.slice(from, from + CHUNK_SIZE), base, values);
  }
  return values;
}

function solveChunk(
  options: OptionColumns,
  rows: readonly number[],
  base: OptionColumns | undefined,
  values: ValueColumns,
): void {
  const unbumped = base ?? options;
  const schemes = base ? GREEK_SCHEMES : PRICE_SCHEMES;
  // The rows of each scheme, and last those of the lattice.
  const rowsByMethod: number[][] = [...schemes.map(() => []), []];
  for (const row of rows) {
    if (unbumped.vol[row] * Math.sqrt(options.expiry[row]) >= MIN_TOTAL_VOL && options.strike[row] > 0) {
      rowsByMethod[selectSchemeIndex(unbumped, row)].push(row);
      continue;
    }
    const limit = solveAtZeroVol(options, row);
    for (const name of VALUE_NAMES) values[name][row] = limit[name];
  }
  for (const [index, methodRows] of rowsByMethod.entries()) {
    if (methodRows.length === 0) continue;
    if (index === schemes.length) solveOnLattices(options, methodRows, base, values);
    else solveByBoundary(options, methodRows, schemes[index], values);
    // A boundary that did not converge goes to the next method.
    for (const row of methodRows) if (Number.isNaN(values.price[row])) rowsByMethod[index + 1]?.push(row);
  }
}

export function listAmericanRows(options: OptionColumns): number[] {
  const rows: number[] = [];
  for (let row = 0; row < options.sign.length; row++) if (!isEuropean(options, row)) rows.push(row);
  return rows;
}

/** Whether `price` is the exercise value, to within the rounding of the methods. */
export function isExercised(options: OptionColumns, row: number, price: number): boolean {
  const exerciseValue = getExerciseValue(options, row);
  return exerciseValue > 0 && price <= exerciseValue + 1e-12 * Math.max(options.spot[row], options.strike[row]);
}

/** Prices, never under the European price or the exercise value. */
export function priceOptions(options: OptionColumns): Float64Array {
  const prices = priceEuropeans(options);
  const rows = listAmericanRows(options);
  const { price } = solveOptions(options, rows);
  for (const row of rows) {
    prices[row] = Math.max(
      prices[row],
      isExercised(options, row, price[row]) ? getExerciseValue(options, row) : price[row],
    );
  }
  return prices;
}
