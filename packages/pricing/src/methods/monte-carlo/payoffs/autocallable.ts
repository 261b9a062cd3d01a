import type { Int } from '@surr/kernel';
import type { AutocallableTerms } from '../../../products/terms.ts';
import { conditionEachObservation } from './conditioning.ts';
import { flushProbability, getGrowthBeyond, getProbabilityBeyond } from './gaussian.ts';
import { type Gaussian, getLogLevel, type Payoff } from './payoff.ts';

const OBSERVATION = { logAutocallLevel: 0, logCouponLevel: 1, coupon: 2, discount: 3, size: 4 };

/** The probabilities are of a call at each observation, of redemption at 1 without a call, and of a knock-in. */
export const AUTOCALLABLE: Payoff<AutocallableTerms> = {
  paysReturns: true,
  tailSign: -1,
  listTimes: ({ observations }) => observations,
  countProbabilities: ({ observations }) => observations.length + 2,
  encode(terms, times, market) {
    const last = times.length - 1;
    const lastForward = market.getForward(times[last]);
    const logKnockInLevel = getLogLevel(Math.min(terms.knockInLevel, terms.autocallLevels[last]), lastForward);
    return {
      constants: [Number(terms.memory), terms.missedAmount, logKnockInLevel, lastForward / terms.initialLevel],
      observations: times.flatMap((time, i) => {
        const forward = market.getForward(time);
        const logLevels = [terms.autocallLevels[i], terms.couponLevels[i]].map((level) => getLogLevel(level, forward));
        return [...logLevels, terms.coupons[i], market.getDiscount(time)];
      }),
    };
  },
  evaluate({ constants, observations }, path, report) {
    const [memory, initialMissedAmount, logKnockInLevel, lastLevel] = [0, 1, 2, 3].map((i) => constants[i]);
    // The probability that the note is alive, and the mean of its missed coupons, which are 0 if it is not.
    let survival = 1;
    let missedAmount = initialMissedAmount;
    let value = 0;
    const observe = (index: Int, logSpot: Gaussian): void => {
      const observation = observations.subarray(index * OBSERVATION.size);
      const callProbability = getProbabilityBeyond(logSpot, 1, observation[OBSERVATION.logAutocallLevel]);
      const couponProbability = getProbabilityBeyond(logSpot, 1, observation[OBSERVATION.logCouponLevel]);
      const dueAmount = missedAmount + survival * observation[OBSERVATION.coupon];
      value += observation[OBSERVATION.discount] * (dueAmount * couponProbability + survival * callProbability);
      report(index, survival * callProbability);
      missedAmount = flushProbability(memory * dueAmount * (1 - Math.max(callProbability, couponProbability)));
      survival = flushProbability(survival * (1 - callProbability));
    };
    const logSpot = conditionEachObservation(path, observe);
    const last = path.observationCount - 1;
    const knockInProbability = survival * getProbabilityBeyond(logSpot, -1, logKnockInLevel);
    const recovery = survival * lastLevel * getGrowthBeyond(logSpot, -1, logKnockInLevel);
    observe(last, logSpot);
    report(last + 1, survival - knockInProbability);
    report(last + 2, knockInProbability);
    const discount = observations[last * OBSERVATION.size + OBSERVATION.discount];
    return value + discount * (survival - knockInProbability + recovery);
  },
};
