import type { Timeline } from '../../market/timeline.ts';
import type { VarianceSwapTerms } from '../../products/terms.ts';

/** Of the logarithm of one return of the spot over its forward. */
export interface ReturnMoments {
  readonly mean: number;
  readonly variance: number;
}

/** The price of a swap without a cap. `getMoments` takes times from the timeline's start. */
export function priceVarianceSwap(
  terms: VarianceSwapTerms & { readonly paymentLag: number },
  timeline: Timeline,
  getMoments: (from: number, to: number) => ReturnMoments,
): number {
  const { fixings, previousLevel, duration, strikeVariance, paymentLag } = terms;
  let sum = terms.pastSum;
  for (let i = previousLevel === undefined ? 1 : 0; i < fixings.length; i++) {
    const { mean, variance } = getMoments(i === 0 ? 0 : fixings[i - 1] - timeline.start, fixings[i] - timeline.start);
    const startLevel = i === 0 ? (previousLevel as number) : timeline.getForward(fixings[i - 1]);
    sum += variance + (mean + Math.log(timeline.getForward(fixings[i]) / startLevel)) ** 2;
  }
  return timeline.getDiscount(fixings[fixings.length - 1] + paymentLag) * (sum / duration - strikeVariance);
}
