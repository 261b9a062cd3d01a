// The Brownian bridge of a whole path, in stages: first the ends of all the intervals, then the nodes within each. Nodes
// are chosen by index, so that a bump of the times leaves every dimension in its role.
import type { Scheme } from '../../../core/integrator.ts';
import { type Bridge, bisectNodes, interpolateSplit, type Split } from './bridge.ts';
import { SOBOL_DIMENSION_COUNT } from './motions.ts';

export type StageBridge = Omit<Bridge, 'rowCount'>;

/** The spot's own Brownian motion takes this many Sobol dimensions for each one that another source takes. */
const SPOT_PRIORITY = 6;
/**
 * Importance sampling of the spot's motion at the horizon, at half of it and at a quarter: each normal's shift towards
 * the payoff's tail, and the increase in its scale. It halves the variance of an autocallable.
 */
const SPOT_TILTS = [
  [0.8, 0.1],
  [0.55, 0.05],
  [0.45, 0.02],
];

/** The motions, a source for each jump normal, and the spot's own noise. */
export function countSources({ motionCount, jumpNormalCount = 0 }: Scheme): number {
  return motionCount + jumpNormalCount + 1;
}

/**
 * The vector v of the reflection I - v vᵀ that turns the first source into the spot's Brownian motion. Payoffs then have
 * their kinks and steps nearly across single dimensions, which Sobol points integrate best.
 */
export function getSpotReflection({ spotCorrelations, jumpNormalCount = 0 }: Scheme): number[] {
  const ownLoading = Math.sqrt(Math.max(1 - Math.hypot(...spotCorrelations) ** 2, 0));
  const loadings = [...spotCorrelations, ...new Array<number>(jumpNormalCount).fill(0), ownLoading];
  const vector = loadings.map((loading, source) => Number(source === 0) - loading);
  const norm = Math.hypot(...vector);
  return vector.map((element) => norm && (Math.SQRT2 * element) / norm);
}

class BridgeBuilder implements StageBridge {
  readonly indices: number[] = [];
  readonly weights: number[] = [];
  sobolCount = 0;

  /** Dimensions must increase. `start` is the row of the source's first node. A `right` of 0 means that none is known. */
  addEntry(dimension: number, start: number, times: ArrayLike<number>, split: Split, tilt = [0, 1]): void {
    const { left, node, right } = split;
    const { rightWeight, deviation } =
      right === 0
        ? { rightWeight: 0, deviation: Math.sqrt(times[node] - times[left]) }
        : interpolateSplit(times, split);
    this.indices.push(dimension, start + node, start + left, start + right);
    this.weights.push(1 - rightWeight, rightWeight, deviation, ...tilt);
    if (dimension < SOBOL_DIMENSION_COUNT) this.sobolCount++;
  }
}

/** The bridge of the ends, whose sources are then reflected, and that of each interval. `tailSign` is from -1 to 1. */
export function createStageBridges(schemes: readonly Scheme[], tailSign: number): StageBridge[] {
  const { motionCount } = schemes[0];
  const [intervalCount, sourceCount] = [schemes.length, countSources(schemes[0])];
  const ends = [0, ...schemes.map(({ times }) => times[times.length - 1])];
  const endSplits = [
    { left: 0, node: intervalCount, right: 0 },
    ...bisectNodes(intervalCount, (left, right) => (left + right) >> 1),
  ];
  // A jump depends on one interval's increment, so it gains most from a Sobol dimension of its own. The table's normals
  // are too discrete for the probability of a jump, unless the bridge sums them.
  const hasJumpDimensions = intervalCount * sourceCount <= SOBOL_DIMENSION_COUNT;
  const endBridge = new BridgeBuilder();
  const entries = endSplits
    .flatMap((split, rank) => Array.from({ length: sourceCount }, (_, source) => ({ split, rank, source })))
    .sort((a, b) => getPriority(a) - getPriority(b));
  for (const [dimension, { split, rank, source }] of entries.entries()) {
    const isJump = hasJumpDimensions && source >= motionCount && source < sourceCount - 1;
    const rows = isJump ? { left: rank, node: rank + 1, right: 0 } : split;
    const [shift, widening] = (source === 0 && SPOT_TILTS[rank]) || [0, 0];
    const tilt = [tailSign * shift, 1 + Math.abs(tailSign) * widening];
    endBridge.addEntry(dimension, source * (intervalCount + 1), ends, rows, tilt);
  }
  const intervalBridges = schemes.map(({ times }, interval) => {
    const bridge = new BridgeBuilder();
    for (const [i, split] of bisectNodes(times.length - 1, selectCoarseNode).entries()) {
      for (let motion = 0; motion < motionCount; motion++) {
        const dimension = intervalCount * sourceCount + (i * intervalCount + interval) * motionCount + motion;
        bridge.addEntry(dimension, motion * times.length, times, split);
      }
    }
    return bridge;
  });
  return [endBridge, ...intervalBridges];
}

/** Lower values get lower dimensions. */
function getPriority({ rank, source }: { rank: number; source: number }): number {
  return (rank + 1) * (source === 0 ? 1 : SPOT_PRIORITY);
}

/** Nodes of the coarser levels come first. */
function selectCoarseNode(left: number, right: number): number {
  return right - left > 4 ? 4 * ((left + right) >> 3) : (left + right) >> 1;
}
