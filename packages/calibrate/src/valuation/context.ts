import type { Warning } from '@surr/kernel';
import type { Exercise } from '@surr/market';
import type { Market, ModelContext, VolSurface } from '@surr/pricing';
import type { Listings } from './calendar.ts';

/** How a fit's own dynamics move its vols with the spot. */
export interface SpotDynamics {
  /** The relative move of the spot for finite differences of `getSurface`. */
  readonly relativeBump: number;
  /** The vols after an immediate move to `spot`, by ln(K / F) against the forwards after that move. */
  getSurface(spot: number): VolSurface;
}

/** All that a valuation takes from a fit, of whatever kind. */
export interface ValuationContext {
  readonly market: Market;
  readonly surface: VolSurface;
  /** Absent if the model does not define how its state moves with the spot. */
  readonly spotDynamics?: SpotDynamics;
  /** What prices products and VIX rows. Absent for a fit by an engine whose model has no definition. */
  readonly productModel?: Omit<ModelContext, 'market'>;
  /** Whether a European product's Greeks come from `productModel`, since no convention of the surface gives them. */
  readonly simulatesEuropeanGreeks?: boolean;
  readonly listings: Listings;
  readonly exercise: Exercise;
  readonly rmseBp: number;
  readonly warningDetails: readonly Warning[];
  /** The VIX expiries that the model was fitted to, in increasing years. Absent for a fit to no VIX quotes. */
  readonly vixExpiries?: readonly number[];
  isExtrapolated(expiry: number, logMoneyness: number): boolean;
}
