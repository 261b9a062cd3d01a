export function formatAmount(value: number, digitCount = 2): string {
  const options = { minimumFractionDigits: digitCount, maximumFractionDigits: digitCount };
  return value.toLocaleString('en-US', { ...options, signDisplay: 'negative' });
}

export function formatCount(count: number, noun: string): string {
  return `${formatAmount(count, 0)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatPercent(fraction: number, digitCount = 2): string {
  return `${formatAmount(100 * fraction, digitCount)}%`;
}

/** The time since `startTime`, a value of `performance.now()`. */
export function formatElapsedTime(startTime: number): string {
  return `${formatAmount((performance.now() - startTime) / 1e3)} s`;
}
