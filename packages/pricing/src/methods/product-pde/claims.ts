// Products as sums of claims, each of which is one backward problem. Values are discounted to today.
import {
  type AutocallableTerms,
  type BarrierTerms,
  type EuropeanTerms,
  listObservationTimes,
  type OptionSign,
  type ProductTerms,
} from '../../products/terms.ts';
import { getSharesAbove } from './grid.ts';

/**
 * What an observation does at each spot node, going backwards. V is the claim's value, and Q the value of 1 that is
 * paid with the next coupon: V ← keep V + link Q + cash, and Q ← carry Q + couponCash.
 */
export interface Observation {
  readonly cash: Float64Array;
  readonly keep?: Float64Array;
  readonly memory?: Readonly<Record<'link' | 'carry' | 'couponCash', Float64Array>>;
}

export interface Claim {
  /** Its weight in the product. */
  readonly quantity: number;
  /** Increasing. The last is the maturity. */
  readonly times: readonly number[];
  /** `discount` is that of a payment that is fixed at this observation. */
  observe(index: number, levels: Float64Array, discount: number): Observation;
  /** The levels at which an observation is not smooth. */
  readonly kinks: readonly { readonly level: number; readonly index: number }[];
  /** Whether a level matters at many times, so that the grid should be fixed in the spot and not in the forward. */
  readonly hasFixedLevels?: boolean;
  /** Ends the claim at any time. */
  readonly barrier?: Pick<BarrierTerms, 'barrier' | 'direction' | 'rebate'>;
  /** May be taken in its place at any time. */
  readonly exercise?: { readonly sign: OptionSign; readonly strike: number };
  /** The claim is worth V + `missedAmount` Q. Absent if there is no Q. */
  readonly missedAmount?: number;
}

type Option = Omit<EuropeanTerms, 'kind'>;

function getSharesBeyond(levels: Float64Array, threshold: number, sign: OptionSign): Float64Array {
  return getSharesAbove(levels, threshold).map((share) => (sign > 0 ? share : 1 - share));
}

function getOptionPayoffs({ sign, strike }: Option, levels: Float64Array): Float64Array {
  return getSharesBeyond(levels, strike, sign).map((share, i) => share * sign * (levels[i] - strike));
}

function createOptionClaim({ strike, expiry }: Option, getPayoffs: (levels: Float64Array) => Float64Array): Claim {
  return {
    quantity: 1,
    times: [expiry],
    observe: (_, levels, discount) => ({ cash: getPayoffs(levels).map((payoff) => discount * payoff) }),
    kinks: [{ level: strike, index: 0 }],
  };
}

/** A knock-in is the European, less a knock-out that pays the European's payoff less the rebate. */
function createBarrierClaims(terms: ProductTerms & BarrierTerms): Claim[] {
  const { barrier, direction, observations } = terms;
  const [quantity, rebate, deduction] = terms.knock === 'in' ? [-1, 0, terms.rebate] : [1, terms.rebate, 0];
  const option = createOptionClaim(terms, (levels) =>
    getOptionPayoffs(terms, levels).map((value) => value - deduction),
  );
  const european = quantity < 0 ? [createOptionClaim(terms, (levels) => getOptionPayoffs(terms, levels))] : [];
  if (observations === 'continuous') {
    return [...european, { ...option, quantity, hasFixedLevels: true, barrier: { barrier, direction, rebate } }];
  }
  const times = listObservationTimes(terms);
  const last = times.length - 1;
  const observe: Claim['observe'] = (index, levels, discount) => {
    const payoffs = index === last ? option.observe(0, levels, discount).cash : new Float64Array(levels.length);
    if (index === observations.length) return { cash: payoffs };
    const keep = getSharesBeyond(levels, barrier, direction === 'up' ? -1 : 1);
    return { keep, cash: keep.map((share, i) => share * payoffs[i] + (1 - share) * discount * rebate) };
  };
  const kinks = [
    { level: barrier, index: 0 },
    { level: barrier, index: observations.length - 1 },
    { level: terms.strike, index: last },
  ];
  return [...european, { quantity, times, observe, kinks, hasFixedLevels: true }];
}

function createAutocallableClaim(terms: AutocallableTerms): Claim {
  const { observations, autocallLevels, couponLevels, coupons, knockInLevel, initialLevel } = terms;
  const last = observations.length - 1;
  const observe: Claim['observe'] = (index, levels, discount) => {
    const [autocallLevel, couponLevel] = [autocallLevels[index], couponLevels[index]];
    const [called, paid, protectedShares] = [autocallLevel, couponLevel, Math.min(knockInLevel, autocallLevel)].map(
      (threshold) => getSharesAbove(levels, threshold),
    );
    const getRedemption = (i: number): number =>
      index < last ? called[i] : 1 - (1 - protectedShares[i]) * (1 - levels[i] / initialLevel);
    const carry = (autocallLevel < couponLevel ? called : paid).map((share) => 1 - share);
    return {
      keep: called.map((share) => 1 - share),
      cash: paid.map((share, i) => discount * (share * coupons[index] + getRedemption(i))),
      memory: {
        carry,
        link: carry.map((share) => share * coupons[index]),
        couponCash: paid.map((share) => discount * share),
      },
    };
  };
  const kinks = [
    { level: autocallLevels[0], index: 0 },
    { level: couponLevels[0], index: 0 },
    { level: knockInLevel, index: last },
  ];
  return {
    quantity: 1,
    times: observations,
    observe,
    kinks,
    missedAmount: terms.memory ? terms.missedAmount : undefined,
  };
}

/** Undefined for a product whose state is more than the spot. */
export function listClaims(terms: ProductTerms): Claim[] | undefined {
  switch (terms.kind) {
    case 'european':
      return [createOptionClaim(terms, (levels) => getOptionPayoffs(terms, levels))];
    case 'digital':
      return [createOptionClaim(terms, (levels) => getSharesBeyond(levels, terms.strike, terms.sign))];
    case 'american': {
      // Exercise would undo an averaged payoff, so the strike is a node instead.
      const getPayoffs = (levels: Float64Array): Float64Array =>
        levels.map((level) => Math.max(terms.sign * (level - terms.strike), 0));
      return [{ ...createOptionClaim(terms, getPayoffs), exercise: terms }];
    }
    case 'barrier':
      return createBarrierClaims(terms);
    case 'autocallable':
      return [createAutocallableClaim(terms)];
    default:
      return undefined;
  }
}
