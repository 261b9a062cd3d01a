import { integrateDecay } from '../../core/decay.ts';
import type { FactorDiffusion, MarkovFactor } from '../../core/factor-diffusion.ts';
import { type CurveParams, checkForwardVariance, listPieces } from './forward-variance.ts';
import { mergePieces } from './merge-pieces.ts';
import type { BergomiParams } from './params.ts';

/** A curve of up to this many pieces is kept as it is, so that the vols are smooth in its values. */
const MAX_EXACT_PIECE_COUNT = 100;

/** The factor X over its standard deviation at expiry, where dX = -κX dt + dW and the log variance is ωX. */
export function createLognormalFactor(omega: number, kappa: number, rho: number, expiry: number): MarkovFactor {
  const deviation = Math.sqrt(integrateDecay(2 * kappa, expiry));
  const spread = omega * deviation;
  return {
    diffusion: 1 / deviation,
    correlation: rho,
    spread,
    reversionRate: kappa,
    getDrift: (y) => -kappa * y,
    getVolShape: (y) => Math.exp(0.5 * spread * y),
  };
}

/** The scale that gives the variance its forward value, where ln(variance) has the variance `getLogVariance(time)`. */
export function createLognormalScale(
  { forwardVariance }: CurveParams,
  getLogVariance: (time: number) => number,
  expiry: number,
  tolerance: number,
): Pick<FactorDiffusion, 'pieces' | 'getVolScale'> {
  const pieces = listPieces(checkForwardVariance(forwardVariance), expiry);
  return {
    pieces: pieces.length > MAX_EXACT_PIECE_COUNT ? mergePieces(pieces, tolerance) : pieces,
    getVolScale: (time, variance) => Math.sqrt(variance) * Math.exp(-0.25 * getLogVariance(time)),
  };
}

export function createBergomiDiffusion(params: BergomiParams, expiry: number, tolerance: number): FactorDiffusion {
  const { omega, kappa, rho } = params;
  return {
    ...createLognormalFactor(omega, kappa, rho, expiry),
    ...createLognormalScale(params, (time) => omega * omega * integrateDecay(2 * kappa, time), expiry, tolerance),
  };
}
