import type { Domain, RandomStream, Range } from '@surr/data';

/** The shipped surrogates' expiries and vols. Their networks see only the total vol, which has its own limit. */
export const SCALE_DOMAIN: Domain = { expiry: [1 / 365, 6.5, 'log'], meanVol: [0.04, 1.2, 'log'] };
export const TOTAL_VOL_RANGE: Range = [0, 1.45];
export const UNRESTRICTED_TOTAL_VOL_RANGE: Range = [0, 100];

/** The size of a surrogate's recipe. */
export interface TrainingSettings {
  /** Selects the network's inputs, and is the version of the saved file. The model's latest by default. */
  readonly featureVersion: number;
  /** The number of smiles to label. */
  readonly rows: number;
  /** The number of paths for each simulated training smile. */
  readonly paths: number;
  /** The labels' grids are chosen for this error, relative to the vol. */
  readonly tolerance: number;
  /** The widths of the hidden layers. */
  readonly hidden: readonly number[];
  /** The number of training steps. */
  readonly steps: number;
  /** The number of fresh smiles on which the error is measured. */
  readonly testRows: number;
  /** The number of paths for each simulated test smile. */
  readonly testPaths: number;
  /** Seeds the sampled points, the paths and the initial weights. */
  readonly seed: number;
}

/**
 * How one model's smiles are encoded as network inputs. A smile is described by a few features that do not change when
 * time is rescaled, and by a vol that sets its scale, so one network serves every expiry.
 */
export interface SmileFeatures<Params> {
  /** What differs from the default recipe. */
  readonly settings?: Partial<TrainingSettings>;
  /** Whether `@surr/models` ships weights that were trained on this domain with these settings. False by default. */
  readonly isShipped?: boolean;
  /** The default domain: `expiry` first, then the coordinates that `SmileSlice.writeFeatures` reports. */
  readonly domain: Domain;
  /**
   * For each coordinate that stored recipes may lack, a range that excludes nothing. These coordinates follow from the
   * others, and come last in `domain`. None by default.
   */
  readonly unrestrictedRanges?: Domain;
  /**
   * Coordinates that are sampled evenly in their inverse square root, so that their range may be all but unbounded.
   * None by default.
   */
  readonly inverseRootSampled?: readonly string[];
  /** Coordinates whose low end is oversampled in training, since the smile changes fastest there. */
  readonly oversampledLow: readonly string[];
  /** Coordinates whose high end is oversampled, since the network's error is largest there. None by default. */
  readonly oversampledHigh?: readonly string[];
  /** A coordinate that `createParams` leaves to chance, and whose rare high values are oversampled. None by default. */
  readonly oversampledTail?: string;
  /** The last feature is the total vol: the scale times the root of the expiry. */
  readonly featureCount: number;
  /**
   * The features whose sum is the gain: the size of the vol of variance. The network's output is multiplied by it, so
   * that with none the smile is exactly flat, and a fit does not mistake the network's error for signal.
   */
  readonly gain: readonly number[];
  /**
   * Parameters at a point of the domain. `random` draws whatever the point leaves open, such as a curve's shape. A
   * coordinate that follows from the others is ignored here, and only restricts the domain.
   */
  createParams(point: Readonly<Record<string, number>>, random: RandomStream): Params;
  /** `curveTimes` are those of the layout whose vectors the slice will be given. */
  createSlice(expiry: number, curveTimes: readonly number[]): SmileSlice;
}

/** The features of one expiry. */
export interface SmileSlice {
  /** Only this many leading entries of the parameter vector affect the smile. */
  readonly parameterCount: number;
  /**
   * Writes the domain's coordinates, and the features followed by the logarithm of the scale. `rows` has one such row
   * of values, and one of slopes for each parameter, which may be skipped unless `withSlopes`. It starts as zeros.
   */
  writeFeatures(vector: Float64Array, coordinates: Float64Array, rows: Float64Array, withSlopes: boolean): void;
}
