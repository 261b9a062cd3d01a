import { checkNumber, createInputError, finite, nonNegative } from '@surr/kernel';
import { mapContracts } from '../../core/contracts.ts';
import { type Batch, getOptionSign, type OptionType } from '../../core/option-fields.ts';
import type { CheckedSteps } from '../../core/steps.ts';
import { priceOnForward } from '../../methods/black/prices.wasm.ts';
import { MAX_BERMUDAN_DEVIATION, priceBermudanStrip } from './bermudan.ts';
import type { DiscountCurve } from './curve.ts';
import { getLoading } from './decay.ts';
import { checkBondFields } from './extra-fields.ts';
import { type HullWhiteParams, hullWhiteCurve } from './hull-white.ts';
import { MAX_DEVIATION, priceSwapOption } from './jamshidian.ts';
import {
  type BermudanSwaption,
  type CapFloor,
  createBermudanStrip,
  createCapStrip,
  createSwaptionStrip,
  type Strip,
  type Swaption,
} from './swap.ts';
import { getRateVariance, squareSigma } from './variance.ts';

/** A zero-coupon bond that pays 1. */
export interface Bond {
  /** The time to the bond's payment, in years. */
  readonly maturity: number;
  /** The valuation time, in years. It needs `shortRate`. Today by default. */
  readonly time?: number;
  /** The continuously compounded short rate at `time`, as a decimal. Required if `time` is given. */
  readonly shortRate?: number;
}

/** A European option on a zero-coupon bond that pays 1. */
export interface BondOption {
  /** Whether the option is a call or a put. */
  readonly type: OptionType;
  /** The time to expiry, in years. */
  readonly expiry: number;
  /** The time to the bond's payment, in years. */
  readonly maturity: number;
  /** The strike, as a price of the bond. */
  readonly strike: number;
}

function checkMaturity(maturity: number, minMaturity: number): number {
  if (checkNumber('maturity', maturity, nonNegative) >= minMaturity) return maturity;
  throw createInputError(RangeError, 'maturity', `must be at least ${minMaturity}, got ${maturity}`);
}

/** A checked model, with today's curve under it. */
interface FittedModel {
  readonly kappa: number;
  readonly sigmaSquared: CheckedSteps;
  readonly curve: DiscountCurve;
}

function fitModel(model: HullWhiteParams): FittedModel {
  const curve = hullWhiteCurve(model);
  return { kappa: model.kappa, sigmaSquared: squareSigma(model.sigma), curve };
}

function getRateDeviation({ kappa, sigmaSquared }: FittedModel, time: number): number {
  return Math.sqrt(getRateVariance(kappa, sigmaSquared, time));
}

function priceBond(model: FittedModel, bond: Bond): number {
  const { maturity, time, shortRate } = checkBondFields(bond);
  const { curve } = model;
  if (time === undefined && shortRate === undefined) return curve.discount(checkMaturity(maturity, 0));
  const valuationTime = checkNumber('time', time, nonNegative);
  const rateShock = checkNumber('shortRate', shortRate, finite) - curve.forwardRate(valuationTime);
  const loading = getLoading(model.kappa, checkMaturity(maturity, valuationTime) - valuationTime);
  const deviation = getRateDeviation(model, valuationTime) * loading;
  return (
    (curve.discount(maturity) / curve.discount(valuationTime)) * Math.exp(-loading * rateShock - 0.5 * deviation ** 2)
  );
}

function priceBondOption(model: FittedModel, option: BondOption): number {
  const { type, expiry, maturity, strike } = checkBondFields(option);
  const { curve } = model;
  const discount = curve.discount(checkNumber('expiry', expiry, nonNegative));
  const forward = curve.discount(checkMaturity(maturity, expiry)) / discount;
  const deviation = getRateDeviation(model, expiry) * getLoading(model.kappa, maturity - expiry);
  // The bond's forward is lognormal, so this is Black's formula with all the variance in one year.
  return priceOnForward(
    getOptionSign(type),
    forward,
    checkNumber('strike', strike, nonNegative),
    1,
    deviation,
    discount,
  );
}

function checkPrice(price: number, { kappa, sigmaSquared }: FittedModel, maxDeviation: number): number {
  if (!Number.isNaN(price)) return price;
  const sigma = Math.sqrt(Math.max(...sigmaSquared.values));
  throw createInputError(
    RangeError,
    'sigma',
    `and kappa must keep a bond's log deviation under ${maxDeviation}, got kappa ${kappa} and sigma ${sigma}`,
  );
}

function priceStrip(model: FittedModel, { sign, strike, swaps }: Strip): number {
  const { kappa, sigmaSquared } = model;
  let price = 0;
  for (const swap of swaps) {
    price += priceSwapOption(kappa, getRateVariance(kappa, sigmaSquared, swap.expiry), swap, sign, strike).price;
  }
  return checkPrice(price, model, MAX_DEVIATION);
}

function priceBermudan(model: FittedModel, bermudan: BermudanSwaption): number {
  const price = priceBermudanStrip(model.kappa, model.sigmaSquared, createBermudanStrip(model.curve, bermudan));
  return checkPrice(price, model, MAX_BERMUDAN_DEVIATION);
}

function priceSwaption(model: FittedModel, swaption: Swaption): number {
  return priceStrip(model, createSwaptionStrip(model.curve, swaption));
}

function priceCap(model: FittedModel, cap: CapFloor): number {
  return priceStrip(model, createCapStrip(model.curve, cap));
}

function priceBatch<Contract>(
  price: (model: FittedModel, contract: Contract) => number,
  model: HullWhiteParams,
  batch: Batch<Contract>,
): Float64Array {
  const fitted = fitModel(model);
  return new Float64Array(mapContracts(batch, (contract: Contract) => price(fitted, contract)));
}

/** The price today, or at a later time given the short rate then. */
export function hullWhiteBondPrice(model: HullWhiteParams, bond: Bond): number {
  return priceBond(fitModel(model), bond);
}

/** The present value, per unit of the bond's face. */
export function hullWhiteBondOptionPrice(model: HullWhiteParams, option: BondOption): number {
  return priceBondOption(fitModel(model), option);
}

/** On a unit notional, physically settled. */
export function hullWhiteSwaptionPrice(model: HullWhiteParams, swaption: Swaption): number {
  return priceSwaption(fitModel(model), swaption);
}

/** On a unit notional, physically settled. */
export function hullWhiteBermudanPrice(model: HullWhiteParams, bermudan: BermudanSwaption): number {
  return priceBermudan(fitModel(model), bermudan);
}

/** On a unit notional. Each rate is fixed at the start of its period and paid at the end. */
export function hullWhiteCapPrice(model: HullWhiteParams, cap: CapFloor): number {
  return priceCap(fitModel(model), cap);
}

/** `hullWhiteBondPrice` with a number or an array for each field. */
export function hullWhiteBondPrices(model: HullWhiteParams, bonds: Batch<Bond>): Float64Array {
  return priceBatch(priceBond, model, bonds);
}

/** `hullWhiteBondOptionPrice` with a number or an array for each field. */
export function hullWhiteBondOptionPrices(model: HullWhiteParams, options: Batch<BondOption>): Float64Array {
  return priceBatch(priceBondOption, model, options);
}

/** `hullWhiteSwaptionPrice` with a number or an array for each field. */
export function hullWhiteSwaptionPrices(model: HullWhiteParams, swaptions: Batch<Swaption>): Float64Array {
  return priceBatch(priceSwaption, model, swaptions);
}

/** `hullWhiteBermudanPrice` with a number or an array for each field. */
export function hullWhiteBermudanPrices(model: HullWhiteParams, bermudans: Batch<BermudanSwaption>): Float64Array {
  return priceBatch(priceBermudan, model, bermudans);
}

/** `hullWhiteCapPrice` with a number or an array for each field. */
export function hullWhiteCapPrices(model: HullWhiteParams, caps: Batch<CapFloor>): Float64Array {
  return priceBatch(priceCap, model, caps);
}
