import type { Layout } from '@surr/pricing';
import type { Identifiability } from './identifiability.ts';
import { isReplacingLayout } from './search-layout.ts';
import type { SearchSpace } from './search-space.ts';

const DIFFERENCE_STEP = 1e-6;

/** Adds the standard errors of the entries that a search layout replaces, to first order. */
export function addReplacedErrors<Params>(
  layout: Layout<Params>,
  space: SearchSpace,
  vector: Float64Array,
  identifiability: Identifiability,
): Identifiability {
  if (!isReplacingLayout(layout)) return identifiability;
  const { ownLayout } = layout;
  const { stdErrors, correlations } = identifiability;
  const getOwnVector = (point: Float64Array): Float64Array => ownLayout.toVector(layout.toParams(point));
  const base = getOwnVector(vector);
  // The move of each entry for one standard error of each free parameter.
  const moves = space.free.map(({ name, index }) =>
    getOwnVector(vector.with(index, vector[index] + DIFFERENCE_STEP)).map(
      (entry, i) => entry - base[i] && (stdErrors[name] * (entry - base[i])) / DIFFERENCE_STEP,
    ),
  );
  const replaced = ownLayout.parameters.flatMap(({ name }, i) => {
    if (layout.parameters.some((parameter) => parameter.name === name)) return [];
    let variance = 0;
    for (const [a, row] of correlations.entries())
      for (const [b, correlation] of row.entries()) variance += moves[a][i] * correlation * moves[b][i];
    return [[name, Number.isNaN(variance) ? Infinity : Math.sqrt(Math.max(variance, 0))]];
  });
  return { ...identifiability, stdErrors: { ...stdErrors, ...Object.fromEntries(replaced) } };
}
