// A fit in the coordinates of a model's `createSearchLayout`. Callers' settings and results stay in the model's own.
import type { Layout, ModelDefinition, SearchLayout, SearchPurpose } from '@surr/pricing';
import { type Constraints, createConstrainedSpace, getFieldName, getSetting, type Settings } from './constraints.ts';
import type { SearchSpace } from './search-space.ts';

export interface ReplacingLayout<Params> extends SearchLayout<Params> {
  /** The model's own layout, of which this one replaces some entries, at the same indices. */
  readonly ownLayout: Layout<Params>;
}

export function isReplacingLayout<Params>(layout: Layout<Params>): layout is ReplacingLayout<Params> {
  return 'ownLayout' in layout;
}

/** The model's search layout, unless it has none or the caller constrains a field that it replaces. */
export function selectLayout<Params>(
  model: ModelDefinition<Params> | undefined,
  ownLayout: Layout<Params>,
  purpose: SearchPurpose,
  { fixed, bounds }: Constraints<Params>,
): Layout<Params> | ReplacingLayout<Params> {
  const layout = model?.createSearchLayout?.(ownLayout, purpose);
  const fields = new Set(layout?.parameters.map(({ name }) => getFieldName(name)));
  const isUsable = layout && Object.keys({ ...fixed, ...bounds }).every((name) => fields.has(getFieldName(name)));
  return isUsable ? { ...layout, ownLayout } : ownLayout;
}

/** The space to search, and the positions to try before any random ones: the caller's `start`, and then the layout's. */
export function planSearch<Params>(
  layout: Layout<Params>,
  { start, ...constraints }: Constraints<Params>,
  startName = 'start',
): { space: SearchSpace; firstStarts: Float64Array[] } {
  if (!isReplacingLayout(layout)) {
    const { space, first } = createConstrainedSpace(layout, { ...constraints, start }, startName);
    return { space, firstStarts: [first] };
  }
  const { space, first } = createConstrainedSpace(layout, constraints);
  const center = space.toVector(first);
  const vectors = layout.starts.map(
    (settings): Float64Array => center.map((entry, i) => settings[layout.parameters[i].name] ?? entry),
  );
  if (start)
    vectors.unshift(layout.toVector(applyStart(layout.ownLayout, layout.toParams(vectors[0]), start, startName)));
  return { space, firstStarts: vectors.map((vector) => space.toPosition(vector)) };
}

/** Whether `settings`, which use the model's own names, give the entry at `index` of the vector. */
export function hasSetting<Params>(layout: Layout<Params>, settings: Settings<Params>, index: number): boolean {
  return getSetting(settings, (isReplacingLayout(layout) ? layout.ownLayout : layout).parameters[index]) !== undefined;
}

/** `base` with the settings of `start`, which need not lie within any bounds: the search clips them to its own. */
function applyStart<Params>(layout: Layout<Params>, base: Params, start: Settings<Params>, startName: string): Params {
  const unbounded = layout.parameters.map(({ name, start }) => ({
    name,
    start,
    bounds: [-Infinity, Infinity] as const,
  }));
  const { space, first } = createConstrainedSpace(
    { ...layout, parameters: unbounded },
    { start: { ...base, ...start } },
    startName,
  );
  return layout.toParams(space.toVector(first));
}
