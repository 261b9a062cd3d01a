import type { SmileFeatures } from '../../core/smile-features.ts';
import { createCurveFeatures } from '../bergomi/curve-features.ts';
import type { RoughBergomiParams } from './params.ts';

/**
 * `spread` is η T^H, the deviation of log variance at expiry. `edge` is H - 2 (1 + ρ). It excludes the region where a
 * smooth vol and a correlation near -1 bound the spot from above, so that far calls have a price of 0. `smoothSpread` allows
 * a higher spread as H falls below 0.1, where much of it averages out within the option's life.
 */
export function createRoughBergomiFeatures(): SmileFeatures<RoughBergomiParams> {
  return createCurveFeatures<RoughBergomiParams>({
    settings: {
      rows: 100_000,
      paths: 8192,
      hidden: [80, 80, 80, 80, 80],
      steps: 60_000,
      testRows: 1000,
      testPaths: 2 ** 17,
    },
    isShipped: true,
    domain: {
      spread: [0, 3.8],
      hurst: [0.01, 0.5],
      rho: [-1, -0.25],
      edge: [-2, 0.08],
      smoothSpread: [-1, 3],
    },
    unrestrictedRanges: { smoothSpread: [-1, 100] },
    oversampledLow: [],
    oversampledHigh: ['expiry', 'meanVol', 'curveRatio', 'spread'],
    oversampledTail: 'curvePeak',
    parameterCount: 3,
    featureCount: 3,
    gain: [0],
    createParams: ({ expiry, spread, hurst, rho }) => ({ eta: spread / expiry ** hurst, hurst, rho }),
    writeFeatures(vector, expiry, coordinates, rows, stride) {
      const hurst = vector[1];
      const deviation = expiry ** hurst;
      const spread = vector[0] * deviation;
      coordinates[3] = spread;
      coordinates[4] = hurst;
      coordinates[5] = vector[2];
      coordinates[6] = hurst - 2 * (1 + vector[2]);
      coordinates[7] = spread - 10 * Math.max(0.1 - hurst, 0);

      rows[0] = spread;
      rows[stride] = deviation;
      rows[2 * stride] = spread * Math.log(expiry);
      // The kernel scales with √H.
      rows[1] = Math.sqrt(hurst);
      rows[2 * stride + 1] = 0.5 / rows[1];
      rows[2] = vector[2];
      rows[3 * stride + 2] = 1;
    },
  });
}
