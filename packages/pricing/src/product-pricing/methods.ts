// Each method, as a function from one product's terms to its unit value. Undefined means that it cannot price them.
import { type Bump, getBumpedParams, type ModelContext } from '../market/bump.ts';
import { createTimeline } from '../market/timeline.ts';
import { simulateProducts } from '../methods/monte-carlo/products/simulate-products.ts';
import type { SimulatedTerms } from '../methods/monte-carlo/products/types.ts';
import { priceByClosedForm } from '../methods/product-formulas/closed-form.ts';
import { priceByFourier } from '../methods/product-formulas/fourier.ts';
import { isSolvable, solveProduct } from '../methods/product-pde/solve-product.ts';
import type { ProductTerms, Terms } from '../products/terms.ts';
import { FORMULA_BUMPS, GRID_BUMPS, planBumps } from './differences.ts';
import type { PricingRequest, Sensitivities, UnitValue } from './types.ts';

/** An at-the-money price is nearly linear in the vol, so one side suffices. */
const VOL_SCALE_BUMP = 2e-3;

/** The error that `tolerance` allows in the price of one unit. */
export function getMaxError(terms: Terms, spot: number, tolerance: number): number {
  if (terms.kind === 'custom') return tolerance * terms.errorScale;
  return 'sign' in terms && terms.kind !== 'digital' ? tolerance * spot : tolerance;
}

export async function valueByFormula(
  method: 'closedForm' | 'cos',
  context: ModelContext,
  terms: ProductTerms,
  request: PricingRequest,
): Promise<UnitValue | undefined> {
  const { model } = context;
  const getPrice = (bump: Bump): number | undefined => {
    const [params, market] = [getBumpedParams(context, bump), bump.market ?? context.market];
    const timeline = createTimeline(market, bump.elapsedTime);
    if (method === 'cos') return model.characteristicFunction && priceByFourier(model, params, terms, timeline);
    return model.closedForm && priceByClosedForm(model.closedForm, params, terms, market, timeline);
  };
  const price = getPrice({});
  if (price === undefined) return undefined;
  const { bumps, summarize } = planBumps(context, terms, request, FORMULA_BUMPS, Boolean(model.scaleVol));
  const prices = [price];
  for (const bump of bumps) {
    await request.pause();
    const bumpedPrice = getPrice(bump);
    if (bumpedPrice === undefined) return undefined;
    prices.push(bumpedPrice);
  }
  return { ...summarize({ replicates: [prices], bias: 0 }), method };
}

export async function valueByPde(
  context: ModelContext,
  terms: ProductTerms,
  request: PricingRequest,
): Promise<UnitValue | undefined> {
  if (!isSolvable(context.model, terms)) return undefined;
  const options = { maxError: getMaxError(terms, context.market.spot, request.tolerance), pause: request.pause };
  const solveRequest = async (
    greeks: PricingRequest['greeks'],
    spots: readonly number[],
  ): Promise<Omit<UnitValue, 'method'>> => {
    const { bumps, summarize } = planBumps(context, terms, { greeks, spots }, GRID_BUMPS, true);
    return summarize(await solveProduct(context, terms, bumps, options));
  };
  const value = await solveRequest(request.greeks, []);
  // A profile needs a wider mesh, which must not change the price.
  const { spotChanges } = request.spots.length > 0 ? await solveRequest(false, request.spots) : value;
  return { ...value, spotChanges, method: 'finiteDifference' };
}

/** All the products share one set of paths. */
export async function valueByMonteCarlo(
  { model, params, market }: ModelContext,
  book: readonly SimulatedTerms[],
  { tolerance, seed, device, greeks, spots, signal, onProgress }: PricingRequest,
): Promise<UnitValue[]> {
  const scenarios: Bump[] = spots.map((spot) => ({ market: { ...market, spot } }));
  if (greeks === 'volScale') scenarios.push({ volScale: 1 + VOL_SCALE_BUMP });
  const options = { tolerance, seed, device, greeks: greeks === true, scenarios, signal, onProgress };
  const results = await simulateProducts({ model, params, market }, book, options);
  return results.map(({ price, stdError, error, greeks: allGreeks, scenarioChanges, probabilities }) => {
    const { parameters = {}, ...spotGreeks } = allGreeks ?? {};
    const entries = Object.entries(parameters).map(([name, estimate]) => [`slopes.${name}`, estimate]);
    for (const change of scenarioChanges.slice(spots.length)) {
      entries.push(['volScale', { value: change.value / VOL_SCALE_BUMP, stdError: change.stdError / VOL_SCALE_BUMP }]);
    }
    const sensitivities: Sensitivities = { ...spotGreeks, ...Object.fromEntries(entries) };
    const bias = Math.sqrt(Math.max(error ** 2 - stdError ** 2, 0));
    const spotChanges = scenarioChanges.slice(0, spots.length);
    return { price, stdError, bias, method: 'monteCarlo', sensitivities, spotChanges, probabilities };
  });
}
