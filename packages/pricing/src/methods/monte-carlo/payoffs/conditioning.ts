// Replaces log spots by their distributions given part of the path, in the kernel language. A payoff's mean over them is
// smooth, which restores the rate of Sobol points and keeps bumped prices close.
import type { Int } from '@surr/kernel';
import type { Gaussian, ObservedPath } from './payoff.ts';

/** The last observation, given the earlier ones and the vol. */
export function conditionLastObservation(path: ObservedPath): Gaussian {
  const last = path.observationCount - 1;
  const { noise, variance } = path.getNoise(last);
  return { mean: path.getLogSpot(last) - noise, deviation: Math.sqrt(variance) };
}

/**
 * Visits each observation but the last, which it returns, as independent normals. So a product of one function of each
 * observation has the product of their means: that covers every barrier of a date at once.
 *
 * Given the vol, the noise is a Brownian motion in its variance. Its values halfway between the observations are fixed,
 * and each observation is a Brownian bridge between two of them. The move between those takes the normal of the
 * interval before the observation, so no further normal is drawn. The first interval is not split.
 *
 * Under local vol the noise cannot be moved, since it drives the later vol. Half of its variance is then integrated
 * out, at an error of the order of one time step, which extrapolation removes.
 */
export function conditionEachObservation(
  path: ObservedPath,
  visit: (observation: Int, logSpot: Gaussian) => void,
): Gaussian {
  const last = path.observationCount - 1;
  let { noise, variance } = path.getNoise(0);
  // The variance since the last fixed value, and that value less the path's own noise up to the observation before.
  let varianceBefore = variance;
  let offset = 0;
  for (let observation = 0; observation < last; observation++) {
    const next = path.getNoise(observation + 1);
    let mean = path.getLogSpot(observation) - noise + offset;
    let bridgeVariance = 0.5 * variance;
    if (path.isVolLocal) {
      mean += Math.SQRT1_2 * noise;
      varianceBefore = next.variance;
    } else {
      const varianceAfter = 0.5 * next.variance;
      const weight = varianceBefore / (varianceBefore + varianceAfter);
      const move = noise * Math.sqrt((varianceBefore + varianceAfter) / variance);
      mean += weight * move;
      bridgeVariance = weight * varianceAfter;
      offset += move - noise;
      varianceBefore = varianceAfter;
    }
    visit(observation, { mean, deviation: Math.sqrt(bridgeVariance) });
    [noise, variance] = [next.noise, next.variance];
  }
  return { mean: path.getLogSpot(last) - noise + offset, deviation: Math.sqrt(varianceBefore) };
}
