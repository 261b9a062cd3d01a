import {
  acceptAny,
  checkChoice,
  checkNumber,
  checkValue,
  createInputError,
  finite,
  formatValue,
  positive,
  requireRecord,
} from '@surr/kernel';

/** The bounds of a parameter. A `log` range is sampled uniformly in the logarithm. */
export type Range = readonly [low: number, high: number, scale?: 'linear' | 'log'];

/** Named ranges, such as `{ spot: [50, 150], expiry: [0.01, 2, 'log'] }`. */
export type Domain<Name extends string = string> = Readonly<Record<Name, Range>>;

/** A validated domain. A point is a row of numbers in the order of `names`, and arrays of points are row-major. */
export interface Box<Name extends string = string> {
  /** The names of the coordinates. */
  readonly names: readonly Name[];
  /** The range of each of `names`. */
  readonly ranges: readonly Range[];
  /** The ranges by name. */
  readonly domain: Domain<Name>;
  /** Maps points of the unit cube into the box. */
  fromUnit(points: ArrayLike<number>): Float64Array;
  toUnit(points: ArrayLike<number>): Float64Array;
  /** Whether a row lies in the box, boundary included. False if it has a NaN. */
  contains(points: ArrayLike<number>, row?: number): boolean;
  /** Converts a row to an object keyed by `names`. */
  named(points: ArrayLike<number>, row?: number): Record<Name, number>;
}

function checkRange(name: string, range: Range): Range {
  if (!Array.isArray(range) || range.length < 2 || range.length > 3) {
    throw createInputError(TypeError, name, `must be [low, high] or [low, high, 'log'], got ${formatValue(range)}`);
  }
  const scale = checkChoice(`${name}'s scale`, range[2] ?? 'linear', ['linear', 'log']);
  const low = checkNumber(`${name}'s lower bound`, range[0], scale === 'log' ? positive : finite);
  const high = checkNumber(`${name}'s upper bound`, range[1], {
    text: `finite and above ${low}`,
    accepts: (value) => value > low && value < Infinity,
  });
  return scale === 'log' ? [low, high, scale] : [low, high];
}

function fromUnit([low, high, scale]: Range, unit: number): number {
  const value = scale === 'log' ? low * (high / low) ** unit : low + (high - low) * unit;
  // Clamp, so that rounding cannot map a point of the unit cube outside the box.
  return unit <= 1 ? Math.min(value, high) : value;
}

function toUnit([low, high, scale]: Range, value: number): number {
  return scale === 'log' ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

/** Validates `domain`, and returns the mappings between it and the unit cube. */
export function createBox<Name extends string>(domain: Domain<Name>): Box<Name> {
  checkValue('domain', domain, requireRecord(acceptAny()));
  const names = Object.keys(domain) as Name[];
  if (names.length === 0) throw createInputError(RangeError, 'domain', 'must have at least one range, got none');
  const ranges = names.map((name) => checkRange(`domain.${name}`, domain[name]));
  const dimensionCount = names.length;
  const createPointMapper = (mapCoordinate: typeof toUnit) => (points: ArrayLike<number>) =>
    new Float64Array(points).map((value, i) => mapCoordinate(ranges[i % dimensionCount], value));
  return {
    names,
    ranges,
    domain: Object.fromEntries(names.map((name, i) => [name, ranges[i]])) as Domain<Name>,
    fromUnit: createPointMapper(fromUnit),
    toUnit: createPointMapper(toUnit),
    contains(points, row = 0) {
      for (let i = 0; i < dimensionCount; i++) {
        const value = points[row * dimensionCount + i];
        if (!(value >= ranges[i][0] && value <= ranges[i][1])) return false;
      }
      return true;
    },
    named(points, row = 0) {
      const point = {} as Record<Name, number>;
      for (let i = 0; i < dimensionCount; i++) point[names[i]] = points[row * dimensionCount + i];
      return point;
    },
  };
}
