// The vector of parameters that engines and optimisers exchange.
import type { Interval } from './parameters.ts';

/** One entry of a model's parameter vector. */
export interface Parameter {
  /** The field of the model's parameters, or `field[i]` for one of a family. */
  readonly name: string;
  /** The interval that a fit searches. */
  readonly bounds: Interval;
  /** The interval from which initial points are drawn. Its center is the first one. */
  readonly start: Interval;
  /** `log` searches in the logarithm, and needs positive bounds. `linear` by default. */
  readonly scale?: 'linear' | 'log';
  /**
   * For a range that depends on the entries before it (ordered speeds, valid correlations). The search still runs
   * over `bounds`, which are stretched onto this interval, so that every point of the box is a valid model.
   */
  within?(precedingValues: Float64Array): Interval;
  /**
   * A fit holds the parameter at this value, unless it is given bounds or another value. By default the parameter is
   * fitted.
   */
  readonly default?: number;
}

/** The mapping between a model's parameters and a vector, for one batch of contracts. */
export interface Layout<Params> {
  /** The entries of the vector, in order. */
  readonly parameters: readonly Parameter[];
  toParams(vector: Float64Array): Params;
  toVector(params: Params): Float64Array;
}

/** What a search fits: one chain, or SPX and VIX together. */
export type SearchPurpose = 'chain' | 'joint';

/** A layout in coordinates that suit a search, with the points at which to start it. */
export interface SearchLayout<Params> extends Layout<Params> {
  /** At least one, each by entry name. An entry that is left out starts at the center of its starting region. */
  readonly starts: readonly Readonly<Record<string, number>>[];
}
