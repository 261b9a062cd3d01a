import type { Bucket, CorrectedError } from '@surr/eval';

/** A surrogate's error in vol against its engine, on held-out smiles sampled uniformly over its domain and its boundary. */
export interface SmileError extends CorrectedError {
  /** The number of test smiles. */
  readonly smiles: number;
  /** Further smiles that were drawn, but had a strike that the engine could not resolve. */
  readonly unresolved: number;
  /** The median absolute error, including the engine's noise. */
  readonly median: number;
  /** The 99th percentile of the absolute error, including the engine's noise. */
  readonly percentile99: number;
  /** The largest absolute error, including the engine's noise. */
  readonly worst: number;
  /**
   * The RMS errors of the vol's first and second derivatives in the deviation, by differences between neighbouring test
   * strikes. They include the engine's noise. Absent from files that did not record them.
   */
  readonly skewRmse?: number;
  /** The RMS error of the second derivative. Absent from files that did not record it. */
  readonly curvatureRmse?: number;
  /** The error in each third of each coordinate of the domain. The outer buckets end at the domain boundary. */
  readonly by: Readonly<Record<string, readonly Bucket[]>>;
}
