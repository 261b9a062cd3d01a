import { createBox, type Domain } from '@surr/data';
import { decodeTensorFile, encodeTensorFile, FileFormatError, type Tensor } from '@surr/data/files';
import { acceptAny, checkFields, createInputError, type FieldSchemas } from '@surr/kernel';
import {
  type Architecture,
  checkArchitecture,
  computeLayerLayout,
  countParameters,
  type Normalizers,
} from '../architecture.ts';
import { Network, requireNetwork } from '../network.ts';

const FORMAT = { name: 'surr-network', version: 1 };

/** A network and what is known about it. `error` and `metadata` are anything that JSON can hold. */
export interface NetworkFile<Measured = unknown, Metadata = unknown> {
  /** The weights and their normalizers. */
  readonly network: Network;
  /** The input domain on which the network is valid. Absent if there is none. */
  readonly domain?: Domain;
  /** Its measured error. Absent if there is none. */
  readonly error?: Measured;
  /** Any other data to save. Absent by default. */
  readonly metadata?: Metadata;
}

type Description = Architecture & Omit<NetworkFile, 'network'> & { readonly normalizers?: Normalizers };

/** Each layer's `weight`, of shape [inputs, outputs], and `bias`, as views of `parameters`. */
export function createLayerTensors(sizes: readonly number[], parameters: Float32Array): Record<string, Tensor> {
  return Object.fromEntries(
    computeLayerLayout(sizes).flatMap(({ inputCount, outputCount, start, end }, i) => [
      [
        `layers.${i}.weight`,
        { shape: [inputCount, outputCount], values: parameters.subarray(start, end - outputCount) },
      ],
      [`layers.${i}.bias`, { shape: [outputCount], values: parameters.subarray(end - outputCount, end) }],
    ]),
  );
}

function describeNetworkFile(): FieldSchemas<NetworkFile> {
  return { network: requireNetwork(), domain: acceptAny(), error: acceptAny(), metadata: acceptAny() };
}

/** A safetensors file, for `decodeNetwork`. */
export function encodeNetwork(file: NetworkFile): Uint8Array {
  if (file instanceof Network)
    throw createInputError(TypeError, 'file', 'must be { network, domain, error, metadata }, got a network');
  const { network, domain, error, metadata } = checkFields('file', file, describeNetworkFile);
  const { sizes, activation, parameters } = network;
  const normalizers = network.isNormalized ? network.normalizers : undefined;
  const description: Description = {
    sizes,
    activation,
    normalizers,
    domain: domain && createBox(domain).domain,
    error,
    metadata,
  };
  return encodeTensorFile(FORMAT, { description, tensors: createLayerTensors(sizes, parameters) });
}

/** Refuses a truncated, altered or newer file with a `FileFormatError`. */
export function decodeNetwork<Measured = unknown, Metadata = unknown>(
  bytes: Uint8Array | ArrayBuffer,
): NetworkFile<Measured, Metadata> {
  const { description, tensors } = decodeTensorFile(FORMAT, bytes);
  const { sizes, activation, normalizers, domain, error, metadata } = (description ?? {}) as Description;
  checkArchitecture({ sizes, activation });
  const parameters = new Float32Array(countParameters(sizes));
  for (const [name, { shape, values }] of Object.entries(createLayerTensors(sizes, parameters))) {
    if (String(tensors[name]?.shape) !== String(shape))
      throw new FileFormatError(`The file has no ${name} of shape [${shape}]`);
    values.set(tensors[name].values);
  }
  const network = new Network({ sizes, activation, parameters, normalizers });
  return { network, domain, error: error as Measured, metadata: metadata as Metadata };
}
