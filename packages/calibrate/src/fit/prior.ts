import { acceptAny, createIntervalRule, nonNegative, requireFields, requireNumber, type Schema } from '@surr/kernel';
import type { Layout } from '@surr/pricing';
import type { Point } from '../methods/method.ts';
import type { Constraints, Settings } from './constraints.ts';
import { hasSetting, planSearch } from './search-layout.ts';

/** Parameters that a fit stays near, unless the quotes pay for a move. */
export interface Prior<Params> {
  /** The values to stay near, by field or by entry, within the bounds. Parameters that are omitted move freely. */
  readonly params: Settings<Params>;
  /**
   * The strength of the prior, in the unit of the residuals. A move across a parameter's starting region adds its
   * square to their mean square.
   */
  readonly penalty: number;
}

/** Each coordinate adds its weight times its squared distance from the center to the mean squared residual. */
export interface Penalty {
  readonly center: Float64Array;
  readonly weights: Float64Array;
}

export function requirePrior(): Schema {
  return requireFields({ params: acceptAny(), penalty: requireNumber(nonNegative) });
}

export function requireMovePenalty(): Schema {
  return requireNumber(createIntervalRule(0, 1));
}

export function createPenalty<Params>(
  layout: Layout<Params>,
  constraints: Constraints<Params>,
  prior: Prior<Params>,
): Penalty {
  const { space, firstStarts } = planSearch(layout, { ...constraints, start: prior.params }, 'prior.params');
  const weights = space.scale.map((scale, j) =>
    hasSetting(layout, prior.params, space.free[j].index) ? (prior.penalty / scale) ** 2 : 0,
  );
  return { center: firstStarts[0], weights };
}

export function computePenalty({ center, weights }: Penalty, position: Float64Array): number {
  return weights.reduce((sum, weight, j) => sum + weight * (position[j] - center[j]) ** 2, 0);
}

/** Adds `multiple` times the penalty to the point's slope and curvature. */
export function linearizePenalty({ center, weights }: Penalty, multiple: number, point: Point): void {
  for (const [j, weight] of weights.entries()) {
    point.slope[j] += multiple * weight * (point.position[j] - center[j]);
    point.curvature[j * weights.length + j] += multiple * weight;
  }
}
