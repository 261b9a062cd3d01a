// Kernels that use each part of the language. The tests compare them, compiled, with the same source run as JavaScript.
import { type FloatArray, type Int, isSingle, lanes, reverseBits, type Span } from '../src/language.ts';

export const fused = true;

function evaluatePiecewise(x: number): { value: number; side: number } {
  if (x < -1) return { value: -x * x, side: -1 };
  let value = 2 * x - 3;
  if (x > 1) {
    value = Math.sqrt(x);
    if (x > 3) return { value: Math.floor(x), side: 2 };
  } else value += Math.max(x, 0.25);
  return { value, side: x > 0 && x < 2 ? 1 : 0 };
}

export function evaluateFormula(x: number, scale: number): number {
  const { value, side } = evaluatePiecewise(x);
  return Math.min(Math.exp(140 * scale * x), 1e300) * (side + Math.round(x + 0.001)) + Math.log(Math.abs(value) + 2);
}

export function runBranches(x: FloatArray, out: FloatArray, count: Int, scale: number): void {
  for (const i of lanes(0, count, 3)) {
    const { value, side } = evaluatePiecewise(x[i]);
    if (side !== 1 || scale > 1) out[i] = scale * value + side + i;
  }
}

export function runLoops(x: FloatArray, out: FloatArray, count: Int, scale: number): void {
  let total = 1;
  for (const i of lanes(0, count, 2)) {
    let [a, b] = [0, 1];
    for (let k = 0; k < count % 5; k++) [a, b] = [b, a + (b * x[i]) / 4 + k];
    const powers = [1, 1, 1];
    for (let k = 1; k < powers.length; k++) powers[k] = powers[k - 1] * x[i];
    out[i] = a - b * scale + powers[2];
    if (x[i] > 0) total += x[i] ** 3;
  }
  out[count] = total;
}

export function mixIntegers(
  x: Int32Array,
  out: Int32Array,
  wide: Float64Array,
  _single: Float32Array,
  count: Int,
): void {
  for (const i of lanes(0, count, 2)) {
    const mixed = Math.imul(x[i] ^ (x[i] >>> 7), 0x9e3779b1) + i;
    out[i] = mixed < 0 ? reverseBits(mixed) : ~(mixed >> 3) | reverseBits(count);
    wide[i] += (mixed & 0xff) / 4;
  }
}

/** Gathers with a float index, an index that is itself gathered, and a uniform float index. */
export function lookUp(x: FloatArray, table: FloatArray, order: Int32Array, out: FloatArray, count: Int): void {
  const shifted = table.subarray(1);
  for (const i of lanes(0, count, 2)) {
    const cell = Math.floor(x[i]);
    out[i] = table[cell + 5] + (x[i] - cell) * shifted[cell + 5] + table[Math.floor(count / 50)];
    if (cell > -4) {
      // Adjacent elements, which single precision loads together.
      const index = isSingle() ? cell | 0 : cell;
      const [left, right] = [table[index + 5], table[index + 6]];
      out[i] += left - 2 * right;
    }
    // The lanes that do not take this branch have indices far outside the memory.
    if (cell === 1) out[i] += table[order[3 + (cell - 1) * 5e7]] + order[cell];
  }
}

/** Gathers with integer indices, from a double array in a single-precision kernel. */
export function lookUpWide(x: Int32Array, table: Float64Array, out: Float32Array, count: Int): void {
  for (const i of lanes(0, count, 3)) out[i] = table[x[i] & 7] + x[count - 1 - i];
}

export function setFlags(x: Float64Array, codes: Int32Array, any: Int32Array, count: Int): void {
  for (const i of lanes(0, count)) {
    codes[i] = x[i] > 0 ? codes[i] + 1 : 7;
    if (x[i] > 4.9) any[0] = 1;
  }
}

export function applyAffine(span: Span, x: Float64Array, slope: Float64Array, out: Float64Array, shift: number): void {
  for (const i of lanes(span.from, span.to)) out[i] = slope[i] * x[i] + shift;
}

/** Slow enough that workers take some spans; records the thread of each item. */
export function burnCycles(span: Span, threads: Int32Array, out: Float64Array, iterationCount: Int): void {
  for (let item = span.from; item < span.to; item++) {
    let x = item;
    for (let iteration = 0; iteration < iterationCount; iteration++) x = Math.sqrt(x + iteration);
    out[item] += x;
    threads[item] = span.thread;
  }
}
