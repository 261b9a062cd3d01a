import {
  broadcastColumn,
  checkFields,
  checkNumber,
  createInputError,
  type FieldSchemas,
  nonNegative,
  positive,
  requireNumbers,
} from '@surr/kernel';
import { black76Price } from '@surr/pricing';

/** Implied vols on a grid, a row for each expiry. Both axes are strictly increasing. NaN marks a point with no vol. */
export interface VolGrid {
  /** The times to expiry, in years. */
  readonly expiry: ArrayLike<number>;
  /** The strikes over the forward. */
  readonly moneyness: ArrayLike<number>;
  /** The implied vols as decimals, with the strikes of each expiry in turn. */
  readonly vols: ArrayLike<number>;
}

export interface Violation {
  /**
   * Call prices that increase with the strike (or puts that decrease), non-convex prices, or decreasing total variance.
   */
  readonly kind: 'spread' | 'butterfly' | 'calendar';
  /** The expiry at which the violation occurs, in years. */
  readonly expiry: number;
  /** The strike over the forward at which the violation occurs. */
  readonly moneyness: number;
}

/** The rounding error of a price, on a forward of 1. */
const ROUNDING_TOLERANCE = 1e-14;
const volOrNaN = {
  text: 'a vol or NaN',
  accepts: (vol: number): boolean => Number.isNaN(vol) || nonNegative.accepts(vol),
};

function describeGrid(): FieldSchemas<VolGrid> {
  return { expiry: requireNumbers(positive), moneyness: requireNumbers(positive), vols: requireNumbers(volOrNaN) };
}

/** The static arbitrages that remain when each vol may be shifted by up to `tolerance` in either direction. */
export function findArbitrage(grid: VolGrid, tolerance = 0): Violation[] {
  checkNumber('tolerance', tolerance, nonNegative);
  checkFields('grid', grid, describeGrid);
  const [expiries, strikes] = (['expiry', 'moneyness'] as const).map((name) => checkIncreasing(name, grid[name]));
  const vols = broadcastColumn(grid.vols, 1);
  if (vols.length !== expiries.length * strikes.length) {
    throw createInputError(
      RangeError,
      'vols',
      `must have ${expiries.length} x ${strikes.length} elements, got ${vols.length}`,
    );
  }
  const violations: Violation[] = [];
  const minVariances = strikes.map(() => 0);
  for (const [row, expiry] of expiries.entries()) {
    const points = [...strikes.entries()].flatMap(([column, strike]) => {
      const vol = vols[row * strikes.length + column];
      if (Number.isNaN(vol)) return [];
      const [lowVol, highVol] = [Math.max(vol - tolerance, 0), vol + tolerance];
      if (highVol ** 2 * expiry < minVariances[column] - ROUNDING_TOLERANCE)
        violations.push({ kind: 'calendar', expiry, moneyness: strike });
      minVariances[column] = Math.max(minVariances[column], lowVol ** 2 * expiry);
      const [low, high] = [lowVol, highVol].map((vol) =>
        black76Price({ type: 'call', forward: 1, strike, expiry, vol }),
      );
      return [{ strike, low, high }];
    });
    for (const [i, point] of points.entries()) {
      const kind = findStrikeViolation(points, i);
      if (kind) violations.push({ kind, expiry, moneyness: point.strike });
    }
  }
  return violations;
}

/** Checks index offsets 1, 2, 4..., since the tolerance can mask a violation between adjacent strikes. */
function findStrikeViolation(
  points: readonly { strike: number; low: number; high: number }[],
  i: number,
): Violation['kind'] | undefined {
  const middle = points[i];
  for (let offset = 1; offset <= i; offset *= 2) {
    const [left, right] = [points[i - offset], points[i + offset]];
    const width = middle.strike - left.strike;
    if (middle.low > left.high + ROUNDING_TOLERANCE || left.low - middle.high > width + ROUNDING_TOLERANCE)
      return 'spread';
    const chord = right && left.high + ((right.high - left.high) * width) / (right.strike - left.strike);
    if (middle.low > chord + ROUNDING_TOLERANCE) return 'butterfly';
  }
  return undefined;
}

function checkIncreasing(name: string, values: ArrayLike<number>): Float64Array {
  const axis = broadcastColumn(values, 1);
  const violationIndex = axis.findIndex((value, i) => value <= axis[i - 1]);
  if (violationIndex >= 0)
    throw createInputError(
      RangeError,
      name,
      `must be above ${axis[violationIndex - 1]}, got ${axis[violationIndex]}`,
      violationIndex,
    );
  return axis;
}
