import { computeMedian } from '@surr/kernel';
import type { ExpiryQuotes } from '@surr/market';

export type Spread = Required<Pick<ExpiryQuotes, 'bidVol' | 'askVol'>>;

/** For a mid with no spread, the half-width in vol is this multiple of the local noise, within a range of the vol. */
const NOISE_MULTIPLE = 3;
const MIN_RELATIVE_WIDTH = 0.002;
export const MAX_RELATIVE_WIDTH = 0.05;
/** The relative half-width in a smile that is too short to measure its noise: one bad quote would set the median. */
const SPARSE_RELATIVE_WIDTH = 0.005;
/** The local noise is a median over this many quotes on each side. */
const NOISE_RADIUS = 5;

/** The median of the `2 x radius + 1` values nearest to `index`. */
export function computeLocalMedian(values: ArrayLike<number>, index: number, radius: number): number {
  const count = Math.min(2 * radius + 1, values.length);
  const start = Math.min(Math.max(index - radius, 0), values.length - count);
  return computeMedian(new Float64Array(count).map((_, i) => values[start + i]));
}

/** Each vol's distance from the cubic through two neighbours on each side. The first and last two have no entry. */
function measureNoise({ moneyness, vol }: Pick<ExpiryQuotes, 'moneyness' | 'vol'>): number[] {
  const logMoneyness = moneyness.map(Math.log);
  return logMoneyness.slice(2, -2).map((position, index) => {
    const rows = [index, index + 1, index + 3, index + 4];
    let interpolated = 0;
    for (const row of rows) {
      let term = vol[row];
      for (const other of rows) {
        if (other !== row) term *= (position - logMoneyness[other]) / (logMoneyness[row] - logMoneyness[other]);
      }
      interpolated += term;
    }
    return Math.abs(vol[index + 2] - interpolated);
  });
}

/** Whether most of the quotes have a bid below their ask. If not, they are mids. */
export function hasSpreads({ bidVol, askVol }: Partial<Spread>): boolean {
  if (!bidVol || !askVol) return false;
  let count = 0;
  for (let row = 0; row < bidVol.length; row++) if (bidVol[row] < askVol[row]) count++;
  return 2 * count > bidVol.length;
}

/**
 * The quotes' spreads, each of positive width. A quote without one gets that of its narrower neighbour, or one from
 * the noise of the mids.
 */
export function completeSpreads(quotes: Omit<ExpiryQuotes, 'strike'>): Spread {
  const { vol, bidVol = vol, askVol = vol } = quotes;
  const hasWidth = (_: number, row: number): boolean => bidVol[row] < askVol[row];
  if (vol.every(hasWidth)) return { bidVol, askVol };
  const noise = hasSpreads(quotes) ? [] : measureNoise(quotes);
  const estimateHalfWidth = (row: number): number => {
    const neighbours = [row - 1, row + 1].filter((other) => hasWidth(0, other));
    let width = SPARSE_RELATIVE_WIDTH * vol[row];
    if (neighbours.length > 0) width = Math.min(...neighbours.map((other) => askVol[other] - bidVol[other])) / 2;
    else if (noise.length > 2 * NOISE_RADIUS) {
      width = Math.max(
        NOISE_MULTIPLE * computeLocalMedian(noise, row - 2, NOISE_RADIUS),
        MIN_RELATIVE_WIDTH * vol[row],
      );
    }
    return Math.min(width, MAX_RELATIVE_WIDTH * vol[row]);
  };
  const halfWidths = vol.map((mid, row) => (hasWidth(mid, row) ? 0 : estimateHalfWidth(row)));
  return {
    bidVol: halfWidths.map((width, row) => (width > 0 ? vol[row] - width : bidVol[row])),
    askVol: halfWidths.map((width, row) => (width > 0 ? vol[row] + width : askVol[row])),
  };
}
