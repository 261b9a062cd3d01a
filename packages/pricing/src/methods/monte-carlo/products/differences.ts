// Weighted sums of a product's prices under several scenarios, on common random numbers.
import { createEvaluation, type Evaluation } from './evaluation.ts';
import type { PathTask } from './path-task.ts';
import {
  DIFFERENCE_LEVEL_COUNT,
  EMPTY_SIZE,
  extendSample,
  listReplicateMeans,
  loadScenarioTask,
  type SampleSettings,
  type SampleSize,
} from './sample.ts';
import type { Scenario, SimulatedTerms } from './types.ts';

export interface Difference {
  readonly terms: SimulatedTerms;
  readonly levelWeights: readonly number[];
  /** Of any two sizes in one call, one contains the other. */
  readonly size: SampleSize;
  /** Products share the paths of a scenario that is the same object, or that changes only what payoffs read. */
  readonly parts: readonly (readonly [scenario: Scenario, weight: number])[];
}

interface SizedEvaluation {
  readonly evaluation: Evaluation;
  readonly scenario: Scenario;
  readonly size: SampleSize;
}

export const BASE_SCENARIO: Scenario = {};

function changesPaths({ simulator }: SampleSettings, scenario: Scenario): boolean {
  return Object.keys(scenario).some((field) => field !== 'market' || simulator.localVolScale !== undefined);
}

/** Each difference's value in each replicate. `onPlan` gets the count of paths that will be simulated. */
export async function estimateDifferences(
  settings: SampleSettings,
  basePaths: PathTask,
  differences: readonly Difference[],
  onPlan: (pathCount: number) => void,
): Promise<number[][]> {
  const byTerms = new Map<SimulatedTerms, SizedEvaluation[]>();
  const getEvaluation = (terms: SimulatedTerms, scenario: Scenario, size: SampleSize): Evaluation => {
    const known = byTerms.getOrInsert(terms, []);
    const match = known.find((other) => other.scenario === scenario && compareSizes(other.size, size) === 0);
    if (match) return match.evaluation;
    const { market = settings.context.market, elapsedTime } = scenario;
    known.push({ evaluation: createEvaluation(terms, settings.grid, market, elapsedTime), scenario, size });
    return known[known.length - 1].evaluation;
  };
  const evaluations = differences.map(({ terms, size, parts }) =>
    parts.map(([scenario]) => getEvaluation(terms, scenario, size)),
  );

  const groups = Map.groupBy([...byTerms.values()].flat(), ({ scenario }) =>
    changesPaths(settings, scenario) ? scenario : BASE_SCENARIO,
  );
  for (const group of groups.values()) group.sort((a, b) => compareSizes(b.size, a.size));
  onPlan(groups.values().reduce((sum, [{ size }]) => sum + size.replicateCount * size.pathCount, 0));
  for (const [scenario, group] of groups) {
    const levelCount = DIFFERENCE_LEVEL_COUNT;
    const paths = scenario === BASE_SCENARIO ? basePaths : await loadScenarioTask(settings, scenario, levelCount);
    for (let from = EMPTY_SIZE, active = group; active.length > 0;) {
      const to = active[active.length - 1].size;
      await extendSample(
        settings,
        paths,
        active.map(({ evaluation }) => evaluation),
        { from, to, levelCount },
      );
      [from, active] = [to, active.filter(({ size }) => compareSizes(size, to) > 0)];
    }
  }

  return differences.map(({ parts, levelWeights }, i) => {
    const means = evaluations[i].map((evaluation) => listReplicateMeans(evaluation, levelWeights));
    return means[0].map((_, replicate) => parts.reduce((sum, [, weight], j) => sum + weight * means[j][replicate], 0));
  });
}

function compareSizes(a: SampleSize, b: SampleSize): number {
  return a.pathCount - b.pathCount || a.replicateCount - b.replicateCount;
}
