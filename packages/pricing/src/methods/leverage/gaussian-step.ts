// The spot's noise under a vol that is a smooth function of Gaussian factors, in the kernel language.
import type { StepNoise } from '../../core/variance-process.ts';

export interface GaussianStep {
  /** The mean and the standard deviation of the vol at the step's middle. The latter has the sign of its slope. */
  readonly meanVol: number;
  readonly volDeviation: number;
  /** The normal that moves the vol, and the spot's correlation with it. */
  readonly volNormal: number;
  readonly volCorrelation: number;
  /** The part of the spot's normal that the factors' motions explain. */
  readonly explainedNormal: number;
  /** The spot's own normal, and its correlation with it. */
  readonly ownNormal: number;
  readonly ownCorrelation: number;
}

/**
 * The first two terms of the Wiener chaos of ∫ √v dB, which have weak order 2. The Lévy area's variance joins that of the
 * spot's own noise, so the whole has the exact mean and variance at any step.
 */
export function combineGaussianNoise(step: GaussianStep): StepNoise {
  const { meanVol, volNormal, volCorrelation, explainedNormal, ownNormal, ownCorrelation } = step;
  const slope = Math.SQRT1_2 * step.volDeviation;
  const spotNormal = explainedNormal + (meanVol < 0 ? -ownCorrelation : ownCorrelation) * ownNormal;
  const ownDeviation = Math.sqrt((meanVol * ownCorrelation) ** 2 + slope ** 2 * Math.max(1 - volCorrelation ** 2, 0));
  return {
    martingale:
      meanVol * explainedNormal + ownDeviation * ownNormal + slope * (volNormal * spotNormal - volCorrelation),
    variance: (meanVol + slope * volNormal) ** 2 + slope ** 2,
    meanVariance: meanVol ** 2 + step.volDeviation ** 2,
    ownDeviation,
    volCovariance: 2 * slope * volCorrelation,
  };
}

/** The correlations of a `VarianceProcess`: that with the spot's own motion, and then those given. */
export function prependOwnCorrelation(correlations: readonly number[]): number[] {
  return [Math.sqrt(Math.max(1 - Math.hypot(...correlations) ** 2, 0)), ...correlations];
}
