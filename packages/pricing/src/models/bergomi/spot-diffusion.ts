import { integrateDecay } from '../../core/decay.ts';
import type { SpotDiffusion } from '../../core/spot-diffusion.ts';
import { checkForwardVariance, getMeanVariance, listPieces } from './forward-variance.ts';
import type { BergomiParams } from './params.ts';

/** In standard deviations of the factor. The variance's mean comes from `spread` deviations up, so the grid extends there. */
const [LOW_DEVIATIONS, HIGH_DEVIATIONS, EVEN_DEVIATIONS] = [4.5, 4, 2.5];

/** The factor is X. */
export function createBergomiSpotDiffusion({ omega, kappa, rho, forwardVariance }: BergomiParams): SpotDiffusion {
  const curve = checkForwardVariance(forwardVariance);
  const getTotalVariance = (time: number): number => time && time * getMeanVariance(listPieces(curve, time));
  return {
    getTotalVariance,
    stepTimes: Array.from(curve.times).filter((_, i) => curve.values[i] !== (curve.values[i + 1] ?? curve.values[i])),
    factor: {
      initial: 0,
      correlation: rho,
      getNode(fraction, horizon) {
        const deviation = Math.sqrt(integrateDecay(2 * kappa, horizon));
        const spread = omega * deviation;
        const [low, high] = [-LOW_DEVIATIONS, HIGH_DEVIATIONS + 0.6 * spread].map((end) =>
          Math.asinh(end / EVEN_DEVIATIONS),
        );
        return deviation * EVEN_DEVIATIONS * Math.sinh(low + fraction * (high - low));
      },
      getDrift: (factor) => -kappa * factor,
      getVol: () => 1,
      getSpotVols(from, to, factors, start) {
        const variance = (getTotalVariance(to) - getTotalVariance(from)) / (to - from);
        const logScale =
          0.5 * Math.log(variance) - 0.25 * omega ** 2 * integrateDecay(2 * kappa, 0.5 * (from + to) - start);
        return factors.map((factor) => Math.exp(logScale + 0.5 * omega * factor));
      },
    },
  };
}
