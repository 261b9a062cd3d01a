// The ways in which a product can end, and their risk-neutral probabilities.
import { createTimeline } from '../market/timeline.ts';
import { listObservationTimes, type Terms } from '../products/terms.ts';
import type { Outcome, PricingRequest, ProductSetting, UnitValue } from './types.ts';
import { valueTerms } from './value-terms.ts';

/** Of a probability. */
const TOLERANCE = 2e-3;
const MONEYNESS_NAMES = ['out of the money', 'in the money'];

/** Outcome i is that of a path whose statistic is over the first i of the increasing `thresholds`, and no others. */
interface Classification {
  readonly names: readonly string[];
  readonly thresholds: readonly number[];
  getStatistic(spots: Float64Array): number;
}

function sumReturns(
  spots: Float64Array,
  previousLevel: number | undefined,
  getTerm: (ratio: number) => number,
): number {
  let sum = previousLevel === undefined ? 0 : getTerm(spots[0] / previousLevel);
  for (let i = 1; i < spots.length; i++) sum += getTerm(spots[i] / spots[i - 1]);
  return sum;
}

function classifyPaths(terms: Terms): Classification | undefined {
  const moneyness = { names: MONEYNESS_NAMES, thresholds: [0] };
  switch (terms.kind) {
    case 'asian': {
      const [toSummand, toLevel] = terms.average === 'geometric' ? [Math.log, Math.exp] : [Number, Number];
      const getMean = (spots: Float64Array): number =>
        toLevel(spots.reduce((sum, spot) => sum + toSummand(spot), terms.pastSum) / terms.fixingCount);
      return { ...moneyness, getStatistic: (spots) => terms.sign * (getMean(spots) - terms.strike) };
    }
    case 'forwardStart':
      return { ...moneyness, getStatistic: ([start, end]) => terms.sign * (end - terms.strikeRatio * start) };
    case 'cliquet': {
      const clampReturn = (ratio: number): number => Math.min(Math.max(ratio - 1, terms.localFloor), terms.localCap);
      return {
        names: ['at the global floor', 'within the global limits', 'at the global cap'],
        thresholds: [terms.globalFloor, terms.globalCap],
        getStatistic: (spots) => terms.pastSum + sumReturns(spots, terms.previousLevel, clampReturn),
      };
    }
    case 'varianceSwap':
      return {
        names: ['variance under the strike', 'variance over the strike', 'variance at the cap'],
        thresholds: [Math.min(terms.strikeVariance, terms.maxVariance), terms.maxVariance],
        getStatistic: (spots) =>
          (terms.pastSum + sumReturns(spots, terms.previousLevel, (ratio) => Math.log(ratio) ** 2)) / terms.duration,
      };
    default:
      return undefined;
  }
}

export async function findOutcomes(
  { model, params, market }: ProductSetting,
  terms: Terms,
  value: UnitValue,
  request: PricingRequest,
): Promise<Outcome[]> {
  const observations = listObservationTimes(terms);
  const discount = createTimeline(market).getDiscount(observations[observations.length - 1]);
  const valueAll = (book: Terms[], method?: 'monteCarlo'): Promise<UnitValue[]> =>
    valueTerms({ model, params, market }, book, {
      ...request,
      tolerance: TOLERANCE,
      greeks: false,
      spots: [],
      method,
      onProgress: undefined,
    });
  /** From the probability of each outcome or a later one, without the first's. */
  const listOutcomes = (names: readonly string[], tails: readonly number[]): Outcome[] =>
    names.map((name, i) => ({ name, probability: Math.min(Math.max((tails[i - 1] ?? 1) - (tails[i] ?? 0), 0), 1) }));

  if (terms.kind === 'european' || terms.kind === 'american' || terms.kind === 'digital') {
    if (!(model.dynamics ?? model.characteristicFunction ?? model.createSpotDiffusion)) return [];
    const digital = { ...terms, kind: 'digital', paymentLag: 0 } as const;
    const probability = terms.strike > 0 ? (await valueAll([digital]))[0].price / discount : Number(terms.sign > 0);
    return listOutcomes(
      MONEYNESS_NAMES.map((name) => `${name} at expiry`),
      [probability],
    );
  }
  if (!model.dynamics) return [];
  if (terms.kind === 'barrier' || terms.kind === 'autocallable') {
    const probabilities = value.probabilities ?? (await valueAll([terms], 'monteCarlo'))[0].probabilities ?? [];
    if (terms.kind === 'barrier') return listOutcomes(['never touched', `knocked ${terms.knock}`], probabilities);
    const outcomes = [
      ...observations.map((time) => ({ name: 'called', time })),
      { name: 'redeemed at par' },
      { name: 'knocked in' },
    ];
    return outcomes.map((outcome, i) => ({ ...outcome, probability: probabilities[i] }));
  }
  const classification = classifyPaths(terms);
  if (!classification) return [];
  const { names, thresholds, getStatistic } = classification;
  const indicators = thresholds.map((threshold): Terms => {
    const getPayoff = (spots: Float64Array): number => Number(getStatistic(spots) > threshold) / discount;
    return { kind: 'custom', observations, paymentLag: 0, errorScale: 1, getPayoff };
  });
  const tails = (await valueAll(indicators)).map(({ price }) => price);
  return listOutcomes(names, tails).filter((_, i) => thresholds[i] !== -Infinity && thresholds[i - 1] !== Infinity);
}
