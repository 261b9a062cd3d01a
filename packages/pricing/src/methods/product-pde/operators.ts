// The discrete generator of a diffusion. Differences are in S, not ln S, so that they are exact for a forward contract.
import { normalCdf } from '@surr/kernel';
import type { LognormalJumps, VolFactor } from '../../core/spot-diffusion.ts';
import { FACTOR_ROW, JUMP_BLOCK_SIZE, SPOT_ROW } from './rows.ts';

/** The weights of the first derivative, and of half the second, at an interior node. */
function getStencil(nodes: Float64Array, i: number): Record<'slope' | 'curvature', [lower: number, upper: number]> {
  const [below, above] = [nodes[i] - nodes[i - 1], nodes[i + 1] - nodes[i]];
  const [lower, upper] = [1 / (below * (below + above)), 1 / (above * (below + above))];
  return { slope: [-above * lower, below * upper], curvature: [lower, upper] };
}

/** The vols are left at 1. */
export function createSpotRows(levels: Float64Array): Float64Array {
  const count = levels.length;
  const rows = new Float64Array(SPOT_ROW.count * count).fill(1, SPOT_ROW.vol * count);
  for (let i = 1; i < count - 1; i++) {
    const { slope, curvature } = getStencil(levels, i);
    for (const side of [0, 1]) {
      rows[(SPOT_ROW.lowerCurvature + side) * count + i] = levels[i] ** 2 * curvature[side];
      rows[(SPOT_ROW.lowerSlope + side) * count + i] = levels[i] * slope[side];
    }
  }
  return rows;
}

/** At each end only the drift remains, by a difference towards the interior. The vols are left at 1. */
export function createFactorRows(nodes: Float64Array, factor?: VolFactor): Float64Array {
  const count = nodes.length;
  const rows = new Float64Array(FACTOR_ROW.count * count).fill(1, FACTOR_ROW.vol * count);
  if (!factor) return rows;
  for (let j = 1; j < count - 1; j++) {
    const { slope, curvature } = getStencil(nodes, j);
    const [drift, vol] = [factor.getDrift(nodes[j]), factor.getVol(nodes[j])];
    for (const side of [0, 1]) {
      rows[(FACTOR_ROW.lower + side) * count + j] = drift * slope[side] + vol * vol * curvature[side];
      rows[(FACTOR_ROW.lowerMixed + side) * count + j] = factor.correlation * vol * slope[side];
    }
  }
  const getInwardWeight = (end: number, inner: number): number =>
    Math.max(factor.getDrift(nodes[end]) / (nodes[inner] - nodes[end]), 0);
  rows[FACTOR_ROW.upper * count] = getInwardWeight(0, 1);
  rows[FACTOR_ROW.lower * count + count - 1] = getInwardWeight(count - 1, count - 2);
  return rows;
}

/** The mean relative move of the spot in a jump. */
export function getMeanJump({ mean, stdDev }: LognormalJumps): number {
  return Math.expm1(mean + 0.5 * stdDev * stdDev);
}

/**
 * The matrix of intensity x (E[V(S J)] - V(S)), for V linear in S between the nodes. Beyond the grid V continues
 * linearly, except past a barrier at the end `barrierNode`, where it is constant.
 */
export function createJumpMatrix(levels: Float64Array, jumps: LognormalJumps, barrierNode?: number): Float64Array {
  const count = levels.length;
  const stdDev = Math.max(jumps.stdDev, 1e-12);
  const matrix = new Float64Array((count + JUMP_BLOCK_SIZE) * count);
  const logLevels = levels.map(Math.log);
  const calls = new Float64Array(count);
  for (let i = 1; i < count - 1; i++) {
    // V is its first value and a call at each node, whose size is the change of V's slope there.
    const forward = levels[i] * (1 + getMeanJump(jumps));
    for (let k = 0; k < count; k++) {
      const d = (logLevels[i] + jumps.mean - logLevels[k]) / stdDev;
      calls[k] = forward * normalCdf(d + stdDev) - levels[k] * normalCdf(d);
    }
    if (barrierNode !== 0) calls[0] = forward - levels[0];
    if (barrierNode !== count - 1) calls[count - 1] = 0;
    let previousSpread = 1;
    for (let k = 0; k < count; k++) {
      const spread = k < count - 1 ? (calls[k] - calls[k + 1]) / (levels[k + 1] - levels[k]) : 0;
      matrix[i * count + k] = jumps.intensity * (previousSpread - spread - (k === i ? 1 : 0));
      previousSpread = spread;
    }
  }
  return matrix;
}
