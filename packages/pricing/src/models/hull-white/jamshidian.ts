// A European option on a swap in Hull-White. Under the expiry's forward measure one standard normal z moves every
// bond: bond k is its forward value times exp(-dₖz - dₖ²/2). The swap changes sign at a single z, so the option is a
// sum of bond options struck there. That is Jamshidian's decomposition.
import { normalCdf, normalPdf } from '@surr/kernel';
import { getLoading, getLogLoadingSlope } from './decay.ts';
import { getSwapIntrinsicValue, type Swap } from './swap.ts';

export interface SwapOptionValue {
  /** NaN if a bond's log deviation exceeds `MAX_DEVIATION`. */
  readonly price: number;
  /** At a fixed variance of the short rate. */
  readonly kappaSlope: number;
  readonly varianceSlope: number;
}

/** Beyond this, exp(-d²/2) and exp(-dz) leave the range of a double. */
export const MAX_DEVIATION = 20;
/** The price is stationary in the boundary, so a Newton step this small in any exponent leaves only rounding error. */
const STEP_TOLERANCE = 1e-7;
const MAX_NEWTON_STEP_COUNT = 50;

/** The z at which the flows' forward values sum to `par`. */
function findExerciseBoundary(flows: readonly number[], deviations: readonly number[], par: number): number {
  let z = 0;
  // The log of what is received over what is paid is monotone, and convex or concave, so Newton's method converges.
  for (let iteration = 0; iteration < MAX_NEWTON_STEP_COUNT; iteration++) {
    let [received, receivedSlope, paid, paidSlope] = [0, 0, par, 0];
    for (let k = 0; k < flows.length; k++) {
      const value = flows[k] * Math.exp(-deviations[k] * (z + 0.5 * deviations[k]));
      if (value > 0) {
        received += value;
        receivedSlope += value * deviations[k];
      } else {
        paid -= value;
        paidSlope -= value * deviations[k];
      }
    }
    const step = Math.log(received / paid) / (receivedSlope / received - paidSlope / paid);
    z += step;
    if (!(Math.abs(step) * deviations[flows.length - 1] > STEP_TOLERANCE)) break;
  }
  return z;
}

/** `variance` is the short rate's at the expiry. `sign` is 1 for a payer and -1 for a receiver. */
export function priceSwapOption(
  kappa: number,
  variance: number,
  swap: Swap,
  sign: number,
  strike: number,
): SwapOptionValue {
  const { expiryDiscount, times, accruals, discounts } = swap;
  const last = times.length - 1;
  const spread = Math.sqrt(variance);
  const flows: number[] = [];
  const deviations: number[] = [];
  for (let k = 0; k <= last; k++) {
    flows.push((strike * accruals[k] + (k === last ? 1 : 0)) * discounts[k]);
    deviations.push(spread * getLoading(kappa, times[k]));
  }
  if (deviations[last] > MAX_DEVIATION) return { price: NaN, kappaSlope: NaN, varianceSlope: NaN };
  const z = findExerciseBoundary(flows, deviations, expiryDiscount);
  const intrinsic = getSwapIntrinsicValue(swap, sign, strike);
  // With no variance, or a boundary past the range of a double, exercise is already decided.
  if (!Number.isFinite(z)) return { price: intrinsic, kappaSlope: 0, varianceSlope: 0 };

  let price = expiryDiscount * normalCdf(-sign * z);
  let [kappaSlope, logSpreadSlope] = [0, 0];
  for (let k = 0; k <= last; k++) {
    const deviation = deviations[k];
    price -= flows[k] * normalCdf(-sign * (z + deviation));
    const logDeviationSlope = flows[k] * normalPdf(z + deviation) * deviation;
    logSpreadSlope += logDeviationSlope;
    kappaSlope += logDeviationSlope * getLogLoadingSlope(kappa, times[k], deviation / spread);
  }
  return { price: Math.max(sign * price, intrinsic), kappaSlope, varianceSlope: logSpreadSlope / (2 * variance) };
}
