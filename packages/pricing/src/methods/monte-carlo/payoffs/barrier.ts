// Both kinds of barrier report the probability of a touch.
import type { Int } from '@surr/kernel';
import type { BarrierTerms } from '../../../products/terms.ts';
import { conditionEachObservation } from './conditioning.ts';
import { flushProbability, getOptionMeanBeyond, getProbabilityBeyond } from './gaussian.ts';
import { type EncodedPayoff, type Gaussian, getLogLevel, type Payoff, type PayoffMarket } from './payoff.ts';

/** `direction` is 1 for a barrier above the spot and -1 below. `isKnockIn` is 0 or 1. */
const CONSTANT = { sign: 0, direction: 1, isKnockIn: 2, strike: 3, forward: 4, discount: 5, rebate: 6, logStrike: 7 };
/** `touchValue` is the present value of a knock-out's rebate at that time. */
const OBSERVATION = { logBarrier: 0, touchValue: 1, cumDividendLogBarrier: 2, size: 3 };
/** exp of minus this is 1e-9. */
const MAX_TOUCH_EXPONENT = 21;

function encodeBarrier(
  { sign, strike, expiry, barrier, direction, knock, rebate, observations }: BarrierTerms,
  times: readonly number[],
  market: PayoffMarket,
): EncodedPayoff {
  const [forward, discount] = [market.getForward(expiry), market.getDiscount(expiry)];
  const [directionSign, isKnockIn] = [direction === 'up' ? 1 : -1, Number(knock === 'in')];
  const unreachable = direction === 'up' ? Infinity : 0;
  return {
    constants: [sign, directionSign, isKnockIn, strike, forward, discount, rebate, getLogLevel(strike, forward)],
    observations: times.flatMap((time, i) => {
      const level = observations === 'continuous' || i < observations.length ? barrier : unreachable;
      const touchValue = isKnockIn ? 0 : rebate * market.getDiscount(time);
      const cumDividendLogBarrier = getLogLevel(level, market.getCumDividendForward(time));
      return [getLogLevel(level, market.getForward(time)), touchValue, cumDividendLogBarrier];
    }),
  };
}

/** The value at expiry, from the option's mean payoff on all paths and on those that survive. */
function getFinalValue(constants: Float32Array, payoff: number, survivorPayoff: number, survival: number): number {
  const knockInPayoff = payoff - survivorPayoff + survival * constants[CONSTANT.rebate];
  return constants[CONSTANT.discount] * (constants[CONSTANT.isKnockIn] > 0 ? knockInPayoff : survivorPayoff);
}

export const DISCRETE_BARRIER: Payoff<BarrierTerms> = {
  paysReturns: false,
  // Its price is a small share of the spot, so nearly every seed should be within the tolerance, and not only their RMS.
  noiseFraction: 0.42,
  listTimes: ({ observations, expiry }) => [...new Set([...(observations as readonly number[]), expiry])],
  countProbabilities: () => 1,
  encode: encodeBarrier,
  evaluate({ constants, observations }, path, report) {
    const [sign, direction] = [constants[CONSTANT.sign], constants[CONSTANT.direction]];
    let survival = 1;
    let rebateValue = 0;
    const observe = (index: Int, logSpot: Gaussian): void => {
      const observation = observations.subarray(index * OBSERVATION.size);
      const touchProbability = survival * getProbabilityBeyond(logSpot, direction, observation[OBSERVATION.logBarrier]);
      rebateValue += touchProbability * observation[OBSERVATION.touchValue];
      survival = flushProbability(survival - touchProbability);
    };
    const logSpot = conditionEachObservation(path, observe);
    const last = path.observationCount - 1;
    const logBarrier = observations[last * OBSERVATION.size + OBSERVATION.logBarrier];
    const logStrike = constants[CONSTANT.logStrike];
    const [payoff, payoffBeyondBoth] = [logStrike, sign * Math.max(sign * logStrike, sign * logBarrier)].map((level) =>
      getOptionMeanBeyond(logSpot, sign, constants[CONSTANT.forward], constants[CONSTANT.strike], level),
    );
    const survivorPayoff = survival * (sign === direction ? payoff - payoffBeyondBoth : payoffBeyondBoth);
    observe(last, logSpot);
    report(0, 1 - survival);
    return rebateValue + getFinalValue(constants, payoff, survivorPayoff, survival);
  },
};

/**
 * Between two nodes the log spot is taken as a Brownian bridge. Its vol is the mean of the path's own and of that which
 * the path would have at the barrier, which is exact to first order in the skew. A coarser level takes every second or
 * fourth node, so that extrapolation removes the first-order error that remains.
 */
export const CONTINUOUS_BARRIER: Payoff<BarrierTerms> = {
  paysReturns: false,
  listTimes: ({ expiry }, monitoringTimes) => monitoringTimes.filter((time) => time <= expiry),
  getGammaHorizon: ({ expiry }) => expiry,
  countProbabilities: () => 1,
  encode: encodeBarrier,
  evaluate({ constants, observations }, path, report) {
    const [stride, last] = [1 << path.level, path.observationCount - 1];
    const getField = (index: Int, field: Int): number => observations[index * OBSERVATION.size + field];
    const getDistance = (index: Int, field: Int): number =>
      Math.max(constants[CONSTANT.direction] * (getField(index, field) - path.getLogSpot(index)), 0);
    let survival = 1;
    let rebateValue = 0;
    for (let from = 0; from < last; from += stride) {
      const to = from + stride;
      const start = getDistance(from, OBSERVATION.logBarrier);
      const end = getDistance(to, OBSERVATION.cumDividendLogBarrier);
      const { variance, slope } = path.getDiffusionVariance(from, to);
      const barrierVariance = Math.max(variance + constants[CONSTANT.direction] * slope * 0.5 * (start + end), 0);
      const deviationSum = Math.sqrt(variance) + Math.sqrt(barrierVariance);
      const exponent = Math.min((8 * start * end) / (deviationSum * deviationSum), MAX_TOUCH_EXPONENT);
      const touchProbability = survival * (getDistance(to, OBSERVATION.logBarrier) > 0 ? Math.exp(-exponent) : 1);
      const touchValue = 0.5 * (getField(from, OBSERVATION.touchValue) + getField(to, OBSERVATION.touchValue));
      rebateValue += touchProbability * touchValue;
      survival = flushProbability(survival - touchProbability);
    }
    const spot = constants[CONSTANT.forward] * Math.exp(path.getLogSpot(last));
    const payoff = Math.max(constants[CONSTANT.sign] * (spot - constants[CONSTANT.strike]), 0);
    report(0, 1 - survival);
    return rebateValue + getFinalValue(constants, payoff, survival * payoff, survival);
  },
};
