import type { TradingClock } from './trading-clock.ts';

/** Implied vols of European options, and their derivatives in ln(K / F) at a fixed expiry. */
export interface LocalSmiles extends Readonly<Record<'vol' | 'slope' | 'curvature' | 'stdError', Float64Array>> {
  /** The name of each vol's source. */
  readonly source: readonly string[];
}

/** A source of implied vols. With a `Market`, it is all that a valuation needs. */
export interface VolSurface {
  /** The clock on which its variance accrues. Absent if that is calendar time. */
  readonly clock?: TradingClock;
  /**
   * `expiry` is in years, and `logMoneyness` is ln(K / F). Each row's result depends on that row alone. It is finite if
   * the expiry is positive; at 0 it is NaN, and its source is `none`.
   */
  getLocalSmiles(expiry: Float64Array, logMoneyness: Float64Array, signal?: AbortSignal): Promise<LocalSmiles>;
}
