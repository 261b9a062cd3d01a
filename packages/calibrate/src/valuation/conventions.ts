// How a contract's implied vol responds to the spot. Delta, gamma, vanna and spot shocks all follow one convention.
import { createInputError } from '@surr/kernel';
import type { LocalSmiles } from '@surr/pricing';
import type { SpotDynamics, ValuationContext } from './context.ts';

export const CONVENTIONS = ['stickyStrike', 'stickyMoneyness', 'model'] as const;
export type Convention = (typeof CONVENTIONS)[number];

export const DEFAULT_CONVENTION: Convention = 'stickyStrike';

export interface ConventionOptions {
  /**
   * What is fixed when the spot moves: each strike's vol (`stickyStrike`, the default); the vol at each K / F
   * (`stickyMoneyness`); or the fit's own dynamics (`model`).
   */
  readonly convention?: Convention;
}

/** Rows of contracts under the fit's own market, before any shock. */
export interface SmileQuery {
  readonly expiry: Float64Array;
  readonly logMoneyness: Float64Array;
  /** The spot less the present value of the cash dividends up to each expiry. A forward is proportional to it. */
  readonly riskySpot: Float64Array;
}

/** Each contract's point on the smile, and the ln(K / F) at which it was read. */
export interface ContractSmiles extends LocalSmiles {
  readonly logMoneyness: Float64Array;
}

/** The first and second derivatives of each contract's implied vol in the spot. */
export interface VolResponse {
  readonly slope: Float64Array;
  readonly curvature: Float64Array;
}

function getSpotDynamics({ spotDynamics }: ValuationContext): SpotDynamics {
  if (spotDynamics) return spotDynamics;
  const reason = "must be stickyStrike or stickyMoneyness, since the fit's model defines no moveState, got 'model'";
  throw createInputError(RangeError, 'convention', reason);
}

export function resolveConvention(context: ValuationContext, options: ConventionOptions): Convention {
  const { convention = DEFAULT_CONVENTION } = options;
  if (convention === 'model') getSpotDynamics(context);
  return convention;
}

/** The contracts' smiles after an immediate move to `spot`. */
export async function getContractSmiles(
  context: ValuationContext,
  convention: Convention,
  query: SmileQuery,
  spot: number,
  signal?: AbortSignal,
): Promise<ContractSmiles> {
  const spotMove = convention === 'stickyStrike' ? 0 : spot - context.market.spot;
  const logMoneyness =
    spotMove === 0
      ? query.logMoneyness
      : query.logMoneyness.map((value, row) => value - Math.log1p(spotMove / query.riskySpot[row]));
  const surface = convention === 'model' ? getSpotDynamics(context).getSurface(spot) : context.surface;
  return { ...(await surface.getLocalSmiles(query.expiry, logMoneyness, signal)), logMoneyness };
}

/** `smiles` are those at `spot`, before a shock adds `skewSlope`. Undefined under sticky strike, where it is 0. */
export async function getVolResponse(
  context: ValuationContext,
  convention: Convention,
  query: SmileQuery,
  spot: number,
  smiles: ContractSmiles,
  skewSlope: number,
  signal?: AbortSignal,
): Promise<VolResponse | undefined> {
  if (convention === 'stickyStrike') return undefined;
  const { expiry } = query;
  const spotMove = spot - context.market.spot;
  const [slope, curvature] = [new Float64Array(expiry.length), new Float64Array(expiry.length)];
  // A rise in the spot lowers ln(K / F), and so moves the contract along the smile.
  for (let row = 0; row < expiry.length; row++) {
    const riskySpot = query.riskySpot[row] + spotMove;
    const smileSlope = smiles.slope[row] + skewSlope;
    slope[row] = -smileSlope / riskySpot;
    curvature[row] = (smiles.curvature[row] + smileSlope) / (riskySpot * riskySpot);
  }
  if (convention === 'stickyMoneyness') return { slope, curvature };

  // The smile itself moves too. Differences at a fixed ln(K / F) need no bump that is small against the smile's width.
  const { relativeBump, getSurface } = getSpotDynamics(context);
  const bump = relativeBump * spot;
  const down = await getSurface(spot - bump).getLocalSmiles(expiry, smiles.logMoneyness, signal);
  const up = await getSurface(spot + bump).getLocalSmiles(expiry, smiles.logMoneyness, signal);
  for (let row = 0; row < expiry.length; row++) {
    const crossTerm = (up.slope[row] - down.slope[row]) / (bump * (query.riskySpot[row] + spotMove));
    slope[row] += (up.vol[row] - down.vol[row]) / (2 * bump);
    curvature[row] += (up.vol[row] - 2 * smiles.vol[row] + down.vol[row]) / (bump * bump) - crossTerm;
  }
  return { slope, curvature };
}
