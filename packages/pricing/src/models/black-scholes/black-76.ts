import { checkExtraFields, type ExtraFieldCache } from '@surr/kernel';
import { FORWARD_OPTION_FIELD_RULES } from '../../core/extra-fields.ts';
import {
  type Batch,
  checkScalars,
  type ForwardOption,
  getOptionSign,
  isValidForwardRow,
} from '../../core/option-fields.ts';
import {
  computeBatchGreeks,
  computeBatchPrices,
  computeBatchVols,
  type GreekArrays,
  type ImpliedVols,
} from '../../methods/black/batch.ts';
import { createForwardContract } from '../../methods/black/contract.ts';
import type { Greeks } from '../../methods/black/greeks.ts';
import { computeForwardGreeks } from '../../methods/black/greeks.wasm.ts';
import { createNoVolError } from '../../methods/black/no-vol.ts';
import { priceOnForward } from '../../methods/black/prices.wasm.ts';
import { invertOnForward } from '../../methods/black/vols.wasm.ts';

export interface Black76Option extends ForwardOption {
  /** The implied vol, as a decimal: 0.2 is 20%. */
  readonly vol: number;
}

export interface Black76Quote extends ForwardOption {
  /** The option's present value. */
  readonly price: number;
}

const fieldCache: ExtraFieldCache = { harmlessKeys: [], meanings: new Map() };

/** Five fields are required, and their own checks detect one that is missing. */
function checkCallerFields(option: Batch<ForwardOption>): void {
  checkExtraFields(option, FORWARD_OPTION_FIELD_RULES, fieldCache, 5 + +(option.discount !== undefined));
}

function isValidScalarOption(
  forward: number,
  strike: number,
  expiry: number,
  quote: number,
  discount: number,
): boolean {
  return (
    typeof forward === 'number' &&
    typeof strike === 'number' &&
    typeof expiry === 'number' &&
    typeof quote === 'number' &&
    typeof discount === 'number' &&
    isValidForwardRow(forward, strike, expiry, quote, discount)
  );
}

/** The value of a European option on a forward, times `discount`. */
export function black76Price(option: Black76Option): number {
  checkCallerFields(option);
  const { type, forward, strike, expiry, vol, discount = 1 } = option;
  if (!isValidScalarOption(forward, strike, expiry, vol, discount))
    checkScalars({ forward, strike, expiry, vol, discount });
  return priceOnForward(getOptionSign(type), forward, strike, expiry, vol, discount);
}

/** Sensitivities per unit of each input, and per year. */
export function black76Greeks(option: Black76Option): Greeks {
  checkCallerFields(option);
  const { type, forward, strike, expiry, vol, discount = 1 } = option;
  if (!isValidScalarOption(forward, strike, expiry, vol, discount))
    checkScalars({ forward, strike, expiry, vol, discount });
  return computeForwardGreeks(getOptionSign(type), forward, strike, expiry, vol, discount);
}

/** The vol that gives `price`. If there is none, it throws a RangeError that names the violated bound. */
export function black76ImpliedVol(quote: Black76Quote): number {
  checkCallerFields(quote);
  const { type, forward, strike, expiry, price, discount = 1 } = quote;
  if (!isValidScalarOption(forward, strike, expiry, price, discount))
    checkScalars({ forward, strike, expiry, price, discount });
  const vol = invertOnForward(getOptionSign(type), forward, strike, expiry, price, discount);
  if (Number.isNaN(vol))
    throw createNoVolError(createForwardContract(getOptionSign(type), forward, strike, expiry, discount), price);
  return vol;
}

/** `black76Price` with a number or an array for each field. */
export function black76Prices(options: Batch<Black76Option>): Float64Array {
  checkCallerFields(options);
  const { type, forward, strike, expiry, vol, discount = 1 } = options;
  return computeBatchPrices('computeOnForward', type, { forward, strike, expiry, vol, discount });
}

/** `black76Greeks` with a number or an array for each field. */
export function black76GreekArrays(options: Batch<Black76Option>): GreekArrays {
  checkCallerFields(options);
  const { type, forward, strike, expiry, vol, discount = 1 } = options;
  return computeBatchGreeks('computeOnForward', type, { forward, strike, expiry, vol, discount });
}

/** A quote with no implied vol gets NaN and a status, and never fails its batch. */
export function black76ImpliedVols(quotes: Batch<Black76Quote>): ImpliedVols {
  checkCallerFields(quotes);
  const { type, forward, strike, expiry, price, discount = 1 } = quotes;
  return computeBatchVols('computeOnForward', type, { forward, strike, expiry, price, discount });
}
