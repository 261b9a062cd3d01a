// The fields of a caller's own that a rates contract must not carry, since they would change its price.
import { checkExtraFields, type ExtraFieldCache, type ExtraFieldRules } from '@surr/kernel';

const UNSUPPORTED_TERMS =
  /^(exercise|style|spread)$|\b(exercise (type|style|dates|times)|american|bermudan|callable|barrier|coupon|notional|face|amortiz\w*|day count|cash settle\w*)\b/;

const FREQUENCY_NAMES = /\b(freq|frequency|per year)\b/;
const STRIKE_NAMES = /^(k|rate)$|\b(fixed|strike)\b/;

const SWAP_RULES: ExtraFieldRules = {
  synonyms: { frequency: FREQUENCY_NAMES, strike: STRIKE_NAMES },
  unsupported: UNSUPPORTED_TERMS,
};

const BERMUDAN_RULES: ExtraFieldRules = {
  synonyms: { frequency: FREQUENCY_NAMES, strike: STRIKE_NAMES, exerciseInterval: /\b(exercise|call|interval)\b/ },
  unsupported: UNSUPPORTED_TERMS,
};

const BOND_RULES: ExtraFieldRules = {
  synonyms: { time: /^t$/, shortRate: /^(r|rate)$/ },
  unsupported: UNSUPPORTED_TERMS,
};

const swapCache: ExtraFieldCache = { harmlessKeys: [], meanings: new Map() };
const bermudanCache: ExtraFieldCache = { harmlessKeys: [], meanings: new Map() };
const bondCache: ExtraFieldCache = { harmlessKeys: [], meanings: new Map() };

/** For a swap, a swaption, a cap or a floor, or a batch of them. */
export function checkSwapFields<Contract extends object>(contract: Contract): Contract {
  checkExtraFields(contract, SWAP_RULES, swapCache);
  return contract;
}

export function checkBermudanFields<Contract extends object>(contract: Contract): Contract {
  checkExtraFields(contract, BERMUDAN_RULES, bermudanCache);
  return contract;
}

/** For a bond or an option on one, or a batch of them. */
export function checkBondFields<Contract extends object>(contract: Contract): Contract {
  checkExtraFields(contract, BOND_RULES, bondCache);
  return contract;
}
