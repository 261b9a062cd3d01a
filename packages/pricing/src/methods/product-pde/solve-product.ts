// Refines the mesh until Richardson's extrapolation has converged, and then prices the bumps on the same meshes.
import type { SpotDiffusion } from '../../core/spot-diffusion.ts';
import { type Bump, type BumpedPrices, isSpotBump, type ModelContext } from '../../market/bump.ts';
import { createTimeline, listExDates } from '../../market/timeline.ts';
import type { ProductTerms } from '../../products/terms.ts';
import { type Claim, listClaims } from './claims.ts';
import { createMesh, type Mesh } from './mesh.ts';
import { solveClaim } from './solve-claim.ts';

export interface PdeOptions {
  /** The error accepted in the price of one unit. */
  readonly maxError: number;
  readonly pause: () => unknown;
}

const REFINEMENTS = [3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];
/** A mesh with more nodes times steps than this, about a second of work, is the last. */
const MAX_WORK = 1.5e7;
/** The error estimate is rough, so it must be within this fraction of `maxError`. */
const SAFETY_FACTOR = 0.3;
/** Two extrapolations may agree by chance. So the error is at least this fraction of the last one's correction. */
const MIN_CORRECTION_FRACTION = 0.25;

interface Level {
  readonly refinement: number;
  readonly meshes: readonly Mesh[];
  /** The price as a function of the spot over today's. */
  readonly getPrice: (spotRatio: number) => number;
}

/** The error is of second order. */
function extrapolate(coarse: Level, fine: Level, coarsePrice: number, finePrice: number): number {
  return finePrice + (finePrice - coarsePrice) / ((fine.refinement / coarse.refinement) ** 2 - 1);
}

function estimateError(levels: readonly Level[]): number {
  if (levels.length < 3) return Infinity;
  const last = levels.slice(-3);
  const prices = last.map(({ getPrice }) => getPrice(1));
  const [previous, latest] = [0, 1].map((i) => extrapolate(last[i], last[i + 1], prices[i], prices[i + 1]));
  return Math.max(Math.abs(latest - previous), MIN_CORRECTION_FRACTION * Math.abs(latest - prices[2]));
}

export function isSolvable({ createSpotDiffusion }: ModelContext['model'], terms: ProductTerms): boolean {
  return createSpotDiffusion !== undefined && listClaims(terms) !== undefined;
}

/** For a product that `isSolvable`. */
export async function solveProduct(
  context: ModelContext,
  terms: ProductTerms,
  bumps: readonly Bump[],
  { maxError, pause }: PdeOptions,
): Promise<BumpedPrices> {
  const { model, market } = context;
  const claims = listClaims(terms) as Claim[];
  const createDiffusion = (params: unknown): SpotDiffusion => model.createSpotDiffusion?.(params) as SpotDiffusion;
  const baseDiffusion = createDiffusion(context.params);

  async function solveBump(meshes: readonly Mesh[], bump: Bump): Promise<Level['getPrice']> {
    const problem = {
      paymentLag: terms.paymentLag,
      diffusion: bump.params === undefined ? baseDiffusion : createDiffusion(bump.params),
      timeline: createTimeline(bump.market ?? market, bump.elapsedTime),
      baseTimeline: createTimeline(market),
      volScale: bump.volScale ?? 1,
    };
    const solutions: Level['getPrice'][] = [];
    for (const [i, claim] of claims.entries())
      solutions.push(await solveClaim({ ...problem, claim, mesh: meshes[i] }, pause));
    return (spotRatio) => claims.reduce((sum, { quantity }, i) => sum + quantity * solutions[i](spotRatio), 0);
  }

  const moves = bumps.map((bump) => (bump.isLarge ? Math.log((bump.market ?? market).spot / market.spot) : 0));
  const setting = {
    diffusion: baseDiffusion,
    market,
    spotMoves: [Math.min(0, ...moves), Math.max(0, ...moves)] as const,
  };
  const levels: Level[] = [];
  for (const refinement of REFINEMENTS) {
    const meshes = claims.map((claim) => createMesh(claim, setting, refinement));
    levels.push({ refinement, meshes, getPrice: await solveBump(meshes, {}) });
    const { spotNodes, factorNodes, times } = meshes[meshes.length - 1];
    const jumpFactor = baseDiffusion.jumps ? 1 + spotNodes.length / 100 : 1;
    const work = spotNodes.length * factorNodes.length * times.length * jumpFactor;
    if (levels.length >= 3 && (estimateError(levels) <= SAFETY_FACTOR * maxError || work > MAX_WORK)) break;
  }

  async function extrapolatePrice(
    [coarse, fine]: Level[],
    getPrice: (level: Level) => Promise<number> | number,
  ): Promise<number> {
    return extrapolate(coarse, fine, await getPrice(coarse), await getPrice(fine));
  }
  const [finest, coarser] = [levels.slice(-2), levels.slice(-3, -1)];
  const price = await extrapolatePrice(finest, (level) => level.getPrice(1));
  const hasExDates = listExDates(market, claims[0].times[claims[0].times.length - 1]).length > 0;
  const prices = [price];
  for (const bump of bumps) {
    const getChange = async (level: Level): Promise<number> =>
      (await solveBump(level.meshes, bump))(1) - level.getPrice(1);
    // Most first derivatives are accurate on meshes that cost a third as much. Under local vol, theta is not.
    if (bump.elapsedTime && !baseDiffusion.factor) prices.push(price + (await extrapolatePrice(finest, getChange)));
    else if (!isSpotBump(context, bump)) prices.push(price + (await extrapolatePrice(coarser, getChange)));
    else if (hasExDates) prices.push(price + (await extrapolatePrice(finest, getChange)));
    else
      prices.push(
        await extrapolatePrice(finest, (level) => level.getPrice((bump.market ?? market).spot / market.spot)),
      );
  }
  return { replicates: [prices], bias: estimateError(levels) };
}
