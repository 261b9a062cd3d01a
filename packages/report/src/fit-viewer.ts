// The data of the fit viewer, which fits/ writes and page/ draws.
import type { FittedExpiry } from '@surr/calibrate';
import type { Axis } from './charts/axis.ts';
import type { Titled } from './text.ts';

export interface FitViewer extends Titled {
  readonly kind: 'fitViewer';
  /** The ticker of the underlying. */
  readonly underlying: string;
  /** In order of time. */
  readonly frames: readonly Frame[];
}

/** One snapshot. It has no smiles if its fit failed. */
export interface Frame {
  /** Differs from the frame's own index where snapshots were downsampled. */
  readonly snapshotIndex: number;
  /** The valuation time, as text. */
  readonly time: string;
  /** The spot of the snapshot. */
  readonly spot: number;
  /** The fit's result or its error, as text. */
  readonly summary: string;
  /** The smile of each displayed expiry. */
  readonly smiles: readonly Smile[];
}

/** Vols are integer multiples of `VOL_STEP`, and all but `vol` are offsets from `vol`, to keep the JSON small. */
export interface Smile extends Pick<FittedExpiry, 'date' | 'root' | 'years' | 'forward' | 'rmseBp' | 'quotes'> {
  /** The expiry, as the viewer names it. */
  readonly label: string;
  /** The strikes, in increasing order. */
  readonly strike: readonly number[];
  /** The market's mid vols. */
  readonly vol: readonly number[];
  /** The model's vols, less `vol`. */
  readonly model: readonly number[];
  /** The bid vols, less `vol`. Absent without bids and asks. */
  readonly bid?: readonly number[];
  /** The ask vols, less `vol`. Absent without bids and asks. */
  readonly ask?: readonly number[];
  /** A second model's vols, as decimals, which an application adds for parameters that its user sets. None by default. */
  readonly trial?: readonly number[];
  /** The curves that are derived from the fit. Present for a surface. */
  readonly curves?: SurfaceCurves;
}

export type SurfaceCurves = Readonly<Record<'moneyness' | 'density' | 'localVol', readonly number[]>>;

export const CURVE_AXES: Readonly<Record<'density' | 'localVol', Axis>> = {
  density: { label: 'Density of spot / forward' },
  localVol: { label: 'Local vol', unit: 'percent' },
};

/** A hundredth of a basis point. */
export const VOL_STEP = 1e-6;
