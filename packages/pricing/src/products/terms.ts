// What remains of a product today: all that a method sees. The past is folded into a few numbers, levels are in the
// units of the spot, payoffs are per unit of notional, and times are calendar years. Times are positive and increasing.

/** 1 for a call and -1 for a put. */
export type OptionSign = 1 | -1;

interface StrikeTerms {
  /** 1 for a call, and -1 for a put. */
  readonly sign: OptionSign;
  /** The strike, in the units of the spot. */
  readonly strike: number;
  /** The time to expiry, in years. */
  readonly expiry: number;
}

/** Pays max(sign (S - strike), 0). */
export interface EuropeanTerms extends StrikeTerms {
  readonly kind: 'european';
}

/** Pays the same, at a time up to `expiry` that the holder chooses. */
export interface AmericanTerms extends StrikeTerms {
  readonly kind: 'american';
}

/** Pays 1 if sign (S - strike) > 0. */
export interface DigitalTerms extends StrikeTerms {
  readonly kind: 'digital';
}

/** The barrier has not been touched yet. It is touched when the spot is at or beyond it. */
export interface BarrierTerms extends StrikeTerms {
  readonly kind: 'barrier';
  readonly barrier: number;
  readonly direction: 'up' | 'down';
  readonly knock: 'in' | 'out';
  /** At least one time, and none after `expiry`. */
  readonly observations: readonly number[] | 'continuous';
  /** Fixed at the touch of a knock-out, and at the expiry of a knock-in that was never touched. */
  readonly rebate: number;
}

/** The mean is (`pastSum` + the sum over `fixings`) / `fixingCount`, of S or of ln S. The payoff is fixed at `expiry`. */
export interface AsianTerms extends StrikeTerms {
  readonly kind: 'asian';
  readonly average: 'arithmetic' | 'geometric';
  readonly fixings: readonly number[];
  /** Past and future. */
  readonly fixingCount: number;
  readonly pastSum: number;
}

/** Pays max(sign (S(expiry) - strikeRatio S(start)), 0). */
export interface ForwardStartTerms extends Omit<StrikeTerms, 'strike'> {
  readonly kind: 'forwardStart';
  readonly strikeRatio: number;
  readonly start: number;
}

/** A sum over returns, which starts at `pastSum`. The first return is from `previousLevel`. */
interface ReturnTerms {
  readonly fixings: readonly number[];
  /** Undefined if the product starts later: the first fixing then only sets this level. */
  readonly previousLevel: number | undefined;
  readonly pastSum: number;
}

/** Sums the locally clamped returns, and pays the globally clamped sum at the last fixing. An absent limit is infinite. */
export interface CliquetTerms extends ReturnTerms {
  readonly kind: 'cliquet';
  readonly localFloor: number;
  readonly localCap: number;
  readonly globalFloor: number;
  readonly globalCap: number;
}

/** Sums the squared log returns, and pays min(sum / `duration`, `maxVariance`) - `strikeVariance` at the last fixing. */
export interface VarianceSwapTerms extends ReturnTerms {
  readonly kind: 'varianceSwap';
  /** The years that all the returns span, past and future. */
  readonly duration: number;
  readonly strikeVariance: number;
  /** Infinite without a cap. */
  readonly maxVariance: number;
}

/** Each array has an element for each observation. A level that cannot be reached is infinite. */
export interface AutocallableTerms {
  readonly kind: 'autocallable';
  readonly observations: readonly number[];
  readonly autocallLevels: readonly number[];
  readonly couponLevels: readonly number[];
  readonly coupons: readonly number[];
  readonly memory: boolean;
  /** The sum of the coupons that were missed so far, and that the next one paid includes. 0 without `memory`. */
  readonly missedAmount: number;
  /** At the last observation it redeems at S / `initialLevel` if it is not called and S is under this, else at 1. */
  readonly knockInLevel: number;
  readonly initialLevel: number;
}

/** An amount that is fixed at time t is paid at t + `paymentLag`. */
export type ProductTerms = { readonly paymentLag: number } & (
  | EuropeanTerms
  | AmericanTerms
  | DigitalTerms
  | BarrierTerms
  | AsianTerms
  | ForwardStartTerms
  | CliquetTerms
  | VarianceSwapTerms
  | AutocallableTerms
);

/** A user's payoff, which runs as JavaScript on one thread. */
export interface CustomTerms {
  readonly kind: 'custom';
  readonly observations: readonly number[];
  readonly paymentLag: number;
  /** The unit of the tolerance: the spot, or 1 for a payoff in returns. */
  readonly errorScale: number;
  /** The amount that is fixed at the last observation, or one amount for each. `spots` is reused between calls. */
  getPayoff(spots: Float64Array): number | ArrayLike<number>;
}

export type Terms = ProductTerms | CustomTerms;

/** The times at which the spot is observed, or for an American or a continuous barrier the last of them. */
export function listObservationTimes(terms: Terms): readonly number[] {
  if ('fixings' in terms) return terms.fixings;
  if (terms.kind === 'autocallable' || terms.kind === 'custom') return terms.observations;
  if (terms.kind === 'forwardStart') return [terms.start, terms.expiry];
  const observations = terms.kind === 'barrier' && terms.observations !== 'continuous' ? terms.observations : [];
  return observations.at(-1) === terms.expiry ? observations : [...observations, terms.expiry];
}
