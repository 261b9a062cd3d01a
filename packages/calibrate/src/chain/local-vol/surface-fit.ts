import { requireMatch, type Schema, type WarningList } from '@surr/kernel';
import type { DatedDividend, Snapshot } from '@surr/market';
import {
  createLocalVolModel,
  createMovedSurface,
  getForward,
  LOCAL_VOL,
  type LocalVolParams,
  type LocalVolSurface,
  type VolContracts,
} from '@surr/pricing';
import type { ListedExpiry } from '../../valuation/calendar.ts';
import { createMarketFit, type MarketFit, resolveVolContracts } from '../../valuation/market-fit.ts';
import { createSpotDynamics } from '../../valuation/spot-dynamics.ts';
import { createExtrapolationTest, FIT_FORMAT } from '../chain-fit.ts';
import type { ErrorBudget, FittedExpiry } from '../residuals.ts';
import { createFitMarket } from '../spot.ts';
import type { Contradiction } from './contradictions.ts';
import type { SurfaceEvent } from './events.ts';

/** For the derivatives of the vols in the spot, with local vol fixed. */
const RELATIVE_SPOT_BUMP = 2e-4;

/** A quote whose spread does not contain the surface's vol. */
export interface OutsideQuote extends Pick<ListedExpiry, 'date' | 'root' | 'years'> {
  /** The strike, in the units of the spot. */
  readonly strike: number;
  /** The implied vol of the bid, as a decimal. */
  readonly bidVol: number;
  /** The implied vol of the ask, as a decimal. */
  readonly askVol: number;
  /** The surface's implied vol, as a decimal. */
  readonly modelVol: number;
}

/** The result of `calibrateSurface`, as plain data. Its warnings are the snapshot's, and then its own. */
export interface SurfaceReport
  extends Pick<Snapshot, 'underlying' | 'valuation' | 'exercise'>,
    Pick<ErrorBudget, 'halfSpreadBp' | 'insideSpread'>,
    WarningList {
  /** `local-vol`, or under a leverage function the name of its model. */
  readonly model: string;
  /** The spot of every valuation: the snapshot's if the forwards agree with it, and otherwise the one that they imply. */
  readonly spot: number;
  /** The snapshot's spot. Absent if it has none. */
  readonly quotedSpot?: number;
  /** The cash dividends with a future ex-date, in date order. */
  readonly dividends: readonly DatedDividend[];
  /** The number of fitted quotes. */
  readonly quotes: number;
  /** The unweighted distance from the mid vols. Quotes with wide spreads dominate it. */
  readonly rmseBp: number;
  /** The quotes whose spread does not contain the surface's vol, by expiry and strike. Empty without bids and asks. */
  readonly outsideQuotes: readonly OutsideQuote[];
  /** Crossed quotes, and arbitrages within the spreads. Mids are given a spread from their noise. */
  readonly contradictions: readonly Contradiction[];
  /** The given events and the implied ones, in order of time. */
  readonly events: readonly SurfaceEvent[];
  /** The residuals and the smile of each fitted expiry. */
  readonly expiries: readonly FittedExpiry[];
  /** Every expiry of the chain, for its forward and discount. */
  readonly curve: readonly ListedExpiry[];
  /** The local vol slices and their clock. */
  readonly surface: LocalVolParams;
}

/** An arbitrage-free surface through a chain's quotes. */
export interface SurfaceFit extends MarketFit, SurfaceReport {
  /** The vols at the forward for 1, 3 and 12 months, which a history follows in place of parameters. */
  readonly derived: Readonly<Record<'atmVol1m' | 'atmVol3m' | 'atmVol1y', number>>;
  getVols(contracts: Omit<VolContracts, 'curve'>): Float64Array;
  /** Dupire's local vol of S / F, at the time `expiry` and the level `moneyness`. */
  getLocalVols(contracts: Omit<VolContracts, 'curve'>): Float64Array;
  /** The risk-neutral density of S / F at `expiry`. */
  getDensities(contracts: Omit<VolContracts, 'curve'>): Float64Array;
}

export function requireSurfaceFit(): Schema {
  const isSurface = (fit: unknown): boolean =>
    typeof (fit as Partial<SurfaceFit> | null)?.getLocalVols === 'function' && (fit as SurfaceFit).model === LOCAL_VOL;
  return requireMatch('a surface from calibrateSurface or loadFit', isSurface);
}

export function createSurfaceFit(report: SurfaceReport, surface: LocalVolSurface): SurfaceFit {
  const { exercise, rmseBp, warningDetails } = report;
  const market = createFitMarket(report);
  const isExtrapolated = createExtrapolationTest(report);
  const members: Pick<SurfaceFit, 'getVols' | 'getLocalVols' | 'getDensities'> = {
    getVols: (contracts) => surface.getVols(...resolveVolContracts(contracts)),
    getLocalVols: (contracts) => surface.getLocalVols(...resolveVolContracts(contracts)),
    getDensities: (contracts) => surface.getDensities(...resolveVolContracts(contracts)),
  };
  const spotDynamics = createSpotDynamics({ market, surface }, RELATIVE_SPOT_BUMP, (spot) =>
    createMovedSurface(surface, report.surface, (time) =>
      Math.log(getForward({ ...market, spot }, time) / getForward(market, time)),
    ),
  );
  const productModel = { model: createLocalVolModel(surface), params: {} };
  const context = {
    market,
    surface,
    spotDynamics,
    productModel,
    listings: report,
    exercise,
    rmseBp,
    warningDetails,
    isExtrapolated,
  };
  const [atmVol1m, atmVol3m, atmVol1y] = members.getVols({ expiry: [1 / 12, 1 / 4, 1], moneyness: 1 });
  return createMarketFit(
    { ...FIT_FORMAT, ...report, derived: { atmVol1m, atmVol3m, atmVol1y } },
    context,
    members,
  ) as SurfaceFit;
}
