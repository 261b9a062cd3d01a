// Householder reduction to tridiagonal form, then QR steps with Wilkinson's shift.

import { checkNumbers, finite } from '../checks/values.ts';

export interface Eigensystem {
  /** The eigenvalues, from the largest to the smallest. */
  readonly values: Float64Array;
  /** Orthonormal, by rows: entry i of the vector for `values[k]` is at `k * size + i`. */
  readonly vectors: Float64Array;
}

/** The matrix is `basis' T basis`, where T has this diagonal and `offDiagonal[i]` between rows i and i + 1. */
interface Tridiagonal {
  readonly diagonal: Float64Array;
  readonly offDiagonal: Float64Array;
  readonly basis: Float64Array;
}

/** The eigenvalues and eigenvectors of a symmetric matrix, to rounding error relative to its largest entry. */
export function computeEigensystem(matrix: ArrayLike<number>, size: number): Eigensystem {
  if (matrix.length !== size * size) {
    throw new RangeError(`matrix must have ${size} x ${size} elements, got ${matrix.length}`);
  }
  checkNumbers('matrix', matrix, finite);
  // With entries of at most 1, squares cannot overflow, and anything under epsilon is rounding error.
  const scaled = new Float64Array(matrix);
  let scale = 0;
  for (let i = 0; i < scaled.length; i++) scale = Math.max(scale, Math.abs(scaled[i]));
  for (let i = 0; i < scaled.length; i++) scaled[i] /= scale || 1;

  const reduced = reduceToTridiagonal(scaled, size);
  const { diagonal, offDiagonal, basis } = reduced;
  for (let last = size - 1; last > 0;) {
    let first = last;
    while (first > 0 && Math.abs(offDiagonal[first - 1]) > Number.EPSILON) first--;
    if (first === last) last--;
    else applyShiftedQrStep(reduced, first, last);
  }

  const order = Array.from(diagonal.keys()).sort((a, b) => diagonal[b] - diagonal[a]);
  const values = new Float64Array(size);
  const vectors = new Float64Array(size * size);
  order.forEach((from, to) => {
    values[to] = diagonal[from] * scale;
    for (let i = 0; i < size; i++) vectors[to * size + i] = basis[from * size + i];
  });
  return { values, vectors };
}

/** Overwrites `matrix`. */
function reduceToTridiagonal(matrix: Float64Array, size: number): Tridiagonal {
  const diagonal = new Float64Array(size);
  const offDiagonal = new Float64Array(size);
  const basis = new Float64Array(size * size);
  for (let i = 0; i < size; i++) basis[i * size + i] = 1;
  // Each reflection is I - normal normal', with |normal|² = 2.
  const normal = new Float64Array(size);
  const image = new Float64Array(size);

  for (let k = 0; k < size; k++) {
    const next = k + 1;
    diagonal[k] = matrix[k * size + k];
    let squares = 0;
    for (let i = next; i < size; i++) {
      normal[i] = matrix[k * size + i];
      squares += normal[i] ** 2;
    }
    if (squares < Number.EPSILON ** 4) continue;
    offDiagonal[k] = normal[next] > 0 ? -Math.sqrt(squares) : Math.sqrt(squares);
    const length = Math.sqrt(squares - offDiagonal[k] * normal[next]);
    normal[next] -= offDiagonal[k];
    for (let i = next; i < size; i++) normal[i] /= length;

    let dotProduct = 0;
    for (let i = next; i < size; i++) {
      let sum = 0;
      for (let j = next; j < size; j++) sum += matrix[i * size + j] * normal[j];
      image[i] = sum;
      dotProduct += sum * normal[i];
    }
    for (let i = next; i < size; i++) image[i] -= 0.5 * dotProduct * normal[i];
    for (let i = next; i < size; i++) {
      for (let j = next; j < size; j++) matrix[i * size + j] -= normal[i] * image[j] + image[i] * normal[j];
    }

    image.fill(0);
    for (let i = next; i < size; i++) for (let j = 0; j < size; j++) image[j] += normal[i] * basis[i * size + j];
    for (let i = next; i < size; i++) for (let j = 0; j < size; j++) basis[i * size + j] -= normal[i] * image[j];
  }
  return { diagonal, offDiagonal, basis };
}

/** Rotates the block from `first` to `last`, chasing the entry that each rotation pushes outside the band. */
function applyShiftedQrStep({ diagonal, offDiagonal, basis }: Tridiagonal, first: number, last: number): void {
  const size = diagonal.length;
  const halfGap = (diagonal[last - 1] - diagonal[last]) / 2;
  const root = Math.sqrt(halfGap ** 2 + offDiagonal[last - 1] ** 2);
  const shift = diagonal[last] - offDiagonal[last - 1] ** 2 / (halfGap + (halfGap < 0 ? -root : root));
  let pivot = diagonal[first] - shift;
  let bulge = offDiagonal[first];

  for (let k = first; k < last; k++) {
    const radius = Math.hypot(pivot, bulge);
    const cos = pivot / radius;
    const sin = bulge / radius;
    if (k > first) offDiagonal[k - 1] = radius;
    const mixed = sin * (diagonal[k + 1] - diagonal[k]) + 2 * cos * offDiagonal[k];
    diagonal[k] += sin * mixed;
    diagonal[k + 1] -= sin * mixed;
    offDiagonal[k] = cos * mixed - offDiagonal[k];
    pivot = offDiagonal[k];
    if (k + 1 < last) {
      bulge = sin * offDiagonal[k + 1];
      offDiagonal[k + 1] *= cos;
    }
    for (let i = k * size; i < (k + 1) * size; i++) {
      const upper = basis[i];
      const lower = basis[i + size];
      basis[i] = cos * upper + sin * lower;
      basis[i + size] = cos * lower - sin * upper;
    }
  }
}
