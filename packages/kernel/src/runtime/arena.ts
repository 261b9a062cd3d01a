import { type Extent, getHeap } from './memory.ts';

export type Elements = Float32Array | Float64Array | Int32Array;

interface ElementsConstructor<Array> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Array;
  /** The size of one element, in bytes. */
  readonly BYTES_PER_ELEMENT: number;
}

/** An array in the kernels' memory. */
export class Block<Array extends Elements = Elements> {
  /** The constructor of the typed array. */
  readonly type: ElementsConstructor<Array>;
  /** The offset in the kernels' memory, in bytes. */
  readonly address: number;
  /** The number of elements. */
  readonly length: number;
  private view?: Array;

  constructor(type: ElementsConstructor<Array>, address: number, length: number) {
    this.type = type;
    this.address = address;
    this.length = length;
  }

  /** Read it again after any allocation: without shared memory, growth detaches existing views. */
  get array(): Array {
    if (!this.view?.length) this.view = new this.type(getHeap().buffer, this.address, this.length);
    return this.view;
  }

  slice(from: number, to: number = this.length): Block<Array> {
    if (!(from >= 0 && from <= to && to <= this.length)) {
      throw new RangeError(`${from} to ${to} is outside a block of ${this.length}`);
    }
    return new Block(this.type, this.address + from * this.type.BYTES_PER_ELEMENT, to - from);
  }
}

/** Blocks that are freed together. Each method takes a length, for zeros, or values to copy. */
export class Arena {
  private readonly extents: Extent[] = [];

  f32(contents: number | ArrayLike<number>): Block<Float32Array> {
    return this.allocateFilled<Float32Array>(Float32Array, contents);
  }

  f64(contents: number | ArrayLike<number>): Block<Float64Array> {
    return this.allocateFilled<Float64Array>(Float64Array, contents);
  }

  i32(contents: number | ArrayLike<number>): Block<Int32Array> {
    return this.allocateFilled<Int32Array>(Int32Array, contents);
  }

  /** A block with arbitrary contents, for scratch memory that is written before it is read. */
  uninitialized<Array extends Elements>(type: ElementsConstructor<Array>, length: number): Block<Array> {
    const extent = getHeap().allocate(length * type.BYTES_PER_ELEMENT);
    this.extents.push(extent);
    return new Block(type, extent.start, length);
  }

  free(): void {
    for (const extent of this.extents.splice(0)) getHeap().free(extent);
  }

  private allocateFilled<Array extends Elements>(
    type: ElementsConstructor<Array>,
    contents: number | ArrayLike<number>,
  ): Block<Array> {
    if (typeof contents === 'number') {
      const block = this.uninitialized(type, contents);
      block.array.fill(0);
      return block;
    }
    const block = this.uninitialized(type, contents.length);
    block.array.set(contents);
    return block;
  }
}

/** Calls `work` with an arena, and frees it when `work` returns or its promise settles. */
export function withArena<Result>(work: (arena: Arena) => Result): Result {
  const arena = new Arena();
  let result: Result | undefined;
  try {
    result = work(arena);
    return result instanceof Promise ? (result.finally(() => arena.free()) as Result) : result;
  } finally {
    if (!(result instanceof Promise)) arena.free();
  }
}

let registry: FinalizationRegistry<Arena> | undefined;

/**
 * An arena that is freed once `owner` has been collected. Finalizers run only between event loop iterations, so this
 * suits long-lived objects, and not one made per call.
 */
export function arenaFor(owner: object): Arena {
  const arena = new Arena();
  registry ??= new FinalizationRegistry((unowned) => unowned.free());
  registry.register(owner, arena);
  return arena;
}
