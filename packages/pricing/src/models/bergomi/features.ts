import { getMeanDecay, getMeanDecayLogSlope } from '../../core/decay.ts';
import type { SmileFeatures } from '../../core/smile-features.ts';
import { createCurveFeatures } from './curve-features.ts';
import type { BergomiParams } from './params.ts';

/** `spread` is ω √Var[X(T)], the deviation of log variance at expiry. */
export function createBergomiFeatures(): SmileFeatures<BergomiParams> {
  return createCurveFeatures<BergomiParams>({
    settings: { rows: 100_000, paths: 2 ** 14, hidden: [64, 64, 64, 64, 64, 64], steps: 60_000, testRows: 4000 },
    isShipped: true,
    domain: {
      spread: [0, 2.5],
      kappaT: [0, 120],
      rho: [-0.97, 0],
    },
    oversampledLow: ['kappaT'],
    oversampledHigh: ['expiry', 'meanVol', 'spread'],
    parameterCount: 3,
    featureCount: 3,
    gain: [0],
    createParams: ({ expiry, spread, kappaT, rho }) => ({
      omega: spread / Math.sqrt(expiry * getMeanDecay(2 * kappaT)),
      kappa: kappaT / expiry,
      rho,
    }),
    writeFeatures(vector, expiry, coordinates, rows, stride) {
      const kappaT = vector[1] * expiry;
      const rho = vector[2];
      const deviation = Math.sqrt(expiry * getMeanDecay(2 * kappaT));
      const spread = vector[0] * deviation;
      coordinates[3] = spread;
      coordinates[4] = kappaT;
      coordinates[5] = rho;

      rows[0] = spread;
      rows[stride] = deviation;
      rows[2 * stride] = spread * expiry * getMeanDecayLogSlope(2 * kappaT);
      rows[1] = Math.log1p(kappaT);
      rows[2 * stride + 1] = expiry / (1 + kappaT);
      // The angle spreads out the correlations near -1, where the call wing changes fastest.
      rows[2] = Math.asin(rho);
      rows[3 * stride + 2] = 1 / Math.sqrt(1 - rho * rho);
    },
  });
}
