import { integrateDecay } from '../../core/decay.ts';
import type { SpotDiffusion } from '../../core/spot-diffusion.ts';
import { getHestonTotalVariance, type HestonParams } from './cumulant.ts';

/** The grid's range beyond the path of the mean, in standard deviations of the vol. */
const RANGE_DEVIATIONS = 5;

/** The factor is the variance. Its nodes are evenly spaced in the vol up to its typical level, and sparser above. */
export function createHestonDiffusion(params: HestonParams): SpotDiffusion {
  const { v0, kappa, theta, sigma, rho } = params;
  function getNode(fraction: number, horizon: number): number {
    // The vol is nearly an Ornstein-Uhlenbeck process, with the speed κ / 2 and the vol σ / 2.
    const deviation = 0.5 * sigma * Math.sqrt(integrateDecay(kappa, horizon));
    const finalMean = v0 + (theta - v0) * kappa * integrateDecay(kappa, horizon);
    const [minVol, maxVol] = [Math.min, Math.max].map((select) => Math.sqrt(select(v0, finalMean)));
    const margin = RANGE_DEVIATIONS * deviation + 0.1 * maxVol + 1e-3;
    const [low, high] = [Math.max(minVol - margin, 0), maxVol + margin];
    const width = Math.sqrt(getHestonTotalVariance(params, horizon) / horizon) + 0.05 * high;
    return (low + width * Math.sinh(fraction * Math.asinh((high - low) / width))) ** 2;
  }
  return {
    getTotalVariance: (time) => getHestonTotalVariance(params, time),
    factor: {
      initial: v0,
      correlation: rho,
      getNode,
      getDrift: (variance) => kappa * (theta - variance),
      getVol: (variance) => sigma * Math.sqrt(variance),
      getSpotVols: (_from, _to, variances) => variances.map(Math.sqrt),
    },
  };
}
