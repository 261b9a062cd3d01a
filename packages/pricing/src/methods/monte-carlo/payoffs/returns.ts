// Products on the returns between fixings.
import type { Int } from '@surr/kernel';
import type { CliquetTerms, VarianceSwapTerms } from '../../../products/terms.ts';
import { clampLimit, type EncodedPayoff, type ObservedPath, type Payoff, type PayoffMarket } from './payoff.ts';

/** The constants are the first return's index, the past sum, the discount and `limits`. Observations are the forward's log returns. */
function encodeReturns(
  { fixings, previousLevel, pastSum }: CliquetTerms | VarianceSwapTerms,
  market: PayoffMarket,
  limits: readonly number[],
): EncodedPayoff {
  const forwards = fixings.map((time) => market.getForward(time));
  const discount = market.getDiscount(fixings[fixings.length - 1]);
  return {
    constants: [Number(previousLevel === undefined), pastSum, discount, ...limits],
    observations: forwards.map((forward, i) => Math.log(forward / (forwards[i - 1] ?? previousLevel ?? forward))),
  };
}

/** Sums `getTerm` of each log return, in the kernel language. `firstReturn` is 1 if the first fixing only sets a level. */
function sumOverReturns(
  path: ObservedPath,
  logGrowths: Float32Array,
  firstReturn: Int,
  getTerm: (logReturn: number, fixing: Int) => number,
): number {
  let sum = 0;
  let previous = firstReturn > 0 ? path.getLogSpot(0) : 0;
  for (let fixing = firstReturn; fixing < path.observationCount; fixing++) {
    const logSpot = path.getLogSpot(fixing);
    sum += getTerm(logSpot - previous + logGrowths[fixing], fixing);
    previous = logSpot;
  }
  return sum;
}

export const CLIQUET: Payoff<CliquetTerms> = {
  paysReturns: true,
  listTimes: ({ fixings }) => fixings,
  encode: (terms, _, market) =>
    encodeReturns(
      terms,
      market,
      [terms.localFloor, terms.localCap, terms.globalFloor, terms.globalCap].map(clampLimit),
    ),
  evaluate({ constants, observations }, path) {
    const [firstReturn, pastSum, discount] = [0, 1, 2].map((i) => constants[i]);
    const [localFloor, localCap, globalFloor, globalCap] = [3, 4, 5, 6].map((i) => constants[i]);
    const sum = sumOverReturns(path, observations, firstReturn | 0, (logReturn) =>
      Math.min(Math.max(Math.expm1(logReturn), localFloor), localCap),
    );
    return discount * Math.min(Math.max(pastSum + sum, globalFloor), globalCap);
  },
};

export const VARIANCE_SWAP: Payoff<VarianceSwapTerms> = {
  paysReturns: true,
  listTimes: ({ fixings }) => fixings,
  encode: (terms, _, market) =>
    encodeReturns(terms, market, [
      Number(terms.maxVariance === Infinity),
      1 / terms.duration,
      clampLimit(terms.maxVariance),
      terms.strikeVariance,
    ]),
  evaluate({ constants, observations }, path) {
    const [firstReturn, pastSum, discount] = [0, 1, 2].map((i) => constants[i]);
    const [isUncapped, inverseDuration, maxVariance, strikeVariance] = [3, 4, 5, 6].map((i) => constants[i]);
    const sum = sumOverReturns(path, observations, firstReturn | 0, (logReturn, fixing) => {
      if (isUncapped === 0) return logReturn * logReturn;
      // Without a cap the payoff is a sum, and each term may be replaced by its mean over the noise. The
      // excess variance is a control variate.
      const { noise, variance } = path.getNoise(fixing);
      return (logReturn - noise) ** 2 + variance - path.getExcessVariance(fixing);
    });
    return discount * (Math.min((pastSum + sum) * inverseDuration, maxVariance) - strikeVariance);
  },
};
