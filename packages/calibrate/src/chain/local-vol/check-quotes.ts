import { checkNumber, checkNumbers, createInputError, createIntervalRule, nonNegative, positive } from '@surr/kernel';
import type { Expiry } from '@surr/market';
import { LOCAL_VOL_RANGES } from '@surr/pricing';

function isWithin(column: readonly unknown[], min: number, max: number): boolean {
  for (let row = 0; row < column.length; row++) {
    const value = column[row];
    if (!(typeof value === 'number' && value >= min && value <= max)) return false;
  }
  return true;
}

/** A caller may have built or edited the snapshot. */
export function checkQuotes(expiries: readonly Expiry[]): void {
  const [minMoneyness, maxMoneyness] = LOCAL_VOL_RANGES.logMoneyness.map(Math.exp);
  const moneynessRule = createIntervalRule(minMoneyness, maxMoneyness);
  const rules = Object.entries({
    strike: positive,
    moneyness: moneynessRule,
    vol: positive,
    bidVol: nonNegative,
    askVol: nonNegative,
  });
  for (const [index, { years, quotes }] of expiries.entries()) {
    const field = `snapshot.expiries[${index}]`;
    checkNumber(`${field}.years`, years, createIntervalRule(...LOCAL_VOL_RANGES.expiry));
    if (years <= expiries[index - 1]?.years) {
      throw createInputError(RangeError, 'snapshot.expiries', 'must expire after the element before it', index);
    }
    for (const [name, rule] of rules) {
      const column = quotes[name as keyof typeof quotes];
      if (column === undefined && rule === nonNegative) continue;
      if (!Array.isArray(column) || column.length !== quotes.strike.length) {
        throw createInputError(
          RangeError,
          `${field}.quotes.${name}`,
          'must be an array with an element for each strike',
        );
      }
      // Every rule accepts this range, and the loop is several times faster than the general check.
      if (!isWithin(column, minMoneyness, maxMoneyness)) checkNumbers(`${field}.quotes.${name}`, column, rule);
    }
    const { moneyness } = quotes;
    for (let row = 1; row < moneyness.length; row++) {
      if (moneyness[row] > moneyness[row - 1]) continue;
      throw createInputError(RangeError, `${field}.quotes.moneyness`, 'must exceed the element before it', row);
    }
  }
}
