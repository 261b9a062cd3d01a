import type { ModelDefinition } from '../core/model.ts';
import type { Market } from './market.ts';

/** A model in a market. */
export interface ModelContext {
  /** The model's definition. */
  readonly model: ModelDefinition;
  /** The model's parameters. */
  readonly params: unknown;
  /** The spot, the curves and the cash dividends. */
  readonly market: Market;
}

/** A change to a `ModelContext`, which a method prices with the same discretization and the same random numbers. */
export interface Bump extends Partial<Pick<ModelContext, 'params' | 'market'>> {
  /** Multiplies the spot's instantaneous vol at all times. 1 by default. */
  readonly volScale?: number;
  /** Years that pass with the spot and the model's state unchanged. 0 by default. */
  readonly elapsedTime?: number;
  /** Whether the spot moves so far that a grid must be extended for it. False by default. */
  readonly isLarge?: boolean;
}

/** The prices of one unit of a product: the first with no bump, and then one for each bump. */
export interface BumpedPrices {
  /** Independent estimates, of which a deterministic method has one. All but the first few may lack the bumps. */
  readonly replicates: readonly (readonly number[])[];
  /** The estimated size of the first price's systematic error. */
  readonly bias: number;
}

/** The parameters under `bump`, for a method that cannot scale the vol itself. */
export function getBumpedParams({ model, params }: ModelContext, bump: Bump): unknown {
  const bumped = bump.params ?? params;
  return bump.volScale === undefined ? bumped : model.scaleVol?.(bumped, bump.volScale);
}

/** Whether `bump` changes nothing but the spot. */
export function isSpotBump({ market }: ModelContext, bump: Bump): boolean {
  const { market: bumped = market, params, volScale, elapsedTime } = bump;
  const isSameCurves = bumped.interestRate === market.interestRate && bumped.dividendYield === market.dividendYield;
  return isSameCurves && params === undefined && volScale === undefined && elapsedTime === undefined;
}

export interface Estimate {
  /** The estimated value. */
  readonly value: number;
  /** The standard error of the estimate. It is 0 if nothing was simulated. */
  readonly stdError: number;
}

/** The mean of independent estimates, and its standard error. */
export function summarizeReplicates(values: readonly number[]): Estimate {
  const value = values.reduce((sum, estimate) => sum + estimate) / values.length;
  const squares = values.reduce((sum, estimate) => sum + (estimate - value) ** 2, 0);
  return { value, stdError: values.length > 1 ? Math.sqrt(squares / (values.length * (values.length - 1))) : 0 };
}

/** The sum of independent estimates. An absent one counts as 0. */
export function addEstimates(a?: Estimate, b?: Estimate): Estimate {
  return { value: (a?.value ?? 0) + (b?.value ?? 0), stdError: Math.hypot(a?.stdError ?? 0, b?.stdError ?? 0) };
}
