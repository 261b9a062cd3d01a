// Integrals of a curve's shape against an exponential decay. Time runs from 0 to 1, and r is the forward vol over its
// root mean square. A "log slope" is r times the derivative in r, for one piece.
import { integrateDecay } from '../../core/decay.ts';

/** For each piece: the decay across it, its integral, and its double integral. */
export function createLagWeights(lengths: Float64Array, rate: number): Float64Array {
  const weights = new Float64Array(3 * lengths.length);
  for (let i = 0; i < lengths.length; i++) {
    const integral = integrateDecay(rate, lengths[i]);
    weights[3 * i] = 1 - rate * integral;
    weights[3 * i + 1] = integral;
    weights[3 * i + 2] = (lengths[i] - integral) / rate;
  }
  return weights;
}

/**
 * The integral of r(s)^power r(t)² exp(-rate (t - s)) over s < t. `powers` has a row of r and a row of r². Adds `factor`
 * times the log slopes to `logSlopes`.
 */
export function integrateLagged(
  weights: Float64Array,
  powers: Float64Array,
  power: number,
  logSlopes: Float64Array,
  factor: number,
): number {
  const pieceCount = logSlopes.length;
  const earlierRow = (power - 1) * pieceCount;
  let sum = 0;
  for (let i = 0, before = 0; i < pieceCount; i++) {
    const term = powers[pieceCount + i] * (powers[earlierRow + i] * weights[3 * i + 2] + before * weights[3 * i + 1]);
    logSlopes[i] += 2 * factor * term;
    sum += term;
    before = before * weights[3 * i] + powers[earlierRow + i] * weights[3 * i + 1];
  }
  for (let i = pieceCount - 1, after = 0; factor !== 0 && i >= 0; i--) {
    const term = powers[earlierRow + i] * (powers[pieceCount + i] * weights[3 * i + 2] + after * weights[3 * i + 1]);
    logSlopes[i] += power * factor * term;
    after = after * weights[3 * i] + powers[pieceCount + i] * weights[3 * i + 1];
  }
  return sum;
}

/** The integral of r(t)² exp(-rate t), with arguments as for `integrateLagged`. */
export function integrateDecayed(
  weights: Float64Array,
  powers: Float64Array,
  logSlopes: Float64Array,
  factor: number,
): number {
  const pieceCount = logSlopes.length;
  let sum = 0;
  for (let i = 0, decay = 1; i < pieceCount; decay *= weights[3 * i++]) {
    const term = powers[pieceCount + i] * decay * weights[3 * i + 1];
    logSlopes[i] += 2 * factor * term;
    sum += term;
  }
  return sum;
}
