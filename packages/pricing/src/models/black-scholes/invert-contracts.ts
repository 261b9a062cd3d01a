import { checkFields, checkValue, requireNumberArray } from '@surr/kernel';
import {
  type CashDividendOptions,
  type ContractColumns,
  checkContracts,
  describeCashDividendOptions,
} from '../../core/contract-columns.ts';
import { type StatusName, statusName } from '../../core/status.ts';
import { americanImpliedVols } from './american/american.ts';
import { impliedVols } from './black-scholes.ts';
import { computeByStyle } from './exercise-styles.ts';

export type InvertedContracts = {
  /** NaN unless the status is `ok`. */
  readonly impliedVol: Float64Array;
  /** The outcome of each inversion. */
  readonly status: readonly (StatusName | 'missingPrice')[];
};

const PRICE = { text: 'at least 0, or NaN for none', accepts: (price: number) => !(price < 0) };

/** The Black-Scholes vol of each price, under the contract's own exercise style. */
export function invertContracts(
  contracts: ContractColumns<'price'>,
  options: CashDividendOptions = {},
): InvertedContracts {
  const fields = checkContracts(contracts);
  const prices = checkValue('price', contracts.price, requireNumberArray(PRICE));
  const { cashDividends } = checkFields('options', options, describeCashDividendOptions);
  // A price of 0 has no vol either, so a missing price gets its NaN from the solver.
  const quotes = { ...fields, price: prices.map((price) => price || 0) };
  const { vols, status } = computeByStyle(
    quotes,
    { exercise: contracts.exercise, cashDividends },
    { european: impliedVols, american: americanImpliedVols },
  );
  return {
    impliedVol: vols,
    status: Array.from(status, (code, i) => (Number.isNaN(prices[i]) ? 'missingPrice' : statusName(code))),
  };
}
