import type { Numbers } from '../checks/values.ts';
import { type Block, withArena } from './arena.ts';
import type { ParallelKernel } from './kernel-module.ts';

type Output = Float64Array | Float32Array | Int32Array | Uint8Array;

/** Converts the rows of an input that start at `from` into numbers, until `target` is full. */
export type ColumnReader = (from: number, target: Float64Array) => void;

/** A multiple of every lane loop's stride, so that only the last span has a remainder. */
const GRAIN = 384;
const BATCH_SIZE = 64 * GRAIN;
/** Below this many rows, waking a worker costs more than it saves. */
const MIN_PARALLEL_ROW_COUNT = 16_384;

/**
 * Runs an element-wise kernel over callers' columns, through scratch memory of fixed size. The kernel takes a
 * `Float64Array` for each input and each output, and then `rest`. An element that is not a number arrives as NaN.
 */
export function mapColumns<Args extends unknown[]>(
  kernel: ParallelKernel<Args>,
  inputs: readonly (Numbers | ColumnReader)[],
  outputs: readonly Output[],
  ...rest: (number | Block)[]
): void {
  const count = outputs[0].length;
  const size = Math.min(count, BATCH_SIZE);
  withArena((arena) => {
    const allocateScratch = (): Block<Float64Array> => arena.uninitialized<Float64Array>(Float64Array, size);
    const constants = inputs.map((input) => (typeof input === 'number' ? allocateScratch() : undefined));
    for (const [i, block] of constants.entries()) block?.array.fill(inputs[i] as number);
    const allocateBuffers = (): Block<Float64Array>[] => [
      ...constants.map((block) => block ?? allocateScratch()),
      ...outputs.map(allocateScratch),
    ];
    const doubleBuffers = count > size ? [allocateBuffers(), allocateBuffers()] : [allocateBuffers()];
    const getBlocks = (from: number): Block<Float64Array>[] => doubleBuffers[(from / size) % 2];
    const countRows = (from: number): number => Math.min(size, count - from);

    const copyIn = (from: number): void => {
      for (const [i, input] of inputs.entries()) {
        if (typeof input === 'number') continue;
        const target = getBlocks(from)[i].array.subarray(0, countRows(from));
        if (typeof input === 'function') input(from, target);
        else copyRows(input, from, target);
      }
    };
    const copyOut = (from: number): void => {
      for (const [i, output] of outputs.entries()) {
        output.set(getBlocks(from)[inputs.length + i].array.subarray(0, countRows(from)), from);
      }
    };

    // Double buffering: while workers run one batch, this thread copies the previous one out and the next one in.
    const grain = count < MIN_PARALLEL_ROW_COUNT ? size : GRAIN;
    if (count > 0) copyIn(0);
    for (let from = 0; from < count; from += size) {
      const finish = kernel.start({ count: countRows(from), grain }, ...([...getBlocks(from), ...rest] as Args));
      try {
        if (from > 0) copyOut(from - size);
        if (from + size < count) copyIn(from + size);
      } finally {
        finish();
      }
      if (from + size >= count) copyOut(from);
    }
  });
}

function copyRows(source: ArrayLike<number>, from: number, target: Float64Array): void {
  const rowCount = target.length;
  if (ArrayBuffer.isView(source)) {
    target.set((source as unknown as Float64Array).subarray(from, from + rowCount));
    return;
  }
  for (let row = 0; row < rowCount; row++) {
    const value = source[from + row];
    target[row] = typeof value === 'number' ? value : Number.NaN;
  }
}

/** Below this length, zeroing costs less than Node's call to avoid it. */
const MIN_UNZEROED_LENGTH = 16_384;

/** An array for a caller that writes every element. Zeroing a large one would keep the workers waiting. */
export function allocateOutput(length: number): Float64Array {
  const node = length < MIN_UNZEROED_LENGTH ? undefined : globalThis.process?.getBuiltinModule?.('node:buffer');
  return node ? new Float64Array(node.Buffer.allocUnsafeSlow(8 * length).buffer, 0, length) : new Float64Array(length);
}
