import { lanes, type Span } from '@surr/kernel';
import { getOutOfTheMoneyPrice } from '@surr/pricing';

/** A lower bid, such as 0, is raised to this fraction of the ask. */
const MIN_BID_FRACTION = 0.01;
const MIN_PRICE = 1e-200;
const MIN_HALF_WIDTH = 1e-6;

/** Converts intervals of total vol to intervals of log price. */
export function computeLogPriceIntervals(
  span: Span,
  moneyness: Float64Array,
  lowTotalVol: Float64Array,
  highTotalVol: Float64Array,
  logMoneyness: Float64Array,
  center: Float64Array,
  halfWidth: Float64Array,
): void {
  for (const i of lanes(span.from, span.to, 2)) {
    const position = Math.log(moneyness[i]);
    const high = Math.max(getOutOfTheMoneyPrice(position, highTotalVol[i]), MIN_PRICE);
    const low = Math.max(MIN_BID_FRACTION * high, getOutOfTheMoneyPrice(position, lowTotalVol[i]));
    const width = Math.max(Math.log(high / low) / 2, MIN_HALF_WIDTH);
    logMoneyness[i] = position;
    center[i] = Math.log(high) - width;
    halfWidth[i] = width;
  }
}
