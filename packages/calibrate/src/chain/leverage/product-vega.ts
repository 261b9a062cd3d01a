// Central differences in each bucket's implied vols. Every calibration takes the same particles, and every price the same paths.
import {
  checkFields,
  createInputError,
  createIntegerRule,
  createIntervalRule,
  createPacer,
  type FieldSchemas,
  optional,
  requireFunction,
  requireNumber,
  requireSignal,
} from '@surr/kernel';
import {
  getForward,
  type LeverageEngine,
  type Market,
  type ModelDefinition,
  type Product,
  type ProductOptions,
  prepareSimulatedProduct,
  type VolShift,
} from '@surr/pricing';
import type { ValuationContext } from '../../valuation/context.ts';
import { locateOnPillars } from '../../valuation/market-move.ts';
import { getProductSetting } from '../../valuation/price-product.ts';
import {
  requireVegaBucketOptions,
  resolveVegaGrid,
  summarizeVegaTable,
  type VegaBucketOptions,
  type VegaBuckets,
  type VegaGrid,
} from '../../valuation/vega-buckets.ts';

export interface ProductVegaOptions extends Pick<ProductOptions, 'seed' | 'signal' | 'onProgress'> {
  /** The centres of at most 400 buckets. By default, those of `valuePositions`. */
  readonly vegaBuckets?: VegaBucketOptions;
  /** The `tolerance` of `priceProduct` that sets the path count of each bucket. 2e-4 by default. */
  readonly tolerance?: number;
}

/** Per unit of implied vol, for the whole notional. The table adds up to the vega of a parallel shift. */
export interface ProductVega extends VegaBuckets {
  /** The noise of the product's paths in each element of `vega`. */
  readonly stdErrors: readonly (readonly number[])[];
}

/** A bump changes local variance by about this fraction. A larger one has less noise, and more bias. */
const LOCAL_VARIANCE_CHANGE = 0.15;
/** Over the vol. */
const [MIN_BUMP, MAX_BUMP] = [1e-3, 0.03];
/** The particles' noise mostly cancels in a difference, so they are fewer than the fit's. */
const PARTICLE_COUNT = 16_384;
const MAX_BUCKET_COUNT = 400;
const CALIBRATION_FRACTION = 0.3;

function describeOptions(): FieldSchemas<ProductVegaOptions> {
  return {
    vegaBuckets: optional(requireVegaBucketOptions()),
    tolerance: optional(requireNumber(createIntervalRule(1e-6, 0.1))),
    seed: optional(requireNumber(createIntegerRule(0))),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

function getPillarWeight(pillars: readonly number[], index: number, value: number): number {
  return Math.max(1 - Math.abs(locateOnPillars(pillars, value) - index), 0);
}

/** The distance from a pillar to its nearest neighbour, relative to the pillar. */
function getRelativeGap(pillars: readonly number[], index: number): number {
  const gaps = [-1, 1].map((offset) => Math.abs((pillars[index + offset] ?? Infinity) / pillars[index] - 1));
  return Math.min(...gaps);
}

/** In vol. Local variance changes by the slope of a bucket's weight in the expiry, and by its curvature in the strike. */
function selectBump(grid: VegaGrid, row: number, column: number, vol: number, years: number): number {
  const strikeGap = getRelativeGap(grid.strikes ?? grid.moneyness ?? [], column);
  const totalVariance = vol * vol * Math.min(grid.expiries[row + 1] ?? Infinity, years);
  const sensitivity = 2 / getRelativeGap(grid.expiries, row) + (6 * totalVariance) / strikeGap ** 2;
  return vol * Math.min(Math.max(LOCAL_VARIANCE_CHANGE / sensitivity, MIN_BUMP), MAX_BUMP);
}

/** The weights are linear between expiries, and a cubic step between strikes, where a kink would be an arbitrage. */
function createBucketShift(market: Market, grid: VegaGrid, row: number, column: number, size: number): VolShift {
  const { expiries, strikes, moneyness = [] } = grid;
  return {
    knots: expiries,
    selectExpiry(expiry) {
      const height = size * getPillarWeight(expiries, row, expiry);
      if (height === 0) return undefined;
      const unit = strikes ? getForward(market, expiry) : 1;
      return (logMoneyness) => {
        const weight = getPillarWeight(strikes ?? moneyness, column, unit * Math.exp(logMoneyness));
        return height * weight * weight * (3 - 2 * weight);
      };
    },
  };
}

export async function computeProductVega(
  context: ValuationContext,
  engine: LeverageEngine,
  horizon: number,
  product: Product,
  options: ProductVegaOptions,
): Promise<ProductVega> {
  const { tolerance = 2e-4, seed = 0, signal, onProgress } = checkFields('options', options, describeOptions);
  const grid = resolveVegaGrid(context.listings, options.vegaBuckets);
  const levels = grid.strikes ?? grid.moneyness ?? [];
  if (grid.expiries.length * levels.length > MAX_BUCKET_COUNT) {
    const reason = `must have at most ${MAX_BUCKET_COUNT} buckets, got ${grid.expiries.length * levels.length}`;
    throw createInputError(RangeError, 'vegaBuckets', reason);
  }
  const { years, simulateChanges } = prepareSimulatedProduct(getProductSetting(context), product);
  if (years > horizon) throw engine.createHorizonError(horizon, years);
  // Vols after the last observation do not change the leverage before it.
  const buckets = grid.expiries.flatMap((_, row) =>
    (grid.expiries[row - 1] ?? 0) < years ? levels.map((_level, column) => ({ row, column })) : [],
  );
  const [vega, stdErrors] = [0, 1].map(() => grid.expiries.map(() => levels.map(() => 0)));
  if (buckets.length === 0) return { ...summarizeVegaTable(grid, vega), stdErrors };

  const [vol] = (await context.surface.getLocalSmiles(Float64Array.of(years), Float64Array.of(0))).vol;
  const bumps = buckets.map(({ row, column }) => selectBump(grid, row, column, vol, years));
  const shifts = [
    createBucketShift(context.market, grid, 0, 0, 0),
    ...buckets.flatMap(({ row, column }, i) =>
      [bumps[i], -bumps[i]].map((size) => createBucketShift(context.market, grid, row, column, size)),
    ),
  ];
  const particleOptions = { horizon: years, particleCount: PARTICLE_COUNT, seed, pause: createPacer(signal) };
  const models: ModelDefinition[] = [];
  for (const shift of shifts) {
    const shifted = engine.shiftVols(shift);
    models.push(shifted.createModel(await shifted.estimateTable(particleOptions)));
    onProgress?.({ fraction: (CALIBRATION_FRACTION * models.length) / shifts.length });
  }
  const changes = await simulateChanges(models[0], models.slice(1), {
    tolerance,
    seed,
    signal,
    device: 'cpu',
    onProgress: (fraction) => onProgress?.({ fraction: 1 - (1 - CALIBRATION_FRACTION) * (1 - fraction) }),
  });
  for (const [i, { row, column }] of buckets.entries()) {
    const [up, down] = changes.slice(2 * i, 2 * i + 2);
    vega[row][column] = (up.value - down.value) / (2 * bumps[i]);
    // The two changes have opposite noise.
    stdErrors[row][column] = (up.stdError + down.stdError) / (2 * bumps[i]);
  }
  return { ...summarizeVegaTable(grid, vega), stdErrors };
}
