// The part of TensorFlow.js that this package calls. Its own declarations come with 280 MB of packages.
import { requirePeer, resolvePeer } from '@surr/kernel';
import { checkCudaSupport } from './cuda-support.ts';

type Binary = (other: Tensor | number) => Tensor;

export interface Tensor
  extends Record<'add' | 'sub' | 'mul' | 'div', Binary>,
    Record<'sigmoid' | 'relu' | 'elu' | 'tanh' | 'softplus' | 'step' | 'exp' | 'sqrt' | 'square', () => Tensor> {
  /** The length of each dimension. */
  readonly shape: readonly number[];
  matMul(other: Tensor, transposeThis?: boolean, transposeOther?: boolean): Tensor;
  clipByValue(low: number, high: number): Tensor;
  sum(axis?: number): Tensor;
  gather(rows: Tensor): Tensor;
  slice(begin: number[], size: number[]): Tensor;
  reshape(shape: readonly number[]): Tensor;
  tile(times: number[]): Tensor;
  /** Of a variable. */
  assign(value: Tensor): void;
  dataSync(): Float32Array;
  dispose(): void;
}

export interface TensorFlow extends TfjsLayers<unknown> {
  tensor(values: Float32Array | Int32Array, shape: number[]): Tensor;
  fill(shape: number[], value: number): Tensor;
  concat(tensors: readonly Tensor[], axis?: number): Tensor;
  variable(initial: Tensor): Tensor;
  tidy<Result>(work: () => Result): Result;
  getBackend(): string;
  backend(): { readonly isUsingGpuDevice: boolean; readonly binding: { readonly TF_Version: string } };
}

/** What `@tensorflow/tfjs` and its Node packages all have. */
export interface TfjsLayers<Model> {
  tensor(values: Float32Array, shape: number[]): { dispose(): void };
  sequential(): Model;
  /** The layer constructors. */
  readonly layers: { dense(config: { units: number }): unknown };
}

const PACKAGE_NAME = '@tensorflow/tfjs-node-gpu';

/** Loads and patches `@tensorflow/tfjs-node-gpu`. Throws at once if its TensorFlow has no kernels for this machine's GPU. */
export function loadTensorFlow(): TensorFlow {
  if (!globalThis.process?.getBuiltinModule) throw new Error('The tensorflow device runs in Node only. Use webgpu.');
  const manifestPath = resolvePeer(`${PACKAGE_NAME}/package.json`, import.meta.url);
  if (manifestPath) checkCudaSupport(manifestPath);
  // The package still calls these two, which Node has deprecated or removed.
  const util = process.getBuiltinModule('node:util') as unknown as Record<string, unknown>;
  util.isNullOrUndefined = (value: unknown) => value === null || value === undefined;
  util.isArray = Array.isArray;
  // Recent NVIDIA GPUs would otherwise round the factors of a product to 10 bits.
  process.env.NVIDIA_TF32_OVERRIDE ??= '0';
  const tf = requirePeer<TensorFlow>('The tensorflow device', PACKAGE_NAME, import.meta.url);
  if (tf.getBackend() !== 'tensorflow') {
    throw new Error(`The tensorflow device needs that backend of TensorFlow.js, which is set to ${tf.getBackend()}.`);
  }
  return tf;
}
