// Lewis's integral for the out-of-the-money price, less the same integral for Black's model at `totalVariance`.
import { type Int, lanes, sinCos } from '@surr/kernel';
import { getOutOfTheMoneyPrice } from '../black/formula.ts';

export const fused = true;

/** `points` has rows of frequencies, weights, and the two parts of w. The last two become the weighted integrand. */
export function computePrices(
  points: Float64Array,
  pointCount: Int,
  totalVariance: number,
  logStrikes: Float64Array,
  strikeCount: Int,
  prices: Float64Array,
): void {
  const [frequencies, weights, realParts, imaginaryParts] = [0, 1, 2, 3].map((row) =>
    points.subarray(row * pointCount),
  );
  for (const j of lanes(0, pointCount, 2)) {
    const decayRate = 0.5 * (frequencies[j] ** 2 + 0.25);
    const weight = weights[j] / (2 * Math.PI * decayRate);
    const modulus = Math.exp(-decayRate * realParts[j]);
    const { sin, cos } = sinCos(decayRate * imaginaryParts[j]);
    realParts[j] = weight * (Math.exp(-decayRate * totalVariance) - modulus * cos);
    imaginaryParts[j] = weight * modulus * sin;
  }
  for (const i of lanes(0, strikeCount, 2)) {
    const logStrike = logStrikes[i];
    let integral = 0;
    for (let j = 0; j < pointCount; j++) {
      const { sin, cos } = sinCos(frequencies[j] * logStrike);
      integral += realParts[j] * cos + imaginaryParts[j] * sin;
    }
    prices[i] = getOutOfTheMoneyPrice(logStrike, Math.sqrt(totalVariance)) + Math.exp(0.5 * logStrike) * integral;
  }
}
