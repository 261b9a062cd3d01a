import type { CashDividend } from './cash-dividends.ts';
import type { ContractColumns } from './contract-columns.ts';
import type { SpotOption } from './option-fields.ts';

/**
 * Prices by formula. Each parameter comes as a column beside the contracts' own, so a contract may have its own value.
 */
export interface ClosedForm<Params> {
  getPrices(contracts: ContractColumns<keyof Params>, cashDividends?: readonly CashDividend[]): Float64Array;
  /** A `price` column, and one for each Greek. */
  getGreeks?(
    contracts: ContractColumns<keyof Params>,
    cashDividends?: readonly CashDividend[],
  ): Readonly<Record<string, Float64Array>>;
  /** The constant vol of a lognormal model, for which products have formulas of their own. */
  getLognormalVol?(params: Params): number;
  /** For products, in place of `getPrices`: a price that is smooth in its inputs, or undefined for finite differences. */
  getPreciseAmericanPrice?(params: Params, option: Required<SpotOption>): number | undefined;
  /** Whether the functions follow `exercise`. Otherwise an American contract is rejected. False by default. */
  readonly supportsAmerican?: boolean;
  /** Whether they use `cashDividends`. Otherwise that option is rejected. False by default. */
  readonly supportsCashDividends?: boolean;
}
