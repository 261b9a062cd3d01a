// One product under one market, with its running sums, and the packing of several for `sumPayoffs`.
import { createInputError, formatValue } from '@surr/kernel';
import type { Market } from '../../../market/market.ts';
import { LEVELS, TILE_SIZE } from '../batch.ts';
import type { EncodedPayoff } from '../payoffs/payoff.ts';
import { EVALUATION, PAYOFF_PLAN, PAYOFFS, selectPayoff } from '../payoffs/payoffs.ts';
import { PATH_ROW, selectNodeRows } from '../recorded-paths.ts';
import type { NodeGrid } from './node-grid.ts';
import { createPayoffMarket } from './payoff-market.ts';
import { countOutputs, listNodeTimes } from './product.ts';
import type { CustomTerms, SimulatedTerms } from './types.ts';

/** For a user's payoff, `observations` has each observation's forward and then each one's discount. */
export interface Evaluation extends EncodedPayoff {
  readonly terms: SimulatedTerms;
  readonly nodes: readonly number[];
  readonly outputCount: number;
  readonly sums: ReplicateSums[];
}

/** Sums over one replicate's paths: of their weights, and of each level's weighted outputs. */
interface ReplicateSums {
  weight: number;
  readonly outputs: Float64Array;
}

export interface PayoffTask {
  readonly plan: Int32Array;
  readonly numbers: Float32Array;
  /** The floats that one tile needs. */
  readonly scratchSize: number;
  readonly sumCount: number;
  /** The time of one tile, relative to that of one Black price. */
  readonly tileCost: number;
}

/** A call of a user's payoff takes about this many Black prices for each observation. */
export const CUSTOM_OBSERVATION_COST = 20;

export function createEvaluation(terms: SimulatedTerms, grid: NodeGrid, market: Market, elapsedTime = 0): Evaluation {
  const times = listNodeTimes(terms, grid.monitoringTimes);
  const payoffMarket = createPayoffMarket(market, terms.paymentLag, elapsedTime);
  const numbers =
    terms.kind === 'custom'
      ? { constants: [], observations: [...times.map(payoffMarket.getForward), ...times.map(payoffMarket.getDiscount)] }
      : selectPayoff(terms).encode(terms, times, payoffMarket);
  const nodes = times.map((time) => grid.nodes.get(time) as number);
  return { terms, nodes, ...numbers, outputCount: countOutputs(terms), sums: [] };
}

/** `evaluations` have compiled payoffs. A tile's sums are that of its weights, then those of each in turn. */
export function createPayoffTask(
  evaluations: readonly Evaluation[],
  header: Readonly<Record<'levelCount' | 'intervalCount' | 'isVolLocal' | 'keepsPathValues', number>>,
  meanVariances: readonly number[] = [],
): PayoffTask {
  const sumSizes = (getSize: (evaluation: Evaluation) => number): number =>
    evaluations.reduce((sum, evaluation) => sum + getSize(evaluation), 0);
  let [nodeOffset, numberOffset, sumCount] = [
    PAYOFF_PLAN.size + evaluations.length * EVALUATION.size,
    meanVariances.length,
    1,
  ];
  const plan = new Int32Array(nodeOffset + sumSizes(({ nodes }) => 1 + nodes.length));
  const numbers = new Float32Array(
    numberOffset + sumSizes(({ constants, observations }) => constants.length + observations.length),
  );
  numbers.set(meanVariances);
  for (const [i, { terms, nodes, constants, observations, outputCount }] of evaluations.entries()) {
    const entry = plan.subarray(PAYOFF_PLAN.size + i * EVALUATION.size);
    entry[EVALUATION.payoff] = PAYOFFS.indexOf(selectPayoff(terms as Exclude<SimulatedTerms, CustomTerms>));
    entry[EVALUATION.observationCount] = nodes.length;
    entry[EVALUATION.nodes] = nodeOffset;
    entry[EVALUATION.constants] = numberOffset;
    entry[EVALUATION.observations] = numberOffset + constants.length;
    entry[EVALUATION.outputCount] = outputCount;
    entry[EVALUATION.sums] = sumCount;
    plan.set(nodes, nodeOffset + 1);
    numbers.set(constants, numberOffset);
    numbers.set(observations, numberOffset + constants.length);
    nodeOffset += 1 + nodes.length;
    numberOffset += constants.length + observations.length;
    sumCount += header.levelCount * (header.keepsPathValues ? TILE_SIZE : outputCount);
  }
  const fields = { ...header, evaluationCount: evaluations.length, sumCount, meanVarianceCount: meanVariances.length };
  for (const [field, value] of Object.entries(fields)) plan[PAYOFF_PLAN[field as keyof typeof fields]] = value;
  const maxOutputCount = evaluations.reduce((max, { outputCount }) => Math.max(max, outputCount), 1);
  const observationCost = sumSizes(({ nodes }) => 1 + nodes.length + nodes[nodes.length - 1] / 8);
  return {
    plan,
    numbers,
    scratchSize: maxOutputCount * TILE_SIZE,
    sumCount,
    tileCost: TILE_SIZE * header.levelCount * observationCost,
  };
}

export function getReplicateSums(evaluation: Evaluation, replicate: number): ReplicateSums {
  evaluation.sums[replicate] ??= { weight: 0, outputs: new Float64Array(LEVELS.length * evaluation.outputCount) };
  return evaluation.sums[replicate];
}

/** Fills `values` with a user's payoff on each path, for one level of one tile's `record`. */
export function evaluateCustomPayoff(
  evaluation: Evaluation,
  record: Float32Array,
  intervalCount: number,
  level: number,
  values: Float32Array | Float64Array,
): void {
  const { nodes, observations } = evaluation;
  const terms = evaluation.terms as CustomTerms;
  const count = nodes.length;
  const rows = selectNodeRows(record, intervalCount, level, 0);
  const spots = new Float64Array(count);
  for (let path = 0; path < TILE_SIZE; path++) {
    for (let i = 0; i < count; i++) {
      spots[i] = observations[i] * Math.exp(rows[(nodes[i] * PATH_ROW.size + PATH_ROW.logSpot) * TILE_SIZE + path]);
    }
    let sum = 0;
    const amounts = terms.getPayoff(spots);
    if (typeof amounts === 'number') sum = amounts * observations[2 * count - 1];
    else if (amounts?.length !== count) sum = Number.NaN;
    else for (let i = 0; i < count; i++) sum += amounts[i] * observations[count + i];
    if (!Number.isFinite(sum)) {
      const reason = `must return a finite number, or ${count} of them, got ${formatValue(amounts)} for the spots ${formatValue(spots)}`;
      throw createInputError(RangeError, 'getPayoff', reason);
    }
    values[path] = sum;
  }
}
