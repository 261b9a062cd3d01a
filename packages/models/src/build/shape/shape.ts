import {
  checkKeys,
  createInputError,
  type FieldSchemas,
  optional,
  requireArray,
  requireChoice,
  requireMatch,
  requireRecord,
  selectSchema,
} from '@surr/kernel';
import type { Bounds } from '../predictor.ts';

/** The order of the derivative that each property restricts, and the sign that it must have. */
export const SHAPE_PROPERTIES = {
  increasing: { order: 1, sign: 1 },
  decreasing: { order: 1, sign: -1 },
  convex: { order: 2, sign: 1 },
  concave: { order: 2, sign: -1 },
} as const;

export type ShapeProperty = keyof typeof SHAPE_PROPERTIES;

/** What is known about every output of the function. */
export interface ShapeOptions<Name extends string = string> {
  /**
   * The lowest and the highest value, such as `[0, Infinity]` for a price. They are guaranteed. Unbounded by default.
   */
  readonly bounds?: Bounds;
  /**
   * Properties in single inputs, such as `{ strike: ['increasing', 'convex'], vol: 'increasing' }`. Those of one input
   * are guaranteed: the first that is convex or concave, or else the first. `error.shape` measures them all. None by
   * default.
   */
  readonly shape?: { readonly [Input in Name]?: ShapeProperty | readonly ShapeProperty[] };
}

/** The required signs of the first and the second derivative in one input, or 0 for any. */
export interface InputShape {
  readonly input: number;
  readonly slopeSign: number;
  readonly curvatureSign: number;
}

export function describeShapeOptions(): FieldSchemas<ShapeOptions> {
  const property = requireChoice(Object.keys(SHAPE_PROPERTIES));
  const isInterval = (value: unknown): boolean =>
    Array.isArray(value) && value.length === 2 && value.every((end) => typeof end === 'number') && value[0] < value[1];
  return {
    bounds: optional(requireMatch('[low, high] with low below high, such as [0, Infinity]', isInterval)),
    shape: optional(
      requireRecord(optional(selectSchema((value) => (Array.isArray(value) ? requireArray(property) : property)))),
    ),
  };
}

export function listProperties({ shape = {} }: ShapeOptions): { name: string; property: ShapeProperty }[] {
  return Object.entries(shape).flatMap(([name, properties = []]) =>
    Array.from(new Set([properties].flat()), (property) => ({ name, property })),
  );
}

/** The inputs that have properties, in the order of `shape`. Throws for an unknown input, or opposite properties. */
export function resolveShapes(names: readonly string[], options: ShapeOptions): InputShape[] {
  checkKeys('shape', options.shape ?? {}, names);
  return Array.from(
    Map.groupBy(listProperties(options), ({ name }) => name),
    ([name, entries]) => {
      const [slopeSign, curvatureSign] = [1, 2].map((order) => {
        const properties = entries
          .map(({ property }) => property)
          .filter((key) => SHAPE_PROPERTIES[key].order === order);
        if (properties.length < 2) return properties.length === 0 ? 0 : SHAPE_PROPERTIES[properties[0]].sign;
        throw createInputError(RangeError, `shape.${name}`, `cannot be both ${properties.join(' and ')}`);
      });
      return { input: names.indexOf(name), slopeSign, curvatureSign };
    },
  );
}

export function selectGuaranteedShape(shapes: readonly InputShape[]): InputShape | undefined {
  return shapes.find(({ curvatureSign }) => curvatureSign !== 0) ?? shapes[0];
}
