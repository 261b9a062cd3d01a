import type { VarianceLaw } from '../../core/variance-law.ts';
import { getImpliedTotalVol } from '../black/implied.ts';
import { priceIndexOptions } from './index-options.ts';

export interface VixSmile {
  /** The future, in index points. */
  readonly future: number;
  /** The undiscounted price of the out-of-the-money option at each strike, in index points. */
  readonly timeValues: Float64Array;
  /** Black's vols on the future. NaN where an option has no time value. */
  readonly vols: Float64Array;
}

/** As a fraction of the future. The tails that the quadrature omits are worth about 1e-12. */
const MIN_TIME_VALUE = 1e-9;

/** The synchronous core of `priceVixOptions`, which checks nothing. `strikes` are ascending. */
export function priceVixSmile(law: VarianceLaw, expiry: number, strikes: Float64Array): VixSmile {
  const { future, calls, puts } = priceIndexOptions(law, strikes);
  const timeValues = strikes.map((strike, j) => Math.max(strike < future ? puts[j] : calls[j], 0));
  const vols = timeValues.map((timeValue, j) =>
    timeValue > MIN_TIME_VALUE * future
      ? getImpliedTotalVol(Math.log(strikes[j] / future), timeValue / future) / Math.sqrt(expiry)
      : Number.NaN,
  );
  return { future, timeValues, vols };
}
