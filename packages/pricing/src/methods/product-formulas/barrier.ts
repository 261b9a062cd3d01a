// Continuous barriers under a constant vol and constant rates, by the reflection principle (Reiner and Rubinstein, 1991).
import { millsRatio, normalCdf } from '@surr/kernel';
import { isAtOrBeyond } from '../../products/barrier.ts';
import type { BarrierTerms } from '../../products/terms.ts';

export interface LognormalMarket {
  readonly spot: number;
  readonly vol: number;
  readonly rate: number;
  /** The forward's rate of growth. */
  readonly carry: number;
}

/** The formulas divide by the variance. This vol changes a price by under 1e-9 of the spot. */
const MIN_VOL = 1e-9;

/** exp(`logWeight`) N(`d`), where at a low vol the first overflows as the second underflows. */
function weightCdf(logWeight: number, d: number): number {
  if (d >= 0) return Math.exp(logWeight) * normalCdf(d);
  return d === -Infinity ? 0 : (Math.exp(logWeight - 0.5 * d * d) * millsRatio(-d)) / Math.sqrt(2 * Math.PI);
}

/** Undefined for a rebate at the touch under a rate so negative that its formula has complex exponents. */
export function priceLognormalBarrier(terms: BarrierTerms, market: LognormalMarket): number | undefined {
  const { sign, strike, barrier, expiry, rebate } = terms;
  const { spot, rate, carry } = market;
  const vol = Math.max(market.vol, MIN_VOL);
  const totalVol = vol * Math.sqrt(expiry);
  /** The side of the barrier on which the option is alive. */
  const side = terms.direction === 'down' ? 1 : -1;
  const distance = Math.log(barrier / spot);
  const mu = carry / (vol * vol) - 0.5;

  /** The value of `shares` S + `cash` if S ends on `direction`'s side of `level`, from a spot moved by `shift`. */
  function priceTail(shares: number, cash: number, level: number, direction: number, shift: number): number {
    const d = (Math.log(spot / level) + shift) / totalVol + mu * totalVol;
    const logWeight = mu * shift - rate * expiry;
    const shareValue = spot * weightCdf(logWeight + shift + carry * expiry, direction * (d + totalVol));
    return shares * shareValue + cash * weightCdf(logWeight, direction * d);
  }
  const priceSurviving = (shares: number, cash: number, level: number): number =>
    priceTail(shares, cash, level, side, 0) - priceTail(shares, cash, level, side, 2 * distance);

  const isTouched = isAtOrBeyond(terms, spot);
  const innerLevel = side * (strike - barrier) > 0 ? strike : barrier;
  const beyondStrike = priceSurviving(sign, -sign * strike, innerLevel);
  const knockOut = sign === side ? beyondStrike : priceSurviving(sign, -sign * strike, barrier) - beyondStrike;
  if (terms.knock === 'in') {
    const european = priceTail(sign, -sign * strike, strike, sign, 0);
    return isTouched ? european : Math.max(european - knockOut, 0) + priceSurviving(0, rebate, barrier);
  }
  if (isTouched) return rebate;
  if (rebate === 0) return Math.max(knockOut, 0);
  const lambda = Math.sqrt(mu * mu + (2 * rate) / (vol * vol));
  if (Number.isNaN(lambda)) return undefined;
  // The exponents are μ ± λ. The smaller comes from their product, which does not cancel.
  const large = mu + (mu < 0 ? -lambda : lambda);
  const touchValue = [large, large && (-2 * rate) / (vol * vol * large)]
    .map((exponent) => weightCdf(exponent * distance, side * (distance / totalVol + (exponent - mu) * totalVol)))
    .reduce((sum, value) => sum + value);
  return Math.max(knockOut, 0) + rebate * touchValue;
}
