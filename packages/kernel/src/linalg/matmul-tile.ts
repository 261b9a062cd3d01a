import { type FloatArray, type Int, lanes } from '../language.ts';

/** A B, where A's element (i, k) is at `i * rowStride + k * innerStride` and B's (k, j) at `k * bStride + j`. */
export interface Product {
  /** The left matrix, A. */
  readonly a: FloatArray;
  /** The distance in elements between two rows of A. */
  readonly rowStride: Int;
  /** The distance in elements between two columns of A. */
  readonly innerStride: Int;
  /** The right matrix, B. */
  readonly b: FloatArray;
  /** The distance in elements between two rows of B. */
  readonly bStride: Int;
  /** The number of columns of A, and of rows of B. */
  readonly innerCount: Int;
  /** The number of columns of B. */
  readonly columnCount: Int;
}

/** Rows by vectors. Each has at least 8 sums in flight, and 6 by 2 takes all 15 registers that V8 uses on x86. */
const TILES = [
  { offsets: [0, 1, 2, 3, 4, 5], vectorCount: 2 },
  { offsets: [0, 1, 2, 3], vectorCount: 2 },
  { offsets: [0, 1], vectorCount: 4 },
  { offsets: [0], vectorCount: 8 },
];

/**
 * For use inside kernels: calls `storeElement` with each element of rows `from` to `to` of the product, so that a bias
 * or an activation is applied while it is still in a register.
 */
export function multiplyRows(
  { a, rowStride, innerStride, b, bStride, innerCount, columnCount }: Product,
  from: Int,
  to: Int,
  storeElement: (row: Int, column: Int, sum: number) => void,
): void {
  let row = from;
  for (const { offsets, vectorCount } of TILES) {
    for (; row + offsets.length <= to; row += offsets.length) {
      const rows = offsets.map((offset) => a.subarray((row + offset) * rowStride));
      for (const column of lanes(0, columnCount, vectorCount)) {
        const sums = offsets.map(() => 0);
        let aIndex = 0;
        let bIndex = column;
        for (let k = 0; k < innerCount; k++) {
          const right = b[bIndex];
          // The reverse of the order of the `storeElement` calls, for which V8 generates about 4% faster code.
          for (let i = offsets.length - 1; i >= 0; i--) sums[i] += rows[i][aIndex] * right;
          aIndex += innerStride;
          bIndex += bStride;
        }
        for (const offset of offsets) storeElement(row + offset, column, sums[offset]);
      }
    }
  }
}
