// Brownian bridges, which assign the lowest Sobol dimensions to the coarsest increments: first to the ends of the
// intervals, then to the nodes within each. An interval redraws the few normals that its own increment depends on, so
// no path is stored.
import type { Scheme } from '../../../core/integrator.ts';
import { SOBOL_DIMENSION_COUNT } from './motions.ts';

/**
 * Importance sampling of a motion's coarsest increments: a normal z becomes shift + scale z, and its path is
 * weighted to match. Far options pay on paths that drive vol up, so this divides the noise of a smile by 2 to 10. The
 * values came from a search over the Bergomi surrogate's domain, where they vary little.
 */
const TILTS = [
  [0.65, 1.35],
  [0.1, 1.15],
  [0, 1.08],
  [0, 1.08],
  [0, 1.03],
  [0, 1.03],
  [0, 1.03],
  [0, 1.03],
];

/** The instructions of `drawMotions` for one interval, laid out as `BRIDGE_INDEX` and `BRIDGE_WEIGHT` say. */
export interface Bridge {
  readonly indices: number[];
  readonly weights: number[];
  /** The entries that take Sobol points, which come first. */
  readonly sobolCount: number;
  readonly rowCount: number;
}

export interface BridgeOptions {
  readonly usesImportanceSampling: boolean;
  /** Further rows after the motions, each a standard normal that is independent of all else. */
  readonly extraNormalCount: number;
}

/** A node whose value is drawn given those of its neighbours. */
export interface Split {
  readonly left: number;
  readonly node: number;
  readonly right: number;
}

/** One bridge for each of the consecutive intervals of `schemes`. */
export function createBridges(schemes: readonly Scheme[], options: BridgeOptions): Bridge[] {
  const ends = [0, ...schemes.map(({ times }) => times[times.length - 1])];
  // By index, so that a bump of the times leaves every dimension in its role.
  const splits = bisectNodes(schemes.length, (left, right) => (left + right) >> 1);
  return schemes.map((scheme, interval) => createBridge(scheme, interval, ends, splits, options));
}

function createBridge(
  { times, motionCount, jumpNormalCount = 0, tilts = [{ shift: 1, scale: 1 }] }: Scheme,
  interval: number,
  ends: readonly number[],
  endSplits: readonly Split[],
  { usesImportanceSampling, extraNormalCount }: BridgeOptions,
): Bridge {
  const [stepCount, intervalCount] = [times.length - 1, ends.length - 1];
  const duration = ends[interval + 1] - ends[interval];
  // Row 0 exists even without a motion.
  const motionRowCount = Math.max(motionCount * (stepCount + 1), 1);
  const sourceCount = motionCount + jumpNormalCount + extraNormalCount;
  const indices: number[] = [];
  const weights: number[] = [];
  let sobolCount = 0;
  const addEntry = (dimension: number, rows: Split, rightWeight: number, deviation: number, tilt = [0, 1]): void => {
    indices.push(dimension, rows.node, rows.left, rows.right);
    weights.push(1 - rightWeight, rightWeight, deviation, tilt[0], tilt[1]);
    if (dimension < SOBOL_DIMENSION_COUNT) sobolCount++;
  };
  const getTilt = (rank: number, source: number): number[] | undefined => {
    if (!(usesImportanceSampling && TILTS[rank] && tilts[source])) return undefined;
    return [tilts[source].shift * TILTS[rank][0], 1 + tilts[source].scale * (TILTS[rank][1] - 1)];
  };

  const addToIncrement = (rank: number, deviation: number): void => {
    for (let source = 0; source < sourceCount; source++) {
      const isMotion = source < motionCount;
      const node = isMotion ? source * (stepCount + 1) + stepCount : motionRowCount + source - motionCount;
      // Row 0 is a motion's start, which is always 0.
      const rows = { node, left: rank === 0 ? 0 : node, right: 0 };
      const scale = isMotion ? 1 : 1 / Math.sqrt(duration);
      addEntry(rank * sourceCount + source, rows, 0, scale * deviation, getTilt(rank, source));
    }
  };
  addToIncrement(0, duration / Math.sqrt(ends[intervalCount]));
  for (const [i, split] of endSplits.entries()) {
    if (interval < split.left || interval >= split.right) continue;
    const zeroTime = ends[interval < split.node ? split.left : split.right];
    addToIncrement(1 + i, (interpolateSplit(ends, split).deviation * duration) / (ends[split.node] - zeroTime));
  }

  for (const [i, split] of bisectNodes(stepCount, (left, right) => findMiddleNode(times, left, right)).entries()) {
    const { rightWeight, deviation } = interpolateSplit(times, split);
    for (let motion = 0; motion < motionCount; motion++) {
      const start = motion * (stepCount + 1);
      const rows = { node: start + split.node, left: start + split.left, right: start + split.right };
      const dimension = intervalCount * sourceCount + (i * intervalCount + interval) * motionCount + motion;
      addEntry(dimension, rows, rightWeight, deviation, getTilt(intervalCount * (1 + i) + interval, motion));
    }
  }
  return { indices, weights, sobolCount, rowCount: motionRowCount + sourceCount - motionCount };
}

/** The nodes between 0 and `lastNode`, breadth first. */
export function bisectNodes(lastNode: number, selectNode: (left: number, right: number) => number): Split[] {
  const splits: Split[] = [];
  const gaps = [[0, lastNode]];
  for (const [left, right] of gaps) {
    if (right - left < 2) continue;
    const node = selectNode(left, right);
    splits.push({ left, node, right });
    gaps.push([left, node], [node, right]);
  }
  return splits;
}

/** Nodes of the coarser levels come first, so that those levels use only the lowest dimensions. */
function findMiddleNode(times: Float64Array, left: number, right: number): number {
  const stride = right - left > 4 ? 4 : 1;
  // Slightly early, so that rounding never decides a tie.
  const middle = times[left] + 0.499999 * (times[right] - times[left]);
  let node = left + stride;
  while (node + stride < right && times[node + stride] - middle < middle - times[node]) node += stride;
  return node;
}

/** The right neighbour's weight in the node's mean, and the node's deviation from that mean. */
export function interpolateSplit(
  times: ArrayLike<number>,
  { left, node, right }: Split,
): { rightWeight: number; deviation: number } {
  const rightWeight = (times[node] - times[left]) / (times[right] - times[left]) || 0;
  return { rightWeight, deviation: Math.sqrt(rightWeight * (times[right] - times[node])) };
}
