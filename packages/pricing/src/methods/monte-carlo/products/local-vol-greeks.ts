// Delta, gamma and theta under local vol, without bumps of the spot or of time. A real surface's gamma changes by half
// within 2% of the spot, so a long bump is biased, and paths from a short one diverge in the steep wings.
import type { SpotDiffusion } from '../../../core/spot-diffusion.ts';
import { summarizeReplicates } from '../../../market/bump.ts';
import { getDividendValue, type Market } from '../../../market/market.ts';
import { getInstantaneousRate } from '../../../market/rate-curve.ts';
import { solveCallGreeks } from '../../finite-difference/call-greeks.ts';
import { estimateConditionalGreeks, type RegressionRequest } from './conditional-greeks.ts';
import type { PathTask } from './path-task.ts';
import { type GridPrice, REPLICATE_COUNT } from './price-control.ts';
import { isMonitoredContinuously, listNodeTimes } from './product.ts';
import { countPaths, DIFFERENCE_LEVEL_COUNT, loadScenarioTask, type SampleSettings } from './sample.ts';
import { createHatBasis, type HatBasis, type ReplicateGreeks } from './spot-regression.ts';
import type { SimulatedTerms, SpotGreeks } from './types.ts';

/** The paths relative to the price's, before rounding down to whole Sobol sequences. A user's payoff costs more. */
const [PATH_FRACTION, CUSTOM_PATH_FRACTION] = [2.5, 1];
/** The paths of each scenario of the cash dividends, relative to those. */
const DIVIDEND_PATH_FRACTION = 1 / 8;
/** The dividends' relative bump is at most the first, and moves a forward by at most the second. */
const [MAX_DIVIDEND_BUMP, MAX_FORWARD_BUMP] = [0.25, 0.01];
/** The total variance grows by this factor or more from one regression of a product to the next. */
const VARIANCE_RATIO = 4;
const MAX_REGRESSION_COUNT = 5;
/** In years, 30 seconds. The vol over this time counts as today's. */
const INSTANT = 1e-6;

type PricedTerms = { readonly terms: SimulatedTerms; readonly price: GridPrice };

/** The model's diffusion, if its vol is local and the spot is its only state. */
function getLocalVolDiffusion({ context, simulator }: SampleSettings): SpotDiffusion | undefined {
  if (simulator.localVolScale === undefined) return undefined;
  const diffusion = context.model.createSpotDiffusion?.(context.params);
  return diffusion?.factor || diffusion?.jumps ? undefined : diffusion;
}

/** The Greeks of those products that need no bumps. A continuous barrier does, since it observes the initial spot. */
export async function estimateLocalVolGreeks(
  settings: SampleSettings,
  paths: PathTask,
  book: readonly PricedTerms[],
  onPlan: (pathCount: number) => void,
): Promise<Map<SimulatedTerms, SpotGreeks>> {
  const results = new Map<SimulatedTerms, SpotGreeks>();
  const diffusion = getLocalVolDiffusion(settings);
  const products = book.filter(({ terms }) => !isMonitoredContinuously(terms));
  if (!diffusion || products.length === 0) return results;
  const { grid, context } = settings;
  const { market } = context;
  const totalVariances = [0, ...grid.times.map((time) => diffusion.getTotalVariance(time))];
  const requests = products.map(({ terms, price }) => {
    const observedNodes = listNodeTimes(terms, []).map((time) => grid.nodes.get(time) as number);
    const nodes = selectRegressionNodes(observedNodes, totalVariances);
    const fraction = terms.kind === 'custom' ? CUSTOM_PATH_FRACTION : PATH_FRACTION;
    const pathCount = 2 ** Math.floor(Math.log2((fraction * countPaths(price.size)) / REPLICATE_COUNT));
    return { terms, price: price.result.price, levelWeights: price.levelWeights, nodes, pathCount };
  });
  const bases = createBases(diffusion, grid.times, requests);
  const dividendScenarios = await createDividendScenarios(settings, paths);
  const [vol] = diffusion.getLocalVols?.(0, Math.min(INSTANT, grid.times[0]), Float64Array.of(0)) ?? [1];
  const groups = Map.groupBy(requests, ({ pathCount }) => pathCount);
  onPlan(groups.keys().reduce((sum, pathCount) => sum + 2 * REPLICATE_COUNT * pathCount, 0));
  for (const [pathCount, group] of groups) {
    const estimates = await estimateConditionalGreeks(settings, { paths, market, pathCount }, bases, group);
    const bumped: ReplicateGreeks[][] = [];
    for (const scenario of dividendScenarios.samples) {
      const sample = { ...scenario, pathCount: Math.max(DIVIDEND_PATH_FRACTION * pathCount, 256) };
      bumped.push(await estimateConditionalGreeks(settings, sample, bases, group));
    }
    for (const [i, { terms, price }] of group.entries()) {
      const dividendGreeks = { bump: dividendScenarios.bump, estimates: bumped.map((scenario) => scenario[i]) };
      results.set(terms, convertGreeks(market, { price, vol }, estimates[i], dividendGreeks));
    }
  }
  return results;
}

function selectRegressionNodes([first, ...later]: readonly number[], totalVariances: readonly number[]): number[] {
  const nodes = [first];
  for (const node of later) {
    if (totalVariances[node] >= VARIANCE_RATIO * totalVariances[nodes[nodes.length - 1]]) nodes.push(node);
  }
  return nodes.slice(0, MAX_REGRESSION_COUNT);
}

function createBases(
  diffusion: SpotDiffusion,
  nodeTimes: readonly number[],
  requests: readonly RegressionRequest[],
): Map<number, HatBasis> {
  const nodes = [...new Set(requests.flatMap((request) => request.nodes))].sort((a, b) => a - b);
  const { strikes, calls } = solveCallGreeks(
    diffusion,
    nodes.map((node) => nodeTimes[node - 1]),
  );
  return new Map(nodes.map((node, i) => [node, createHatBasis(strikes, calls[i])]));
}

/** The cash dividends times 1 - `bump`, 1 and 1 + `bump`, or no scenarios without any. */
async function createDividendScenarios(
  settings: SampleSettings,
  basePaths: PathTask,
): Promise<{ bump: number; samples: { paths: PathTask; market: Market }[] }> {
  const { market: base } = settings.context;
  const dividendValue = getDividendValue(base, settings.grid.times[settings.grid.times.length - 1]);
  const bump = Math.min(MAX_DIVIDEND_BUMP, MAX_FORWARD_BUMP * (base.spot / dividendValue - 1));
  const samples = await Array.fromAsync(dividendValue > 0 ? [1 - bump, 1, 1 + bump] : [], async (scale) => {
    const cashDividends = base.cashDividends.map((dividend) => ({ ...dividend, amount: scale * dividend.amount }));
    const market = { ...base, cashDividends };
    const paths = scale === 1 ? basePaths : await loadScenarioTask(settings, { market }, DIFFERENCE_LEVEL_COUNT);
    return { market, paths };
  });
  return { bump, samples };
}

/**
 * The estimates scale the cash dividends with the spot, and a Greek holds them fixed. So the price is W(s, 1 / s), where
 * the first argument scales both and the second only the dividends. Theta follows from the pricing equation.
 */
function convertGreeks(
  { spot, interestRate, dividendYield }: Market,
  { price, vol }: { price: number; vol: number },
  scaled: ReplicateGreeks,
  { bump, estimates: [down, base, up] }: { bump: number; estimates: readonly ReplicateGreeks[] },
): SpotGreeks {
  const [rate, yieldRate] = [interestRate, dividendYield].map((curve) => getInstantaneousRate(curve, 0));
  const replicates = scaled.price.map((_, i) => {
    const getSlope = (name: keyof ReplicateGreeks): number => (base ? (up[name][i] - down[name][i]) / (2 * bump) : 0);
    const curvature = base ? (up.price[i] - 2 * base.price[i] + down.price[i]) / bump ** 2 : 0;
    const cashDelta = scaled.delta[i] - getSlope('price');
    const cashGamma = scaled.gamma[i] - 2 * getSlope('delta') + curvature + 2 * getSlope('price');
    const carry = (rate - yieldRate) * cashDelta - yieldRate * getSlope('price');
    return [cashDelta / spot, cashGamma / spot ** 2, rate * price - carry - 0.5 * vol ** 2 * scaled.gamma[i]];
  });
  const [delta, gamma, theta] = [0, 1, 2].map((i) => summarizeReplicates(replicates.map((greeks) => greeks[i])));
  return { delta, gamma, theta };
}
