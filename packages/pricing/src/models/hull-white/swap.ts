import { checkChoice, checkNumber, createIntegerRule, nonNegative, type Rule } from '@surr/kernel';
import { checkCurve, type DiscountCurve, decimalRate } from './curve.ts';
import { checkBermudanFields, checkSwapFields } from './extra-fields.ts';

export interface SwapTerms {
  /** When the swap starts, which is also when an option on it expires. */
  readonly expiry: number;
  /** How long it then runs. */
  readonly tenor: number;
  /** Fixed payments a year: 1 by default. They count back from the end, so only the first period can be short. */
  readonly frequency?: number;
}

export interface Swaption extends SwapTerms {
  /** Whether the holder may pay or receive the fixed rate. */
  readonly type: 'payer' | 'receiver';
  /** The fixed rate: at the money by default. */
  readonly strike?: number;
}

/** `expiry` is the first exercise date. Each exercise enters what remains of the swap, which ends `tenor` after it. */
export interface BermudanSwaption extends Swaption {
  /** The number of fixed periods from one exercise date to the next: 1 by default. */
  readonly exerciseInterval?: number;
}

export interface CapFloor {
  /** Whether each period pays the rate above the strike, or below it. */
  readonly type: 'cap' | 'floor';
  /** The first fixing. A cap quoted from today starts one period on, since today's rate is known. */
  readonly start: number;
  /** The last payment. */
  readonly maturity: number;
  /** The strike rate, as a decimal. */
  readonly strike: number;
  /** Periods a year: 4 by default. */
  readonly frequency?: number;
}

/** Payment times from the start of the swap, and the year fraction of each. */
export interface Leg {
  readonly times: readonly number[];
  readonly accruals: readonly number[];
}

/** A swap on a unit notional, valued on one curve. */
export interface Swap extends Leg {
  readonly expiry: number;
  readonly expiryDiscount: number;
  readonly discounts: readonly number[];
  /** Today's value of a fixed rate of 1. */
  readonly annuity: number;
  /** The par rate. */
  readonly rate: number;
}

/** Options on swaps at one strike. A swaption is a single one, and a cap has one for each period. */
export interface Strip {
  /** 1 to pay the fixed rate, -1 to receive it. */
  readonly sign: number;
  readonly strike: number;
  readonly swaps: readonly Swap[];
}

const MAX_TENOR = 200;
const tenorRule: Rule = { text: 'above 0 and at most 200', accepts: (tenor) => tenor > 0 && tenor <= MAX_TENOR };
const frequencyRule = /* @__PURE__ */ createIntegerRule(1, 365);
/** A first period shorter than this fraction of a full one is the rounding of the tenor. */
const MIN_STUB_FRACTION = 1e-9;

export function createFixedLeg(tenor: number, frequency: number): Leg {
  checkNumber('tenor', tenor, tenorRule);
  checkNumber('frequency', frequency, frequencyRule);
  const times: number[] = [];
  const accruals: number[] = [];
  for (
    let remainingCount = Math.max(Math.ceil(tenor * frequency - MIN_STUB_FRACTION) - 1, 0);
    remainingCount >= 0;
    remainingCount--
  ) {
    const time = tenor - remainingCount / frequency;
    accruals.push(times.length === 0 ? time : 1 / frequency);
    times.push(time);
  }
  return { times, accruals };
}

function valueSwap(curve: DiscountCurve, expiry: number, { times, accruals }: Leg): Swap {
  const expiryDiscount = curve.discount(expiry);
  const discounts: number[] = [];
  let annuity = 0;
  for (let k = 0; k < times.length; k++) {
    discounts.push(curve.discount(expiry + times[k]));
    annuity += accruals[k] * discounts[k];
  }
  const rate = (expiryDiscount - discounts[times.length - 1]) / annuity;
  return { expiry, times, accruals, expiryDiscount, discounts, annuity, rate };
}

function createSwap(curve: DiscountCurve, terms: SwapTerms): Swap {
  const { expiry, tenor, frequency = 1 } = checkSwapFields(terms);
  return valueSwap(checkCurve(curve), checkNumber('expiry', expiry, nonNegative), createFixedLeg(tenor, frequency));
}

/** The fixed rate at which the swap is worth nothing. */
export function swapRate(curve: DiscountCurve, terms: SwapTerms): number {
  return createSwap(curve, terms).rate;
}

export function createSwaptionStrip(curve: DiscountCurve, swaption: Swaption): Strip {
  const sign = checkChoice('type', swaption.type, ['payer', 'receiver']) === 'payer' ? 1 : -1;
  const swap = createSwap(curve, swaption);
  const strike = swaption.strike === undefined ? swap.rate : checkNumber('strike', swaption.strike, decimalRate);
  return { sign, strike, swaps: [swap] };
}

/** Each date adds a grid, and a swap with every later payment. */
const MAX_EXERCISE_DATE_COUNT = 1200;

/** Has the swap that each exercise date enters. The default strike is the par rate of the first. */
export function createBermudanStrip(curve: DiscountCurve, bermudan: BermudanSwaption): Strip {
  const { type, expiry, tenor, strike, frequency, exerciseInterval = 1 } = checkBermudanFields(bermudan);
  checkNumber('exerciseInterval', exerciseInterval, createIntegerRule(1));
  const strip = createSwaptionStrip(curve, { type, expiry, tenor, strike, frequency });
  const [{ times, accruals }] = strip.swaps;
  const dateCount = Math.ceil(times.length / exerciseInterval);
  checkNumber('the number of exercise dates', dateCount, createIntegerRule(1, MAX_EXERCISE_DATE_COUNT));
  const swaps = Array.from({ length: dateCount }, (_, date) => {
    const first = date * exerciseInterval;
    const elapsed = times[first - 1] ?? 0;
    const leg = { times: times.slice(first).map((time) => time - elapsed), accruals: accruals.slice(first) };
    return valueSwap(curve, expiry + elapsed, leg);
  });
  return { ...strip, swaps };
}

export function createCapStrip(curve: DiscountCurve, cap: CapFloor): Strip {
  const { type, start, maturity, strike, frequency = 4 } = checkSwapFields(cap);
  const sign = checkChoice('type', type, ['cap', 'floor']) === 'cap' ? 1 : -1;
  checkCurve(curve);
  checkNumber('start', start, nonNegative);
  checkNumber('maturity', maturity, {
    text: `after start, by at most ${MAX_TENOR}`,
    accepts: (end) => tenorRule.accepts(end - start),
  });
  const { times, accruals } = createFixedLeg(maturity - start, frequency);
  const swaps = accruals.map((accrual, k) =>
    valueSwap(curve, start + (k > 0 ? times[k - 1] : 0), { times: [accrual], accruals: [accrual] }),
  );
  return { sign, strike: checkNumber('strike', strike, decimalRate), swaps };
}

/** The lower bound of the price of an option on one swap. */
export function getSwapIntrinsicValue({ annuity, rate }: Swap, sign: number, strike: number): number {
  return annuity * Math.max(sign * (rate - strike), 0);
}
