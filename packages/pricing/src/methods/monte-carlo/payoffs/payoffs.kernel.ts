// Values products on recorded paths. It knows no model, so it is compiled once for all of them.
import { type Int, lanes, type Span } from '@surr/kernel';
import { TILE_SIZE } from '../batch.ts';
import { getTileRecordSize, MIN_DEVIATION, PATH_ROW, selectNodeRows, WEIGHT_ROW } from '../recorded-paths.ts';
import type { ObservedPath } from './payoff.ts';
import { EVALUATION, PAYOFF_PLAN, PAYOFFS } from './payoffs.ts';

export const webgpu = true;

/** Sums the weights and each evaluation's weighted outputs over each tile in the span. Scratch has a row of pathwise values for each output. */
export function sumPayoffs(
  span: Span,
  plan: Int32Array,
  numbers: Float32Array,
  records: Float32Array,
  sharedScratch: Float32Array,
  sums: Float32Array,
  threadScratchSize: Int,
): void {
  const outputs = sharedScratch.subarray(span.thread * threadScratchSize);
  const intervalCount = plan[PAYOFF_PLAN.intervalCount];
  for (let tile = span.from; tile < span.to; tile++) {
    const record = records.subarray(tile * getTileRecordSize(intervalCount));
    const weights = record.subarray(WEIGHT_ROW * TILE_SIZE);
    let weightSum = 0;
    for (const path of lanes(0, TILE_SIZE, 4)) weightSum += weights[path];
    sums[tile * plan[PAYOFF_PLAN.sumCount]] = weightSum;
    for (let level = 0; level < plan[PAYOFF_PLAN.levelCount]; level++) {
      const rows = selectNodeRows(record, intervalCount, level, 0);
      for (let index = 0; index < plan[PAYOFF_PLAN.evaluationCount]; index++) {
        const evaluation = plan.subarray(PAYOFF_PLAN.size + index * EVALUATION.size);
        evaluateTile(plan, evaluation, numbers, rows, level, outputs);
        const outputCount = evaluation[EVALUATION.outputCount];
        const first = tile * plan[PAYOFF_PLAN.sumCount] + evaluation[EVALUATION.sums];
        if (plan[PAYOFF_PLAN.keepsPathValues] > 0) {
          for (const path of lanes(0, TILE_SIZE, 4)) sums[path + (first + level * TILE_SIZE)] = outputs[path];
        } else {
          for (let output = 0; output < outputCount; output++) {
            let sum = 0;
            for (const path of lanes(0, TILE_SIZE, 4)) sum += weights[path] * outputs[path + output * TILE_SIZE];
            sums[first + level * outputCount + output] = sum;
          }
        }
      }
    }
  }
}

function evaluateTile(
  plan: Int32Array,
  evaluation: Int32Array,
  numbers: Float32Array,
  rows: Float32Array,
  level: Int,
  outputs: Float32Array,
): void {
  const constants = numbers.subarray(evaluation[EVALUATION.constants]);
  const observations = numbers.subarray(evaluation[EVALUATION.observations]);
  PAYOFFS.map((payoff, payoffIndex) => {
    if (evaluation[EVALUATION.payoff] === payoffIndex) {
      for (const path of lanes(0, TILE_SIZE, 2)) {
        const report = (index: Int, probability: number): void => {
          outputs[path + (1 + index) * TILE_SIZE] = probability;
        };
        outputs[path] = payoff.evaluate(
          { constants, observations },
          observePath(plan, evaluation, numbers, rows, level, path),
          report,
        );
      }
    }
    return payoffIndex;
  });
}

function observePath(
  plan: Int32Array,
  evaluation: Int32Array,
  meanVariances: Float32Array,
  rows: Float32Array,
  level: Int,
  path: Int,
): ObservedPath {
  const nodes = plan.subarray(evaluation[EVALUATION.nodes] + 1);
  const isVolLocal = plan[PAYOFF_PLAN.isVolLocal] > 0;
  const getValue = (node: Int, row: Int): number =>
    rows.subarray(node * (PATH_ROW.size * TILE_SIZE))[path + row * TILE_SIZE];
  return {
    level,
    observationCount: evaluation[EVALUATION.observationCount],
    isVolLocal,
    getLogSpot: (observation) => getValue(nodes[observation], PATH_ROW.logSpot),
    getNoise(observation) {
      const [previous, last] = [nodes[observation - 1], nodes[observation]];
      let noise = 0;
      let variance = previous === last ? MIN_DEVIATION ** 2 : 0;
      for (let node = isVolLocal && previous < last ? last : previous + 1; node <= last; node++) {
        const deviation = getValue(node, PATH_ROW.deviation);
        noise += deviation * getValue(node, PATH_ROW.normal);
        variance += deviation * deviation;
      }
      return { noise, variance };
    },
    getExcessVariance(observation) {
      const last = Math.min(nodes[observation], plan[PAYOFF_PLAN.meanVarianceCount]);
      let excess = 0;
      for (let node = nodes[observation - 1] + 1; node <= last; node++) {
        excess += getValue(node, PATH_ROW.diffusionVariance) - meanVariances[node - 1];
      }
      return excess;
    },
    getDiffusionVariance(from, to) {
      let variance = MIN_DEVIATION ** 2;
      let slope = 0;
      for (let node = nodes[from] + 1; node <= nodes[to]; node++) {
        variance += getValue(node, PATH_ROW.diffusionVariance);
        slope += getValue(node, PATH_ROW.varianceSlope);
      }
      return { variance, slope };
    },
  };
}
