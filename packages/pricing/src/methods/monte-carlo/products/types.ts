// The inputs and results of Monte Carlo for products.
import type { DeviceName } from '@surr/kernel';
import type { Estimate, Bump as Scenario, ModelContext as SimulationContext } from '../../../market/bump.ts';
import type { CustomTerms, ProductTerms } from '../../../products/terms.ts';

export type { CustomTerms, Estimate, Scenario, SimulationContext };

/** Every time is positive. */
export type SimulatedTerms = Exclude<ProductTerms, { kind: 'american' }> | CustomTerms;

export interface SimulationOptions {
  /** The RMS error that each price may have, noise and time-step bias together, as a share of the spot or the notional. */
  readonly tolerance: number;
  /** Seeds the paths. */
  readonly seed: number;
  /** The device that simulates the paths. */
  readonly device: DeviceName;
  /** Whether to estimate the Greeks. False by default. */
  readonly greeks?: boolean;
  /**
   * Changes to price on the same paths. One may replace the model by another that has the same time grid and Brownian
   * motions. None by default.
   */
  readonly scenarios?: readonly (Scenario & Partial<Pick<SimulationContext, 'model'>>)[];
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the estimated fraction of the work that is done, which never decreases. */
  onProgress?(fraction: number): void;
}

export type SpotGreeks = Readonly<Record<'delta' | 'gamma' | 'theta', Estimate>>;

/** Per unit of each input, and per year. */
export interface SimulatedGreeks extends SpotGreeks {
  readonly rho: Estimate;
  /** The derivative in `Scenario.volScale`, over that of the ATM implied vol at the last observation. Absent without vol. */
  readonly vega?: Estimate;
  /** A curve is shifted in parallel. An array has an entry for each element, such as `alpha[0]`. */
  readonly parameters: Readonly<Record<string, Estimate>>;
}

/** What a grid was asked for. Dates and knots add steps. */
export interface GridResolution {
  readonly stepCount: number;
  /** The intervals on which a continuous barrier is checked. */
  readonly monitoringCount: number;
}

/** For one unit of notional. */
export interface SimulatedPrice {
  readonly price: number;
  readonly stdError: number;
  /** The estimated RMS error, noise and time-step bias together. */
  readonly error: number;
  /** False if `error` is above the tolerance at the limits on paths and steps. */
  readonly converged: boolean;
  readonly pathCount: number;
  readonly stepCount: number;
  /**
   * Risk-neutral probabilities. A barrier has one, of a touch. An autocallable has one for a call at each observation,
   * then one for redemption at 1 without a call, and one for a knock-in. Other kinds have none.
   */
  readonly probabilities: readonly number[];
  readonly greeks?: SimulatedGreeks;
  /** For each of `scenarios`, the change in the price. */
  readonly scenarioChanges: readonly Estimate[];
}
