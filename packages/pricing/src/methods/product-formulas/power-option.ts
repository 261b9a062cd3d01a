// Europeans, digitals, forward starts and geometric Asians are all options on one product of powers of returns.
import type { Timeline } from '../../market/timeline.ts';
import type { OptionSign, ProductTerms } from '../../products/terms.ts';

/**
 * With Rᵢ the return of the spot over its forward up to `times[i]`, it is worth `unit` times the mean of the option's payoff
 * on `level` ∏ Rᵢ^`powers[i]`, under the measure whose density is ∏ Rᵢ^`numerairePowers[i]`.
 */
export interface PowerOption {
  readonly sign: OptionSign;
  readonly isDigital: boolean;
  readonly strike: number;
  readonly level: number;
  readonly unit: number;
  /** From the timeline's start. */
  readonly times: readonly number[];
  readonly powers: readonly number[];
  readonly numerairePowers: readonly number[];
}

/** Undefined for a product of another kind. */
export function convertToPowerOption(terms: ProductTerms, timeline: Timeline): PowerOption | undefined {
  if (!('sign' in terms)) return undefined;
  const { sign, expiry } = terms;
  const discount = timeline.getDiscount(expiry + terms.paymentLag);
  const createOption = (times: readonly number[], fields: Partial<PowerOption>): PowerOption => ({
    sign,
    isDigital: terms.kind === 'digital',
    strike: terms.kind === 'forwardStart' ? terms.strikeRatio : terms.strike,
    level: timeline.getForward(expiry),
    unit: discount,
    times: times.map((time) => time - timeline.start),
    powers: [1],
    numerairePowers: times.map(() => 0),
    ...fields,
  });
  if (terms.kind === 'european' || terms.kind === 'digital') return createOption([expiry], {});
  if (terms.kind === 'forwardStart') {
    const startForward = timeline.getForward(terms.start);
    const [level, unit] = [timeline.getForward(expiry) / startForward, discount * startForward];
    return createOption([terms.start, expiry], { level, unit, powers: [0, 1], numerairePowers: [1, 0] });
  }
  if (terms.kind !== 'asian' || terms.average !== 'geometric') return undefined;
  const { fixings, fixingCount, pastSum } = terms;
  const logSum = fixings.reduce((sum, time) => sum + Math.log(timeline.getForward(time)), pastSum);
  const powers = fixings.map((_, i) => (fixings.length - i) / fixingCount);
  return createOption(fixings, { level: Math.exp(logSum / fixingCount), powers });
}

/** The option's value if its underlying has no variance about `forward`. */
export function getIntrinsicPrice({ sign, isDigital, strike, unit }: PowerOption, forward: number): number {
  const payoff = Math.max(sign * (forward - strike), 0);
  return unit * (isDigital ? Math.sign(payoff) : payoff);
}
