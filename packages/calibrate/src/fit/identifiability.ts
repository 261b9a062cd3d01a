import { computeEigensystem } from '@surr/kernel';
import type { Point } from '../methods/method.ts';
import type { Objective } from './objective.ts';

/** A combination of parameters that can move far without spoiling the fit. */
export interface WeakDirection {
  /** A unit vector, with each parameter measured in widths of its starting region. Small entries are left out. */
  readonly loadings: Readonly<Record<string, number>>;
  /** In those widths. */
  readonly stdError: number;
}

/** What the quotes determine, to first order, if their errors are independent. */
export interface Identifiability {
  /** The free parameters, in the order of `correlations`. */
  readonly names: readonly string[];
  /** The error assumed in a quote of weight 1: the residuals' spread, the engine's error or 1e-4 of the targets. */
  readonly quoteError: number;
  /** Infinite where the quotes set no limit. NaN for a parameter that they hold on a bound only at second order. */
  readonly stdErrors: Readonly<Record<string, number>>;
  /** The correlation matrix of the parameters' errors. */
  readonly correlations: readonly (readonly number[])[];
  /** The parameters that ended on a bound. */
  readonly onBound: readonly string[];
  /** Parameters whose standard error is over half the width of their starting region. */
  readonly notIdentified: readonly string[];
  /** The weakest first. */
  readonly weakDirections: readonly WeakDirection[];
}

/** No quote is taken to be better than this, relative to its size, or an exact fit would determine everything. */
const QUOTE_PRECISION = 1e-4;
/** Standard errors in widths of the starting region: too large to call determined, and too large to mean anything. */
const WEAK = 0.5;
const UNLIMITED = 10;
/** An eigenvalue under this share of the largest is rounding error. */
const SINGULAR = 1e-14;
const SMALLEST_LOADING = 0.1;
const BESIDE = 1e-4;

export function estimateQuoteError(objective: Objective, { cost, position }: Point): number {
  const spread = Math.sqrt(
    Math.max(cost - objective.computePenalty(position), 0) / Math.max(objective.count - position.length, 1),
  );
  return Math.max(spread, QUOTE_PRECISION * objective.targetSize, objective.engineError);
}

/** A direction with less curvature than this, per squared width of the starting region, is weak. */
export function getMinCurvature(objective: Objective, point: Point): number {
  return Math.max((estimateQuoteError(objective, point) / WEAK) ** 2, objective.curvatureNoise);
}

/** The coordinates in `held` are known to be determined, although they have no slope. */
export function computeIdentifiability(objective: Objective, point: Point, held: readonly number[]): Identifiability {
  const { space } = objective;
  const { position } = point;
  const size = position.length;
  const names = space.free.map(({ name }) => name);
  const quoteError = estimateQuoteError(objective, point);
  const widths = position.map((_, j) => space.getMagnitude(position, j));
  const scaled = point.curvature.map((entry, at) => entry * widths[Math.floor(at / size)] * widths[at % size]);
  const stiff = 4 * getMinCurvature(objective, point);
  for (const j of held)
    for (let k = 0; k < size; k++) scaled[j * size + k] = scaled[k * size + j] = j === k ? stiff : 0;
  const { values, vectors } = computeEigensystem(scaled, size);
  const directionErrors = values.map((value) =>
    value > Math.max(SINGULAR * values[0], objective.curvatureNoise) ? quoteError / Math.sqrt(value) : Infinity,
  );

  const vector = space.toVector(position);
  const tangents = new Float64Array(size * vector.length);
  space.computeTangents(position, vector, tangents);
  const stdErrors: Record<string, number> = {};
  const notIdentified: string[] = [];
  // Row a holds the move in parameter a for one standard error along each direction, divided by its length.
  const moves = space.free.map(({ name, index }, a) => {
    const row = new Float64Array(size);
    let [variance, scaledVariance, unlimitedVariance] = [0, 0, 0];
    for (let k = 0; k < size; k++) {
      // Uncapped, one flat direction would swamp every parameter on which it loads ever so slightly.
      const error = Math.min(directionErrors[k], UNLIMITED);
      for (let j = 0; j <= a; j++)
        row[k] += tangents[j * vector.length + index] * widths[j] * vectors[k * size + j] * error;
      variance += row[k] ** 2;
      const share = (vectors[k * size + a] * error) ** 2;
      scaledVariance += share;
      if (error === UNLIMITED) unlimitedVariance += share;
    }
    if (scaledVariance > WEAK ** 2) notIdentified.push(name);
    const stdError = Math.sqrt(variance);
    stdErrors[name] = unlimitedVariance > WEAK ** 2 ? Infinity : stdError;
    if (held.includes(a)) stdErrors[name] = Number.NaN;
    for (let k = 0; k < size; k++) row[k] /= stdError || 1;
    return row;
  });

  const weakDirections: WeakDirection[] = [];
  for (let k = size - 1; k >= 0 && directionErrors[k] > WEAK; k--) {
    const entries = names.map((name, j) => [name, vectors[k * size + j]] as const);
    const loadings = Object.fromEntries(entries.filter(([, loading]) => Math.abs(loading) >= SMALLEST_LOADING));
    weakDirections.push({ loadings, stdError: directionErrors[k] });
  }
  return {
    names,
    quoteError,
    stdErrors,
    correlations: moves.map((a) => moves.map((b) => (a === b ? 1 : computeDotProduct(a, b)))),
    onBound: names.filter((_, j) => space.isOnBound(position, j)),
    notIdentified,
    weakDirections,
  };
}

/** Whether the better end `a` lies beside `b` or in its joint confidence region, so the quotes cannot tell them apart. */
export function isSameMinimum(objective: Objective, a: Point, b: Point): boolean {
  const size = a.position.length;
  const { space } = objective;
  if (a.position.every((x, j) => Math.abs(x - b.position[j]) < BESIDE * space.getMagnitude(a.position, j))) return true;
  let separation = 0;
  for (let i = 0; i < size; i++) {
    separation -= objective.curvatureNoise * ((a.position[i] - b.position[i]) / space.getMagnitude(a.position, i)) ** 2;
    for (let j = 0; j < size; j++) {
      const curvature = (a.curvature[i * size + j] + b.curvature[i * size + j]) / 2;
      separation += (a.position[i] - b.position[i]) * curvature * (a.position[j] - b.position[j]);
    }
  }
  return separation <= size * estimateQuoteError(objective, b) ** 2;
}

function computeDotProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
  return sum;
}
