// A slice's spline and time steps, and the coefficients expected before its quotes are fitted.
import { type Interval, LOCAL_VOL_RANGES, type LocalVolStepper, type SliceLayout } from '@surr/pricing';
import type { SliceTargets } from './targets.ts';

export interface SliceDesign {
  readonly layout: SliceLayout;
  readonly coefficientCount: number;
  /** Of the knots, in asinh(deviation). */
  readonly spacing: number;
  /** The log of the implied vol at the money. */
  readonly logAtmVol: number;
  /** Bounds every coefficient. */
  readonly range: Interval;
}

/** In asinh(deviation): the knot spacing if that needs no more than `MAX_COEFFICIENT_COUNT`, and the margin beyond the quotes. */
const KNOT_SPACING = 0.25;
const MAX_COEFFICIENT_COUNT = 24;
/** A slice's time steps are at most this fraction of its expiry, and of its total variance. */
const RELATIVE_TIME_STEP = 1 / 12;
/** The spline stays within these multiples of the expiry's implied vol at the money. */
const RELATIVE_VOL_RANGE = [0.02, 300];
/** The forward variance between two close expiries is noisy, so its estimate stays within these multiples of the mean. */
const RELATIVE_VARIANCE_RANGE: Interval = [1 / 8, 16];

export function clampToRange(value: number, range: Interval): number {
  return Math.min(Math.max(value, range[0]), range[1]);
}

/** The total vol at the money, within the range of a slice's `scale`. */
export function estimateScale({ expiry, estimateVol }: SliceTargets): number {
  return clampToRange(estimateVol(0) * Math.sqrt(expiry), LOCAL_VOL_RANGES.scale);
}

/** The log of the forward vol at the money, from the slices' scales. */
export function estimateLogForwardVol({ expiry, scale }: SliceLayout, previous?: SliceLayout): number {
  const meanVariance = scale ** 2 / expiry;
  const variance = (scale ** 2 - (previous?.scale ?? 0) ** 2) / (expiry - (previous?.expiry ?? 0));
  return Math.log(meanVariance * clampToRange(variance / meanVariance, RELATIVE_VARIANCE_RANGE)) / 2;
}

export function designSlice(targets: SliceTargets, previous?: SliceLayout): SliceDesign {
  const { expiry, quoteCount, logMoneyness, estimateVol } = targets;
  const scale = estimateScale(targets);
  const elapsedFraction = previous ? Math.min(previous.expiry / expiry, (previous.scale / scale) ** 2) : 0;
  const from = Math.min(Math.asinh(logMoneyness[0] / scale) - KNOT_SPACING, -1);
  const to = Math.max(Math.asinh(logMoneyness[quoteCount - 1] / scale) + KNOT_SPACING, 1);
  const coefficientCount = Math.min(4 * Math.ceil(((to - from) / KNOT_SPACING + 3) / 4), MAX_COEFFICIENT_COUNT);
  const logAtmVol = Math.log(estimateVol(0));
  const [min, max] = RELATIVE_VOL_RANGE.map((ratio) =>
    clampToRange(logAtmVol + Math.log(ratio), LOCAL_VOL_RANGES.logVols),
  );
  return {
    layout: { expiry, stepCount: Math.ceil((1 - elapsedFraction) / RELATIVE_TIME_STEP), scale, from, to },
    coefficientCount,
    spacing: (to - from) / (coefficientCount - 3),
    logAtmVol,
    range: [min, max],
  };
}

/** The latest slices' shape in deviations, at this slice's forward vol. `positions` are the coefficients' ln(K / F). */
export function estimatePrior(
  stepper: LocalVolStepper,
  { estimateVol }: SliceTargets,
  { layout, logAtmVol, range }: SliceDesign,
  positions: Float64Array,
  previous?: SliceLayout,
): Float64Array {
  // At short expiries the log of local vol has about twice the skew of the log of implied vol.
  if (!previous)
    return positions.map((position) => clampToRange(2 * Math.log(estimateVol(position)) - logAtmVol, range));
  const level = estimateLogForwardVol(layout, previous) - stepper.getRecentLogVol(0);
  const ratio = previous.scale / layout.scale;
  return positions.map((position) => clampToRange(level + stepper.getRecentLogVol(ratio * position), range));
}
