// Each product's delta and gamma in the initial spot over its forward, from unbumped paths.
//
// A payoff depends on the initial spot only through the spot at its first observation, so its regression on that spot
// has its Greeks. The noise is inversely proportional to the variance up to then. So a copy of the payoff whose early
// observations are frozen at the forward is regressed both there and at its own, later, first observation. The two
// estimates have the same mean, and their difference is a control variate.
import { summarizeReplicates } from '../../../market/bump.ts';
import type { Market } from '../../../market/market.ts';
import { TILE_SIZE } from '../batch.ts';
import { PATH_ROW, selectNodeRows, WEIGHT_ROW } from '../recorded-paths.ts';
import { createEvaluation, type Evaluation, evaluateCustomPayoff } from './evaluation.ts';
import type { PathTask } from './path-task.ts';
import { REPLICATE_COUNT } from './price-control.ts';
import { DIFFERENCE_LEVEL_COUNT, EMPTY_SIZE, planTileWork, type SampleSettings } from './sample.ts';
import { type HatBasis, type ReplicateGreeks, SpotRegression } from './spot-regression.ts';
import type { SimulatedTerms } from './types.ts';

export interface RegressionRequest {
  readonly terms: SimulatedTerms;
  readonly levelWeights: readonly number[];
  /** Increasing nodes of its observations, from the first. For each, a copy of the payoff is frozen before it. */
  readonly nodes: readonly number[];
}

/** One copy of a payoff at one node, with an entry for each level. */
interface Fit {
  readonly regressions: readonly SpotRegression[];
  readonly sums: readonly Float64Array[];
}

interface FrozenPayoff {
  readonly evaluation: Evaluation;
  /** At its own node, and then at that of the copy before, if any. */
  readonly fits: readonly Fit[];
}

/** Simulates `pathCount` paths in each replicate. `paths` are those of `market`. */
export async function estimateConditionalGreeks(
  settings: SampleSettings,
  { paths, market, pathCount }: { paths: PathTask; market: Market; pathCount: number },
  bases: ReadonlyMap<number, HatBasis>,
  requests: readonly RegressionRequest[],
): Promise<ReplicateGreeks[]> {
  const regressionsByNode = new Map<number, SpotRegression[]>();
  const createFit = (node: number): Fit => {
    const regressions = regressionsByNode.getOrInsertComputed(node, () =>
      Array.from({ length: DIFFERENCE_LEVEL_COUNT }, () => new SpotRegression(bases.get(node) as HatBasis)),
    );
    return { regressions, sums: regressions.map((regression) => regression.createSums()) };
  };
  const payoffs = requests.map(({ terms, nodes }) => {
    const evaluation = createEvaluation(terms, settings.grid, market);
    return nodes.map(
      (first, i): FrozenPayoff => ({
        evaluation: { ...evaluation, nodes: evaluation.nodes.map((node) => (node < first ? 0 : node)) },
        fits: (i === 0 ? [first] : [first, nodes[i - 1]]).map(createFit),
      }),
    );
  });
  await addPaths(settings, paths, pathCount, regressionsByNode, payoffs.flat());

  return requests.map(({ levelWeights }, i) => {
    const [[direct], ...pairs] = payoffs[i].map(({ fits }) => fits.map((fit) => extrapolateFit(fit, levelWeights)));
    const [delta, gamma] = (['delta', 'gamma'] as const).map((name) => {
      const candidates = [direct[name]];
      for (const [later, earlier] of pairs) {
        candidates.push(candidates[candidates.length - 1].map((value, j) => value + later[name][j] - earlier[name][j]));
      }
      // A control adds noise if the frozen observations are most of the payoff, as in a cliquet.
      const stdErrors = candidates.map((values) => summarizeReplicates(values).stdError);
      return candidates[Math.max(stdErrors.indexOf(Math.min(...stdErrors)), 0)];
    });
    const { hedgeSlope = 0 } = payoffs[i][0].evaluation;
    return { price: direct.price, delta: delta.map((value) => value + hedgeSlope), gamma };
  });
}

function extrapolateFit({ regressions, sums }: Fit, levelWeights: readonly number[]): ReplicateGreeks {
  const levels = regressions.map((regression, level) => regression.estimateGreeks(sums[level]));
  const [price, delta, gamma] = (['price', 'delta', 'gamma'] as const).map((name) =>
    levels[0][name].map((_, j) =>
      levels.reduce((sum, greeks, level) => sum + levelWeights[level] * greeks[name][j], 0),
    ),
  );
  return { price, delta, gamma };
}

async function addPaths(
  settings: SampleSettings,
  paths: PathTask,
  pathCount: number,
  regressionsByNode: ReadonlyMap<number, readonly SpotRegression[]>,
  payoffs: readonly FrozenPayoff[],
): Promise<void> {
  const range = {
    from: EMPTY_SIZE,
    to: { replicateCount: REPLICATE_COUNT, pathCount },
    levelCount: DIFFERENCE_LEVEL_COUNT,
  };
  const evaluations = payoffs.map(({ evaluation }) => evaluation);
  const { work, replicates } = planTileWork(settings, paths, evaluations, range, true);
  const intervalCount = paths.schemes.length;
  const customValues = new Float32Array(TILE_SIZE);
  await settings.runTiles(work, (first, count, tileValues, records) => {
    for (let tile = 0; tile < count; tile++) {
      const record = records.subarray(tile * paths.recordSize);
      for (const [node, regressions] of regressionsByNode) {
        for (const [level, regression] of regressions.entries()) {
          const logSpots = selectNodeRows(record, intervalCount, level, node).subarray(PATH_ROW.logSpot * TILE_SIZE);
          regression.addTile(replicates[first + tile], logSpots, record.subarray(WEIGHT_ROW * TILE_SIZE));
        }
      }
      let offset = tile * work.payoffs.sumCount + 1;
      for (const { evaluation, fits } of payoffs) {
        const isCustom = evaluation.terms.kind === 'custom';
        for (let level = 0; level < DIFFERENCE_LEVEL_COUNT; level++) {
          if (isCustom) evaluateCustomPayoff(evaluation, record, intervalCount, level, customValues);
          for (const { regressions, sums } of fits) {
            regressions[level].addValues(sums[level], isCustom ? customValues : tileValues, isCustom ? 0 : offset);
          }
          if (!isCustom) offset += TILE_SIZE;
        }
      }
    }
    return settings.pause(count * TILE_SIZE);
  });
}
