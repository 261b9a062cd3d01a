// The variance of the short rate, for a σ that is constant or piecewise constant.
import { nonNegative } from '@surr/kernel';
import { type CheckedSteps, checkSteps, type Steps } from '../../core/steps.ts';
import { getLoading, getLogLoadingSlope } from './decay.ts';

/** A function of κ and a time that is 0 at time 0, such as `getLoading`. */
type Response = (kappa: number, time: number) => number;

/** σ² as steps. */
export function squareSigma(sigma: number | Steps): CheckedSteps {
  const { times, values } = checkSteps('sigma', sigma, nonNegative);
  return { times, values: values.map((value) => value * value) };
}

/** The integral over one step, up to `time`, of the derivative of `response` at the time that is left. */
export function integrateStep(
  response: Response,
  kappa: number,
  times: Float64Array,
  index: number,
  time: number,
): number {
  const start = index > 0 ? times[index - 1] : 0;
  if (start >= time) return 0;
  const hasEnded = index < times.length - 1 && times[index] < time;
  return response(kappa, time - start) - (hasEnded ? response(kappa, time - times[index]) : 0);
}

/** The sum of `integrateStep` weighted by the steps' values. */
export function convolveSteps(
  response: Response,
  kappa: number,
  { times, values }: CheckedSteps,
  time: number,
): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * integrateStep(response, kappa, times, i, time);
  return sum;
}

/** The variance of the short rate for σ = 1. */
export function getUnitVariance(kappa: number, time: number): number {
  return getLoading(2 * kappa, time);
}

/** The derivative of `getUnitVariance` in κ. */
export function getUnitVarianceSlope(kappa: number, time: number): number {
  const variance = getUnitVariance(kappa, time);
  return 2 * variance * getLogLoadingSlope(2 * kappa, time, variance);
}

export function getRateVariance(kappa: number, sigmaSquared: CheckedSteps, time: number): number {
  return convolveSteps(getUnitVariance, kappa, sigmaSquared, time);
}
