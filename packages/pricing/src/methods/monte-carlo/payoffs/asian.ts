// Given the earlier fixings, an Asian option is a European one on the last.
import type { AsianTerms } from '../../../products/terms.ts';
import { conditionLastObservation } from './conditioning.ts';
import { getHedgeRatio } from './forward-hedge.ts';
import { getMeanGrowth, getOptionMean } from './gaussian.ts';
import type { Payoff } from './payoff.ts';

/** `strike` and `forward` are those of the part of the average that is still open. */
const CONSTANT = { sign: 0, strike: 1, forward: 2, weight: 3, hedgeRatio: 4, weightSum: 5, discount: 6 };

/** The average moves like the spot at about a third of the fixings. */
function getGammaHorizon({ fixings }: AsianTerms): number {
  return fixings[Math.floor(fixings.length / 3)];
}

function createAsianPayoff(isGeometric: boolean): Payoff<AsianTerms> {
  return {
    paysReturns: false,
    listTimes: ({ fixings }) => fixings,
    getGammaHorizon,
    encode(terms, fixings, market) {
      const { sign, fixingCount, pastSum } = terms;
      const forwards = fixings.map((time) => market.getForward(time));
      const strike = isGeometric ? terms.strike : terms.strike - pastSum / fixingCount;
      const forward = isGeometric
        ? Math.exp(forwards.reduce((sum, level) => sum + Math.log(level), pastSum) / fixingCount)
        : forwards.reduce((sum, level) => sum + level) / fixingCount;
      // The average's slope in each fixing's spot over its forward.
      const weights = forwards.map((level) => (isGeometric ? forward : level) / fixingCount);
      const weightSum = weights.reduce((sum, weight) => sum + weight);
      const hedgeRatio = getHedgeRatio(sign, forward, strike, getGammaHorizon(terms));
      const discount = market.getDiscount(terms.expiry);
      return {
        constants: [sign, strike, forward, 1 / fixingCount, hedgeRatio, weightSum, discount],
        observations: weights,
        hedgeSlope: discount * hedgeRatio * weightSum,
      };
    },
    evaluate({ constants, observations: weights }, path) {
      const [sign, strike, weight] = [CONSTANT.sign, CONSTANT.strike, CONSTANT.weight].map((field) => constants[field]);
      const last = path.observationCount - 1;
      const logSpot = conditionLastObservation(path);
      let sum = 0;
      let logSum = logSpot.mean;
      for (let i = 0; i < last; i++) {
        sum += weights[i] * Math.exp(path.getLogSpot(i));
        logSum += path.getLogSpot(i);
      }
      const logAverage = { mean: weight * logSum, deviation: weight * logSpot.deviation };
      const payoff = isGeometric
        ? getOptionMean(logAverage, sign, constants[CONSTANT.forward], strike)
        : getOptionMean(logSpot, sign, weights[last], strike - sum);
      const hedgeGain = sum + weights[last] * getMeanGrowth(logSpot) - constants[CONSTANT.weightSum];
      return constants[CONSTANT.discount] * (payoff - constants[CONSTANT.hedgeRatio] * hedgeGain);
    },
  };
}

export const ARITHMETIC_ASIAN: Payoff<AsianTerms> = /* @__PURE__ */ createAsianPayoff(false);
export const GEOMETRIC_ASIAN: Payoff<AsianTerms> = /* @__PURE__ */ createAsianPayoff(true);
