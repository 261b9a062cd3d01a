import { createIdentityNormalizer, describeNormalizer, type Normalizer, randomStream } from '@surr/data';
import {
  type Arena,
  acceptAny,
  checkFields,
  checkNumbers,
  checkValue,
  createInputError,
  createIntegerRule,
  type FieldSchemas,
  finite,
  optional,
  requireFields,
  requireMatch,
  requireNumber,
  requireNumberArray,
  type Schema,
} from '@surr/kernel';
import type { Activation } from './activations.ts';
import {
  type Architecture,
  checkArchitecture,
  computeLayerLayout,
  countParameters,
  describeArchitecture,
  type Normalizers,
} from './architecture.ts';
import { createForwardPass, type ForwardPass } from './cpu/forward-pass.ts';
import { type Derivatives, evaluateNetwork } from './cpu/inference.ts';
import { createRowLinks } from './cpu/row-links.ts';

export interface NetworkOptions {
  /** The number of inputs, the width of each hidden layer, and the number of outputs. */
  readonly sizes: readonly number[];
  /** The activation of the hidden layers. `silu` by default. */
  readonly activation?: Activation;
  /** Seeds the initial weights. 0 by default. */
  readonly seed?: number;
  /** For each layer in turn: a row of weights for each of its inputs, then its biases. Random by default. */
  readonly parameters?: ArrayLike<number>;
  /** If omitted, `train` fits them. */
  readonly normalizers?: Normalizers;
}

function describeNetworkOptions(): FieldSchemas<NetworkOptions> {
  const normalizer = optional(requireFields(describeNormalizer()));
  return {
    ...describeArchitecture(),
    seed: optional(requireNumber(createIntegerRule(0))),
    parameters: optional(requireNumberArray(finite)),
    normalizers: optional(requireFields<Normalizers>({ inputs: normalizer, outputs: normalizer })),
    // A network's derived fields, so that it can be spread into the options of another.
    ...{ inputCount: acceptAny(), outputCount: acceptAny(), isNormalized: acceptAny() },
  };
}

/** Returns `network` if it is one. */
export function checkNetwork(network: Network): Network {
  return checkValue('network', network, requireNetwork());
}

export function requireNetwork(): Schema {
  return requireMatch('a network from createNetwork', (value) => value instanceof Network);
}

/** Uniform with the variance 1 / inputs (LeCun), which preserves the activations' scale across layers. */
function createRandomParameters(sizes: readonly number[], seed: number): Float32Array {
  const random = randomStream(seed, 'weights');
  const parameters = new Float32Array(countParameters(sizes));
  for (const { inputCount, start, end } of computeLayerLayout(sizes)) {
    for (let i = start; i < end; i++) parameters[i] = (2 * random.uniform() - 1) * Math.sqrt(3 / inputCount);
  }
  return parameters;
}

function checkLength(name: string, values: ArrayLike<number>, length: number): void {
  if (values.length !== length)
    throw createInputError(RangeError, name, `must have ${length} elements, got ${values.length}`);
}

function resolveNormalizer(name: string, normalizer: Normalizer | undefined, width: number): Normalizer {
  if (!normalizer) return createIdentityNormalizer(width);
  for (const field of ['offset', 'scale'] as const)
    checkLength(`normalizers.${name}.${field}`, normalizer[field], width);
  return { offset: Array.from(normalizer.offset), scale: Array.from(normalizer.scale) };
}

/** A multilayer perceptron in single precision. It is immutable: training returns a new one. */
export class Network implements Architecture {
  /** The width of each layer, from the inputs to the outputs. */
  readonly sizes: readonly number[];
  /** The activation of the hidden layers. */
  readonly activation: Activation;
  /** The number of inputs in each row. */
  readonly inputCount: number;
  /** The number of outputs in each row. */
  readonly outputCount: number;
  /** For reading only, in the order of `NetworkOptions.parameters`. */
  readonly parameters: Float32Array;
  /** The scalings of the inputs and the outputs. */
  readonly normalizers: Normalizers;
  /** False until normalizers are given or fitted. They change nothing until then. */
  readonly isNormalized: boolean;

  constructor(options: NetworkOptions) {
    checkFields('options', options, describeNetworkOptions);
    const { sizes, activation = 'silu', seed = 0, parameters, normalizers } = options;
    checkArchitecture({ sizes, activation });
    this.sizes = [...sizes];
    this.activation = activation;
    this.inputCount = sizes[0];
    this.outputCount = sizes[sizes.length - 1];
    if (parameters !== undefined) checkLength('parameters', parameters, countParameters(sizes));
    this.parameters = parameters ? new Float32Array(parameters) : createRandomParameters(sizes, seed);
    checkNumbers('parameters', this.parameters, finite);
    this.normalizers = {
      inputs: resolveNormalizer('inputs', normalizers?.inputs, this.inputCount),
      outputs: resolveNormalizer('outputs', normalizers?.outputs, this.outputCount),
    };
    this.isNormalized = normalizers !== undefined;
  }

  /** The outputs of any number of points. Both are row-major, in the data's own units. */
  predict(inputs: ArrayLike<number>): Float64Array {
    return evaluateNetwork(this, inputs, 0).values;
  }

  /** Outputs, and their exact derivatives with respect to the inputs. */
  jacobian(inputs: ArrayLike<number>): Omit<Derivatives, 'hessian'> {
    const { values, jacobian } = evaluateNetwork(this, inputs, 1);
    return { values, jacobian };
  }

  /** Outputs, and their exact first and second derivatives in the inputs. */
  hessian(inputs: ArrayLike<number>): Derivatives {
    return evaluateNetwork(this, inputs, 2);
  }

  /**
   * For inner loops: a pass over one point for each of `tangentCounts`. The row of each point is followed by that many
   * rows of directions, and the same rows of the outputs get the values and the derivatives along those directions.
   * Scaling is folded into the weights, so inputs should not be far larger than their spread. It lives as long as
   * `arena`.
   */
  prepare(arena: Arena, tangentCounts: readonly number[]): ForwardPass {
    if (tangentCounts.length === 0)
      throw createInputError(RangeError, 'tangentCounts', 'must have at least one element, got none');
    checkNumbers('tangentCounts', tangentCounts, createIntegerRule(0, 4096));
    const parameters = arena.f32(this.parameters);
    this.foldNormalizers(parameters.array);
    return createForwardPass(arena, this, parameters, createRowLinks(tangentCounts, false), 1);
  }

  /** Changes a copy of the parameters so that it takes and gives raw values. */
  private foldNormalizers(folded: Float32Array): void {
    const layers = computeLayerLayout(this.sizes);
    const [first, last] = [layers[0], layers[layers.length - 1]];
    const { inputs, outputs } = this.normalizers;
    const width = first.outputCount;
    const shifts = new Float64Array(width);
    for (let i = 0; i < first.inputCount; i++) {
      const [scale, offset] = [inputs.scale[i], inputs.offset[i]];
      for (let j = 0, index = i * width; j < width; j++, index++) {
        const weight = Math.fround(folded[index] / scale);
        folded[index] = weight;
        shifts[j] += weight * offset;
      }
    }
    for (let j = 0; j < width; j++) folded[first.end - width + j] -= shifts[j];
    for (let o = 0; o < last.outputCount; o++) {
      const scale = outputs.scale[o];
      for (let index = last.start + o; scale !== 1 && index < last.end; index += last.outputCount)
        folded[index] *= scale;
      folded[last.end - last.outputCount + o] += outputs.offset[o];
    }
  }
}

/** A multilayer perceptron, with seeded weights or the given ones. */
export function createNetwork(options: NetworkOptions): Network {
  return new Network(options);
}
