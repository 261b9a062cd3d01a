export interface CashDividend {
  /** The ex-dividend time, in years. */
  readonly time: number;
  /** The cash amount per share, in the units of the spot. */
  readonly amount: number;
}

/** The present value of the dividends up to `expiry`, each times its time to the power `timePower`. */
export function discountDividends(
  dividends: readonly CashDividend[],
  expiry: number,
  rate: number,
  timePower = 0,
): number {
  let sum = 0;
  for (let i = 0; i < dividends.length && dividends[i].time <= expiry; i++) {
    const { time, amount } = dividends[i];
    sum += amount * Math.exp(-rate * time) * (timePower === 0 ? 1 : time ** timePower);
  }
  return sum;
}
