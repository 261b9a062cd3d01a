import type { ForwardStartTerms } from '../../../products/terms.ts';
import { conditionLastObservation } from './conditioning.ts';
import { getHedgeRatio } from './forward-hedge.ts';
import { getMeanGrowth, getOptionMean } from './gaussian.ts';
import type { Payoff } from './payoff.ts';

export const FORWARD_START: Payoff<ForwardStartTerms> = {
  paysReturns: false,
  listTimes: ({ start, expiry }) => [start, expiry],
  getGammaHorizon: ({ expiry }) => expiry,
  encode({ sign, strikeRatio, start, expiry }, _, market) {
    const [meanStrike, forward] = [strikeRatio * market.getForward(start), market.getForward(expiry)];
    const hedgeRatio = getHedgeRatio(sign, forward, meanStrike, expiry - start);
    return { constants: [sign, meanStrike, forward, hedgeRatio, market.getDiscount(expiry)], observations: [] };
  },
  evaluate({ constants }, path) {
    const [sign, meanStrike, forward, hedgeRatio, discount] = [0, 1, 2, 3, 4].map((i) => constants[i]);
    const [startGrowth, logSpot] = [Math.exp(path.getLogSpot(0)), conditionLastObservation(path)];
    const hedgeGain = forward * (getMeanGrowth(logSpot) - startGrowth);
    return discount * (getOptionMean(logSpot, sign, forward, meanStrike * startGrowth) - hedgeRatio * hedgeGain);
  },
};
