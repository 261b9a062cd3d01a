import { getMeanDecay, getMeanDecayLogSlope } from '../../core/decay.ts';
import type { SmileFeatures } from '../../core/smile-features.ts';
import { createCurveFeatures } from '../bergomi/curve-features.ts';
import type { VarianceKernel } from '../bergomi/kernel-features.ts';
import type { Bergomi2fParams } from './params.ts';

const OMEGA = 0;
const THETA = 1;
const KAPPA1 = 2;
const RHO12 = 4;
const RHO1 = 5;
const RHO2 = 6;

/** The variance of (1 - θ) A + θ B, for unit variances. For the Brownian motions it is 1 / α². */
function getMixVariance(theta: number, correlation: number): number {
  return 1 - 2 * theta * (1 - theta) * (1 - correlation);
}

/** The correlation of the two factors at expiry. */
function getFactorCorrelation(kappa1T: number, kappa2T: number, rho12: number): number {
  return (rho12 * getMeanDecay(kappa1T + kappa2T)) / Math.sqrt(getMeanDecay(2 * kappa1T) * getMeanDecay(2 * kappa2T));
}

function createKernel(vector: Float64Array, expiry: number): VarianceKernel {
  const kappaTs = [vector[KAPPA1] * expiry, vector[KAPPA1 + 1] * expiry];
  const weights = [1 - vector[THETA], vector[THETA]];
  const gain =
    weights[0] * Math.sqrt(getMeanDecay(2 * kappaTs[0])) + weights[1] * Math.sqrt(getMeanDecay(2 * kappaTs[1]));
  return {
    loadings: weights.map((weight) => weight / gain),
    rates: kappaTs,
    spotCorrelations: [vector[RHO1], vector[RHO2]],
    factorCorrelation: vector[RHO12],
  };
}

/**
 * `spread` is ω √Var[X(T)]. Each factor alone would give a spread too, and `slowShare` is the second's share of the sum
 * of those. `partial` is the spot's correlation with the second factor given the first, which keeps the matrix valid.
 * `rho` is its correlation with X's Brownian part; near -1 it would bound the spot from above. `speedRatio` is κ₂ / κ₁.
 */
export function createBergomi2fFeatures(version = 2): SmileFeatures<Bergomi2fParams> {
  return createCurveFeatures<Bergomi2fParams>({
    settings: {
      featureVersion: 2,
      rows: 55_000,
      paths: 4096,
      tolerance: 1e-3,
      hidden: [80, 80, 80, 80, 80],
      steps: 120_000,
      testRows: 1000,
      testPaths: 2 ** 17,
    },
    isShipped: true,
    curveDomain: { totalVol: [0, 1.34], curveDispersion: [0, 0.2], curvePeak: [1, 10, 'log'] },
    domain: {
      spread: [0, 2.9],
      slowShare: [0, 0.77],
      kappa1T: [0.1, 250, 'log'],
      kappa2T: [0, 12.5],
      rho12: [0, 0.99],
      rho1: [-0.9, 0],
      partial: [-1, 1],
      rho: [-0.86, 0],
      speedRatio: [0, 1],
      rho2: [-1, 0],
    },
    unrestrictedRanges: { rho2: [-1, 1] },
    oversampledLow: ['kappa2T'],
    oversampledHigh: ['expiry', 'meanVol', 'curveRatio', 'spread'],
    oversampledTail: 'curvePeak',
    parameterCount: 7,
    featureCount: 7,
    gain: [0, 1],
    createKernel: version >= 2 ? createKernel : undefined,
    createParams({ expiry, spread, slowShare, kappa1T, kappa2T, rho12, rho1, partial }) {
      const sum = spread / Math.sqrt(getMixVariance(slowShare, getFactorCorrelation(kappa1T, kappa2T, rho12)));
      const first = (sum * (1 - slowShare)) / Math.sqrt(expiry * getMeanDecay(2 * kappa1T));
      const second = (sum * slowShare) / Math.sqrt(expiry * getMeanDecay(2 * kappa2T));
      const rho2 = Math.max(rho12 * rho1 + partial * Math.sqrt((1 - rho12 ** 2) * (1 - rho1 ** 2)), -1);
      const theta = first + second > 0 ? second / (first + second) : 0;
      const omega = (first + second) * Math.sqrt(getMixVariance(theta, rho12));
      return { omega, theta, kappa1: kappa1T / expiry, kappa2: kappa2T / expiry, rho12, rho1, rho2 };
    },
    writeFeatures(vector, expiry, coordinates, rows, stride) {
      const theta = vector[THETA];
      const rho12 = vector[RHO12];
      const variance = getMixVariance(theta, rho12);
      for (let f = 0; f < 2; f++) {
        const kappaT = vector[KAPPA1 + f] * expiry;
        const weight = f === 0 ? 1 - theta : theta;
        const deviation = Math.sqrt((expiry * getMeanDecay(2 * kappaT)) / variance);
        const spread = vector[OMEGA] * weight * deviation;
        coordinates[5 + f] = kappaT;

        rows[f] = spread;
        rows[(1 + OMEGA) * stride + f] = weight * deviation;
        rows[(1 + THETA) * stride + f] =
          (2 * f - 1) * vector[OMEGA] * deviation + (spread * (1 - 2 * theta) * (1 - rho12)) / variance;
        rows[(1 + KAPPA1 + f) * stride + f] = spread * expiry * getMeanDecayLogSlope(2 * kappaT);
        rows[(1 + RHO12) * stride + f] = (-spread * theta * (1 - theta)) / variance;
        rows[2 + f] = Math.log1p(kappaT);
        rows[(1 + KAPPA1 + f) * stride + 2 + f] = expiry / (1 + kappaT);
      }
      for (let c = 0; c < 3; c++) {
        rows[4 + c] = vector[RHO12 + c];
        rows[(1 + RHO12 + c) * stride + 4 + c] = 1;
      }
      const sum = rows[0] + rows[1];
      const slowShare = sum > 0 ? rows[1] / sum : 0;
      coordinates[3] =
        sum * Math.sqrt(getMixVariance(slowShare, getFactorCorrelation(coordinates[5], coordinates[6], rho12)));
      coordinates[4] = slowShare;
      coordinates[7] = rho12;
      coordinates[8] = vector[RHO1];
      coordinates[9] = (vector[RHO2] - rho12 * vector[RHO1]) / Math.sqrt((1 - rho12 ** 2) * (1 - vector[RHO1] ** 2));
      coordinates[10] = ((1 - theta) * vector[RHO1] + theta * vector[RHO2]) / Math.sqrt(variance);
      coordinates[11] = coordinates[6] / coordinates[5];
      coordinates[12] = vector[RHO2];
    },
  });
}
