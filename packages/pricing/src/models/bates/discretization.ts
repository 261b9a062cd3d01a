import { checkNumber, createIntervalRule, normalQuantile } from '@surr/kernel';
import type { Discretization, Scheme } from '../../core/integrator.ts';
import { discretizeHeston } from '../heston/discretization.ts';
import type { BatesParams } from './cumulant.ts';
import { JUMP } from './integrator.ts';

/** Counts with less than this probability in their tail are never drawn. */
const MIN_TAIL_PROBABILITY = 1e-8;
/** A year. A table has about 12 thresholds for each square root of the mean count. */
const MAX_JUMP_INTENSITY = 10_000;

export function discretizeBates(params: BatesParams): Discretization {
  checkNumber('jumpIntensity', params.jumpIntensity, createIntervalRule(0, MAX_JUMP_INTENSITY));
  const heston = discretizeHeston(params);
  return {
    ...heston,
    createSchemes: (options) => heston.createSchemes(options).map((scheme) => addJumps(scheme, params)),
  };
}

function addJumps(scheme: Scheme, { jumpIntensity, jumpMean, jumpStdDev }: BatesParams): Scheme {
  const { times } = scheme;
  const meanCount = jumpIntensity * (times[times.length - 1] - times[0]);
  const jumps = new Array<number>(JUMP.thresholds).fill(0);
  // Poisson's distribution function, in logarithms since exp(-meanCount) may underflow.
  for (let count = 0, logMass = -meanCount, probability = Math.exp(logMass); probability < 1 - MIN_TAIL_PROBABILITY;) {
    if (probability < MIN_TAIL_PROBABILITY) jumps[JUMP.minCount]++;
    else jumps.push(normalQuantile(probability));
    count++;
    logMass += Math.log(meanCount / count);
    probability = count > 2 * meanCount + 100 ? 1 : probability + Math.exp(logMass);
  }
  jumps[JUMP.thresholdCount] = jumps.length - JUMP.thresholds;
  jumps[JUMP.variance] = jumpStdDev ** 2;
  jumps[JUMP.logMean] = jumpMean + jumpStdDev ** 2 / 2;
  jumps[JUMP.compensator] = meanCount * Math.expm1(jumps[JUMP.logMean]);
  return { ...scheme, jumpNormalCount: 1, table: Float32Array.from([...scheme.table, ...jumps]) };
}
