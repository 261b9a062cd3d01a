// The implementations of `Math.exp` and the other elementary functions in compiled kernels. Each is accurate to a few
// units in the last place. In a shader, which has no infinity or NaN, they clamp their arguments.
import { exponentOf, isShader, isSingle, powerOfTwo, rareLog } from '../language.ts';
import {
  ATAN,
  ATAN_SINGLE,
  COS,
  COS_SINGLE,
  EXP_SINGLE,
  EXPM1,
  EXPM1_SINGLE,
  HALF_PI_PARTS,
  HALF_PI_PARTS_SINGLE,
  LN2_PARTS,
  LN2_PARTS_SINGLE,
  LOG,
  LOG_SINGLE,
  LOG_WIDE,
  SIN,
  SIN_SINGLE,
} from './coefficients.ts';
import { evaluatePolynomial, evaluateRational } from './polynomial.ts';
import { SATURATION_LIMIT } from './saturation.ts';

/** Powers of two up to this one, and their inverses, are normal numbers, with a margin. */
function getMaxSafeExponent(): number {
  return isSingle() ? 124 : 1020;
}

/** A little under 2 to the safe exponent. */
function getMaxSafeMagnitude(): number {
  return isSingle() ? 1e37 : 1e307;
}

function isInSafeRange(x: number): boolean {
  return x > 1 / getMaxSafeMagnitude() && x < getMaxSafeMagnitude();
}

/** x - k c, without the rounding of k c, for a constant c in `parts`. */
function reduceArgument(x: number, k: number, parts: readonly number[]): number {
  let remainder = x;
  for (const part of parts) remainder = remainder - k * part;
  return remainder;
}

/** mantissa 2^k for a k beyond the safe exponent: two factors reach the subnormal numbers and the largest ones. */
function scaleByLargeExponent(mantissa: number, k: number): number {
  const half = Math.floor(0.5 * k);
  const limit = k < 0 ? 0 : Infinity;
  return Math.abs(half) > getMaxSafeExponent() ? limit : mantissa * powerOfTwo(half) * powerOfTwo(k - half);
}

/** A shader's exp is 0 at the lower bound, and `SATURATION_LIMIT` at the upper. */
function clampExpArgument(x: number): number {
  return isShader() ? Math.min(Math.max(x, -88), Math.log(SATURATION_LIMIT)) : x;
}

export function exp(argument: number): number {
  const x = clampExpArgument(argument);
  const k = Math.round(x * Math.LOG2E);
  const r = reduceArgument(x, k, isSingle() ? LN2_PARTS_SINGLE : LN2_PARTS);
  const mantissa = 1 + r * (1 + r * evaluatePolynomial(r, isSingle() ? EXP_SINGLE : EXPM1));
  let result = mantissa * powerOfTwo(k);
  if (!isShader() && Math.abs(k) > getMaxSafeExponent()) result = scaleByLargeExponent(mantissa, k);
  return result;
}

/** `smallExpm1` is valid up to this magnitude. */
export const SMALL_EXPM1_LIMIT = Math.LN2 / 2;

export function smallExpm1(x: number): number {
  return x + x * x * evaluatePolynomial(x, isSingle() ? EXPM1_SINGLE : EXPM1);
}

export function expm1(argument: number): number {
  const x = clampExpArgument(argument);
  const k = Math.round(x * Math.LOG2E);
  const excess = smallExpm1(reduceArgument(x, k, isSingle() ? LN2_PARTS_SINGLE : LN2_PARTS));
  const scale = powerOfTwo(k);
  let result = scale * excess + (scale - 1);
  if (!isShader() && Math.abs(k) > getMaxSafeExponent()) result = scaleByLargeExponent(1 + excess, k) - 1;
  return result;
}

/** k ln 2 + ln((1 + s) / (1 - s)). */
function computeLogFromParts(k: number, s: number): number {
  const square = s * s;
  return k * Math.LN2 + s * (2 + square * evaluatePolynomial(square, isSingle() ? LOG_SINGLE : LOG));
}

/** Its distance from a power of two is a normal number. A GPU may flush subnormal ones to 0. */
const MIN_SHADER_LOG_ARGUMENT = 1e-30;

export function log(x: number): number {
  let safe = x;
  let offset = 0;
  if (isShader()) safe = Math.min(Math.max(x, MIN_SHADER_LOG_ARGUMENT), getMaxSafeMagnitude());
  else if (!isInSafeRange(x)) {
    const shift = x < 1 ? 64 : -64;
    const isPositiveFinite = x > 0 && x < Infinity;
    safe = isPositiveFinite ? x * powerOfTwo(shift) : 1;
    offset = isPositiveFinite ? -shift : x === 0 ? -Infinity : x > 0 ? Infinity : NaN;
  }
  const k = exponentOf(safe * Math.SQRT2);
  const nearestPowerOfTwo = powerOfTwo(k);
  return computeLogFromParts(k + offset, (safe - nearestPowerOfTwo) / (safe + nearestPowerOfTwo));
}

export function log1p(argument: number): number {
  const x = isShader() ? Math.min(Math.max(argument, 2 ** -24 - 1), getMaxSafeMagnitude()) : argument;
  const k = exponentOf((1 + x) * Math.SQRT2);
  const nearestPowerOfTwo = powerOfTwo(k);
  let result = computeLogFromParts(k, (x + (1 - nearestPowerOfTwo)) / (x + (1 + nearestPowerOfTwo)));
  // Halving a subnormal x, as the quotient above does, would lose its last bit.
  if (!isShader() && !(isInSafeRange(1 + x) && Math.abs(x) > 1 / getMaxSafeMagnitude()))
    result = Math.abs(x) < 1 ? x : log(1 + x);
  return result;
}

/** ln(a / b) for a ≥ 0 and b > 0, without the rounding of a / b that dominates a small logarithm. */
export function logRatio(a: number, b: number): number {
  const s = (a - b) / (a + b);
  const square = s * s;
  let result = 2 * s + s * square * evaluateRational(square, LOG_WIDE);
  if (!(square < 0.6 * 0.6 && a + b < Infinity)) {
    result = rareLog(isInSafeRange(a / b) ? a / b : a);
    if (!isInSafeRange(a / b)) result -= rareLog(b);
  }
  return result;
}

/** Both at the cost of little more than one. The error grows with |x| beyond 1e8, or 6,000 in single precision. */
export function sinCos(x: number): { sin: number; cos: number } {
  const quarters = Math.round(x * (2 / Math.PI));
  const r = reduceArgument(x, quarters, isSingle() ? HALF_PI_PARTS_SINGLE : HALF_PI_PARTS);
  const square = r * r;
  const sine = r + r * square * evaluatePolynomial(square, isSingle() ? SIN_SINGLE : SIN);
  const cosine = 1 + square * evaluatePolynomial(square, isSingle() ? COS_SINGLE : COS);
  // The sine and cosine of the whole quarter turns, from their count modulo 4 as a number from -2 to 2.
  const turn = quarters - 4 * Math.round(0.25 * quarters);
  const turnCos = 1 - Math.abs(turn);
  const turnSin = turn * (1 + turnCos);
  return { sin: sine * turnCos + cosine * turnSin, cos: cosine * turnCos - sine * turnSin };
}

export function sin(x: number): number {
  return sinCos(x).sin;
}

export function cos(x: number): number {
  return sinCos(x).cos;
}

/** For finite arguments. Zeros count as positive, whatever their sign. */
export function atan2(y: number, x: number): number {
  const absX = Math.abs(x);
  const absY = Math.abs(y);
  const small = Math.min(absX, absY);
  const large = Math.max(absY, absX);
  const nearDiagonal = small > (Math.SQRT2 - 1) * large;
  const t = (nearDiagonal ? small - large : small) / (nearDiagonal ? small + large : large === 0 ? 1 : large);
  const square = t * t;
  const offset = nearDiagonal ? Math.PI / 4 : 0;
  const octant = offset + (t + t * square * evaluatePolynomial(square, isSingle() ? ATAN_SINGLE : ATAN));
  const quadrant = absY > absX ? Math.PI / 2 - octant : octant;
  const half = x < 0 ? Math.PI - quadrant : quadrant;
  return y < 0 ? -half : half;
}
