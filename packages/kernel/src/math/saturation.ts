import { isShader } from '../language.ts';

/** The result of an overflow in WGSL is indeterminate. A sum of 2^28 products of two values up to this limit is finite. */
export const SATURATION_LIMIT = 1e15;

/** In a shader, clamps `x` to ±`SATURATION_LIMIT`. Elsewhere it returns `x`, and an overflow gives infinity. */
export function saturate(x: number): number {
  return isShader() ? Math.min(Math.max(x, -SATURATION_LIMIT), SATURATION_LIMIT) : x;
}
