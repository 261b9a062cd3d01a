// Bergomi and Guyon's integrals for a model's own kernel, on the curve of one expiry. They carry most of what the
// parameters and the curve do together, so a network that sees them needs about a third of the labels.
import type { CurveShape } from './curve-shape.ts';
import { createLagWeights, integrateDecayed, integrateLagged } from './lagged-integrals.ts';

/** Log variance as a sum of mean-reverting factors, at a gain of 1 and with the expiry as the unit of time. */
export interface VarianceKernel {
  readonly loadings: readonly number[];
  readonly rates: readonly number[];
  readonly spotCorrelations: readonly number[];
  /** Of any two distinct factors. */
  readonly factorCorrelation: number;
}

export const KERNEL_FEATURE_COUNT = 4;
/** The parameters' slopes are forward differences, which are exact to the network's single precision. */
const RELATIVE_BUMP = 1e-7;
/** Added to each rate, since the closed forms cancel near 0. */
export const RATE_OFFSET = 0.2;
const MAX_CACHED_RATE_COUNT = 32;

export class KernelFeatures {
  private readonly shape: CurveShape;
  private readonly createKernel: (vector: Float64Array) => VarianceKernel;
  private readonly weightCache = new Map<number, Float64Array>();
  /** For each of the three integrals. */
  private readonly logSlopes: Float64Array[];

  constructor(shape: CurveShape, createKernel: KernelFeatures['createKernel']) {
    this.shape = shape;
    this.createKernel = createKernel;
    this.logSlopes = [0, 1, 2].map(() => new Float64Array(shape.pieceCount));
  }

  /** Call it after the shape's own `writeFeatures`, whose arguments it takes. */
  writeFeatures(vector: Float64Array, curveOffset: number, rows: Float64Array, column: number, stride: number): void {
    const { shape, logSlopes } = this;
    const features = this.computeFeatures(vector, stride > 0 ? 1 : 0);
    rows.set(features, column);
    if (stride === 0) return;

    const [, deviation, spread, correlation] = features;
    for (let i = 0; i < shape.pieceCount; i++) {
      logSlopes[1][i] /= 2 * deviation;
      logSlopes[2][i] /= 2 * spread;
    }
    const correlationSlopes = logSlopes[0].map((slope, i) => (slope - correlation * logSlopes[1][i]) / deviation);
    for (const [feature, slopes] of [...logSlopes, correlationSlopes].entries()) {
      shape.writeSlopes(slopes, vector, curveOffset, rows, column + feature, stride);
    }
    const bumped = vector.slice(0, curveOffset);
    for (let j = 0; j < curveOffset; j++) {
      const bump = RELATIVE_BUMP * (1 + Math.abs(vector[j]));
      bumped[j] += bump;
      const slopes = this.computeFeatures(bumped, 0).map((value, feature) => (value - features[feature]) / bump);
      rows.set(slopes, (1 + j) * stride + column);
      bumped[j] = vector[j];
    }
  }

  /**
   * The covariance of the spot with the integrated variance, the standard deviation of that variance, the deviation of
   * log variance as the curve weights it, and the ratio of the first two. `slopeFactor` 1 also fills `logSlopes`, for the
   * covariance and the two variances.
   */
  private computeFeatures(vector: Float64Array, slopeFactor: number): number[] {
    const { loadings, spotCorrelations, factorCorrelation, ...kernel } = this.createKernel(vector);
    const rates = kernel.rates.map((rate) => rate + RATE_OFFSET);
    const { powers } = this.shape;
    const [covarianceSlopes, varianceSlopes, spreadSlopes] = this.logSlopes.map((slopes) => slopes.fill(0));
    const starts = rates.map((rate) => integrateDecayed(this.getWeights(rate), powers, spreadSlopes, 0));
    let [covariance, variance, squaredSpread] = [0, 0, 0];
    for (let f = 0; f < rates.length; f++) {
      let [laggedWeight, startWeight] = [0, 0];
      for (let g = 0; g < rates.length; g++) {
        const rate = rates[f] + rates[g];
        const pairWeight = (loadings[f] * loadings[g] * (f === g ? 1 : factorCorrelation)) / rate;
        laggedWeight += 2 * pairWeight;
        startWeight += pairWeight * starts[g];
        if (g > f) continue;
        const weight = (g < f ? 2 : 1) * pairWeight;
        squaredSpread +=
          weight * (1 - integrateDecayed(this.getWeights(rate), powers, spreadSlopes, -slopeFactor * weight));
      }
      const weights = this.getWeights(rates[f]);
      const spotLoading = loadings[f] * spotCorrelations[f];
      covariance += spotLoading * integrateLagged(weights, powers, 1, covarianceSlopes, slopeFactor * spotLoading);
      variance += laggedWeight * integrateLagged(weights, powers, 2, varianceSlopes, slopeFactor * laggedWeight);
      variance -= startWeight * integrateDecayed(weights, powers, varianceSlopes, -2 * slopeFactor * startWeight);
    }
    const deviation = Math.sqrt(variance);
    return [covariance, deviation, Math.sqrt(squaredSpread), covariance / deviation];
  }

  private getWeights(rate: number): Float64Array {
    const { weightCache } = this;
    if (weightCache.size > MAX_CACHED_RATE_COUNT) weightCache.clear();
    const weights = weightCache.get(rate) ?? createLagWeights(this.shape.lengths, rate);
    weightCache.set(rate, weights);
    return weights;
  }
}
