/** Formats 0.125 as `12.50%`, with `decimalCount` decimals, 2 by default. */
export function formatPercent(fraction: number, decimalCount = 2): string {
  return `${(100 * fraction).toFixed(decimalCount)}%`;
}
