// The network's exact derivatives in its features, chained to the inputs.
import type { Box } from '@surr/data';
import type { Network } from '@surr/nn';
import { computeLevelFeatures, type FeatureLevel } from './features.ts';
import { MARKET_INPUTS } from './inputs.ts';

/** Per unit of each input, and per year. A Greek whose input is not in the domain is absent. */
export interface ProductSurrogateGreeks<Value> {
  /** The present value of the whole notional. */
  readonly value: Value;
  /** The derivative of the value in the spot. */
  readonly delta: Value;
  /** The derivative of delta in the spot. */
  readonly gamma: Value;
  /** The derivative in `volShift`. */
  readonly vega?: Value;
  /** The derivative in `time`. */
  readonly theta?: Value;
  /** The derivative in each term and parameter of the domain. */
  readonly slopes: Readonly<Record<string, Value>>;
}

interface LearnedFunction {
  readonly box: Box;
  readonly network: Network;
  readonly levels: readonly FeatureLevel[];
}

/** A share of each range. The features are in double precision, so their differences are good to about 1e-8. */
const FEATURE_BUMP = 1e-7;
/** A share of the spot's range. Gamma is a difference of two deltas in single precision. */
const GAMMA_BUMP = 1e-3;
/** Bounds the memory of the features and their Jacobian. */
const CHUNK_ROW_COUNT = 1024;

function shiftInput({ names, ranges }: Box, points: Float64Array, input: number, share: number): Float64Array {
  const shifted = points.slice();
  for (let i = input; i < points.length; i += names.length) shifted[i] += share * (ranges[input][1] - ranges[input][0]);
  return shifted;
}

/** The values, and then the derivatives in each of `inputs`. */
function differentiateValues(
  { box, network, levels }: LearnedFunction,
  points: Float64Array,
  inputs: readonly number[],
): Float64Array[] {
  const { values, jacobian } = network.jacobian(computeLevelFeatures(levels, points));
  const { inputCount: featureCount } = network;
  const derivatives = inputs.map((input) => {
    const [up, down] = [FEATURE_BUMP, -FEATURE_BUMP].map((share) =>
      computeLevelFeatures(levels, shiftInput(box, points, input, share)),
    );
    const width = 2 * FEATURE_BUMP * (box.ranges[input][1] - box.ranges[input][0]);
    return values.map((_, row) => {
      let sum = 0;
      for (let i = row * featureCount; i < (row + 1) * featureCount; i++) sum += jacobian[i] * (up[i] - down[i]);
      return sum / width;
    });
  });
  return [values, ...derivatives];
}

export function computeProductGreeks<Value>(
  learned: LearnedFunction,
  points: Float64Array,
  formatColumn: (column: Float64Array) => Value,
): ProductSurrogateGreeks<Value> {
  const { box } = learned;
  const { names } = box;
  const [rowCount, spotIndex] = [points.length / names.length, names.indexOf('spot')];
  const gammaWidth = 2 * GAMMA_BUMP * (box.domain.spot[1] - box.domain.spot[0]);
  const columns = Array.from({ length: 2 + names.length }, () => new Float64Array(rowCount));
  for (let row = 0; row < rowCount; row += CHUNK_ROW_COUNT) {
    const chunk = points.subarray(row * names.length, (row + CHUNK_ROW_COUNT) * names.length);
    const [up, down] = [GAMMA_BUMP, -GAMMA_BUMP].map(
      (share) => differentiateValues(learned, shiftInput(box, chunk, spotIndex, share), [spotIndex])[1],
    );
    const results = [
      up.map((delta, i) => (delta - down[i]) / gammaWidth),
      ...differentiateValues(learned, chunk, [...names.keys()]),
    ];
    for (const [i, column] of columns.entries()) column.set(results[i], row);
  }
  const [gamma, value, ...derivatives] = columns.map(formatColumn);
  const byName = new Map(names.map((name, i) => [name, derivatives[i]]));
  return {
    value,
    delta: derivatives[spotIndex],
    gamma,
    ...(byName.has('volShift') && { vega: byName.get('volShift') }),
    ...(byName.has('time') && { theta: byName.get('time') }),
    slopes: Object.fromEntries([...byName].filter(([name]) => !MARKET_INPUTS.includes(name))),
  };
}
