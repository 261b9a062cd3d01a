// What the engine asks of a product, whether its payoff is compiled or a user's.
import { selectPayoff } from '../payoffs/payoffs.ts';
import type { SimulatedTerms } from './types.ts';

/** The noise takes at most this fraction of the tolerance, so that the RMS error of a few seeds is within it too. */
const DEFAULT_NOISE_FRACTION = 0.78;

export function listNodeTimes(terms: SimulatedTerms, monitoringTimes: readonly number[]): readonly number[] {
  return terms.kind === 'custom' ? terms.observations : selectPayoff(terms).listTimes(terms, monitoringTimes);
}

export function isMonitoredContinuously(terms: SimulatedTerms): terms is SimulatedTerms & { kind: 'barrier' } {
  return terms.kind === 'barrier' && terms.observations === 'continuous';
}

/** The value, and then each probability. */
export function countOutputs(terms: SimulatedTerms): number {
  return 1 + (terms.kind === 'custom' ? 0 : (selectPayoff(terms).countProbabilities?.(terms) ?? 0));
}

/** The price of which the tolerance is a share. */
export function getErrorScale(terms: SimulatedTerms, spot: number): number {
  if (terms.kind === 'custom') return terms.errorScale;
  return selectPayoff(terms).paysReturns ? 1 : spot;
}

export function getNoiseFraction(terms: SimulatedTerms): number {
  return (terms.kind === 'custom' ? undefined : selectPayoff(terms).noiseFraction) ?? DEFAULT_NOISE_FRACTION;
}

/** The direction of importance sampling, from -1 to 1, that suits these products on average. */
export function getTailSign(products: readonly SimulatedTerms[]): number {
  const signs = products.map((terms) => (terms.kind === 'custom' ? 0 : (selectPayoff(terms).tailSign ?? 0)));
  return signs.reduce<number>((sum, sign) => sum + sign, 0) / products.length;
}

export function getGammaHorizon(terms: SimulatedTerms): number {
  const horizon = terms.kind === 'custom' ? undefined : selectPayoff(terms).getGammaHorizon?.(terms);
  return horizon ?? listNodeTimes(terms, [])[0];
}
