// Contracts as plain arrays, in no order, for the library and for files.
import { blackScholesPrice, type OptionType } from '@surr/pricing';

export type Contracts = { type: OptionType[] } & Record<'strike' | 'expiry', number[]>;

/** A low-discrepancy sequence with an irrational `step`, rounded as a file's numbers are. */
function sampleColumn(count: number, step: number, low: number, high: number): number[] {
  return Array.from({ length: count }, (_, i) => Math.round(1e4 * (low + (high - low) * ((0.5 + i * step) % 1))) / 1e4);
}

/** Strikes within 20% of `spot`, at `expiryCount` expiries up to a year. */
export function sampleContracts(count: number, spot: number, expiryCount: number): Contracts {
  return {
    type: sampleColumn(count, 0.8191725134, 0, 1).map((fraction) => (fraction < 0.5 ? 'call' : 'put')),
    strike: sampleColumn(count, 0.6710436067, 0.8 * spot, 1.2 * spot),
    expiry: sampleColumn(count, 0.5497004779, 0, 0.9999).map(
      (fraction) => Math.floor(1 + fraction * expiryCount) / expiryCount,
    ),
  };
}

export function sampleOptions(count: number): Contracts & { vol: number[] } {
  return { ...sampleContracts(count, 100, 50), vol: sampleColumn(count, 0.6180339887, 0.15, 0.6) };
}

/** The prices come from single calls, which leave the batch kernels cold. */
export function sampleQuotes(count: number): Contracts & { price: number[] } {
  const { type, strike, expiry, vol } = sampleOptions(count);
  const price = vol.map((_, i) =>
    blackScholesPrice({ type: type[i], spot: 100, strike: strike[i], expiry: expiry[i], vol: vol[i], rate: 0.03 }),
  );
  return { type, strike, expiry, price };
}

/** Around the spot of the synthetic chain. */
export function samplePositions(count: number): Contracts & { quantity: number[] } {
  const quantity = sampleColumn(count, 0.6180339887, -50, 50).map(Math.ceil);
  return { ...sampleContracts(count, 5000, 50), quantity };
}
