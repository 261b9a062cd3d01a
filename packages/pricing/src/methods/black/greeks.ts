// Black-Scholes and Black-76 sensitivities, unchecked. They run as JavaScript and inside kernels.
import { normalCdf, normalPdf } from '@surr/kernel';
import { type Contract, computePrice } from './contract.ts';

/** Derivatives of the price, per unit of each input (a vega of 40 is 0.4 per vol point) and per year. */
export interface Greeks {
  /** The option's present value. */
  readonly price: number;
  /** The derivative of the price in the spot, or for Black-76 in the forward. */
  readonly delta: number;
  /** The derivative of delta in the spot. */
  readonly gamma: number;
  /** The derivative of the price in vol. */
  readonly vega: number;
  /** The change as time passes, so minus the derivative in expiry. */
  readonly theta: number;
  /** The derivative of the price in the interest rate. */
  readonly rho: number;
  /** The derivative in the dividend yield; 0 for Black-76. */
  readonly dividendRho: number;
  /** The derivative of delta in vol. */
  readonly vanna: number;
  /** The derivative of vega in vol. */
  readonly volga: number;
}

export const GREEK_NAMES = [
  'price',
  'delta',
  'gamma',
  'vega',
  'theta',
  'rho',
  'dividendRho',
  'vanna',
  'volga',
] as const;

/** With no variance left, each Greek takes its limit: gamma and theta are infinite at the money and finite elsewhere. */
export function computeContractGreeks(
  contract: Contract,
  underlying: number,
  vol: number,
  rate: number,
  dividendYield: number,
): Greeks {
  const { sign, expiry, logMoneyness, forward, strike } = contract;
  const rootTime = Math.sqrt(expiry);
  const totalVol = vol * rootTime;
  const center = logMoneyness === 0 ? 0 : -logMoneyness / totalVol;
  const d1 = center + 0.5 * totalVol;
  const d2 = center - 0.5 * totalVol;
  const forwardLeg = sign * forward * normalCdf(sign * d1);
  const strikeLeg = sign * strike * normalCdf(sign * d2);
  const density = forward * normalPdf(d1);
  const vega = density * rootTime;
  const decay = density === 0 || vol === 0 ? 0 : (0.5 * density * vol) / rootTime;
  const d2OverTotalVol = center === 0 ? -0.5 : d2 / totalVol;
  return {
    price: computePrice(contract, vol),
    delta: forwardLeg / underlying,
    gamma: density === 0 ? 0 : density / underlying / (underlying * totalVol),
    vega,
    theta: dividendYield * forwardLeg - rate * strikeLeg - decay,
    rho: expiry * strikeLeg,
    dividendRho: -expiry * forwardLeg,
    vanna: density === 0 ? 0 : (-vega * d2OverTotalVol) / underlying,
    volga: density === 0 ? 0 : vega * rootTime * d1 * d2OverTotalVol,
  };
}
