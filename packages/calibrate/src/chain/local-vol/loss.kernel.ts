// With r a quote's distance from the center of its spread in half-widths, its loss has a weak term in r and a strong
// term in the excess of |r| over `hinge`. Both grow only logarithmically beyond their scales, so the influence of a quote
// that contradicts its neighbours falls with its error.
import { type Int, lanes } from '@surr/kernel';
import { CEILING_ROW, EXACT_ROW, MAX_EXACT_DISTANCE } from './row-kinds.ts';

const CENTER_WEIGHT = 0.25;
const MIN_PRICE = 1e-300;

/**
 * `targets` has four rows: the centers, half-widths, weights and kinds. Fills each distance, and the Gauss-Newton model
 * of the loss by iteratively reweighted least squares: the scale of each row of the price Jacobian, and its residual.
 * `sums` receives the loss, the weight of the rows outside their spread, and the count of rows with a strong term.
 */
export function evaluateLoss(
  rowCount: Int,
  centerScale: number,
  hinge: number,
  exactHinge: number,
  hingeWeight: number,
  hingeScale: number,
  targets: Float64Array,
  prices: Float64Array,
  distances: Float64Array,
  rowScales: Float64Array,
  residuals: Float64Array,
  sums: Float64Array,
): void {
  let loss = 0;
  let outsideWeight = 0;
  let activeCount = 0;
  for (const row of lanes(0, rowCount, 2)) {
    const halfWidth = targets[rowCount + row];
    const weight = targets[2 * rowCount + row];
    const kind = targets[3 * rowCount + row];
    const price = Math.max(prices[row], MIN_PRICE);
    const offset = (Math.log(price) - targets[row]) / halfWidth;
    const isSlack = kind === CEILING_ROW && offset < 0;
    const distance = isSlack ? 0 : offset;
    const excess = Math.max(Math.abs(distance) - (kind === EXACT_ROW ? exactHinge : hinge), 0);
    const centerFactor = 1 + (distance / centerScale) ** 2;
    const weakWeight = CENTER_WEIGHT / centerFactor;
    let rowLoss = CENTER_WEIGHT * centerScale ** 2 * Math.log(centerFactor);
    let strongWeight = 0;
    if (excess > 0) {
      const hingeFactor = 1 + (excess / hingeScale) ** 2;
      strongWeight = hingeWeight / hingeFactor;
      rowLoss += hingeWeight * hingeScale ** 2 * Math.log(hingeFactor);
    }
    const root = Math.sqrt(weight * (weakWeight + strongWeight));
    distances[row] = distance;
    rowScales[row] = isSlack ? 0 : root / (halfWidth * price);
    residuals[row] = (weight * (weakWeight * distance + strongWeight * (distance < 0 ? -excess : excess))) / root;
    loss += weight * rowLoss;
    outsideWeight += Math.abs(distance) > (kind === EXACT_ROW ? MAX_EXACT_DISTANCE : 1) ? weight : 0;
    activeCount += excess > 0 ? 1 : 0;
  }
  sums[0] = loss;
  sums[1] = outsideWeight;
  sums[2] = activeCount;
}
