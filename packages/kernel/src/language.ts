// What kernels use beyond plain TypeScript. The compiler knows each function here by name; the bodies define its
// semantics, and run when a formula is called as ordinary JavaScript.

/** A 32-bit integer parameter. A `number` parameter is a float of the kernel's precision. */
export type Int = number;

/** An array parameter that makes a kernel compile in both precisions. */
export type FloatArray = Float32Array | Float64Array;

/** The first parameter of a parallel kernel: its range of the items, and the thread that it runs on. */
export interface Span {
  /** The index of the first item. */
  readonly from: Int;
  /** The index after the last item. */
  readonly to: Int;
  /** Below `threadLimit()`. Only for choosing scratch memory: results must not depend on it. */
  readonly thread: Int;
}

/**
 * The indices from `from` up to `to`, for a loop whose iterations are independent and run in parallel lanes.
 * `interleave` vectors are in flight at once: more hides the latency of long formulas, until registers run out.
 */
export function* lanes(from: Int, to: Int, _interleave = 1): Iterable<Int> {
  for (let index = from; index < to; index++) yield index;
}

/** True while compiling a single-precision kernel. */
export function isSingle(): boolean {
  return false;
}

/** True while compiling to WGSL, which has no infinity or NaN. */
export function isShader(): boolean {
  return false;
}

/**
 * `Math.exp` for a rare branch. A formula calls the runtime's, which is slower than the inlined one but adds no code.
 */
export function rareExp(x: number): number {
  return Math.exp(x);
}

/** `Math.log` for a rare branch, as `rareExp` is. */
export function rareLog(x: number): number {
  return Math.log(x);
}

/** 2^k for an integer k. Compiled, k must be from -1023 to 1024 (-127 to 128); the ends give 0 and infinity. A shader clamps k to ±127. */
export function powerOfTwo(k: number): number {
  return 2 ** k;
}

/** floor(log2 x) for a positive, normal x. */
export function exponentOf(x: number): number {
  const estimate = Math.floor(Math.log2(x));
  return 2 ** estimate > x ? estimate - 1 : estimate;
}

/** The 32 bits of `x` in reverse order. */
export function reverseBits(x: Int): Int {
  let bits = ((x >>> 1) & 0x55555555) | ((x & 0x55555555) << 1);
  bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >>> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return (bits >>> 16) | (bits << 16);
}
