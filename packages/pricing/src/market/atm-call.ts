// The call at the forward, whose implied vol is the unit of a product's vega.
import { normalPdf, normalQuantile } from '@surr/kernel';
import { getDiscount, getForward, type Market } from './market.ts';

/** Without variance a change of the vol's scale moves nothing. Single precision leaves about this much. */
const MIN_TOTAL_VOL = 1e-5;

export function createAtmCall(
  market: Market,
  expiry: number,
): { kind: 'european'; sign: 1; strike: number; expiry: number; paymentLag: number } {
  return { kind: 'european', sign: 1, strike: getForward(market, expiry), expiry, paymentLag: 0 };
}

/** Black's vega at the vol that `price` implies, or NaN if that is 0. */
export function getAtmCallVega(market: Market, expiry: number, price: number): number {
  const unit = getForward(market, expiry) * getDiscount(market, expiry);
  const halfTotalVol = normalQuantile(0.5 + (0.5 * price) / unit);
  return halfTotalVol > MIN_TOTAL_VOL ? unit * normalPdf(halfTotalVol) * Math.sqrt(expiry) : Number.NaN;
}
