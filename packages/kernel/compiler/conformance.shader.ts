// The conformance kernels as shaders, and GPU-specific cases.
import { type Int, lanes, powerOfTwo, reverseBits, type Span } from '../src/language.ts';
import { normalCdf } from '../src/math/normal.ts';
import { lookUp, runBranches, runLoops } from './conformance.kernel.ts';

export function runSingleBranches(_: Span, x: Float32Array, out: Float32Array, count: Int, scale: number): void {
  runBranches(x, out, count, scale);
}

export function runSingleLoops(_: Span, x: Float32Array, out: Float32Array, count: Int, scale: number): void {
  runLoops(x, out, count, scale);
}

export function runSingleLookUp(
  _: Span,
  x: Float32Array,
  table: Float32Array,
  order: Int32Array,
  out: Float32Array,
  count: Int,
): void {
  lookUp(x, table, order, out, count);
}

export function applyExpAndLog(span: Span, x: Float32Array, exp: Float32Array, log: Float32Array): void {
  for (const i of lanes(span.from, span.to)) {
    exp[i] = Math.exp(x[i]);
    log[i] = Math.log(exp[i]);
  }
}

/** One row of `out` for each function. */
export function applyElementaryFunctions(span: Span, x: Float32Array, out: Float32Array, count: Int): void {
  [Math.exp, Math.expm1, Math.log, Math.log1p, Math.sqrt, powerOfTwo, normalCdf].map((evaluate, row) => {
    for (const i of lanes(span.from, span.to)) out[row * count + i] = evaluate(x[i]);
    return row;
  });
}

export function mixBits(span: Span, x: Int32Array, out: Int32Array): void {
  for (const i of lanes(span.from, span.to)) {
    const mixed = Math.imul(x[i] ^ (x[i] >>> 7), 0x9e3779b1);
    out[i] = mixed < 0 ? reverseBits(mixed) : ~(mixed >> 3) | (span.thread << 29);
  }
}

/** Lanes read what other lanes and the uniform code have just written, in a loop whose condition reads that memory. */
export function exchangeCells(span: Span, cells: Float32Array, width: Int): void {
  const [row, copy] = [0, 1].map((half) => cells.subarray((2 * span.from + half) * width));
  while (row[0] < 40) {
    for (const i of lanes(0, width)) copy[i] = row[i] + 1;
    let count = 0;
    for (const i of lanes(1, width)) {
      row[i] = copy[i - 1];
      count += row[i] > 20 ? 1 : 0;
    }
    row[0] = copy[0] + (count > 30 ? 2 : 0);
  }
}
