import {
  acceptAny,
  broadcastColumn,
  checkFields,
  type FieldSchemas,
  getBroadcastLength,
  optional,
  positive,
  requireFields,
  requireNumberArray,
  requireNumbers,
} from '@surr/kernel';
import type { VolContracts } from './engine.ts';
import { NON_VANILLA_TERMS } from './extra-fields.ts';

/** The contracts that share an expiry: their rows in the batch, and each one's ln(K / F). */
export interface ExpiryGroup {
  /** The time to expiry, in years. */
  readonly expiry: number;
  /** The index of each contract in the batch. */
  readonly rows: Int32Array;
  /** The ln(K / F) of each contract. */
  readonly logMoneyness: Float64Array;
}

function describeContracts(): FieldSchemas<VolContracts> {
  return {
    expiry: requireNumbers(positive),
    moneyness: requireNumbers(positive),
    // A model's own curve may stand for its times.
    curve: optional(requireFields({ times: requireNumberArray(positive), values: acceptAny() })),
  };
}

export function checkVolContracts(contracts: VolContracts): VolContracts {
  return checkFields('contracts', contracts, describeContracts, { unsupported: NON_VANILLA_TERMS });
}

/** Checks the contracts, and groups them from the earliest expiry. */
export function groupByExpiry(contracts: VolContracts): { count: number; groups: ExpiryGroup[] } {
  const { expiry, moneyness } = checkVolContracts(contracts);
  const count = getBroadcastLength({ expiry, moneyness });
  return { count, groups: groupRows(broadcastColumn(expiry, count), broadcastColumn(moneyness, count)) };
}

/** `groupByExpiry` for columns that are already checked. */
export function groupRows(expiries: Float64Array, strikes: Float64Array): ExpiryGroup[] {
  const indexByExpiry = new Map<number, number>();
  const groupIndices = new Int32Array(expiries.length);
  const rowCounts: number[] = [];
  for (let row = 0, index = 0; row < expiries.length; row++) {
    // Rows usually come in runs of one expiry, which take one lookup each.
    if (row === 0 || expiries[row] !== expiries[row - 1])
      index = indexByExpiry.getOrInsert(expiries[row], rowCounts.length);
    if (index === rowCounts.length) rowCounts.push(0);
    rowCounts[index]++;
    groupIndices[row] = index;
  }
  const groups = Array.from(
    indexByExpiry,
    ([expiry, index]): ExpiryGroup => ({
      expiry,
      rows: new Int32Array(rowCounts[index]),
      logMoneyness: new Float64Array(rowCounts[index]),
    }),
  );
  for (let row = expiries.length - 1; row >= 0; row--) {
    const { rows, logMoneyness } = groups[groupIndices[row]];
    const position = --rowCounts[groupIndices[row]];
    rows[position] = row;
    logMoneyness[position] = Math.log(strikes[row]);
  }
  return groups.sort((a, b) => a.expiry - b.expiry);
}

/** The vol of the group's contract nearest the money. */
export function getAtmVol({ rows, logMoneyness }: ExpiryGroup, vols: Float64Array): number {
  let nearestIndex = 0;
  for (let i = 1; i < rows.length; i++)
    if (Math.abs(logMoneyness[i]) < Math.abs(logMoneyness[nearestIndex])) nearestIndex = i;
  return vols[rows[nearestIndex]];
}
