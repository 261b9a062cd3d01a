// The sampler, in the kernel language: it fills a tile with Brownian motions.
import { scrambleReversed } from '@surr/data';
import { type Int, lanes, normalQuantile, reverseBits } from '@surr/kernel';
import { type Batch, PLAN, TILE_SIZE } from '../batch.ts';

/** The coarsest increments of a path come from Sobol points. */
export const SOBOL_DIMENSION_COUNT = 64;
/** For each dimension, bit-reversed: a tile of points, then the 26 direction numbers that distinguish tiles. */
export const SOBOL_STRIDE = 90;
/**
 * The finer increments come from a table, at a fraction of the cost and with no more noise. A row of it has a tile of
 * normals, one from each stratum, shuffled and stored twice. A random row and offset make a Latin hypercube.
 */
export const NORMAL_ROW_COUNT = 256;

/** For each normal: its dimension, and the rows of the node that it sets and of that node's known neighbours. */
export const BRIDGE_INDEX = { dimension: 0, node: 1, left: 2, right: 3, size: 4 };
/** For each normal: the neighbours' weights, the node's deviation, and the shift and scale of importance sampling. */
export const BRIDGE_WEIGHT = { left: 0, right: 1, deviation: 2, shift: 3, scale: 4, size: 5 };

/** Each normal depends only on the scramble, the path and the dimension. The paths' weights go in row 0 of scratch. */
export function drawMotions(batch: Omit<Batch, 'firstPath' | 'table' | 'strikes' | 'record'>, firstPath: Int): void {
  const { plan, scramble, motions, scratch: pathWeights } = batch;
  const getIndex = (entry: Int, field: Int): Int => plan[BRIDGE_INDEX.size * entry + (PLAN.size + field)];
  const getWeight = (entry: Int, field: Int): number => batch.bridgeWeights[BRIDGE_WEIGHT.size * entry + field];
  const setNode = (entry: Int, getNormal: (path: Int) => number): void => {
    const [node, left, right] = [BRIDGE_INDEX.node, BRIDGE_INDEX.left, BRIDGE_INDEX.right].map((field) =>
      motions.subarray(getIndex(entry, field) * TILE_SIZE),
    );
    const leftWeight = getWeight(entry, BRIDGE_WEIGHT.left);
    const rightWeight = getWeight(entry, BRIDGE_WEIGHT.right);
    const deviation = getWeight(entry, BRIDGE_WEIGHT.deviation);
    for (const path of lanes(0, TILE_SIZE, 8)) {
      const increment = deviation * getNormal(path);
      node[path] = leftWeight * left[path] + rightWeight * right[path] + increment;
    }
  };

  for (const path of lanes(0, TILE_SIZE)) pathWeights[path] = 1;
  const [sobolCount, normalCount] = [plan[PLAN.sobolCount], plan[PLAN.normalCount]];
  let entry = 0;
  for (; entry < sobolCount; entry++) {
    const dimension = getIndex(entry, BRIDGE_INDEX.dimension);
    const points = batch.sobol.subarray(dimension * SOBOL_STRIDE);
    let tileBits = 0;
    for (
      let remainingBits = firstPath >>> Math.log2(TILE_SIZE), k = TILE_SIZE;
      remainingBits > 0;
      remainingBits >>>= 1, k++
    ) {
      tileBits ^= points[k] & -(remainingBits & 1);
    }
    const key = hashCounter(scramble, dimension);
    const [shift, scale] = [getWeight(entry, BRIDGE_WEIGHT.shift), getWeight(entry, BRIDGE_WEIGHT.scale)];
    setNode(entry, (path) => {
      const bits = reverseBits(scrambleReversed(points[path] ^ tileBits, key));
      const normal = normalQuantile(((bits >>> 8) | 1) * 2 ** -24);
      if (scale === 1) return normal;
      const tilted = shift + scale * normal;
      pathWeights[path] *= Math.exp(0.5 * (normal * normal - tilted * tilted));
      return tilted;
    });
  }
  const tileKey = hashCounter(~scramble, firstPath);
  for (; entry < normalCount; entry++) {
    const key = hashCounter(tileKey, getIndex(entry, BRIDGE_INDEX.dimension));
    const row = (key >>> 16) & (NORMAL_ROW_COUNT - 1);
    const normals = batch.normals.subarray(row * 2 * TILE_SIZE + (key & (TILE_SIZE - 1)));
    setNode(entry, (path) => normals[path]);
  }
}

/** MurmurHash3's finalizer, on a seed and a counter. */
function hashCounter(seed: Int, counter: Int): Int {
  let key = seed ^ Math.imul(counter, 0x9e3779b9);
  key = Math.imul(key ^ (key >>> 16), 0x85ebca6b);
  key = Math.imul(key ^ (key >>> 13), 0xc2b2ae35);
  return key ^ (key >>> 16);
}
