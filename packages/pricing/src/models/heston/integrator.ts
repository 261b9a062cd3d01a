// Andersen's quadratic-exponential scheme (2008). Each step draws the variance from one Brownian increment, with the
// exact mean and variance, so it holds however often the variance reaches 0. The integral of vol against that Brownian
// motion follows from the variance's own equation.

import { lanes, MIN_MILLS_ARGUMENT, millsRatio, normalPdf } from '@surr/kernel';
import type { Integrator } from '../../core/integrator.ts';
import { LEVELS, TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { visitLevels } from '../../methods/monte-carlo/integrators/levels.ts';

/** The start of the table. A `STEP` follows for each level. */
export const MODEL = {
  /** `v0` in the first interval, and 0 in later ones: it is added to the state. */
  initialVariance: 0,
  sigma: 1,
  inverseSigma: 2,
  /** rho times sigma times the interval's length. */
  varianceSlope: 3,
  size: 4,
};

/** The steps of an interval are equal. From the variance v, the next has the mean `decay` v + `meanOffset`. */
export const STEP = {
  decay: 0,
  meanOffset: 1,
  /** Half the variance of the next, over sigma², is `spreadSlope` v + `spreadOffset`. */
  spreadSlope: 2,
  spreadOffset: 3,
  inverseDeviation: 4,
  /** The integral of the variance over the interval is `endWeight` x the sum of each step's two ends + `integralOffset`. */
  endWeight: 5,
  integralOffset: 6,
  /** rho times the integral of vol against the motion, per unit of a step's innovation over sigma. */
  driveWeight: 7,
  /** The fraction of the spot's variance that those innovations explain. */
  explainedFraction: 8,
  size: 9,
};

export function getHestonTableSize(): number {
  return MODEL.size + LEVELS.length * STEP.size;
}

/** The quadratic draw serves while the next variance's own variance is at most this times its squared mean. */
const MAX_QUADRATIC_RATIO = 1.9;
/** Its square is still a normal number in single precision. */
const MIN_MEAN = 1e-15;

/** The next variance less its mean, over sigma. Nothing cancels as sigma goes to 0. */
function drawInnovation(model: Float32Array, mean: number, spread: number, normal: number): number {
  const sigma = model[MODEL.sigma];
  const [squaredMean, halfVariance] = [mean * mean, sigma * sigma * spread];
  const center = Math.sqrt(Math.max(squaredMean - halfVariance, 0));
  const curvature = spread / (mean + center);
  let innovation = 2 * Math.sqrt(center * curvature) * normal + sigma * curvature * (normal * normal - 1);
  if (halfVariance > (MAX_QUADRATIC_RATIO / 2) * squaredMean) {
    // The variance is 0, or else exponential with the mean `mean` x `inverseProbability`.
    const inverseProbability = 0.5 + halfVariance / squaredMean;
    // -ln(N(-normal) x inverseProbability), which is negative at `MIN_MILLS_ARGUMENT` and below.
    const distance = Math.max(normal, MIN_MILLS_ARGUMENT);
    const logRemainder = Math.log(normalPdf(0) * millsRatio(distance) * inverseProbability);
    const exponential = Math.max(0.5 * distance * distance - logRemainder, 0);
    innovation = mean * (inverseProbability * exponential - 1) * model[MODEL.inverseSigma];
  }
  return innovation;
}

/** One step from `variance`: the next variance, its mean, and its innovation. */
export function drawVariance(
  model: Float32Array,
  step: Float32Array,
  variance: number,
  normal: number,
): Record<'next' | 'mean' | 'innovation', number> {
  const mean = Math.max(step[STEP.decay] * variance + step[STEP.meanOffset], MIN_MEAN);
  const spread = step[STEP.spreadSlope] * variance + step[STEP.spreadOffset];
  const innovation = drawInnovation(model, mean, spread, normal);
  return { next: Math.max(mean + model[MODEL.sigma] * innovation, 0), mean, innovation };
}

/** The state is the variance on each level. */
export const integrateHestonPaths: Integrator = (tile, report) => {
  const { table, stepCount, motions, state, keepsState } = tile;
  visitLevels(tile, (level) => {
    const step = table.subarray(MODEL.size + level * STEP.size);
    const stride = TILE_SIZE << level;
    for (const path of lanes(0, TILE_SIZE, 4)) {
      const startVariance = table[MODEL.initialVariance] + (keepsState ? state[path + level * TILE_SIZE] : 0);
      let variance = startVariance;
      let varianceSum = 0;
      let innovationSum = 0;
      for (let row = 0; row < stepCount * TILE_SIZE; row += stride) {
        const normal = step[STEP.inverseDeviation] * (motions[path + row + stride] - motions[path + row]);
        const { next, innovation } = drawVariance(table, step, variance, normal);
        variance = next;
        varianceSum += variance;
        innovationSum += innovation;
      }
      if (keepsState) state[path + level * TILE_SIZE] = variance;
      const total = step[STEP.endWeight] * (2 * varianceSum + startVariance - variance) + step[STEP.integralOffset];
      const explained = step[STEP.explainedFraction] * total;
      report(level, path, {
        logForward: step[STEP.driveWeight] * innovationSum - 0.5 * explained,
        totalVariance: total - explained,
        diffusionVariance: total,
        varianceSlope: table[MODEL.varianceSlope],
        getEndVariance: () => variance,
      });
    }
  });
};
