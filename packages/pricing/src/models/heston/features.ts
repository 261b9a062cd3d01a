import { getMeanDecay, getMeanDecayLogSlope } from '../../core/decay.ts';
import {
  SCALE_DOMAIN,
  type SmileFeatures,
  TOTAL_VOL_RANGE,
  UNRESTRICTED_TOTAL_VOL_RANGE,
} from '../../core/smile-features.ts';
import type { HestonParams } from './cumulant.ts';

const V0 = 0;
const KAPPA = 1;
const THETA = 2;
const SIGMA = 3;
const RHO = 4;
// The features, and then the logarithm of the scale.
const START_SHARE = 0;
const SPEED = 1;
const SPREAD = 2;
const CORRELATION = 3;
const TOTAL_VOL = 4;
const LOG_SCALE = 5;
const STRIDE = 6;

/**
 * `meanVol` is the root of the mean expected variance up to expiry, and `startShare` the share of that variance that is
 * due to v0. `spread` is σ √T / (meanVol (1 + κT / 2)), which sets the size of the skew.
 */
export function createHestonFeatures(): SmileFeatures<HestonParams> {
  return {
    settings: { rows: 100_000, hidden: [64, 64, 64, 64, 64, 64], steps: 65_000 },
    isShipped: true,
    domain: {
      ...SCALE_DOMAIN,
      startShare: [0, 1],
      kappaT: [0.001, 60],
      spread: [0, 3.3],
      rho: [-0.9, 0],
      totalVol: TOTAL_VOL_RANGE,
    },
    unrestrictedRanges: { totalVol: UNRESTRICTED_TOTAL_VOL_RANGE },
    oversampledLow: ['kappaT'],
    featureCount: LOG_SCALE,
    gain: [SPREAD],
    createParams: ({ expiry, meanVol, startShare, kappaT, spread, rho }) => ({
      v0: (meanVol ** 2 * startShare) / getMeanDecay(kappaT),
      kappa: kappaT / expiry,
      theta: (meanVol ** 2 * (1 - startShare)) / (1 - getMeanDecay(kappaT)),
      sigma: (spread * meanVol * (1 + kappaT / 2)) / Math.sqrt(expiry),
      rho,
    }),
    createSlice: (expiry) => ({
      parameterCount: 5,
      writeFeatures(vector, coordinates, rows) {
        const kappaT = vector[KAPPA] * expiry;
        const decay = getMeanDecay(kappaT);
        const decaySlope = expiry * decay * getMeanDecayLogSlope(kappaT);
        const mean = vector[V0] * decay + vector[THETA] * (1 - decay);
        const spreadPerSigma = Math.sqrt(expiry / mean) / (1 + kappaT / 2);
        rows[START_SHARE] = (vector[V0] * decay) / mean;
        rows[SPEED] = Math.log1p(kappaT);
        rows[SPREAD] = vector[SIGMA] * spreadPerSigma;
        rows[CORRELATION] = vector[RHO];
        rows[TOTAL_VOL] = Math.sqrt(mean * expiry);
        rows[LOG_SCALE] = 0.5 * Math.log(mean);
        coordinates.set([
          expiry,
          Math.sqrt(mean),
          rows[START_SHARE],
          kappaT,
          rows[SPREAD],
          vector[RHO],
          rows[TOTAL_VOL],
        ]);

        const meanSlopes = [decay, (vector[V0] - vector[THETA]) * decaySlope, 1 - decay];
        const startSlopes = [decay, vector[V0] * decaySlope, 0];
        for (const parameter of [V0, KAPPA, THETA]) {
          const slopes = (1 + parameter) * STRIDE;
          const logSlope = (0.5 * meanSlopes[parameter]) / mean;
          rows[slopes + START_SHARE] = startSlopes[parameter] / mean - 2 * rows[START_SHARE] * logSlope;
          rows[slopes + SPREAD] = -rows[SPREAD] * logSlope;
          rows[slopes + TOTAL_VOL] = rows[TOTAL_VOL] * logSlope;
          rows[slopes + LOG_SCALE] = logSlope;
        }
        rows[(1 + KAPPA) * STRIDE + SPREAD] -= (rows[SPREAD] * expiry) / (2 + kappaT);
        rows[(1 + KAPPA) * STRIDE + SPEED] = expiry / (1 + kappaT);
        rows[(1 + SIGMA) * STRIDE + SPREAD] = spreadPerSigma;
        rows[(1 + RHO) * STRIDE + CORRELATION] = 1;
      },
    }),
  };
}
