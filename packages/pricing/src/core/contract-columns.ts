// The contracts that `priceContracts` and `invertContracts` take, and their check.
import {
  checkFields,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireChoice,
  requireFields,
  requireNumber,
  requireNumberArray,
} from '@surr/kernel';
import type { CashDividend } from './cash-dividends.ts';
import { NON_VANILLA_TERMS } from './extra-fields.ts';
import type { OptionType } from './option-fields.ts';

/** Options on a spot, with an element of each column for each. `Extra` names further columns of numbers. */
export type ContractColumns<Extra extends PropertyKey = never> = {
  /** Whether each option is a call or a put. */
  readonly type: readonly OptionType[];
  /** European by default. */
  readonly exercise?: readonly ('european' | 'american')[];
} & Readonly<Record<'spot' | 'strike' | 'expiry' | 'rate' | 'dividend' | Extra, Float64Array>>;

export interface CashDividendOptions {
  /**
   * The cash dividends, which apply to every contract. A vol is then that of the spot less the present value of those
   * up to expiry. None by default.
   */
  readonly cashDividends?: readonly CashDividend[];
}

export function describeCashDividendOptions(): FieldSchemas<CashDividendOptions> {
  const dividend = requireFields<CashDividend>(
    { time: requireNumber(positive), amount: requireNumber(nonNegative) },
    {},
  );
  return { cashDividends: optional(requireArray(dividend)) };
}

function describeContracts(): FieldSchemas<ContractColumns> {
  return {
    type: requireArray(requireChoice(['call', 'put'])),
    exercise: optional(requireArray(requireChoice(['european', 'american']))),
    spot: requireNumberArray(positive),
    strike: requireNumberArray(nonNegative),
    expiry: requireNumberArray(nonNegative),
    rate: requireNumberArray(finite),
    dividend: requireNumberArray(finite),
  };
}

/** Returns the fields that every model takes, without the exercise style or a caller's own columns. */
export function checkContracts(contracts: ContractColumns): Omit<ContractColumns, 'exercise'> {
  checkFields('contracts', contracts, describeContracts, { unsupported: NON_VANILLA_TERMS });
  const { type, spot, strike, expiry, rate, dividend, exercise } = contracts;
  getBroadcastLength({ type, spot, strike, expiry, rate, dividend, exercise });
  return { type, spot, strike, expiry, rate, dividend };
}
