import type { Domain } from '@surr/data';
import { checkKeys } from '@surr/kernel';
import { decodeNetwork, encodeNetwork, type Network } from '@surr/nn';
import {
  checkPrepareOptions,
  type Engine,
  type EngineCapabilities,
  type Model,
  type ModelSource,
  type ParamsOf,
  type PrepareOptions,
  prepareEvaluation,
  Status,
  type VolContracts,
} from '@surr/pricing';
import { createMetadata, type DecodeOptions, readCheckedRecipe } from './files.ts';
import { PreparedSmiles } from './prepared.ts';
import { createPlan, type Recipe, type SmilePlan } from './recipe.ts';
import type { SmileError } from './smile-error.ts';
import { type SmileBatch, SmileWorkspace, toChebyshevNetwork } from './workspace.ts';

/** A network that approximates a model's engine at any expiry, strike and curve in its domain. */
export class SmileSurrogate<Params> implements Engine<Params> {
  /** The engine's name, for messages and reports. */
  readonly name: string;
  /** Maps the model's parameters to and from a vector. */
  readonly model: Model<Params>;
  /** The engine that the surrogate approximates. */
  readonly reference: Engine<Params>;
  /** A surrogate always has a Jacobian. */
  readonly capabilities: EngineCapabilities = { jacobian: true };
  /** The settings that reproduce the labels and the network. */
  readonly recipe: Recipe;
  /** The range of each of the model's coordinates, and of `deviation`. */
  readonly domain: Domain;
  /** From features to ln(vol / scale) / gain at the nodes. */
  readonly network: Network;
  /**
   * The error against the reference engine, on held-out smiles from the whole domain. Absent if it was not measured.
   */
  readonly error?: SmileError;
  private readonly plan: SmilePlan<Params>;
  private readonly series: Network;
  /** Only the batch in use has kernel memory. */
  private workspace?: SmileWorkspace;

  /** @internal */
  constructor(plan: SmilePlan<Params>, network: Network, error?: SmileError) {
    this.name = `${plan.model.name} surrogate`;
    this.reference = plan.engine;
    this.model = this.reference.model;
    this.recipe = plan.recipe;
    this.domain = plan.recipe.domain;
    this.network = network;
    this.error = error;
    this.plan = plan;
    this.series = toChebyshevNetwork(network);
  }

  /** Implied vols. Throws if a contract lies outside the domain; `evaluateEngine` gives a status instead. */
  vols(params: Params, contracts: VolContracts): Float64Array {
    const { prepared, vector } = prepareEvaluation(this, params, contracts);
    const { values, status } = (prepared as PreparedSmiles).evaluate(vector, false);
    if (status.includes(Status.outsideDomain)) throw new RangeError(prepared.explain?.(vector));
    return values;
  }

  prepare(contracts: VolContracts, options: PrepareOptions = {}): PreparedSmiles {
    const { extrapolate = false } = checkPrepareOptions(options);
    return new PreparedSmiles(this.plan, contracts, extrapolate, (batch, withJacobian) =>
      this.getWorkspace(batch, withJacobian),
    );
  }

  /** A safetensors file, for `decodeSmileSurrogate`. */
  encode(): Uint8Array {
    const { network, domain, error, recipe } = this;
    return encodeNetwork({ network, domain, error, metadata: createMetadata(recipe) });
  }

  private getWorkspace(batch: SmileBatch, withJacobian: boolean): SmileWorkspace {
    if (this.workspace?.batch !== batch || this.workspace.withJacobian !== withJacobian) {
      this.workspace?.free();
      this.workspace = undefined;
      this.workspace = new SmileWorkspace(this.series, this.plan.axis, batch, withJacobian);
    }
    return this.workspace;
  }
}

/** Decodes a file that `encode` or `surr train` wrote, or throws with the reason. */
export function decodeSmileSurrogate<Source extends ModelSource = ModelSource>(
  bytes: Uint8Array | ArrayBuffer,
  options: DecodeOptions<Source> = {},
): SmileSurrogate<ParamsOf<Source>> {
  checkKeys('options', options, ['model']);
  const { network, error, metadata } = decodeNetwork<SmileError>(bytes);
  const recipe = readCheckedRecipe(metadata, network, 'a smile surrogate', options.model) as Recipe<Source>;
  return new SmileSurrogate(createPlan(recipe), network, error);
}
