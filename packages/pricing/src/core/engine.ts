import type { DeviceName, Numbers } from '@surr/kernel';
import type { ModelDefinition } from './model.ts';
import type { Layout } from './parameter-vector.ts';

/** The input of a vol engine: European options by `expiry` in years, and `moneyness`, the strike over the forward. */
export interface VolContracts {
  /** The times to expiry, in years. */
  readonly expiry: Numbers;
  /** The strikes over the forward. */
  readonly moneyness: Numbers;
  /** For models with a curve: the times at which it may step. By default, the expiries. */
  readonly curve?: { readonly times: ArrayLike<number> };
}

export interface Model<Params, Contracts = VolContracts> {
  /** The model's name. */
  readonly name: string;
  /** The model's definition. Absent for a model that is only a pricing function. */
  readonly definition?: ModelDefinition<Params>;
  /** `targets` are the values to be fitted, if any. They may move the starting region, but not the layout. */
  layout(contracts: Contracts, targets?: Float64Array): Layout<Params>;
  /** Combinations of the parameters that quotes determine better than the parameters themselves. */
  derived?(params: Params): Readonly<Record<string, number>>;
  /**
   * Where the layout depends on the contracts: the same contracts, annotated so that their layout represents `params`
   * exactly.
   */
  holding?(params: Params, contracts: Contracts): Contracts;
}

/** The result of one evaluation. The engine may reuse these arrays in its next evaluation. */
export interface Evaluation {
  /** The value of each contract. NaN where `status` is not `Status.ok`. */
  readonly values: Float64Array;
  /** A `Status` code for each contract. */
  readonly status: Uint8Array;
  /**
   * Column-major: the derivative of value i in parameter j is at `j * values.length + i`. Absent unless it was
   * requested and the engine has one.
   */
  readonly jacobian?: Float64Array;
  /** The standard error of each value. Present for Monte Carlo engines. */
  readonly stdErrors?: Float64Array;
  /**
   * The estimated RMS error, which limits on paths and steps may leave above the tolerance. Present for Monte Carlo
   * engines.
   */
  readonly error?: number;
  /** What it cost, in the unit of `PrepareOptions.maxWork`. Absent if the engine does not count it. */
  readonly work?: number;
}

export interface PreparedEngine {
  /** Never throws for parameters that it cannot price: their contracts get a status. */
  evaluate(vector: Float64Array, computeJacobian: boolean): Evaluation | Promise<Evaluation>;
  /**
   * For an engine whose Jacobian costs many evaluations: a fit asks for it only at the points that it moves to, and reads
   * only the columns of `freeIndices`.
   */
  differentiate?(vector: Float64Array, freeIndices: readonly number[]): Promise<Pick<Evaluation, 'jacobian' | 'work'>>;
  /**
   * The relative rounding noise in the values, which sets difference steps and when to stop. By default, that of double
   * precision.
   */
  readonly noise?: number;
  /** Explains why a contract has no value at `vector`. */
  explain?(vector: Float64Array): string | undefined;
}

export interface PrepareOptions {
  /**
   * The RMS error accepted in the values. By default 1e-4 in vol for Monte Carlo and the PDE, and 1e-7 for the COS
   * method.
   */
  readonly tolerance?: number;
  /** Seeds the paths of a Monte Carlo engine. 0 by default. */
  readonly seed?: number;
  /**
   * Asks a Monte Carlo engine for the same paths in every evaluation, which makes it smooth enough to fit. False by
   * default.
   */
  readonly commonRandomNumbers?: boolean;
  /**
   * Bounds each evaluation of a Monte Carlo engine, in nominal seconds of one core. They are counted from operations, so
   * results do not depend on the machine. `tolerance` then holds for the RMS over all the contracts. No limit by default.
   */
  readonly maxWork?: number;
  /**
   * Asks a surrogate for values beyond its domain, where its error is unmeasured. Check them against its reference.
   * False by default.
   */
  readonly extrapolate?: boolean;
  /**
   * Asks a PDE engine to give a status to the strikes that it cannot resolve, if it resolves any, and not to simulate
   * them. False by default.
   */
  readonly skipUnresolved?: boolean;
  /** Where a Monte Carlo engine simulates. `cpu` by default. */
  readonly device?: DeviceName;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called as a Monte Carlo engine proceeds through an evaluation. */
  readonly onProgress?: () => void;
}

/** What an engine can do beyond giving values. Callers ask for these, never for a kind of engine. */
export interface EngineCapabilities {
  /** Whether it returns a Jacobian, so that a fit needs no finite differences. False by default. */
  readonly jacobian?: boolean;
  /**
   * Whether its values may be estimates from random paths: `seed` chooses them, and a looser `tolerance` takes less
   * time. False by default.
   */
  readonly sampling?: boolean;
  /** The devices that it runs on, besides the CPU. None by default. */
  readonly devices?: readonly DeviceName[];
}

/** Maps a model's parameter vector to one value per contract. Reference pricers and surrogates are both engines. */
export interface Engine<Params, Contracts = VolContracts> {
  /** The engine's name, for messages and reports. */
  readonly name: string;
  /** Maps the model's parameters to and from a vector. */
  readonly model: Model<Params, Contracts>;
  /** What the engine supports. Nothing optional by default. */
  readonly capabilities?: EngineCapabilities;
  /** A surrogate's measured error. A fit treats smaller differences as noise. Absent for a reference engine. */
  readonly error?: { readonly rmse: number };
  /** The reference engine that a surrogate approximates. Absent for a reference engine. */
  readonly reference?: Engine<Params, Contracts>;
  prepare(contracts: Contracts, options?: PrepareOptions): PreparedEngine;
}
