import { checkExtraFields, type ExtraFieldCache } from '@surr/kernel';
import { OPTION_FIELD_RULES } from '../../core/extra-fields.ts';
import { type Batch, checkScalars, getOptionSign, isValidSpotRow, type SpotOption } from '../../core/option-fields.ts';
import {
  computeBatchGreeks,
  computeBatchPrices,
  computeBatchVols,
  type GreekArrays,
  type ImpliedVols,
} from '../../methods/black/batch.ts';
import { createSpotContract } from '../../methods/black/contract.ts';
import type { Greeks } from '../../methods/black/greeks.ts';
import { computeSpotGreeks } from '../../methods/black/greeks.wasm.ts';
import { createNoVolError } from '../../methods/black/no-vol.ts';
import { priceOnSpot } from '../../methods/black/prices.wasm.ts';
import { invertOnSpot } from '../../methods/black/vols.wasm.ts';

export interface BlackScholesOption extends SpotOption {
  /** The implied vol, as a decimal: 0.2 is 20%. */
  readonly vol: number;
}

export interface BlackScholesQuote extends SpotOption {
  /** The option's present value. */
  readonly price: number;
}

const fieldCache: ExtraFieldCache = { harmlessKeys: [], meanings: new Map() };

/** Five fields are required, and their own checks detect one that is missing. */
function checkCallerFields(option: Batch<SpotOption>): void {
  checkExtraFields(
    option,
    OPTION_FIELD_RULES,
    fieldCache,
    5 + +(option.rate !== undefined) + +(option.dividend !== undefined),
  );
}

function isValidScalarOption(
  spot: number,
  strike: number,
  expiry: number,
  quote: number,
  rate: number,
  dividend: number,
): boolean {
  return (
    typeof spot === 'number' &&
    typeof strike === 'number' &&
    typeof expiry === 'number' &&
    typeof quote === 'number' &&
    typeof rate === 'number' &&
    typeof dividend === 'number' &&
    isValidSpotRow(spot, strike, expiry, quote, rate, dividend)
  );
}

/** The present value of a European option, in the units of `spot`. */
export function blackScholesPrice(option: BlackScholesOption): number {
  checkCallerFields(option);
  const { type, spot, strike, expiry, vol, rate = 0, dividend = 0 } = option;
  if (!isValidScalarOption(spot, strike, expiry, vol, rate, dividend))
    checkScalars({ spot, strike, expiry, vol, rate, dividend });
  return priceOnSpot(getOptionSign(type), spot, strike, expiry, vol, rate, dividend);
}

/** Sensitivities per unit of each input, and per year. */
export function blackScholesGreeks(option: BlackScholesOption): Greeks {
  checkCallerFields(option);
  const { type, spot, strike, expiry, vol, rate = 0, dividend = 0 } = option;
  if (!isValidScalarOption(spot, strike, expiry, vol, rate, dividend))
    checkScalars({ spot, strike, expiry, vol, rate, dividend });
  return computeSpotGreeks(getOptionSign(type), spot, strike, expiry, vol, rate, dividend);
}

/** The vol that gives `price`. If there is none, it throws a RangeError that names the violated bound. */
export function impliedVol(quote: BlackScholesQuote): number {
  checkCallerFields(quote);
  const { type, spot, strike, expiry, price, rate = 0, dividend = 0 } = quote;
  if (!isValidScalarOption(spot, strike, expiry, price, rate, dividend)) {
    checkScalars({ spot, strike, expiry, price, rate, dividend });
  }
  const vol = invertOnSpot(getOptionSign(type), spot, strike, expiry, price, rate, dividend);
  if (Number.isNaN(vol))
    throw createNoVolError(createSpotContract(getOptionSign(type), spot, strike, expiry, rate, dividend), price);
  return vol;
}

/** `blackScholesPrice` with a number or an array for each field. */
export function blackScholesPrices(options: Batch<BlackScholesOption>): Float64Array {
  checkCallerFields(options);
  const { type, spot, strike, expiry, vol, rate = 0, dividend = 0 } = options;
  return computeBatchPrices('computeOnSpot', type, { spot, strike, expiry, vol, rate, dividend });
}

/** `blackScholesGreeks` with a number or an array for each field. */
export function blackScholesGreekArrays(options: Batch<BlackScholesOption>): GreekArrays {
  checkCallerFields(options);
  const { type, spot, strike, expiry, vol, rate = 0, dividend = 0 } = options;
  return computeBatchGreeks('computeOnSpot', type, { spot, strike, expiry, vol, rate, dividend });
}

/** A quote with no implied vol gets NaN and a status, and never fails its batch. */
export function impliedVols(quotes: Batch<BlackScholesQuote>): ImpliedVols {
  checkCallerFields(quotes);
  const { type, spot, strike, expiry, price, rate = 0, dividend = 0 } = quotes;
  return computeBatchVols('computeOnSpot', type, { spot, strike, expiry, price, rate, dividend });
}
