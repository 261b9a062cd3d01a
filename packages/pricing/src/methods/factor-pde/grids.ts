// The constants that size the grids were fitted to give the least error for the work, on 80 smiles with spreads up to
// 3.2, correlations down to -0.97 and reversion rates up to 200 per expiry. They affect only the time to a tolerance.
import { type FactorDiffusion, getExpiry } from '../../core/factor-diffusion.ts';
import { FIRST_DERIVATIVE_WEIGHTS, HALF_BANDWIDTH, NODE, SECOND_DERIVATIVE_WEIGHTS, STAGE_TIMES } from './scheme.ts';
import { getMinStepRate } from './slow-lines.ts';

export interface FactorGrid {
  readonly nodes: Float64Array;
  readonly originIndex: number;
}

/** An even grid with a node at 0. Its range grows with `resolution`, so that refinement also reveals truncation. */
export function createFactorGrid(factor: FactorDiffusion, resolution: number): FactorGrid {
  const { spread, diffusion, correlation, reversionRate } = factor;
  // As the correlation nears -1 or 1, high frequencies decay slowly, and oscillate in y.
  const correlationRatio = Math.abs(correlation) / Math.sqrt(1.01 - correlation ** 2);
  const oscillation = (Math.min(spread, 1) * correlationRatio) / (1 + reversionRate * getExpiry(factor)) ** 0.2;
  const spacing = 1 / (resolution * Math.hypot(1.8, 1.2 * spread, 4.5 * oscillation));
  const radius = 4.3 + Math.log(resolution);
  const originIndex = Math.ceil(radius / spacing);
  // High states are rare but carry much of the variance, so the upper end moves out with the spread.
  const nodeCount = originIndex + 1 + Math.ceil((radius + 0.5 * spread) / spacing);
  const nodes = new Float64Array(NODE.size * nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    const y = (node - originIndex) * spacing;
    const drift = factor.getDrift(y);
    const diagonal = NODE.size * node + HALF_BANDWIDTH;
    nodes[NODE.size * node + NODE.shape] = factor.getVolShape(y);
    // Differences with neighbours beyond the grid are omitted. Rows still sum to 0, so the boundaries reflect.
    const last = Math.min(HALF_BANDWIDTH, nodeCount - 1 - node);
    for (let offset = -Math.min(HALF_BANDWIDTH, node); offset <= last; offset++) {
      if (offset === 0) continue;
      const first = (Math.sign(offset) * FIRST_DERIVATIVE_WEIGHTS[Math.abs(offset) - 1]) / spacing;
      const second = SECOND_DERIVATIVE_WEIGHTS[Math.abs(offset) - 1] / (spacing * spacing);
      const generatorWeight = 0.5 * diffusion * diffusion * second + drift * first;
      nodes[diagonal + NODE.generator + offset] = generatorWeight;
      nodes[diagonal + NODE.generator] -= generatorWeight;
      nodes[diagonal + NODE.slope + offset] = diffusion * first;
      nodes[diagonal + NODE.slope] -= diffusion * first;
    }
  }
  return { nodes, originIndex };
}

/** The standard deviation of ln(variance) at expiry. With two factors it is approximate. */
export function getTotalSpread({ spread, diffusion, slowFactor }: FactorDiffusion): number {
  if (!slowFactor) return spread;
  const overlap = (2 * diffusion * slowFactor.diffusion) / (diffusion ** 2 + slowFactor.diffusion ** 2);
  const covariance = Math.max(slowFactor.factorCorrelation, 0) * overlap * spread * slowFactor.spread;
  return Math.sqrt(spread ** 2 + slowFactor.spread ** 2 + 2 * covariance);
}

/** The expected variance, integrated up to the expiry. */
export function getTotalVariance({ pieces }: FactorDiffusion): number {
  return pieces.reduce((sum, { from, to, variance }) => sum + (to - from) * variance, 0);
}

/**
 * The `STEP` records. Every piece ends on a step. Steps are shorter where the variance is high, and near time 0, where
 * the vol's scale falls while the factor's variance builds up.
 */
export function createSteps(factor: FactorDiffusion, resolution: number): Float64Array {
  const { pieces, reversionRate } = factor;
  const spread = getTotalSpread(factor);
  const expiry = getExpiry(factor);
  const meanVariance = getTotalVariance(factor) / expiry;
  const transientTime = 1 / (2 * reversionRate + 1 / expiry);
  const logWeight = resolution * (0.25 + 0.7 * spread);
  const minStepRate = getMinStepRate(factor, resolution);
  const steps: number[] = [];
  for (const { from, to, variance } of pieces.toReversed()) {
    const linearWeight = Math.max(
      (resolution * (1.5 + spread) * (1 + variance / meanVariance)) / (2 * expiry),
      minStepRate,
    );
    const countSteps = (time: number): number => linearWeight * time + logWeight * Math.log1p(time / transientTime);
    const [startCount, endCount] = [countSteps(from), countSteps(to)];
    const stepCount = Math.max(Math.ceil(endCount - startCount), 1);
    for (let index = stepCount - 1, end = to; index >= 0; index--) {
      const target = startCount + ((endCount - startCount) * index) / stepCount;
      let start = from;
      // Newton's method rises monotonically to the root of a concave function.
      for (let iteration = 0; index > 0 && iteration < 8; iteration++) {
        start += (target - countSteps(start)) / (linearWeight + logWeight / (start + transientTime));
      }
      steps.push(end - start, variance);
      for (const fraction of [0, ...STAGE_TIMES])
        steps.push(factor.getVolScale(end - fraction * (end - start), variance));
      end = start;
    }
  }
  return Float64Array.from(steps);
}
