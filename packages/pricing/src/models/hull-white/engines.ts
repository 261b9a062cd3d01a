import {
  checkAndBroadcast,
  checkKeys,
  checkNumbers,
  createInputError,
  getBroadcastLength,
  type Numbers,
  nonNegative,
  positive,
} from '@surr/kernel';
import { mapContracts } from '../../core/contracts.ts';
import type { Engine, Evaluation } from '../../core/engine.ts';
import { createLayout, createNamedLayout } from '../../core/layout.ts';
import type { Batch } from '../../core/option-fields.ts';
import { checkPrepareOptions } from '../../core/prepare-options.ts';
import { Status } from '../../core/status.ts';
import { checkSteps, type Steps } from '../../core/steps.ts';
import { checkCurve, type DiscountCurve } from './curve.ts';
import { integrateSquaredLoading } from './decay.ts';
import { checkBondFields } from './extra-fields.ts';
import {
  getPiecewiseModel,
  type HullWhiteLevel,
  type HullWhiteVol,
  hullWhiteCurve,
  hullWhiteModel,
} from './hull-white.ts';
import { priceSwapOption } from './jamshidian.ts';
import { createSwaptionStrip, type Swaption } from './swap.ts';
import { convolveSteps, getRateVariance, getUnitVariance, getUnitVarianceSlope, integrateStep } from './variance.ts';
import { checkVolType, getConvention, QUOTED_VOL_RULES, solveFlatVol, type VolType } from './vol-quotes.ts';

const MAX_SIGMA = 1;

/**
 * Zero-coupon bond prices as a function of σ, with κ and θ given. On a `curve`, θ absorbs every change in σ: the
 * prices do not move, and a fit ends as `undetermined`.
 */
export function hullWhiteBondEngine(
  fixedParams: { readonly kappa: number } & HullWhiteLevel,
): Engine<{ readonly sigma: number }, { readonly maturity: Numbers }> {
  if ('sigma' in fixedParams)
    throw createInputError(TypeError, 'sigma', 'is the parameter to fit: give it in start or fixed');
  const zeroVolCurve = hullWhiteCurve({ ...fixedParams, sigma: 0 });
  const isFitted = 'curve' in fixedParams && fixedParams.curve !== undefined;
  // σ is searched as it is, so that a learning rate means what it does in a textbook.
  const layout = createNamedLayout<'sigma'>([{ name: 'sigma', bounds: [0, MAX_SIGMA], start: [0.002, 0.038] }]);
  return {
    name: 'hull-white-bonds',
    model: { name: hullWhiteModel.name, layout: () => layout },
    prepare(contracts, options) {
      checkPrepareOptions(options);
      const { maturity, time } = checkBondFields<typeof contracts & { time?: unknown }>(contracts);
      if (time !== undefined)
        throw createInputError(TypeError, 'time', "is not supported: the engine gives today's prices");
      const maturities = checkAndBroadcast('maturity', maturity, getBroadcastLength({ maturity }), nonNegative);
      const zeroVolPrices = maturities.map((time) => zeroVolCurve.discount(time));
      const convexities = maturities.map((time) => (isFitted ? 0 : integrateSquaredLoading(fixedParams.kappa, time)));
      return {
        evaluate([sigma]) {
          const values = zeroVolPrices.map((price, i) => {
            const value = price * Math.exp(0.5 * sigma ** 2 * convexities[i]);
            return sigma >= 0 && value < Infinity ? value : NaN;
          });
          return {
            values,
            status: Uint8Array.from(values, (value) => (Number.isNaN(value) ? Status.outsideDomain : Status.ok)),
            jacobian: values.map((value, i) => value * sigma * convexities[i]),
          };
        },
      };
    },
  };
}

type SwaptionTerms = Omit<Swaption, 'type'>;
export type SwaptionContracts = Batch<SwaptionTerms>;

interface SwaptionMarket {
  /** Today's discount curve, to which θ is fitted. */
  readonly curve: DiscountCurve;
  /** The convention in which the vols are quoted. */
  readonly volType: VolType;
}

/** Swaption vols of the given type as a function of κ and σ, with θ fitted to `curve`. */
export function hullWhiteSwaptionEngine(
  market: SwaptionMarket & { readonly sigmaTimes?: undefined },
): Engine<{ readonly kappa: number; readonly sigma: number }, SwaptionContracts>;
/** σ is piecewise constant, with one value up to each of `sigmaTimes`, in years. */
export function hullWhiteSwaptionEngine(
  market: SwaptionMarket & { readonly sigmaTimes: ArrayLike<number> },
): Engine<{ readonly kappa: number; readonly sigma: Steps }, SwaptionContracts>;
export function hullWhiteSwaptionEngine(
  market: SwaptionMarket & {
    /** The increasing times at which σ may step, in years. By default σ is constant. */
    readonly sigmaTimes?: ArrayLike<number>;
  },
): Engine<HullWhiteVol, SwaptionContracts> {
  checkKeys('market', market, ['curve', 'volType', 'sigmaTimes']);
  const { curve, volType, sigmaTimes } = market;
  checkCurve(curve);
  checkVolType(volType);
  const { times } = checkSteps('sigmaTimes', sigmaTimes ? { times: sigmaTimes, values: sigmaTimes } : 1, positive);
  const layout = createLayout<HullWhiteVol>(sigmaTimes ? getPiecewiseModel() : hullWhiteModel, [...times]);
  return {
    name: 'hull-white-swaptions',
    model: {
      name: hullWhiteModel.name,
      layout(_, targets = new Float64Array()) {
        checkNumbers('quotes.vol', targets, QUOTED_VOL_RULES[volType]);
        return layout;
      },
    },
    prepare(contracts, options) {
      checkPrepareOptions(options);
      const swaptions = mapContracts(contracts, (terms: SwaptionTerms) => {
        const strip = createSwaptionStrip(curve, { ...terms, type: 'payer' });
        return { strip, convention: getConvention(volType, strip) };
      });
      const count = swaptions.length;
      const [values, status, jacobian] = [
        new Float64Array(count),
        new Uint8Array(count),
        new Float64Array((1 + times.length) * count),
      ];
      function evaluateVector(vector: Float64Array): Evaluation {
        const [kappa, sigmas] = [vector[0], vector.subarray(1)];
        const sigmaSquared = { times, values: sigmas.map((sigma) => (sigma >= 0 ? sigma * sigma : NaN)) };
        swaptions.forEach(({ strip, convention }, i) => {
          const { strike, swaps } = strip;
          const { expiry, rate } = swaps[0];
          const variance = getRateVariance(kappa, sigmaSquared, expiry);
          // The side that is out of the money is all time value.
          const option = priceSwapOption(kappa, variance, swaps[0], strike >= rate ? 1 : -1, strike);
          const { vol, vega } = solveFlatVol(convention, strip, variance >= 0 ? option.price : NaN);
          values[i] = vol;
          const varianceKappaSlope = convolveSteps(getUnitVarianceSlope, kappa, sigmaSquared, expiry);
          jacobian[i] = (option.kappaSlope + option.varianceSlope * varianceKappaSlope) / vega;
          for (let step = 0; step < times.length; step++) {
            const varianceSigmaSlope = 2 * sigmas[step] * integrateStep(getUnitVariance, kappa, times, step, expiry);
            jacobian[(1 + step) * count + i] = (option.varianceSlope * varianceSigmaSlope) / vega;
          }
          status[i] =
            vol > 0 ? Status.ok : variance >= 0 && option.price === 0 ? Status.undetermined : Status.outsideDomain;
        });
        return { values, status, jacobian };
      }
      return {
        evaluate: evaluateVector,
        // A price is the difference of terms some thousands of times its size.
        noise: 1e-12,
        explain(vector) {
          const failedIndex = evaluateVector(vector).status.findIndex((code) => code !== Status.ok);
          return failedIndex < 0 ? undefined : `Swaption ${failedIndex} has a price that no ${volType} vol gives.`;
        },
      };
    },
  };
}
