import type { Normalizer } from '@surr/data';
import {
  checkFields,
  createInputError,
  createIntegerRule,
  type FieldSchemas,
  optional,
  requireChoice,
  requireNumberArray,
} from '@surr/kernel';
import { ACTIVATIONS, type Activation } from './activations.ts';

export interface Architecture {
  /** The number of inputs, the width of each hidden layer, and the number of outputs. */
  readonly sizes: readonly number[];
  /** Follows every layer but the last. */
  readonly activation: Activation;
}

/** A layer's parameters are one row-major matrix: a row of weights for each input, then the row of biases. */
export interface Layer {
  readonly inputCount: number;
  readonly outputCount: number;
  /** Where that matrix starts among the network's parameters. */
  readonly start: number;
  readonly end: number;
}

const MAX_WIDTH = 4096;
const MAX_PARAMETER_COUNT = 2 ** 24;

export function computeLayerLayout(sizes: readonly number[]): Layer[] {
  let end = 0;
  return sizes.slice(1).map((outputCount, i) => {
    const start = end;
    end += (sizes[i] + 1) * outputCount;
    return { inputCount: sizes[i], outputCount, start, end };
  });
}

export function countParameters(sizes: readonly number[]): number {
  return computeLayerLayout(sizes)[sizes.length - 2].end;
}

export function describeArchitecture(): FieldSchemas<Architecture> {
  return {
    sizes: requireNumberArray(createIntegerRule(1, MAX_WIDTH)),
    activation: optional(requireChoice(ACTIVATIONS)),
  };
}

export function checkArchitecture(architecture: Architecture): void {
  const { sizes } = checkFields('architecture', architecture, describeArchitecture);
  if (sizes.length < 2) {
    throw createInputError(
      TypeError,
      'sizes',
      `must list the inputs, any hidden widths and the outputs, got [${sizes}]`,
    );
  }
  const count = countParameters(sizes);
  if (count > MAX_PARAMETER_COUNT)
    throw createInputError(RangeError, 'sizes', `must give at most ${MAX_PARAMETER_COUNT} parameters, got ${count}`);
}

export interface Normalizers {
  /** The scaling of the inputs. */
  readonly inputs: Normalizer;
  /** The scaling of the outputs. */
  readonly outputs: Normalizer;
}

/** What a device reads to evaluate a network. */
export interface NetworkData extends Architecture {
  readonly inputCount: number;
  readonly outputCount: number;
  readonly parameters: Float32Array;
  readonly normalizers: Normalizers;
}
