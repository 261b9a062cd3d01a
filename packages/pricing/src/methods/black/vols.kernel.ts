import { lanes, type Span } from '@surr/kernel';
import { isValidForwardRow, isValidSpotRow } from '../../core/option-fields.ts';
import { computeImpliedVol, createForwardContract, createSpotContract } from './contract.ts';

export const fused = true;

export function invertOnSpot(
  sign: number,
  spot: number,
  strike: number,
  expiry: number,
  price: number,
  rate: number,
  dividendYield: number,
): number {
  return computeImpliedVol(createSpotContract(sign, spot, strike, expiry, rate, dividendYield), price).vol;
}

export function invertOnForward(
  sign: number,
  forward: number,
  strike: number,
  expiry: number,
  price: number,
  discount: number,
): number {
  return computeImpliedVol(createForwardContract(sign, forward, strike, expiry, discount), price).vol;
}

export function computeOnSpot(
  span: Span,
  sign: Float64Array,
  spot: Float64Array,
  strike: Float64Array,
  expiry: Float64Array,
  price: Float64Array,
  rate: Float64Array,
  dividendYield: Float64Array,
  vol: Float64Array,
  status: Float64Array,
  invalidFlag: Int32Array,
): void {
  for (const i of lanes(span.from, span.to, 3)) {
    if (!isValidSpotRow(spot[i], strike[i], expiry[i], price[i], rate[i], dividendYield[i])) invalidFlag[0] = 1;
    const result = computeImpliedVol(
      createSpotContract(sign[i], spot[i], strike[i], expiry[i], rate[i], dividendYield[i]),
      price[i],
    );
    vol[i] = result.vol;
    status[i] = result.status;
  }
}

export function computeOnForward(
  span: Span,
  sign: Float64Array,
  forward: Float64Array,
  strike: Float64Array,
  expiry: Float64Array,
  price: Float64Array,
  discount: Float64Array,
  vol: Float64Array,
  status: Float64Array,
  invalidFlag: Int32Array,
): void {
  for (const i of lanes(span.from, span.to, 3)) {
    if (!isValidForwardRow(forward[i], strike[i], expiry[i], price[i], discount[i])) invalidFlag[0] = 1;
    const result = computeImpliedVol(
      createForwardContract(sign[i], forward[i], strike[i], expiry[i], discount[i]),
      price[i],
    );
    vol[i] = result.vol;
    status[i] = result.status;
  }
}
