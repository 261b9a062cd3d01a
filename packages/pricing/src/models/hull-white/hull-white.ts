import {
  acceptAny,
  checkFields,
  checkNumber,
  createInputError,
  type FieldSchemas,
  finite,
  nonNegative,
} from '@surr/kernel';
import type { ModelDefinition } from '../../core/model.ts';
import { describeParams, type Parameterized } from '../../core/parameters.ts';
import { checkSteps, type Steps } from '../../core/steps.ts';
import { checkCurve, type DiscountCurve, decimalRate } from './curve.ts';
import { getLoading, integrateLoading, integrateSquaredLoading } from './decay.ts';
import { convolveSteps, squareSigma } from './variance.ts';

/** θ(t) is whatever reproduces `curve`, or it is given, as itself or as the drift κθ(t), which stays finite at κ = 0. */
export type HullWhiteLevel =
  | { readonly curve: DiscountCurve }
  | { readonly shortRate: number; readonly theta: number | Steps }
  | { readonly shortRate: number; readonly drift: number | Steps };

/** κ, and a σ that is constant or piecewise constant. */
export interface HullWhiteVol {
  /** The speed of mean reversion, per year. */
  readonly kappa: number;
  /** The absolute vol of the short rate, as a decimal: 0.01 is 100 bp over a year. */
  readonly sigma: number | Steps;
}

/** dr = κ(θ(t) - r)dt + σ(t)dW. */
export type HullWhiteParams = HullWhiteVol & HullWhiteLevel;

/** A model of the short rate, so it has none of the capabilities that price options on a spot. */
export const hullWhiteModel: ModelDefinition<{ readonly kappa: number; readonly sigma: number }> = {
  name: 'hull-white',
  description: 'a mean-reverting normal short rate',
  parameters: {
    // Fits to swaptions can require a slightly negative kappa, and every formula here holds for one.
    kappa: { description: 'the speed of mean reversion', range: { min: -0.5, max: 100 }, start: [-0.05, 0.25] },
    sigma: {
      description: 'the vol of the short rate',
      range: { min: 0 },
      bounds: [1e-6, 1],
      start: [0.003, 0.03],
      scale: 'log',
    },
  },
};

/** The same parameters, with σ as a curve. */
export function getPiecewiseModel(): Parameterized<HullWhiteVol> {
  const { name, parameters } = hullWhiteModel;
  return { name, parameters: { ...parameters, sigma: { ...parameters.sigma, kind: 'curve' } } };
}

interface ModelFields extends HullWhiteVol, Partial<Record<'theta' | 'drift', number | Steps>> {
  readonly curve?: DiscountCurve;
  readonly shortRate?: number;
}

function describeModel(): FieldSchemas<ModelFields> {
  return {
    ...describeParams(getPiecewiseModel()),
    curve: acceptAny(),
    shortRate: acceptAny(),
    theta: acceptAny(),
    drift: acceptAny(),
  };
}

/** Checks the model, and returns today's discount curve under it. Every price follows from that, κ and σ. */
export function hullWhiteCurve(model: HullWhiteParams): DiscountCurve {
  const { kappa, sigma, curve, shortRate, theta, drift } = checkFields<ModelFields>('model', model, describeModel);
  if (Number(curve !== undefined) + Number(theta !== undefined) + Number(drift !== undefined) !== 1) {
    throw createInputError(TypeError, 'model', 'must have exactly one of curve, theta and drift');
  }
  if (curve !== undefined) {
    if (shortRate === undefined) return checkCurve(curve);
    throw createInputError(TypeError, 'shortRate', 'must be left out with a curve, which determines it');
  }

  const rate = checkNumber('shortRate', shortRate, decimalRate);
  const level = checkSteps(theta === undefined ? 'drift' : 'theta', theta ?? (drift as Steps), finite);
  const driftScale = theta === undefined ? 1 : kappa;
  const sigmaSquared = squareSigma(sigma);
  return {
    discount: (time) =>
      Math.exp(
        0.5 * convolveSteps(integrateSquaredLoading, kappa, sigmaSquared, checkNumber('time', time, nonNegative)) -
          rate * getLoading(kappa, time) -
          driftScale * convolveSteps(integrateLoading, kappa, level, time),
      ),
    forwardRate: (time) =>
      rate * Math.exp(-kappa * checkNumber('time', time, nonNegative)) +
      driftScale * convolveSteps(getLoading, kappa, level, time) -
      0.5 * convolveSteps(getSquaredLoading, kappa, sigmaSquared, time),
  };
}

function getSquaredLoading(kappa: number, time: number): number {
  return getLoading(kappa, time) ** 2;
}
