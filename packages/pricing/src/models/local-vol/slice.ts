import {
  createIntegerRule,
  createIntervalRule,
  optional,
  requireArray,
  requireFields,
  requireMatch,
  requireNumber,
  requireNumberArray,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import type { Interval } from '../../core/parameters.ts';
import { type ClockSchedule, requireClockSchedule } from '../../market/trading-clock.ts';
import { MAX_PARAMETER_COUNT, MAX_STEP_COUNT } from '../../methods/finite-difference/dupire.ts';
import { computeAsinh, MAX_LOG_MONEYNESS } from '../../methods/finite-difference/strike-grid.ts';

/** The spline of log vol that drives Dupire's equation from the expiry before to `expiry`. */
export interface LocalVolSlice {
  /** The time to expiry, in years. */
  readonly expiry: number;
  /** The number of implicit time steps. */
  readonly stepCount: number;
  /** The scale of the spline's variable, asinh(ln(K / F) / `scale`). The spline is constant beyond `from` and `to`. */
  readonly scale: number;
  /** The lower end of the spline's variable. */
  readonly from: number;
  /** The upper end of the spline's variable. */
  readonly to: number;
  /** The coefficients of a uniform cubic B-spline. */
  readonly logVols: readonly number[];
}

/** Plain data that determines a surface. */
export interface LocalVolParams {
  /** The |ln(K / F)| within which the strike grid is uniform: about the first expiry's total vol. */
  readonly gridScale: number;
  /** The slices, by increasing expiry. */
  readonly slices: readonly LocalVolSlice[];
  /**
   * Distributes each slice's variance over its interval. It does not affect the prices at the slices' expiries.
   * Calendar time by default.
   */
  readonly clock?: ClockSchedule;
}

export type SliceLayout = Omit<LocalVolSlice, 'logVols'>;

export const CUBIC_ORDER = 4;
export const LOCAL_VOL = 'local-vol';
export const MAX_EXPIRY = 100;
export const MAX_SLICE_COUNT = 10_000;
/** The valid ranges of a slice's fields, and of a quote's ln(K / F). That of `scale` also applies to `gridScale`. */
export const LOCAL_VOL_RANGES: Readonly<Record<'expiry' | 'scale' | 'logVols' | 'logMoneyness', Interval>> = {
  expiry: [1e-9, MAX_EXPIRY],
  scale: [1e-4, 2],
  logVols: [-9, 5],
  logMoneyness: [-MAX_LOG_MONEYNESS, MAX_LOG_MONEYNESS],
};

export function requireLocalVolParams(): Schema {
  const scale = requireNumber(createIntervalRule(...LOCAL_VOL_RANGES.scale));
  const requireLength = (min: number, max: number, array: Schema): Schema => {
    const invalid = requireMatch(`an array of ${min} to ${max} elements`, () => false);
    return selectSchema((value) =>
      Array.isArray(value) && value.length >= min && value.length <= max ? array : invalid,
    );
  };
  const logVols = requireNumberArray(createIntervalRule(...LOCAL_VOL_RANGES.logVols));
  const slice = requireFields({
    expiry: requireNumber(createIntervalRule(...LOCAL_VOL_RANGES.expiry)),
    stepCount: requireNumber(createIntegerRule(1, MAX_STEP_COUNT)),
    scale,
    from: requireNumber(createIntervalRule(-20, -0.1)),
    to: requireNumber(createIntervalRule(0.1, 20)),
    logVols: requireLength(CUBIC_ORDER, MAX_PARAMETER_COUNT, logVols),
  });
  return requireFields({
    gridScale: scale,
    slices: requireLength(1, MAX_SLICE_COUNT, requireArray(slice)),
    clock: optional(requireClockSchedule()),
  });
}

/** The ln(K / F) at which each coefficient has its largest effect. */
export function getCoefficientPositions({ scale, from, to }: SliceLayout, coefficientCount: number): Float64Array {
  const spacing = (to - from) / (coefficientCount - CUBIC_ORDER + 1);
  return new Float64Array(coefficientCount).map((_, i) => scale * Math.sinh(from + (i - 1) * spacing));
}

/**
 * The coefficient that the slice would have at a ln(K / F): a cubic through the nearest four. Unlike the spline's own
 * values, which are smoothed, these reproduce the slice on any similar knots.
 */
export function interpolateCoefficients({ scale, from, to, logVols }: LocalVolSlice, logMoneyness: number): number {
  const last = logVols.length - 1;
  const spanCount = logVols.length - CUBIC_ORDER + 1;
  const position = Math.min(
    Math.max(1 + (spanCount * (computeAsinh(logMoneyness / scale) - from)) / (to - from), 0),
    last,
  );
  const index = Math.min(Math.max(Math.floor(position), 1), last - 2);
  const x = position - index;
  const inner = (1 - x) * logVols[index] + x * logVols[index + 1];
  const outer = ((2 - x) * logVols[index - 1] + (1 + x) * logVols[index + 2]) / 3;
  return inner + (x * (1 - x) * (inner - outer)) / 2;
}
