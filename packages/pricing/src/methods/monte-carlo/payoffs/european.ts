import type { DigitalTerms, EuropeanTerms } from '../../../products/terms.ts';
import { conditionLastObservation } from './conditioning.ts';
import { getHedgeRatio } from './forward-hedge.ts';
import { getMeanGrowth, getOptionMean, getProbabilityBeyond } from './gaussian.ts';
import { getLogLevel, type Payoff } from './payoff.ts';

export const EUROPEAN: Payoff<EuropeanTerms> = {
  paysReturns: false,
  listTimes: ({ expiry }) => [expiry],
  encode({ sign, strike, expiry }, _, market) {
    const [forward, discount] = [market.getForward(expiry), market.getDiscount(expiry)];
    const hedgeRatio = getHedgeRatio(sign, forward, strike, expiry);
    const hedgeSlope = discount * hedgeRatio * forward;
    return { constants: [sign, strike, forward, hedgeRatio, discount], observations: [], hedgeSlope };
  },
  evaluate({ constants }, path) {
    const [sign, strike, forward, hedgeRatio, discount] = [0, 1, 2, 3, 4].map((i) => constants[i]);
    const logSpot = conditionLastObservation(path);
    const hedgeGain = forward * (getMeanGrowth(logSpot) - 1);
    return discount * (getOptionMean(logSpot, sign, forward, strike) - hedgeRatio * hedgeGain);
  },
};

export const DIGITAL: Payoff<DigitalTerms> = {
  paysReturns: true,
  listTimes: ({ expiry }) => [expiry],
  encode: ({ sign, strike, expiry }, _, market) => ({
    constants: [sign, getLogLevel(strike, market.getForward(expiry)), market.getDiscount(expiry)],
    observations: [],
  }),
  evaluate({ constants }, path) {
    const [sign, logStrike, discount] = [0, 1, 2].map((i) => constants[i]);
    return discount * getProbabilityBeyond(conditionLastObservation(path), sign, logStrike);
  },
};
