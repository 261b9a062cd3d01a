// The market's way of quoting swaptions and caps: one vol of the swap rate, in Bachelier's formula or in Black's.
import {
  checkChoice,
  checkNumber,
  createInputError,
  evaluateRational,
  millsDividedDifference,
  nonNegative,
  normalPdf,
  type Rule,
} from '@surr/kernel';
import { BACHELIER } from '../../methods/black/bachelier.ts';
import { getOutOfTheMoneyPrice, getTotalVega } from '../../methods/black/formula.ts';
import { getImpliedTotalVol } from '../../methods/black/implied.ts';
import type { DiscountCurve } from './curve.ts';
import {
  type CapFloor,
  createCapStrip,
  createSwaptionStrip,
  getSwapIntrinsicValue,
  type Strip,
  type Swaption,
} from './swap.ts';

/** A normal vol is in units of the rate, so 100 bp is 0.01. A lognormal vol is relative to it. There is no default. */
export type VolType = (typeof VOL_TYPES)[number];
/** The conventions in which a rate's vol is quoted. */
export const VOL_TYPES = ['normal', 'lognormal'] as const;

/** An option's time value on a unit annuity, in terms of vol x √expiry. */
export interface Convention {
  getTimeValue(rate: number, strike: number, totalVol: number): number;
  vega(rate: number, strike: number, totalVol: number): number;
  /** The inverse of `getTimeValue` to four digits or better, or NaN. */
  estimateTotalVol(rate: number, strike: number, timeValue: number): number;
}

/** In standard deviations: large enough that the density underflows. */
const MAX_DEVIATIONS = 1000;

const CONVENTIONS: Readonly<Record<VolType, Convention>> = {
  normal: {
    getTimeValue(rate, strike, totalVol) {
      const deviations = Math.abs(rate - strike) / totalVol;
      return deviations < MAX_DEVIATIONS
        ? totalVol * normalPdf(deviations) * millsDividedDifference(deviations, deviations)
        : 0;
    },
    vega: (rate, strike, totalVol) => normalPdf((rate - strike) / totalVol),
    estimateTotalVol(rate, strike, timeValue) {
      const gap = Math.abs(rate - strike) + 1e-20 * timeValue;
      const logGap = Math.log1p(gap / timeValue);
      return (gap / logGap) * Math.sqrt(evaluateRational(logGap, BACHELIER));
    },
  },
  lognormal: {
    getTimeValue: (rate, strike, totalVol) => rate * getOutOfTheMoneyPrice(Math.log(strike / rate), totalVol),
    vega: (rate, strike, totalVol) => rate * getTotalVega(Math.log(strike / rate), totalVol),
    estimateTotalVol: (rate, strike, timeValue) => getImpliedTotalVol(Math.log(strike / rate), timeValue / rate),
  },
};

export function checkVolType(volType: VolType): VolType {
  return checkChoice('volType', volType, VOL_TYPES);
}

/** Past these a quote is far more likely in percent or basis points than real. */
export const QUOTED_VOL_RULES: Readonly<Record<VolType, Rule>> = {
  normal: { text: 'from 0 to 0.2, as a decimal (100 bp is 0.01)', accepts: (vol) => vol >= 0 && vol <= 0.2 },
  lognormal: { text: 'from 0 to 10, as a decimal (20% is 0.2)', accepts: (vol) => vol >= 0 && vol <= 10 },
};

export function getConvention(volType: VolType, { strike, swaps }: Strip): Convention {
  const minRate = swaps.reduce((low, { rate }) => Math.min(low, rate), strike);
  if (checkVolType(volType) === 'normal' || minRate > 0) return CONVENTIONS[volType];
  throw createInputError(
    RangeError,
    'volType',
    `lognormal needs a positive strike and forward rate, got ${minRate}: quote a normal vol`,
  );
}

function getStripTimeValue(
  convention: Convention,
  { strike, swaps }: Strip,
  vol: number,
): { value: number; vega: number } {
  let [value, vega] = [0, 0];
  for (const { expiry, annuity, rate } of swaps) {
    const root = Math.sqrt(expiry);
    if (root === 0) continue;
    value += annuity * convention.getTimeValue(rate, strike, vol * root);
    vega += annuity * root * convention.vega(rate, strike, vol * root);
  }
  return { value, vega };
}

/** A relative Newton step this small leaves an error of about its square. */
const STEP_TOLERANCE = 1e-8;
const MAX_STEP_COUNT = 100;
/** The initial estimate when the time value exceeds the maximum of the last option alone. */
const FALLBACK_VOL = 1;

/** The one vol that gives the strip this time value, and the price's slope in it. NaN if there is none. */
export function solveFlatVol(convention: Convention, strip: Strip, timeValue: number): { vol: number; vega: number } {
  const { expiry, annuity, rate } = strip.swaps[strip.swaps.length - 1];
  let vol = convention.estimateTotalVol(rate, strip.strike, timeValue / annuity) / Math.sqrt(expiry) || FALLBACK_VOL;
  let [low, high] = [0, Infinity];
  // Newton's method on the logarithms, which falls back on the bracket.
  for (let iteration = 0; iteration < MAX_STEP_COUNT && timeValue > 0 && expiry > 0; iteration++) {
    const { value, vega } = getStripTimeValue(convention, strip, vol);
    if (value < timeValue) low = vol;
    else high = vol;
    const step = (Math.log(timeValue / value) * value) / (vega * vol);
    vol *= Math.exp(step);
    if (Math.abs(step) < STEP_TOLERANCE) return { vol, vega };
    if (!(vol > low && vol < high)) vol = high < Infinity ? (low + high) / 2 : 2 * low;
  }
  return { vol: NaN, vega: NaN };
}

function getStripIntrinsicValue({ sign, strike, swaps }: Strip): number {
  return swaps.reduce((sum, swap) => sum + getSwapIntrinsicValue(swap, sign, strike), 0);
}

export interface VolQuote {
  /** The quoted vol, as a decimal. */
  readonly vol: number;
  /** The convention in which the vols are quoted. */
  readonly volType: VolType;
}

export interface PriceQuote {
  /** The option's present value. */
  readonly price: number;
  /** The convention in which the vols are quoted. */
  readonly volType: VolType;
}

function convertVolToPrice(strip: Strip, { vol, volType }: VolQuote): number {
  return (
    getStripIntrinsicValue(strip) +
    getStripTimeValue(getConvention(volType, strip), strip, checkNumber('vol', vol, QUOTED_VOL_RULES[volType])).value
  );
}

function convertPriceToVol(strip: Strip, { price, volType }: PriceQuote): number {
  const convention = getConvention(volType, strip);
  const intrinsic = getStripIntrinsicValue(strip);
  const timeValue = checkNumber('price', price, nonNegative) - intrinsic;
  // In the money, a smaller time value is the rounding of discount factors near 1.
  const rounding = intrinsic > 0 ? 16 * Number.EPSILON : 0;
  const { vol } = solveFlatVol(convention, strip, timeValue);
  if (timeValue > rounding && !Number.isNaN(vol)) return vol;
  const maxPrice = intrinsic + getStripTimeValue(convention, strip, Infinity).value;
  throw createInputError(
    RangeError,
    'price',
    `must be above ${intrinsic} and below ${maxPrice} to have a ${volType} vol, got ${price}`,
  );
}

/** The present value that a quoted vol stands for, per unit of notional. */
export function swaptionPriceFromVol(curve: DiscountCurve, quote: Swaption & VolQuote): number {
  return convertVolToPrice(createSwaptionStrip(curve, quote), quote);
}

/** Throws a RangeError that gives the price's bounds if it has no vol. */
export function swaptionImpliedVol(curve: DiscountCurve, quote: Swaption & PriceQuote): number {
  return convertPriceToVol(createSwaptionStrip(curve, quote), quote);
}

/** `vol` is flat: the same for every period. */
export function capPriceFromVol(curve: DiscountCurve, quote: CapFloor & VolQuote): number {
  return convertVolToPrice(createCapStrip(curve, quote), quote);
}

/** The flat vol. Throws a RangeError that gives the price's bounds if it has none. */
export function capImpliedVol(curve: DiscountCurve, quote: CapFloor & PriceQuote): number {
  return convertPriceToVol(createCapStrip(curve, quote), quote);
}
