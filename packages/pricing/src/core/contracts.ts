import { getBroadcastLength, isInputError } from '@surr/kernel';
import type { Batch } from './option-fields.ts';

/** Applies `callback` to each contract of a batch. An error names the contract's index. */
export function mapContracts<Contract, Result>(
  batch: Batch<Contract>,
  callback: (contract: Contract) => Result,
): Result[] {
  const count = getBroadcastLength(batch);
  const contract: Record<string, unknown> = { ...batch };
  const names = Object.keys(contract).filter((name) => typeof contract[name] === 'object' && contract[name] !== null);
  const columns = names.map((name) => contract[name] as ArrayLike<unknown>);
  const results: Result[] = [];
  try {
    for (let row = 0; row < count; row++) {
      for (let i = 0; i < names.length; i++) contract[names[i]] = columns[i][row];
      results.push(callback(contract as Contract));
    }
  } catch (error) {
    const index = results.length;
    throw isInputError(error)
      ? Object.assign(error, { index, message: `${error.message} (contract ${index})` })
      : error;
  }
  return results;
}
