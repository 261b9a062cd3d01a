import type { DeviceName } from '@surr/kernel';
import type { Estimate, ModelContext } from '../market/bump.ts';
import type { EuropeanTerms } from '../products/terms.ts';

export const PRODUCT_METHODS = ['closedForm', 'cos', 'finiteDifference', 'regression', 'monteCarlo'] as const;
export type ProductMethod = (typeof PRODUCT_METHODS)[number];

export const SPOT_GREEK_NAMES = ['delta', 'gamma', 'vega', 'theta', 'rho'] as const;

export interface ProductOptions {
  /**
   * The RMS error accepted in a price, noise and bias together, as a share of the spot, or of the notional for a product that
   * pays returns. 1e-4 by default.
   */
  readonly tolerance?: number;
  /** Seeds the paths of a simulation. 0 by default. */
  readonly seed?: number;
  /** Adds `greeks` and `greekStdErrors`. False by default. */
  readonly greeks?: boolean;
  /** Forces a method, and refuses a product that it cannot price. By default the best one that the model allows. */
  readonly method?: ProductMethod;
  /** Adds `profile`: the price after an immediate move to each of these spots, at most 200. None by default. */
  readonly spots?: ArrayLike<number>;
  /** Adds `outcomes`. False by default. */
  readonly outcomes?: boolean;
  /** Where a simulation runs: `cpu` by default, or `webgpu`. */
  readonly device?: DeviceName;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the estimated fraction of the work that is done. */
  readonly onProgress?: (progress: { readonly fraction: number }) => void;
}

/** Per unit of each input, and per year. Levels that are fixed today, such as a default `initialLevel`, stay fixed. */
export interface ProductGreeks {
  /**
   * The derivative in the spot, with the model's parameters and state fixed. A local vol is fixed as a function of the
   * spot.
   */
  readonly delta: number;
  /** The derivative of delta in the spot. */
  readonly gamma: number;
  /**
   * The spot's vol is scaled at all times, per unit of the at-the-money implied vol at the product's maturity. Absent where
   * there is no variance, or where a formula prices under a model of your own that has no `scaleVol`.
   */
  readonly vega?: number;
  /** Time passes, with the spot and the model's state fixed. */
  readonly theta: number;
  /** The interest rate moves in parallel, with the spot and the dividends fixed. */
  readonly rho: number;
  /**
   * The derivative in each of the model's parameters. A curve moves in parallel, and an array has entries such as
   * `alpha[0]`.
   */
  readonly slopes: Readonly<Record<string, number>>;
}

/** One way in which a product can end. A product's outcomes exclude each other. */
export interface Outcome {
  /** The name of the outcome. */
  readonly name: string;
  /** Years to the observation at which an autocallable is called. Absent if there is none. */
  readonly time?: number;
  /** Risk-neutral, and good to about 0.002. */
  readonly probability: number;
}

/** Amounts are for the whole notional. */
export interface ProductPrice {
  /** The product's `id`. Absent if it has none. */
  readonly id?: string;
  /** The present value of the whole notional. */
  readonly price: number;
  /** The noise of a simulation. It is 0 for other methods. */
  readonly stdError: number;
  /** The estimated size of the error from time steps, a grid, or the exercise policy of a regression. */
  readonly bias: number;
  /** False if the limits on work left `stdError` and `bias` together above the tolerance. */
  readonly converged: boolean;
  /** Also `known`, if every payment is already fixed, and `impliedVol` for a European at a fit's own vol. */
  readonly method: ProductMethod | 'known' | 'impliedVol';
  /** To the last observation. 0 if nothing is uncertain. */
  readonly years: number;
  /** Present with the option `greeks`. */
  readonly greeks?: ProductGreeks;
  /** The standard error of each Greek. Present with the option `greeks`. */
  readonly greekStdErrors?: ProductGreeks;
  /** Present with the option `spots`, with an element for each. The errors are those of the change from `price`. */
  readonly profile?: Readonly<Record<'spots' | 'prices' | 'stdErrors', readonly number[]>>;
  /**
   * Present with the option `outcomes`. Empty if nothing is uncertain, for a custom payoff, and where they need
   * dynamics that the model lacks.
   */
  readonly outcomes?: readonly Outcome[];
}

/** By the name of a Greek, or by `slopes.` and that of a parameter. `volScale` is vega before its normalisation. */
export type Sensitivities = Readonly<Record<string, Estimate>>;

/** What a method finds for one unit of a product. */
export interface UnitValue extends Pick<ProductPrice, 'price' | 'stdError' | 'bias' | 'method'> {
  readonly sensitivities: Sensitivities;
  /** The change in the price at each of the request's `spots`. */
  readonly spotChanges: readonly Estimate[];
  /** Monte Carlo's, for a barrier or an autocallable. */
  readonly probabilities?: readonly number[];
}

/** Checked options, with their defaults. */
export interface PricingRequest extends Required<Pick<ProductOptions, 'tolerance' | 'seed' | 'device'>> {
  /** `volScale` asks for that sensitivity alone. */
  readonly greeks: boolean | 'volScale';
  readonly method?: ProductMethod;
  readonly spots: readonly number[];
  readonly signal?: AbortSignal;
  readonly onProgress?: (fraction: number) => void;
  readonly pause: () => unknown;
}

/** A European's price, its noise, and its Greeks if they were asked for. */
export type EuropeanMark = Pick<ProductPrice, 'price' | 'stdError'> & {
  /** Required if the Greeks were requested. */
  readonly greeks?: Omit<ProductGreeks, 'slopes'>;
};

/** A model in a market, with what a fit adds to them. */
export interface ProductSetting extends ModelContext {
  /** Returns the conversion to years of the dates of a product on `underlying`, or refuses that underlying. */
  getCalendar?(underlying: string | undefined): (date: string, field: string, index?: number) => number;
  /** Values Europeans at the fit's own vols, in place of the model's methods. */
  markEuropeans?(options: readonly EuropeanTerms[], signal?: AbortSignal): Promise<EuropeanMark[]>;
}
