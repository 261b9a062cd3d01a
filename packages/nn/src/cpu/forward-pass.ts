import { type Arena, type Block, threadLimit } from '@surr/kernel';
import { ACTIVATIONS } from '../activations.ts';
import type { Architecture } from '../architecture.ts';
import { kernels } from './inference.wasm.ts';
import { createLayerTable } from './layer-table.ts';
import { LINK_FIELD_COUNT, RowKind } from './row-links.ts';

/** Buffers that a network reads and writes in place, with one row for each point or derivative. */
export interface ForwardPass {
  /** The rows that `run` reads. */
  readonly inputs: Block<Float32Array>;
  /** The rows that `run` writes. */
  readonly outputs: Block<Float32Array>;
  /** Fills the first `rows` rows of `outputs`, by default all. It allocates no memory and checks no values. */
  run(rows?: number): void;
}

/** A pass over `spanCount` spans of the rows that `rowLinks` describes. Spans run in parallel. */
export function createForwardPass(
  arena: Arena,
  { sizes, activation }: Architecture,
  parameters: Block<Float32Array>,
  rowLinks: readonly number[],
  spanCount: number,
): ForwardPass {
  const grain = rowLinks.length / LINK_FIELD_COUNT;
  const capacity = grain * spanCount;
  const depth = sizes.length - 1;
  const code = ACTIVATIONS.indexOf(activation);
  const planeSize = grain * Math.max(0, ...sizes.slice(1, -1));
  const layers = arena.i32(createLayerTable(sizes));
  const links = arena.i32(rowLinks);
  const kinds = rowLinks.filter((_, i) => i % LINK_FIELD_COUNT === 0);
  const biased = arena.f32(kinds.map((kind) => Number(kind === RowKind.value)));
  const derivativeRowCount = kinds.filter((kind) => kind !== RowKind.value).length;
  const inputs = arena.f32(capacity * sizes[0]);
  const outputs = arena.f32(capacity * sizes[depth]);
  const scratch = arena.f32(4 * planeSize * (spanCount > 1 ? threadLimit() : 1));
  const { propagateRows } = kernels();
  return {
    inputs,
    outputs,
    run(count = capacity) {
      if (!(count >= 0 && count <= capacity)) throw new RangeError(`rows must be from 0 to ${capacity}, got ${count}`);
      // biome-ignore format: one line for each group of arguments
      propagateRows(
        { count, grain }, layers, depth, code, parameters,
        links, biased, derivativeRowCount, inputs, outputs, scratch, planeSize,
      );
    },
  };
}
