// The bumps that give a product's Greeks, for every method but Monte Carlo, which sizes its own.
import { listParameterMoves } from '../core/parameter-moves.ts';
import { type Bump, type BumpedPrices, type Estimate, type ModelContext, summarizeReplicates } from '../market/bump.ts';
import { listExDates } from '../market/timeline.ts';
import { isAtOrBeyond } from '../products/barrier.ts';
import { listObservationTimes, type ProductTerms } from '../products/terms.ts';
import type { PricingRequest, UnitValue } from './types.ts';

export interface BumpSizes {
  /** In standard deviations of the spot at the first observation. */
  readonly spot: number;
  /** Relative to a parameter, or to the vol. */
  readonly parameter: number;
  /** Relative to the time to the first observation or ex-date. */
  readonly time: number;
  /** Whether a first derivative takes two bumps, or one where each is costly. */
  readonly isCentral: boolean;
}

export const FORMULA_BUMPS: BumpSizes = { spot: 0.01, parameter: 1e-4, time: 1e-5, isCentral: true };
export const GRID_BUMPS: BumpSizes = { spot: 0.01, parameter: 1e-5, time: 1e-6, isCentral: false };
/** Paths are in single precision. */
export const SIMULATION_BUMPS: BumpSizes = { spot: 0.2, parameter: 4e-3, time: 3e-3, isCentral: false };
const RATE_BUMP = 1e-5;
/** It sizes the spot's bump where the model gives no variance. */
const TYPICAL_VOL = 0.2;
const [MIN_DEVIATION, MAX_DEVIATION] = [1e-4, 0.5];
/** Under a surface's local vol, gamma varies on the scale of the shortest smile at any maturity. */
const MAX_LOCAL_VOL_DEVIATION = 0.1;

/** A weighted sum of changes from the base price. `index` is that of a bump. */
type Combination = readonly { readonly index: number; readonly weight: number }[];

export interface BumpPlan {
  readonly bumps: readonly Bump[];
  /** Reads a method's prices under `bumps`. */
  summarize(prices: BumpedPrices): Omit<UnitValue, 'method'>;
}

/** `canScaleVol` says whether the method takes `volScale`. */
export function planBumps(
  context: ModelContext,
  terms: ProductTerms,
  request: Pick<PricingRequest, 'greeks' | 'spots'>,
  sizes: BumpSizes,
  canScaleVol: boolean,
): BumpPlan {
  const { model, params, market } = context;
  const bumps: Bump[] = request.spots.map((spot) => ({ market: { ...market, spot }, isLarge: true }));
  const combinations: Record<string, Combination> = {};

  /** `names` are those of the first derivative and perhaps the second. The points stay where `createBump` allows. */
  function addDerivatives(
    names: readonly string[],
    step: number,
    createBump: (offset: number) => Bump | undefined,
  ): void {
    const pointCount = sizes.isCentral ? 2 : names.length;
    const stencils = [
      [step, -step],
      [-step, -2 * step],
      [step, 2 * step],
    ].map((pair) => pair.slice(0, pointCount));
    const offsets = stencils.find((stencil) => stencil.every(createBump));
    if (!offsets) return;
    const first = bumps.push(...offsets.map((offset) => createBump(offset) as Bump)) - pointCount;
    for (const [order, name] of names.entries()) {
      combinations[name] = offsets.map((offset, i) => {
        const other = offsets[1 - i];
        const weight = pointCount === 1 ? 1 / offset : (order === 0 ? -other : 2) / (offset * (offset - other));
        return { index: first + i, weight };
      });
    }
  }

  function addMarketGreeks(): void {
    const [firstTime] = listObservationTimes(terms);
    const diffusion = model.createSpotDiffusion?.(params);
    const variance = diffusion?.getTotalVariance(firstTime) ?? TYPICAL_VOL ** 2 * firstTime;
    const maxDeviation = diffusion?.getLocalVols && diffusion.stepTimes ? MAX_LOCAL_VOL_DEVIATION : MAX_DEVIATION;
    const deviation = Math.min(Math.max(Math.sqrt(variance), MIN_DEVIATION), maxDeviation);
    const isContinuous = terms.kind === 'barrier' && terms.observations === 'continuous';
    addDerivatives(['delta', 'gamma'], sizes.spot * deviation * market.spot, (offset) => {
      const spot = market.spot + offset;
      return isContinuous && isAtOrBeyond(terms, spot) ? undefined : { market: { ...market, spot } };
    });
    const { times, integrals } = market.interestRate;
    addDerivatives(['rho'], RATE_BUMP, (offset) => ({
      market: {
        ...market,
        interestRate: { times, integrals: integrals.map((integral, i) => integral + offset * times[i]) },
      },
    }));
    const elapsedTime = sizes.time * (listExDates(market, firstTime)[0] ?? firstTime);
    combinations.theta = [{ index: bumps.push({ elapsedTime }) - 1, weight: 1 / elapsedTime }];
  }

  if (request.greeks && canScaleVol)
    addDerivatives(['volScale'], sizes.parameter, (offset) => ({ volScale: 1 + offset }));
  if (request.greeks === true) {
    addMarketGreeks();
    for (const { name, scale, getParams } of listParameterMoves(model, params)) {
      addDerivatives([`slopes.${name}`], sizes.parameter * scale, (offset) => {
        const moved = getParams(offset);
        return moved && { params: moved };
      });
    }
  }

  function summarize({ replicates, bias }: BumpedPrices): Omit<UnitValue, 'method'> {
    const complete = replicates.filter((prices) => prices.length > bumps.length);
    const combine = (combination: Combination): Estimate =>
      summarizeReplicates(
        complete.map((prices) =>
          combination.reduce((sum, { index, weight }) => sum + weight * (prices[index + 1] - prices[0]), 0),
        ),
      );
    const { value: price, stdError } = summarizeReplicates(replicates.map(([first]) => first));
    const sensitivities = Object.entries(combinations).map(([name, combination]) => [name, combine(combination)]);
    const spotChanges = request.spots.map((_, index) => combine([{ index, weight: 1 }]));
    return { price, stdError, bias, sensitivities: Object.fromEntries(sensitivities), spotChanges };
  }
  return { bumps, summarize };
}
