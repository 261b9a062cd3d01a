import { lanes, type Span } from '@surr/kernel';
import { isValidForwardRow, isValidSpotRow } from '../../core/option-fields.ts';
import { computePrice, createForwardContract, createSpotContract } from './contract.ts';

export const fused = true;

export function priceOnSpot(
  sign: number,
  spot: number,
  strike: number,
  expiry: number,
  vol: number,
  rate: number,
  dividendYield: number,
): number {
  return computePrice(createSpotContract(sign, spot, strike, expiry, rate, dividendYield), vol);
}

export function priceOnForward(
  sign: number,
  forward: number,
  strike: number,
  expiry: number,
  vol: number,
  discount: number,
): number {
  return computePrice(createForwardContract(sign, forward, strike, expiry, discount), vol);
}

export function computeOnSpot(
  span: Span,
  sign: Float64Array,
  spot: Float64Array,
  strike: Float64Array,
  expiry: Float64Array,
  vol: Float64Array,
  rate: Float64Array,
  dividendYield: Float64Array,
  price: Float64Array,
  invalidFlag: Int32Array,
): void {
  for (const i of lanes(span.from, span.to, 3)) {
    if (!isValidSpotRow(spot[i], strike[i], expiry[i], vol[i], rate[i], dividendYield[i])) invalidFlag[0] = 1;
    price[i] = priceOnSpot(sign[i], spot[i], strike[i], expiry[i], vol[i], rate[i], dividendYield[i]);
  }
}

export function computeOnForward(
  span: Span,
  sign: Float64Array,
  forward: Float64Array,
  strike: Float64Array,
  expiry: Float64Array,
  vol: Float64Array,
  discount: Float64Array,
  price: Float64Array,
  invalidFlag: Int32Array,
): void {
  for (const i of lanes(span.from, span.to, 3)) {
    if (!isValidForwardRow(forward[i], strike[i], expiry[i], vol[i], discount[i])) invalidFlag[0] = 1;
    price[i] = priceOnForward(sign[i], forward[i], strike[i], expiry[i], vol[i], discount[i]);
  }
}
